//! PGN as Othello players use it: tags, numbered moves, comments and variations.

use std::borrow::Cow;

use super::Opened;
use super::moves::{filler_length, leading_move, not_a_move, short_square};
use super::pgn_splitter::{PgnSplitter, tag_length};
use crate::fault::{Fault, FileFlaw, MoveHint, RecordFlaw};
use crate::program::{Attempt, BRANCH_DEPTH_LIMIT, Contradiction, Program, RecordedResult, Target};
use crate::rules::Rules;
use crate::text::{Span, blank_length, decode, line_length};

pub(super) fn open(head: &[u8], rules: Rules) -> Result<Opened, Fault> {
    if is_chess(&decode(head)) {
        return Err(RecordFlaw::Chess.at(Span::default()));
    }
    let read = move |text: &str, program: &mut Program| {
        program.reset(rules);
        Game { text, at: 0, program, held: None, variations: Vec::new() }.read()
    };
    Ok(Opened::new(PgnSplitter::default(), read))
}

/// Chess pawn moves look like squares, so this looks for pieces, captures and castling.
fn is_chess(head: &str) -> bool {
    let moves: String = head
        .lines()
        .filter(|line| !line.trim_start().starts_with('['))
        .flat_map(|line| [line, " "])
        .collect();
    let outside_comments = moves.split('{').map(|part| part.split_once('}').map_or(part, |(_, after)| after));
    let words =
        outside_comments.flat_map(|part| part.split([' ', '.'])).filter(|word| word.len() > 1).take(120);
    let is_chess_move = |word: &str| match word.trim_end_matches(['+', '#', '!', '?']).as_bytes() {
        b"O-O" | b"O-O-O" | [b'a'..=b'h', b'x', b'a'..=b'h', b'1'..=b'8'] => true,
        [b'N' | b'B' | b'R' | b'Q' | b'K', .., b'a'..=b'h', b'1'..=b'8'] => {
            !word.as_bytes()[1].is_ascii_digit()
        }
        _ => false,
    };
    let (all, chess) =
        words.fold((0, 0), |(all, chess), word| (all + 1, chess + usize::from(is_chess_move(word))));
    chess > 0 && chess * 12 >= all
}

type Written = (Target, Span);

struct Game<'a> {
    text: &'a str,
    at: usize,
    program: &'a mut Program,
    /// The last move read. It is held back because a variation that follows it must run first.
    held: Option<Written>,
    /// For each open variation: its branch, its bracket, and the move that it replaces.
    variations: Vec<(usize, Span, Written)>,
}

impl Game<'_> {
    fn read(mut self) -> Result<(), Fault> {
        let (bytes, rules) = (self.text.as_bytes(), self.program.rules);
        while let rest @ [first, ..] = self.after_plain_moves(bytes, rules) {
            self.at += if *first == b'[' {
                self.tag(rest)?
            } else if let Some((target, length)) = leading_move(rest, rules) {
                self.hold(Some((target, self.span(length))));
                length
            } else if let length @ 1.. = filler_length(rest) {
                length
            } else {
                self.other(rest)?
            };
        }
        self.hold(None);
        match self.variations.last() {
            Some(&(_, bracket, _)) => Err(RecordFlaw::OpenVariation.at(bracket)),
            None => Ok(()),
        }
    }

    /// A short cut through `1. f5 d6 2. c3`, which is nearly all of any file. Gives what follows.
    fn after_plain_moves<'b>(&mut self, bytes: &'b [u8], rules: Rules) -> &'b [u8] {
        let (mut rest, mut held) = (&bytes[self.at..], self.held);
        loop {
            rest = match rest {
                [
                    letter @ (b'a'..=b'z' | b'A'..=b'Z'),
                    digit @ b'1'..=b'9',
                    b' ' | b'\n' | b'\r',
                    after @ ..,
                ] => {
                    let at = bytes.len() - rest.len();
                    let written = (short_square(*letter, *digit, rules), Span::new(at, at + 2));
                    if let Some((target, span)) = held.replace(written) {
                        self.program.push_move(Attempt::bare(target), span);
                    }
                    after
                }
                [b'0'..=b'9', b'0'..=b'9', b'.', b' ', after @ ..]
                | [b'0'..=b'9', b'.', b' ', after @ ..]
                | [b' ' | b'\n' | b'\r', after @ ..] => after,
                _ => break,
            };
        }
        (self.at, self.held) = (bytes.len() - rest.len(), held);
        rest
    }

    fn span(&self, length: usize) -> Span {
        Span::new(self.at, self.at + length)
    }

    #[inline]
    fn hold(&mut self, next: Option<Written>) {
        if let Some((target, span)) = std::mem::replace(&mut self.held, next) {
            self.program.push_move(Attempt::bare(target), span);
        }
    }

    /// Reads anything but a move or a tag, and gives its length.
    fn other(&mut self, rest: &[u8]) -> Result<usize, Fault> {
        let here = self.span(1);
        self.program.has_remarks |= matches!(rest[0], b'{' | b';' | b'$');
        match rest[0] {
            b'{' => {
                memchr::memchr(b'}', rest).map(|end| end + 1).ok_or_else(|| RecordFlaw::OpenComment.at(here))
            }
            b';' | b'%' | b'#' => Ok(line_length(rest)),
            b'$' => Ok(1 + rest[1..].iter().take_while(|byte| byte.is_ascii_digit()).count()),
            b'.' | b',' => Ok(1),
            b'(' if self.variations.len() == BRANCH_DEPTH_LIMIT => Err(FileFlaw::TooDeep.at(here)),
            b'(' => {
                let replaced = self.held.take().ok_or_else(|| RecordFlaw::VariationBeforeMove.at(here))?;
                self.variations.push((self.program.open_branch(None, here), here, replaced));
                Ok(1)
            }
            b')' => {
                let (branch, _, replaced) =
                    self.variations.pop().ok_or_else(|| RecordFlaw::StrayBracket.at(here))?;
                self.hold(Some(replaced));
                self.program.close_branch(branch);
                Ok(1)
            }
            _ if blank_length(rest) > 0 => Ok(blank_length(rest)),
            _ => self.result(),
        }
    }

    fn tag(&mut self, rest: &[u8]) -> Result<usize, Fault> {
        let malformed = || RecordFlaw::NotATag.at(self.span(line_length(rest)));
        let length = tag_length(rest).ok_or_else(malformed)?;
        let inside = &self.text[self.at + 1..self.at + length - 1];
        let quote = inside.bytes().position(|byte| byte == b'"').ok_or_else(malformed)?;
        let (name, value) = (&inside[..quote], &inside[quote + 1..]);
        let value = value.trim_ascii_end().strip_suffix('"').ok_or_else(malformed)?;
        if !value.is_empty() {
            self.program.add_tag(name.trim_ascii(), &unescaped(value), Span::of(value, self.text));
        }
        Ok(length)
    }

    /// The closing result counts where no tag gives one.
    fn result(&mut self) -> Result<usize, Fault> {
        let rest = &self.text[self.at..];
        let word = &rest[..rest
            .find(|next: char| next.is_ascii_whitespace() || "{()".contains(next))
            .unwrap_or(rest.len())];
        let is_unknown = matches!(word, "*" | "?");
        let is_result = word.contains(['-', '+']) && RecordedResult::parse(word).is_some();
        if !is_unknown && !is_result {
            // `cc3` is read up to its slip; show it from the word's start.
            let start =
                self.text[..self.at].trim_end_matches(|letter: char| letter.is_ascii_alphabetic()).len();
            return Err(not_a_move(&self.text[start..self.at + word.len()], self.text, MoveHint::Square));
        }
        if let Some(contradiction) = self.against_tag(word) {
            self.program.contradiction = Some((contradiction, self.span(word.len())));
        }
        if !is_unknown && self.program.tags.get("result").is_none_or(|tagged| tagged == "*") {
            self.program.tags.add("result", word, self.span(word.len()));
        }
        Ok(word.len())
    }

    /// Only the tag is checked against the board, so the closing result must name the same winner.
    fn against_tag(&self, closing: &str) -> Option<Contradiction> {
        let tagged = self.program.tags.get("result").filter(|&tagged| tagged != closing)?;
        // Under komi or `anti`, the higher score need not win.
        let is_comparable = !self.program.rules.is_anti() && self.program.komi() == 0.0;
        match [tagged, closing].map(|written| RecordedResult::parse(written).map(RecordedResult::outcome)) {
            [Some(first), Some(second)] if is_comparable && first != second => {
                Some(Contradiction { closing: closing.to_owned(), tagged: tagged.to_owned() })
            }
            _ => None,
        }
    }
}

fn unescaped(value: &str) -> Cow<'_, str> {
    if !value.as_bytes().contains(&b'\\') {
        return value.into();
    }
    value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\").into()
}
