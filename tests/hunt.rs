//! A small implementation of the rules with bugs planted in it, which `hunt` must pin.

use plyscript::{
    Declined, FaultCode, Implementation, Input, Interpreter, Move, Outcome, Player, Position, Seen, Square,
    Status,
};

type Cell = (i32, i32);
const AXES: [Cell; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    None,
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
}

#[derive(Clone, Copy)]
struct Naive {
    rules: &'static str,
    bug: Bug,
}

#[derive(Clone)]
struct Board {
    game: Naive,
    cells: Vec<Vec<char>>,
    mover: char,
    winner: Option<char>,
    passes: u8,
}

fn other(side: char) -> char {
    if side == 'X' { 'O' } else { 'X' }
}

impl Board {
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
            let is_missed =
                self.game.bug == Bug::LongestFlipMissed(step) && run.len() == self.cells.len() - 2;
            if is_closed && !is_missed { run } else { Vec::new() }
        };
        AXES.into_iter().flat_map(|(down, right)| [(down, right), (-down, -right)]).flat_map(along).collect()
    }

    fn is_reversi(&self) -> bool {
        self.game.rules.starts_with("reversi")
    }

    fn placements(&self, side: char) -> Vec<Cell> {
        let mut cells = self.holding('.');
        cells.retain(|&cell| match self.game.rules {
            "connect4" => self.at((cell.0 + 1, cell.1)) != Some('.'),
            _ => !self.is_reversi() || !self.flips(cell, side).is_empty(),
        });
        cells
    }

    fn wins(&self, cell: Cell, step: Cell) -> bool {
        let (rules, bug) = (self.game.rules, self.game.bug);
        let needed = match rules {
            "tictactoe" => 3,
            "connect4" => 4,
            _ => 5,
        };
        let behind = self.run(cell, (-step.0, -step.1), self.mover);
        let length = behind.len() + 1 + self.run(cell, step, self.mover).len();
        let is_exact = rules.ends_with("exact") || rules == "renju" && self.mover == 'X';
        let overline_wins = is_exact == (bug == Bug::OverlineMisjudged);
        (length == needed && bug != Bug::MissedLine(*behind.last().unwrap_or(&cell), step))
            || (length > needed && overline_wins)
    }

    fn with(&self, (row, column): Cell) -> Board {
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
        let bug = self.game.bug;
        let fours = |step| {
            let are_one = self.is_straight_four(cell, step) || bug == Bug::FoursInOneLineAreOne;
            self.fives(cell, step).min(if are_one { 1 } else { 2 })
        };
        let is_three = |&step: &Cell| {
            let is_seen = bug != Bug::BrokenThreeMissed || self.row(cell, step).len() == 3;
            self.ends(cell, step).filter(|&end| is_seen && self.row(end, step).len() == 4).any(|end| {
                let next = self.with(end);
                next.is_straight_four(end, step)
                    && (bug == Bug::FalseThreeCounts || !next.has_five(end) && !next.is_foul(end))
            })
        };
        (bug == Bug::FoulBeatsFive || !self.has_five(cell))
            && (AXES.into_iter().any(|step| self.row(cell, step).len() > 5)
                || AXES.into_iter().map(fours).sum::<usize>() > 1
                || AXES.into_iter().filter(is_three).count() > 1)
    }

    fn place(&mut self, cell: Cell) {
        let flips = if self.is_reversi() { self.flips(cell, self.mover) } else { Vec::new() };
        for (row, column) in flips.into_iter().chain([cell]) {
            self.cells[row as usize][column as usize] = self.mover;
        }
        if self.game.rules == "renju" && self.mover == 'X' && self.is_foul(cell) {
            self.winner = Some('O');
        } else if !self.is_reversi() && AXES.into_iter().any(|step| self.wins(cell, step)) {
            let is_overlooked = self.game.bug == Bug::LastCellIsADraw && self.holding('.').is_empty();
            self.winner = Some(self.mover).filter(|_| !is_overlooked);
        }
    }

    fn seen(&self) -> Seen {
        let (bug, own) = (self.game.bug, self.placements(self.mover));
        let is_stuck =
            own.is_empty() && (bug == Bug::PassEnds || self.placements(other(self.mover)).is_empty());
        let [x, o] = ['X', 'O'].map(|side| self.holding(side).len());
        let is_agreed = self.passes > 1 && bug != Bug::PassesGoOn;
        let is_over =
            self.winner.is_some() || is_agreed || is_stuck && !(bug == Bug::WipeOutGoesOn && x.min(o) == 0);
        let leader = (self.is_reversi() && x != o).then_some(if x > o { 'X' } else { 'O' });
        let player = |side| if side == 'X' { Player::X } else { Player::O };
        let winner = self.winner.or(leader).or((bug == Bug::DrawIsAWin).then_some('O'));
        let mut moves: Vec<Move> =
            own.iter().map(|&(row, column)| Move::Place(Square::new(row as u8, column as u8))).collect();
        moves.extend(own.is_empty().then_some(Move::Pass));
        let mut seen = Seen::default();
        seen.board = Some(self.cells.iter().map(String::from_iter).collect());
        seen.turn = Some((!is_over).then(|| player(self.mover)));
        seen.moves = Some(if is_over { Vec::new() } else { moves });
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
        let mut board = Board { game: *self, cells: cells.collect(), mover: 'X', winner: None, passes: 0 };
        states.push(board.seen());
        for played in moves {
            played
                .square()
                .into_iter()
                .for_each(|square| board.place((square.row().into(), square.column().into())));
            board.passes = if *played == Move::Pass { board.passes + 1 } else { 0 };
            board.mover = other(board.mover);
            states.push(board.seen());
        }
        Ok(())
    }
}

/// Gives the length of the scenario.
fn pin(rules: &'static str, bug: Bug) -> usize {
    let buggy = Interpreter::new().against(Naive { rules, bug });
    let hunt = buggy.hunt(rules.parse().unwrap(), 1000, 0).unwrap();
    let scenario = hunt.scenario().unwrap_or_else(|| panic!("{bug:?} in {rules} was missed: {hunt}"));
    let input = || Input::bytes("scenario", scenario);
    assert!(
        Interpreter::new().against(Naive { rules, bug: Bug::None }).check(input()).passed(),
        "{scenario}"
    );
    assert_eq!(buggy.check(input()).faults()[0].code(), FaultCode::Disagreement, "{scenario}");
    let script = plyscript::Script::parse(scenario).unwrap();
    Interpreter::new().replay(&script.games()[0]).moves().len()
}

#[test]
fn a_right_program_gets_no_report() {
    for (rules, covered) in [
        ("tictactoe", "winning lines 8,"),
        ("connect4", "winning lines 69,"),
        ("gomoku", "winning lines 572,"),
        ("gomoku 9 exact", "winning lines 140,"),
        ("renju", "double threes that are no foul"),
        ("reversi", "wipe-outs 2"),
        ("reversi 6x4", "wipe-outs 2"),
    ] {
        let hunt = Interpreter::new()
            .against(Naive { rules, bug: Bug::None })
            .hunt(rules.parse().unwrap(), 1000, 0)
            .unwrap();
        assert!(hunt.status() == Status::Ok && hunt.to_string().contains(covered), "{rules}: {hunt}");
    }
}

#[test]
fn a_missed_line_is_pinned_in_few_moves() {
    assert!(pin("tictactoe", Bug::MissedLine((0, 2), (1, -1))) <= 6);
    assert!(pin("gomoku", Bug::MissedLine((10, 14), (1, -1))) <= 10);
    assert!(pin("connect4", Bug::MissedLine((5, 3), (0, 1))) <= 8);
    assert!(pin("connect4", Bug::MissedLine((0, 0), (0, 1))) >= 24);
}

#[test]
fn the_ends_of_line_games_are_pinned() {
    for (rules, cells) in [("tictactoe", 9), ("connect4", 42), ("gomoku", 225)] {
        assert_eq!([pin(rules, Bug::LastCellIsADraw), pin(rules, Bug::DrawIsAWin)], [cells; 2]);
    }
    for rules in ["gomoku", "gomoku 15 exact"] {
        assert!(pin(rules, Bug::OverlineMisjudged) <= 12);
    }
}

#[test]
fn the_fouls_and_passes_of_renju_are_pinned() {
    for bug in [Bug::FalseThreeCounts, Bug::FoursInOneLineAreOne, Bug::FoulBeatsFive, Bug::BrokenThreeMissed]
    {
        assert!((9..=27).contains(&pin("renju", bug)), "{bug:?}");
    }
    assert_eq!(pin("renju", Bug::PassesGoOn), 2);
}

#[test]
fn the_ends_of_reversi_are_pinned() {
    assert!(pin("reversi", Bug::PassEnds) < 30 && pin("reversi", Bug::WipeOutGoesOn) < 30);
    assert!(pin("reversi", Bug::DrawIsAWin) > 30);
}

#[test]
fn the_longest_flip_is_pinned_in_each_direction() {
    for step in AXES.into_iter().flat_map(|(down, right)| [(down, right), (-down, -right)]) {
        assert!(pin("reversi", Bug::LongestFlipMissed(step)) > 6);
    }
}

#[test]
fn a_panic_fails_the_game_and_not_the_run() {
    struct Panics;
    impl Implementation for Panics {
        fn play(&self, _: &Position, _: &[Move], _: &mut Vec<Seen>) -> Result<(), Declined> {
            panic!("oh dear")
        }
    }
    let hunt = Interpreter::new().against(Panics).hunt("reversi".parse().unwrap(), 1, 0).unwrap();
    assert_eq!(
        (hunt.status(), hunt.faults()[0].message()),
        (Status::Failed, "your program panicked: oh dear")
    );
}
