//! Tries a problem's checker on outputs whose worth is known, before any verdict rests on it.

use std::collections::HashSet;
use std::fs::File;

use anyhow::{Result, bail};
use contest_files::{Data, MachineFault};
use contest_problem::{Protocol, Test};
use contest_run::{Program, parallel, printed, scratch};

use crate::checker::ReadyChecker;
use crate::outcome::{CheckerResult, Credit};
use crate::protocol;
use crate::text::Decoder;

/// Of the tests on which spoiled outputs are tried, one has to show that the checker can say no.
const MAX_SPOILED_TESTS: usize = 6;

/// What the trial has shown.
pub enum CheckerEvidence {
    /// What it pays for a right output on each test.
    Sound(Vec<Credit>),
    /// It rejects the answer files, which may hold only hints, and no solution is at hand.
    Unproven {
        /// Whether it accepts some answer, or has different things to say of different outputs.
        reads_outputs: bool,
    },
}

#[derive(Clone, Copy)]
pub struct CheckerProbe<'a> {
    pub checker: &'a Program,
    pub protocol: Protocol,
    pub decoder: Option<&'a Decoder>,
    pub jobs: usize,
}

/// For `stress`, whose answers are the outputs of a right program.
pub fn probe_checker(checker: &ReadyChecker, tests: &[&Test], jobs: usize) -> Result<()> {
    if let ReadyChecker::Program(checker, protocol) = checker {
        let trial = CheckerProbe { checker, protocol: *protocol, decoder: None, jobs };
        if let CheckerEvidence::Sound(credits) =
            trial.on_right_outputs(tests, |test| Ok(Some(test.answer.clone())))?
        {
            trial.check_that_it_rejects(tests, &credits)?;
        }
    }
    Ok(())
}

impl CheckerProbe<'_> {
    /// `solve` gives a right output, if the problem has a solution. It is asked only if needed.
    pub fn on_right_outputs(
        &self,
        tests: &[&Test],
        solve: impl Fn(&Test) -> Result<Option<Data>> + Sync,
    ) -> Result<CheckerEvidence> {
        let on_answers = parallel::map(self.jobs, tests, |test| self.ask(test, &test.answer))?;
        let accepts_any = on_answers.iter().flatten().any(|ruling| ruling.worth.pays());
        let mut rulings = Vec::new();
        for (test, on_answer) in tests.iter().zip(on_answers) {
            let ruling = match on_answer {
                Ok(ruling) if ruling.worth.pays() => ruling,
                refusal => match solve(test)?.map(|output| self.ask(test, &output)).transpose()? {
                    Some(Ok(ruling)) if ruling.worth.pays() => ruling,
                    Some(refusal) => bail!(self.rejects_the_answer(test, &refusal)?),
                    None => return self.without_solution(test, refusal, accepts_any),
                },
            };
            rulings.push(ruling.worth);
        }
        Ok(CheckerEvidence::Sound(rulings))
    }

    /// The outer error is the machine's, and the inner one the checker's.
    fn ask(&self, test: &Test, output: &Data) -> Result<Result<CheckerResult>> {
        let file = scratch::file_with(output)?;
        let rule = |test: &Test, output: &File| {
            protocol::ask(self.checker, self.protocol, test, output, None)
        };
        let reply = match self.decoder {
            Some(decoder) => decoder.better_ruling(test, &file, None, rule),
            None => rule(test, &file),
        };
        contest_run::interrupt::check()?;
        match reply {
            Err(error) if error.is::<MachineFault>() => Err(error),
            reply => Ok(reply),
        }
    }

    /// A checker that crashes accepts nothing.
    pub fn accepts(&self, test: &Test, output: &Data) -> Result<bool> {
        Ok(self.ask(test, output)?.is_ok_and(|ruling| ruling.worth.is_right()))
    }

    /// Whether it awards this output as much as the `right` one.
    pub fn awards(&self, test: &Test, output: &Data, right: Credit) -> Result<bool> {
        Ok(self.ask(test, output)?.is_ok_and(|ruling| ruling.worth >= right))
    }

    fn without_solution(
        &self,
        test: &Test,
        refusal: Result<CheckerResult>,
        accepts_any: bool,
    ) -> Result<CheckerEvidence> {
        let mut replies = HashSet::new();
        let mut has_ruled = false;
        for output in spoiled(test)?.iter().chain([&test.answer]) {
            if let Ok(ruling) = self.ask(test, output)? {
                has_ruled = true;
                replies.insert(ruling.message);
            }
        }
        if !has_ruled || self.style_that_fits(test, 0)?.is_some() {
            bail!(self.rejects_the_answer(test, &refusal)?);
        }
        Ok(CheckerEvidence::Unproven { reads_outputs: accepts_any || replies.len() > 1 })
    }

    fn rejects_the_answer(&self, test: &Test, refusal: &Result<CheckerResult>) -> Result<String> {
        let said = match refusal {
            Ok(ruling) => ruling.message.clone(),
            Err(error) => format!("{error:#}"),
        };
        let mut lines = vec![tr!("checker-rejects-answer", test = test.full_name()), said];
        lines.extend(self.style_that_fits(test, 0)?);
        lines.retain(|line| !line.is_empty());
        Ok(lines.join("\n"))
    }

    /// Of the spoiled outputs: how many it rejects, and how many it pays as well as the `right` one.
    fn on_spoiled(&self, test: &Test, right: Credit) -> Result<(usize, usize)> {
        let replies = parallel::map(self.jobs, &spoiled(test)?, |output| self.ask(test, output))?;
        let rulings: Vec<CheckerResult> = replies.into_iter().flatten().collect();
        let rejected = rulings.iter().filter(|ruling| ruling.worth < right).count();
        Ok((rejected, rulings.len() - rejected))
    }

    /// `credits` are what it awards for right outputs. It tells whether the checker crashed on any.
    pub fn check_that_it_rejects(&self, tests: &[&Test], credits: &[Credit]) -> Result<bool> {
        let mut first_fooled = None;
        for (test, &right) in tests.iter().zip(credits).take(MAX_SPOILED_TESTS) {
            let (rejected, accepted) = self.on_spoiled(test, right)?;
            // Called in the wrong way, a checker may still trip over an empty file.
            if accepted > 0
                && let Some(style) = self.style_that_fits(test, rejected)?
            {
                bail!("{}\n{style}", tr!("checker-accepts-rubbish", test = test.full_name()));
            }
            // One that only crashes on rubbish gives it no points either.
            if rejected > 0 || accepted == 0 {
                return Ok(rejected + accepted < spoiled(test)?.len());
            }
            first_fooled.get_or_insert(test);
        }
        match first_fooled {
            Some(test) => bail!(tr!("checker-accepts-rubbish", test = test.full_name())),
            None => Ok(false),
        }
    }

    /// A sentence on another way to call it, in which it accepts the answer and rejects more
    /// spoiled outputs than `rejected`.
    fn style_that_fits(&self, test: &Test, rejected: usize) -> Result<Option<String>> {
        for (style, protocol) in Protocol::STYLES {
            let other = CheckerProbe { protocol, ..*self };
            if std::mem::discriminant(&protocol) != std::mem::discriminant(&self.protocol)
                && let Ok(ruling) = other.ask(test, &test.answer)?
                && ruling.worth.is_right()
                && other.on_spoiled(test, ruling.worth)?.0 > rejected
            {
                return Ok(Some(tr!("checker-style-fits", style)));
            }
        }
        Ok(None)
    }
}

/// Nothing, a word, and the start of the answer with other digits and letters.
fn spoiled(test: &Test) -> Result<Vec<Data>> {
    let changed = with_next_letters(&printed::kept(test.answer.start()?.as_bytes()));
    Ok(vec!["".into(), "rubbish\n".into(), changed.into(), "-987654321\n".into()])
}

fn with_next_letters(text: &str) -> String {
    let next = |letter: char| match letter {
        '0'..='8' | 'a'..='y' | 'A'..='Y' => char::from(letter as u8 + 1),
        '9' => '1',
        _ => letter,
    };
    text.chars().map(next).collect()
}

/// Outputs with as many words as the answer, and with numbers where it has numbers.
pub fn with_other_values(answer: &str) -> Vec<String> {
    let all_as = |digit: &str| answer.replace(|c: char| c.is_ascii_digit(), digit);
    let mut outputs = vec![with_next_letters(answer), all_as("1"), all_as("97")];
    outputs.retain(|output| output != answer);
    outputs
}
