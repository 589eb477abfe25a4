//! Reaching a Reversi position, by meeting in the middle.
//!
//! The search forwards keeps every position that could still lead to the target. The search
//! backwards keeps only the likeliest at each ply, and starts again wider if it misses. When it has
//! had to drop none, a miss is a disproof.

use super::discs::{Discs, flippable, placeable};
use super::oddness::oddness;
use super::squares::Squares;
use super::{Failure, Obstacle};
use crate::rules::{Grid, Player, Position, Square};
use crate::search::budget::{SearchBudget, Stopped};

const FIRST_WIDTH: usize = 64;
const MEMORY_BYTES: usize = 128 << 20;

/// Keeps each sort, which cannot be stopped half way, to a small part of a second.
const WIDEST: usize = 1 << 18;

/// A position, and the index of the one that it came from in the layer before.
#[derive(Clone, Copy)]
struct Node<S> {
    discs: Discs<S>,
    parent: u32,
    /// Lower is likelier to have come from a game.
    oddness: i32,
}

/// Positions with the same number of discs.
type Layer<S> = Vec<Node<S>>;

struct Search<S> {
    board: S,
    centre: S,
    target: Discs<S>,
    /// From the start. Each layer is complete, and sorted by its discs.
    forwards: Vec<Layer<S>>,
}

/// The squares in an order that they could have been played in.
pub(super) fn placements<S: Squares>(
    position: &Position,
    budget: &mut SearchBudget,
) -> Result<Vec<Square>, Failure> {
    let start = Discs::<S>::of(&position.rules().start());
    let target = Discs::of(position);
    let board = S::from_grid(Grid::full(position.rules().size()));
    let centre = start.filled();
    if let Some(square) = centre.without(target.filled()).each().next() {
        return Err(Obstacle::EmptyCentre(square).into());
    }
    if let Some(square) = target.filled().without(placeable(target.filled(), centre)).each().next() {
        return Err(Obstacle::Unplaceable(square).into());
    }
    let mut search =
        Search { board, centre, target, forwards: vec![vec![Node { discs: start, parent: 0, oddness: 0 }]] };
    let widest = WIDEST.min(MEMORY_BYTES / size_of::<Node<S>>() / (search.plies() + 8));
    let mut width = FIRST_WIDTH;
    loop {
        if let Some(squares) = search.meet(width, budget)? {
            return Ok(squares);
        }
        if width >= widest {
            return Err(Failure::GaveUp);
        }
        width = widest.min(4 * width);
    }
}

impl<S: Squares> Search<S> {
    fn plies(&self) -> usize {
        self.target.filled().count() as usize - 4
    }

    fn meet(&mut self, width: usize, budget: &mut SearchBudget) -> Result<Option<Vec<Square>>, Failure> {
        let ends = self.target.before_any_pass(self.board);
        let mut backwards =
            vec![ends.map(|discs| Node { discs, parent: 0, oddness: 0 }).collect::<Layer<S>>()];
        let mut is_complete = true;
        while self.forwards.len() + backwards.len() - 2 < self.plies() {
            let early = &self.forwards[self.forwards.len() - 1];
            let late = &backwards[backwards.len() - 1];
            if early.is_empty() {
                return Err(Obstacle::Exhausted.into());
            }
            if early.len() < late.len().min(width / 2) {
                let layer = self.step_forwards(early, budget)?;
                self.forwards.push(layer);
                continue;
            }
            let layer = self.step_back(late, width, &mut is_complete, budget)?;
            if layer.is_empty() && backwards.len() == 1 {
                return Err(Obstacle::NoLastMove.into());
            }
            backwards.push(layer);
        }
        match self.join(&backwards) {
            None if is_complete && self.plies() == 0 => Err(Obstacle::NoLastMove.into()),
            None if is_complete => Err(Obstacle::Exhausted.into()),
            found => Ok(found),
        }
    }

    fn step_forwards(&self, layer: &Layer<S>, budget: &mut SearchBudget) -> Result<Layer<S>, Stopped> {
        let filled = self.target.filled();
        let target_x = self.target.of_side(Player::X);
        let mut next = Vec::new();
        for (parent, node) in (0..).zip(layer) {
            for discs in node.discs.successors(self.board, filled) {
                budget.count(1)?;
                let wrong = (discs.of_side(Player::X) ^ target_x) & discs.filled();
                if wrong.without(flippable(filled, filled ^ discs.filled())) == S::NONE {
                    next.push(Node { discs, parent, oddness: 0 });
                }
            }
        }
        next.sort_unstable_by_key(|node| node.discs);
        next.dedup_by_key(|node| node.discs);
        Ok(next)
    }

    fn step_back(
        &self,
        layer: &Layer<S>,
        width: usize,
        is_complete: &mut bool,
        budget: &mut SearchBudget,
    ) -> Result<Layer<S>, Stopped> {
        let mut earlier = Vec::new();
        let mut cut_off = i32::MAX;
        let mut trim = |nodes: &mut Layer<S>| {
            nodes.sort_unstable_by_key(|node| (node.oddness, node.discs));
            nodes.dedup_by_key(|node| node.discs);
            let dropped = nodes.get(width).map_or(i32::MAX, |node| node.oddness);
            *is_complete &= nodes.len() <= width;
            nodes.truncate(width);
            dropped
        };
        for (parent, node) in (0..).zip(layer) {
            for square in (node.discs.other.without(self.centre)).each() {
                budget.count(1)?;
                let filled = node.discs.filled() ^ S::only(square);
                let mut is_possible = None;
                node.discs.take_back(square, &mut |before| {
                    budget.count(1)?;
                    if !*is_possible.get_or_insert_with(|| placeable(filled, self.centre) == filled) {
                        return Ok(());
                    }
                    let oddness = oddness(before, self.centre);
                    if oddness < cut_off {
                        earlier.extend(before.before_any_pass(self.board).map(|discs| Node {
                            discs,
                            parent,
                            oddness,
                        }));
                    }
                    if earlier.len() >= 2 * width {
                        cut_off = cut_off.min(trim(&mut earlier));
                    }
                    Ok(())
                })?;
            }
        }
        trim(&mut earlier);
        earlier.shrink_to_fit();
        Ok(earlier)
    }

    fn join(&self, backwards: &[Layer<S>]) -> Option<Vec<Square>> {
        let early = self.forwards.last()?;
        let late = backwards.last()?;
        let find = |node: &Node<S>| early.binary_search_by_key(&node.discs, |node| node.discs).ok();
        let (from, to) = late.iter().enumerate().find_map(|(to, node)| Some((find(node)?, to)))?;
        let mut squares = trail(&self.forwards, from);
        squares.reverse();
        squares.extend(trail(backwards, to));
        Some(squares)
    }
}

/// The squares that change on the way from a node of the last layer to the first layer.
fn trail<S: Squares>(layers: &[Layer<S>], mut index: usize) -> Vec<Square> {
    let steps = layers.windows(2).rev().flat_map(|pair| {
        let node = pair[1][index];
        index = node.parent as usize;
        (node.discs.filled() ^ pair[0][index].discs.filled()).each()
    });
    steps.collect()
}
