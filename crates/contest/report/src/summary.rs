//! Builds the summary of a report: the table of test groups, and the lines on time, memory and
//! score under that table.

use contest_judge::{GroupResult, Summary};
use contest_problem::{SLACK, Verdict};
use contest_run::CAVEAT;
use contest_texts::printable;

use crate::wording::Wording;

const MEGABYTE: u64 = 1 << 20;

impl Wording {
    /// Returns the cells of the table row for `group`: its name, its passed and total tests, its
    /// points, and a remark.
    pub fn group(&self, group: &GroupResult) -> [String; 4] {
        let name = group.name.in_words(&self.texts);
        let passed = format!("{}/{}", group.passed, group.tests);
        let points = match group.points {
            Some((earned, max_score)) => self.points_out_of("group-points", earned, max_score),
            None => String::new(),
        };
        [name, passed, points, self.group_remark(group)].map(|cell| printable(&cell))
    }

    /// Explains why `group` did not pass although none of its tests failed: it depends on a group
    /// that did not pass, or some of its tests were not run. Returns `""` in every other case.
    fn group_remark(&self, group: &GroupResult) -> String {
        let texts = &self.texts;
        if group.first_failure.is_some() {
            String::new()
        } else if let Some(dependency) = &group.blocked_by {
            say!(texts, "group-needs", group = dependency.in_words(texts))
        } else if group.run == 0 {
            say!(texts, "group-not-run")
        } else if group.run < group.tests {
            say!(texts, "group-stopped")
        } else {
            String::new()
        }
    }

    /// Fills in the translated text `key`, which says "`earned` out of `max_score`".
    fn points_out_of(&self, key: &str, earned: f64, max_score: f64) -> String {
        say!(self.texts, key, points = self.points(earned), most = self.points(max_score))
    }

    /// The lines under the table: the time and memory used, the score, and remarks on the judging.
    pub fn figures(&self, summary: &Summary) -> Vec<String> {
        let texts = &self.texts;
        let mut lines = self.time_and_memory(summary);
        lines.extend(self.score(summary));
        // The judge gives up on the remaining tests after several runs hit a resource limit.
        if summary.gave_up {
            lines.push(say!(texts, "gave-up"));
        }
        // The problem sets no output limit, so explain the default limit that the program exceeded.
        if summary.verdict == Verdict::OutputLimit && summary.limits.output.is_none() {
            lines.push(say!(texts, "output-limit"));
        }
        // `CAVEAT` is the key of a text on what the judge cannot do on this operating system, if
        // any.
        lines.extend(CAVEAT.map(|key| say!(texts, key)));
        lines
    }

    fn time_and_memory(&self, summary: &Summary) -> Vec<String> {
        let texts = &self.texts;
        let seconds = texts.decimal(&format!("{:.3}", summary.cpu.as_secs_f64()));
        let time = say!(texts, "figures-time", seconds);
        let Some(bytes) = summary.memory else {
            return vec![time, say!(texts, "figures-no-memory")];
        };
        let key =
            if summary.memory_is_upper_bound { "figures-memory-bound" } else { "figures-memory" };
        let memory = say!(texts, key, megabytes = bytes.div_ceil(MEGABYTE));
        vec![format!("{time} {memory}")]
    }

    /// Returns the line with the score, if the problem awards points. Adds an explanation if the
    /// score is not the sum of the groups, or if the program has the maximum score but is not
    /// accepted.
    fn score(&self, summary: &Summary) -> Vec<String> {
        let Some((earned, max_score)) = summary.score else { return Vec::new() };
        let mut lines = vec![self.points_out_of("score", earned, max_score)];
        let group_scores = summary.groups.iter().filter_map(|group| group.points);
        let sum_of_groups: f64 = group_scores.map(|(group_earned, _)| group_earned).sum();
        // `SLACK` is the tolerance for rounding errors in points.
        if (earned - sum_of_groups).abs() > SLACK {
            lines.push(say!(self.texts, "score-is-no-sum"));
        }
        if earned == max_score && summary.verdict != Verdict::Accepted {
            lines.push(say!(self.texts, "score-despite-failure"));
        }
        lines
    }
}
