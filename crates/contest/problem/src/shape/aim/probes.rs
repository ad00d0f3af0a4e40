//! The inputs that the jury's solution has answered.

use std::collections::HashMap;

use anyhow::Result;

use super::sketch::Sketch;

/// Runs the jury's solution on each input. An input that is not valid gets no answer.
pub type Solve<'a> = dyn FnMut(&[String]) -> Result<Vec<Option<String>>> + 'a;

pub struct Probe {
    pub sketch: Sketch,
    pub answer: String,
}

pub struct Probes<'a, 'b> {
    pub all: Vec<Probe>,
    /// Each input that has been run, and its index if it got an answer.
    tried: HashMap<String, Option<usize>>,
    solve: &'a mut Solve<'b>,
    max_runs: usize,
}

impl<'a, 'b> Probes<'a, 'b> {
    pub fn new(solve: &'a mut Solve<'b>, max_runs: usize) -> Self {
        Probes { all: Vec::new(), tried: HashMap::new(), solve, max_runs }
    }

    pub fn runs_left(&self) -> usize {
        self.max_runs - self.tried.len()
    }

    /// Runs those that are new, as far as the runs last.
    pub fn run(&mut self, mut sketches: Vec<Sketch>) -> Result<()> {
        sketches.retain(|sketch| {
            let is_run = self.runs_left() > 0 && !self.tried.contains_key(&sketch.text);
            if is_run {
                self.tried.insert(sketch.text.clone(), None);
            }
            is_run
        });
        let inputs: Vec<String> = sketches.iter().map(|sketch| sketch.text.clone()).collect();
        for (sketch, answer) in sketches.into_iter().zip((self.solve)(&inputs)?) {
            if let Some(answer) = answer {
                self.tried.insert(sketch.text.clone(), Some(self.all.len()));
                self.all.push(Probe { sketch, answer });
            }
        }
        Ok(())
    }

    pub fn index_of(&self, input: &str) -> Option<usize> {
        *self.tried.get(input)?
    }
}
