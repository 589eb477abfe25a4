//! Which games of the input are wanted.

use std::ops::{Bound, RangeBounds};

use super::condition::{Comparison, PlayerName, TagTest};
use super::through::Through;
use crate::language::{Program, Tags};
use crate::rules::{Player, Position};

/// Which games to read. The default is all of them, and each condition narrows it.
///
/// ```
/// use plyscript::{Input, Interpreter, Selection};
///
/// let table = Input::bytes("club.csv", "black,moves\nAda,f5\nBea,d3\nAdam,c4");
/// let selection = Selection::new().tag("black", "ada").numbers(2..);
/// assert_eq!(Interpreter::new().select(selection).check(table).games(), 1);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Selection {
    numbers: Vec<(Bound<u64>, Bound<u64>)>,
    /// The quick ones first.
    pub(crate) conditions: Vec<Condition>,
}

#[derive(Clone, Debug)]
pub(crate) enum Condition {
    Tag(TagTest),
    /// In lower case.
    Title(String),
    Player(PlayerName),
    Through(Box<Through>),
}

impl Selection {
    /// Every game.
    pub fn new() -> Selection {
        Selection::default()
    }

    /// Games by their place in each file, from 1. A second call adds its numbers to the first's.
    pub fn numbers(mut self, range: impl RangeBounds<u64>) -> Selection {
        self.numbers.push((range.start_bound().cloned(), range.end_bound().cloned()));
        self
    }

    /// Games whose tag contains `text`, in any letter case.
    pub fn tag(self, name: &str, text: &str) -> Selection {
        self.compare(name, Comparison::Contains, text)
    }

    /// The same, for the title. Of a game whose own title lacks it, the cases whose titles have it.
    pub fn title(self, text: &str) -> Selection {
        self.and(Condition::Title(text.to_lowercase()))
    }

    /// Games whose tag stands so to `value`. Numbers compare as numbers, dates by the parts that both
    /// have, and the rest as text in any letter case. A game whose value cannot be compared comes as a
    /// fault, and so does one whose day and month could be either way round, where that matters.
    ///
    /// ```
    /// use plyscript::{Comparison, Input, Interpreter, Selection};
    ///
    /// let table = Input::bytes("club.csv", "date,moves\n1999-12-31,f5\n2000-01-01,d3");
    /// let selection = Selection::new().compare("date", Comparison::AtLeast, "2000");
    /// assert_eq!(Interpreter::new().select(selection).check(table).games(), 1);
    /// ```
    pub fn compare(self, name: &str, comparison: Comparison, value: &str) -> Selection {
        self.and(Condition::Tag(TagTest::new(Tags::name_for(name.trim()), comparison, value)))
    }

    /// Games where either side has this whole name, in any letter case or word order.
    pub fn player(self, name: &str) -> Selection {
        self.and(Condition::Player(PlayerName::new(name, None)))
    }

    /// The same, for games where that player has this side.
    pub fn player_as(self, name: &str, side: Player) -> Selection {
        self.and(Condition::Player(PlayerName::new(name, Some(side))))
    }

    /// Games whose main line reaches this position, with its side to move, however the board is turned.
    /// [`Interpreter::position`](crate::Interpreter::position) reads one.
    pub fn through(self, position: Position) -> Selection {
        self.and(Condition::Through(Box::new(Through::new(position))))
    }

    fn and(mut self, condition: Condition) -> Selection {
        self.conditions.push(condition);
        self.conditions.sort_by_key(|condition| matches!(condition, Condition::Through(_)));
        self
    }

    /// The first player that was named.
    pub(crate) fn first_player(&self) -> Option<&PlayerName> {
        self.conditions.iter().find_map(|it| if let Condition::Player(name) = it { Some(name) } else { None })
    }

    /// The sides that the named players have in a game, or both if none is named.
    pub(crate) fn sides_in(&self, program: &Program) -> Vec<Player> {
        let is_wanted = |&side: &Player| {
            self.first_player().is_none()
                || self
                    .conditions
                    .iter()
                    .any(|it| matches!(it, Condition::Player(name) if name.plays(side, program)))
        };
        Player::BOTH.into_iter().filter(is_wanted).collect()
    }

    pub(crate) fn last_position(&self) -> Option<&Through> {
        if let Some(Condition::Through(through)) = self.conditions.last() { Some(through) } else { None }
    }

    /// Takes out what [`Selection::last_position`] gives.
    pub(crate) fn take_last_position(&mut self) -> Option<Position> {
        let position = self.last_position()?.position;
        self.conditions.pop();
        Some(position)
    }

    pub(crate) fn takes_every_game(&self) -> bool {
        !self.has_numbers() && self.conditions.is_empty()
    }

    pub(crate) fn has_numbers(&self) -> bool {
        !self.numbers.is_empty()
    }

    pub(super) fn wants_number(&self, number: u64) -> bool {
        self.numbers.is_empty() || self.numbers.iter().any(|range| range.contains(&number))
    }

    pub(super) fn wants_any_after(&self, number: u64) -> bool {
        self.numbers.is_empty()
            || self.numbers.iter().any(|&(_, end)| (Bound::Unbounded, end).contains(&(number + 1)))
    }
}
