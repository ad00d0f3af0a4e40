use std::fmt;

use crate::error::{Error, Kind};
use crate::limits::is_bracket_size;

/// A knockout tournament, in which the stronger team always wins.
#[derive(Clone, Debug)]
pub struct Bracket<'a, T> {
    pub(crate) strengths: &'a [T],
}

impl<'a, T: Ord> Bracket<'a, T> {
    /// Takes the teams' strengths, in the order in which they stand.
    ///
    /// # Errors
    ///
    /// If two are equal, or their number is not a power of two from 2 to 2^20.
    pub fn new(strengths: &'a [T]) -> Result<Self, Error> {
        if !is_bracket_size(strengths.len()) {
            return Err(Error(Kind::Size(strengths.len())));
        }
        let mut sorted: Vec<&T> = strengths.iter().collect();
        sorted.sort_unstable();
        let repeated = sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
        let mut equal = (0..strengths.len()).filter(|&i| Some(&strengths[i]) == repeated).map(Team);
        match (equal.next(), equal.next()) {
            (Some(first), Some(second)) => Err(Error(Kind::Equal(first, second))),
            _ => Ok(Bracket { strengths }),
        }
    }

    /// The team that wins the final.
    pub fn champion(&self) -> Team {
        self.last_match().winner
    }

    /// The team that loses the final.
    pub fn runner_up(&self) -> Team {
        self.last_match().loser
    }

    /// The matches of each round from left to right. The last round is the final.
    pub fn rounds(&self) -> Vec<Vec<Match>> {
        let mut rounds = Vec::new();
        let mut teams: Vec<Team> = (0..self.strengths.len()).map(Team).collect();
        while teams.len() > 1 {
            let round: Vec<Match> = teams.chunks(2).map(|two| self.play(two[0], two[1])).collect();
            teams = round.iter().map(|game| game.winner).collect();
            rounds.push(round);
        }
        rounds
    }

    fn last_match(&self) -> Match {
        let (left, right) = self.strengths.split_at(self.strengths.len() / 2);
        self.play(Team(strongest(left)), Team(left.len() + strongest(right)))
    }

    fn play(&self, a: Team, b: Team) -> Match {
        let (winner, loser) =
            if self.strengths[a.0] > self.strengths[b.0] { (a, b) } else { (b, a) };
        Match { winner, loser }
    }
}

fn strongest<T: Ord>(strengths: &[T]) -> usize {
    let best = strengths.iter().enumerate().max_by_key(|&(_, strength)| strength);
    best.map_or(0, |(index, _)| index)
}

/// A team, known by its place in the row. It displays as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Team(usize);

impl Team {
    /// Its place counted from 1, as the statement does.
    pub fn number(self) -> usize {
        self.0 + 1
    }

    /// Its place counted from 0, to index the strengths with.
    pub fn index(self) -> usize {
        self.0
    }
}

impl fmt::Display for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// One match of a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Match {
    winner: Team,
    loser: Team,
}

impl Match {
    /// The team that goes on.
    pub fn winner(self) -> Team {
        self.winner
    }

    /// The team that goes out.
    pub fn loser(self) -> Team {
        self.loser
    }
}
