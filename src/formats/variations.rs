//! A game's branches as variations: each is an alternative to one move.

use super::{Loss, Losses, Record};
use crate::interpret::{Event, SetUpCases};
use crate::language::{Note, Program};
use crate::rules::{Move, Passing, Player, Rules, State};

pub(super) struct Variation {
    /// What is said before its first move.
    pub opening: Note,
    pub nodes: Vec<Node>,
}

pub(super) struct Node {
    pub by: Player,
    pub played: Move,
    pub said: Note,
    /// Lines that are played instead of this move. Their own first moves have none.
    pub alternatives: Vec<Variation>,
}

pub(super) fn main_line(record: &Record, losses: &mut Losses) -> Variation {
    let program = record.program;
    let mut set_up_cases = SetUpCases::default();
    let mut events = record.recording.0.clone().unwrap_or_default();
    events.retain(|&event| !set_up_cases.hold(event, program));
    losses.note(Loss::SetUpCases, program.branches.iter().any(|branch| branch.setup.is_some()));
    losses.note(Loss::BranchTitles, program.branches.iter().any(|branch| branch.title.is_some()));
    line(&mut events.iter(), program.start().mover(), program, losses)
}

/// Takes the events up to the end of the branch that is open.
fn line(
    events: &mut std::slice::Iter<Event>,
    mut by: Player,
    program: &Program,
    losses: &mut Losses,
) -> Variation {
    let mut opening = Note::blank(0);
    let mut nodes = Vec::<Node>::new();
    let mut alternatives = Vec::new();
    while let Some(event) = events.next() {
        let said = nodes.last_mut().map_or(&mut opening, |node| &mut node.said);
        match *event {
            Event::Moved(played) => {
                nodes.push(Node {
                    by,
                    played,
                    said: Note::blank(0),
                    alternatives: std::mem::take(&mut alternatives),
                });
                by = by.opponent();
            }
            Event::Annotated(action) => said.add(action, program),
            Event::Resigned(_) => losses.note(Loss::Resignations, true),
            Event::BranchOpened(_) => {
                let mut branch = line(events, by, program, losses);
                match branch.nodes.first_mut() {
                    Some(first) => {
                        let siblings = std::mem::take(&mut first.alternatives);
                        alternatives.push(branch);
                        alternatives.extend(siblings);
                    }
                    None => losses.note(Loss::EmptyBranches, true),
                }
            }
            Event::BranchClosed => break,
            Event::Started | Event::Claimed(..) | Event::Shown => {}
        }
    }
    losses.note(Loss::TrailingBranches, !alternatives.is_empty());
    Variation { opening, nodes }
}

impl Variation {
    /// A variation must have a move to replace, and a last pass is implied by nothing.
    pub fn is_implied_pass(&self, index: usize, rules: Rules) -> bool {
        let node = &self.nodes[index];
        let is_bare = node.alternatives.is_empty() && node.said == Note::blank(0);
        let is_forced = node.played == Move::Pass && rules.passing() == Passing::WhenStuck;
        is_forced && is_bare && index > 0 && index + 1 < self.nodes.len()
    }
}
