//! The board that a person plays on in a terminal.

use anstyle::{Ansi256Color, Style};

use crate::interpret::Moment;
use crate::rules::{Grid, RowOrder, Square, State, TextBoard, Variant};

const FAINT: Style = Style::new().dimmed();

/// Colours are from the 256 that look the same in every terminal's theme.
struct Palette {
    /// Neighbouring squares alternate between these.
    squares: [u8; 2],
    pieces: [(&'static str, u8); 2],
    empty: (&'static str, u8),
    /// None where every empty square is legal.
    legal: Option<(&'static str, u8)>,
    last: u8,
    won: u8,
}

fn palette(variant: Variant) -> Palette {
    let (squares, pieces, empty, legal, last, won) = match variant {
        Variant::Reversi => ([29; 2], [(" ● ", 16), (" ● ", 231)], (" · ", 22), Some((" + ", 226)), 226, 226),
        Variant::Gomoku | Variant::Renju => {
            ([137; 2], [(" ● ", 16), (" ● ", 231)], ("─┼─", 94), None, 88, 71)
        }
        Variant::ConnectFour => {
            ([19; 2], [(" ● ", 196), (" ● ", 226)], (" ○ ", 69), Some((" + ", 153)), 231, 28)
        }
        Variant::TicTacToe => ([255, 252], [(" X ", 25), (" O ", 160)], ("   ", 244), None, 16, 114),
    };
    Palette { squares, pieces, empty, legal, last, won }
}

/// The last move stands in brackets, and legal moves show as `+` where they are not plain to see.
pub(crate) fn terminal_board(moment: &Moment, colour: bool) -> String {
    let position = &moment.position;
    let rules = moment.position.rules();
    if !colour {
        return TextBoard::new(position, false)
            .marking(moment.last_placed.into_iter().collect())
            .with_hints()
            .to_string();
    }
    let palette = palette(rules.variant());
    let winning_line = super::winning_line(&moment.position);
    let legal: Grid = position.placements().collect();
    let cell = |square: Square| {
        let plain = palette.squares[usize::from((square.row + square.column) % 2)];
        let ground = if winning_line.contains(&square) { palette.won } else { plain };
        let paint = |text: &str, ink: u8| {
            let style = Ansi256Color(ink).on(Ansi256Color(ground)).bold();
            format!("{style}{text}{style:#}")
        };
        let (text, ink) = match position.cell(square) {
            Some(owner) => palette.pieces[owner.index()],
            None if position.shows_foul_at(square) => (" × ", palette.last),
            None => palette.legal.filter(|_| legal.contains(square)).unwrap_or(palette.empty),
        };
        if moment.last_placed == Some(square) {
            paint("[", palette.last) + &paint(text.trim(), ink) + &paint("]", palette.last)
        } else {
            paint(text, ink)
        }
    };
    let labels = |label: fn(u8) -> String| {
        let labels: String = (0..rules.columns()).map(|column| format!("{:>2} ", label(column))).collect();
        format!("    {FAINT}{labels}{FAINT:#}")
    };
    let row = |row| {
        let cells: String = (0..rules.columns()).map(|column| cell(Square::new(row, column))).collect();
        format!("{FAINT}{:>3}{FAINT:#} {cells}", rules.row_number(row))
    };
    let mut lines = Vec::from_iter(rules.discs_fall().then(|| labels(|column| (column + 1).to_string())));
    lines.extend((0..rules.rows()).map(row));
    let letters = labels(|column| char::from(b'a' + column).into());
    lines.insert(if rules.row_order() == RowOrder::Down { 0 } else { lines.len() }, letters);
    lines.join("\n")
}
