//! PlayOK's gomoku. Its tags and its result name seats, and the first seat may come to hold White.

use crate::language::{Program, RawFault, RecordFlaw, coordinate};
use crate::rules::{GameOption, Rules, Size, Variant};
use crate::text::Span;

/// Every word of the moves takes a slot, and slots alternate between the seats.
#[derive(Default)]
pub(super) struct Seats {
    slots: usize,
    stones: usize,
    /// Whether the first seat holds White, once a seat has chosen.
    is_swapped: Option<bool>,
    /// The same, going by who placed the last stone.
    seems_swapped: bool,
}

/// The game that a `GameType` such as `61,15` names, if it is gomoku.
pub(super) fn rules_of(game_type: &str, span: Span, given: Option<Rules>) -> Option<Result<Rules, RawFault>> {
    let mut fields = game_type.split(',').map(str::trim);
    fields.next().filter(|&kind| kind == "61")?;
    let written = fields.next().unwrap_or("15");
    let variant = Variant::Gomoku;
    let plain = Rules::sized(variant, Size::square(coordinate(written)));
    // The site plays to exactly five, which renju does in its own way.
    let rules = plain
        .map(|plain| plain.with_options_of(given))
        .map(|rules| rules.with(GameOption::Exact).unwrap_or(rules));
    Some(rules.ok_or_else(|| RecordFlaw::BadSize { written: written.to_owned(), variant }.at(span)))
}

impl Seats {
    /// Takes the word that `bytes` begin with, if it is a choice of colour or an empty slot. Gives its length.
    pub fn take_word(&mut self, bytes: &[u8]) -> Option<usize> {
        let starts = |word: &&str| {
            bytes.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
        };
        let word = ["white", "black", "--"].into_iter().find(starts)?;
        if word != "--" {
            self.is_swapped = Some(self.slots.is_multiple_of(2) == (word == "white"));
        }
        self.slots += 1;
        Some(word.len())
    }

    pub fn take_stone(&mut self) {
        self.seems_swapped = self.slots % 2 != self.stones % 2;
        self.slots += 1;
        self.stones += 1;
    }

    /// Makes the tags speak of colours.
    pub fn settle(&self, program: &mut Program) {
        if !self.is_swapped.unwrap_or(self.seems_swapped) {
            return;
        }
        let by_seat = std::mem::take(&mut program.tags);
        for tag in by_seat.iter() {
            let name = tag.name;
            let spelling = tag.spelling();
            match (
                name.strip_prefix("black")
                    .and(Some("White"))
                    .or(name.strip_prefix("white").and(Some("Black"))),
                tag.value.split_once('-'),
            ) {
                (Some(other), _) => {
                    program.tags.add(&format!("{other}{}", &spelling[other.len()..]), tag.value, tag.span)
                }
                (None, Some((first, second))) if name == "result" => {
                    program.tags.add(name, &format!("{second}-{first}"), tag.span)
                }
                _ => program.tags.add(&spelling, tag.value, tag.span),
            }
        }
    }
}
