//! The table of test groups, and the time, memory and score under it.

use contest_judge::{GroupResult, Summary};
use contest_problem::{SLACK, Verdict};
use contest_run::CAVEAT;
use contest_texts::printable;

use crate::wording::Wording;

const MEGABYTE: u64 = 1 << 20;

impl Wording {
    /// A group's row in the table: its name, its passed tests, its points, and a remark.
    pub fn group(&self, group: &GroupResult) -> [String; 4] {
        let name = group.name.in_words(&self.texts);
        let passed = format!("{}/{}", group.passed, group.tests);
        let points = match group.points {
            Some((points, max_score)) => self.points_out_of("group-points", points, max_score),
            None => String::new(),
        };
        [name, passed, points, self.group_remark(group)].map(|cell| printable(&cell))
    }

    /// Why a group with no failed test was not passed either. Any other group gets an empty remark.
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

    fn points_out_of(&self, key: &str, points: f64, max_score: f64) -> String {
        say!(self.texts, key, points = self.points(points), most = self.points(max_score))
    }

    /// The lines under the table: the time and memory used, the score, and remarks on the judging.
    pub fn figures(&self, summary: &Summary) -> Vec<String> {
        let texts = &self.texts;
        let mut lines = self.time_and_memory(summary);
        lines.extend(self.score(summary));
        if summary.gave_up {
            lines.push(say!(texts, "gave-up"));
        }
        if summary.verdict == Verdict::OutputLimit && summary.limits.output.is_none() {
            lines.push(say!(texts, "output-limit"));
        }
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

    /// The score, and a remark wherever it seems to disagree with the table or the verdict.
    fn score(&self, summary: &Summary) -> Vec<String> {
        let Some((points, max_score)) = summary.score else { return Vec::new() };
        let mut lines = vec![self.points_out_of("score", points, max_score)];
        let group_scores = summary.groups.iter().filter_map(|group| group.points);
        let sum_of_groups: f64 = group_scores.map(|(points, _)| points).sum();
        if (points - sum_of_groups).abs() > SLACK {
            lines.push(say!(self.texts, "score-is-no-sum"));
        }
        if points == max_score && summary.verdict != Verdict::Accepted {
            lines.push(say!(self.texts, "score-despite-failure"));
        }
        lines
    }
}
