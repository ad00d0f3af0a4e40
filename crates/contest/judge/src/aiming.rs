//! Finds tests that aim at likely mistakes. The search runs the jury's solution on many small inputs,
//! called probes, and their results are kept in the cache.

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

/// How often the solution and the validator are run for one problem. Python may take 40 ms to start,
/// and more runs catch hardly any more mistakes.
const MAX_RUNS: usize = 260;
/// A probe is small, so a solution that exceeds these limits on one is stuck.
const PROBE_LIMITS: Limits = Limits::new(10, 2048);
const CACHE_FILE: &str = "replies.json";

/// The name of a test, and then its input.
pub type AimedInput = (String, String);
/// The result of each probe, by its input.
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

/// Aims the tests of all the groups of one problem.
pub struct Aiming<'a> {
    pub builder: &'a TestBuilder<'a>,
    pub inputs: &'a Inputs,
    /// How many groups share [`MAX_RUNS`].
    pub drawn_groups: usize,
}

#[derive(Default)]
pub struct AimedTests {
    pub inputs: Vec<AimedInput>,
    /// The answers that are known whole and byte for byte, by input.
    pub answers: BTreeMap<String, String>,
    /// There is a doubt if the solution failed on a probe.
    pub doubt: Option<Doubt>,
}

impl Aiming<'_> {
    /// Up to `count` tests. A problem with no solution gets none, and nor does an interactive one,
    /// which has no answers to compare.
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

    /// The solution's answer to each probe. Only the probes that `results` lacks are run.
    fn answers(
        &self,
        probes: &[String],
        results: &mut ProbeResults,
        progress: &ProgressBar,
    ) -> Result<Vec<Option<String>>> {
        let new_probes: Vec<&String> =
            probes.iter().filter(|probe| !results.contains_key(*probe)).collect();
        // A solution that is stuck on one probe may be stuck on hundreds.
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

/// The answers that can serve as a test's answer. A long output was cut short, and one that is not
/// plain ASCII may have been changed by decoding.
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

/// A doubt about the shortest probe on which the solution failed. Such an input never becomes a test,
/// but it shows that the shape or the solution is at fault.
fn shortest_failure(solution_file: &str, results: &ProbeResults) -> Option<Doubt> {
    let failures = results.iter().filter_map(|(input, result)| match result {
        ProbeResult::Crash(message) | ProbeResult::Stuck(message) => Some((input, message)),
        ProbeResult::Answer(_) | ProbeResult::Invalid => None,
    });
    let (input, message) = failures.min_by_key(|(input, _)| input.len())?;
    let input = format!("{:.80}", input.trim().replace('\n', " / "));
    Some(Doubt::SolutionFailsOnInput { file: solution_file.into(), input, said: message.clone() })
}
