//! Named positions, and the deepest of them that a game passes through.

use std::collections::HashMap;

use crate::interpret::{Event, MainLine, Observer};
use crate::rules::{BoardKey, Position, State};

/// Positions with names, for [`Grouping::Opening`](crate::Grouping::Opening).
/// [`Interpreter::openings`](crate::Interpreter::openings) reads them from a file.
#[derive(Clone, Debug, Default)]
pub struct Openings {
    names: Vec<Box<str>>,
    /// Each under every symmetry, with the index of its name.
    positions: HashMap<BoardKey, usize>,
    fewest_empties: Option<u32>,
}

impl Openings {
    /// Of two names for one position, the first holds.
    pub fn add(&mut self, name: &str, position: &Position) {
        for (key, _) in position.twin_keys() {
            self.positions.entry(key).or_insert(self.names.len());
        }
        self.names.push(name.into());
        self.fewest_empties = self.fewest_empties.into_iter().chain([position.empties()]).min();
    }

    pub(crate) fn watch(&self) -> MainLine<Deepest<'_>> {
        MainLine::new(Deepest { openings: self, name: None })
    }
}

pub(crate) struct Deepest<'a> {
    openings: &'a Openings,
    pub name: Option<&'a str>,
}

impl Observer for Deepest<'_> {
    #[inline]
    fn see(&mut self, event: Event, state: &impl State, _: usize) {
        if matches!(event, Event::Started | Event::Moved(_))
            && self.openings.fewest_empties.is_some_and(|fewest| state.empties() >= fewest)
            && let Some(&index) = self.openings.positions.get(&state.position().board_key())
        {
            self.name = Some(&self.openings.names[index]);
        }
    }
}
