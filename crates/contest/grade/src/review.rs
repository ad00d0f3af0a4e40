//! Lists the results that are probably right, but that a careful coach would want to check.

use contest_problem::Verdict;
use contest_report::json;

use crate::class::Cell;
use crate::fates::Fate;
use crate::mark::Judged;
use crate::standings::{Standings, points_text};

/// The explanation of a failure is cut to this length.
const MAX_REASON_CHARS: usize = 200;

impl Standings<'_> {
    /// Returns a remark for each program that counts in the table but passes no test, and for each
    /// program that earns more points than the coach gave by hand.
    pub fn review(&self) -> Vec<json::Remark> {
        let mut review = Vec::new();
        for &pupil in &self.rows {
            review.extend(self.attempts_of(pupil).filter_map(|file| self.remark(file, pupil)));
        }
        review
    }

    /// Returns the remark for `file`, if it needs one. A file with an open question gets none,
    /// since the coach will look at it anyway.
    fn remark(&self, file: usize, pupil: usize) -> Option<json::Remark> {
        let submission = &self.class.submissions[file];
        let judged = self.judged(file)?;
        if matches!(self.accounting.fates[file], Fate::Asked(_)) {
            return None;
        }
        let points_for_task = self.class.marks_by_hand.get(&Cell { pupil, task: judged.task });
        let passes_nothing = judged.tests_passed() == 0 && judged.points <= 0.0;
        let text = match points_for_task.or(submission.overrides.points.as_ref()) {
            Some(by_hand) if judged.points > by_hand.points => {
                let earned = points_text(judged.points);
                tr!("review-earns-more", earned, given = points_text(by_hand.points))
            }
            None if self.is_counted(file) && passes_nothing => {
                let reason =
                    judged.with_original_name(&failure_summary(judged), submission.file.name());
                format!("{}: {reason:.MAX_REASON_CHARS$}", judged.verdict())
            }
            _ => return None,
        };
        Some(json::Remark { file: submission.shown_path.clone(), text })
    }
}

/// Says in one line why the program fails: the compiler's first error, a traceback's error line,
/// the first difference in the output, the checker's message, or else the verdict.
fn failure_summary(judged: &Judged) -> String {
    let summary = &judged.report.summary;
    if let Some(error) = &summary.compile_error {
        return error.first_error().into();
    }
    let verdict = tr!(summary.verdict.key());
    let Some(failure) = &judged.report.diagnosis.failure else { return verdict };
    let outcome = &failure.outcome;
    if outcome.verdict == Verdict::WrongAnswer
        && let Some(difference) = &outcome.difference
    {
        let found = difference.found.as_deref().unwrap_or_default();
        let expected = difference.expected.as_deref().unwrap_or_default();
        return tr!("found-and-expected", found, expected);
    }
    match outcome.verdict {
        Verdict::RuntimeError => error_line_of(&outcome.stderr).map_or(verdict, String::from),
        Verdict::WrongAnswer => {
            outcome.checker_message.lines().next().map_or(verdict, String::from)
        }
        _ => verdict,
    }
}

/// Returns the error message in `traceback`: the last line that is neither an indented stack frame
/// nor a footer that Rust or Node.js adds. Falls back on the very last line.
fn error_line_of(traceback: &str) -> Option<&str> {
    let is_message = |line: &&str| {
        !line.is_empty()
            && !line.starts_with([' ', '\t'])
            && !line.starts_with("note:")
            && !line.starts_with("Node.js")
    };
    traceback.lines().rfind(is_message).or(traceback.trim().lines().next_back())
}
