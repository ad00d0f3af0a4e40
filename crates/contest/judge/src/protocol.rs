//! Runs a checker program and parses its reply (exit code, output and files) into a [`Credit`]:
//! wrong, partly right or right, with the points earned.
//!
//! Each [`Protocol`] follows the conventions of one system: testlib, Kattis, CMS or DMOJ.
//! Throughout, `test.points` is the test's maximum, and a *share* is a fraction of it, from 0 to 1.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use contest_files::{Data, Entry, MachineFault};
use contest_problem::{AllowedPoints, Limits, PartialPoints, Protocol, SLACK, Test};
use contest_run::{Execution, Finished, Program, RunSettings, Source, Streams, printed, scratch};

use crate::outcome::{CheckerResult, Credit};

pub const CHECKER_LIMITS: Limits = Limits::new(10, 2048);
const CHECKER_OUTPUT_LIMIT: u64 = 8 << 20;
/// Points within this distance of the maximum count as the maximum.
const EPSILON: f64 = 1e-9;

// The exit codes of a Kattis checker.
const KATTIS_ACCEPTED: i32 = 42;
const KATTIS_REJECTED: i32 = 43;

// The exit codes of a testlib checker.
const TESTLIB_OK: i32 = 0;
/// Wrong answer, presentation error, extra output, and an unexpected end of the output.
const TESTLIB_REJECTIONS: [i32; 4] = [1, 2, 4, 8];
/// The checker called `quitp`, and printed the points to its standard error.
const TESTLIB_POINTS: i32 = 7;
/// testlib's verdict `_pc(n)` means "partially correct, n points". Its exit code is n plus one of
/// these bases.
const TESTLIB_PARTIAL_BASES: [i32; 2] = [0, 50];

/// Runs the checker on one output. `source` is the judged program's source, which only DMOJ
/// checkers receive.
pub fn run_checker(
    checker: &Program,
    protocol: Protocol,
    test: &Test,
    output: &File,
    source: Option<&Source>,
) -> Result<CheckerResult> {
    let folder = checker.new_folder()?;
    let input_path = folder.path().join("input");
    let answer_path = folder.path().join("answer");
    let output_path = folder.path().join("output");
    let feedback_path = folder.path().join("feedback/");
    scratch::write(&input_path, &test.input)?;
    scratch::write(&answer_path, &test.answer)?;
    scratch::copy(output, &output_path)?;
    fs::create_dir(&feedback_path).context(MachineFault::NoRoom)?;
    if let (Protocol::Dmoj, Some(source)) = (protocol, source) {
        let text = format!("{}\n{}", source.language.name, source.text);
        scratch::write(&folder.path().join("submission"), &text.into())?;
    }

    let paths = match protocol {
        Protocol::Testlib(_) => [&input_path, &output_path, &answer_path],
        Protocol::Cms | Protocol::Dmoj => [&input_path, &answer_path, &output_path],
        Protocol::Kattis { .. } => [&input_path, &answer_path, &feedback_path],
    };
    let mut arguments = paths.map(|path| path.to_string_lossy().into_owned()).to_vec();
    arguments.extend_from_slice(&test.checker_arguments);
    let stdin = match protocol {
        Protocol::Kattis { .. } => Some(Data::Raw(Entry::on_disk(&output_path)?)),
        _ => None,
    };
    let settings = RunSettings {
        folder,
        streams: Streams::Files(stdin.as_ref()),
        arguments,
        limits: CHECKER_LIMITS,
        output_limit: CHECKER_OUTPUT_LIMIT,
    };
    read_reply(protocol, test, &checker.start(settings)?.wait(None)?)
}

/// Parses the reply of a checker or an interactor that has ended. Fails if it crashed or broke its
/// protocol.
pub fn read_reply(protocol: Protocol, test: &Test, execution: &Execution) -> Result<CheckerResult> {
    let finished = &execution.finished;
    let feedback = execution.folder.path().join("feedback");
    let stdout = printed::both_ends(&finished.stdout)?;
    let exit_code = if finished.exceeded_limit.is_some() { None } else { finished.status.code() };
    let credit = match (protocol, exit_code) {
        (Protocol::Testlib(meaning), Some(code)) => testlib_credit(test, meaning, code, finished)?,
        (Protocol::Cms, Some(0)) => cms_credit(test, &stdout)?,
        (Protocol::Dmoj, Some(0)) => dmoj_credit(test, &stdout)?,
        (Protocol::Kattis { .. }, Some(KATTIS_REJECTED)) => Credit::Wrong,
        (Protocol::Kattis { gives_score }, Some(KATTIS_ACCEPTED)) => {
            Credit::Right(kattis_points(test, gives_score, &feedback)?)
        }
        _ => bail!(finished.how_it_ended()),
    };
    let message = message(protocol, &feedback, &finished.stderr, &stdout);
    Ok(CheckerResult { credit, message, ..CheckerResult::default() })
}

/// The checker's explanation of its verdict: the first text that is not blank among Kattis's
/// message files in the `feedback` folder, `stderr` and `stdout`.
fn message(protocol: Protocol, feedback: &Path, stderr: &str, stdout: &str) -> String {
    let team_message = read_feedback(feedback, "teammessage.txt").unwrap_or_default();
    let judge_message = read_feedback(feedback, "judgemessage.txt").unwrap_or_default();
    let mut texts = vec![team_message.as_str(), judge_message.as_str(), stderr];
    // CMS and DMOJ checkers use `stdout` for the score, so it holds no message.
    if !matches!(protocol, Protocol::Cms | Protocol::Dmoj) {
        texts.push(stdout);
    }
    let message =
        texts.into_iter().map(str::trim).find(|text| !text.is_empty()).unwrap_or_default();
    // CMS marks its stock messages with this prefix.
    printed::kept(message.trim_start_matches("translate:").as_bytes())
}

fn read_feedback(folder: &Path, name: &str) -> Option<String> {
    printed::both_ends(&printed::open(&folder.join(name))?).ok()
}

/// Parses a CMS reply, whose first line is the share earned.
fn cms_credit(test: &Test, stdout: &str) -> Result<Credit> {
    let first_line = stdout.lines().next().unwrap_or_default();
    Ok(Credit::from_share(test, parse_share(first_line, 1.0)?))
}

/// Parses a DMOJ reply: `True` or `False` for whether the output passed, a space, and the share
/// earned.
fn dmoj_credit(test: &Test, stdout: &str) -> Result<Credit> {
    let (has_passed, share) = stdout.split_once(' ').unwrap_or_default();
    let points = parse_share(share, 1.0)? * test.points;
    Ok(if has_passed == "True" { Credit::Right(points) } else { partial_credit(points) })
}

/// The points for an output that a Kattis checker accepted. They are the test's maximum, unless the
/// checker wrote a score or a multiplier to the `feedback` folder. The score is used only if
/// `gives_score` is set and there is no multiplier.
fn kattis_points(test: &Test, gives_score: bool, feedback: &Path) -> Result<f64> {
    let max_points = test.points;
    let multiplier = read_feedback(feedback, "score_multiplier.txt");
    let mut points = match &multiplier {
        Some(multiplier) => max_points * parse_share(multiplier, 1.0)?,
        None => max_points,
    };
    if let Some(score) = read_feedback(feedback, "score.txt") {
        if gives_score && multiplier.is_none() {
            points = parse_points(&score)?;
        } else if max_points > 0.0 {
            // This score is ignored. If it differs from `points`, we may have misread the problem's
            // scoring, so fail rather than give wrong points.
            ensure!(are_same_points(parse_points(&score)?, points), tr!("score-unread"));
        }
    }
    if let Some(allowed) = test.allowed_points
        && !are_same_points(points, max_points)
    {
        ensure!(points < max_points, tr!("checker-gave-too-much", points, most = max_points));
        ensure!(points == 0.0 || allowed == AllowedPoints::UpToAll, tr!("part-in-pass-fail"));
    }
    Ok(points)
}

fn are_same_points(left: f64, right: f64) -> bool {
    (left - right).abs() < SLACK
}

/// Parses a testlib reply. `meaning` says how to interpret the number in a partial verdict.
fn testlib_credit(
    test: &Test,
    meaning: PartialPoints,
    exit_code: i32,
    finished: &Finished,
) -> Result<Credit> {
    let Some(points) = testlib_partial_points(exit_code, &finished.stderr) else {
        if exit_code == TESTLIB_OK {
            return Ok(Credit::Right(test.points));
        }
        ensure!(TESTLIB_REJECTIONS.contains(&exit_code), finished.how_it_ended());
        return Ok(Credit::Wrong);
    };
    Ok(match meaning {
        PartialPoints::OutOf(max_points) => {
            Credit::from_share(test, parse_share(points, max_points)?)
        }
        // The test states no maximum, so use the checker's points as they are. They count as
        // partial, since nothing here shows that they are the most possible.
        PartialPoints::Points if test.points == 0.0 => partial_credit(parse_points(points)?),
        PartialPoints::Points => Credit::from_share(test, parse_share(points, test.points)?),
    })
}

fn partial_credit(points: f64) -> Credit {
    if points > 0.0 { Credit::Part(points) } else { Credit::Wrong }
}

/// The points that a testlib checker gave with `quitp` or `_pc(n)`, or `None` for any other
/// verdict. The exit code of `_pc(n)` may equal that of another verdict, so the number is parsed
/// from `stderr` and must agree with `exit_code`.
fn testlib_partial_points(exit_code: i32, stderr: &str) -> Option<&str> {
    const PLAIN_VERDICTS: [&str; 3] = ["ok", "wrong answer", "wrong output format"];
    for line in stderr.lines() {
        // After a plain verdict the checker may quote the program's output, which could imitate a
        // line of points.
        if PLAIN_VERDICTS.iter().any(|verdict| line.starts_with(verdict)) {
            break;
        }
        if exit_code == TESTLIB_POINTS
            && let Some(rest) = line.strip_prefix("points ")
        {
            return rest.split(' ').next();
        }
        if let Some(rest) = line.strip_prefix("partially correct (")
            && let Some((digits, _)) = rest.split_once(')')
            && let Ok(points) = digits.parse::<u8>()
            && TESTLIB_PARTIAL_BASES.contains(&(exit_code - i32::from(points)))
        {
            return Some(digits);
        }
    }
    None
}

fn parse_points(text: &str) -> Result<f64> {
    let text = text.trim();
    match text.parse::<f64>() {
        Ok(points) if points.is_finite() && points >= 0.0 => Ok(points),
        _ => bail!(tr!("checker-gave-no-number", text = format!("{text:.40}"))),
    }
}

/// Parses `text` as points, and divides them by `max_points`. Fails if they exceed `max_points`.
fn parse_share(text: &str, max_points: f64) -> Result<f64> {
    let points = parse_points(text)?;
    ensure!(
        points <= max_points + EPSILON,
        tr!("checker-gave-too-much", points, most = max_points)
    );
    Ok(if points >= max_points - EPSILON { 1.0 } else { points / max_points })
}
