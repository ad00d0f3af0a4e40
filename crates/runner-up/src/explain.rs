//! Writes the text for `--explain`: who loses the final, and a drawing of the bracket.

use contest_io::cli::{Phrase, Say};

use crate::bracket::Match;
use crate::input::Answer;
use crate::team::Team;

/// Only this many last rounds are drawn, since more would not fit a screen.
const ROUNDS_DRAWN: usize = 5;

const FINAL: Phrase = Phrase::new("final", "Team {loser} loses the final to team {champion}.");
const SECOND: Phrase = Phrase::new(
    "second",
    "Team {team} is the second strongest, but meets the champion in round {round}.",
);
const BLOCKS: Phrase =
    Phrase::new("blocks", "Each team below is the strongest of {count} neighbours.");

impl Answer {
    /// The reason for the answer, as lines for a person to read. The wording
    /// may change. Needs the `cli` feature.
    ///
    /// ```
    /// let answer = runner_up::solve_teams(&mut runner_up::Reader::new("7 9".as_bytes()), 2)?;
    /// assert!(answer.explain().contains("champion"));
    /// # Ok::<(), runner_up::InputError>(())
    /// ```
    pub fn explain(&self) -> String {
        self.explain_with(&|phrase| phrase.to_string())
    }

    /// Like [`explain`](Answer::explain), in another language: `say` gives the words for each
    /// phrase.
    pub fn explain_with(&self, say: Say) -> String {
        let bracket = self.bracket();
        let strength = |team: Team| bracket.strengths[team.index()];
        let champion = bracket.champion();
        let runner_up = bracket.runner_up();
        let rounds = bracket.rounds();
        let mut text = say(FINAL.with("loser", runner_up).with("champion", champion)) + "\n";
        // Every team but the champion loses once, so the strongest loser is the second strongest.
        let losers = (1..)
            .zip(&rounds)
            .flat_map(|(round, games)| games.iter().map(move |game| (round, game.loser())));
        if let Some((round, second)) = losers.max_by_key(|&(_, team)| strength(team)) {
            if second != runner_up {
                text += &(say(SECOND.with("team", second).with("round", round)) + "\n");
            }
        }
        let hidden_rounds = rounds.len().saturating_sub(ROUNDS_DRAWN);
        if hidden_rounds > 0 {
            text += &(say(BLOCKS.with("count", 1 << hidden_rounds)) + "\n");
        }
        let finalists = Finalists { champion, runner_up };
        text + "\n" + &draw(&rounds[hidden_rounds..], hidden_rounds + 1, strength, finalists, say)
    }
}

#[derive(Clone, Copy)]
struct Finalists {
    champion: Team,
    runner_up: Team,
}

impl Finalists {
    fn contains(self, team: Team) -> bool {
        team == self.champion || team == self.runner_up
    }
}

/// Draws the bracket with a row for each team. A team's line runs right until the team loses, and
/// then turns to join the winner's. The finalists' lines are heavy.
fn draw(
    rounds: &[Vec<Match>],
    first_round: usize,
    strength: impl Fn(Team) -> u64,
    finalists: Finalists,
    say: Say,
) -> String {
    let mut teams: Vec<Team> =
        rounds[0].iter().flat_map(|game| [game.winner(), game.loser()]).collect();
    teams.sort();
    let word = |name| say(Phrase::new(name, name));
    let team_heading = word("team");
    let strength_heading = word("strength");
    let team_width = column_width(&team_heading, teams.iter());
    let strength_width = column_width(&strength_heading, teams.iter().map(|&team| strength(team)));

    let round_numbers: String =
        (first_round..).take(rounds.len()).map(|number| format!("{number:>5}")).collect();
    let mut text =
        format!("{team_heading:>team_width$}  {strength_heading:>strength_width$} {round_numbers}");
    text += &format!("   {}\n", word("round"));
    for (row, &team) in teams.iter().enumerate() {
        let mut line = format!("{team:>team_width$}  {:>strength_width$} ", strength(team));
        for (depth, round) in rounds.iter().enumerate() {
            // A match at this depth decides a block of 2^(depth + 1) rows.
            line += cell(team, round[row >> (depth + 1)], finalists);
        }
        if team == finalists.champion {
            line += &format!("━━ {}", word("champion"));
        } else if team == finalists.runner_up {
            line += &format!("   {}", word("runner-up"));
        }
        text += line.trim_end();
        text += "\n";
    }
    text
}

fn column_width(heading: &str, numbers: impl Iterator<Item = impl ToString>) -> usize {
    numbers.map(|number| number.to_string().len()).fold(heading.chars().count(), usize::max)
}

/// Returns the part of `team`'s row in one round's column. `game` is that round's match for the
/// block of neighbouring teams that `team` belongs to.
fn cell(team: Team, game: Match, finalists: Finalists) -> &'static str {
    let winner = game.winner();
    let loser = game.loser();
    let heavy_lines =
        usize::from(finalists.contains(winner)) + usize::from(finalists.contains(loser));
    let is_final = heavy_lines == 2;
    if team == winner && winner < loser {
        ["────┬", "━━━━┯", "━━━━┳"][heavy_lines]
    } else if team == winner {
        ["────┴", "━━━━┷", "━━━━┻"][heavy_lines]
    } else if team == loser && loser < winner {
        ["────┐", "━━━━┓"][usize::from(is_final)]
    } else if team == loser {
        ["────┘", "━━━━┛"][usize::from(is_final)]
    } else if winner.min(loser) < team && team < winner.max(loser) {
        ["    │", "    ┃"][usize::from(is_final)]
    } else {
        "     "
    }
}
