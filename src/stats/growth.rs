//! Counts the replies at each position of a tree.
//!
//! A game may reach a position by any order of moves, so none is dropped for leaving the tree. They all advance
//! together, a piece at a time. Games that have begun alike are one group, whose moves are played only once.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::Range;

use super::beginnings::{Beginnings, pieces_on};
use super::tree::{Node, Reply};
use super::{StatsRow, TreeOptions};
use crate::archive::Through;
use crate::interpreter::{Error, ErrorKind};
use crate::rules::{BoardKey, Move, Position, State};
use crate::text::grouped;

/// Games that have the same start and the same first `plies`, which lead to `position`.
struct Group {
    position: Position,
    games: Range<usize>,
    plies: usize,
}

/// A node whose replies are still to be counted.
struct Bud {
    node: usize,
    position: Position,
    /// How many lines lead to it. Each of them repeats its rows.
    lines: u64,
}

pub(super) struct Growth<'a> {
    games: &'a Beginnings,
    options: TreeOptions,
    /// By their pieces and their depth, so that each is taken after all that lead to it.
    buds: BTreeMap<(u32, usize, BoardKey), Bud>,
    nodes: Vec<Node>,
    rows: u64,
}

impl Growth<'_> {
    /// The nodes of the tree, with the root first. `starts` are as [`Beginnings::sort`] gives them.
    pub fn nodes(
        games: &Beginnings,
        starts: Vec<(Position, Range<usize>)>,
        root: Position,
        options: TreeOptions,
    ) -> Result<Vec<Node>, Error> {
        let mut growth = Growth { games, options, buds: BTreeMap::new(), nodes: Vec::new(), rows: 0 };
        growth.node_for(root, 0, 1);
        let through = Through::new(root);
        let mut waiting: BTreeMap<u32, Vec<Group>> = BTreeMap::new();
        for (position, games) in starts.into_iter().filter(|(start, _)| through.fits(start.rules())) {
            waiting.entry(pieces_on(&position)).or_default().push(Group { position, games, plies: 0 });
        }
        while !growth.buds.is_empty()
            && let Some((pieces, mut groups)) = waiting.pop_first()
        {
            growth.add_passes(&mut groups);
            growth.count_level(pieces, &groups)?;
            let mut next = groups.iter().flat_map(|group| growth.continuations(group, false)).peekable();
            if next.peek().is_some() {
                waiting.entry(pieces + 1).or_default().extend(next);
            }
        }
        Ok(growth.nodes)
    }

    /// The groups that this one becomes by a pass, or else by a placement.
    fn continuations(&self, group: &Group, by_pass: bool) -> impl Iterator<Item = Group> {
        self.games.split(group.games.clone(), group.plies).filter_map(move |(played, games)| {
            let played = played.filter(|&played| (played == Move::Pass) == by_pass)?;
            Some(Group { position: group.position.play(played).ok()?, games, plies: group.plies + 1 })
        })
    }

    /// A second pass in a row would end the game, so one round finds them all.
    fn add_passes(&self, groups: &mut Vec<Group>) {
        let passed = groups.iter().flat_map(|group| self.continuations(group, true));
        groups.extend(passed.filter(|group| group.position.passes() < 2).collect::<Vec<_>>());
    }

    /// Counts the replies of every bud with so many pieces. The `groups` are all that have them.
    fn count_level(&mut self, pieces: u32, groups: &[Group]) -> Result<(), Error> {
        let mut by_key: Vec<(BoardKey, &Group)> =
            groups.iter().map(|group| (group.position.board_key(), group)).collect();
        by_key.sort_unstable_by_key(|&(key, _)| key);
        while let Some(entry) = self.buds.first_entry().filter(|entry| entry.key().0 <= pieces) {
            let ((_, depth, _), bud) = entry.remove_entry();
            let mut counted = Vec::from_iter(self.replies_at(&bud.position, &by_key));
            counted.retain(|(_, results)| results.games > 0);
            for (played, mut results) in counted {
                self.nodes[bud.node].total.add(&results);
                if results.games >= self.options.min_games {
                    results.key = played.map(|played| bud.position.rules().name(played).to_string());
                    let after = played.and_then(|played| bud.position.play(played).ok());
                    let next = after.and_then(|after| self.node_for(after, depth + 1, bud.lines));
                    self.nodes[bud.node].replies.push(Reply { played, results, next });
                    self.rows += bud.lines;
                }
            }
            let rank = |reply: &Reply| {
                (Reverse(reply.results.games), reply.played.is_none(), reply.results.key.clone())
            };
            self.nodes[bud.node].replies.sort_by_cached_key(rank);
            if self.rows > TreeOptions::MOST_ROWS {
                let limit = grouped(TreeOptions::MOST_ROWS);
                let advice =
                    format!("the tree has more than {limit} rows; raise --min-games or lower --depth");
                return Err(Error::new(ErrorKind::Usage, advice));
            }
        }
        Ok(())
    }

    /// Each reply is turned as the position is. Of those that its symmetry makes alike, the first stands for all.
    fn replies_at(
        &self,
        position: &Position,
        by_key: &[(BoardKey, &Group)],
    ) -> BTreeMap<Option<Move>, StatsRow> {
        let mut twins = Vec::from_iter(position.twin_keys());
        twins.sort_unstable_by_key(|&(key, _)| key);
        let mut replies = BTreeMap::<_, StatsRow>::new();
        for alike in twins.chunk_by(|one, other| one.0 == other.0) {
            let wanted = alike[0].0;
            let from_there = &by_key[by_key.partition_point(|&(key, _)| key < wanted)..];
            for (_, group) in from_there.iter().take_while(|&&(key, _)| key == wanted) {
                for (played, games) in self.games.split(group.games.clone(), group.plies) {
                    let turned = |played| {
                        alike
                            .iter()
                            .map(|(_, symmetry)| symmetry.inverse().apply(played, position.rules()))
                            .min()
                    };
                    let results = replies.entry(played.and_then(turned)).or_default();
                    let counted =
                        self.games.games(games).iter().filter(|game| played.is_some() || !game.is_refused);
                    for game in counted {
                        results.add(&StatsRow::of_game(game.result, game.side));
                    }
                }
            }
        }
        replies
    }

    /// The node of a position that so many more `lines` lead to, unless the tree ends there.
    fn node_for(&mut self, position: Position, depth: usize, lines: u64) -> Option<usize> {
        if depth > 0 && (depth >= self.options.depth || position.has_ended()) {
            return None;
        }
        let bud = self.buds.entry((pieces_on(&position), depth, position.board_key())).or_insert_with(|| {
            self.nodes.push(Node::default());
            Bud { node: self.nodes.len() - 1, position, lines: 0 }
        });
        bud.lines += lines;
        Some(bud.node)
    }
}
