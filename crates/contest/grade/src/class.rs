//! The pupils of an upload, and whose each file is.

use std::collections::BTreeSet;

use anyhow::{Result, ensure};
use contest_problem::{encoding, tr};

use crate::layout::{self, Layout};
use crate::parts::{self, Owned};
use crate::pattern::{PathPattern, plain_path};
use crate::reading::Reading;
use crate::register::{self, Pupil, Register};
use crate::roster::Roster;
use crate::tasks::Task;
use crate::upload::{Skipped, Upload};
use crate::words::is_class;
use crate::work::Work;
use crate::{copies, doubts, initials, listed};

pub struct Class {
    /// In the order of their names.
    pub pupils: Vec<Pupil>,
    pub work: Vec<Work>,
    /// Each with the index of its pupil.
    pub skipped: Vec<(Skipped, Option<usize>)>,
    /// Lists of files, from different pupils, that differ only in comments and spacing.
    pub copies: Vec<Vec<String>>,
    /// How the names were read, and whatever else the coach should check.
    pub notes: Vec<String>,
}

/// What one path says.
#[derive(Default)]
struct Claim {
    pupil: Option<usize>,
    /// The pupil's name as it is written there.
    written: String,
    tasks: Vec<usize>,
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
        let mut class = if roster.pupils.is_empty() {
            Class::by_layout(upload, tasks, pattern)?
        } else {
            let roster = listed::with_namesakes(roster, &program_paths(&upload), tasks);
            Class::by_list(upload, tasks, pattern.map(Layout::given), &roster)
        };
        class.copies = copies::find(&class.work);
        Ok(class)
    }

    fn by_list(upload: Upload, tasks: &[Task], layout: Option<Layout>, roster: &Roster) -> Class {
        let (pupils, index_of) = register::in_order(
            roster.pupils.iter().map(|one| (one.name.clone(), one.class.clone(), None)).collect(),
        );
        let find = |path: &str| match layout.as_ref().and_then(|layout| layout.read(path, tasks)) {
            // A layout that the coach gave says where the name stands.
            Some(Reading { class, pupil, tasks: named, .. }) => {
                let found =
                    listed::find(&format!("{}/{pupil}", class.unwrap_or_default()), roster, &[]);
                listed::Found { tasks: named, ..found }
            }
            None => listed::find(path, roster, tasks),
        };
        let mut notes = vec![roster.note.clone()];
        for one in &upload.submissions {
            let names: Vec<&str> = find(&plain_path(&one.path))
                .pupils
                .iter()
                .map(|&row| &*pupils[index_of[row]].name)
                .collect();
            match names.len() {
                0 => notes.push(tr!("fits-nobody", file = one.path)),
                1 => {}
                _ => notes.push(tr!("fits-several", file = one.path, names = names.join(", "))),
            }
        }
        Class::assemble(upload, tasks, pupils, notes, |path| {
            let listed::Found { pupils, written, tasks } = find(path);
            Claim {
                pupil: if let [row] = pupils[..] { Some(index_of[row]) } else { None },
                written,
                tasks,
            }
        })
    }

    fn by_layout(
        mut upload: Upload,
        tasks: &[Task],
        pattern: Option<PathPattern>,
    ) -> Result<Class> {
        let outer_class = enter_wrappers(&mut upload, tasks, pattern.as_ref())?;
        let paths = program_paths(&upload);
        let is_given = pattern.is_some();
        let layout = match pattern {
            Some(pattern) => Layout::given(pattern),
            None => Layout::choose(&paths, tasks)?.map_or_else(Layout::by_folder, Ok)?,
        };
        let read = |path: &str| {
            let mut one = layout.read(path, tasks)?;
            one.class = one.class.or(outer_class.clone());
            Some(one)
        };
        let mut known: Vec<Reading> = paths.iter().filter_map(|path| read(path)).collect();
        ensure!(!is_given || !known.is_empty(), tr!("layout-fits-nothing", path = paths[0]));
        // A folder with no program in it is a pupil who handed in nothing.
        let folders = folder_paths(&upload);
        known.extend(
            folders
                .iter()
                .filter_map(|path| read(path))
                .filter(|one| one.is_folder || one.id.is_some()),
        );
        let (register, pupils) = Register::new(&known);

        let mut notes = vec![tr!("layout-chosen", pattern = layout.name(&paths, tasks))];
        notes.extend(layout.doubt.clone());
        let mut class = Class::assemble(upload, tasks, pupils, notes, |path| match read(path) {
            Some(one) => Claim {
                pupil: register.owner(&one),
                written: one.path[one.place].into(),
                tasks: one.tasks,
            },
            None => Claim::default(),
        });
        if !is_given {
            let readings: Vec<_> =
                class.work.iter().map(|work| read(&plain_path(&work.submission.path))).collect();
            class.notes.extend(raise_doubts(&mut class.work, &readings, tasks)?);
        }
        Ok(class)
    }

    fn assemble(
        upload: Upload,
        tasks: &[Task],
        pupils: Vec<Pupil>,
        mut notes: Vec<String>,
        claim: impl Fn(&str) -> Claim,
    ) -> Class {
        let Upload { submissions, mut skipped, headers, .. } = upload;
        let owner = |path: &str| claim(&plain_path(path)).pupil;
        let mut spellings = vec![BTreeSet::new(); pupils.len()];
        let mut work = Vec::new();
        for submission in submissions {
            let Claim { pupil, written, tasks: named } = claim(&plain_path(&submission.path));
            if let Some(pupil) = pupil {
                spellings[pupil].insert(written);
            }
            let tasks = if named.is_empty() { (0..tasks.len()).collect() } else { named };
            work.push(Work { submission, pupil, tasks, if_misnamed: None });
        }
        for (pupil, names) in pupils.iter().zip(spellings).filter(|(_, names)| names.len() > 1) {
            notes.push(tr!(
                "names-joined",
                names = Vec::from_iter(names).join(", "),
                pupil = pupil.name
            ));
        }
        let headers: Vec<Owned> =
            headers.iter().map(|(path, bytes)| Owned { path, bytes, pupil: owner(path) }).collect();
        join_parts(&mut work, headers, &mut skipped);
        let owners: Vec<_> = skipped.iter().map(|one| owner(&one.path)).collect();
        let skipped = skipped.into_iter().zip(owners).collect();
        Class { pupils, work, skipped, copies: Vec::new(), notes }
    }
}

/// Gives each program the other files that it uses. Those are then no attempts of their own.
fn join_parts(work: &mut Vec<Work>, headers: Vec<Owned>, skipped: &mut Vec<Skipped>) {
    let sources: Vec<_> = work
        .iter()
        .filter_map(|one| {
            Some((one.submission.path.clone(), one.submission.source.clone().ok()?.1, one.pupil))
        })
        .collect();
    let mut files = headers;
    files.extend(sources.iter().map(|(path, bytes, pupil)| Owned { path, bytes, pupil: *pupil }));
    let is_program = |one: &Work| {
        let source = one.submission.source.as_ref().ok();
        source.is_none_or(|(language, bytes)| {
            parts::starts_a_program(language.syntax, &encoding::decode(bytes).0)
        })
    };
    let mut used = BTreeSet::new();
    for one in work.iter_mut() {
        let Some(pupil) = one.pupil else { continue };
        one.submission.parts = parts::of(&one.submission, pupil, &files);
        // Two modules may import each other, and one of them still has to be judged.
        if is_program(one) {
            let folder = one.submission.path.trim_end_matches(|c| c != '/');
            used.extend(one.submission.parts.iter().map(|part| format!("{folder}{}", part.name)));
        }
    }
    skipped.retain(|one| !used.contains(&one.path));
    work.retain(|one| !used.contains(&one.submission.path) || is_program(one));
    for path in used.into_iter().filter(|path| work.iter().all(|one| one.submission.path != *path))
    {
        skipped.push(Skipped { path, reason: "skipped-part" });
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
