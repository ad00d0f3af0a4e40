//! Works out the answer to suggest when we ask the coach about a file: its likeliest pupil, task or
//! points, or that it is not a pupil's work.

use contest_files::Entry;

use crate::fates::AskReason;
use crate::mark::Mark;
use crate::owners::Owner;
use crate::standings::Standings;
use crate::submission::{Decision, Submission};

/// The extensions of files that compilers and editors leave beside a source. The last three are for
/// the test data that pupils try their programs on.
const BY_PRODUCTS: &str = "exe o obj ppu class pyc pdb dll bak sln vcxproj csproj filters user cbp \
    depend layout lpi lps iml in out ans";

impl Standings<'_> {
    /// Returns the suggested answer for `file`. Any part that we cannot guess is left empty.
    pub(crate) fn suggestion(&self, file: usize) -> Decision {
        let submission = &self.class.submissions[file];
        let known_task = self.task_of(file);
        let mut suggestion = Decision::default();
        for reason in self.ask_reasons(file) {
            match reason {
                AskReason::Whose(_) => {
                    suggestion.pupil = likeliest_pupil(submission);
                    // If the sample tests and not the path identified the task, show the task too.
                    if submission.only_task().is_none() && suggestion.pupil.is_some() {
                        suggestion.task = known_task;
                    }
                }
                AskReason::WhichProblem => suggestion.task = self.likeliest_task(file),
                AskReason::PassesAnother(other_task) => suggestion.task = Some(*other_task),
                // The program may simply be wrong, so suggest 0 points if we can tell the task.
                AskReason::NotJudged(fault) if fault.may_be_pupils_mistake() => {
                    suggestion.task =
                        if known_task.is_none() { self.likeliest_task(file) } else { None };
                    if known_task.is_some() || suggestion.task.is_some() {
                        suggestion.points = Some(0.0);
                    }
                }
                AskReason::NotJudged(_) => {}
                AskReason::Unused => suggestion.is_not_work = is_by_product(&submission.file.entry),
                // The file changed after the coach answered. Suggest the same pupil again, but
                // never the old points, nor a task that was given with them.
                AskReason::Changed => {
                    let earlier = submission.overrides.outdated.clone().unwrap_or_default();
                    suggestion.pupil = earlier.pupil.or(submission.pupil());
                    suggestion.task = if earlier.points.is_none() {
                        earlier.task.or(known_task)
                    } else {
                        known_task
                    };
                }
            }
        }
        suggestion
    }

    /// Returns the task that the file's name gives by position, as `2.py` gives the second. Failing
    /// that, returns the only task that the file may be for and that the pupil has not attempted.
    fn likeliest_task(&self, file: usize) -> Option<usize> {
        let submission = &self.class.submissions[file];
        if let Some(task) = submission.reading.task_by_position {
            return Some(task);
        }
        let mut candidates = self.unattempted_tasks(submission.pupil()?);
        candidates.retain(|task| submission.tasks().contains(task));
        if let Some(Mark::Unclear { passed }) = &self.marks[file]
            && !passed.is_empty()
        {
            candidates.retain(|task| passed.contains(task));
        }
        if let [task] = candidates[..] { Some(task) } else { None }
    }
}

/// For a file whose owner is unclear, returns the pupil whom the coach named for an earlier version
/// of the file, or else the pupil whom the path suggests.
fn likeliest_pupil(submission: &Submission) -> Option<usize> {
    let Owner::Unclear(unclear) = &submission.reading.owner else { return None };
    let named_earlier = submission.overrides.outdated.as_ref().and_then(|earlier| earlier.pupil);
    named_earlier.or(unclear.suggestion())
}

fn is_by_product(entry: &Entry) -> bool {
    let is_test = ["input.txt", "output.txt"].contains(&&*entry.name().to_lowercase());
    is_test || BY_PRODUCTS.split_whitespace().any(|extension| extension == entry.extension())
}
