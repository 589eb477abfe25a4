//! Each game's colours, pieces and marks. Shapes are centred on 0,0 in a square of side 100.

use crate::rules::Variant;

pub(super) struct Look {
    /// Behind the coordinates.
    pub frame: &'static str,
    pub coordinates: &'static str,
    /// X's pieces, then O's.
    pieces: [Piece; 2],
    /// The colour of the marks for the last move, a legal move and a winning line.
    last: &'static str,
    legal: &'static str,
    won: &'static str,
    has_fouls: bool,
}

enum Piece {
    Disc { lit: &'static str, shaded: &'static str, rim: &'static str, ink: &'static str },
    Stroke { path: &'static str, colour: &'static str },
}

const BLACK: Piece = Piece::Disc { lit: "#666a70", shaded: "#0c0d0f", rim: "#000", ink: "#fff" };
const WHITE: Piece = Piece::Disc { lit: "#fff", shaded: "#cfd0ca", rim: "#85867f", ink: "#111" };
const RED: Piece = Piece::Disc { lit: "#f7695c", shaded: "#c21f1a", rim: "#8e1310", ink: "#fff" };
const YELLOW: Piece = Piece::Disc { lit: "#ffec80", shaded: "#f0b400", rim: "#b08200", ink: "#111" };
const CROSS: Piece = Piece::Stroke { path: "M-25-25 25 25M25-25-25 25", colour: "#1f5fa8" };
const NOUGHT: Piece = Piece::Stroke { path: "M-27 0a27 27 0 1 0 54 0a27 27 0 1 0-54 0", colour: "#c8452d" };

impl Look {
    pub fn of(variant: Variant) -> Look {
        let (frame, coordinates, pieces, last, legal, won) = match variant {
            Variant::Reversi => ("#22302a", "#d5e0d9", [BLACK, WHITE], "#f0483e", "#0d4026", "#f0483e"),
            Variant::Gomoku | Variant::Renju => {
                ("#e3b96f", "#4d3512", [BLACK, WHITE], "#e5322d", "#2c7a4b", "#e5322d")
            }
            Variant::ConnectFour => ("#1c55b8", "#dce8ff", [RED, YELLOW], "#14264a", "#7fa3e0", "#fff"),
            Variant::TicTacToe => ("#faf6ec", "#6b665a", [CROSS, NOUGHT], "#f2c230", "#b9b3a2", "#3fae63"),
        };
        Look { frame, coordinates, pieces, last, legal, won, has_fouls: variant == Variant::Renju }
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
        let (x, o) = (self.pieces[0].definition("X"), self.pieces[1].definition("O"));
        format!(
            "<defs>\n{x}\n{o}\n{marks}\n<circle id=\"legal\" r=\"11\" fill=\"{legal}\" opacity=\".7\"/>\n</defs>\n"
        )
    }

    /// A move's number on a piece of the side with this index.
    pub fn number(&self, side: usize, number: usize) -> String {
        let (y, size, ink) = match self.pieces[side] {
            Piece::Disc { ink, .. } if number < 100 => (15, 42, ink),
            Piece::Disc { ink, .. } => (12, 34, ink),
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
            Piece::Stroke { path, colour } => format!(
                r#"<path id="piece-{side}" d="{path}" fill="none" stroke="{colour}" stroke-width="9" stroke-linecap="round"/>"#
            ),
        }
    }
}
