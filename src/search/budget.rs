//! What a search may spend: time and nodes, until it is cancelled. Every solver counts against this.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Bounds, Cancel, LiveSearch};

/// The budget is spent. A search unwinds with `?`, so nothing unproved is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stopped;

const NODES_BETWEEN_CHECKS: u64 = 512;

/// What each question is allowed. The default is no limit.
#[derive(Clone, Debug, Default)]
pub(crate) struct Limits {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub cancel: Cancel,
    /// If this is set, explaining an answer is limited by nodes and not by the clock, and gets at least so many.
    pub nodes_to_explain: Option<u64>,
}

impl Limits {
    /// The budget of a question that is put now.
    pub fn budget(&self) -> SearchBudget {
        SearchBudget {
            cancel: Some(self.cancel.clone()),
            nodes_to_explain: self.nodes_to_explain,
            deadline: self.time.and_then(|time| Instant::now().checked_add(time)),
            ..SearchBudget::of_nodes(self.nodes.unwrap_or(u64::MAX))
        }
    }
}

#[derive(Debug)]
pub(crate) struct SearchBudget {
    cancel: Option<Cancel>,
    deadline: Option<Instant>,
    node_limit: u64,
    pub(super) nodes_to_explain: Option<u64>,
    nodes: u64,
    next_check: u64,
    live: Option<Arc<LiveSearch>>,
    /// Spent by the question before this share of it.
    earlier_nodes: u64,
    /// What turns the search's bounds into the watched position's, while it is about that one.
    view: Option<fn(Bounds) -> Bounds>,
}

impl SearchBudget {
    #[cfg(test)]
    pub fn unlimited() -> SearchBudget {
        SearchBudget::of_nodes(u64::MAX)
    }

    /// On one thread, this stops at the same point on every machine.
    pub fn of_nodes(node_limit: u64) -> SearchBudget {
        SearchBudget {
            cancel: None,
            deadline: None,
            node_limit,
            nodes_to_explain: None,
            nodes: 0,
            next_check: 0,
            live: None,
            earlier_nodes: 0,
            view: None,
        }
    }

    #[cfg(test)]
    pub fn of_time(time: Duration) -> SearchBudget {
        Limits { time: Some(time), ..Limits::default() }.budget()
    }

    /// From now on `live` is told the nodes, and until `stop_showing_bounds` the bounds.
    pub fn watched_by(self, live: Arc<LiveSearch>) -> SearchBudget {
        SearchBudget { live: Some(live), view: Some(|bounds| bounds), ..self }
    }

    pub(super) fn show(&self, bounds: Bounds) {
        self.live.iter().zip(self.view).for_each(|(live, view)| live.prove(view(bounds)));
    }

    pub(super) fn stop_showing_bounds(&mut self) {
        self.view = None;
    }

    /// Runs a search of the position after a forced pass.
    pub(super) fn turned<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        self.view = self.view.and(Some(Bounds::negated));
        search(self)
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn is_out_of_nodes(&self) -> bool {
        self.nodes > self.node_limit
    }

    pub fn is_spent(&self) -> bool {
        !self.allows(0)
    }

    /// Whether work may go on after `more` nodes, which threads that share the budget count themselves.
    pub(super) fn allows(&self, more: u64) -> bool {
        if let Some(live) = &self.live {
            live.count(self.earlier_nodes + self.nodes + more);
        }
        self.nodes + more <= self.node_limit
            && !self.cancel.as_ref().is_some_and(Cancel::is_cancelled)
            && self.deadline.is_none_or(|end| Instant::now() < end)
    }

    #[inline]
    pub(super) fn count(&mut self, nodes: u64) -> Result<(), Stopped> {
        self.nodes += nodes;
        if self.nodes < self.next_check { Ok(()) } else { self.check() }
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stopped> {
        if self.is_spent() {
            return Err(Stopped);
        }
        self.next_check = self.nodes + NODES_BETWEEN_CHECKS;
        Ok(())
    }

    /// Ends the budget after `time` from now, if it would not end sooner.
    pub fn end_within(&mut self, time: Duration) {
        self.deadline = self.deadline.into_iter().chain(Instant::now().checked_add(time)).min();
    }

    /// The same, after so many more nodes.
    pub(super) fn end_after(&mut self, nodes: u64) {
        self.node_limit = self.node_limit.min(self.nodes.saturating_add(nodes));
    }

    /// Runs a side search that may use only so many of the nodes.
    pub(super) fn allowing<T>(&mut self, nodes: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let node_limit = self.node_limit;
        self.node_limit = node_limit.min(self.nodes.saturating_add(nodes));
        let found = search(self);
        self.node_limit = node_limit;
        found
    }

    /// How long it lasts from now, if time limits it.
    pub(super) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// Sets when it ends, and gives the old end, so that a part of a search can be given less time.
    pub(super) fn replace_deadline(&mut self, deadline: Option<Instant>) -> Option<Instant> {
        std::mem::replace(&mut self.deadline, deadline)
    }

    /// Runs a search on a budget of its own, which is paid for from this one.
    pub(super) fn sharing<T>(&mut self, nodes: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let left = self.node_limit.saturating_sub(self.nodes);
        let mut share = SearchBudget {
            cancel: self.cancel.clone(),
            live: self.live.clone(),
            earlier_nodes: self.earlier_nodes + self.nodes,
            node_limit: nodes.min(left),
            nodes: 0,
            next_check: 0,
            ..*self
        };
        let found = search(&mut share);
        self.nodes += share.nodes;
        found
    }

    /// A budget with the same deadline, and nodes of its own.
    pub fn part_of(&self, nodes: u64) -> SearchBudget {
        SearchBudget {
            cancel: self.cancel.clone(),
            deadline: self.deadline,
            ..SearchBudget::of_nodes(nodes.min(self.node_limit))
        }
    }

    /// Runs a search that may use half of the time and nodes that are left.
    pub fn sharing_half<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let time_left = self.deadline.map(|end| end.saturating_duration_since(Instant::now()));
        self.sharing(self.node_limit.saturating_sub(self.nodes) / 2, |half| {
            if let Some(left) = time_left {
                half.end_within(left / 2);
            }
            search(half)
        })
    }
}
