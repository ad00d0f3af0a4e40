//! What two programs said to each other, with the middle of a long dialogue left out.

use serde::{Deserialize, Serialize};

/// So many turns are kept at the start, and as many at the end.
const KEPT_TURNS: usize = 12;
/// A longer turn is cut short.
const MAX_TURN_BYTES: usize = 400;

/// One of the two parties to a dialogue.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The program that is being judged.
    Program,
    /// The interactor.
    Jury,
}

/// What one side said before the other spoke.
#[derive(Clone, Serialize, Deserialize)]
pub struct Turn {
    /// The side that spoke.
    pub from: Side,
    /// The words, which end in ` ...` if they were cut short.
    pub text: String,
}

impl Turn {
    fn append(&mut self, bytes: &[u8]) {
        // A text over the limit has been cut short already.
        let Some(room) = MAX_TURN_BYTES.checked_sub(self.text.len()) else { return };
        self.text += &String::from_utf8_lossy(&bytes[..bytes.len().min(room)]);
        if bytes.len() > room {
            self.text += " ...";
        }
    }
}

/// The first and the last turns of a recorded dialogue.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Dialogue {
    /// The first turns.
    pub start: Vec<Turn>,
    /// How many turns came between the start and the end.
    pub left_out: usize,
    /// The last turns, if the dialogue went on after `start` was full.
    pub end: Vec<Turn>,
    /// How many bytes the program sent in all.
    pub program_bytes: u64,
}

impl Dialogue {
    /// The turns that were kept, in order.
    pub fn turns(&self) -> impl Iterator<Item = &Turn> {
        self.start.iter().chain(&self.end)
    }

    pub(crate) fn add(&mut self, from: Side, bytes: &[u8]) {
        if from == Side::Program {
            self.program_bytes += bytes.len() as u64;
        }
        if self.turns().last().is_none_or(|last| last.from != from) {
            self.begin_turn(from);
        }
        if let Some(turn) = self.end.last_mut().or(self.start.last_mut()) {
            turn.append(bytes);
        }
    }

    fn begin_turn(&mut self, from: Side) {
        let turns = if self.start.len() < KEPT_TURNS { &mut self.start } else { &mut self.end };
        turns.push(Turn { from, text: String::new() });
        if self.end.len() > KEPT_TURNS {
            self.end.remove(0);
            self.left_out += 1;
        }
    }
}
