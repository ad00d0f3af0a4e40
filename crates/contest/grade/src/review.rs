//! Marks that are probably right, but that a careful coach would glance at.

use contest_problem::Verdict;
use contest_report::json;
use contest_texts::Texts;

use crate::fates::Fate;
use crate::mark::Judged;
use crate::standings::Standings;

/// A longer reason is cut here, in characters.
const MAX_REASON: usize = 200;

impl Standings<'_> {
    /// Each counted program that passes no test, and each file that earns more than was given by hand.
    pub fn review(&self) -> Vec<json::Remark> {
        let mut review = Vec::new();
        for &pupil in &self.rows {
            for index in self.attempts_of(pupil) {
                let file = self.class.work[index].shown_path.clone();
                review.extend(self.remark(index, pupil).map(|text| json::Remark { file, text }));
            }
        }
        review
    }

    fn remark(&self, index: usize, pupil: usize) -> Option<String> {
        let work = &self.class.work[index];
        let judged = self.judged(index)?;
        if matches!(self.account.fates[index], Fate::Asked(_)) {
            return None;
        }
        if let Some(given) =
            self.class.by_hand.get(&(pupil, judged.task)).or(work.answer.points.as_ref())
        {
            let [earned, given_text] = [judged.points, given.points]
                .map(|points| Texts::of_messages().decimal(&points.to_string()));
            return if judged.points > given.points {
                Some(tr!("review-earns-more", earned, given = given_text))
            } else {
                None
            };
        }
        if !self.counts(index) || judged.tests_passed() > 0 || judged.points > 0.0 {
            return None;
        }
        let reason = judged.with_own_name(&first_reason(judged), work.file.name());
        Some(format!("{}: {reason:.MAX_REASON$}", judged.report.summary.verdict))
    }
}

/// The compiler's first error, a traceback's last line, or the first difference.
fn first_reason(judged: &Judged) -> String {
    let summary = &judged.report.summary;
    if let Some(error) = &summary.compile_error {
        return error.first_error().into();
    }
    let verdict = tr!(summary.verdict.key());
    let Some(outcome) = judged.report.diagnosis.failure.as_ref().map(|failure| &failure.outcome)
    else {
        return verdict;
    };
    if let (Verdict::WrongAnswer, Some(difference)) = (outcome.verdict, &outcome.difference) {
        let [found, expected] = [&difference.found, &difference.expected]
            .map(|text| text.as_deref().unwrap_or_default());
        return tr!("found-and-expected", found, expected);
    }
    match outcome.verdict {
        Verdict::RuntimeError => last_word_of(&outcome.stderr).map_or(verdict, String::from),
        Verdict::WrongAnswer => {
            outcome.checker_message.lines().next().map_or(verdict, String::from)
        }
        _ => verdict,
    }
}

/// The last line of a traceback that is no frame and no hint of the runtime's.
fn last_word_of(traceback: &str) -> Option<&str> {
    let is_message = |line: &&str| {
        !line.is_empty()
            && !line.starts_with([' ', '\t'])
            && !line.starts_with("note:")
            && !line.starts_with("Node.js")
    };
    traceback.lines().rfind(is_message).or(traceback.trim().lines().next_back())
}
