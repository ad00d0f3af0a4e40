//! The sections on one run of a program: what went in, and what came out.

use anyhow::Result;
use contest_judge::{Dialogue, Difference, Outcome, Side};
use contest_problem::Test;
use contest_texts::{excerpt, printable};

use crate::wording::{Section, Wording};

/// In texts under this size and of up to this many lines, a difference is plain to see.
const SHORT_TEXT_BYTES: usize = 40;
const SHORT_TEXT_LINES: usize = 2;
const MAX_LINES_PER_TURN: usize = 12;

impl Wording {
    /// The input under the given heading, then the answer and the output or else the dialogue, and
    /// whatever more is known: the first difference, the jury's message, the error output, and the
    /// explanation of the answer.
    pub fn run(&self, heading_key: &str, test: &Test, outcome: &Outcome) -> Result<Vec<Section>> {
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

    /// What a program wrote to its standard error, under a heading that names the test.
    pub fn stderr_section(&self, test: &Test, outcome: &Outcome) -> Section {
        let mut section = self.stderr(outcome);
        self.add_test_to_heading(&mut section, &test.full_name());
        section
    }

    fn stderr(&self, outcome: &Outcome) -> Section {
        self.data("heading-stderr", excerpt(outcome.stderr.trim()))
    }

    /// Why a test's answer is right, if the problem can explain that.
    pub(crate) fn explanation(&self, test: &Test) -> Result<Option<String>> {
        let Some(setter) = self.setter else { return Ok(None) };
        setter.explanation(&test.input.text()?, &self.texts)
    }

    /// The turns of a dialogue, in two columns: who speaks, and what is said.
    fn dialogue(&self, dialogue: &Dialogue) -> String {
        let program_label = say!(self.texts, "side-program") + ":";
        let jury_label = say!(self.texts, "side-jury") + ":";
        let width = program_label.chars().count().max(jury_label.chars().count());
        let mut text = String::new();
        for (index, turn) in dialogue.turns().enumerate() {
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
