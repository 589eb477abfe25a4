//! An empty board in SVG, with its coordinates, and where its squares lie.

use super::look::Look;
use crate::rules::{Move, RowOrder, Rules, Square, Variant};

/// Room for the coordinates.
const MARGIN: u32 = 28;

pub(crate) const SVG_ATTRIBUTES: &str =
    r#"xmlns="http://www.w3.org/2000/svg" font-family="Helvetica, Arial, sans-serif" text-anchor="middle""#;

pub(crate) struct Board {
    rules: Rules,
    /// The side of one square. It is even, so that centres are whole numbers.
    cell: u32,
    pub look: Look,
}

impl Board {
    pub fn of(rules: Rules, mono: bool) -> Board {
        let cell = (200 / u32::from(rules.columns().max(rules.rows()))).clamp(17, 50) * 2;
        Board { rules, cell, look: Look::of(rules.variant(), mono) }
    }

    pub fn width(&self) -> u32 {
        self.edge(self.rules.columns()) + MARGIN
    }

    pub fn height(&self) -> u32 {
        self.edge(self.rules.rows()) + MARGIN
    }

    /// Where a row or a column begins.
    fn edge(&self, index: u8) -> u32 {
        MARGIN + u32::from(index) * self.cell
    }

    fn centre(&self, index: u8) -> u32 {
        self.edge(index) + self.cell / 2
    }

    /// The attribute that puts one of the look's shapes on a square.
    pub fn placing(&self, square: Square) -> String {
        let x = self.centre(square.column);
        let y = self.centre(square.row);
        let scale = f64::from(self.cell) / 100.0;
        format!(r#"transform="translate({x} {y}) scale({scale})""#)
    }

    /// All that stays the same throughout a game.
    pub fn background(&self) -> String {
        let width = self.width();
        let height = self.height();
        let fill = self.look.frame;
        let surface = match self.rules.variant() {
            Variant::Reversi => self.baize(),
            Variant::Gomoku | Variant::Renju => self.intersections(),
            Variant::ConnectFour => self.holes(),
            Variant::TicTacToe => self.grid_lines(self.cell as f32 / 25.0),
        };
        let definitions = self.look.definitions();
        let coordinates = self.coordinates();
        format!(
            "{definitions}<rect width=\"{width}\" height=\"{height}\" rx=\"10\" fill=\"{fill}\"/>\n{surface}\n{coordinates}\n"
        )
    }

    /// A whole picture whose squares are blank, for a page's script to fill in.
    pub fn blank(&self) -> String {
        let square = |square| {
            let name = self.rules.name(Move::Place(square));
            let placing = self.placing(square);
            format!(
                r#"<g class="square" data-name="{name}" {placing}><rect x="-50" y="-50" width="100" height="100" fill="transparent"/><use/><use/></g>"#
            )
        };
        let squares: String = self.rules.size().squares().map(square).collect();
        let width = self.width();
        let height = self.height();
        let background = self.background();
        format!(r#"<svg {SVG_ATTRIBUTES} viewBox="0 0 {width} {height}">{background}{squares}</svg>"#)
    }

    fn baize(&self) -> String {
        let columns = self.rules.columns();
        let rows = self.rules.rows();
        let width = self.edge(columns) - MARGIN;
        let height = self.edge(rows) - MARGIN;
        let stars = |side: u8| {
            if side >= 8 && self.rules.has_score() {
                vec![self.edge(2), self.edge(side - 2)]
            } else {
                Vec::new()
            }
        };
        let Look { surface, lines: ink, .. } = self.look;
        let outline = if self.look.is_mono { r##" stroke="#000" stroke-width="2.5""## } else { "" };
        format!(
            r#"<rect x="{MARGIN}" y="{MARGIN}" width="{width}" height="{height}" fill="{surface}"{outline}/>{}{}"#,
            self.grid_lines(1.5),
            dots(&stars(columns), &stars(rows), 3.5, ink),
        )
    }

    /// The lines between squares.
    fn grid_lines(&self, thickness: f32) -> String {
        let inner = |side| (1..side).map(|index| self.edge(index)).collect::<Vec<_>>();
        let columns = self.rules.columns();
        let rows = self.rules.rows();
        lines(
            &inner(columns),
            &inner(rows),
            [MARGIN, self.edge(columns), self.edge(rows)],
            self.look.lines,
            thickness,
        )
    }

    fn intersections(&self) -> String {
        let columns = self.rules.columns();
        let rows = self.rules.rows();
        let ends = [self.centre(0), self.centre(columns - 1), self.centre(rows - 1)];
        let stars = |side: u8| match side {
            13.. => vec![self.centre(3), self.centre(side - 4)],
            9.. => vec![self.centre(2), self.centre(side - 3)],
            _ => Vec::new(),
        };
        let middle = |side: u8| Vec::from_iter((side % 2 == 1).then(|| self.centre(side / 2)));
        lines(&self.centres(columns), &self.centres(rows), ends, self.look.lines, 1.0)
            + &dots(&stars(columns), &stars(rows), 3.5, self.look.lines)
            + &dots(&middle(columns), &middle(rows), 3.5, self.look.lines)
    }

    fn holes(&self) -> String {
        let across = self.centres(self.rules.columns());
        let down = self.centres(self.rules.rows());
        if self.look.is_mono {
            // An empty hole would look like a white disc.
            return self.baize();
        }
        let holes = dots(&across, &down, (self.cell * 41) as f32 / 100.0, self.look.surface);
        format!(r#"<g stroke="{}" stroke-width="2.5">{holes}</g>"#, self.look.lines)
    }

    fn centres(&self, side: u8) -> Vec<u32> {
        (0..side).map(|index| self.centre(index)).collect()
    }

    /// Letters go beside row 1. Connect Four's players also number the columns.
    fn coordinates(&self) -> String {
        let above = MARGIN - 9;
        let below = self.height() - 10;
        let label = |x, y, text: String| format!(r#"<text x="{x}" y="{y}">{text}</text>"#);
        let mut labels = String::new();
        for column in 0..self.rules.columns() {
            let x = self.centre(column);
            let letter = char::from(b'a' + column);
            labels += &label(
                x,
                if self.rules.row_order() == RowOrder::Down { above } else { below },
                letter.into(),
            );
            if self.rules.discs_fall() {
                labels += &label(x, above, (column + 1).to_string());
            }
        }
        for row in 0..self.rules.rows() {
            labels += &label(MARGIN / 2 + 1, self.centre(row) + 5, self.rules.row_number(row).to_string());
        }
        format!(r#"<g font-size="14" fill="{}" aria-hidden="true">{labels}</g>"#, self.look.coordinates)
    }
}

fn lines(
    across: &[u32],
    down: &[u32],
    [start, right, bottom]: [u32; 3],
    colour: &str,
    thickness: f32,
) -> String {
    let upright = across.iter().map(|x| format!("M{x} {start}V{bottom}"));
    let path: String = upright.chain(down.iter().map(|y| format!("M{start} {y}H{right}"))).collect();
    format!(r#"<path d="{path}" stroke="{colour}" stroke-width="{thickness}" stroke-linecap="round"/>"#)
}

fn dots(across: &[u32], down: &[u32], radius: f32, fill: &str) -> String {
    let dot = |x, y| format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>"#);
    down.iter().flat_map(|y| across.iter().map(move |x| dot(x, y))).collect()
}
