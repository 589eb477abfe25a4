//! Applies a selection to one game after another.

use super::misses::Misses;
use super::selection::{Condition, Selection};
use super::through::Meeting;
use crate::interpret::{Replay, Settings, Tools};
use crate::program::Program;
use crate::search::Searcher;

pub(super) struct Selector<'a> {
    /// Each with the settings that a game is played under to test it, if it must be.
    conditions: Vec<(&'a Condition, Settings)>,
    searcher: &'a Searcher,
    scratch: Replay,
    /// Kept until a game is selected, after which nobody asks why none was.
    pub misses: Option<Misses>,
}

impl<'a> Selector<'a> {
    pub fn new(selection: &'a Selection, tools: Tools<'a>) -> Selector<'a> {
        let with_settings = |condition: &'a Condition| match condition {
            Condition::Through(through) => (condition, through.settings(&tools.settings.limits)),
            _ => (condition, Settings::default()),
        };
        let conditions = selection.conditions.iter().map(with_settings).collect();
        Selector {
            conditions,
            searcher: tools.searcher,
            scratch: Replay::new(),
            misses: Some(Misses::default()),
        }
    }

    /// Where only some of the game's cases are wanted, it leaves the others out.
    #[inline]
    pub fn judge(&mut self, program: &mut Program) -> Meeting {
        let mut meeting = Meeting::Reached;
        for (index, (condition, settings)) in self.conditions.iter().enumerate() {
            if meeting != Meeting::Reached
                && self.misses.as_ref().is_none_or(|misses| misses.has_matched(index))
            {
                continue;
            }
            let found =
                test(condition, program, Tools { settings, searcher: self.searcher }, &mut self.scratch);
            if let Some(misses) = &mut self.misses {
                misses.note(index, condition, program, found == Meeting::Reached);
            }
            if meeting == Meeting::Reached {
                meeting = found;
            }
        }
        if meeting == Meeting::Reached {
            self.misses = None;
        }
        meeting
    }
}

fn test(condition: &Condition, program: &mut Program, tools: Tools, scratch: &mut Replay) -> Meeting {
    let holds = match condition {
        Condition::Through(through) => return through.meets(program, tools, scratch),
        Condition::Tag(test) => test.holds(program),
        Condition::Player(name) => name.side_in(program).is_some(),
        Condition::Title(text) => {
            let is_wanted = |title: &str| title.to_lowercase().contains(text);
            program.title.as_deref().is_some_and(is_wanted) || program.select_cases(is_wanted)
        }
    };
    if holds { Meeting::Reached } else { Meeting::Missed }
}
