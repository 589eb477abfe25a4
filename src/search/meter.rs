//! Counting one search's nodes, and telling it when to stop.

use super::{Deadline, Searcher};

/// The search ran out of time or nodes. It unwinds with `?`, so nothing unproved is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stopped;

const NODES_BETWEEN_CHECKS: u64 = 512;

pub(super) struct Meter<'a> {
    clock: Option<(&'a Searcher, Deadline)>,
    nodes: u64,
    reported: u64,
    next_check: u64,
    node_limit: u64,
}

impl<'a> Meter<'a> {
    pub fn until(searcher: &'a Searcher, deadline: Deadline) -> Meter<'a> {
        Meter { clock: Some((searcher, deadline)), ..Meter::of_nodes(u64::MAX) }
    }

    /// Stops at the same point on every machine.
    pub fn of_nodes(node_limit: u64) -> Meter<'a> {
        Meter { clock: None, nodes: 0, reported: 0, next_check: 0, node_limit }
    }

    /// The same meter, stopping also after so many nodes.
    pub fn limited(mut self, node_limit: u64) -> Meter<'a> {
        self.node_limit = node_limit;
        self
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    #[inline]
    pub fn count(&mut self, nodes: u64) -> Result<(), Stopped> {
        self.nodes += nodes;
        if self.nodes < self.next_check { Ok(()) } else { self.check() }
    }

    /// Runs a side search that may use only so many of the nodes.
    pub fn allowing<T>(&mut self, nodes: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let node_limit = self.node_limit;
        self.node_limit = node_limit.min(self.nodes.saturating_add(nodes));
        let found = search(self);
        self.node_limit = node_limit;
        found
    }

    #[cold]
    fn check(&mut self) -> Result<(), Stopped> {
        if !self.report() || self.nodes > self.node_limit {
            return Err(Stopped);
        }
        self.next_check = self.nodes + NODES_BETWEEN_CHECKS;
        Ok(())
    }

    fn report(&mut self) -> bool {
        let fresh = self.nodes - std::mem::replace(&mut self.reported, self.nodes);
        self.clock.is_none_or(|(searcher, deadline)| searcher.may_continue(fresh, deadline))
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.report();
    }
}
