//! Going over games, move by move.

use std::fmt;

use super::annotations::mark_of_earlier_note;
use super::reviewed_ply::{ReviewedPly, best_known_value};
use super::words::{review_text, unreviewed_variations};
use super::{GameReview, ReviewOptions, annotations_of, graph};
use crate::formats::{Annotation, Record};
use crate::game::{Fault, Finding, Game, Replay};
use crate::interpreter::Interpreter;
use crate::language::{Action, Mark, Program, Status};
use crate::picture::replay_page;
use crate::rules::{Move, Player, SideNames, State};
use crate::search::Value;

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
        let plies = GameReview::of(
            (&positions, replay.moves()),
            replay.program().komi(),
            *options,
            &self.searcher,
            &self.settings.limits,
        );
        Ok(Review { replay: replay.clone(), plies })
    }
}

/// A game that has been gone over. It displays as `plyscript review` prints it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Review {
    pub(crate) replay: Replay,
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
            let player = ply.position.mover();
            let loss = ply.loss();
            let is_exact = ply.is_exact();
            ReviewedMove { player, played: ply.played, best: ply.best, value, played_value, loss, is_exact }
        })
    }

    /// The ply, from 1, that changed the outcome for the last time, counting any komi. `None` if none did,
    /// or if the outcome of a later ply is not proved.
    pub fn turning_point(&self) -> Option<usize> {
        self.plies.turning_point()
    }

    /// Whether every position that was to be solved was solved within the limits.
    pub fn is_decided(&self) -> bool {
        !self.plies.is_cut_off
    }

    /// What a reader should know of it: that the game has variations, which are not reviewed.
    pub fn remarks(&self) -> Vec<String> {
        unreviewed_variations(self.replay.program().branches.len()).into_iter().collect()
    }

    /// The game as a script, with marks, notes and the better lines as branches. It converts to PGN and SGF.
    /// The game's own comments, marks, notes and branches stay, and an earlier review is not said twice.
    pub fn script(&self) -> String {
        self.annotated_game().text().to_owned()
    }

    pub(super) fn annotated_game(&self) -> Game {
        let run = self.replay.run();
        let mut program = self.replay.program().clone();
        let mut annotations = annotations_of(&self.plies, SideNames::LETTERS);
        self.drop_earlier_notes(&mut program, &mut annotations);
        for (index, annotation) in annotations.iter_mut().enumerate() {
            if annotation.better_line.first().is_some_and(|&best| {
                self.replay.timeline().has_branch_for(self.replay.program(), index, best)
            }) {
                annotation.better_line.clear();
            }
        }
        let record = Record { script: run.game.script(), ..Record::of(&program, run.trace) };
        Game::built("output", record.as_played(&annotations), record.commented_text())
    }

    /// Takes out what an earlier review said of each ply that this one has something to say of, or has solved.
    fn drop_earlier_notes(&self, program: &mut Program, annotations: &mut [Annotation]) {
        let marks = self.replay.notes();
        for &(ply, statement) in &self.replay.run().trace.annotations {
            let (Action::Note(text), Some(index)) =
                (program.statements[statement].action, ply.checked_sub(1))
            else {
                continue;
            };
            let annotation = &mut annotations[index];
            let reviewed = &self.plies.plies[index];
            let has_news = annotation.note.is_some() || reviewed.is_exact();
            // An estimate gives way to a newer one, even if that finds no fault. In Reversi only estimates are dubious.
            let is_outdated = |earlier_mark| {
                has_news || reviewed.value.estimate.is_some() && earlier_mark == Some(Mark::Dubious)
            };
            let mark = marks.iter().find(|note| note.ply == ply).and_then(|note| note.mark);
            let mut own_lines = Vec::new();
            for line in program.notes[text as usize].lines() {
                match mark_of_earlier_note(line) {
                    Some(earlier_mark) if is_outdated(earlier_mark) => {
                        annotation.replaces_mark |= earlier_mark == mark
                    }
                    None if annotation.note.as_deref() == Some(line) => {}
                    _ => own_lines.push(line),
                }
            }
            program.notes[text as usize] = own_lines.join("\n");
        }
    }

    /// One HTML file that replays it offline, with those notes and a graph of the value.
    pub fn html(&self) -> String {
        let annotated = Interpreter::new().ignore_claims().replay(&self.annotated_game());
        replay_page(&annotated.scene().with_graph(graph(&self.plies)))
    }
}

impl fmt::Display for Review {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&review_text(&self.plies))?;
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
