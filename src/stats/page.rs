//! A tree of openings as data for `web/tree.js`, on which the reader walks it.

use serde::Serialize;

use super::words::{Columns, ENDS_HERE};
use super::{OpeningTree, Stats, StatsRow};
use crate::picture::{
    BoardData, VIEWER_STYLE, index_of, page, script, side_name, viewer_cells, viewer_modules,
};
use crate::rules::{Player, Position, State};
use crate::text::printable;

#[derive(Serialize)]
struct TreeData {
    #[serde(flatten)]
    board: BoardData,
    title: String,
    /// Whose wins, score and margin are shown.
    side: String,
    cells: String,
    turn: usize,
    /// The root comes first.
    nodes: Vec<NodeData>,
}

#[derive(Default, Serialize)]
struct NodeData {
    games: u64,
    replies: Vec<StepData>,
}

/// A reply, and where it leads.
#[derive(Serialize)]
struct StepData {
    #[serde(flatten)]
    reply: ReplyData,
    cells: Option<String>,
    last: Option<usize>,
    next: Option<usize>,
}

/// A row of the table that `replies.js` draws.
#[derive(Serialize)]
pub(crate) struct ReplyData {
    pub name: String,
    #[serde(rename = "isMove")]
    is_move: bool,
    games: u64,
    /// Won, drawn and lost.
    results: [u64; 3],
    score: String,
    margin: String,
}

impl ReplyData {
    fn of(row: &StatsRow, columns: &Columns) -> ReplyData {
        let [score, margin] = columns.score_and_margin(row);
        let name = row.key.as_deref().unwrap_or(ENDS_HERE).to_owned();
        ReplyData {
            name,
            is_move: row.key.is_some(),
            games: row.games,
            results: columns.results(row).0,
            score,
            margin,
        }
    }
}

impl Stats {
    pub(crate) fn replies(&self) -> Vec<ReplyData> {
        self.rows().iter().map(|row| ReplyData::of(row, &self.columns)).collect()
    }
}

impl OpeningTree {
    /// One HTML file that works offline, with a board on which to walk the tree.
    pub fn html(&self) -> String {
        let root = self.root();
        let side = self.player.as_deref().unwrap_or(side_name(root.rules(), Player::X));
        let data = TreeData {
            board: BoardData::of(root.rules(), false),
            title: printable(&self.title()).into_owned(),
            side: printable(side).into_owned(),
            cells: viewer_cells(root),
            turn: root.mover().index(),
            nodes: self.node_data(),
        };
        let modules = viewer_modules(&["dom.js", "board.js", "picking.js", "replies.js"]);
        let script = script(modules.chain([include_str!("web/tree.js")]), "walkTree", &data);
        let style = [VIEWER_STYLE, include_str!("web/tree.css")].concat();
        page(&self.title(), &style, &[include_str!("web/tree.html"), &script].concat())
    }

    fn node_data(&self) -> Vec<NodeData> {
        let mut data: Vec<Option<NodeData>> = self.nodes.iter().map(|_| None).collect();
        let mut open: Vec<(usize, Position)> = vec![(0, *self.root())];
        while let Some((index, position)) = open.pop() {
            let node = &self.nodes[index];
            data[index].get_or_insert_with(|| {
                let mut replies = Vec::new();
                for reply in &node.replies {
                    let after = reply.played.and_then(|played| position.play(played).ok());
                    open.extend(reply.next.zip(after));
                    replies.push(StepData {
                        reply: ReplyData::of(&reply.results, &self.columns),
                        cells: after.as_ref().map(viewer_cells),
                        last: reply
                            .played
                            .and_then(|played| Some(index_of(played.square()?, position.rules()))),
                        next: reply.next,
                    });
                }
                NodeData { games: node.total.games, replies }
            });
        }
        data.into_iter().map(Option::unwrap_or_default).collect()
    }
}
