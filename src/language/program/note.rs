//! What an annotator adds to a game.

use serde::Serialize;

use super::{Action, Program};
use crate::rules::Square;

/// A judgement on a move. It prints as its sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display, Serialize)]
#[non_exhaustive]
#[display("{}", self.as_str())]
pub enum Mark {
    /// `!`
    #[serde(rename = "!")]
    Good,
    /// `?`
    #[serde(rename = "?")]
    Mistake,
    /// `!!`
    #[serde(rename = "!!")]
    Brilliant,
    /// `??`
    #[serde(rename = "??")]
    Blunder,
    /// `!?`
    #[serde(rename = "!?")]
    Interesting,
    /// `?!`
    #[serde(rename = "?!")]
    Dubious,
}

/// In the order of the variants, which is that of PGN's `$1` to `$6`.
const SIGNS: [(Mark, &str); 6] = [
    (Mark::Good, "!"),
    (Mark::Mistake, "?"),
    (Mark::Brilliant, "!!"),
    (Mark::Blunder, "??"),
    (Mark::Interesting, "!?"),
    (Mark::Dubious, "?!"),
];

impl Mark {
    /// The sign.
    pub const fn as_str(self) -> &'static str {
        SIGNS[self as usize].1
    }

    pub(crate) fn of_sign(sign: &str) -> Option<Mark> {
        SIGNS.into_iter().find(|&(_, known)| known == sign).map(|(mark, _)| mark)
    }

    pub(crate) fn of_glyph(number: usize) -> Option<Mark> {
        Some(SIGNS.get(number.checked_sub(1)?)?.0)
    }
}

/// What is said of one ply of the main line. It has a mark, a text or both.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// 0 is the start.
    pub ply: usize,
    /// On the move that led here.
    pub mark: Option<Mark>,
    /// On the position. Several notes stand on a line each.
    pub text: Option<String>,
    /// The texts on squares of the position. A note with only these is never handed to a user of the library.
    #[serde(skip)]
    pub(crate) labels: Vec<(Square, String)>,
}

impl Note {
    pub(crate) fn blank(ply: usize) -> Note {
        Note { ply, mark: None, text: None, labels: Vec::new() }
    }

    pub(crate) fn has_words(&self) -> bool {
        self.mark.is_some() || self.text.is_some()
    }

    /// Takes in a mark, a note or a label of `program`. Any other action says nothing.
    pub(crate) fn add(&mut self, action: Action, program: &Program) {
        match action {
            Action::Mark(mark) => self.mark = Some(mark),
            Action::Note(index) => {
                let more = &program.notes[index as usize];
                match &mut self.text {
                    Some(text) => text.extend(["\n", more]),
                    None => self.text = Some(more.clone()),
                }
            }
            // A square may have several, as SGF lets a point have both a letter and a shape.
            Action::Label(square, index) => {
                let label = (square, program.notes[index as usize].clone());
                if !self.labels.contains(&label) {
                    self.labels.push(label);
                }
            }
            _ => {}
        }
    }
}
