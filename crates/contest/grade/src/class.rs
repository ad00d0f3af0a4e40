//! The pupils of an upload, and whose each file is.

use anyhow::{Result, ensure};
use contest_problem::tr;

use crate::layout::{self, Layout};
use crate::pattern::{PathPattern, plain_path};
use crate::reading::Reading;
use crate::register::{Pupil, Register};
use crate::roster::Roster;
use crate::tasks::Task;
use crate::upload::{Skipped, Upload};
use crate::words::is_class;
use crate::work::Work;
use crate::{copies, doubts, initials};

pub struct Class {
    /// In the order of their names.
    pub pupils: Vec<Pupil>,
    pub work: Vec<Work>,
    /// Each with the index of its pupil.
    pub skipped: Vec<(Skipped, Option<usize>)>,
    /// Lists of files, from different pupils, that differ only in comments and spacing.
    pub copies: Vec<Vec<String>>,
    /// Which layout was chosen, and whatever else the coach should check.
    pub notes: Vec<String>,
}

impl Class {
    pub fn new(
        mut upload: Upload,
        tasks: &[Task],
        pattern: Option<PathPattern>,
        roster: &Roster,
    ) -> Result<Class> {
        upload.skip_graders(&Vec::from_iter(tasks.iter().flat_map(|task| &task.problem.graders)));
        ensure!(!upload.submissions.is_empty(), tr!("only-graders"));
        let outer_class = enter_wrappers(&mut upload, tasks, pattern.as_ref())?;
        let paths = program_paths(&upload);
        let is_given = pattern.is_some();
        let layout = match pattern {
            Some(pattern) => Layout::given(pattern),
            None => Layout::choose(&paths, tasks)?.map_or_else(Layout::by_folder, Ok)?,
        };
        let read = |path: &String| {
            let mut one = layout.read(path, tasks)?;
            one.class = one.class.or(outer_class.clone());
            Some(one)
        };
        let readings: Vec<Option<Reading>> = paths.iter().map(read).collect();
        ensure!(
            !is_given || readings.iter().any(Option::is_some),
            tr!("layout-fits-nothing", path = paths[0])
        );
        // A folder with no program in it is a pupil who handed in nothing.
        let folders = folder_paths(&upload);
        let empty = folders.iter().filter_map(read).filter(|one| one.is_folder || one.id.is_some());
        let known: Vec<Reading> = readings.iter().flatten().cloned().chain(empty).collect();
        let register = Register::new(&known, roster);

        let skipped = upload.skipped.into_iter().map(|one| {
            let pupil = read(&plain_path(&one.path)).and_then(|one| register.owner(&one));
            (one, pupil)
        });
        let work = upload.submissions.into_iter().zip(&readings).map(|(submission, reading)| {
            let named = reading.as_ref().map(|one| one.tasks.clone());
            Work {
                submission,
                pupil: reading.as_ref().and_then(|one| register.owner(one)),
                tasks: named
                    .filter(|named| !named.is_empty())
                    .unwrap_or((0..tasks.len()).collect()),
                if_misnamed: None,
            }
        });
        let skipped = skipped.collect();
        let mut work: Vec<Work> = work.collect();
        let mut notes = vec![tr!("layout-chosen", pattern = layout.name(&paths, tasks))];
        notes.extend(layout.doubt.clone().into_iter().chain(register.note));
        if !is_given {
            notes.extend(raise_doubts(&mut work, &readings, tasks)?);
        }
        Ok(Class { pupils: register.pupils, copies: copies::find(&work), work, skipped, notes })
    }
}

/// Sentences on pupils who may be two people. Those that need more evidence are left with the work.
fn raise_doubts(
    work: &mut [Work],
    readings: &[Option<Reading>],
    tasks: &[Task],
) -> Result<Vec<String>> {
    let pairs = || work.iter().zip(readings).map(|(work, one)| Some((work, one.as_ref()?)));
    let all: Vec<doubts::Read> = pairs().flatten().collect();
    let letters: Vec<_> = pairs().map(|one| doubts::about_letter(&one?, &all, tasks)).collect();
    let mut notes = Vec::new();
    if initials::are_possible(&Vec::from_iter(readings.iter().flatten().cloned()), tasks) {
        notes.extend(letters.iter().flatten().next().cloned());
    }
    notes.extend(doubts::about_folders(&all, tasks)?);
    for (work, doubt) in work.iter_mut().zip(letters) {
        work.if_misnamed = doubt;
    }
    Ok(notes)
}

/// Drops the folders that wrap everything. If the last is named like a class, it is returned.
fn enter_wrappers(
    upload: &mut Upload,
    tasks: &[Task],
    pattern: Option<&PathPattern>,
) -> Result<Option<String>> {
    let starts_with_pupil = pattern.is_some_and(|given| given.text.starts_with("{pupil}"));
    let given = pattern.cloned().map(Layout::given);
    let fits_given = |paths: &[String]| {
        given.as_ref().is_some_and(|given| !given.read_all(paths, tasks).is_empty())
    };
    let mut outer_class = None;
    loop {
        let paths = program_paths(upload);
        let Some(folder) = layout::wrapper(&paths, &folder_paths(upload), tasks)? else { break };
        // The coach's pattern may count the wrapping folder, as a class, a pupil or `*`.
        let inside: Vec<String> =
            paths.iter().map(|path| path[folder.len() + 1..].into()).collect();
        if fits_given(&paths) && (is_class(folder) && !starts_with_pupil || !fits_given(&inside)) {
            break;
        }
        let real = upload.submissions[0].path.split('/').next().unwrap_or_default().to_string();
        upload.enter(&real);
        outer_class = is_class(folder).then(|| folder.to_string());
    }
    Ok(outer_class)
}

fn program_paths(upload: &Upload) -> Vec<String> {
    upload.submissions.iter().map(|one| plain_path(&one.path)).collect()
}

/// A path within each folder, even if the folder holds no program.
fn folder_paths(upload: &Upload) -> Vec<String> {
    let beside = upload
        .skipped
        .iter()
        .filter(|one| ["skipped-not-a-program", "skipped-grader"].contains(&one.reason));
    let beside = beside.map(|one| plain_path(&one.path)).filter(|path| path.contains('/'));
    upload.folders.iter().map(|path| plain_path(&format!("{path}/"))).chain(beside).collect()
}
