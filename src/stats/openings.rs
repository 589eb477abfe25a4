//! Named positions, and the deepest of them that a game passes through.

use std::collections::BTreeMap;

use crate::interpret::{Event, MainLine, Observer};
use crate::language::Pattern;
use crate::rules::{Grid, Position, State};

/// Positions with names, for [`Grouping::Opening`](crate::Grouping::Opening).
/// [`Interpreter::openings`](crate::Interpreter::openings) reads them from a file.
#[derive(Clone, Debug, Default)]
pub struct Openings {
    names: Vec<String>,
    /// Each under every symmetry, with the index of its name.
    positions: BTreeMap<Key, usize>,
    fewest_empties: Option<u32>,
}

impl Openings {
    /// Of two names for one position, the first holds.
    pub fn add(&mut self, name: &str, position: &Position) {
        for image in
            position.rules().symmetries().iter().filter_map(|&symmetry| position.transformed(symmetry))
        {
            self.positions.entry(key(&image)).or_insert(self.names.len());
        }
        self.names.push(name.to_owned());
        self.fewest_empties = self.fewest_empties.into_iter().chain([position.empties()]).min();
    }

    pub(super) fn watch(&self) -> MainLine<Deepest<'_>> {
        MainLine::new(Deepest { openings: self, name: None })
    }
}

/// The counts come first, as they tell most positions apart at once.
type Key = ([u32; 2], [u8; 3], [Grid; 2]);

fn key(state: &impl State) -> Key {
    let sizes_and_mover = [state.rules().columns(), state.rules().rows(), state.mover() as u8];
    (state.counts(), sizes_and_mover, Pattern::of(&state.position()).pieces)
}

pub(super) struct Deepest<'a> {
    openings: &'a Openings,
    pub name: Option<&'a str>,
}

impl Observer for Deepest<'_> {
    #[inline]
    fn see(&mut self, event: Event, state: &impl State, _: usize) {
        if matches!(event, Event::Started | Event::Moved(_))
            && self.openings.fewest_empties.is_some_and(|fewest| state.empties() >= fewest)
            && let Some(&index) = self.openings.positions.get(&key(state))
        {
            self.name = Some(&self.openings.names[index]);
        }
    }
}
