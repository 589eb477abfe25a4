//! Victory by continuous threats, by depth-first proof-number search (df-pn).
//!
//! The attacker plays fours, and moves after which it would win by fours if the defender passed. The
//! defender tries every move that could spoil that. So a win is proved, and a failure proves nothing.

use std::cell::LazyCell;
use std::collections::VecDeque;

use super::board::{Board, Fives, Makes, stone_key};
use super::ordering::Guesses;
use super::proof_numbers::{Child, Numbers, Summary};
use super::prospects::Prospects;
use super::vcf::{Found, Vcf};
use super::zone::defences;
use crate::rules::{Grid, Move, Player, Position, Square, State};
use crate::search::budget::{SearchBudget, Stopped};
use crate::search::table::{Key, Question, Table, ZOBRIST};

// The longest wins by fours that are looked for: to end an attack, as a threat, and as a counter-threat.
pub(super) const LONGEST_FINISH: u16 = 8;
const LONGEST_THREAT: u16 = 7;
const LONGEST_COUNTER: u16 = 3;

/// Small enough for the processor's cache.
const FOURS_TABLE_BYTES: usize = 256 << 10;

/// How an attack is looked for. The time that a search takes varies wildly with this, so a long one tries
/// several in turn. They share their proofs, and nothing else.
#[derive(Clone, Copy)]
struct Style {
    /// Within this many plies of the start the attacker also tries every move that makes a two, and may play one
    /// move that threatens no win by fours.
    free_plies: u32,
    /// How many quarters of an attack's first guess are added for each ply of depth.
    price_of_depth: u32,
    /// It keeps this style's unfinished results apart in the table.
    salt: Key,
}

/// The last one tries every attack that the others do.
const STYLES: [Style; 4] = [
    Style { free_plies: 0, price_of_depth: 6, salt: 0 },
    Style { free_plies: 1, price_of_depth: 12, salt: 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced_c835 },
    Style { free_plies: 3, price_of_depth: 3, salt: 0xc2b2_ae3d_27d4_eb4f_1656_67b1_9e37_79f9 },
    Style { free_plies: u32::MAX, price_of_depth: 2, salt: 0x2545_f491_4f6c_dd1d_d6e8_feb8_6659_fd93 },
];

/// A failure within few moves says nothing of more, so each limit on a win's length salts the key with its own
/// multiple of this.
const SALT_OF_A_MOVE: Key = 0xd1b5_4a32_d192_ed03_aef1_7502_108e_f2d9;

/// Estimating so many attacks takes about as long as a node of the other searches.
const ATTACKS_IN_A_NODE: u32 = 16;

/// The nodes that one style gets before the next has its turn.
const NODES_OF_A_STYLE: u64 = 1 << 19;

#[derive(Clone, Copy)]
struct Turn {
    attacking: bool,
    /// The attacker may still make one move that threatens no win by fours. It has to be proved against
    /// every reply, so it is allowed only in a style's free plies.
    may_be_quiet: bool,
    /// How many more moves the attacker may take to win, if that is limited.
    most_moves: Option<u16>,
}

impl Turn {
    /// So many moves, or fewer if the attacker has no more left.
    fn at_most(self, moves: u16) -> u16 {
        self.most_moves.map_or(moves, |most| moves.min(most))
    }
}

/// A node that needs no children, or the turn in those that have been pushed.
enum Expansion {
    Settled(Numbers),
    Children(Turn),
}

/// A search that can be stopped and taken up again.
pub(in crate::search) struct ThreatSearch<'a> {
    board: Box<Board>,
    is_attackers_turn: bool,
    most_moves: Option<u16>,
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
            style: STYLES[0],
            table,
            fours_table: Table::new(FOURS_TABLE_BYTES),
            vcf: Player::BOTH.map(Vcf::selective),
            guesses: Guesses::new(&board),
            stack: Vec::new(),
            best: Move::Pass,
        };
        ThreatSearch {
            board,
            is_attackers_turn: position.mover() == attacker,
            most_moves: None,
            styles: STYLES.into(),
            nodes_left_of_turn: NODES_OF_A_STYLE,
            nodes,
        }
    }

    /// Turns to a later position of the same attack, in which the attacker is to move and must win within
    /// `most_moves`.
    pub fn go_to(&mut self, position: &Position, most_moves: u16) {
        *self.board = Board::of(position);
        self.is_attackers_turn = true;
        self.most_moves = Some(most_moves);
        self.styles = STYLES.into();
        self.nodes_left_of_turn = NODES_OF_A_STYLE;
    }

    /// The length of the win that the table holds for a board with this key.
    pub(super) fn known_win(&self, board_key: Key, attacking: bool) -> Option<u16> {
        self.nodes.stored(self.nodes.key(board_key, attacking))?.moves_to_win()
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
            }
            let failed = self.nodes.style;
            self.styles.retain(|style| style.free_plies > failed.free_plies);
            if self.styles.is_empty() {
                return Ok(None);
            }
        }
    }

    /// Searches in the first style until the root is settled. `None` if its turn ends before that.
    fn take_turn(&mut self, budget: &mut SearchBudget) -> Result<Option<Numbers>, Stopped> {
        self.nodes.style = self.styles[0];
        self.nodes.stack.clear();
        let root = Turn {
            attacking: self.is_attackers_turn,
            may_be_quiet: self.nodes.style.free_plies > 0,
            most_moves: self.most_moves,
        };
        let nodes_before = budget.nodes();
        let settled = budget.allowing(self.nodes_left_of_turn, |budget| {
            self.nodes.search(&mut self.board, root, true, Numbers::UNLIMITED, budget)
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

    /// The key of a proof, which holds however it was found.
    fn key(&self, board_key: Key, attacking: bool) -> Key {
        board_key
            ^ ZOBRIST.question(Question::Threats)
            ^ ZOBRIST.attacker(self.attacker)
            ^ ZOBRIST.mover(self.mover(attacking))
    }

    /// What is added to that key for any other result, since those depend on which moves were tried.
    fn salt(&self, turn: Turn) -> Key {
        let quiet = if turn.may_be_quiet { ZOBRIST.question(Question::QuietThreats) } else { 0 };
        let length = turn.most_moves.map_or(0, |most| SALT_OF_A_MOVE.wrapping_mul(most.into()));
        self.style.salt ^ quiet ^ length
    }

    fn stored(&self, key: Key) -> Option<Numbers> {
        self.table.get_pair(key).map(|[proof, disproof]| Numbers { proof, disproof })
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
        let salt = if numbers.moves_to_win().is_some() { 0 } else { self.salt(turn) };
        self.table.put_pair(
            self.key(board.key, turn.attacking) ^ salt,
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
                self.wins_by_fours(board, attacker, turn.at_most(LONGEST_FINISH), budget)?.map(Vcf::win)
        {
            self.best = Move::Place(square);
            return Ok(Expansion::Settled(Numbers::proved(moves)));
        }
        if turn.most_moves.is_some_and(|most| most <= 2) {
            // Only fours win so soon.
            return Ok(Expansion::Settled(Numbers::REFUTED));
        }
        let is_free = turn.may_be_quiet && self.guesses.depth(board) < self.style.free_plies;
        let squares = match board.fives(defender) {
            Fives::Several(_) => Grid::EMPTY,
            Fives::One(block) => Grid::from_iter([block]),
            Fives::None => match self.wins_by_fours(board, defender, LONGEST_COUNTER, budget)? {
                Some(counter) => defences(board, &counter.line, defender),
                None => {
                    let twos = match is_free {
                        true => board.points_for_twos(attacker),
                        false => board.points_beside_fours(attacker),
                    };
                    board.points(attacker, Makes::Four) | board.points(attacker, Makes::Three) | twos
                }
            },
        };
        let next = Turn {
            attacking: false,
            may_be_quiet: is_free,
            most_moves: turn.most_moves.map(|most| most - 1),
        };
        let price = self.style.price_of_depth;
        budget.count((squares.len() / ATTACKS_IN_A_NODE).into())?;
        let prospects = LazyCell::new(|| Prospects::of(board, attacker));
        self.push_children(board, squares, next, |guesses, square| {
            guesses.attack(board, square, prospects.of_attack(square), price)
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
        let Some((squares, moves)) = self.threat(board, turn, budget)? else {
            return Ok(if turn.may_be_quiet {
                self.push_every_reply(board, turn)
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
        turn: Turn,
        budget: &mut SearchBudget,
    ) -> Result<Option<(Grid, u16)>, Stopped> {
        let attacker = self.attacker;
        match board.fives(attacker) {
            Fives::Several(_) => return Ok(Some((Grid::EMPTY, 1))),
            Fives::One(block) => return Ok(Some((Grid::from_iter([block]), 1))),
            Fives::None => {}
        }
        for moves in [2, 3, LONGEST_THREAT] {
            if let Some(vcf) = self.wins_by_fours(board, attacker, turn.at_most(moves), budget)? {
                return Ok(Some((defences(board, &vcf.line, attacker), vcf.win().1)));
            }
        }
        Ok(None)
    }

    /// A pass comes first, even in a game that has none: if that holds, so will most stones.
    fn push_every_reply(&mut self, board: &Board, turn: Turn) -> Expansion {
        let next = Turn { attacking: true, may_be_quiet: false, ..turn };
        let attacker = self.attacker;
        let pass = self.child(Move::Pass, self.key(board.key, next.attacking), next, || Numbers::guess(1, 1));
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
        let key = self.key(board.key, next.attacking);
        for square in squares.squares() {
            self.table.prefetch(key ^ stone_key(square, mover));
            self.table.prefetch(key ^ stone_key(square, mover) ^ self.salt(next));
        }
        for square in squares.squares().filter(|&square| !board.is_foul(square, mover)) {
            let child = self.child(Move::Place(square), key ^ stone_key(square, mover), next, || {
                guess(&self.guesses, square)
            });
            self.stack.push(child);
        }
    }

    fn child(&self, played: Move, key: Key, turn: Turn, guess: impl FnOnce() -> Numbers) -> Child {
        let known = match self.salt(turn) {
            0 => self.stored(key),
            salt => {
                let is_in_time = |moves| turn.at_most(moves) == moves;
                let proof = self.stored(key).filter(|numbers| numbers.moves_to_win().is_some_and(is_in_time));
                proof.or_else(|| self.stored(key ^ salt))
            }
        };
        Child { played, numbers: known.unwrap_or_else(guess), is_new: known.is_none() }
    }
}
