//! A solution: one side's move at each of its turns, and the defences that matter.
//!
//! Every command that shows how a position is won shows this type. `builder` finds its main line, and adds the
//! other defences for those who want the whole tree.

mod builder;

use super::{Bounds, Score, SearchSession, Value, outcome_value};
use crate::rules::{Komi, Move, Player, Position, State};

pub(crate) use builder::foul_that_blocks;

/// How one side gets what a position is proved to be worth: its move at each turn, and the defences that matter.
///
/// Every line goes on to the end of the game, unless the search was cut off. In a whole tree of five in a row, a
/// defence is left out only if the winner then wins by fours.
///
/// ```
/// use plyscript::{Interpreter, Script, SolveOptions};
///
/// let script = Script::parse("game tictactoe; a3 b2 c1 a1")?;
/// let interpreter = Interpreter::new();
/// let mut options = SolveOptions::default();
/// options.whole_tree = true;
/// let solution = interpreter.solve_game(&interpreter.replay(&script.games()[0]), &options);
/// let tree = solution.tree().unwrap();
/// let key = tree.first_moves().next().unwrap();
/// assert_eq!((tree.main_line().len(), key.answers().count(), tree.is_whole()), (3, 4, true));
/// # Ok::<(), plyscript::Fault>(())
/// ```
#[derive(Clone, Debug)]
pub struct SolutionTree {
    start: Position,
    proved: Proved,
    /// The first stands for the start, and has no move of its own.
    nodes: Vec<Node>,
}

/// What a solution shows: that `side` gets at least this score.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Proved {
    pub side: Player,
    pub least: Score,
    /// The score is the position's very value, so perfect play is within reach.
    pub is_exact: bool,
}

impl Proved {
    /// What the bounds of a position prove for its side to move.
    pub fn of_mover(position: &Position, bounds: Bounds) -> Proved {
        Proved { side: position.mover(), least: bounds.lower, is_exact: bounds.exact().is_some() }
    }

    /// The same, for the winner if that is known. In a draw it is for the side to move.
    pub fn of_outcome(position: &Position, bounds: Bounds, komi: Komi) -> Option<Proved> {
        Some(match outcome_value(bounds, position.mover(), komi)? {
            Value::Loss => Proved {
                side: position.mover().opponent(),
                least: -bounds.upper,
                is_exact: bounds.exact().is_some(),
            },
            _ => Proved::of_mover(position, bounds),
        })
    }
}

impl SearchSession<'_> {
    /// The main line of a solution that begins with `first`, which is proved to be worth `bounds`.
    pub(crate) fn solution_line(
        &mut self,
        position: &Position,
        first: Option<Move>,
        bounds: Bounds,
    ) -> Vec<Move> {
        SolutionTree::find(self, position, Proved::of_mover(position, bounds), first.as_slice()).main_line()
    }
}

#[derive(Clone, Debug)]
struct Node {
    played: Move,
    /// The main line's first.
    answers: Vec<usize>,
    is_cut: bool,
}

/// One move of a [`SolutionTree`].
#[derive(Clone, Copy, Debug)]
pub struct TreeMove<'a> {
    tree: &'a SolutionTree,
    index: usize,
}

impl<'a> TreeMove<'a> {
    /// The move.
    pub fn played(self) -> Move {
        self.tree.nodes[self.index].played
    }

    /// The moves that may follow it, the main line's first. The side whose solution it is has only one.
    pub fn answers(self) -> impl Iterator<Item = TreeMove<'a>> {
        self.tree.nodes[self.index].answers.iter().map(move |&index| TreeMove { index, ..self })
    }

    /// Whether answers that matter may be missing here, for want of room or time or because nobody asked.
    pub fn is_cut(self) -> bool {
        self.tree.nodes[self.index].is_cut
    }
}

impl SolutionTree {
    /// The position that it starts from. Either side may be to move there.
    pub fn start(&self) -> Position {
        self.start
    }

    /// Whose solution it is.
    pub fn side(&self) -> Player {
        self.proved.side
    }

    /// The moves from the start, the main line's first.
    pub fn first_moves(&self) -> impl Iterator<Item = TreeMove<'_>> {
        self.root().answers()
    }

    /// The solution against the most stubborn defence that was found.
    pub fn main_line(&self) -> Vec<Move> {
        std::iter::successors(self.first_moves().next(), |step| step.answers().next())
            .map(TreeMove::played)
            .collect()
    }

    /// Whether nothing is cut, so that it is a proof.
    pub fn is_whole(&self) -> bool {
        self.cuts() == 0
    }

    /// It has no move.
    pub(crate) fn root(&self) -> TreeMove<'_> {
        TreeMove { tree: self, index: 0 }
    }

    pub(crate) fn cuts(&self) -> usize {
        self.nodes.iter().filter(|node| node.is_cut).count()
    }

    pub(crate) fn moves(&self) -> usize {
        self.nodes.len() - 1
    }

    /// How many lines leave another.
    pub(crate) fn branches(&self) -> usize {
        self.nodes.iter().map(|node| node.answers.len().saturating_sub(1)).sum()
    }

    /// Where the main line stops.
    pub(crate) fn end(&self) -> Position {
        self.main_line().into_iter().fold(self.start, after)
    }

    /// Adds `line` as one more answer at a node, whose position this is. Gives the node of each of its moves.
    fn add_line(&mut self, mut node: usize, mut position: Position, line: &[Move]) -> std::ops::Range<usize> {
        let first = self.nodes.len();
        for (index, &played) in (first..).zip(line) {
            position = after(position, played);
            let is_last = index + 1 == first + line.len();
            let is_cut = if is_last { !position.is_over() } else { self.has_defences(&position) };
            self.nodes[node].answers.push(index);
            self.nodes.push(Node { played, answers: Vec::new(), is_cut });
            node = index;
        }
        first..self.nodes.len()
    }

    /// Whether the other side is to move, and has a choice.
    fn has_defences(&self, position: &Position) -> bool {
        position.mover() != self.proved.side && position.placements().nth(1).is_some()
    }
}

fn after(position: Position, played: Move) -> Position {
    position.play(played).expect("a solution has only legal moves")
}
