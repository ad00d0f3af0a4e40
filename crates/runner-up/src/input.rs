//! Reads the teams' strengths, and finds the team that loses the final.

use std::fmt;
use std::io::Read;

use crate::bracket::Bracket;
use crate::error::{Error, ErrorKind};
use crate::limits::{is_bracket_size, STRENGTH, TEAMS};
use crate::team::Team;
use crate::{InputError, Reader};

/// Reads the strengths of 32 teams, and answers.
///
/// ```
/// let row: String = (1..=32).map(|strength| format!("{strength} ")).collect();
/// let answer = runner_up::solve(&mut runner_up::Reader::new(row.as_bytes()))?;
/// assert_eq!(answer.to_string(), "16");
/// # Ok::<(), runner_up::InputError>(())
/// ```
pub fn solve(input: &mut Reader<impl Read>) -> Result<Answer, InputError> {
    solve_teams(input, TEAMS)
}

/// Like [`solve`], for any power of two from 2 to 2^20 teams.
///
/// ```
/// let mut input = runner_up::Reader::new("30 40 20 10".as_bytes());
/// assert_eq!(runner_up::solve_teams(&mut input, 4)?.to_string(), "3");
/// # Ok::<(), runner_up::InputError>(())
/// ```
pub fn solve_teams(input: &mut Reader<impl Read>, teams: usize) -> Result<Answer, InputError> {
    if !is_bracket_size(teams) {
        return Err(InputError::new(input.position(), Error(ErrorKind::Size(teams))));
    }
    input.set_count_help(format_args!("give exactly {teams} strengths, with no count in front"));
    let range = if input.is_strict() { STRENGTH } else { 0..=u64::MAX };
    let mut strengths = Vec::new();
    let mut positions = Vec::new();
    for team in 1..=teams {
        strengths.push(input.number(format_args!("strength of team {team}"), range.clone())?);
        positions.push(input.position());
    }
    // The input has no count, so a two-column table of half as many teams would be accepted as a
    // list.
    input.refuse_table()?;
    input.finish()?;
    match Bracket::new(&strengths) {
        Ok(bracket) => Ok(Answer { runner_up: bracket.runner_up(), strengths }),
        Err(ref error @ Error(ErrorKind::Equal(first, second))) => {
            let message = format!("{error}, {}", strengths[second.index()]);
            let first_position = positions[first.index()];
            let help = format!("all strengths must differ; team {first} is at {first_position}");
            Err(InputError::new(positions[second.index()], message).with_help(help))
        }
        Err(error) => Err(InputError::new(input.position(), error)),
    }
}

/// The answer to one input. It displays as the judge expects it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Answer {
    runner_up: Team,
    strengths: Vec<u64>,
}

impl Answer {
    /// The tournament that was read.
    pub fn bracket(&self) -> Bracket<'_, u64> {
        Bracket { strengths: &self.strengths }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.runner_up.fmt(f)
    }
}
