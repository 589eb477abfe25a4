//! Playing on from any position of a game. Nothing that is written is moved or lost: a move at the end of a line
//! extends it, and any other starts a branch.

use serde::Deserialize;

use super::{LiveGame, Objection, edits};
use crate::game::Game;
use crate::interpret::{Line, RunContext};
use crate::language::{Audience, describe};
use crate::rules::{Move, Position, State};

/// A position in a game's tree.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Cursor {
    /// The number of the branch, or `None` in the main line.
    pub branch: Option<u32>,
    /// From the start of the game.
    pub ply: usize,
}

/// Why nothing was added to a game, or why the page's action was not carried out.
#[derive(derive_more::Display)]
pub(super) enum Refused {
    #[display("fix the script to play on")]
    Unplayable,
    #[display("this position is not written out in the script, so nothing can be added at it")]
    NoSuchPlace,
    #[display("this script takes too long to run here; `plyscript run` can finish it")]
    OutOfTime,
    #[display("branches would nest too deep")]
    TooDeep,
    #[display("the game is over")]
    GameOver,
    #[display("{}", describe(&_0.fault, _0.program.as_deref(), Audience::Page).message)]
    Entry(Objection),
}

impl LiveGame {
    fn tree(&self) -> Line {
        Line::main(&self.program, &self.trace, self.timeline.positions().collect())
    }

    pub(crate) fn position_at(&self, cursor: Cursor) -> Option<Position> {
        let tree = self.tree();
        let line = tree.find(cursor.branch)?;
        line.positions.get(cursor.ply.checked_sub(line.before.len())?).copied()
    }

    /// Adds moves or a resignation, and any pass that is then forced. Also gives the branch that they end.
    pub(super) fn enter_at(
        &self,
        cursor: Cursor,
        entry: &str,
        context: RunContext,
    ) -> Result<(LiveGame, Option<u32>), Refused> {
        let played_on = |game: &LiveGame| {
            let (next, _) = game.enter(entry, context).map_err(Refused::Entry)?;
            Ok(if next.must_pass() { next.play(Move::Pass) } else { next })
        };
        if cursor.branch.is_none() && cursor.ply == self.trace.plies.len() {
            return Ok((played_on(self)?, None));
        }

        // The entry is judged in a game of its own, so that only what it plays gets into this one.
        let position = self.position_at(cursor).ok_or(Refused::NoSuchPlace)?;
        let standing = LiveGame::read(Game::from(position).text().to_owned()).ok_or(Refused::NoSuchPlace)?;
        let after = played_on(&standing)?;
        let mut added = self.program.rules.names(&after.timeline.moves()[standing.trace.plies.len()..], " ");
        if let Some(resigner) = after.position().resigner() {
            added = format!("{added}{}{resigner} resigns", if added.is_empty() { "" } else { "; " });
        }

        let tree = self.tree();
        let line = tree.find(cursor.branch).ok_or(Refused::NoSuchPlace)?;
        let plies = cursor.ply - line.before.len();
        let (text, branch) =
            match (line.plies.get(plies).map(|ply| ply.statement as usize).or(line.stop), cursor.branch) {
                (None, Some(branch)) => {
                    (edits::with_branch_extended(&self.text, &self.program, branch, &added), branch)
                }
                (None, None) => return Err(Refused::NoSuchPlace),
                (Some(statement), _) => {
                    // A review knows its own branch by its place right before the move, so a new one goes before that.
                    let sibling =
                        line.forks.iter().find(|(at, _)| *at == plies).and_then(|(_, fork)| fork.branch);
                    let span = sibling.map_or(self.program.statements[statement].span, |it| {
                        self.program.branches[it as usize].span
                    });
                    let number =
                        self.program.branches.partition_point(|branch| branch.span.start < span.start);
                    (edits::with_branch_at(&self.text, span.range().start, &added), number as u32)
                }
            };
        Ok((LiveGame::read(text).ok_or(Refused::TooDeep)?, Some(branch)))
    }
}
