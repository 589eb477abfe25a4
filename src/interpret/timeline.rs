//! A game's main line, position by position, as the fold went through it.

use super::{Event, Observer, SetUpCases};
use crate::language::Program;
use crate::rules::{Move, PackedPositions, Player, Position, Square, State};

/// A position, and the moves that led to it.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub position: Position,
    /// Who made the last ply, and what it was.
    pub ply: Option<(Player, Move)>,
    /// The piece placed last, which a pass does not change.
    pub last_placed: Option<Square>,
}

impl Moment {
    /// `None` if the move is not legal.
    pub fn after(&self, played: Move) -> Option<Moment> {
        let ply = Some((self.position.mover(), played));
        let last_placed = played.square().or(self.last_placed);
        Some(Moment { position: self.position.play(played).ok()?, ply, last_placed })
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Timeline {
    /// The start, then one for each move.
    positions: PackedPositions,
    moves: Vec<Move>,
    resigner: Option<Player>,
    open_branches: usize,
    /// What happened in branches, each with the length of the main line at the time.
    asides: Vec<(usize, Event)>,
}

impl Timeline {
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// Without the cases that have positions of their own.
    pub fn asides<'a>(&'a self, program: &'a Program) -> impl Iterator<Item = (usize, Event)> + 'a {
        let mut set_up_cases = SetUpCases::default();
        self.asides.iter().copied().filter(move |&(_, event)| !set_up_cases.hold(event, program))
    }

    /// The start, then the position after each move. None shows a resignation.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.positions.iter()
    }

    /// The same, where the last shows any resignation.
    pub fn moments(&self) -> Vec<Moment> {
        let plies = [None].into_iter().chain(self.moves.iter().copied().map(Some));
        let mut last_placed = None;
        let moment = |(index, (mut position, played)): (usize, (Position, Option<Move>))| {
            if let Some(resigner) = self.resigner.filter(|_| index == self.moves.len()) {
                position = position.resigned(resigner);
            }
            last_placed = played.and_then(Move::square).or(last_placed);
            Moment { position, ply: played.map(|played| (position.mover().opponent(), played)), last_placed }
        };
        self.positions().zip(plies).enumerate().map(moment).collect()
    }
}

impl Observer for Timeline {
    fn see(&mut self, event: Event, state: &impl State, _: usize) {
        if self.open_branches > 0 || matches!(event, Event::BranchOpened(_)) {
            self.asides.push((self.moves.len(), event));
        }
        match event {
            Event::Started => {
                *self = Timeline { positions: PackedPositions::new(state.rules()), ..Timeline::default() };
                self.positions.push(&state.position());
            }
            Event::BranchOpened(_) => self.open_branches += 1,
            Event::BranchClosed => self.open_branches -= 1,
            _ if self.open_branches > 0 => {}
            Event::Moved(played) => {
                self.moves.push(played);
                self.positions.push(&state.position());
            }
            Event::Resigned(player) => self.resigner = Some(player),
            Event::Claimed(..) | Event::Shown | Event::Annotated(_) => {}
        }
    }
}
