//! Calls a checker as its own judge would, and reads its reply.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use contest_files::{Data, Entry, MachineFault};
use contest_problem::{Bound, Limits, PartialPoints, Protocol, SLACK, Test};
use contest_run::{Call, Execution, Finished, Program, Source, Streams, printed, scratch};

use crate::outcome::{CheckerResult, Credit};

pub const LIMITS: Limits = Limits::new(10, 2048);

pub fn ask(
    checker: &Program,
    protocol: Protocol,
    test: &Test,
    output: &File,
    source: Option<&Source>,
) -> Result<CheckerResult> {
    let folder = checker.new_folder()?;
    let [input, answer, found, feedback] =
        ["input", "answer", "output", "feedback/"].map(|name| folder.path().join(name));
    scratch::write(&input, &test.input)?;
    scratch::write(&answer, &test.answer)?;
    scratch::copy(output, &found)?;
    fs::create_dir(&feedback).context(MachineFault::NoRoom)?;
    if let (Protocol::Dmoj, Some(source)) = (protocol, source) {
        let text = format!("{}\n{}", source.language.name, source.text);
        scratch::write(&folder.path().join("submission"), &text.into())?;
    }
    let (files, stdin) = match protocol {
        Protocol::Testlib(_) => ([&input, &found, &answer], None),
        Protocol::Cms | Protocol::Dmoj => ([&input, &answer, &found], None),
        Protocol::Kattis { .. } => {
            ([&input, &answer, &feedback], Some(Data::Raw(Entry::on_disk(&found)?)))
        }
    };
    let mut arguments = files.map(|path| path.to_string_lossy().into_owned()).to_vec();
    arguments.extend_from_slice(&test.checker_arguments);
    let streams = Streams::Files(stdin.as_ref());
    let call = Call { folder, streams, arguments, limits: LIMITS, output_limit: 8 << 20 };
    reply(protocol, test, &checker.start(call)?.wait(None)?)
}

pub fn reply(protocol: Protocol, test: &Test, execution: &Execution) -> Result<CheckerResult> {
    let finished = &execution.finished;
    let feedback = execution.folder.path().join("feedback");
    let stdout = printed::both_ends(&finished.stdout)?;
    let code = if finished.exceeded_limit.is_some() { None } else { finished.status.code() };
    let worth = match (protocol, code) {
        (Protocol::Testlib(partial), Some(code)) => testlib(test, partial, code, finished)?,
        (Protocol::Cms, Some(0)) => {
            Credit::share(test, share(stdout.lines().next().unwrap_or(""), 1.0)?)
        }
        (Protocol::Dmoj, Some(0)) => match stdout.split_once(' ').unwrap_or_default() {
            ("True", part) => Credit::Right(share(part, 1.0)? * test.points),
            (_, part) => part_of(share(part, 1.0)? * test.points),
        },
        (Protocol::Kattis { .. }, Some(43)) => Credit::Wrong,
        (Protocol::Kattis { gives_score }, Some(42)) => {
            Credit::Right(kattis_points(test, gives_score, &feedback)?)
        }
        _ => bail!(finished.how_it_ended()),
    };
    let mut messages =
        vec![text_in(&feedback, "teammessage.txt"), text_in(&feedback, "judgemessage.txt")];
    messages.push(Some(finished.stderr.clone()));
    if !matches!(protocol, Protocol::Cms | Protocol::Dmoj) {
        messages.push(Some(stdout));
    }
    let message = messages.iter().flatten().map(|text| text.trim()).find(|text| !text.is_empty());
    let message = message.unwrap_or_default().trim_start_matches("translate:");
    Ok(CheckerResult {
        worth,
        message: printed::kept(message.as_bytes()),
        ..CheckerResult::default()
    })
}

fn text_in(folder: &Path, name: &str) -> Option<String> {
    printed::both_ends(&printed::open(&folder.join(name))?).ok()
}

fn kattis_points(test: &Test, gives_score: bool, feedback: &Path) -> Result<f64> {
    let agree = |a: f64, b: f64| (a - b).abs() < SLACK;
    let (most, multiplier) = (test.points, text_in(feedback, "score_multiplier.txt"));
    let mut points = most * share(multiplier.as_deref().unwrap_or("1"), 1.0)?;
    match text_in(feedback, "score.txt") {
        Some(score) if gives_score && multiplier.is_none() => points = number(&score)?,
        Some(score) if most > 0.0 => ensure!(agree(number(&score)?, points), tr!("score-unread")),
        _ => {}
    }
    if let Some(bound) = test.bound.filter(|_| !agree(points, most)) {
        ensure!(points < most, tr!("checker-gave-too-much", points, most));
        ensure!(points == 0.0 || bound == Bound::UpToAll, tr!("part-in-pass-fail"));
    }
    Ok(points)
}

fn testlib(test: &Test, partial: PartialPoints, code: i32, finished: &Finished) -> Result<Credit> {
    let Some(points) = partial_points(code, &finished.stderr) else {
        ensure!([0, 1, 2, 4, 8].contains(&code), finished.how_it_ended());
        return Ok(Credit::share(test, f64::from(code == 0)));
    };
    Ok(match partial {
        PartialPoints::OutOf(all) => Credit::share(test, share(points, all)?),
        // The test has no points of its own, so the checker's stand, and may be only a part.
        PartialPoints::Points if test.points == 0.0 => part_of(number(points)?),
        PartialPoints::Points => Credit::share(test, share(points, test.points)?),
    })
}

fn part_of(points: f64) -> Credit {
    if points > 0.0 { Credit::Part(points) } else { Credit::Wrong }
}

/// The exit code of `_pc(n)` is n, or 50 + n, and may look like any other verdict. So a line that
/// starts with the words for it counts, if it agrees with the code.
fn partial_points(code: i32, stderr: &str) -> Option<&str> {
    let verdicts = ["ok", "wrong answer", "wrong output format"];
    // What follows testlib's own verdict may be a quotation of the output.
    for line in
        stderr.lines().take_while(|line| !verdicts.iter().any(|start| line.starts_with(start)))
    {
        if let (7, Some(rest)) = (code, line.strip_prefix("points ")) {
            return rest.split(' ').next();
        }
        if let Some((points, _)) =
            line.strip_prefix("partially correct (").and_then(|rest| rest.split_once(')'))
            && points.parse().is_ok_and(|points: u8| [0, 50].contains(&(code - i32::from(points))))
        {
            return Some(points);
        }
    }
    None
}

fn number(text: &str) -> Result<f64> {
    let number =
        text.trim().parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.with_context(|| tr!("checker-gave-no-number", text = format!("{:.40}", text.trim())))
}

fn share(text: &str, all: f64) -> Result<f64> {
    let points = number(text)?;
    ensure!(points <= all + 1e-9, tr!("checker-gave-too-much", points, most = all));
    Ok(if points >= all - 1e-9 { 1.0 } else { points / all })
}
