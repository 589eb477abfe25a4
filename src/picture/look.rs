//! Each game's colours, pieces and marks. Shapes are centred on 0,0 in a square of side 100.

use crate::rules::Variant;

pub(crate) struct Look {
    /// Behind the coordinates.
    pub frame: &'static str,
    pub coordinates: &'static str,
    /// The squares or the holes, and the lines between them.
    pub surface: &'static str,
    pub lines: &'static str,
    pub is_mono: bool,
    /// X's pieces, then O's.
    pieces: [Piece; 2],
    /// The colour of the marks for the last move, a legal move and a winning line.
    last: &'static str,
    legal: &'static str,
    won: &'static str,
    has_fouls: bool,
}

enum Piece {
    Disc {
        lit: &'static str,
        shaded: &'static str,
        rim: &'static str,
        ink: &'static str,
    },
    /// Flat, for print.
    Plain {
        fill: &'static str,
        ink: &'static str,
    },
    Stroke {
        path: &'static str,
        colour: &'static str,
    },
}

const BLACK: Piece = Piece::Disc { lit: "#666a70", shaded: "#0c0d0f", rim: "#000", ink: "#fff" };
const WHITE: Piece = Piece::Disc { lit: "#fff", shaded: "#cfd0ca", rim: "#85867f", ink: "#111" };
const RED: Piece = Piece::Disc { lit: "#f7695c", shaded: "#c21f1a", rim: "#8e1310", ink: "#fff" };
const YELLOW: Piece = Piece::Disc { lit: "#ffec80", shaded: "#f0b400", rim: "#b08200", ink: "#111" };
const FLAT: [Piece; 2] =
    [Piece::Plain { fill: "#000", ink: "#fff" }, Piece::Plain { fill: "#fff", ink: "#000" }];

const fn strokes([cross, nought]: [&'static str; 2]) -> [Piece; 2] {
    [
        Piece::Stroke { path: "M-25-25 25 25M25-25-25 25", colour: cross },
        Piece::Stroke { path: "M-27 0a27 27 0 1 0 54 0a27 27 0 1 0-54 0", colour: nought },
    ]
}

impl Look {
    pub fn of(variant: Variant, is_mono: bool) -> Look {
        let ([frame, coordinates, surface, lines], [last, legal, won]) = match variant {
            _ if is_mono => (["#fff", "#000", "#fff", "#000"], ["#000"; 3]),
            Variant::Reversi => {
                (["#22302a", "#d5e0d9", "#238551", "#12402a"], ["#f0483e", "#0d4026", "#f0483e"])
            }
            Variant::Gomoku | Variant::Renju => {
                (["#e3b96f", "#4d3512", "none", "#5c4118"], ["#e5322d", "#2c7a4b", "#e5322d"])
            }
            Variant::ConnectFour => {
                (["#1c55b8", "#dce8ff", "#f1f5fc", "#133d87"], ["#14264a", "#7fa3e0", "#fff"])
            }
            Variant::TicTacToe => {
                (["#faf6ec", "#6b665a", "none", "#45423b"], ["#f2c230", "#b9b3a2", "#3fae63"])
            }
        };
        let pieces = match variant {
            Variant::TicTacToe => strokes(if is_mono { ["#000"; 2] } else { ["#1f5fa8", "#c8452d"] }),
            _ if is_mono => FLAT,
            Variant::ConnectFour => [RED, YELLOW],
            Variant::Reversi | Variant::Gomoku | Variant::Renju => [BLACK, WHITE],
        };
        let has_fouls = variant == Variant::Renju;
        Look { frame, coordinates, surface, lines, is_mono, pieces, last, legal, won, has_fouls }
    }

    /// The shapes `piece-X`, `piece-O`, `last`, `ring`, `legal`, `won` and, in renju, `foul`.
    pub fn definitions(&self) -> String {
        let Look { last, legal, won, .. } = self;
        let mut marks = match self.pieces[0] {
            Piece::Disc { .. } => format!(
                r#"<circle id="last" r="10" fill="{last}"/>
<circle id="ring" r="38" fill="none" stroke="{last}" stroke-width="7"/>
<circle id="won" r="43" fill="none" stroke="{won}" stroke-width="8"/>"#
            ),
            // Each mark is black and white, so that it shows on either piece.
            Piece::Plain { .. } => r##"<circle id="last" r="11" fill="#000" stroke="#fff" stroke-width="7"/>
<g id="ring" fill="none"><circle r="34" stroke="#fff" stroke-width="6"/><circle r="34" stroke="#000" stroke-width="2"/></g>
<g id="won" fill="none"><circle r="34" stroke="#fff" stroke-width="9"/><circle r="34" stroke="#000" stroke-width="3"/></g>"##.to_owned(),
            Piece::Stroke { .. } => [("last", last), ("ring", last), ("won", won)]
                .map(|(id, fill)| {
                    format!(
                        r#"<rect id="{id}" x="-43" y="-43" width="86" height="86" rx="9" fill="{fill}" opacity=".2"/>"#
                    )
                })
                .join("\n"),
        };
        if self.has_fouls {
            marks += &format!(
                "\n<path id=\"foul\" d=\"M-20-20 20 20M20-20-20 20\" stroke=\"{last}\" stroke-width=\"10\" stroke-linecap=\"round\"/>"
            );
        }
        let x = self.pieces[0].definition("X");
        let o = self.pieces[1].definition("O");
        format!(
            "<defs>\n{x}\n{o}\n{marks}\n<circle id=\"legal\" r=\"11\" fill=\"{legal}\" opacity=\".7\"/>\n</defs>\n"
        )
    }

    /// A move's number on a piece of the side with this index.
    pub fn number(&self, side: usize, number: usize) -> String {
        let (y, size, ink) = match self.pieces[side] {
            Piece::Disc { ink, .. } | Piece::Plain { ink, .. } if number < 100 => (15, 42, ink),
            Piece::Disc { ink, .. } | Piece::Plain { ink, .. } => (12, 34, ink),
            Piece::Stroke { .. } => (44, 15, self.coordinates),
        };
        format!(r#"<text x="0" y="{y}" font-size="{size}" font-weight="600" fill="{ink}">{number}</text>"#)
    }
}

impl Piece {
    fn definition(&self, side: &str) -> String {
        match self {
            Piece::Disc { lit, shaded, rim, .. } => format!(
                r##"<radialGradient id="shade-{side}" cx=".36" cy=".3" r=".75"><stop stop-color="{lit}"/><stop offset="1" stop-color="{shaded}"/></radialGradient>
<g id="piece-{side}"><circle cx="1.5" cy="3" r="42" opacity=".28"/><circle r="41.5" fill="url(#shade-{side})" stroke="{rim}" stroke-width="1.5"/></g>"##
            ),
            Piece::Plain { fill, .. } => format!(
                r##"<circle id="piece-{side}" r="41" fill="{fill}" stroke="#000" stroke-width="4"/>"##
            ),
            Piece::Stroke { path, colour } => format!(
                r#"<path id="piece-{side}" d="{path}" fill="none" stroke="{colour}" stroke-width="9" stroke-linecap="round"/>"#
            ),
        }
    }
}
