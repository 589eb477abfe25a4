//! PGN as Othello and gomoku players use it: tags, numbered moves, comments and variations.

use super::splitter::PgnSplitter;
use super::tags::Header;
use crate::formats::Opened;
use crate::formats::moves::{
    digits, leading_move, may_slip_again, mistyped, mistyped_square, not_a_move, number_length, short_square,
    sign_length,
};
use crate::formats::numbering::Numbering;
use crate::language::{
    Action, Attempt, BRANCH_DEPTH_LIMIT, Contradiction, FileFlaw, Mark, MoveHint, Program, RawFault,
    RecordFlaw, RecordedResult, Statement, Target,
};
use crate::rules::Rules;
use crate::text::{Span, blank_length, line_length};

pub(crate) fn open(head: &[u8], given: Option<Rules>) -> Result<Opened, RawFault> {
    if is_chess(&String::from_utf8_lossy(head)) {
        return Err(RecordFlaw::Chess.at(Span::default()));
    }
    let read = move |text: &str, program: &mut Program| {
        program.reset(given.unwrap_or(Rules::REVERSI));
        let (header, annotations, variations) = Default::default();
        Game {
            text,
            at: 0,
            given,
            program,
            header,
            held: None,
            annotations,
            variations,
            last_number: 0,
            numbering: Numbering::default(),
            main_moves: 0,
            slip: None,
        }
        .read()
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

/// Whether a word among the moves closes the game.
pub(super) fn is_result(word: &str) -> bool {
    word == "*" || word.contains(['-', '+']) && RecordedResult::parse(word).is_some()
}

type Written = (Target, Span);

struct Variation {
    branch: usize,
    bracket: Span,
    /// The move that it replaces, and what is said of that.
    replaced: (Written, Vec<Statement>),
}

struct Game<'a> {
    text: &'a str,
    at: usize,
    given: Option<Rules>,
    program: &'a mut Program,
    header: Header<'a>,
    /// The last move read. It is held back because a variation that follows it must run first.
    held: Option<Written>,
    /// Its mark and its notes.
    annotations: Vec<Statement>,
    variations: Vec<Variation>,
    /// The last move number that had no dot.
    last_number: usize,
    numbering: Numbering,
    /// How many moves have been read outside all variations.
    main_moves: usize,
    /// The first square that was mistyped.
    slip: Option<Span>,
}

impl Game<'_> {
    fn read(mut self) -> Result<(), RawFault> {
        if let Err(fault) = self.words() {
            return Err(self
                .slip
                .map_or(fault, |slip| not_a_move(&self.text[slip.range()], self.text, MoveHint::Square)));
        }
        self.hold(None);
        if let Some(variation) = self.variations.last() {
            return Err(RecordFlaw::OpenVariation.at(variation.bracket));
        }
        // PlayOK numbers its choices of colour along with the moves.
        let has_other_words = self.header.seats.is_some();
        self.header.finish(self.program)?;
        self.numbering.check(self.program, self.main_moves, has_other_words)?;
        self.slip.map_or(Ok(()), |slip| Err(mistyped(slip, self.text, self.program)))
    }

    fn words(&mut self) -> Result<(), RawFault> {
        let bytes = self.text.as_bytes();
        loop {
            let is_plain = self.annotations.is_empty() && self.header.seats.is_none();
            let rest =
                if is_plain { self.after_plain_moves(bytes, self.program.rules) } else { &bytes[self.at..] };
            self.at += match rest {
                [] => return Ok(()),
                [b'[', ..] => self.header.read(self.text, self.at, self.given, self.program)?,
                _ if let Some(length) =
                    self.header.seats.as_mut().and_then(|seats| seats.take_word(rest)) =>
                {
                    length
                }
                _ if let Some((target, length)) = leading_move(rest, self.program.rules) => {
                    self.play(target, length)
                }
                _ if let length @ 1.. = number_length(rest) => self.number(self.at, length),
                _ => self.other(rest)?,
            };
        }
    }

    /// A short cut through `1. f5 d6 2. c3`, which is nearly all of any file. Gives what follows.
    fn after_plain_moves<'b>(&mut self, bytes: &'b [u8], rules: Rules) -> &'b [u8] {
        let mut rest = &bytes[self.at..];
        let mut held = self.held;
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
                    self.main_moves += usize::from(self.variations.is_empty());
                    after
                }
                [b'0'..=b'9', b'0'..=b'9', b'.', b' ', after @ ..]
                | [b'0'..=b'9', b'.', b' ', after @ ..] => {
                    self.number(bytes.len() - rest.len(), rest.len() - after.len() - 1);
                    after
                }
                [b' ' | b'\n' | b'\r', after @ ..] => after,
                _ => break,
            };
        }
        self.at = bytes.len() - rest.len();
        self.held = held;
        rest
    }

    fn span(&self, length: usize) -> Span {
        Span::new(self.at, self.at + length)
    }

    /// Takes so many bytes from the offset `at` as a move number. Programs number variations in too many ways to check.
    #[inline]
    fn number(&mut self, at: usize, length: usize) -> usize {
        if self.variations.is_empty() {
            self.numbering.add(&self.text.as_bytes()[at..at + length], at, self.main_moves);
        }
        length
    }

    fn play(&mut self, target: Target, length: usize) -> usize {
        self.main_moves += usize::from(self.variations.is_empty());
        if let Some(seats) = self.header.seats.as_mut().filter(|_| self.variations.is_empty()) {
            seats.take_stone();
        }
        self.hold(Some((target, self.span(length))));
        length
    }

    #[inline]
    fn hold(&mut self, next: Option<Written>) {
        if let Some((target, span)) = std::mem::replace(&mut self.held, next) {
            self.program.push_move(Attempt::bare(target), span);
        }
        if !self.annotations.is_empty() {
            self.program.statements.append(&mut self.annotations);
        }
    }

    /// Takes so many bytes as a mark on the held move. Of several, the last counts.
    fn mark(&mut self, mark: Option<Mark>, length: usize) -> usize {
        let replaces = self.annotations.first().is_some_and(|first| matches!(first.action, Action::Mark(_)));
        self.program.has_comments |= replaces;
        match mark.filter(|_| self.held.is_some()) {
            Some(mark) => drop(self.annotations.splice(
                ..usize::from(replaces),
                [Statement { action: Action::Mark(mark), span: self.span(length) }],
            )),
            None => self.program.has_comments = true,
        }
        length
    }

    /// Takes so many bytes, whose text starts after the first and ends at `end`, as a note.
    fn note(&mut self, end: usize, length: usize) -> usize {
        let note = self.program.note(&self.text[self.at + 1..self.at + end]);
        let span = self.span(length);
        self.annotations.extend(note.map(|action| Statement { action, span }));
        length
    }

    /// Reads anything but a move or a tag, and gives its length.
    fn other(&mut self, rest: &[u8]) -> Result<usize, RawFault> {
        let here = self.span(1);
        let text = &self.text[self.at..];
        Ok(match rest[0] {
            b'{' => memchr::memchr(b'}', rest)
                .map(|end| self.note(end, end + 1))
                .ok_or_else(|| RecordFlaw::OpenComment.at(here))?,
            b';' => self.note(line_length(rest), line_length(rest)),
            b'%' | b'#' => {
                self.program.has_comments = true;
                line_length(rest)
            }
            // A `?` that stands alone at the end is an unknown result.
            b'?' if text.trim_end() == "?" && !self.text[..self.at].ends_with(char::is_alphanumeric) => 1,
            b'!' | b'?' => self.mark(Mark::of_sign(&text[..sign_length(rest)]), sign_length(rest)),
            b'$' => {
                let length = 1 + digits(&rest[1..]);
                self.mark(text[1..length].parse().ok().and_then(Mark::of_glyph), length)
            }
            b'.' | b',' => 1,
            b'(' if self.variations.len() == BRANCH_DEPTH_LIMIT => return Err(FileFlaw::TooDeep.at(here)),
            b'(' => {
                let replaced = self.held.take().ok_or_else(|| RecordFlaw::VariationBeforeMove.at(here))?;
                let replaced = (replaced, std::mem::take(&mut self.annotations));
                self.variations.push(Variation {
                    branch: self.program.open_branch(None, here),
                    bracket: here,
                    replaced,
                });
                1
            }
            b')' => {
                let Variation { branch, replaced, .. } =
                    self.variations.pop().ok_or_else(|| RecordFlaw::StrayBracket.at(here))?;
                self.hold(Some(replaced.0));
                self.annotations = replaced.1;
                self.program.close_branch(branch);
                1
            }
            _ if let blank @ 1.. = blank_length(rest) => blank,
            _ => self.word()?,
        })
    }

    /// A result, a move number with no dot, or a slip.
    fn word(&mut self) -> Result<usize, RawFault> {
        let rest = &self.text[self.at..];
        let word = &rest
            [..rest.find(|next: char| next.is_whitespace() || "{()".contains(next)).unwrap_or(rest.len())];
        if is_result(word) {
            self.close_with(word);
        } else if let Some(number) = word.parse().ok().filter(|&number| self.may_be_next_number(number)) {
            self.last_number = number;
            self.number(self.at, digits(word.as_bytes()));
        } else if let Some(target) = mistyped_square(rest.as_bytes(), self.program.rules)
            .filter(|_| may_slip_again(self.slip, self.at, self.text))
        {
            self.slip = self.slip.or(Some(self.span(2)));
            return Ok(self.play(target, 2));
        } else {
            // `cc3` is read up to its slip; show it from the word's start.
            let start =
                self.text[..self.at].trim_end_matches(|letter: char| letter.is_ascii_alphabetic()).len();
            let end = self.at + word.len().max(rest.chars().next().map_or(0, char::len_utf8));
            return Err(not_a_move(&self.text[start..end], self.text, MoveHint::Square));
        }
        Ok(word.len())
    }

    /// Any other number is more likely a square that has lost its letter.
    fn may_be_next_number(&self, number: usize) -> bool {
        let has_branches = !self.program.branches.is_empty();
        let moves = self.program.statements.len()
            - self.program.notes.len().min(self.program.statements.len())
            + usize::from(self.held.is_some());
        number == self.last_number + 1
            || has_branches && number > 0
            || number == moves / 2 + 1 && moves.is_multiple_of(2)
    }

    /// The closing result counts where no tag gives one. A variation's own is no result of the game.
    fn close_with(&mut self, result: &str) {
        if !self.variations.is_empty() {
            self.program.has_comments |= result != "*";
            return;
        }
        if let Some(contradiction) = self.against_tag(result) {
            self.program.contradiction = Some((contradiction, self.span(result.len())));
        }
        if result != "*" && self.program.tags.get("result").is_none_or(RecordedResult::is_none) {
            self.program.tags.add("result", result, self.span(result.len()));
        }
    }

    /// Only the tag is checked against the board, so the closing result must name the same winner.
    fn against_tag(&self, closing: &str) -> Option<Contradiction> {
        let tagged = self.program.tags.get("result").filter(|&tagged| tagged != closing)?;
        // Under komi or `anti`, the higher score need not win.
        let is_comparable = !self.program.rules.is_anti() && self.program.komi().is_none();
        match [tagged, closing].map(|written| RecordedResult::parse(written).map(RecordedResult::outcome)) {
            [Some(first), Some(second)] if is_comparable && first != second => {
                Some(Contradiction { closing: closing.to_owned(), tagged: tagged.to_owned() })
            }
            _ => None,
        }
    }
}
