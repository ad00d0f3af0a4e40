//! The properties ("traits") by which a report describes the inputs of "The Runner-up" that a
//! program fails on.
//!
//! An input lists the strengths of 32 teams in a knockout tournament. The winners of the left and
//! the right half meet in the final, and the runner-up is the team that loses it.

use contest_problem::inputs::numbers;
use contest_problem::Trait;

use runner_up::limits::TEAMS;
use runner_up::Bracket;

const HALF: usize = TEAMS / 2;

pub const TRAITS: &[Trait] = &[
    Trait::Holds("runner-up-on-the-left", |input| runner_up_place(input) < HALF),
    Trait::Holds("runner-up-on-the-right", |input| runner_up_place(input) >= HALF),
    Trait::Holds("runner-up-is-not-second", |input| {
        let strengths = numbers(input);
        let runner_up = strengths[runner_up_place(input)];
        strengths.iter().filter(|&&strength| strength > runner_up).count() > 1
    }),
    Trait::Holds("first-team-in-the-final", |input| finalists(input).contains(&0)),
    Trait::Holds("last-team-in-the-final", |input| finalists(input).contains(&(TEAMS - 1))),
    Trait::Holds("middle-team-in-the-final", |input| {
        finalists(input).iter().any(|&team| team == HALF - 1 || team == HALF)
    }),
    Trait::Holds("finalist-at-an-edge", |input| {
        finalists(input).iter().any(|team| [0, HALF - 1].contains(&(team % HALF)))
    }),
    Trait::Holds("lengths-differ", |input| {
        let lengths = || input.split_whitespace().map(str::len);
        lengths().min() != lengths().max()
    }),
    Trait::Size("strength", |input| numbers(input).into_iter().max().unwrap_or(0).into()),
];

/// The place of the runner-up in the input, from 0.
fn runner_up_place(input: &str) -> usize {
    Bracket::new(&numbers(input)).map_or(0, |bracket| bracket.runner_up().index())
}

/// The places of the two finalists, from 0.
fn finalists(input: &str) -> [usize; 2] {
    let strengths = numbers(input);
    Bracket::new(&strengths)
        .map_or([0; 2], |bracket| [bracket.champion().index(), bracket.runner_up().index()])
}
