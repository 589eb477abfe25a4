//! A library as one game. Each node's first child goes on with its line, and the others are branches.

use encoding_rs::{Encoding, UTF_8};

use super::nodes::{Node, tree};
use crate::formats::reading::renju_unless;
use crate::formats::{Opened, ReadOptions, Reader, Splitter};
use crate::language::{Attempt, BRANCH_DEPTH_LIMIT, FileFlaw, Program, RawFault, Target};
use crate::rules::Rules;
use crate::text::Source;

pub(crate) fn open(options: &ReadOptions) -> Opened {
    let reader =
        RenLibReader { rules: renju_unless(options.rules), encoding: options.encoding.unwrap_or(UTF_8) };
    Opened::new(WholeFile, reader)
}

struct WholeFile;

impl Splitter for WholeFile {
    fn step(&mut self, _: &[u8], limit: usize) -> crate::formats::Step {
        crate::formats::Step::Content(limit)
    }
}

struct RenLibReader {
    rules: Rules,
    encoding: &'static Encoding,
}

impl Reader for RenLibReader {
    fn read(&self, source: &Source, program: &mut Program) -> Result<(), RawFault> {
        program.reset(self.rules);
        let nodes = tree(source.bytes, self.encoding)?;
        program.has_comments = nodes.iter().any(|node| node.is_marked);
        add_what_follows(&nodes, &nodes[0], 0, program)
    }
}

/// Adds what is said of `node`, and all its descendants. So many branches are open.
fn add_what_follows<'a>(
    nodes: &'a [Node],
    mut node: &'a Node,
    depth: usize,
    program: &mut Program,
) -> Result<(), RawFault> {
    loop {
        program.push_note(&node.comment, node.span);
        let children = node.children.iter().map(|&child| &nodes[child as usize]);
        for child in children.clone() {
            if let Some(square) = child.square {
                program.push_label(square, &child.text, child.span);
            }
        }
        let mut moves = children.filter(|child| !child.is_no_move || !child.comment.is_empty());
        let Some(main) = moves.next() else { return Ok(()) };
        for other in moves {
            if depth == BRANCH_DEPTH_LIMIT {
                return Err(FileFlaw::TooDeep.at(other.span));
            }
            let branch = program.open_branch(None, other.span);
            add_move(other, program);
            add_what_follows(nodes, other, depth + 1, program)?;
            program.close_branch(branch);
        }
        add_move(main, program);
        node = main;
    }
}

fn add_move(node: &Node, program: &mut Program) {
    program.push_move(Attempt::bare(node.square.map_or(Target::Pass, Target::Square)), node.span);
}
