//! Builds the sections of a report that show one run of a program: its input, its output and the
//! expected answer.
//!
//! An interactive run has a *dialogue* in place of an output: the *turns* (messages) that the
//! program and the interactor sent each other.

use anyhow::Result;
use contest_judge::{Dialogue, Difference, Outcome, Side};
use contest_problem::Test;
use contest_texts::{excerpt, printable};

use crate::wording::{Section, Wording};

/// The first difference gets no section if both the output and the answer are short, since the
/// reader can see it at a glance. A short text is under this size and has at most
/// [`SHORT_TEXT_LINES`] lines.
const SHORT_TEXT_BYTES: usize = 40;
const SHORT_TEXT_LINES: usize = 2;
const MAX_LINES_PER_TURN: usize = 12;

impl Wording {
    /// Returns the sections on one run. The first is the input, under the heading `heading_key`.
    /// Next come the answer and the output, or else the dialogue. The rest appear only if
    /// available: the first difference, the checker's or interactor's message, the error output,
    /// and the explanation of the answer.
    pub fn run(&self, heading_key: &str, test: &Test, outcome: &Outcome) -> Result<Vec<Section>> {
        // `start` reads only the beginning of a file, and `excerpt` shortens a text for display.
        let answer = test.answer.start()?;
        let mut sections = vec![self.data(heading_key, excerpt(&test.input.start()?))];
        if let Some(dialogue) = &outcome.dialogue {
            sections.push(self.data("heading-dialogue", self.dialogue(dialogue)));
        } else {
            if self.has_answers {
                sections.push(self.data("heading-expected", excerpt(&answer)));
            }
            sections.push(self.data("heading-actual", excerpt(&outcome.output)));
        }
        if let Some(difference) = &outcome.difference
            && !(is_short(&answer) && is_short(&outcome.output))
        {
            sections.push(self.data("heading-difference", self.difference(difference)));
        }
        if !outcome.checker_message.is_empty() {
            let heading =
                if outcome.dialogue.is_some() { "heading-interactor" } else { "heading-checker" };
            sections.push(self.data(heading, excerpt(&outcome.checker_message)));
        }
        if !outcome.stderr.is_empty() {
            sections.push(self.stderr(outcome));
        }
        if let Some(explanation) = self.explanation(test)? {
            sections.push(self.data("heading-explanation", explanation));
        }
        Ok(sections)
    }

    /// Returns a section with the program's standard error, under a heading that names `test`.
    pub fn stderr_section(&self, test: &Test, outcome: &Outcome) -> Section {
        let mut section = self.stderr(outcome);
        self.add_test_to_heading(&mut section, &test.full_name());
        section
    }

    fn stderr(&self, outcome: &Outcome) -> Section {
        self.data("heading-stderr", excerpt(outcome.stderr.trim()))
    }

    /// Explains why the answer to `test` is right. Only a problem with a setter (a problem written
    /// as a Rust crate) can do that.
    pub(crate) fn explanation(&self, test: &Test) -> Result<Option<String>> {
        let Some(setter) = self.setter else { return Ok(None) };
        setter.explanation(&test.input.text()?, &self.texts)
    }

    /// Formats `dialogue` in two columns: the speaker, and the text of the turn.
    fn dialogue(&self, dialogue: &Dialogue) -> String {
        let program_label = say!(self.texts, "side-program") + ":";
        let jury_label = say!(self.texts, "side-jury") + ":";
        let width = program_label.chars().count().max(jury_label.chars().count());
        let mut text = String::new();
        for (index, turn) in dialogue.turns().enumerate() {
            // A long dialogue keeps only its first and last turns. Mark the gap between them.
            if index == dialogue.start.len() && dialogue.left_out > 0 {
                text += &say!(self.texts, "turns-left-out", count = dialogue.left_out);
                text += "\n";
            }
            let mut label: &str =
                if turn.from == Side::Program { &program_label } else { &jury_label };
            for line in excerpt(&turn.text).lines().take(MAX_LINES_PER_TURN) {
                text += &format!("{label:<width$} {line}\n");
                // Only the first line of a turn is labelled.
                label = "";
            }
        }
        text
    }

    /// Describes the first place where the output differs from the answer. `expected` or `found` is
    /// `None` if that text has already ended.
    fn difference(&self, Difference { line, expected, found, .. }: &Difference) -> String {
        let quote = |text: &Option<String>| match text {
            Some(text) => printable(text),
            None => say!(self.texts, "end-of-output"),
        };
        say!(self.texts, "difference", line, expected = quote(expected), found = quote(found))
    }
}

fn is_short(text: &str) -> bool {
    text.len() < SHORT_TEXT_BYTES && text.lines().count() <= SHORT_TEXT_LINES
}
