//! Finds the tests and the programs of a folder.

use anyhow::{Context, Result, ensure};
use contest_files::{Data, Entry, Folder};
use contest_problem::{
    Checker, Comparison, DialogueStyle, Example, Expected, Grader, Interactor, NamedFiles,
    ProblemAsRead, Protocol, Shape, Spacing, StatementText, Verdict,
};
use contest_texts::Lang;

use super::groups::Tests;
use super::settings::{CheckerSetting, SETTINGS, Settings};
use crate::pairs::Pair;
use crate::settings::set_limits;
use crate::{jury_programs, pairs};

/// With `skips_lone_inputs`, an input that has no answer is only noted.
pub fn read(
    folder: &Folder,
    skips_lone_inputs: bool,
    notes: &mut Vec<String>,
) -> Result<ProblemAsRead> {
    let settings = Settings::parse(&folder.text(SETTINGS)?.unwrap_or_default())?;
    let interactor = match &settings.interactor {
        Some(path) => Some(jury_programs::jury_program(folder, path)?),
        None => jury_programs::named(folder, &["interactor", "interact"])?,
    };
    let (aside, files): (Vec<_>, Vec<_>) =
        folder.files().partition(|file| pairs::is_aside(&file.path));
    if let Some(file) = aside.into_iter().find(|file| pairs::looks_like_a_test(file)) {
        notes.push(tr!("note-not-tests", file = file.path));
    }
    let shape = settings.shape.as_deref().map(Shape::parse).transpose()?;
    let program = |path: &Option<String>| {
        path.as_ref().map(|path| jury_programs::jury_program(folder, path)).transpose()
    };
    let solution = program(&settings.solution)?;
    let can_answer = solution.is_some() || interactor.is_some();
    let mut pairs = pairs::find(files.into_iter(), true)?;
    let unanswered: Vec<Pair> =
        pairs.extract_if(.., |pair| pair.answer.is_none() && !can_answer).collect();
    if let Some(pair) = unanswered.first() {
        let file = &pair.input.path;
        ensure!(skips_lone_inputs && !pairs.is_empty(), tr!("test-has-no-answer", file));
        notes.push(tr!("note-lone-input", file));
    }
    let can_draw = shape.is_some() || settings.generator.is_some();
    let tests = Tests { folder, shape: shape.as_ref(), can_answer, can_draw };

    let mut problem = ProblemAsRead::new(tests.all(&pairs, &settings.group, notes)?);
    problem.checker = checker(folder, &settings)?;
    problem.examples = examples(folder, &settings, problem.full_score().unwrap_or(100.0))?;
    problem.files = NamedFiles::new(&settings.files[0], &settings.files[1])?;
    problem.solution_files = problem.files.clone();
    ensure!(interactor.is_none() || problem.files.are_streams(), tr!("dialogue-has-no-files"));
    problem.interactor =
        interactor.map(|program| Interactor { program, style: DialogueStyle::Testlib });
    problem.graders = graders(folder, &settings)?;
    problem.generator = program(&settings.generator)?;
    problem.validator = program(&settings.validator)?;
    problem.statements = statements(folder)?;
    problem.solution = solution;
    problem.unused_sources = unused_sources(folder, &settings, &problem);
    problem.is_folder = true;
    problem.may_be_pictures = settings.exact_spacing.is_none();
    problem.title = settings.title;
    problem.shape = shape;
    set_limits(&mut problem, settings.seconds, settings.megabytes)?;
    Ok(problem)
}

/// Those that no program of the problem's starts from, or mentions.
fn unused_sources(folder: &Folder, settings: &Settings, problem: &ProblemAsRead) -> Vec<Example> {
    if let Some(CheckerSetting::IsUsed(false)) = settings.checker {
        return Vec::new();
    }
    let mut programs = Vec::from_iter(problem.generator.iter().chain(&problem.validator));
    programs.extend(problem.tests.subgroups.iter().flat_map(|group| &group.scoring.generator));
    programs.extend(problem.examples.iter().map(|example| &example.program));
    programs.extend(problem.graders.iter().map(|grader| &grader.program));
    let mut known = Vec::from_iter(programs.iter().map(|one| one.main.clone()));
    known
        .extend(problem.graders.iter().flat_map(|one| &one.program.files).map(|one| one.0.clone()));
    let mut stems = Vec::new();
    for text in programs.iter().filter_map(|one| one.source()?.text().ok()) {
        for line in text.lines().filter(|one| one.contains("import") || one.contains("include")) {
            stems.extend(line.split(|c: char| !c.is_alphanumeric() && c != '_').map(String::from));
        }
    }
    let has_role = |name: &str| {
        known.contains(&name.into())
            || stems.iter().any(|stem| name.split('.').next() == Some(stem))
    };
    let sources = folder
        .files()
        .filter(|file| jury_programs::is_source(file) && !pairs::is_aside(&file.path));
    let example = |file: &Entry| {
        jury_programs::example(folder, &file.path, Expected::verdict(Verdict::Accepted)).ok()
    };
    sources.filter(|file| !has_role(file.name())).filter_map(example).collect()
}

fn checker(folder: &Folder, settings: &Settings) -> Result<Checker> {
    let program = match &settings.checker {
        Some(CheckerSetting::Path(path)) => Some(jury_programs::jury_program(folder, path)?),
        Some(CheckerSetting::IsUsed(false)) => None,
        Some(CheckerSetting::IsUsed(true)) => Some(
            jury_programs::named(folder, &jury_programs::CHECKERS)?
                .with_context(|| tr!("helper-has-no-source", file = "check"))?,
        ),
        None => jury_programs::named(folder, &jury_programs::CHECKERS)?,
    };
    let mut how = Comparison { ignores_case: settings.ignore_case, ..Comparison::default() };
    if settings.exact_spacing == Some(true) {
        how.spacing = Spacing::TrimmedLines;
    }
    if let Some(error) = settings.tolerance {
        let bounds = tr!("toml-out-of-bounds", low = 0, high = 1);
        ensure!((0.0..=1.0).contains(&error), "tolerance: {bounds}");
        how = how.within(error);
    }
    let style = settings.checker_style.as_deref().unwrap_or("testlib");
    let known = Protocol::STYLES.into_iter().find(|(name, _)| *name == style);
    let (_, protocol) = known.with_context(|| tr!("toml-checker-style"))?;
    let Some(program) = program else { return Ok(Checker::Words(how)) };
    ensure!(how == Comparison::default(), tr!("checker-and-tolerance", file = program.main));
    Ok(Checker::Program(program, protocol))
}

/// `statement/ru.md` and its kin, or else `statement.md`, whose letters tell its language.
fn statements(folder: &Folder) -> Result<Vec<StatementText>> {
    let is_picture = |file: &&Entry| {
        ["png", "jpg", "jpeg", "gif", "svg"].contains(&&*file.extension())
            && file.check_readable().is_ok()
            && !file.is_link_out
    };
    let pictures = folder.files().filter(is_picture);
    let pictures =
        Vec::from_iter(pictures.map(|file| (file.path.clone(), Data::Raw(file.clone()))));
    let mut all = Vec::new();
    for lang in Lang::ALL {
        let file = format!("statement/{}.md", lang.code());
        if let Some(markdown) = folder.text(&file)? {
            all.push(StatementText { lang, file, markdown, pictures: pictures.clone() });
        }
    }
    if let Some(markdown) = folder.text("statement.md")? {
        let count = |letters: &dyn Fn(char) -> bool| {
            markdown.to_lowercase().chars().filter(|&c| letters(c)).count()
        };
        let cyrillic = count(&|c| ('а'..='я').contains(&c));
        // A Kazakh name in a Russian text brings a few of these letters, and a Kazakh text many.
        let lang = match count(&|c| "әғқңөұүһі".contains(c)) {
            _ if 4 * cyrillic <= count(&|c| c.is_ascii_lowercase()) => Lang::En,
            kazakh if 25 * kazakh > cyrillic => Lang::Kk,
            _ => Lang::Ru,
        };
        if all.iter().all(|other| other.lang != lang) {
            all.push(StatementText { lang, file: "statement.md".into(), markdown, pictures });
        }
    }
    Ok(all)
}

fn graders(folder: &Folder, settings: &Settings) -> Result<Vec<Grader>> {
    let Some(paths) = &settings.grader else {
        let files = jury_programs::grader_files(folder, &["grader"]);
        let is_copy = |file: &&Entry| {
            let is_elsewhere =
                |first: &&Entry| first.name() == file.name() && first.parent() != file.parent();
            jury_programs::is_source(file)
                && !pairs::is_aside(&file.path)
                && files.iter().any(is_elsewhere)
        };
        let deep = files.iter().copied().find(|file| file.parts().len() > 2);
        let unsure = folder.files().filter(is_copy).last().or(deep);
        if let (Some(first), Some(other)) = (files.first(), unsure) {
            let mut names = vec![&*first.path, &other.path];
            names.dedup();
            anyhow::bail!(tr!("grader-is-unclear", files = names.join(", "), file = first.path));
        }
        return jury_programs::graders(&files);
    };
    jury_programs::graders(&paths.iter().map(|path| folder.file(path)).collect::<Result<Vec<_>>>()?)
}

/// The problem's solution, and those under `[expect]`. `most` is the full score.
fn examples(folder: &Folder, settings: &Settings, most: f64) -> Result<Vec<Example>> {
    let right = Expected::verdict(Verdict::Accepted);
    let mut examples = Vec::new();
    if let Some(path) =
        settings.solution.as_ref().filter(|path| !settings.expect.contains_key(*path))
    {
        examples.push(jury_programs::example(folder, path, right.clone())?);
    }
    for (path, value) in &settings.expect {
        let mut verdicts =
            Verdict::FAILURES.into_iter().chain([Verdict::Accepted, Verdict::CompileError]);
        let verdict = verdicts.find(|verdict| {
            value.as_str().is_some_and(|code| code.eq_ignore_ascii_case(&verdict.to_string()))
        });
        let points = value.as_float().or(value.as_integer().map(|points| points as f64));
        let expected = match (verdict, points) {
            (Some(verdict), _) => Expected::verdict(verdict),
            (_, Some(points)) if points == most => right.clone(),
            (_, Some(points)) if (0.0..most).contains(&points) => Expected::Points(points),
            _ => anyhow::bail!(tr!("toml-expect", file = path, most)),
        };
        examples.push(jury_programs::example(folder, path, expected)?);
    }
    Ok(examples)
}
