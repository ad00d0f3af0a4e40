//! The sections on why a program was not accepted.

use anyhow::Result;
use contest_diagnose::{Diagnosis, Failure, Report};
use contest_judge::Summary;
use contest_problem::TestKind;
use contest_texts::excerpt;

use crate::wording::{Section, Wording};

const MAX_COMPILER_LINES: usize = 40;

impl Wording {
    /// The compiler's messages or the smallest failing input, and then the notes, the patterns and
    /// the known mistakes. An accepted program gets no sections.
    pub fn failure(&self, Report { summary, diagnosis }: &Report) -> Result<Vec<Section>> {
        let mut sections = Vec::new();
        if let Some(error) = &summary.compile_error {
            let messages = error.messages.lines().take(MAX_COMPILER_LINES).map(excerpt).collect();
            sections.push(self.data("heading-compiler", messages));
            sections.extend(self.prose("heading-note", self.compile_advice(error)));
        }
        if let Some(failure) = &diagnosis.failure {
            sections.extend(self.smallest_failure(failure, summary)?);
        }
        sections.extend(self.prose("heading-note", self.notes(diagnosis)));
        sections.extend(self.prose("heading-pattern", self.patterns(diagnosis)));
        sections.extend(self.known_mistakes(diagnosis));
        Ok(sections)
    }

    /// The run on the smallest failing input. Its heading names the test, if the reader can look
    /// that test up and the verdict has not named it already.
    fn smallest_failure(&self, failure: &Failure, summary: &Summary) -> Result<Vec<Section>> {
        let mut sections = self.run("heading-smallest-input", &failure.test, &failure.outcome)?;
        let name = failure.test.full_name();
        let is_listed_test = !failure.is_shrunk && failure.test.kind != TestKind::Random;
        if is_listed_test && summary.failed_test.as_ref() != Some(&name) {
            self.add_test_to_heading(&mut sections[0], &name);
        }
        Ok(sections)
    }

    fn known_mistakes(&self, diagnosis: &Diagnosis) -> Option<Section> {
        let mut paragraphs = Vec::new();
        for name in &diagnosis.mistakes {
            paragraphs.push(name.clone());
            paragraphs.push(self.reason(name));
        }
        let heading =
            if diagnosis.mistakes.len() > 1 { "heading-mistakes" } else { "heading-mistake" };
        self.prose(heading, paragraphs)
    }

    /// The explanation of the known mistake that has this name.
    pub fn reason(&self, mistake: &str) -> String {
        say!(self.texts, format!("mistake-{mistake}"))
    }
}
