//! Boards written out: the cells or pieces of `position` and of `expect board`.

use super::grammar::{Rule, Token, Tokens, is_space};
use super::moves::{Digits, each_move};
use crate::fault::{Fault, FaultCode, counted, quoted};
use crate::rules::{Grid, Player, Position, Rules, Square};
use crate::source::Span;
use crate::syntax::{Pattern, Target};

/// The cells of a board in reading order, each with its place in the text.
pub(crate) struct Cells<'a> {
    text: &'a str,
    base: usize,
    /// Whether the rows, however they are split, are only counted together.
    is_one_run: bool,
}

impl<'a> Cells<'a> {
    /// `text` starts `base` bytes into its game.
    pub fn new(text: &'a str, base: usize) -> Cells<'a> {
        Cells { text, base, is_one_run: false }
    }

    pub fn in_one_run(text: &'a str, base: usize) -> Cells<'a> {
        Cells { text, base, is_one_run: true }
    }

    /// The rows that have a cell in them, without comments.
    fn rows(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let lines = self.text.split(['\n', '\r']).map(|line| line.split('#').next().unwrap_or(line));
        lines
            .flat_map(|line| line.split('/'))
            .map(|row| row.trim_matches(is_space))
            .filter(|row| !row.is_empty())
    }

    fn span_of(&self, part: &str) -> Span {
        let start = self.base + Span::of(part, self.text).start as usize;
        Span::new(start, start + part.len())
    }

    pub fn spans(&self) -> impl Iterator<Item = (Span, char)> {
        self.rows().flat_map(move |row| {
            let cells = row.char_indices().filter(|&(_, cell)| !is_space(cell));
            cells.map(move |(at, cell)| (self.span_of(&row[at..at + cell.len_utf8()]), cell))
        })
    }

    /// Checks the shape, and reports a wrong one under `code` at `whole` or at the row at fault.
    pub fn pattern(&self, rules: Rules, code: FaultCode, whole: Span) -> Result<Pattern, Fault> {
        self.check_shape(rules, code, whole)?;
        let mut pattern = Pattern::default();
        for (square, (span, cell)) in rules.size().squares().zip(self.spans()) {
            match cell {
                'X' | 'x' | '*' => pattern.pieces[0].insert(square),
                'O' | 'o' => pattern.pieces[1].insert(square),
                '.' | '-' => {}
                '?' if code == FaultCode::BadClaim => pattern.unknown.insert(square),
                _ => {
                    let fault = Fault::stated(code, span, format!("`{cell}` is not a cell of a position"));
                    return Err(fault.help("a cell is `X`, `O` or `.`"));
                }
            }
        }
        Ok(pattern)
    }

    fn check_shape(&self, rules: Rules, code: FaultCode, whole: Span) -> Result<(), Fault> {
        let width = |row: &str| row.chars().filter(|&cell| !is_space(cell)).count() as u64;
        let (columns, rows) = (u64::from(rules.columns()), u64::from(rules.rows()));
        let wrong = |span, found: String, wanted: u64| {
            Err(Fault::stated(code, span, format!("{found}, and a {} board has {wanted}", rules.size()))
                .help("split the rows with `/` or line ends, or write all the cells in one run"))
        };
        let written_rows = self.rows().count() as u64;
        if written_rows <= 1 || self.is_one_run {
            let cells = self.rows().map(width).sum();
            let found = format!("this board has {}", counted(cells, "cell"));
            return if cells == columns * rows { Ok(()) } else { wrong(whole, found, columns * rows) };
        }
        if let Some(row) = self.rows().find(|row| width(row) != columns) {
            let message = format!("this row has {}, and needs {columns}", counted(width(row), "cell"));
            return Err(Fault::stated(code, self.span_of(row), message));
        }
        if written_rows == rows {
            Ok(())
        } else {
            wrong(whole, format!("this board has {written_rows} rows"), rows)
        }
    }
}

/// Reads the grammar's `layout`, and gives its span with the braces.
pub(super) fn layout(parts: &mut Tokens, rules: Rules, code: FaultCode) -> Result<(Pattern, Span), Fault> {
    let open = parts.required().span();
    if let Some(cells) = parts.take_if(Rule::cells) {
        let whole = open.through(parts.required().span());
        if cells.text().trim().is_empty() {
            return Ok((Pattern::default(), whole));
        }
        return Ok((
            Cells::new(cells.text(), cells.span().start as usize).pattern(rules, code, whole)?,
            whole,
        ));
    }
    let mut pieces = [Grid::EMPTY; 2];
    loop {
        let part = parts.required();
        match part.rule() {
            Rule::pieces => add_pieces(part, rules, code, &mut pieces)?,
            Rule::close_brace => {
                return Ok((Pattern { pieces, unknown: Grid::EMPTY }, open.through(part.span())));
            }
            _ => {}
        }
    }
}

fn add_pieces(list: Token, rules: Rules, code: FaultCode, pieces: &mut [Grid; 2]) -> Result<(), Fault> {
    let mut parts = list.parts();
    let owner = parts.required().player();
    let Some(squares) = parts.next() else { return Ok(()) };
    each_move(&squares, rules, Digits::OneColumn, |target, span| {
        let base = squares.span().start as usize;
        let written = &squares.text()[span.start as usize - base..span.end as usize - base];
        let refuse = |why: &str| Err(Fault::stated(code, span, format!("{} {why}", quoted(written))));
        match target {
            Target::Pass | Target::Column(_) => refuse("is not a square"),
            _ if target.is_off_board(rules) => refuse(&format!("is off the {} board", rules.size())),
            Target::Square(square) | Target::Pair(square) => {
                if pieces.iter().any(|grid| grid.contains(square)) {
                    return refuse("is listed twice");
                }
                pieces[owner.index()].insert(square);
                Ok(())
            }
        }
    })
}

/// The position with these pieces, if it is one that a game can start from.
pub(crate) fn arrange(
    rules: Rules,
    pieces: [Grid; 2],
    turn: Option<Player>,
    span: Span,
) -> Result<Position, Fault> {
    let bad_position = |message: String| Fault::stated(FaultCode::BadPosition, span, message);
    let filled = pieces[0] | pieces[1];
    let floats = |square: &Square| {
        square.row + 1 < rules.rows() && !filled.contains(Square::new(square.row + 1, square.column))
    };
    if let Some(square) = filled.squares().find(floats).filter(|_| rules.discs_fall()) {
        let name = rules.name(crate::rules::Move::Place(square));
        return Err(bad_position(format!("the disc on {name} is floating: the square under it is empty")));
    }
    let mover = match turn {
        Some(mover) => mover,
        None if rules.is_reversi() => {
            return Err(bad_position("a Reversi position must say whose turn it is".to_owned())
                .help("add `turn X` or `turn O` after the `}`, on the same line"));
        }
        None if pieces[0].len() == pieces[1].len() => Player::X,
        None => Player::O,
    };
    Ok(Position::arranged(rules, pieces, mover))
}
