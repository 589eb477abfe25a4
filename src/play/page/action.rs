//! What the page can do to a game.

use std::sync::mpsc;
use std::thread;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::Page;
use crate::interpreter::{Interpreter, Script};
use crate::play::live_game::untyped_move;
use crate::play::variations::{Cursor, Refused};
use crate::play::{LiveGame, Seat};
use crate::review::{ReviewOptions, conclusion, graph};
use crate::rules::SideNames;
use crate::search::SeededRng;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(super) enum PlayAction {
    /// Moves or a resignation, as a script writes them.
    Move { at: Cursor, written: String },
    /// A forced pass, or the move of the computer whose turn it is.
    Proceed { at: Cursor, seats: [Seat; 2], seed: u64 },
    /// Writes a review into the game, as `review -o` does.
    Review,
}

/// What an action has made of a game.
pub(super) struct Acted {
    pub text: String,
    /// The branch in which moves were added.
    pub branch: Option<u32>,
    pub review: Option<ReviewData>,
}

/// What a review shows that its script has no place for.
#[derive(Serialize)]
pub(super) struct ReviewData {
    message: String,
    graph: String,
    /// For each marked move of the main line, the plies before it and the better move.
    better: Vec<(usize, String)>,
}

impl PlayAction {
    pub fn apply(&self, game: &LiveGame, interpreter: &Interpreter) -> Result<Acted, Refused> {
        let (game, branch) = match self {
            PlayAction::Review => return review(game, interpreter),
            PlayAction::Move { at, written } => game.enter_at(*at, written, interpreter.context())?,
            PlayAction::Proceed { at, seats, seed } => {
                let position = game.position_at(*at).ok_or(Refused::NoSuchPlace)?;
                let chosen =
                    untyped_move(&position, *seats, &mut SeededRng::new(*seed)).ok_or(Refused::GameOver)?;
                game.enter_at(*at, &position.rules().name(chosen).to_string(), interpreter.context())?
            }
        };
        Ok(Acted { text: game.text, branch, review: None })
    }
}

fn review(game: &LiveGame, interpreter: &Interpreter) -> Result<Acted, Refused> {
    let script = Script::parse(&game.text).map_err(|_| Refused::Unplayable)?;
    let replay = Interpreter::new().ignore_claims().replay(&script.games()[0]);
    // It has a clock of its own, so that what it has found by then can still be shown.
    let clock = interpreter.canceller().child();
    let reviewer = interpreter.clone().no_time_limit().cancelled_by(clock.clone());
    let (is_running, timer) = mpsc::channel::<()>();
    thread::spawn(move || {
        if timer.recv_timeout(Page::TIME_FOR_LONG_WORK / 2) == Err(mpsc::RecvTimeoutError::Timeout) {
            clock.cancel();
        }
    });
    let review = reviewer.review(&replay, &ReviewOptions::default());
    drop(is_running);
    let review = review.map_err(|_| Refused::Unplayable)?;
    let rules = game.position().rules();
    let mut message = conclusion(review.main_line(), SideNames::of(rules, false));
    message.extend((!review.is_decided()).then_some(" Time ran out; `plyscript review` goes further."));
    let better = review.better_moves().map(|(index, best)| (index, rules.name(best).to_string())).collect();
    let data = ReviewData { message, graph: graph(review.main_line()), better };
    Ok(Acted { text: review.script(), branch: None, review: Some(data) })
}

impl<'de> Deserialize<'de> for Seat {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Seat, D::Error> {
        Seat::named(&String::deserialize(from)?).ok_or_else(|| D::Error::custom("no such player"))
    }
}
