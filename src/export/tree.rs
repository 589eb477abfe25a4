//! A game's branches as variations: each is an alternative to one move.

use super::{Loss, Losses, Record};
use crate::interpret::Event;
use crate::rules::{Move, Player, State};

pub(super) struct Node {
    pub by: Player,
    pub played: Move,
    /// Lines that are played instead of this move. Their own first moves have none.
    pub alternatives: Vec<Vec<Node>>,
}

pub(super) fn main_line(record: &Record, losses: &mut Losses) -> Vec<Node> {
    losses.note(Loss::BranchTitles, record.program.branches.iter().any(|branch| branch.title.is_some()));
    line(
        &mut record.recording.0.as_deref().unwrap_or_default().iter(),
        record.program.start().mover(),
        losses,
    )
}

/// Takes the events up to the end of the branch that is open.
fn line(events: &mut std::slice::Iter<Event>, mut by: Player, losses: &mut Losses) -> Vec<Node> {
    let (mut nodes, mut alternatives) = (Vec::new(), Vec::new());
    while let Some(event) = events.next() {
        match *event {
            Event::Moved(played) => {
                nodes.push(Node { by, played, alternatives: std::mem::take(&mut alternatives) });
                by = by.opponent();
            }
            Event::BranchOpened(_) => {
                let mut branch = line(events, by, losses);
                if let Some(first) = branch.first_mut() {
                    let siblings = std::mem::take(&mut first.alternatives);
                    alternatives.push(branch);
                    alternatives.extend(siblings);
                }
            }
            Event::BranchClosed => break,
            _ => {}
        }
    }
    losses.note(Loss::TrailingBranches, !alternatives.is_empty());
    nodes
}
