//! Tries our reading of a problem against the evidence that it carries: its answers and solutions.

use std::sync::OnceLock;

use anyhow::{Context, Result, bail, ensure};
use contest_files::Data;
use contest_problem::{Doubt, PartialPoints, Protocol, SLACK, Test, Verdict, rounded};
use contest_run::{MOST_FILE_BYTES, Program, interrupt, parallel, printed, scratch};

use crate::checker::ReadyChecker;
use crate::checker_trial::{CheckerTrial, Tried};
use crate::judge::Judge;
use crate::ready::ReadyProblem;
use crate::tried::TriedProblem;
use crate::{helper, score};

/// How many of the smallest tests a quick trial takes.
const FEW_TESTS: usize = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    FewTests,
    EveryTest,
}

impl ReadyProblem {
    /// It is an error if a mark on this problem could not be trusted.
    pub fn try_out(mut self, reach: Reach) -> Result<TriedProblem> {
        if reach == Reach::EveryTest {
            self.validate_tests()?;
        }
        let is_proven = self.try_checker_and_scoring(reach)?;
        self.try_doing_nothing()?;
        let tried = TriedProblem::new(self, is_proven);
        let secret = tried.problem.test_set();
        if secret.is_empty() && tried.problem.setter.is_none() {
            tried.doubt(Doubt::OnlySamples);
        } else if tried.interactor.is_none()
            && matches!(tried.checker, ReadyChecker::Words(_))
            && have_one_answer(&secret)?
        {
            tried.doubt(Doubt::OneAnswer);
        }
        if let Some(test) = tried.takes_a_first_word()? {
            tried.doubt(Doubt::CheckerTakesAPart(test.full_name().to_string()));
        }
        // A program that agrees with the samples would fail only on the answers that were made.
        if tried.has_made_answers && reach == Reach::FewTests {
            tried.problem.samples().into_iter().try_for_each(|test| tried.vouch_for(test))?;
        }
        Ok(tried)
    }

    /// An empty output may be right on some tests, but not on all.
    fn try_doing_nothing(&self) -> Result<()> {
        let mut tests = self.problem.tests.all_tests();
        tests.sort_by_key(|test| (test.answer.size() < 2, test.input.size()));
        let nothing = Program::doing_nothing()?;
        for test in tests {
            let earned = match &self.interactor {
                Some(_) => self.judge(&nothing).test(test).map(|one| (!one.failed(), one.points)),
                None => {
                    let ruling = self.checker.rule(test, &tempfile::tempfile()?, None);
                    ruling.map(|one| (one.worth.is_right(), one.worth.points()))
                }
            };
            interrupt::check()?;
            // A checker that crashes on it pays nothing, and so does one that scores it 0.
            if !earned
                .is_ok_and(|(is_right, points)| points > 0.0 || is_right && test.points == 0.0)
            {
                return Ok(());
            }
        }
        bail!(tr!(match (&self.interactor, &self.checker) {
            (Some(_), _) => "nothing-passes-interactor",
            (None, ReadyChecker::Words(_)) => "nothing-is-every-answer",
            (None, _) => "nothing-passes-checker",
        }))
    }

    /// A test on which a checker takes an answer's first word for all of it, if it does so on each
    /// of the smallest tests whose answers are longer.
    fn takes_a_first_word(&self) -> Result<Option<&Test>> {
        let (ReadyChecker::Program(..), None) = (&self.checker, &self.interactor) else {
            return Ok(None);
        };
        let mut tests = self.problem.tests.all_tests();
        tests.sort_by_key(|test| test.input.size());
        let mut fooled = Vec::new();
        for test in tests {
            let answer = test.answer.start()?;
            let Some((first, _)) = answer.trim().split_once(char::is_whitespace) else { continue };
            let output = scratch::file_with(&first.into())?;
            if !self.checker.rule(test, &output, None).is_ok_and(|one| one.worth.is_right()) {
                return Ok(None);
            }
            fooled.push(test);
            if fooled.len() == FEW_TESTS {
                break;
            }
        }
        Ok(fooled.pop())
    }

    /// It tells whether the checker has been seen to accept anything.
    fn try_checker_and_scoring(&mut self, reach: Reach) -> Result<bool> {
        if self.interactor.is_some() {
            return self.try_interactor().map(|()| true);
        }
        let tests = self.problem.tests.all_tests();
        let ReadyChecker::Program(checker, protocol) = &self.checker else {
            return self.check_scoring(Vec::new()).map(|()| true);
        };
        let gives_score = *protocol == Protocol::Kattis { gives_score: true };
        let may_give_score = gives_score || *protocol == Protocol::Testlib(PartialPoints::Points);
        let solution = OnceLock::new();
        let solve = |test: &Test| match solution.get_or_init(|| self.right_solution()) {
            Some(solution) => output_of(solution, test).map(Some),
            None => Ok(None),
        };
        let mut order: Vec<usize> = (0..tests.len()).collect();
        // An empty answer cannot be spoiled by emptying it, so those come last.
        order.sort_by_key(|&at| {
            (tests[at].answer.size() < 2, tests[at].input.size() + tests[at].answer.size())
        });
        let run = |count: usize| {
            let tests: Vec<&Test> = order.iter().take(count).map(|&at| tests[at]).collect();
            CheckerTrial { checker, protocol: *protocol, tests: &tests, jobs: self.shop.jobs }
                .run(solve)
        };
        let mut tried = run(if reach == Reach::EveryTest { tests.len() } else { FEW_TESTS })?;
        if let Tried::Sound(rulings) = &tried
            && rulings.len() < tests.len()
            && !self.problem.states_its_most
            && may_give_score
            && (gives_score || rulings.iter().any(|ruling| ruling.points() > 0.0))
        {
            tried = run(tests.len())?;
        }
        let rulings = match tried {
            Tried::Sound(rulings) => rulings,
            Tried::Unproven { reads_outputs } => {
                ensure!(self.problem.states_its_most || !gives_score, tr!("most-is-unknown"));
                if !gives_score {
                    self.check_scoring(Vec::new())?;
                }
                (self.shop.tell)(&tr!("checker-is-untried"));
                return Ok(reads_outputs);
            }
        };
        let mut earned = vec![None; tests.len()];
        for (&at, ruling) in order.iter().zip(rulings) {
            earned[at] = Some(ruling.points());
        }
        if gives_score && self.problem.states_its_most {
            return self.check_given_scores(&earned).map(|()| true);
        }
        self.check_scoring(if self.problem.states_its_most { Vec::new() } else { earned })?;
        Ok(true)
    }

    /// A validator costs a run for each test, so the given tests meet it only in a full trial.
    pub fn validate_tests(&self) -> Result<()> {
        parallel::map(self.shop.jobs, &self.problem.tests.all_tests(), |test| {
            match self.inputs.objection(&test.input)? {
                Some(words) => bail!("{}: {}\n{words}", test.full_name(), tr!("validator-rejects")),
                None => Ok(()),
            }
        })?;
        Ok(())
    }

    /// An answer file is no dialogue, so only the scoring can be tried.
    fn try_interactor(&mut self) -> Result<()> {
        let protocol = self.interactor.as_ref().map(|one| one.protocol);
        if protocol != Some(Protocol::Kattis { gives_score: true }) {
            return self.check_scoring(Vec::new());
        }
        if self.problem.states_its_most {
            return Ok(());
        }
        let solution = self.right_solution().with_context(|| tr!("most-is-unknown"))?;
        let judge = Judge { limits: helper::LIMITS, ..self.judge(&solution) };
        let outcomes = judge.until(&self.problem.tests.all_tests(), |_, _| false)?;
        self.check_scoring(outcomes.iter().map(|outcome| Some(outcome.points)).collect())
    }

    /// The first that builds, among the problem's solution and its right examples.
    pub(crate) fn right_solution(&self) -> Option<Program> {
        let build = |(_, source)| helper::build_solution(source, &self.problem, &self.shop).ok();
        self.problem.right_solutions().into_iter().find_map(build)
    }

    fn score_of(&self, points: impl Iterator<Item = f64>) -> Result<Vec<score::Earned>> {
        let passed = Vec::from_iter(points.map(|points| Some((Verdict::Accepted, points))));
        score::score(&self.problem.tests, &passed, self.scorer.as_ref())
    }

    /// Passing every test has to earn the most. `earned` is what the checker pays for the jury's
    /// answers, where that takes the place of the tests' own points.
    fn check_scoring(&mut self, earned: Vec<Option<f64>>) -> Result<()> {
        for (test, earned) in self.problem.tests.all_tests_mut().into_iter().zip(earned) {
            test.points = earned.unwrap_or(test.points);
        }
        let scores =
            self.score_of(self.problem.tests.all_tests().iter().map(|test| test.points))?;
        let points = scores[0].points;
        if self.problem.states_its_most {
            let most = self.problem.full_score().unwrap_or(points);
            ensure!((points - most).abs() < SLACK, tr!("all-earns-otherwise", points, most));
        } else if points > 0.0 {
            let mut scores = scores.iter();
            self.problem.tests.scoring.points = Some(points);
            self.problem.tests.change_groups(&mut |group| {
                group.scoring.points =
                    group.scoring.points.and(scores.next().map(|one| one.points));
            });
        }
        Ok(())
    }

    /// Where the checker gives the points, the jury's answers need not be the best possible.
    fn check_given_scores(&self, earned: &[Option<f64>]) -> Result<()> {
        let points =
            rounded(self.score_of(earned.iter().map(|points| points.unwrap_or(0.0)))?[0].points);
        let most = self.problem.full_score().unwrap_or(points);
        ensure!(points < most + SLACK, tr!("score-over-the-most", points, most));
        if earned.iter().all(Option::is_some) && points < most - SLACK {
            (self.shop.tell)(&tr!("answers-earn-less", points, most));
        }
        Ok(())
    }
}

/// Whether there are several, and a program that prints one thing passes them all.
pub fn have_one_answer(tests: &[&Test]) -> Result<bool> {
    let [first, others @ ..] = tests else { return Ok(false) };
    let answer = first.answer.start()?;
    for test in others {
        if !test.answer.start()?.split_whitespace().eq(answer.split_whitespace()) {
            return Ok(false);
        }
    }
    Ok(!others.is_empty())
}

fn output_of(solution: &Program, test: &Test) -> Result<Data> {
    let failed = || tr!("solution-failed", test = test.full_name());
    let output = helper::run(solution, Some(&test.input), &[]).with_context(failed)?.output;
    Ok(printed::bytes(&output.with_context(failed)?, MOST_FILE_BYTES)?.into())
}

/// For `stress`, whose answers are the outputs of a right program.
pub fn try_checker(checker: &ReadyChecker, tests: &[&Test], jobs: usize) -> Result<()> {
    if let ReadyChecker::Program(checker, protocol) = checker {
        let trial = CheckerTrial { checker, protocol: *protocol, tests, jobs };
        trial.run(|test| Ok(Some(test.answer.clone())))?;
    }
    Ok(())
}
