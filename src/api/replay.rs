use super::Fault;
use crate::fault::Status;
use crate::rules::{Move, Position};
use crate::runner;

/// What running one game showed.
#[derive(Clone, Debug)]
#[must_use = "faults are found here, and not returned as errors"]
pub struct Replay {
    status: Status,
    start: Position,
    moves: Vec<Move>,
    position: Position,
    faults: Vec<Fault>,
}

impl Replay {
    pub(super) fn of(game: &runner::Game, start: Position) -> Replay {
        Replay {
            status: game.status(),
            start,
            moves: game.replay.moves().collect(),
            position: game.replay.position,
            faults: Fault::all_of(game),
        }
    }

    /// The worst of the faults, or [`Status::Ok`].
    pub fn status(&self) -> Status {
        self.status
    }

    /// The moves of the main line up to any illegal one, with every pass.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The start, then the position after each of [`Replay::moves`].
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start), move |position| position.play(*moves.next()?).ok())
    }

    /// Where the main line stopped. Unlike the last of [`Replay::positions`], it shows a resignation.
    pub fn position(&self) -> Position {
        self.position
    }

    /// Illegal moves, failed claims and a wrong recorded result, in the order met.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }
}
