//! What the page can do to a game.

use serde::de::Error;
use serde::{Deserialize, Deserializer};

use crate::interpret::RunContext;
use crate::language::{Audience, describe};
use crate::play::{LiveGame, Objection, Seat};
use crate::rules::Move;
use crate::search::SeededRng;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum PlayAction {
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

/// Why an action was not carried out.
#[derive(derive_more::Display)]
pub(crate) enum Refused {
    #[display("mend the script to play on")]
    Unplayable,
    #[display("there is no move to take back")]
    NothingToUndo,
    #[display("branches would nest too deep")]
    TooDeep,
    #[display("the game is over")]
    GameOver,
    #[display("{}", describe(&_0.fault, _0.program.as_deref(), Audience::Page).message)]
    Entry(Objection),
}

impl PlayAction {
    /// The game afterwards.
    pub fn apply(&self, game: &LiveGame, context: RunContext) -> Result<LiveGame, Refused> {
        let next = match self {
            PlayAction::Undo { seats } => return game.undo(*seats).ok_or(Refused::NothingToUndo),
            PlayAction::Move { ply, written } => {
                let reopened = game.reopened_at(*ply).ok_or(Refused::TooDeep)?;
                reopened.enter(written, context).map_err(Refused::Entry)?.0
            }
            PlayAction::Proceed { .. } if game.position().is_over() => return Err(Refused::GameOver),
            PlayAction::Proceed { seats, seed } => {
                let chosen = game.untyped_move(*seats, &mut SeededRng::new(*seed));
                chosen.map_or_else(|| game.clone(), |chosen| game.play(chosen))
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
