//! Finds a solution's main line, and then its other defences.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};

use super::{Node, Proved, SolutionTree, after};
use crate::rules::{Move, Outcome, Player, Position, State};
use crate::search::five::{Defences, Guide, fours_and_fives};
use crate::search::session::{fixed_order, one_ply};
use crate::search::{Answer, Score, SearchSession, Window, moves_to_win};

/// The most moves of a tree. One of five in a row is a proof, and so gets about as many as a script can hold.
const MOST_MOVES_OF_A_PROOF: usize = 200_000;
const MOST_MOVES: usize = 2000;

/// A tree that is cut proves nothing at any size, and the notes at its cuts take far more room than its moves.
const MOST_MOVES_WHEN_CUT: usize = 5000;

/// How deep defences may lie within defences. A script has room for a few more levels.
const MOST_LEVELS: usize = 48;

/// What a position may cost in the hope of perfect play, where only a bound has been proved.
const GLANCE_NODES: u64 = 50_000;
const FALLING_GLANCE_NODES: u64 = 1_000_000;
const GLANCE_EMPTIES: u32 = 14;

/// A position, and the score that the solution's side is proved to get from it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Point {
    position: Position,
    least: Score,
}

impl Point {
    fn after(self, played: Move) -> Point {
        Point {
            position: after(self.position, played),
            least: self.least + one_ply(&self.position, self.least),
        }
    }
}

impl SolutionTree {
    /// The main line by which a side gets what it is proved to get. It begins with the moves that are `known`.
    pub(crate) fn find(
        session: &mut SearchSession,
        start: &Position,
        proved: Proved,
        known: &[Move],
    ) -> SolutionTree {
        let mut line = known.to_vec();
        let point = line
            .iter()
            .fold(Point { position: *start, least: proved.least }, |point, &played| point.after(played));
        line.extend(match point.position.mover() == proved.side {
            _ if !proved.is_exact => Builder::new(session, start, proved).line(point),
            true => session.main_line(&point.position, point.least),
            false => session.main_line(&point.position, -point.least),
        });
        let root = Node { played: Move::Pass, answers: Vec::new(), is_cut: false };
        let mut tree = SolutionTree { start: *start, proved, nodes: vec![root] };
        tree.nodes[0].is_cut = if line.is_empty() { !start.is_over() } else { tree.has_defences(start) };
        tree.add_line(0, *start, &ended_by_a_foul(start, line));
        tree
    }

    /// Adds the other defences, the earliest first, for as long as there is room and time.
    pub(crate) fn widen(&mut self, session: &mut SearchSession) {
        self.add_defences(session);
        if !self.is_whole() {
            self.drop_lines_after(MOST_MOVES_WHEN_CUT);
        }
    }

    /// Keeps the first `moves` moves that were added and the rest of the last one's line, and marks the new cuts.
    fn drop_lines_after(&mut self, moves: usize) {
        let Some(last) = (moves..self.nodes.len()).find(|&node| self.nodes[node].answers.is_empty()) else {
            return;
        };
        self.nodes.truncate(last + 1);
        for node in &mut self.nodes {
            node.is_cut |= node.answers.iter().any(|&answer| answer > last);
            node.answers.retain(|&answer| answer <= last);
        }
    }

    fn add_defences(&mut self, session: &mut SearchSession) {
        let mut builder = Builder::new(session, &self.start, self.proved);
        let most_moves = if builder.guide.is_some() { MOST_MOVES_OF_A_PROOF } else { MOST_MOVES };
        // Each is a whole line, with the point before its first node and its level.
        let mut lines = VecDeque::from([(
            0..self.nodes.len(),
            Point { position: self.start, least: self.proved.least },
            0,
        )]);
        while let Some((nodes, mut point, level)) = lines.pop_front() {
            for node in nodes {
                if node > 0 {
                    point = point.after(self.nodes[node].played);
                }
                let Some(&shown) = self.nodes[node].answers.first().filter(|_| self.nodes[node].is_cut)
                else {
                    continue;
                };
                let Some(mut others) = builder.needed_defences(point) else { return };
                others.retain(|&other| other != self.nodes[shown].played);
                let mut missing = others.len();
                for other in others.into_iter().filter(|_| level < MOST_LEVELS) {
                    if self.nodes.len() >= most_moves {
                        return;
                    }
                    let line = [vec![other], builder.line(point.after(other))].concat();
                    if line.iter().copied().fold(point.position, after).is_over() {
                        let line = ended_by_a_foul(&point.position, line);
                        lines.push_back((self.add_line(node, point.position, &line), point, level + 1));
                        missing -= 1;
                    }
                }
                self.nodes[node].is_cut = missing > 0;
            }
        }
    }
}

struct Builder<'s, 'a> {
    session: &'s mut SearchSession<'a>,
    side: Player,
    is_exact: bool,

    /// For a win in five in a row, which need not be by fours alone.
    guide: Option<Guide<'a>>,
    /// The defender's spare fours lead to the same positions in many orders.
    attacks: HashMap<Point, Move>,
    known_defences: HashMap<Point, Defences>,
}

impl<'s, 'a> Builder<'s, 'a> {
    fn new(session: &'s mut SearchSession<'a>, start: &Position, proved: Proved) -> Self {
        let Proved { side, least, is_exact } = proved;
        let is_guided = start.rules().is_five_in_a_row() && least > 0 && !session.is_restricted_to_fours();
        let guide = (is_guided && !start.is_over())
            .then(|| Guide::new(start, proved, session.searcher.tables.general()));
        Builder { session, side, is_exact, guide, attacks: HashMap::new(), known_defences: HashMap::new() }
    }

    /// To the end of the game, or as far as there is time for.
    fn line(&mut self, mut point: Point) -> Vec<Move> {
        let mut line = Vec::new();
        while !point.position.is_over() {
            let position = point.position;

            let glance = self.glance(&position);
            if let Some(score) = glance.and_then(|answer| answer.bounds.exact()) {
                line.extend(self.session.main_line(&position, score));
                break;
            }
            let played = match position.mover() == self.side {
                true => self.attack(point),
                false if self.guide.is_some() => self.guided_defences(point).map(|defences| defences.main),
                false => {
                    glance.and_then(|answer| answer.best).or_else(|| fixed_order(&position).first().copied())
                }
            };
            let Some(played) = played.filter(|_| !self.session.budget.is_spent()) else { break };
            line.push(played);
            point = point.after(played);
        }
        line
    }

    /// The search for the exact value, if that is likely to be cheap.
    fn glance(&mut self, position: &Position) -> Option<Answer> {
        let rules = position.rules();
        let is_cheap = self.is_exact
            || self.session.is_restricted_to_fours()
            || rules.has_score() && position.empties() <= GLANCE_EMPTIES;
        if self.guide.is_some() || rules.has_score() && !is_cheap {
            return None;
        }
        let most_nodes = if rules.discs_fall() { FALLING_GLANCE_NODES } else { GLANCE_NODES };
        Some(self.session.solve_within(position, Window::EXACT, (!is_cheap).then_some(most_nodes)))
    }
    fn attack(&mut self, point: Point) -> Option<Move> {
        let Point { position, least } = point;
        if let Some(&known) = self.attacks.get(&point) {
            return Some(known);
        }
        let guided = match &mut self.guide {
            Some(guide) => guide.attack(&position, moves_to_win(least), &mut self.session.budget).ok()?,
            None => None,
        };
        let played = guided.or_else(|| {
            let answer = self.session.solve(&position, Window::at_least(least));
            let found = answer.best.filter(|_| answer.bounds.lower >= least)?;
            Some(self.session.first_as_good(&position, found, least))
        })?;
        Some(*self.attacks.entry(point).or_insert(played))
    }

    fn guided_defences(&mut self, point: Point) -> Option<&Defences> {
        if !self.known_defences.contains_key(&point) {
            let found = self.guide.as_mut()?.defences(
                &point.position,
                moves_to_win(point.least),
                &mut self.session.budget,
            );
            self.known_defences.insert(point, found.ok()?);
        }
        self.known_defences.get(&point)
    }

    /// Those that a whole tree has, the best first. `None` if time has run out.
    fn needed_defences(&mut self, point: Point) -> Option<Vec<Move>> {
        if self.guide.is_some() {
            return Some(self.guided_defences(point)?.needed.clone());
        } else if self.session.is_restricted_to_fours() {
            // Any move but the block lets the five be played.
            return Some(Vec::new());
        }
        let mut replies = point.position.legal_moves();
        replies.sort_by_cached_key(|&reply| {
            Reverse(self.glance(&after(point.position, reply)).map_or(0, |answer| -answer.bounds.lower))
        });
        (!self.session.budget.is_spent()).then_some(replies)
    }
}

/// The one square where the side that has just moved would make five, if it is a foul for the side to move.
pub(crate) fn foul_that_blocks(position: &Position) -> Option<Move> {
    if !position.rules().has_fouls() || position.turn() != Some(Player::X) {
        return None;
    }
    let white = position.turned();
    let makes_five =
        |&square: &_| white.placed(square).is_some_and(|end| end.outcome() == Some(Outcome::Won(Player::O)));
    let fives: Vec<_> = fours_and_fives(&white).squares().filter(makes_five).collect();
    let [only] = fives[..] else { return None };
    position.foul_at(only).map(|_| Move::Place(only))
}

/// A search lets Black play elsewhere when the only block is a foul, as that lasts one move longer. A reader
/// needs to see the foul.
fn ended_by_a_foul(start: &Position, mut line: Vec<Move>) -> Vec<Move> {
    if let [before @ .., _, five] = &line[..]
        && start.rules().has_fouls()
    {
        let position = before.iter().copied().fold(*start, after);
        if position.mover() == Player::X
            && five.square().is_some_and(|square| position.foul_at(square).is_some())
            && foul_that_blocks(&position) == Some(*five)
        {
            // Without Black's move elsewhere, the last square is Black's to play.
            line.remove(line.len() - 2);
        }
    }
    line
}
