//! `contest grade`.

mod layout;
mod marking;
mod names;
mod pages;
mod standings;
mod tables;
mod tasks;
mod words;
mod work;

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread;

use anyhow::{Result, anyhow, ensure};
use contest_judge::{Sandbox, interrupt};
use contest_problem::{Lang, Texts, say};
use indicatif::ProgressBar;

use self::marking::{Mark, Marker};
use self::standings::Standings;
use self::work::Submission;
use crate::judging::Judging;
use crate::output::Output;
use crate::{problems, terminal};

const FILE_LIST: &str = ".contest-grade";
const TABLES: [&str; 3] = ["index.html", "results.csv", "results.json"];

#[derive(clap::Args)]
pub struct Args {
    /// The class's work: a folder for each pupil, or files that carry the pupil's name
    #[arg(value_name = "FOLDER|ZIP")]
    work: PathBuf,
    /// The folder for the results
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// What file names call a problem; PROBLEM may be a folder or zip of tests
    #[arg(long, value_name = "LABEL=PROBLEM", value_parser = tasks::parse_label)]
    problem: Vec<(String, PathBuf)>,
    /// Run the pupils' programs with all your own rights
    #[arg(long)]
    no_sandbox: bool,
    /// Replace the results that this command wrote there before
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    judging: Judging,
}

pub fn run(args: &Args, lang: Lang) -> Result<()> {
    // Before the long part, so that it is not done for nothing.
    let stand_ins = TABLES.map(|name| (name.to_string(), b"\0".to_vec()));
    Output::default().folder(&args.out, FILE_LIST, stand_ins.into()).check(args.force)?;
    let sandbox = (!args.no_sandbox).then(|| sandbox(args)).transpose()?;
    let tasks = tasks::all(&args.problem, lang)?;
    let work = work::read(&args.work, &args.out, &tasks, args.judging.pypy)?;
    ensure!(!work.submissions.is_empty(), "{} holds no programs", args.work.display());

    interrupt::catch()?;
    // Copies of one program share one mark, whoever handed them in.
    let mut firsts = HashMap::new();
    let first_of = |(index, one): (usize, &'_ Submission)| {
        *firsts.entry((one.language.name, one.named.clone(), one.source.clone())).or_insert(index)
    };
    let firsts: Vec<usize> = work.submissions.iter().enumerate().map(first_of).collect();
    let distinct: Vec<_> =
        work.submissions.iter().enumerate().filter(|&(index, _)| firsts[index] == index).collect();
    let marker = Marker { tasks: &tasks, judging: &args.judging, sandbox, lang };
    let marks = mark_all(&marker, &distinct)?;

    let standings = Standings::new(
        &tasks,
        &work,
        &firsts.iter().map(|first| &marks[first]).collect::<Vec<_>>(),
    );
    let texts = Arc::new(Texts::new(lang)?);
    let mut files = pages::render(&standings, texts.clone())?;
    files.insert("results.csv".into(), tables::csv(&standings, &texts)?);
    files.insert("results.json".into(), tables::json(&standings));
    Output::default().folder(&args.out, FILE_LIST, files).write(args.force)?;
    summarise(&standings, &args.out, &texts)
}

fn sandbox(args: &Args) -> Result<Arc<Sandbox>> {
    let tests = args
        .problem
        .iter()
        .map(|(_, path)| &**path)
        .filter(|path| problems::find(&path.to_string_lossy()).is_err());
    let private: Vec<&Path> = tests.chain([&*args.work, &args.out]).collect();
    Sandbox::new(&private).map(Arc::new).map_err(|error| {
        anyhow!("cannot confine the pupils' programs: {error:#}\n  help: --no-sandbox runs them with all your own rights")
    })
}

/// Plain threads: a pool's worker would take on another program while it waits for one.
fn mark_all(
    marker: &Marker,
    submissions: &[(usize, &Submission)],
) -> Result<BTreeMap<usize, Mark>> {
    let (waiting, marks) = (Mutex::new(submissions.iter()), Mutex::new(BTreeMap::new()));
    let progress = ProgressBar::new(submissions.len() as u64);
    let next = || waiting.lock().expect("no worker panics").next();
    let work = || -> Result<()> {
        while let Some(&(index, submission)) = next() {
            let mark = marker.mark(submission)?;
            let verdict = if let Mark::Judged(judged) = &mark {
                judged.verdict.to_string()
            } else {
                "?".into()
            };
            let mut marks = marks.lock().expect("no worker panics");
            marks.insert(index, mark);
            progress.suspend(|| {
                terminal::tell(&format!(
                    "{}/{} {verdict:<3} {}",
                    marks.len(),
                    submissions.len(),
                    submission.path
                ))
            });
            progress.inc(1);
        }
        Ok(())
    };
    thread::scope(|scope| {
        let workers: Vec<_> = (0..marker.judging.jobs()).map(|_| scope.spawn(work)).collect();
        workers.into_iter().try_for_each(|worker| worker.join().expect("no worker panics"))
    })?;
    Ok(marks.into_inner().expect("no worker panics"))
}

fn summarise(standings: &Standings, out: &Path, texts: &Texts) -> Result<()> {
    let (pupils, skipped) = (standings.pupils.len(), standings.skipped.len());
    let mut lines = vec![say!(
        texts,
        "grade-written",
        pupils = pupils,
        skipped = skipped,
        page = out.join("index.html").display()
    )];
    lines.extend(standings.unclear().map(|file| format!("{file}: {}", say!(texts, "unclear"))));
    lines.extend(
        standings
            .not_judged()
            .map(|(file, reason)| format!("{file}: {}: {reason}", say!(texts, "not-judged"))),
    );
    terminal::print(&terminal::printable(&(lines.join("\n") + "\n")))?;
    let missed = standings.not_judged().count();
    ensure!(missed == 0, "the results are written, but not every file was judged: {missed} left");
    Ok(())
}
