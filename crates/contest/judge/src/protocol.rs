//! Calls a checker as its own judge would, and reads its reply.

use std::fs::{self, File};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use contest_files::{Data, Entry, MachineFault};
use contest_problem::{AllowedPoints, Limits, PartialPoints, Protocol, SLACK, Test};
use contest_run::{Execution, Finished, Program, RunSettings, Source, Streams, printed, scratch};

use crate::outcome::{CheckerResult, Credit};

pub const CHECKER_LIMITS: Limits = Limits::new(10, 2048);
const CHECKER_OUTPUT_LIMIT: u64 = 8 << 20;
/// Points this close to the maximum are the maximum.
const EPSILON: f64 = 1e-9;

// The exit codes of a Kattis validator.
const KATTIS_ACCEPTED: i32 = 42;
const KATTIS_REJECTED: i32 = 43;

// The exit codes of a testlib checker.
const TESTLIB_OK: i32 = 0;
/// Wrong answer, presentation error, extra output, and an unexpected end of the output.
const TESTLIB_REJECTIONS: [i32; 4] = [1, 2, 4, 8];
const TESTLIB_POINTS: i32 = 7;
/// `_pc(n)` exits with n added to one of these.
const TESTLIB_PARTIAL_BASES: [i32; 2] = [0, 50];

/// Runs the checker on one output. Only DMOJ's checkers get the `source` of the program.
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
    let call = RunSettings {
        folder,
        streams: Streams::Files(stdin.as_ref()),
        arguments,
        limits: CHECKER_LIMITS,
        output_limit: CHECKER_OUTPUT_LIMIT,
    };
    read_reply(protocol, test, &checker.start(call)?.wait(None)?)
}

/// The result that a checker or an interactor gave. Fails if it crashed or broke its protocol.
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

/// The first text that is not blank, among the places where a checker may explain its verdict.
fn message(protocol: Protocol, feedback: &Path, stderr: &str, stdout: &str) -> String {
    let team_message = read_feedback(feedback, "teammessage.txt").unwrap_or_default();
    let judge_message = read_feedback(feedback, "judgemessage.txt").unwrap_or_default();
    let mut texts = vec![team_message.as_str(), judge_message.as_str(), stderr];
    // The checkers of CMS and DMOJ print their score to the standard output.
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

/// The first line holds the share of the test's points.
fn cms_credit(test: &Test, stdout: &str) -> Result<Credit> {
    let first_line = stdout.lines().next().unwrap_or_default();
    Ok(Credit::from_share(test, parse_share(first_line, 1.0)?))
}

/// The reply is `True` or `False` for whether the output has passed, and then the share.
fn dmoj_credit(test: &Test, stdout: &str) -> Result<Credit> {
    let (has_passed, share) = stdout.split_once(' ').unwrap_or_default();
    let points = parse_share(share, 1.0)? * test.points;
    Ok(if has_passed == "True" { Credit::Right(points) } else { partial_credit(points) })
}

/// The points of an accepted output: the test's own, unless the validator left a score or a
/// multiplier in its feedback folder.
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
            // A score that we do not use must not contradict the points that we give.
            ensure!(are_same_points(parse_points(&score)?, points), tr!("score-unread"));
        }
    }
    if let Some(bound) = test.allowed_points
        && !are_same_points(points, max_points)
    {
        ensure!(points < max_points, tr!("checker-gave-too-much", points, most = max_points));
        ensure!(points == 0.0 || bound == AllowedPoints::UpToAll, tr!("part-in-pass-fail"));
    }
    Ok(points)
}

fn are_same_points(left: f64, right: f64) -> bool {
    (left - right).abs() < SLACK
}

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
        // The test has no points of its own, so the checker's stand, and may be only a part.
        PartialPoints::Points if test.points == 0.0 => partial_credit(parse_points(points)?),
        PartialPoints::Points => Credit::from_share(test, parse_share(points, test.points)?),
    })
}

fn partial_credit(points: f64) -> Credit {
    if points > 0.0 { Credit::Part(points) } else { Credit::Wrong }
}

/// The number that a testlib checker gave with `quitp` or `_pc(n)`. The exit code of `_pc(n)` may look
/// like any other verdict, so the number is read from a message that agrees with the code.
fn testlib_partial_points(exit_code: i32, stderr: &str) -> Option<&str> {
    const PLAIN_VERDICTS: [&str; 3] = ["ok", "wrong answer", "wrong output format"];
    for line in stderr.lines() {
        // What follows a plain verdict may be a quotation of the program's output.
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

/// The points in `text` as a share of `max_points`. Fails if they are more than that.
fn parse_share(text: &str, max_points: f64) -> Result<f64> {
    let points = parse_points(text)?;
    ensure!(
        points <= max_points + EPSILON,
        tr!("checker-gave-too-much", points, most = max_points)
    );
    Ok(if points >= max_points - EPSILON { 1.0 } else { points / max_points })
}
