//! A board as lines of text, and a position in a few words.

use std::fmt;

use anstyle::{AnsiColor, Style};

use super::{Foul, Grid, Move, Outcome, Placing, Player, Position, Square, State, Wording};

const PIECE_STYLES: [Style; 2] = [AnsiColor::Cyan.on_default().bold(), AnsiColor::Yellow.on_default().bold()];
const MARK_STYLE: Style = AnsiColor::Red.on_default().bold();
const FAINT: Style = Style::new().dimmed();

/// A board with its coordinates. Marked squares stand in brackets, so marks show without colour.
/// Renju's fouls are `!`.
pub(crate) struct TextBoard<'a> {
    position: &'a Position,
    marked: Grid,
    hinted: Grid,
    colour: bool,
}

impl<'a> TextBoard<'a> {
    pub fn new(position: &'a Position, colour: bool) -> TextBoard<'a> {
        TextBoard {
            position,
            marked: position.foul_stones().unwrap_or(Grid::EMPTY),
            hinted: Grid::EMPTY,
            colour,
        }
    }

    pub fn marking(self, marked: Grid) -> TextBoard<'a> {
        TextBoard { marked: marked | self.marked, ..self }
    }

    /// Shows the squares that the side to move can play as `+`, in games where that is news.
    pub fn with_hints(self) -> TextBoard<'a> {
        let is_news = self.position.rules().placing() == Placing::Flanking && !self.position.is_over();
        TextBoard { hinted: if is_news { self.position.placements().collect() } else { Grid::EMPTY }, ..self }
    }

    fn paint(&self, out: &mut fmt::Formatter, style: Style, text: impl fmt::Display) -> fmt::Result {
        if self.colour { write!(out, "{style}{text}{style:#}") } else { write!(out, "{text}") }
    }

    fn write_row(&self, out: &mut fmt::Formatter, row: u8) -> fmt::Result {
        let rules = self.position.rules();
        self.paint(out, FAINT, format_args!("{:>2}", rules.row_number(row)))?;
        let mut after_mark = false;
        for square in (0..rules.columns()).map(|column| Square::new(row, column)) {
            let is_marked = self.marked.contains(square);
            match (after_mark, is_marked) {
                (false, false) => out.write_str(" ")?,
                (false, true) => self.paint(out, MARK_STYLE, '[')?,
                (true, false) => self.paint(out, MARK_STYLE, ']')?,
                (true, true) => self.paint(out, MARK_STYLE, '|')?,
            }
            match self.position.cell(square) {
                Some(owner) => self.paint(out, PIECE_STYLES[owner.index()], owner)?,
                None if self.position.shows_foul_at(square) => self.paint(out, MARK_STYLE, '!')?,
                None if self.hinted.contains(square) => out.write_str("+")?,
                None => self.paint(out, FAINT, '.')?,
            }
            after_mark = is_marked;
        }
        if after_mark { self.paint(out, MARK_STYLE, ']') } else { Ok(()) }
    }
}

impl fmt::Display for TextBoard<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let rules = self.position.rules();
        let letters: String =
            (b'a'..).take(rules.columns().into()).flat_map(|letter| [' ', letter.into()]).collect();
        self.paint(out, FAINT, format_args!("  {letters}"))?;
        (0..rules.rows()).try_for_each(|row| out.write_str("\n").and_then(|()| self.write_row(out, row)))
    }
}

/// How the game stands: `3-3, X to move`, `X wins 64-0`, `a draw`.
pub(crate) fn standing(position: &Position, wording: impl Into<Wording>) -> String {
    let wording = wording.into();
    let [x, o] = wording.sides.0;
    if let Some(foul) = foul_words(position) {
        return format!("{o} wins, as {x} fouled with {foul}");
    }
    let score = position.scores().map(|[x, o]| format!("{x}-{o}"));
    let before = score.as_ref().map_or_else(String::new, |score| format!("{score}, "));
    let mover = wording.name(position.mover());
    match (wording.komi.outcome(position), position.resigner(), score) {
        (_, Some(loser), _) => {
            format!("{before}{} resigned and {} wins", wording.name(loser), wording.name(loser.opponent()))
        }
        (Some(outcome), ..) if !wording.komi.is_none() => {
            format!("{before}{}", outcome_with(wording, outcome))
        }
        (Some(Outcome::Won(Player::X)), _, Some(score)) => format!("{x} wins {score}"),
        (Some(Outcome::Won(winner)), ..) => format!("{before}{} wins", wording.name(winner)),
        (Some(Outcome::Draw), ..) => format!("{before}a draw"),
        (None, ..) if position.can_place() => format!("{before}{mover} to move"),
        (None, ..) => format!("{before}{mover} to move, and must pass"),
    }
}

/// `O wins with a komi of 4.5`
pub(crate) fn outcome_with(wording: Wording, outcome: Outcome) -> String {
    let komi = wording.komi;
    match outcome {
        Outcome::Won(winner) => format!("{} wins with a komi of {komi}", wording.name(winner)),
        Outcome::Draw => format!("it is a draw with a komi of {komi}"),
    }
}

/// `an overline at h8`, if a foul ended the game.
pub(crate) fn foul_words(position: &Position) -> Option<String> {
    let (square, foul) = position.foul()?;
    Some(format!("{} at {}", with_article(foul), position.rules().name(Move::Place(square))))
}

pub(crate) fn with_article(foul: Foul) -> String {
    format!("{} {foul}", if foul == Foul::Overline { "an" } else { "a" })
}
