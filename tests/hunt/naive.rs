//! A small implementation of the rules, in which bugs can be planted.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use plyscript::{Declined, Implementation, Move, Outcome, Player, Position, Seen, Square};

pub type Cell = (i32, i32);
pub const AXES: [Cell; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bug {
    /// By its first cell and its direction.
    MissedLine(Cell, Cell),
    LastCellIsADraw,
    DrawIsAWin,
    PassEnds,
    WipeOutGoesOn,
    LongestFlipMissed(Cell),
    OverlineMisjudged,
    FalseThreeCounts,
    FoursInOneLineAreOne,
    FoulBeatsFive,
    BrokenThreeMissed,
    PassesGoOn,
    AcceptsOccupied,
    AcceptsNoFlips,
    AcceptsFloating,
    /// The disc is lost.
    AcceptsFullColumn,
    /// A negative index counts from the far end.
    WrapsAround,
    /// The same, but only to see that the square is empty. The flips are looked for from off the board.
    FlipsFromOutside,
    AcceptsAnyPass,
    PlaysOn,
    /// The empty squares go to nobody.
    PlainScore,
    /// It takes a board to be as wide as it is high.
    AssumesSquare,
    /// It takes X to move in any position that is set up.
    IgnoresTurn,
    /// After one game has been won, every later one starts as won.
    KeepsWinner,
    /// It misses every line in this direction.
    MissedDirection(Cell),
}

#[derive(Clone, Default)]
pub struct Naive {
    bugs: Vec<Bug>,
    pub passes_by_itself: bool,
    /// So only an illegal move that is sent can show that it is accepted.
    pub lists_no_moves: bool,
    has_seen_a_win: Arc<AtomicBool>,
}

impl Naive {
    pub fn with(bugs: &[Bug]) -> Naive {
        Naive { bugs: bugs.to_vec(), ..Naive::default() }
    }
}

#[derive(Clone)]
struct Board<'a> {
    game: &'a Naive,
    rules: &'a str,
    line: usize,
    cells: Vec<Vec<char>>,
    mover: char,
    winner: Option<char>,
    passes: u8,
}

fn other(side: char) -> char {
    if side == 'X' { 'O' } else { 'X' }
}

impl Board<'_> {
    fn has(&self, bug: Bug) -> bool {
        self.game.bugs.contains(&bug)
    }
    fn at(&self, (row, column): Cell) -> Option<char> {
        self.cells.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?).copied()
    }

    fn holding(&self, mark: char) -> Vec<Cell> {
        let all = (0..self.cells.len() as i32)
            .flat_map(|row| (0..self.cells[0].len() as i32).map(move |column| (row, column)));
        all.filter(|&cell| self.at(cell) == Some(mark)).collect()
    }

    fn run(&self, (row, column): Cell, step: Cell, side: char) -> Vec<Cell> {
        (1..)
            .map(|far| (row + far * step.0, column + far * step.1))
            .take_while(|&cell| self.at(cell) == Some(side))
            .collect()
    }

    fn flips(&self, cell: Cell, side: char) -> Vec<Cell> {
        let along = |step: Cell| {
            let run = self.run(cell, step, other(side));
            let is_closed =
                run.last().is_some_and(|last| self.at((last.0 + step.0, last.1 + step.1)) == Some(side));
            let is_missed = self.has(Bug::LongestFlipMissed(step)) && run.len() == self.cells.len() - 2;
            if is_closed && !is_missed { run } else { Vec::new() }
        };
        AXES.into_iter().flat_map(|(down, right)| [(down, right), (-down, -right)]).flat_map(along).collect()
    }

    fn is_reversi(&self) -> bool {
        self.rules.starts_with("reversi")
    }

    fn discs_fall(&self) -> bool {
        self.rules.starts_with("connect4")
    }

    fn placements(&self, side: char) -> Vec<Cell> {
        let mut cells = self.holding('.');
        cells.retain(|&cell| match self.discs_fall() {
            true => self.at((cell.0 + 1, cell.1)) != Some('.'),
            false => !self.is_reversi() || !self.flips(cell, side).is_empty(),
        });
        cells
    }

    fn wins(&self, cell: Cell, step: Cell) -> bool {
        let (rules, needed) = (self.rules, self.line);
        if self.has(Bug::MissedDirection(step))
            || self.has(Bug::AssumesSquare) && cell.1 as usize >= self.cells.len()
        {
            return false;
        }
        let behind = self.run(cell, (-step.0, -step.1), self.mover);
        let length = behind.len() + 1 + self.run(cell, step, self.mover).len();
        let is_exact = rules.ends_with("exact") || rules.starts_with("renju") && self.mover == 'X';
        let overline_wins = is_exact == self.has(Bug::OverlineMisjudged);
        (length == needed && !self.has(Bug::MissedLine(*behind.last().unwrap_or(&cell), step)))
            || (length > needed && overline_wins)
    }

    fn with(&self, (row, column): Cell) -> Self {
        let mut board = self.clone();
        board.cells[row as usize][column as usize] = 'X';
        board
    }

    /// Black's unbroken row through a cell, with the cell itself.
    fn row(&self, cell: Cell, step: Cell) -> Vec<Cell> {
        let mut row =
            [self.run(cell, step, 'X'), self.run(cell, (-step.0, -step.1), 'X'), vec![cell]].concat();
        row.sort_unstable();
        row
    }

    /// The empty cells at the two ends of that row.
    fn ends(&self, cell: Cell, step: Cell) -> impl Iterator<Item = Cell> {
        let row = self.row(cell, step);
        let (first, last) = (row[0], row[row.len() - 1]);
        let ends = [(first.0 - step.0, first.1 - step.1), (last.0 + step.0, last.1 + step.1)];
        ends.into_iter().filter(|&end| self.at(end) == Some('.'))
    }

    fn fives(&self, cell: Cell, step: Cell) -> usize {
        self.ends(cell, step).filter(|&end| self.row(end, step).len() == 5).count()
    }

    fn is_straight_four(&self, cell: Cell, step: Cell) -> bool {
        self.row(cell, step).len() == 4 && self.fives(cell, step) == 2
    }

    fn has_five(&self, cell: Cell) -> bool {
        AXES.into_iter().any(|step| self.row(cell, step).len() == 5)
    }

    /// Black's stone is on the cell already.
    fn is_foul(&self, cell: Cell) -> bool {
        let fours = |step| {
            let are_one = self.is_straight_four(cell, step) || self.has(Bug::FoursInOneLineAreOne);
            self.fives(cell, step).min(if are_one { 1 } else { 2 })
        };
        let is_three = |&step: &Cell| {
            let is_seen = !self.has(Bug::BrokenThreeMissed) || self.row(cell, step).len() == 3;
            self.ends(cell, step).filter(|&end| is_seen && self.row(end, step).len() == 4).any(|end| {
                let next = self.with(end);
                next.is_straight_four(end, step)
                    && (self.has(Bug::FalseThreeCounts) || !next.has_five(end) && !next.is_foul(end))
            })
        };
        (self.has(Bug::FoulBeatsFive) || !self.has_five(cell))
            && (AXES.into_iter().any(|step| self.row(cell, step).len() > 5)
                || AXES.into_iter().map(fours).sum::<usize>() > 1
                || AXES.into_iter().filter(is_three).count() > 1)
    }

    fn place(&mut self, cell: Cell) {
        let flips = if self.is_reversi() { self.flips(cell, self.mover) } else { Vec::new() };
        for (row, column) in flips.into_iter().chain([cell]) {
            self.cells[row as usize][column as usize] = self.mover;
        }
        if self.rules.starts_with("renju") && self.mover == 'X' && self.is_foul(cell) {
            self.winner = Some('O');
        } else if !self.is_reversi() && AXES.into_iter().any(|step| self.wins(cell, step)) {
            let is_overlooked = self.has(Bug::LastCellIsADraw) && self.holding('.').is_empty();
            self.winner = Some(self.mover).filter(|_| !is_overlooked);
        }
    }

    /// Tells whether it has accepted the move.
    fn play(&mut self, played: Move) -> bool {
        let is_over = self.seen().turn == Some(None);
        if is_over && !self.has(Bug::PlaysOn) {
            return false;
        }
        match played.square() {
            None if self.rules.starts_with("renju") || self.has(Bug::AcceptsAnyPass) || self.must_pass() => {
                self.passes += 1
            }
            None => return false,
            Some(square) => {
                let mut cell: Cell =
                    (square.row().cast_signed().into(), square.column().cast_signed().into());
                if self.has(Bug::WrapsAround) && cell.0 < 0 {
                    cell.0 += self.cells.len() as i32;
                }
                let is_empty_if_wrapped =
                    cell.0 < 0 && self.at((cell.0 + self.cells.len() as i32, cell.1)) == Some('.');
                if self.accepts(cell) {
                    self.place(cell);
                } else if !(self.has(Bug::FlipsFromOutside)
                    && is_empty_if_wrapped
                    && !self.flips(cell, self.mover).is_empty())
                {
                    return false;
                }
                self.passes = 0;
            }
        }
        self.mover = other(self.mover);
        true
    }

    fn must_pass(&self) -> bool {
        self.is_reversi()
            && self.placements(self.mover).is_empty()
            && !self.placements(other(self.mover)).is_empty()
    }

    fn accepts(&self, cell: Cell) -> bool {
        let flips = !self.is_reversi() || !self.flips(cell, self.mover).is_empty();
        match self.at(cell) {
            None => false,
            Some('.') if self.discs_fall() => {
                self.at((cell.0 + 1, cell.1)) != Some('.') || self.has(Bug::AcceptsFloating)
            }
            Some('.') => flips || self.has(Bug::AcceptsNoFlips),
            Some(_) if self.discs_fall() => cell.0 == 0 && self.has(Bug::AcceptsFullColumn),
            Some(_) => flips && self.has(Bug::AcceptsOccupied),
        }
    }

    fn seen(&self) -> Seen {
        let own = self.placements(self.mover);
        let is_stuck =
            own.is_empty() && (self.has(Bug::PassEnds) || self.placements(other(self.mover)).is_empty());
        let [x, o] = ['X', 'O'].map(|side| self.holding(side).len());
        let is_agreed = self.passes > 1 && !self.has(Bug::PassesGoOn);
        let is_over = self.winner.is_some()
            || is_agreed
            || is_stuck && !(self.has(Bug::WipeOutGoesOn) && x.min(o) == 0);
        let leader = (self.is_reversi() && x != o).then_some(if x > o { 'X' } else { 'O' });
        let player = |side| if side == 'X' { Player::X } else { Player::O };
        let winner = self.winner.or(leader).or(self.has(Bug::DrawIsAWin).then_some('O'));
        let mut moves: Vec<Move> =
            own.iter().map(|&(row, column)| Move::Place(Square::new(row as u8, column as u8))).collect();
        moves.extend(own.is_empty().then_some(Move::Pass));
        let mut seen = Seen::default();
        seen.board = Some(self.cells.iter().map(String::from_iter).collect());
        seen.turn = Some((!is_over).then(|| player(self.mover)));
        seen.moves = Some(if is_over { Vec::new() } else { moves }).filter(|_| !self.game.lists_no_moves);
        let empty = if is_over && !self.has(Bug::PlainScore) { self.holding('.').len() } else { 0 };
        let share = |own: usize, others: usize| {
            (own + [0, empty / 2, empty][(own.cmp(&others) as i8 + 1) as usize]) as u32
        };
        seen.score = self.is_reversi().then(|| [share(x, o), share(o, x)]);
        seen.outcome = Some(is_over.then(|| winner.map_or(Outcome::Draw, |side| Outcome::Won(player(side)))));
        seen
    }
}

impl Implementation for Naive {
    fn play(&self, start: &Position, moves: &[Move], states: &mut Vec<Seen>) -> Result<(), Declined> {
        let mark = |row, column| {
            start.cell(Square::new(row, column)).map_or('.', |side| if side == Player::X { 'X' } else { 'O' })
        };
        let cells = (0..start.rules().rows())
            .map(|row| (0..start.rules().columns()).map(|column| mark(row, column)).collect());
        let rules = start.rules().to_string();
        let line = match rules.split(' ').next() {
            Some("tictactoe") => start.rules().rows().min(start.rules().columns()).into(),
            Some("connect4") => 4,
            _ => 5,
        };
        let is_o = start.turn() == Some(Player::O) && !self.bugs.contains(&Bug::IgnoresTurn);
        let winner = self.has_seen_a_win.load(Ordering::Relaxed).then_some('X');
        let mover = if is_o { 'O' } else { 'X' };
        let mut board =
            Board { game: self, rules: &rules, line, cells: cells.collect(), mover, winner, passes: 0 };
        let shown = |board: &Board| {
            let mut board = board.clone();
            if self.passes_by_itself && board.must_pass() {
                board.mover = other(board.mover);
            }
            board.seen()
        };
        states.push(shown(&board));
        for &played in moves {
            if !board.play(played) {
                return Err(Declined::Refused("no".to_owned()));
            }
            states.push(shown(&board));
        }
        if board.has(Bug::KeepsWinner) && board.winner.is_some() {
            self.has_seen_a_win.store(true, Ordering::Relaxed);
        }
        Ok(())
    }
}
