//! Records the dialogue of an interactive test: what the program and the interactor sent each
//! other. Only the start and the end of a long dialogue are kept.

use serde::{Deserialize, Serialize};

/// This many turns are kept at the start of a dialogue, and as many again at the end.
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
    /// The text that was sent. It ends in ` ...` if it was truncated.
    pub text: String,
}

impl Turn {
    fn append(&mut self, bytes: &[u8]) {
        // If the text is over the limit, an earlier call has truncated it and added the dots.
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
    /// How many turns were dropped between `start` and `end`.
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

    /// Records that the side `from` sent `bytes`. A new turn begins if the other side spoke last.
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
