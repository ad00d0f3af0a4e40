//! Finds *aimed* tests: inputs chosen to catch likely mistakes, such as an off-by-one error at a
//! value where the answer changes.
//!
//! The search itself is [`Shape::aimed_tests`] (a shape describes the input's format and bounds).
//! It needs the jury's answers to many small trial inputs, called *probes*. This module runs the
//! jury's solution on the probes, and caches the results on disk.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use contest_files::fingerprint;
use contest_problem::{Aim, Doubt, JuryProgram, Limits, Shape};
use contest_run::{Finished, MAX_FILE_BYTES, parallel, printed};
use indicatif::ProgressBar;
use serde::{Deserialize, Serialize};

use crate::inputs::Inputs;
use crate::mentions;
use crate::test_builder::{TestBuilder, test_cache};

/// The budget of runs for one problem, counting both the solution and the validator. Python may
/// take 40 ms to start, and more runs catch hardly any more mistakes.
const MAX_RUNS: usize = 260;
/// A probe is small, so a solution that exceeds these limits on one is stuck.
const PROBE_LIMITS: Limits = Limits::new(10, 2048);
const CACHE_FILE: &str = "replies.json";

/// A test as `(name, input)`.
pub type AimedInput = (String, String);
/// Maps each probe (the text of the input) to its result.
type ProbeResults = BTreeMap<String, ProbeResult>;

#[derive(Clone, Serialize, Deserialize)]
enum ProbeResult {
    /// The start of the solution's output.
    Answer(String),
    /// The validator rejects the input.
    Invalid,
    /// The solution crashed. The text is the last line of the message.
    Crash(String),
    /// The solution exceeded a limit. The text says which.
    Stuck(String),
}

impl ProbeResult {
    fn is_stuck(&self) -> bool {
        matches!(self, ProbeResult::Stuck(_))
    }

    fn answer(&self) -> Option<String> {
        match self {
            ProbeResult::Answer(text) => Some(text.clone()),
            _ => None,
        }
    }
}

/// Finds aimed tests for one problem, one test group at a time.
pub struct Aiming<'a> {
    pub builder: &'a TestBuilder<'a>,
    pub inputs: &'a Inputs,
    /// How many of the problem's groups get generated tests. They share [`MAX_RUNS`] equally.
    pub drawn_groups: usize,
}

#[derive(Default)]
pub struct AimedTests {
    pub inputs: Vec<AimedInput>,
    /// Maps an input to the solution's exact output, where a probe has already given it. This saves
    /// running the solution on that input again.
    pub answers: BTreeMap<String, String>,
    /// A warning for the user, if the solution crashed or got stuck on a probe.
    pub doubt: Option<Doubt>,
}

impl Aiming<'_> {
    /// Finds up to `count` aimed tests that fit `shape`. Finds none if the problem has no solution
    /// or is interactive, since the search compares the solution's answers.
    pub fn tests(&self, shape: &Shape, seed: u64, count: usize) -> Result<AimedTests> {
        let problem = self.builder.problem;
        let (Some(solution), None) = (&problem.solution, &problem.interactor) else {
            return Ok(AimedTests::default());
        };
        let key = self.cache_key(shape, seed, solution);
        let cache = test_cache();
        let cached_folder = cache.as_ref().and_then(|cache| cache.get(key));
        let mut results =
            cached_folder.and_then(|folder| read_results(&folder)).unwrap_or_default();
        let cached_count = results.len();

        // The literals in the solution's source hint at values where its behaviour changes.
        let mentions = mentions::in_program(solution)?;
        let runs_per_probe = if self.inputs.validator.is_some() { 2 } else { 1 };
        let runs = MAX_RUNS / self.drawn_groups / runs_per_probe;
        // The bar is drawn only on a terminal, and wiped when dropped.
        let progress =
            if cached_count == 0 { ProgressBar::new(runs as u64) } else { ProgressBar::hidden() };
        let aim = Aim { mentions: &mentions, seed, tests: count, runs };
        let inputs =
            shape.aimed_tests(&aim, &mut |probes| self.answers(probes, &mut results, &progress))?;

        if let Some(cache) = cache
            && results.len() > cached_count
        {
            // A cache that cannot be written costs only time.
            let _ = cache.put(key, |folder| write_results(folder, &results));
        }
        let doubt = shortest_failure(&solution.main, &results);
        Ok(AimedTests { inputs, answers: exact_answers(results), doubt })
    }

    fn cache_key(&self, shape: &Shape, seed: u64, solution: &JuryProgram) -> u64 {
        let problem = self.builder.problem;
        fingerprint(&(
            CACHE_FILE,
            shape,
            seed,
            solution,
            &problem.solution_files,
            &problem.graders,
            &problem.validator,
        ))
    }

    /// Returns the solution's answers, indexed like `probes`, with `None` where a probe gave no
    /// answer. Runs only the probes that are not in `results` yet, and adds them there.
    fn answers(
        &self,
        probes: &[String],
        results: &mut ProbeResults,
        progress: &ProgressBar,
    ) -> Result<Vec<Option<String>>> {
        let new_probes: Vec<&String> =
            probes.iter().filter(|probe| !results.contains_key(*probe)).collect();
        // After one stuck probe no more are run, because hundreds might each take the whole time
        // limit.
        if !new_probes.is_empty() && !results.values().any(ProbeResult::is_stuck) {
            // Build the solution now, so that the workers do not each build it.
            self.builder.solution()?;
            let new_results = parallel::until(
                self.builder.context.jobs,
                new_probes.len(),
                |index| self.run_probe(new_probes[index]).inspect(|_| progress.inc(1)),
                |_, result| result.is_stuck(),
            )?;
            results.extend(new_probes.into_iter().cloned().zip(new_results));
        }
        Ok(probes.iter().map(|probe| results.get(probe)?.answer()).collect())
    }

    fn run_probe(&self, input: &str) -> Result<ProbeResult> {
        let input = input.into();
        let Some(solution) = self.builder.solution()? else { return Ok(ProbeResult::Invalid) };
        if self.inputs.objection(&input)?.is_some() {
            return Ok(ProbeResult::Invalid);
        }
        let execution = solution.execute(Some(&input), &[], PROBE_LIMITS, MAX_FILE_BYTES)?;
        let finished = &execution.finished;
        if finished.exceeded_limit.is_some() {
            Ok(ProbeResult::Stuck(last_line_of_failure(finished)))
        } else if finished.ended_well()
            && let Some(output) = &execution.output
        {
            let start = printed::bytes(output, printed::KEPT_BYTES as u64)?;
            Ok(ProbeResult::Answer(printed::kept(&start)))
        } else {
            Ok(ProbeResult::Crash(last_line_of_failure(finished)))
        }
    }
}

fn last_line_of_failure(finished: &Finished) -> String {
    finished.how_it_ended().trim().lines().last().unwrap_or_default().to_string()
}

fn read_results(folder: &Path) -> Option<ProbeResults> {
    serde_json::from_slice(&fs::read(folder.join(CACHE_FILE)).ok()?).ok()
}

fn write_results(folder: &Path, results: &ProbeResults) -> Result<()> {
    fs::write(folder.join(CACHE_FILE), serde_json::to_vec(results)?)?;
    Ok(())
}

/// Keeps the answers that are certainly the solution's exact output. A long output was truncated,
/// and an output that is not plain ASCII may have been changed by decoding.
fn exact_answers(results: ProbeResults) -> BTreeMap<String, String> {
    let mut answers = BTreeMap::new();
    for (input, result) in results {
        if let ProbeResult::Answer(text) = result
            && text.len() < printed::KEPT_BYTES
            && text.is_ascii()
            && !text.contains('\r')
        {
            answers.insert(input, text);
        }
    }
    answers
}

/// Returns a warning that quotes the shortest probe on which the solution failed. Such an input
/// never becomes a test, but it shows that the shape or the solution is at fault.
fn shortest_failure(solution_file: &str, results: &ProbeResults) -> Option<Doubt> {
    let failures = results.iter().filter_map(|(input, result)| match result {
        ProbeResult::Crash(message) | ProbeResult::Stuck(message) => Some((input, message)),
        ProbeResult::Answer(_) | ProbeResult::Invalid => None,
    });
    let (input, message) = failures.min_by_key(|(input, _)| input.len())?;
    let input = format!("{:.80}", input.trim().replace('\n', " / "));
    Some(Doubt::SolutionFailsOnInput { file: solution_file.into(), input, said: message.clone() })
}
