//! Plays a knockout tournament, to find its champion, its runner-up and the matches of each round.

use std::fmt;

use crate::error::{Error, ErrorKind};
use crate::limits::is_bracket_size;
use crate::team::Team;

/// A knockout tournament, in which the stronger team always wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bracket<'a, T> {
    pub(crate) strengths: &'a [T],
}

impl<'a, T: Ord> Bracket<'a, T> {
    /// Takes the teams' strengths, in the order in which they stand. Looking for
    /// equal ones takes O(n log n) time and O(n) memory.
    ///
    /// # Errors
    ///
    /// If two strengths are equal, or their number is not a power of two from 2 to 2^20.
    ///
    /// ```
    /// let bracket = runner_up::Bracket::new(&["owl", "yak"])?;
    /// assert_eq!(bracket.champion().number(), 2);
    /// # Ok::<(), runner_up::Error>(())
    /// ```
    pub fn new(strengths: &'a [T]) -> Result<Self, Error> {
        if !is_bracket_size(strengths.len()) {
            return Err(Error(ErrorKind::Size(strengths.len())));
        }
        let mut sorted: Vec<&T> = strengths.iter().collect();
        sorted.sort_unstable();
        let repeated = sorted.windows(2).find(|pair| pair[0] == pair[1]).map(|pair| pair[0]);
        let mut equal_teams =
            (0..strengths.len()).filter(|&i| Some(&strengths[i]) == repeated).map(Team);
        match (equal_teams.next(), equal_teams.next()) {
            (Some(first), Some(second)) => Err(Error(ErrorKind::Equal(first, second))),
            _ => Ok(Bracket { strengths }),
        }
    }

    /// The team that wins the final, in O(n) time.
    pub fn champion(&self) -> Team {
        self.final_match().winner
    }

    /// The team that loses the final, in O(n) time.
    pub fn runner_up(&self) -> Team {
        self.final_match().loser
    }

    /// The matches of each round from left to right. The last round is the final.
    /// It takes O(n) time and memory.
    ///
    /// ```
    /// let bracket = runner_up::Bracket::new(&[30, 40, 20, 10])?;
    /// assert_eq!(bracket.rounds()[1][0].to_string(), "2 beats 3");
    /// # Ok::<(), runner_up::Error>(())
    /// ```
    pub fn rounds(&self) -> Vec<Vec<Match>> {
        let mut rounds = Vec::new();
        let mut teams: Vec<Team> = (0..self.strengths.len()).map(Team).collect();
        while teams.len() > 1 {
            let round: Vec<Match> =
                teams.chunks(2).map(|pair| self.play(pair[0], pair[1])).collect();
            teams = round.iter().map(|game| game.winner).collect();
            rounds.push(round);
        }
        rounds
    }

    /// Returns the final, which the strongest teams of the two halves play.
    fn final_match(&self) -> Match {
        let (left, right) = self.strengths.split_at(self.strengths.len() / 2);
        self.play(Team(strongest(left)), Team(left.len() + strongest(right)))
    }

    fn play(&self, a: Team, b: Team) -> Match {
        let (winner, loser) =
            if self.strengths[a.0] > self.strengths[b.0] { (a, b) } else { (b, a) };
        Match { winner, loser }
    }
}

/// The index of the greatest strength.
fn strongest<T: Ord>(strengths: &[T]) -> usize {
    let greatest = strengths.iter().max();
    strengths.iter().position(|strength| Some(strength) == greatest).unwrap_or(0)
}

/// One match of a round. It displays as `2 beats 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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

impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{} beats {}", self.winner, self.loser))
    }
}
