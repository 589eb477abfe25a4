//! What the page can do to a game.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::interpret::Tools;
use crate::play::{Seat, Sheet};
use crate::rules::Move;
use crate::search::Dice;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum Action {
    /// A move as a script writes it, in the position after `ply` plies.
    Move {
        ply: usize,
        written: String,
    },
    /// A forced pass, or the move of the computer whose turn it is.
    Proceed {
        seats: [Seat; 2],
        seed: u64,
    },
    Undo {
        seats: [Seat; 2],
    },
}

impl Action {
    /// The game afterwards, or why not.
    pub fn apply(&self, sheet: &Sheet, tools: Tools) -> Result<Sheet, String> {
        let next = match self {
            Action::Undo { seats } => {
                return Ok(sheet.undo(*seats).ok_or("there is no move to take back")?);
            }
            Action::Move { ply, written } => {
                let reopened = sheet.reopened_at(*ply).ok_or("branches would nest too deep")?;
                reopened.enter(written, tools).map_err(|objection| objection.description.message)?.0
            }
            Action::Proceed { seats, seed } => {
                let position = sheet.position();
                match seats[position.turn().ok_or("the game is over")?.index()] {
                    Seat::Computer(strategy) => strategy
                        .choose(position, &mut Dice::new(*seed))
                        .map_or_else(|| sheet.clone(), |chosen| sheet.play(chosen)),
                    Seat::Human => sheet.clone(),
                }
            }
        };
        Ok(if next.must_pass() { next.play(Move::Pass) } else { next })
    }
}

impl<'de> Deserialize<'de> for Seat {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Seat, D::Error> {
        Seat::named(&String::deserialize(from)?).ok_or_else(|| D::Error::custom("no such player"))
    }
}
