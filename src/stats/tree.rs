//! A tree of openings: the replies from a position, the replies to those, and so on.

use std::fmt;

use super::StatsRow;
use super::beginnings::{Beginnings, pieces_on};
use super::growth::Growth;
use super::words::{Columns, ENDS_HERE};
use crate::archive::{Input, Tally};
use crate::game::Game;
use crate::interpreter::{Error, ErrorKind, Interpreter, Notice};
use crate::language::{Program, Status};
use crate::rules::{Move, Position};
use crate::text::{Span, counted};

/// How far [`Interpreter::opening_tree`] goes.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TreeOptions {
    /// In plies from the root.
    pub depth: usize,
    /// A reply with fewer games is left out, with all that follows it.
    pub min_games: u64,
}

impl TreeOptions {
    /// The greatest depth, which is about as far as a script's branches may nest.
    pub const MOST_PLIES: usize = 60;
    /// A tree with more rows is refused.
    pub const MOST_ROWS: u64 = 1_000_000;

    /// Every reply, to this depth.
    pub fn to_depth(depth: usize) -> TreeOptions {
        TreeOptions { depth, min_games: 1 }
    }
}

/// A position of the tree. Lines that transpose share it.
#[derive(Clone, Debug, Default)]
pub(super) struct Node {
    /// The most played first.
    pub replies: Vec<Reply>,
    /// Of all the games that reach it, also those whose replies are too rare to be shown.
    pub total: StatsRow,
}

#[derive(Clone, Debug)]
pub(super) struct Reply {
    /// `None` for the games that end here.
    pub played: Option<Move>,
    pub results: StatsRow,
    /// The index of the node after it, unless the tree ends there.
    pub next: Option<usize>,
}

/// What [`Interpreter::opening_tree`] counted. It displays as a table, with each reply under the move before it.
#[derive(Clone, Debug)]
#[must_use]
pub struct OpeningTree {
    root: Position,
    /// The root's comes first.
    pub(super) nodes: Vec<Node>,
    pub(super) columns: Columns,
    /// The selection's player, as it was written.
    pub(super) player: Option<String>,
    tally: Tally,
}

/// One reply in an [`OpeningTree`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TreeRow<'a> {
    /// The moves from the root, up to and including the reply. Games that end at a position have no reply.
    pub line: Vec<Move>,
    /// What [`Interpreter::stats`] gives for this reply, through the position before it.
    pub results: &'a StatsRow,
}

impl Interpreter {
    /// Counts the replies from the selection's position, or else from the start, and from each position after them.
    /// The input is read once. A game counts wherever it passes, by any order of moves and however it is turned.
    ///
    /// ```
    /// use plyscript::{Input, Interpreter, TreeOptions};
    ///
    /// let games = Input::bytes("club", "f5d6c3\nd3c5\nf5f6");
    /// let tree = Interpreter::new().opening_tree(games, TreeOptions::to_depth(2), drop)?;
    /// let rows: Vec<_> = tree.rows().map(|row| (row.line.len(), row.results.games)).collect();
    /// assert_eq!(rows, [(1, 3), (2, 2), (2, 1)]);
    /// # Ok::<(), plyscript::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no game reaches the root, if the tree would pass a limit of [`TreeOptions`], or if the work is cancelled.
    pub fn opening_tree<'a>(
        &self,
        input: impl Into<Input<'a>>,
        options: TreeOptions,
        notify: impl FnMut(Notice),
    ) -> Result<OpeningTree, Error> {
        if !(1..=TreeOptions::MOST_PLIES).contains(&options.depth) {
            return Err(Error::new(
                ErrorKind::Usage,
                format!("a tree is 1 to {} plies deep", TreeOptions::MOST_PLIES),
            ));
        }
        // A game that never reaches the root may still reach a position below it.
        let mut reader = self.clone();
        let through = reader.plan.selection.take_last_position();
        let player = self.plan.selection.first_player();
        let mut games = Beginnings::default();
        let tally = reader.count_results(
            input.into(),
            |game, runner, part: &mut Beginnings| {
                let run = runner.run(game, &mut ());
                if let Some((program, trace)) = run.played() {
                    let to_root = through.as_ref().map_or(0, pieces_on) as usize;
                    let side = player.and_then(|name| name.side_in(program));
                    part.add(program, trace, side, to_root + options.depth);
                }
                run
            },
            |part| games.append(part),
            notify,
        )?;

        let starts = games.sort();
        let root = through.or_else(|| starts.iter().map(|&(start, _)| start).min_by_key(pieces_on));
        let root =
            root.ok_or_else(|| Error::new(ErrorKind::Input, "no game is valid, so there is no tree"))?;
        let nodes = Growth::nodes(&games, starts, root, options)?;
        let total = nodes[0].total.clone();
        if total.games == 0 {
            let message = format!(
                "no game was selected: none reaches the position, which was read as {}",
                root.rules()
            );
            return Err(Error::new(ErrorKind::NothingSelected, message));
        }
        let columns = Columns { has_player: player.is_some(), is_standings: false, total };
        Ok(OpeningTree { root, nodes, columns, player: player.map(|name| name.written.clone()), tally })
    }
}

impl OpeningTree {
    /// The position that it grows from.
    pub fn root(&self) -> &Position {
        &self.root
    }

    /// Each reply, followed by all that grows from it. The most played come first.
    pub fn rows(&self) -> impl Iterator<Item = TreeRow<'_>> {
        let mut line = Vec::new();
        let mut open = vec![self.nodes[0].replies.iter()];
        std::iter::from_fn(move || {
            loop {
                let Some(reply) = open.last_mut()?.next() else {
                    open.pop();
                    continue;
                };
                line.truncate(open.len() - 1);
                line.extend(reply.played);
                open.extend(reply.next.map(|next| self.nodes[next].replies.iter()));
                return Some(TreeRow { line: line.clone(), results: &reply.results });
            }
        })
    }

    /// The worst of any game.
    pub fn status(&self) -> Status {
        self.tally.status()
    }

    /// The counts of the games that were read, whether or not they reach the root.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// How many games were met, and how many of them reach the root.
    pub fn summary(&self) -> String {
        match self.columns.total.games {
            all if all == self.tally.games => self.tally.to_string(),
            some => format!("{}\n{} counted at the root of the tree", self.tally, counted(some, "game")),
        }
    }

    /// The tree as one game. The most played replies are its main line, and each move has its results as a note.
    pub fn game(&self) -> Game {
        let mut program = Program::new(self.root.rules());
        program.title = Some(self.title());
        program.set_up(self.root, Span::default());
        program.push_note(&self.sentence(&self.columns.total), Span::default());
        self.add_lines(Some(0), &mut program);
        Game::built("output", program, None)
    }

    /// The same as a script.
    pub fn script(&self) -> String {
        self.game().text().to_owned()
    }

    pub(super) fn title(&self) -> String {
        self.player.as_ref().map_or_else(|| "Openings".to_owned(), |name| format!("Openings of {name}"))
    }

    fn sentence(&self, results: &StatsRow) -> String {
        self.columns.sentence(results, self.player.as_deref().unwrap_or("X"))
    }

    fn add_lines(&self, node: Option<usize>, program: &mut Program) {
        let replies = node.iter().flat_map(|&node| &self.nodes[node].replies);
        let mut moves = replies.filter(|reply| reply.played.is_some());
        let Some(main) = moves.next() else { return };
        let add = |reply: &Reply, program: &mut Program| {
            program.play_all(reply.played);
            program.push_note(&self.sentence(&reply.results), Span::default());
            self.add_lines(reply.next, program);
        };
        for other in moves {
            let branch = program.open_branch(None, Span::default());
            add(other, program);
            program.close_branch(branch);
        }
        add(main, program);
    }
}

impl fmt::Display for OpeningTree {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let label = |row: &TreeRow| {
            let moves_before = row.line.len() - usize::from(row.results.key.is_some());
            "· ".repeat(moves_before) + row.results.key.as_deref().unwrap_or(ENDS_HERE)
        };
        self.columns.write(out, "Reply", || self.rows().map(|row| (label(&row), row.results)))
    }
}
