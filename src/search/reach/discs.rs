//! Reversi moves made forwards and taken back.

use super::squares::{Direction, Squares};
use crate::rules::{DIRECTIONS, Player, Position, Square, State};
use crate::search::budget::Stopped;

/// A position just after a disc is placed, before any pass.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Discs<S> {
    pub own: S,
    pub other: S,
    pub mover: Player,
}

impl<S: Squares> Discs<S> {
    pub fn of(position: &Position) -> Discs<S> {
        let mover = position.mover();
        let [own, other] = [mover, mover.opponent()].map(|side| S::from_grid(*position.pieces(side)));
        Discs { own, other, mover }
    }

    pub fn filled(self) -> S {
        self.own | self.other
    }

    pub fn of_side(self, side: Player) -> S {
        if side == self.mover { self.own } else { self.other }
    }

    pub fn turned(self) -> Discs<S> {
        Discs { own: self.other, other: self.own, mover: self.mover.opponent() }
    }

    pub fn moves(self, board: S) -> S {
        let beyond_runs = DIRECTIONS.into_iter().fold(S::NONE, |mut beyond, direction| {
            let mut front = self.own.step(direction) & self.other;
            while front != S::NONE {
                beyond = beyond | front.step(direction);
                front = front.step(direction) & self.other;
            }
            beyond
        });
        beyond_runs & board.without(self.filled())
    }

    /// The mover's placements, or the opponent's if it must pass, on those squares that are `allowed`.
    pub fn successors(self, board: S, allowed: S) -> impl Iterator<Item = Discs<S>> {
        let playing = if self.moves(board) == S::NONE { self.turned() } else { self };
        (playing.moves(board) & allowed).each().map(move |square| playing.placed(square))
    }

    fn placed(self, square: Square) -> Discs<S> {
        let disc = S::only(square);
        let flipped =
            DIRECTIONS.into_iter().fold(S::NONE, |all, direction| all | self.flips(disc, direction));
        Discs { own: self.own | flipped | disc, other: self.other ^ flipped, ..self }.turned()
    }

    #[inline]
    fn flips(self, disc: S, direction: Direction) -> S {
        let mut run = S::NONE;
        let mut at = disc.step(direction);
        while at.meets(self.other) {
            (run, at) = (run | at, at.step(direction));
        }
        if at.meets(self.own) { run } else { S::NONE }
    }

    /// The same board as it may have stood just after the last placement: a pass may lie between.
    pub fn before_any_pass(self, board: S) -> impl Iterator<Item = Discs<S>> {
        std::iter::once(self).chain(Some(self.turned()).filter(|turned| turned.moves(board) == S::NONE))
    }

    /// Visits each position in which the opponent's move on `square` gives this one.
    pub fn take_back(
        self,
        square: Square,
        visit: &mut impl FnMut(Discs<S>) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let disc = S::only(square);
        let placer = self.turned();
        // A run that it still brackets would have been flipped.
        if DIRECTIONS.into_iter().any(|direction| placer.flips(disc, direction) != S::NONE) {
            return Ok(());
        }
        Discs { own: placer.own ^ disc, ..placer }.unflip(disc, &DIRECTIONS, false, visit)
    }

    fn unflip(
        mut self,
        disc: S,
        directions: &[Direction],
        has_flipped: bool,
        visit: &mut impl FnMut(Discs<S>) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let Some((&direction, rest)) = directions.split_first() else {
            return if has_flipped { visit(self) } else { Ok(()) };
        };
        self.unflip(disc, rest, has_flipped, visit)?;
        let mut at = disc.step(direction);
        while at.meets(self.own) && at.step(direction).meets(self.own) {
            self.own = self.own ^ at;
            self.other = self.other | at;
            self.unflip(disc, rest, true, visit)?;
            at = at.step(direction);
        }
        Ok(())
    }
}

/// The discs that can be played, in some order, with two discs in a row beside each as it is.
pub(super) fn placeable<S: Squares>(filled: S, centre: S) -> S {
    let mut placed = centre;
    loop {
        let beside_pairs = |all, direction| all | (placed.step(direction) & placed).step(direction);
        let grown = DIRECTIONS.into_iter().fold(placed, beside_pairs) & filled;
        if grown == placed {
            return placed;
        }
        placed = grown;
    }
}

/// The discs that playing on `open` could still flip, whatever the colours, on the way to `filled`.
pub(super) fn flippable<S: Squares>(filled: S, open: S) -> S {
    DIRECTIONS.into_iter().fold(S::NONE, |mut all, (rows, columns)| {
        let backed = filled & filled.step((-rows, -columns));
        let mut front = open.step((rows, columns)) & backed;
        while front != S::NONE {
            all = all | front;
            front = front.step((rows, columns)) & backed;
        }
        all
    })
}
