//! One thread's part in answering a question, and its reasons to stop.

use super::game::{Board, Game};
use super::lookahead::Lookahead;
use super::memory::Scratch;
use super::shallow::Shallow;
use super::table::Table;
use super::team::Team;
use super::verdict::{Rigour, Verdict};
use crate::search::{Deadline, Searcher};

/// Whether the score of `board`, which has a move, is above `alpha`.
#[derive(Clone, Copy)]
pub(super) struct Question {
    pub board: Board,
    pub alpha: i32,
    pub rigour: Rigour,
    /// The move to try first.
    pub hint: u8,
}

/// What the threads on one position share.
#[derive(Clone, Copy)]
pub(super) struct Context<'a, G> {
    pub game: G,
    pub table: Table<'a>,
    pub searcher: &'a Searcher,
    pub deadline: Deadline,
}

/// Why a search unwinds. It stores nothing on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Interruption {
    /// The deadline passed, or the run was cancelled.
    Stopped,
    /// A thread has been lent: ask again with its help.
    HelpArrived,
    /// Another thread answered the whole question.
    Finished,
    /// Another thread answered for the position at this place in the worker's `path`.
    Overtaken(usize, Verdict),
}

pub(super) struct Worker<'a, G> {
    pub context: Context<'a, G>,
    pub rigour: Rigour,
    pub shallow: Shallow<'a, G>,
    pub lookahead: Lookahead<'a, G>,
    pub team: Option<&'a Team>,
    /// The positions being searched that the team may also be searching, each with its `alpha`.
    pub path: Vec<(Board, i32)>,
    pub wants_help: bool,
    pub deep_nodes: u64,
    reported_nodes: u64,
}

const NODES_BETWEEN_POLLS: u64 = 4096;

impl<'a, G: Game> Worker<'a, G> {
    pub fn new(context: Context<'a, G>, scratch: &'a mut Scratch, rigour: Rigour) -> Self {
        Worker {
            context,
            rigour,
            shallow: Shallow::new(context.game, &mut scratch.endings),
            lookahead: Lookahead::new(context.game, &mut scratch.guesses),
            team: None,
            path: Vec::new(),
            wants_help: false,
            deep_nodes: 0,
            reported_nodes: 0,
        }
    }

    #[inline(always)]
    pub fn nodes(&self) -> u64 {
        self.deep_nodes + self.shallow.nodes + self.lookahead.nodes
    }

    #[inline(always)]
    pub fn poll(&mut self) -> Result<(), Interruption> {
        if self.nodes() - self.reported_nodes < NODES_BETWEEN_POLLS { Ok(()) } else { self.look_around() }
    }

    /// Adds the latest nodes to the run's count. False means stop.
    pub fn report(&mut self) -> bool {
        let fresh = self.nodes() - self.reported_nodes;
        self.reported_nodes += fresh;
        self.context.searcher.may_continue(fresh, self.context.deadline)
    }

    #[cold]
    fn look_around(&mut self) -> Result<(), Interruption> {
        if !self.report() {
            return Err(Interruption::Stopped);
        }
        if self.team.is_some_and(|team| team.result.get().is_some()) {
            return Err(Interruption::Finished);
        }
        if self.wants_help && self.context.searcher.has_spare_thread() {
            return Err(Interruption::HelpArrived);
        }
        for (place, &(board, alpha)) in self.path.iter().enumerate() {
            if let Some(verdict) = self.context.table.get(board).answer(alpha, self.rigour) {
                return Err(Interruption::Overtaken(place, verdict));
            }
        }
        Ok(())
    }
}
