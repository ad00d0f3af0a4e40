//! One run: what went in, and what came out.

use anyhow::Result;
use contest_judge::{Dialogue, Difference, Outcome, Side};
use contest_problem::Test;
use contest_texts::{excerpt, printable};

use crate::wording::{Section, Wording};

impl Wording {
    /// One run: its input, both answers, and the reason for ours.
    pub fn run(&self, heading: &str, test: &Test, outcome: &Outcome) -> Result<Vec<Section>> {
        let answer = test.answer.start()?;
        let mut sections = vec![self.data(heading, excerpt(&test.input.start()?))];
        if let Some(dialogue) = &outcome.dialogue {
            sections.push(self.data("heading-dialogue", self.dialogue(dialogue)));
        } else {
            if self.has_answers {
                sections.push(self.data("heading-expected", excerpt(&answer)));
            }
            sections.push(self.data("heading-actual", excerpt(&outcome.output)));
        }
        // In a line or two of a few words, the difference is plain to see.
        let is_short = |text: &str| text.len() < 40 && text.lines().count() <= 2;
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
            sections.push(self.data("heading-stderr", excerpt(outcome.stderr.trim())));
        }
        if let Some(text) = self.explanation(test)? {
            sections.push(self.data("heading-explanation", text));
        }
        Ok(sections)
    }

    /// What a program that passed a test wrote to its standard error there.
    pub fn stderr_on(&self, test: &Test, outcome: &Outcome) -> Section {
        let mut section = self.data("heading-stderr", excerpt(outcome.stderr.trim()));
        let test = printable(&self.test(&test.full_name()));
        section.heading += &format!(" {}", say!(self.texts, "heading-which-test", test));
        section
    }

    /// Why the answer is what it is, if the problem can tell.
    pub fn explanation(&self, test: &Test) -> Result<Option<String>> {
        let Some(setter) = self.setter else { return Ok(None) };
        setter.explanation(&test.input.text()?, &self.texts)
    }

    fn dialogue(&self, dialogue: &Dialogue) -> String {
        let [program, jury] = ["side-program", "side-jury"].map(|key| say!(self.texts, key) + ":");
        let width = program.chars().count().max(jury.chars().count());
        let mut text = String::new();
        for (at, turn) in dialogue.turns().enumerate() {
            if at == dialogue.start.len() && dialogue.left_out > 0 {
                text +=
                    &format!("{}\n", say!(self.texts, "turns-left-out", count = dialogue.left_out));
            }
            let mut speaker = if turn.from == Side::Program { &program } else { &jury }.as_str();
            for line in excerpt(&turn.text).lines().take(12) {
                text += &format!("{:<width$} {line}\n", std::mem::take(&mut speaker));
            }
        }
        text
    }

    fn difference(&self, Difference { line, expected, found, .. }: &Difference) -> String {
        let shown = |text: &Option<String>| {
            text.as_deref().map_or_else(|| say!(self.texts, "end-of-output"), printable)
        };
        say!(self.texts, "difference", line, expected = shown(expected), found = shown(found))
    }
}
