//! Boards as they are typed, and the one gate from such a board to a position.

use crate::rules::{Grid, Passing, Player, Position, Rules, Size, Square};
use crate::text::{Span, is_space};

/// Typed-in cells that fill a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pattern {
    /// X's, then O's.
    pub pieces: [Grid; 2],
    /// The cells written `?`.
    pub unknown: Grid,
}

impl Pattern {
    pub fn of(position: &Position) -> Pattern {
        Pattern { pieces: Player::BOTH.map(|side| *position.pieces(side)), unknown: Grid::EMPTY }
    }

    pub fn cell(&self, square: Square) -> Option<Player> {
        Player::BOTH.into_iter().find(|side| self.pieces[side.index()].contains(square))
    }

    /// The squares where a position is not as this says.
    pub fn differences(&self, position: &Position) -> Grid {
        let [x, o] = Player::BOTH.map(|side| self.pieces[side.index()] ^ *position.pieces(side));
        (x | o) - self.unknown
    }
}

/// Why a typed board was refused, and where.
#[derive(Clone, Debug)]
pub(crate) struct BoardError {
    pub flaw: BoardFlaw,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum BoardFlaw {
    NotACell(char),
    CellCount {
        found: u64,
        size: Size,
    },
    RowCount {
        found: u64,
        size: Size,
    },
    RowLength {
        found: u64,
        size: Size,
    },
    NotASquare(String),
    OffBoard {
        written: String,
        size: Size,
    },
    ListedTwice(String),
    Floating {
        square: Square,
        rules: Rules,
    },
    /// In a game with passes the counts do not say whose turn it is.
    NoTurn,
}

impl BoardFlaw {
    pub fn at(self, span: Span) -> BoardError {
        BoardError { flaw: self, span }
    }
}

/// The unseen character that a phone puts after a disc, to have it drawn as an emoji.
const AS_EMOJI: char = '\u{fe0f}';

/// The cells of a board in reading order, each with its place in the game's text.
pub(crate) struct Cells<'a> {
    text: &'a str,
    rows: Vec<&'a str>,
    /// Whether the rows, however they are split, are only counted together.
    is_one_run: bool,
}

impl<'a> Cells<'a> {
    /// The piece or the empty square that a character stands for. A diagram marks legal moves with `+`.
    pub fn meaning(cell: char) -> Option<Option<Player>> {
        match cell {
            'X' | 'x' | '*' | 'B' | 'b' | '●' | '⚫' | '🔴' | '❌' => Some(Some(Player::X)),
            'O' | 'o' | 'W' | 'w' | '○' | '⚪' | '◯' | '🟡' | '⭕' => Some(Some(Player::O)),
            '.' | '-' | '+' | '·' | '・' | '･' | '🟩' | '🟢' | '🟦' => Some(None),
            _ => None,
        }
    }

    /// What stands between cells. A diagram puts some of them in brackets.
    pub fn is_gap(character: char) -> bool {
        character.is_whitespace()
            || is_space(character)
            || matches!(character, '[' | ']' | '|' | '/' | AS_EMOJI)
    }

    /// `parts` are slices of `text`. Rows end with them, at line ends and at `/`.
    pub fn in_rows(parts: impl Iterator<Item = &'a str>, text: &'a str) -> Cells<'a> {
        let rows = parts.flat_map(|part| part.split(['\n', '\r', '/'])).map(|row| row.trim_matches(is_space));
        Cells { text, rows: rows.filter(|row| !row.is_empty()).collect(), is_one_run: false }
    }

    pub fn in_one_run(parts: impl Iterator<Item = &'a str>, text: &'a str) -> Cells<'a> {
        Cells { is_one_run: true, ..Cells::in_rows(parts, text) }
    }

    pub fn spans(&self) -> impl Iterator<Item = (Span, char)> {
        self.rows.iter().flat_map(move |row| {
            let cells = row.char_indices().filter(|&(_, cell)| !Cells::is_gap(cell));
            cells.map(move |(at, cell)| (Span::of(&row[at..at + cell.len_utf8()], self.text), cell))
        })
    }

    /// The pieces of a position. A wrong shape is reported at `whole`, or at the row at fault.
    pub fn pieces(&self, rules: Rules, whole: Span) -> Result<[Grid; 2], BoardError> {
        let pattern = self.pattern(rules, whole)?;
        match self.spans().find(|&(_, cell)| cell == '?') {
            Some((span, cell)) => Err(BoardFlaw::NotACell(cell).at(span)),
            None => Ok(pattern.pieces),
        }
    }

    /// The same, where `?` may stand for any cell.
    pub fn pattern(&self, rules: Rules, whole: Span) -> Result<Pattern, BoardError> {
        self.check_shape(rules.size(), whole)?;
        let mut pattern = Pattern::default();
        for (square, (span, cell)) in rules.size().squares().zip(self.spans()) {
            match Cells::meaning(cell) {
                Some(Some(owner)) => pattern.pieces[owner.index()].insert(square),
                Some(None) => {}
                None if cell == '?' => pattern.unknown.insert(square),
                None => return Err(BoardFlaw::NotACell(cell).at(span)),
            }
        }
        Ok(pattern)
    }

    fn check_shape(&self, size: Size, whole: Span) -> Result<(), BoardError> {
        let width = |row: &&str| row.chars().filter(|&cell| !Cells::is_gap(cell)).count() as u64;
        if self.rows.len() <= 1 || self.is_one_run {
            let found = self.rows.iter().map(width).sum();
            let fits = found == u64::from(size.area());
            return if fits { Ok(()) } else { Err(BoardFlaw::CellCount { found, size }.at(whole)) };
        }
        if let Some(row) = self.rows.iter().find(|row| width(row) != u64::from(size.columns)) {
            return Err(BoardFlaw::RowLength { found: width(row), size }.at(Span::of(row, self.text)));
        }
        let found = self.rows.len() as u64;
        if found == u64::from(size.rows) {
            Ok(())
        } else {
            Err(BoardFlaw::RowCount { found, size }.at(whole))
        }
    }
}

/// The position with these pieces, if it is one that a game can start from.
pub(crate) fn arrange(
    rules: Rules,
    pieces: [Grid; 2],
    turn: Option<Player>,
    span: Span,
) -> Result<Position, BoardError> {
    let filled = pieces[0] | pieces[1];
    let floats = |square: &Square| {
        square.row + 1 < rules.rows() && !filled.contains(Square::new(square.row + 1, square.column))
    };
    if let Some(square) = filled.squares().find(floats).filter(|_| rules.discs_fall()) {
        return Err(BoardFlaw::Floating { square, rules }.at(span));
    }
    let mover = match (turn, rules.passing()) {
        (Some(mover), _) => mover,
        (None, Passing::WhenStuck) => return Err(BoardFlaw::NoTurn.at(span)),
        (None, Passing::Never | Passing::Allowed) if pieces[0].len() == pieces[1].len() => Player::X,
        (None, Passing::Never | Passing::Allowed) => Player::O,
    };
    Ok(Position::arranged(rules, pieces, mover))
}
