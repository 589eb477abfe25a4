//! A game's main line, position by position.

use crate::interpret::Replay;
use crate::rules::{Move, Outcome, Player, Position, Square, State};
use crate::syntax::Program;

/// A position, and the moves that led to it.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub position: Position,
    /// Who made the last ply, and what it was.
    pub ply: Option<(Player, Move)>,
    /// The piece placed last, which a pass does not change.
    pub last_placed: Option<Square>,
}

impl Moment {
    pub(super) fn winning_line(&self) -> Vec<Square> {
        match self.position.outcome() {
            Some(Outcome::Won(winner)) => self.position.line_of(winner).unwrap_or_default(),
            _ => Vec::new(),
        }
    }
}

pub(crate) struct Story {
    /// The start, then one for each ply.
    pub moments: Vec<Moment>,
    /// The title, the players and the occasion, as far as they are known.
    pub(super) headings: Vec<String>,
}

impl Story {
    pub fn of(program: &Program, replay: &Replay) -> Story {
        let mut now = Moment { position: program.start(), ply: None, last_placed: None };
        let mut moments = Vec::new();
        for played in replay.moves() {
            moments.push(now);
            now = Moment {
                position: now.position.play(played).expect("the fold played this move"),
                ply: Some((now.position.mover(), played)),
                last_placed: played.square().or(now.last_placed),
            };
        }
        // The fold's own last position also knows of a resignation.
        moments.push(Moment { position: replay.position, ..now });
        Story { moments, headings: headings(program) }
    }

    pub fn end(&self) -> &Moment {
        self.moments.last().expect("a story has its start")
    }

    /// The squares played, in order.
    pub(super) fn placements(&self) -> impl Iterator<Item = Square> {
        self.moments.iter().filter_map(|moment| moment.ply?.1.square())
    }
}

fn headings(program: &Program) -> Vec<String> {
    let [black, white] = ["black", "white"].map(|side| program.tags.get(side));
    let players = black.or(white).map(|_| format!("{} v {}", black.unwrap_or("?"), white.unwrap_or("?")));
    let occasion: Vec<&str> = ["event", "date"].into_iter().filter_map(|tag| program.tags.get(tag)).collect();
    let headings = program.title.clone().into_iter().chain(players).chain([occasion.join(", ")]);
    headings.filter(|heading| !heading.trim().is_empty()).collect()
}
