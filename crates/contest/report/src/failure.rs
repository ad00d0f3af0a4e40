//! Builds the sections of a report that explain why a program was not accepted.

use anyhow::Result;
use contest_diagnose::{Diagnosis, Failure, Report};
use contest_judge::Summary;
use contest_problem::TestKind;
use contest_texts::excerpt;

use crate::wording::{Section, Wording};

const MAX_COMPILER_LINES: usize = 40;

impl Wording {
    /// Returns the sections on a failure, in this order: the compiler's messages or the smallest
    /// failing input, the notes, the patterns (what the failing tests share), and the known
    /// mistakes (common errors that match the program). An accepted program gets no sections.
    pub fn failure(&self, Report { summary, diagnosis }: &Report) -> Result<Vec<Section>> {
        // `data` makes a section that is shown verbatim, and `prose` one that may be wrapped.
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

    /// Returns the sections on the run with the smallest failing input. The first heading names the
    /// test if the reader can look it up (it is neither shrunk nor random), unless the verdict
    /// already names that test.
    fn smallest_failure(&self, failure: &Failure, summary: &Summary) -> Result<Vec<Section>> {
        let mut sections = self.run("heading-smallest-input", &failure.test, &failure.outcome)?;
        let name = failure.test.full_name();
        let is_listed_test = !failure.is_shrunk && failure.test.kind != TestKind::Random;
        if is_listed_test && summary.failed_test.as_ref() != Some(&name) {
            self.add_test_to_heading(&mut sections[0], &name);
        }
        Ok(sections)
    }

    /// Returns a section with the name and the explanation of each known mistake that matches.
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

    /// Returns the explanation of the known mistake called `mistake_name`.
    pub fn reason(&self, mistake_name: &str) -> String {
        say!(self.texts, format!("mistake-{mistake_name}"))
    }
}
