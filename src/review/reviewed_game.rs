//! Going over games, move by move.

use std::fmt;

use super::ReviewOptions;
use super::graph::graph;
use super::reviewed_line::ReviewedLine;
use super::reviewed_ply::{ReviewedPly, best_known_value};
use super::search::GameReview;
use super::words::{review_text, variations_text};
use crate::formats::{Annotations, Record};
use crate::game::{Fault, Finding, Game, Replay};
use crate::interpret::Line;
use crate::interpreter::{Error, Interpreter};
use crate::language::Status;
use crate::picture::{ReplayPage, replay_page};
use crate::rules::{Move, Player, State};
use crate::search::Value;
use crate::text::counted;

impl Interpreter {
    /// Sets each move against the best one, in the variations too.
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
        let program = replay.program();
        let review_of = |line: &Line| GameReview::of(line, program.komi(), *options, self.context());
        let main_line = Line::main(program, replay.run().trace, replay.positions().collect());
        let mut lines = Vec::new();
        ReviewedLine::add_tree(main_line, program, &review_of, &mut lines);
        Ok(Review { replay: replay.clone(), lines, sides: self.plan.selection.sides_in(program) })
    }
}

/// A game that has been gone over. It displays as `plyscript review` prints it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Review {
    pub(super) replay: Replay,
    /// The main line first.
    pub(super) lines: Vec<ReviewedLine>,
    /// Those of the selection's players, or else both.
    pub(super) sides: Vec<Player>,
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
    pub(crate) fn main_line(&self) -> &GameReview {
        &self.lines[0].review
    }

    pub(super) fn variations(&self) -> &[ReviewedLine] {
        &self.lines[1..]
    }

    /// One for each ply of the main line, passes included.
    pub fn moves(&self) -> impl Iterator<Item = ReviewedMove> {
        self.main_line().plies.iter().map(|ply: &ReviewedPly| {
            let [value, played_value] =
                [ply.value, ply.worth].map(|worth| best_known_value(ply.position.rules(), worth));
            let player = ply.position.mover();
            let loss = ply.loss();
            let is_exact = ply.is_exact();
            ReviewedMove { player, played: ply.played, best: ply.best, value, played_value, loss, is_exact }
        })
    }

    /// The ply, from 1, that changed the outcome for the last time, counting any komi. `None` if none did,
    /// or if the outcome of a later ply is not proved.
    pub fn turning_point(&self) -> Option<usize> {
        self.main_line().turning_point()
    }

    /// Whether every position that was to be solved was solved within the limits.
    pub fn is_decided(&self) -> bool {
        self.lines.iter().all(|line| !line.review.is_cut_off)
    }

    /// What a reader should know of it: that some variations go on with `auto`, and are reviewed only up to that.
    pub fn remarks(&self) -> Vec<String> {
        let count = self.lines.iter().filter(|line| line.has_unwritten_moves).count() as u64;
        Vec::from_iter(
            (count > 0)
                .then(|| format!("the moves of `auto` in {} are not reviewed", counted(count, "branch"))),
        )
    }

    /// The game as a script, with marks, notes and the better lines as branches. It converts to PGN and SGF.
    /// The game's own comments, marks, notes and branches stay, and an earlier review is not said twice.
    pub fn script(&self) -> String {
        self.annotated_game().text().to_owned()
    }

    pub(super) fn annotated_game(&self) -> Game {
        let run = self.replay.run();
        let mut program = self.replay.program().clone();
        let mut annotations = Annotations::default();
        for line in &self.lines {
            line.annotate(&mut program, &mut annotations);
        }
        let record = Record { script: run.game.script(), ..Record::of(&program, run.trace) };
        Game::built("output", record.as_played(&annotations), record.commented_text())
    }

    /// For each marked move of the main line, its index and the move that would have been better.
    pub(crate) fn better_moves(&self) -> impl Iterator<Item = (usize, Move)> {
        let plies = self.main_line().plies.iter().enumerate();
        plies.filter_map(|(index, ply)| ply.criticism()?.mark().and(Some((index, ply.best?))))
    }

    fn annotated_replay(&self) -> Replay {
        Interpreter::new().ignore_claims().replay(&self.annotated_game())
    }

    /// One HTML file that replays it offline, with those notes and a graph of the value.
    pub fn html(&self) -> String {
        replay_page(&self.annotated_replay().scene().with_graph(graph(self.main_line())))
    }
}

impl ReplayPage {
    /// Adds a reviewed game, with its notes and its graph.
    ///
    /// # Errors
    /// If the page is full.
    pub fn add_review(&mut self, review: &Review) -> Result<(), Error> {
        let replay = review.annotated_replay();
        self.add_scene(replay.scene().with_graph(graph(review.main_line())), &replay)
    }
}

impl fmt::Display for Review {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&review_text(self.main_line()))?;
        out.write_str(&variations_text(self.variations()))?;
        self.remarks().iter().try_for_each(|remark| writeln!(out, "Note: {remark}."))
    }
}

impl Finding for Review {
    fn status(&self) -> Status {
        if self.is_decided() { Status::Ok } else { Status::Undecided }
    }

    fn text(&self, _colour: bool) -> String {
        self.to_string()
    }

    fn remarks(&self) -> Vec<String> {
        Review::remarks(self)
    }
}
