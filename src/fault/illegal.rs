//! A move that the rules refused.

use crate::program::Attempt;
use crate::rules::{Illegal, Position};
use crate::text::Span;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Refusal {
    pub attempt: Attempt,
    pub reason: Illegal,
    /// Where it was judged: after the pass that it implied, if it implied one.
    pub position: Position,
    pub implied_pass: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct IllegalMove {
    pub refusal: Refusal,
    /// The plies played before it.
    pub plies: usize,
    /// The statement that filled the square or ended the game.
    pub cause: Option<Span>,
}
