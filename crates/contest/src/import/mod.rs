//! Other people's tests as a problem: a bare folder or zip, or a judge's package.

mod dmoj;
mod kattis;
mod loaded;
mod pairs;
mod polygon;

use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use contest_problem::{Lang, Limits, Problem, SAMPLES, Texts, say};

use crate::tree::{Kind, Tree, is_litter};
use crate::{problems, terminal};

/// For tests that name none.
const DEFAULT_SECONDS: u64 = 2;
const DEFAULT_MEGABYTES: u64 = 256;

/// One of our own problems if the name fits one, and else the tests at that path.
pub fn problem(name: &Path, lang: Lang) -> Result<Problem> {
    match problems::find(&name.to_string_lossy()) {
        Ok(setter) => Problem::new(setter),
        Err(_) if name.exists() => {
            load(name, lang).with_context(|| format!("cannot judge by {}", name.display()))
        }
        Err(known) => Err(anyhow!("{} is no problem, folder or zip: {known}", name.display())),
    }
}

fn load(path: &Path, lang: Lang) -> Result<Problem> {
    let mut tree = Tree::open(path, true)?;
    while let Some(folder) = only_folder(&tree) {
        tree.enter(&folder);
    }
    let loaded = if tree.find("problem.xml").is_some() {
        polygon::load(&mut tree)?
    } else if tree.find("init.yml").is_some() {
        dmoj::load(&mut tree)?
    } else if kattis::is_package(&tree) {
        kattis::load(&mut tree)?
    } else {
        pairs::load_bare(&mut tree)?
    };
    ensure!(
        !loaded.tests.is_empty(),
        "it holds no tests\n  help: name them 01.in and 01.ans, and so on"
    );

    let texts = Texts::new(lang)?;
    let whole = path.canonicalize()?;
    let name = if path.is_dir() { whole.file_name() } else { whole.file_stem() };
    let name = name.unwrap_or_default().to_string_lossy().into_owned();
    if loaded.time.is_none() {
        terminal::tell(&say!(
            texts,
            "import-no-time-limit",
            problem = name,
            seconds = DEFAULT_SECONDS
        ));
    }
    if loaded.scores_by_group {
        terminal::tell(&say!(texts, "import-no-scores", problem = name));
    }
    let default = Limits::new(DEFAULT_SECONDS, DEFAULT_MEGABYTES);
    let limits = Limits {
        time: loaded.time.unwrap_or(default.time),
        memory: loaded.memory.unwrap_or(default.memory),
    };
    let (mut samples, mut tests): (Vec<_>, Vec<_>) =
        loaded.tests.into_iter().partition(|test| test.group == SAMPLES);
    if loaded.scores_by_group || tests.iter().all(|test| test.points.unwrap_or(0) == 0) {
        tests.iter_mut().for_each(|test| test.points = None);
    }
    samples.iter_mut().for_each(|sample| sample.points = None);
    Ok(Problem { name, limits, samples, tests, setter: None })
}

/// The folder that wraps everything, as in most zips.
fn only_folder(tree: &Tree) -> Option<String> {
    let mut files =
        tree.entries.iter().filter(|entry| entry.kind != Kind::Folder && !is_litter(&entry.path));
    let (folder, _) = files.next()?.path.split_once('/')?;
    files.all(|entry| entry.parts()[0] == folder).then(|| folder.to_string())
}
