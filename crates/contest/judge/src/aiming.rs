//! Runs the jury's solution for the tests that aim at a slip, and keeps its answers in the cache.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::Result;
use contest_files::fingerprint;
use contest_problem::{Aim, Doubt, Limits, Mentions, Shape};
use contest_run::{Cache, MAX_FILE_BYTES, parallel, printed};
use indicatif::ProgressBar;
use serde::{Deserialize, Serialize};

use crate::generate::{MAX_KEPT_BYTES, Maker};
use crate::inputs::Inputs;
use crate::mentions;

/// How often the solution and the validator are run for one problem. Python may take 40 ms to start,
/// and more runs catch hardly any more slips.
const RUNS: usize = 260;
/// A probe is small, so a solution that takes this long on one is stuck.
const LIMITS: Limits = Limits::new(10, 2048);
const KEPT_FILE: &str = "replies.json";

/// What came of one probe.
#[derive(Clone, Serialize, Deserialize)]
enum Reply {
    Answer(String),
    /// The validator rejects it.
    Invalid,
    /// The solution crashed, with these last words.
    Crash(String),
    /// The solution broke a limit.
    Stuck(String),
}

impl Reply {
    /// A long output was cut short, and any other may have been decoded.
    fn whole_answer(self) -> Option<String> {
        match self {
            Reply::Answer(text)
                if text.len() < printed::KEPT_BYTES && text.is_ascii() && !text.contains('\r') =>
            {
                Some(text)
            }
            _ => None,
        }
    }
}

pub struct Aiming<'a> {
    pub maker: &'a Maker<'a>,
    pub inputs: &'a Inputs,
    /// How many groups share the runs.
    pub groups: usize,
}

#[derive(Default)]
pub struct Aimed {
    /// The name and the input of each test.
    pub tests: Vec<(String, String)>,
    /// By input, the answers that are known whole and byte for byte.
    pub answers: BTreeMap<String, String>,
    pub doubt: Option<Doubt>,
}

impl Aiming<'_> {
    /// There are none for a dialogue, which has no answers to compare.
    pub fn tests(&self, shape: &Shape, seed: u64, count: usize) -> Result<Aimed> {
        let read = self.maker.read;
        let (Some(solution), None) = (&read.solution, &read.interactor) else {
            return Ok(Aimed::default());
        };
        let key = fingerprint(&(
            KEPT_FILE,
            shape,
            seed,
            solution,
            &read.solution_files,
            &read.graders,
            &read.validator,
        ));
        let cache = Cache::of_user("tests", Some(MAX_KEPT_BYTES));
        let kept = cache.as_ref().and_then(|cache| cache.get(key));
        let mut replies = kept.and_then(|folder| read_replies(&folder)).unwrap_or_default();
        let known = replies.len();

        let mentions: Mentions = mentions::in_program(solution)?;
        let runs = RUNS / self.groups / if self.inputs.validator.is_some() { 2 } else { 1 };
        // It is drawn only on a terminal, and wiped when dropped.
        let progress =
            if known == 0 { ProgressBar::new(runs as u64) } else { ProgressBar::hidden() };
        let aim = Aim { mentions: &mentions, seed, tests: count, runs };
        let tests =
            shape.aimed_tests(&aim, &mut |inputs| self.answers(inputs, &mut replies, &progress))?;

        if let Some(cache) = cache
            && replies.len() > known
        {
            let _ = cache.put(key, |folder| {
                Ok(fs::write(folder.join(KEPT_FILE), serde_json::to_vec(&replies)?)?)
            });
        }
        let doubt = shortest_failure(&solution.main, &replies);
        let answers = replies
            .into_iter()
            .filter_map(|(input, reply)| Some((input, reply.whole_answer()?)))
            .collect();
        Ok(Aimed { tests, answers, doubt })
    }

    fn answers(
        &self,
        inputs: &[String],
        replies: &mut BTreeMap<String, Reply>,
        progress: &ProgressBar,
    ) -> Result<Vec<Option<String>>> {
        let is_stuck = |reply: &Reply| matches!(reply, Reply::Stuck(_));
        let new: Vec<&String> =
            inputs.iter().filter(|input| !replies.contains_key(*input)).collect();
        // A solution that is stuck on one probe may be stuck on hundreds.
        if !new.is_empty() && !replies.values().any(is_stuck) {
            self.maker.solution()?;
            let ask = |at: usize| self.reply_to(new[at]).inspect(|_| progress.inc(1));
            let asked = parallel::until(self.maker.context.jobs, new.len(), ask, |_, reply| {
                is_stuck(reply)
            })?;
            replies.extend(new.into_iter().cloned().zip(asked));
        }
        let answer = |input: &String| match replies.get(input) {
            Some(Reply::Answer(answer)) => Some(answer.clone()),
            _ => None,
        };
        Ok(inputs.iter().map(answer).collect())
    }

    fn reply_to(&self, input: &str) -> Result<Reply> {
        let input = input.into();
        let (Some(solution), None) = (self.maker.solution()?, self.inputs.objection(&input)?)
        else {
            return Ok(Reply::Invalid);
        };
        let execution = solution.execute(Some(&input), &[], LIMITS, MAX_FILE_BYTES)?;
        let finished = &execution.finished;
        let last_words =
            || finished.how_it_ended().trim().lines().last().unwrap_or_default().to_string();
        Ok(match &execution.output {
            _ if finished.exceeded_limit.is_some() => Reply::Stuck(last_words()),
            Some(output) if finished.ended_well() => {
                Reply::Answer(printed::kept(&printed::bytes(output, printed::KEPT_BYTES as u64)?))
            }
            _ => Reply::Crash(last_words()),
        })
    }
}

fn read_replies(folder: &Path) -> Option<BTreeMap<String, Reply>> {
    serde_json::from_slice(&fs::read(folder.join(KEPT_FILE)).ok()?).ok()
}

/// No test is made of such an input, but the shape or the solution is at fault.
fn shortest_failure(file: &str, replies: &BTreeMap<String, Reply>) -> Option<Doubt> {
    let failures = replies.iter().filter_map(|(input, reply)| match reply {
        Reply::Crash(said) | Reply::Stuck(said) => Some((input, said)),
        Reply::Answer(_) | Reply::Invalid => None,
    });
    let (input, said) = failures.min_by_key(|(input, _)| input.len())?;
    let input = format!("{:.80}", input.trim().replace('\n', " / "));
    Some(Doubt::SolutionFailsOnInput { file: file.into(), input, said: said.clone() })
}
