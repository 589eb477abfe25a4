//! Watching the fold, so that nothing has to play a game's moves again.

use crate::language::{Action, Program, Status};
use crate::rules::{Move, Player, State};

/// What happens as a game runs, branches included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Event {
    Started,
    Moved(Move),
    Resigned(Player),
    /// With an index into the program's branches.
    BranchOpened(u32),
    /// The state is again the one before the branch.
    BranchClosed,
    /// With an index into the program's expectations, and how it fared unless it was skipped.
    Claimed(u32, Option<Status>),
    Shown,
    /// A mark, a note or a label.
    Annotated(Action),
}

pub(crate) trait Observer {
    /// `state` is the game's after the event, `plies` from its start.
    fn see(&mut self, event: Event, state: &impl State, plies: usize);
}

/// Nobody watches, and the calls compile to nothing.
impl Observer for () {
    #[inline(always)]
    fn see(&mut self, _: Event, _: &impl State, _: usize) {}
}

/// Keeps every event.
impl Observer for Vec<Event> {
    #[inline]
    fn see(&mut self, event: Event, _: &impl State, _: usize) {
        self.push(event);
    }
}

/// Shows another observer the main line alone.
pub(crate) struct MainLine<O> {
    pub observer: O,
    open_branches: usize,
}

impl<O> MainLine<O> {
    pub fn new(observer: O) -> MainLine<O> {
        MainLine { observer, open_branches: 0 }
    }
}

impl<O: Observer> Observer for MainLine<O> {
    #[inline(always)]
    fn see(&mut self, event: Event, state: &impl State, plies: usize) {
        match event {
            Event::BranchOpened(_) => self.open_branches += 1,
            Event::BranchClosed => self.open_branches -= 1,
            _ if self.open_branches == 0 => self.observer.see(event, state, plies),
            _ => {}
        }
    }
}

impl<O: Observer> Observer for Option<O> {
    #[inline(always)]
    fn see(&mut self, event: Event, state: &impl State, plies: usize) {
        if let Some(observer) = self {
            observer.see(event, state, plies);
        }
    }
}

impl<O: Observer> Observer for &mut O {
    #[inline(always)]
    fn see(&mut self, event: Event, state: &impl State, plies: usize) {
        O::see(self, event, state, plies);
    }
}

impl<A: Observer, B: Observer> Observer for (A, B) {
    #[inline(always)]
    fn see(&mut self, event: Event, state: &impl State, plies: usize) {
        self.0.see(event, state, plies);
        self.1.see(event, state, plies);
    }
}

/// Tells of each event in turn whether it is of a case with a position of its own. Such a case is no line of
/// its game, so a tree of moves has no place for it.
#[derive(Default)]
pub(crate) struct SetUpCases {
    open_branches: usize,
}

impl SetUpCases {
    pub fn hold(&mut self, event: Event, program: &Program) -> bool {
        let was_inside = self.open_branches > 0;
        match event {
            Event::BranchOpened(branch)
                if was_inside || program.branches[branch as usize].setup.is_some() =>
            {
                self.open_branches += 1
            }
            Event::BranchClosed if was_inside => self.open_branches -= 1,
            _ => {}
        }
        was_inside || self.open_branches > 0
    }
}
