//! Runs the jury's solution on small inputs, and keeps its answers.

use std::collections::HashMap;

use anyhow::Result;

use super::small_input::SmallInput;

/// A callback that runs the jury's solution on a batch of inputs. It returns the answers in the
/// same order, with `None` for an invalid input.
pub type Solve<'a> = dyn FnMut(&[String]) -> Result<Vec<Option<String>>> + 'a;

/// An input, with the answer of the jury's solution.
pub struct SolvedInput {
    pub input: SmallInput,
    pub answer: String,
}

/// Runs the solution a limited number of times, and never twice on the same input.
pub struct CachingSolver<'a, 'b> {
    /// The inputs that got an answer, in the order that they were run.
    pub solved: Vec<SolvedInput>,
    /// The text of each input that has been run, and its index in `solved` if it got an answer.
    solved_index_by_text: HashMap<String, Option<usize>>,
    solve: &'a mut Solve<'b>,
    max_runs: usize,
}

impl<'a, 'b> CachingSolver<'a, 'b> {
    pub fn new(solve: &'a mut Solve<'b>, max_runs: usize) -> Self {
        CachingSolver { solved: Vec::new(), solved_index_by_text: HashMap::new(), solve, max_runs }
    }

    pub fn has_runs_left(&self) -> bool {
        self.solved_index_by_text.len() < self.max_runs
    }

    /// Runs the solution on the inputs that are new, for as long as there are runs left.
    pub fn run(&mut self, inputs: Vec<SmallInput>) -> Result<()> {
        let mut batch = Vec::new();
        for input in inputs {
            if self.has_runs_left() && !self.solved_index_by_text.contains_key(&input.text) {
                // Recording the input now skips a duplicate in this batch, and counts the run.
                self.solved_index_by_text.insert(input.text.clone(), None);
                batch.push(input);
            }
        }
        let texts: Vec<String> = batch.iter().map(|input| input.text.clone()).collect();
        let answers = (self.solve)(&texts)?;
        for (input, answer) in batch.into_iter().zip(answers) {
            if let Some(answer) = answer {
                self.solved_index_by_text.insert(input.text.clone(), Some(self.solved.len()));
                self.solved.push(SolvedInput { input, answer });
            }
        }
        Ok(())
    }

    /// The index in `solved` of an input that has been run and got an answer.
    pub fn index_of(&self, input: &SmallInput) -> Option<usize> {
        self.solved_index_by_text.get(&input.text).copied().flatten()
    }
}
