//! Victory by continuous threats, by depth-first proof-number search (df-pn).
//!
//! The attacker plays fours, and moves after which it would win by fours if the defender passed. The
//! defender tries every move that could spoil that. So a win is proved, and a failure proves nothing.

use std::collections::VecDeque;

use super::board::{Board, Fives, Makes, stone_key};
use super::ordering::Guesses;
use super::proof_numbers::{Child, Numbers, Summary};
use super::vcf::{Found, Vcf};
use super::zone::defences;
use crate::rules::{Grid, Move, Player, Position, Square, State};
use crate::search::budget::{SearchBudget, Stopped};
use crate::search::table::{Key, Question, Table, ZOBRIST};

// The longest wins by fours that are looked for: to end an attack, and as a counter-threat.
pub(super) const LONGEST_FINISH: u16 = 8;

const LONGEST_COUNTER: u16 = 3;

/// Small enough for the processor's cache.
const FOURS_TABLE_BYTES: usize = 256 << 10;

/// How an attack is looked for. The time that a search takes varies wildly with this, so a long one tries
/// several in turn. They share their proofs, and nothing else.
#[derive(Clone, Copy, PartialEq)]
struct Style {
    /// The longest win by fours that counts as a threat.
    longest_threat: u16,
    /// How many quarters of an attack's first guess are added for each ply of depth.
    price_of_depth: u32,
    /// It keeps this style's unfinished results apart in the table.
    salt: Key,
}

const USUAL: Style = Style { longest_threat: 7, price_of_depth: 3, salt: 0 };
const NARROW: Style = Style { longest_threat: 3, salt: 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835, ..USUAL };
const DEEP: Style = Style { price_of_depth: 1, salt: 0xc2b2_ae3d_27d4_eb4f_1656_67b1_9e37_79f9, ..USUAL };

/// The nodes that one style gets before the next has its turn.
const NODES_OF_A_STYLE: u64 = 1 << 20;

#[derive(Clone, Copy)]
struct Turn {
    attacking: bool,
    /// The attacker may still make one move that threatens no win by fours. It has to be proved against
    /// every reply, so this is allowed only once there is no win without it.
    may_be_quiet: bool,
}

/// A node that needs no children, or the turn in those that have been pushed.
enum Expansion {
    Settled(Numbers),
    Children(Turn),
}

/// A search that can be stopped and taken up again.
pub(in crate::search) struct ThreatSearch<'a> {
    board: Box<Board>,
    root: Turn,
    /// Those that have not failed yet. The first has its turn.
    styles: VecDeque<Style>,
    nodes_left_of_turn: u64,
    nodes: Nodes<'a>,
}

impl<'a> ThreatSearch<'a> {
    /// The position must be unfinished, and the defender must not be able to draw by a second pass.
    pub fn new(position: &Position, attacker: Player, table: &'a Table) -> ThreatSearch<'a> {
        let board = Box::new(Board::of(position));
        let nodes = Nodes {
            attacker,
            style: USUAL,
            table,
            fours_table: Table::new(FOURS_TABLE_BYTES),
            vcf: Player::BOTH.map(Vcf::selective),
            guesses: Guesses::new(&board),
            stack: Vec::new(),
            best: Move::Pass,
        };
        ThreatSearch {
            board,
            root: Turn { attacking: position.mover() == attacker, may_be_quiet: false },
            styles: [USUAL, NARROW, DEEP].into(),
            nodes_left_of_turn: NODES_OF_A_STYLE,
            nodes,
        }
    }

    /// Turns to a later position of the same attack, in which the attacker is to move.
    pub(super) fn go_to(&mut self, position: &Position) {
        *self.board = Board::of(position);
        self.root = Turn { attacking: true, may_be_quiet: false };
        self.start_with_usual_style();
    }

    /// The length of the shortest win that the table holds for a board with this key.
    pub(super) fn known_win(&self, board_key: Key, attacking: bool) -> Option<u16> {
        let keys =
            [false, true].map(|may_be_quiet| self.nodes.key(board_key, Turn { attacking, may_be_quiet }));
        let known = keys.into_iter().filter_map(|key| self.nodes.table.get_pair(key));
        known.filter_map(|[proof, disproof]| Numbers { proof, disproof }.moves_to_win()).min()
    }

    /// The length of a win, which need not be the shortest, and its first move if the attacker is to move.
    pub fn prove(&mut self, budget: &mut SearchBudget) -> Result<Option<(Move, u16)>, Stopped> {
        loop {
            let Some(numbers) = self.take_turn(budget)? else {
                self.styles.rotate_left(1);
                self.nodes_left_of_turn = NODES_OF_A_STYLE;
                continue;
            };
            if let Some(moves) = numbers.moves_to_win() {
                return Ok(Some((self.nodes.best, moves)));
            } else if self.nodes.style == NARROW {
                // The other styles have more attacks to try.
                self.styles.pop_front();
            } else if self.root.may_be_quiet {
                return Ok(None);
            } else {
                self.root.may_be_quiet = true;
                self.start_with_usual_style();
            }
        }
    }

    fn start_with_usual_style(&mut self) {
        self.styles = [USUAL, NARROW, DEEP].into();
        self.nodes_left_of_turn = NODES_OF_A_STYLE;
    }

    /// Searches in the first style until the root is settled. `None` if its turn ends before that.
    fn take_turn(&mut self, budget: &mut SearchBudget) -> Result<Option<Numbers>, Stopped> {
        self.nodes.style = self.styles[0];
        self.nodes.stack.clear();
        let nodes_before = budget.nodes();
        let settled = budget.allowing(self.nodes_left_of_turn, |budget| {
            self.nodes.search(&mut self.board, self.root, true, Numbers::UNLIMITED, budget)
        });
        self.nodes_left_of_turn = self.nodes_left_of_turn.saturating_sub(budget.nodes() - nodes_before);
        match settled {
            Ok(numbers) => Ok(Some(numbers)),
            Err(Stopped) if self.nodes_left_of_turn == 0 && !budget.is_spent() => Ok(None),
            Err(Stopped) => Err(Stopped),
        }
    }
}

struct Nodes<'a> {
    attacker: Player,
    style: Style,
    table: &'a Table,
    /// The failures of selective searches for fours, which must stay out of the shared table.
    fours_table: Table,
    vcf: [Vcf; 2],
    guesses: Guesses,
    /// The children of each node being searched.
    stack: Vec<Child>,
    /// The last attack to be proved.
    best: Move,
}

impl Nodes<'_> {
    fn mover(&self, attacking: bool) -> Player {
        if attacking { self.attacker } else { self.attacker.opponent() }
    }

    fn key(&self, board_key: Key, turn: Turn) -> Key {
        let question = if turn.may_be_quiet { Question::QuietThreats } else { Question::Threats };
        board_key
            ^ ZOBRIST.question(question)
            ^ ZOBRIST.attacker(self.attacker)
            ^ ZOBRIST.mover(self.mover(turn.attacking))
    }

    /// Works on a node until it is settled or one of its numbers reaches its limit.
    fn search(
        &mut self,
        board: &mut Board,
        turn: Turn,
        is_new: bool,
        limits: Numbers,
        budget: &mut SearchBudget,
    ) -> Result<Numbers, Stopped> {
        let start = self.stack.len();
        let nodes_before = budget.nodes();
        budget.count(1)?;
        let expansion = match turn.attacking {
            true => self.push_attacks(board, turn, is_new, budget)?,
            false => self.push_defences(board, turn, budget)?,
        };
        let numbers = match expansion {
            Expansion::Settled(numbers) => numbers,
            Expansion::Children(next) => self.develop(start, board, next, limits, budget)?,
        };
        self.stack.truncate(start);
        let salt = if numbers.moves_to_win().is_some() { 0 } else { self.style.salt };
        self.table.put_pair(
            self.key(board.key, turn) ^ salt,
            [numbers.proof, numbers.disproof],
            budget.nodes() - nodes_before,
        );
        Ok(numbers)
    }

    fn develop(
        &mut self,
        start: usize,
        board: &mut Board,
        next: Turn,
        limits: Numbers,
        budget: &mut SearchBudget,
    ) -> Result<Numbers, Stopped> {
        let attacking = !next.attacking;
        let mover = self.mover(!next.attacking);
        loop {
            let summary = Summary::of(&self.stack[start..], attacking);
            let Some(&child) = self.stack.get(start + summary.best) else { return Ok(summary.numbers) };
            let Some(limits) = summary.limits_for(child.numbers, limits, attacking) else {
                if summary.numbers.favour(attacking) {
                    self.guesses.learn(board, child.played, attacking);
                    self.best = if attacking { child.played } else { self.best };
                }
                return Ok(summary.numbers);
            };
            let mut search = |board: &mut Board| self.search(board, next, child.is_new, limits, budget);
            let numbers = match child.played {
                Move::Place(square) => board.with(square, mover, search)?,
                Move::Pass => search(board)?,
            };
            self.stack[start + summary.best] = Child { numbers, is_new: false, ..child };
        }
    }

    fn wins_by_fours(
        &mut self,
        board: &mut Board,
        side: Player,
        moves: u16,
        budget: &mut SearchBudget,
    ) -> Result<Option<&Vcf>, Stopped> {
        let vcf = &mut self.vcf[side.index()];
        Ok((vcf.search(board, moves, &self.fours_table, budget)? == Found::Win).then_some(vcf))
    }

    fn push_attacks(
        &mut self,
        board: &mut Board,
        turn: Turn,
        is_new: bool,
        budget: &mut SearchBudget,
    ) -> Result<Expansion, Stopped> {
        let attacker = self.attacker;
        let defender = self.attacker.opponent();
        if is_new
            && let Some((square, moves)) =
                self.wins_by_fours(board, attacker, LONGEST_FINISH, budget)?.map(Vcf::win)
        {
            self.best = Move::Place(square);
            return Ok(Expansion::Settled(Numbers::proved(moves)));
        }
        let squares = match board.fives(defender) {
            Fives::Several(_) => Grid::EMPTY,
            Fives::One(block) => Grid::from_iter([block]),
            Fives::None => match self.wins_by_fours(board, defender, LONGEST_COUNTER, budget)? {
                Some(counter) => defences(board, &counter.line, defender),
                None => {
                    board.points(attacker, Makes::Four)
                        | board.points(attacker, Makes::Three)
                        | board.points_beside_fours(attacker)
                }
            },
        };
        let next = Turn { attacking: false, ..turn };
        let price = self.style.price_of_depth;
        self.push_children(board, squares, next, |guesses, square| {
            guesses.attack(board, square, attacker, price)
        });
        Ok(Expansion::Children(next))
    }

    fn push_defences(
        &mut self,
        board: &mut Board,
        turn: Turn,
        budget: &mut SearchBudget,
    ) -> Result<Expansion, Stopped> {
        let attacker = self.attacker;
        let defender = self.attacker.opponent();
        if board.has(defender, Makes::Five) {
            return Ok(Expansion::Settled(Numbers::REFUTED));
        }
        let Some((squares, moves)) = self.threat(board, budget)? else {
            return Ok(if turn.may_be_quiet {
                self.push_every_reply(board)
            } else {
                Expansion::Settled(Numbers::REFUTED)
            });
        };
        // It stands for every move that leaves the threat as it is.
        self.stack.push(Child { played: Move::Pass, numbers: Numbers::proved(moves), is_new: false });
        let next = Turn { attacking: true, ..turn };
        self.push_children(board, squares, next, |guesses, square| guesses.defence(board, square, attacker));
        Ok(Expansion::Children(next))
    }

    /// Where the attacker's win by fours might be stopped, and its length. A short one leaves fewer defences.
    fn threat(
        &mut self,
        board: &mut Board,
        budget: &mut SearchBudget,
    ) -> Result<Option<(Grid, u16)>, Stopped> {
        let attacker = self.attacker;
        match board.fives(attacker) {
            Fives::Several(_) => return Ok(Some((Grid::EMPTY, 1))),
            Fives::One(block) => return Ok(Some((Grid::from_iter([block]), 1))),
            Fives::None => {}
        }
        for moves in [2, 3, self.style.longest_threat] {
            if let Some(vcf) = self.wins_by_fours(board, attacker, moves, budget)? {
                return Ok(Some((defences(board, &vcf.line, attacker), vcf.win().1)));
            }
        }
        Ok(None)
    }

    /// A pass comes first, even in a game that has none: if that holds, so will most stones.
    fn push_every_reply(&mut self, board: &Board) -> Expansion {
        let next = Turn { attacking: true, may_be_quiet: false };
        let attacker = self.attacker;
        let pass = self.child(Move::Pass, self.key(board.key, next), || Numbers::guess(1, 1));
        self.stack.push(pass);
        let is_threat = pass.numbers.moves_to_win().is_some();
        self.push_children(board, board.empty_squares(), next, |_, square| {
            Guesses::reply_to_quiet_move(board, square, attacker, is_threat)
        });
        Expansion::Children(next)
    }

    fn push_children(
        &mut self,
        board: &Board,
        squares: Grid,
        next: Turn,
        guess: impl Fn(&Guesses, Square) -> Numbers,
    ) {
        let mover = self.mover(!next.attacking);
        let key = self.key(board.key, next);
        for square in squares.squares() {
            self.table.prefetch(key ^ stone_key(square, mover));
            self.table.prefetch(key ^ stone_key(square, mover) ^ self.style.salt);
        }
        for square in squares.squares().filter(|&square| !board.is_foul(square, mover)) {
            let child = self
                .child(Move::Place(square), key ^ stone_key(square, mover), || guess(&self.guesses, square));
            self.stack.push(child);
        }
    }

    fn child(&self, played: Move, key: Key, guess: impl FnOnce() -> Numbers) -> Child {
        let stored = |key| self.table.get_pair(key).map(|[proof, disproof]| Numbers { proof, disproof });
        let known = match self.style.salt {
            0 => stored(key),
            salt => {
                stored(key).filter(|numbers| numbers.moves_to_win().is_some()).or_else(|| stored(key ^ salt))
            }
        };
        Child { played, numbers: known.unwrap_or_else(guess), is_new: known.is_none() }
    }
}
