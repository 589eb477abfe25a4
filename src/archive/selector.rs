//! Applies a selection to one game after another.

use super::misses::Misses;
use super::selection::{Condition, Selection};
use super::through::PositionMatch;
use crate::interpret::{RunContext, Settings, Trace};
use crate::language::{Program, RawFault};
use crate::search::Searcher;

/// What a selection makes of a game.
pub(super) enum Choice<'a> {
    Selected,
    Rejected,
    /// An illegal move comes before it could reach the selection's position.
    Doubtful,
    /// It is rejected only because it has no value for this tag.
    LacksTag(&'a str),
    /// Nothing rejects it, but it has a value that cannot be compared.
    Faulty(RawFault),
}

impl Choice<'_> {
    /// Of the choices of several conditions, that of the highest rank holds.
    fn rank(&self) -> u8 {
        match self {
            Choice::Selected => 0,
            Choice::Doubtful => 1,
            Choice::Faulty(_) => 2,
            Choice::LacksTag(_) => 3,
            Choice::Rejected => 4,
        }
    }
}

pub(super) struct Selector<'a> {
    /// Each with the settings that a game is played under to test it, if it must be.
    conditions: Vec<(&'a Condition, Settings)>,
    searcher: &'a Searcher,
    scratch: Trace,
    /// Kept until a game is selected, after which nobody asks why none was.
    pub misses: Option<Misses>,
}

impl<'a> Selector<'a> {
    pub fn new(selection: &'a Selection, context: RunContext<'a>) -> Selector<'a> {
        let with_settings = |condition: &'a Condition| match condition {
            Condition::Through(through) => (condition, through.settings(&context.settings.limits)),
            _ => (condition, Settings::default()),
        };
        let conditions = selection.conditions.iter().map(with_settings).collect();
        Selector {
            conditions,
            searcher: context.searcher,
            scratch: Trace::new(),
            misses: Some(Misses::default()),
        }
    }

    /// Where only some of the game's cases are wanted, it leaves the others out.
    #[inline]
    pub fn judge(&mut self, program: &mut Program) -> Choice<'a> {
        let mut choice = Choice::Selected;
        for (index, (condition, settings)) in self.conditions.iter().enumerate() {
            if matches!(choice, Choice::Rejected)
                && self.misses.as_ref().is_none_or(|misses| misses.has_matched(index))
            {
                continue;
            }
            let found =
                test(condition, program, RunContext { settings, searcher: self.searcher }, &mut self.scratch);
            if let Some(misses) = &mut self.misses {
                misses.note(index, condition, program, matches!(found, Choice::Selected));
            }
            if found.rank() > choice.rank() {
                choice = found;
            }
        }
        if matches!(choice, Choice::Selected) {
            self.misses = None;
        }
        choice
    }
}

fn test<'a>(
    condition: &'a Condition,
    program: &mut Program,
    context: RunContext,
    scratch: &mut Trace,
) -> Choice<'a> {
    let holds = match condition {
        Condition::Through(through) => match through.meets(program, context, scratch) {
            PositionMatch::Unknown => return Choice::Doubtful,
            found => found == PositionMatch::Reached,
        },
        Condition::Tag(test) => match test.holds(program) {
            Ok(Some(holds)) => holds,
            Ok(None) => return Choice::LacksTag(&test.name),
            Err(fault) => return Choice::Faulty(fault),
        },
        Condition::Player(name) => name.side_in(program).is_some(),
        Condition::Title(text) => {
            let is_wanted = |title: &str| title.to_lowercase().contains(text);
            program.title.as_deref().is_some_and(is_wanted) || program.select_cases(is_wanted)
        }
    };
    if holds { Choice::Selected } else { Choice::Rejected }
}
