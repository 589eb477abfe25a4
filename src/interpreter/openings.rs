//! Reading the names of openings.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::Interpreter;
use crate::archive::{Input, Openings};
use crate::game::Fault;

impl Interpreter {
    /// The last position of each game of an input, under its title or else its moves.
    ///
    /// ```
    /// use plyscript::{Grouping, Input, Interpreter};
    ///
    /// let openings = Interpreter::new().openings(Input::bytes("names", "f5f6 Diagonal\nf5d6 Perpendicular"))?;
    /// let stats = Interpreter::new().stats(Input::bytes("club", "d3c3c4"), &Grouping::Opening(openings), drop)?;
    /// assert_eq!(stats.rows()[0].key.as_deref(), Some("Diagonal"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first fault in them.
    pub fn openings<'a>(&self, input: impl Into<Input<'a>>) -> Result<Openings, Fault> {
        let mut reader = self.plain();
        let mut openings = Openings::default();
        reader.plan.reading.encoding = self.plan.reading.encoding;
        let fault = reader.try_for_each(input, |read| {
            let (game, replay) = read.map_or_else(ControlFlow::Break, ControlFlow::Continue)?;
            replay.faults().first().cloned().map_or(ControlFlow::Continue(()), ControlFlow::Break)?;
            let name = game.title().map_or_else(|| game.rules().names(replay.moves(), " "), str::to_owned);
            openings.add(&name, &replay.position());
            ControlFlow::Continue(())
        });
        fault.break_value().map_or(Ok(openings), Err)
    }

    /// Has [`Visit::narrate`](crate::Visit::narrate) and [`Visit::run_as_json`](crate::Visit::run_as_json) name the
    /// deepest of these that each game passes through.
    #[must_use]
    pub fn naming_openings(mut self, openings: Openings) -> Interpreter {
        self.plan.openings = Some(Arc::new(openings));
        self
    }
}
