//! Rules on an output: by comparing words, or by asking the problem's own checker.

use std::fs::{self, File};
use std::io::{self, Seek};

use anyhow::{Context, Result, bail, ensure};
use contest_problem::{Comparison, Limits, PartialPoints, Protocol, Test, tr};

use crate::helper;
use crate::program::{Execution, Program, open_plain};
use crate::run::{process, scratch};
use crate::verdict::compare::{Difference, first_difference};
use crate::verdict::near_miss::near_miss;
use crate::verdict::outcome::{Note, start};

pub const CHECKER_LIMITS: Limits = Limits::new(10, 2048);
/// Stray text is looked for only in an output and an answer that are shorter than this.
const SHORT_BYTES: u64 = 16 << 10;

/// A problem's checker, ready to be used.
pub enum Referee {
    Words(Comparison),
    Program(Box<Program>, Protocol),
    /// There is no answer to compare with, so any output passes.
    Absent,
}

#[derive(Default)]
pub struct Ruling {
    pub is_right: bool,
    pub points: f64,
    pub note: Option<Note>,
    pub difference: Option<Difference>,
    pub message: String,
}

impl Default for Referee {
    fn default() -> Referee {
        Referee::Words(Comparison::default())
    }
}

impl Ruling {
    /// For an output that earns this share of the test's points.
    fn share(test: &Test, share: f64) -> Ruling {
        let note = (share > 0.0 && share < 1.0).then_some(Note::PartlyRight);
        Ruling { is_right: share >= 1.0, points: share * test.points, note, ..Ruling::default() }
    }
}

impl Referee {
    /// Where the answer's length says nothing of the output's, the limit has to be generous.
    pub fn least_output_limit(&self) -> u64 {
        if matches!(self, Referee::Words(_)) { 0 } else { 128 << 20 }
    }

    /// If the checker fails, that is an error, and never the program's fault.
    pub fn rule(&self, test: &Test, output: &File) -> Result<Ruling> {
        match self {
            Referee::Absent => Ok(Ruling::share(test, 1.0)),
            Referee::Words(how) => {
                by_words(&how.with_options(&test.checker_options)?, test, output)
            }
            Referee::Program(checker, protocol) => by_program(checker, *protocol, test, output)
                .with_context(|| tr!("checker-failed", test = test.full_name())),
        }
    }
}

fn by_words(how: &Comparison, test: &Test, output: &File) -> Result<Ruling> {
    let compare = |how: &Comparison| {
        let mut output = output;
        output.rewind()?;
        test.answer.read_with(|answer| Ok(first_difference(&mut output, answer, how)?))
    };
    let Some(difference) = compare(how)? else { return Ok(Ruling::share(test, 1.0)) };
    let is_short = output.metadata()?.len().max(test.answer.size()) < SHORT_BYTES;
    let texts = if is_short {
        [process::both_ends(output)?, test.answer_text().into()]
    } else {
        Default::default()
    };
    let note =
        near_miss(&difference, [&texts[0], &texts[1]], how, |how| Ok(compare(how)?.is_none()))?;
    // After sorting, a line's number would mean nothing.
    Ok(Ruling {
        note,
        difference: Some(difference).filter(|_| !how.any_order),
        ..Ruling::default()
    })
}

fn by_program(
    checker: &Program,
    protocol: Protocol,
    test: &Test,
    mut output: &File,
) -> Result<Ruling> {
    let folder = checker.new_folder()?;
    let [input, answer, found, feedback] =
        ["input", "answer", "output", "feedback/"].map(|name| folder.path().join(name));
    scratch::write(&input, &test.input)?;
    scratch::write(&answer, &test.answer)?;
    output.rewind()?;
    File::create(&found)
        .and_then(|mut copy| io::copy(&mut output, &mut copy))
        .and_then(|_| fs::create_dir(&feedback))
        .with_context(scratch::full)?;
    let (files, stdin) = match protocol {
        Protocol::Testlib(_) => ([&input, &found, &answer], None),
        Protocol::Cms => ([&input, &answer, &found], None),
        Protocol::Kattis { .. } => ([&input, &answer, &feedback], Some(helper::raw_file(&found)?)),
    };
    let arguments = files
        .iter()
        .map(|path| path.to_string_lossy().into_owned())
        .chain(test.checker_options.clone());
    let Execution { finished, folder: _kept, .. } = checker.execute(
        folder,
        stdin.as_ref(),
        &arguments.collect::<Vec<_>>(),
        CHECKER_LIMITS,
        8 << 20,
    )?;
    let stdout = process::both_ends(&finished.stdout)?;
    let stderr = start(finished.stderr.trim().as_bytes());
    let left = |name: &str| {
        open_plain(&feedback.join(name)).and_then(|file| process::both_ends(&file).ok())
    };
    let code = finished.status.code().filter(|_| finished.broke.is_none());
    // An interpreter that dies of an error exits with 1, which to testlib is a wrong answer.
    let has_crashed = [
        "Traceback (most recent call last)",
        "Exception in thread",
        "Unhandled Exception",
        "\nNode.js v",
        "goroutine 1 [",
    ]
    .iter()
    .any(|words| finished.stderr.contains(words));
    let ruling = match (protocol, code) {
        (Protocol::Testlib(partial), Some(code)) if !has_crashed => {
            testlib(test, partial, code, &stderr)?
        }
        (Protocol::Cms, Some(0)) => {
            Some(Ruling::share(test, share(stdout.lines().next().unwrap_or_default(), 1.0)?))
        }
        (Protocol::Kattis { .. }, Some(43)) => Some(Ruling::default()),
        (Protocol::Kattis { gives_score }, Some(42)) => {
            let points =
                match (left("score.txt").filter(|_| gives_score), left("score_multiplier.txt")) {
                    (Some(score), _) => number(&score)?,
                    (_, Some(multiplier)) => share(&multiplier, 1.0)? * test.points,
                    _ => test.points,
                };
            Some(Ruling { points, ..Ruling::share(test, 1.0) })
        }
        _ => None,
    };
    let Some(ruling) = ruling else { bail!(helper::how_it_ended(&finished)) };
    let message =
        left("teammessage.txt").into_iter().chain(left("judgemessage.txt")).chain([stderr, stdout]);
    let message = message
        .take(if protocol == Protocol::Cms { 1 } else { 4 })
        .find(|text| !text.trim().is_empty())
        .unwrap_or_default();
    Ok(Ruling {
        message: start(message.trim().trim_start_matches("translate:").as_bytes()),
        ..ruling
    })
}

/// `None` if the exit code is no verdict.
fn testlib(
    test: &Test,
    partial: PartialPoints,
    code: i32,
    message: &str,
) -> Result<Option<Ruling>> {
    // The exit code of `_pc(n)` is n, which may look like any verdict, so the words come first.
    let points = message
        .strip_prefix("partially correct (")
        .or(message.strip_prefix("points ").filter(|_| code == 7));
    let Some(points) = points.and_then(|rest| rest.split([' ', ')', '\n']).next()) else {
        return Ok([0, 1, 2, 4, 8]
            .contains(&code)
            .then(|| Ruling::share(test, f64::from(code == 0))));
    };
    let all = match partial {
        PartialPoints::OutOf(all) => all,
        PartialPoints::Points if test.points == 0.0 && number(points)? == 0.0 => {
            return Ok(Some(Ruling::share(test, 0.0)));
        }
        PartialPoints::Points => test.points,
    };
    Ok(Some(Ruling::share(test, share(points, all)?)))
}

fn number(text: &str) -> Result<f64> {
    let number =
        text.trim().parse().ok().filter(|number: &f64| number.is_finite() && *number >= 0.0);
    number.with_context(|| tr!("checker-gave-no-number", text = format!("{:.40}", text.trim())))
}

fn share(text: &str, all: f64) -> Result<f64> {
    let points = number(text)?;
    ensure!(points <= all + 1e-9, tr!("checker-gave-too-much", points = points, most = all));
    Ok(if points >= all - 1e-9 { 1.0 } else { points / all })
}
