//! Going over games, move by move.

use std::collections::BTreeMap;
use std::fmt;

use super::{Fault, Interpreter, Replay, Script};
use crate::analysis::{GameReview, PlayerLosses, ReviewOptions, ReviewedPly, best_known_value};
use crate::archive::words_of;
use crate::export::annotated_script;
use crate::picture::replay_page;
use crate::program::Value;
use crate::report::{annotations, players_table, review_text};
use crate::rules::{Move, Player, State};

impl Interpreter {
    /// Sets each move of the main line against the best one.
    ///
    /// ```
    /// use plyscript::{Interpreter, ReviewOptions, Script};
    ///
    /// let (interpreter, script) = (Interpreter::new(), Script::parse("game tictactoe; b2 b1 a1")?);
    /// let review = interpreter.review(&interpreter.replay(&script.games()[0]), &ReviewOptions::default())?;
    /// assert_eq!(review.turning_point(), Some(2));
    /// assert!(review.script().contains("b1??"));
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    ///
    /// # Errors
    /// The illegal move that kept the game from its end.
    pub fn review(&self, replay: &Replay, options: &ReviewOptions) -> Result<Review, Fault> {
        replay.stopped_by().map_or(Ok(()), Err)?;
        let positions: Vec<_> = replay.positions().collect();
        let plies =
            GameReview::of(&positions, replay.moves(), *options, &self.searcher, &self.settings.limits);
        Ok(Review { replay: replay.clone(), plies })
    }
}

/// A game that has been gone over. It displays as `plyscript review` prints it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Review {
    replay: Replay,
    pub(crate) plies: GameReview,
}

/// One move of a [`Review`]. Values are for its player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// Who made it.
    pub player: Player,
    /// The move.
    pub played: Move,
    /// A best move, which is the one played wherever that is as good.
    pub best: Option<Move>,
    /// The position's value.
    pub value: Option<Value>,
    /// What the move played is worth.
    pub played_value: Option<Value>,
    /// The discs that it gave away, in Reversi.
    pub loss: Option<u32>,
    /// Whether both values are proved in full. Otherwise a margin, the loss and the best move are estimates.
    pub is_exact: bool,
}

impl Review {
    /// One for each ply, passes included.
    pub fn moves(&self) -> impl Iterator<Item = ReviewedMove> {
        self.plies.plies.iter().map(|ply: &ReviewedPly| {
            let [value, played_value] =
                [ply.value, ply.worth].map(|worth| best_known_value(ply.position.rules(), worth));
            let (player, loss, is_exact) = (ply.position.mover(), ply.loss(), ply.is_exact());
            ReviewedMove { player, played: ply.played, best: ply.best, value, played_value, loss, is_exact }
        })
    }

    /// The last exact ply that changed the outcome, from 1.
    pub fn turning_point(&self) -> Option<usize> {
        self.plies.turning_point()
    }

    /// Whether every position that was to be solved was solved within the limits.
    pub fn is_decided(&self) -> bool {
        !self.plies.is_cut_off
    }

    /// The game as a script, with marks, notes and the better lines as branches. It converts to PGN and SGF.
    pub fn script(&self) -> String {
        annotated_script(self.replay.program(), self.replay.run().replay, &annotations(&self.plies))
    }

    /// One HTML file that replays it offline, with those notes and a graph of the value.
    pub fn html(&self) -> String {
        // The game's text may be too long for a script once it has been annotated.
        let annotated = Script::parse(&self.script())
            .map(|script| Interpreter::new().ignore_claims().replay(&script.games()[0]));
        replay_page(&annotated.as_ref().unwrap_or(&self.replay).scene().reviewed(&self.plies))
    }
}

impl fmt::Display for Review {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&review_text(&self.plies))
    }
}

/// Each player's losses over many reviews. It displays as a table.
#[derive(Clone, Debug, Default)]
pub struct ReviewSummary(BTreeMap<Vec<String>, (String, PlayerLosses)>);

impl ReviewSummary {
    /// Names that differ only in letter case or word order are one player's. A side with no name counts as `X` or `O`.
    pub fn add(&mut self, review: &Review) {
        for side in Player::BOTH {
            let name = review
                .replay
                .program()
                .player(side)
                .filter(|name| !words_of(name).is_empty())
                .unwrap_or(side.letter());
            let (_, losses) =
                self.0.entry(words_of(name)).or_insert_with(|| (name.to_owned(), PlayerLosses::default()));
            losses.add(PlayerLosses::of(&review.plies, side));
        }
    }
}

impl fmt::Display for ReviewSummary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&players_table(self.0.values()))
    }
}
