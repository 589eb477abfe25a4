//! One thread's part in answering a question, and its reasons to stop.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::abdada::Abdada;
use super::bound::{Bound, Selectivity};
use super::game::{Board, Game};
use super::lookahead::Lookahead;
use super::memory::Scratch;
use super::shallow::Shallow;
use super::table::Table;
use crate::search::{SearchBudget, Searcher};

/// Whether the score of `board`, which has a move, is above `alpha`.
#[derive(Clone, Copy)]
pub(super) struct NullWindowTest {
    pub board: Board,
    pub alpha: i32,
    pub selectivity: Selectivity,
    /// The move to try first.
    pub hint: u8,
}

/// What the threads on one position share.
#[derive(Clone, Copy)]
pub(super) struct Context<'a, G> {
    pub game: G,
    pub table: Table<'a>,
    pub searcher: &'a Searcher,
    pub budget: &'a SearchBudget,
    /// What they have spent of it together.
    pub nodes: &'a AtomicU64,
}

impl<G> Context<'_, G> {
    /// Counts one thread's latest nodes. False means stop.
    pub fn spend(&self, nodes: u64) -> bool {
        self.budget.allows(self.nodes.fetch_add(nodes, Relaxed) + nodes)
    }
}

/// Why a search unwinds. It stores nothing on the way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Interruption {
    /// The budget is spent.
    Stopped,
    /// A thread has been lent: ask again with its help.
    HelpArrived,
    /// Another thread answered the whole question.
    Finished,
    /// Another thread answered for the position at this place in the worker's `path`.
    Overtaken(usize, Bound),
}

pub(super) struct Worker<'a, G> {
    pub context: Context<'a, G>,
    pub selectivity: Selectivity,
    pub shallow: Shallow<'a, G>,
    pub lookahead: Lookahead<'a, G>,
    pub team: Option<&'a Abdada>,
    /// The positions being searched that the team may also be searching, each with its `alpha`.
    pub path: Vec<(Board, i32)>,
    pub wants_help: bool,
    pub deep_nodes: u64,
    reported_nodes: u64,
}

const NODES_BETWEEN_POLLS: u64 = if cfg!(test) { 64 } else { 4096 };

impl<'a, G: Game> Worker<'a, G> {
    pub fn new(context: Context<'a, G>, scratch: &'a mut Scratch, selectivity: Selectivity) -> Self {
        Worker {
            context,
            selectivity,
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
        self.context.spend(fresh)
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
            if let Some(bound) = self.context.table.get(board).answer(alpha, self.selectivity) {
                return Err(Interruption::Overtaken(place, bound));
            }
        }
        Ok(())
    }
}
