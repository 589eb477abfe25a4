//! Which lines of a file of transcripts are one game.

use super::reader::{is_comment, read_transcript};
use crate::formats::moves::leading_number;
use crate::formats::typed::Body;
use crate::interpret::play_line;
use crate::language::{Attempt, Problem, Program, Target};
use crate::rules::{Placing, Rules, Square};
use crate::text::line_length;

/// A line that goes on with so many legal moves continues the game above it, even if it then has a slip.
const MOVES_THAT_SHOW_A_WRAP: usize = 8;

/// The middle of a game is hardly ever legal from the start for so many moves.
const MOVES_OF_A_WRAPPED_LINE_ALONE: usize = 4;
/// No game of Reversi that is wrapped by hand or by a mail program is longer.
const LONGEST_WRAPPED_GAME: usize = 4 << 10;

pub(super) struct Lines {
    rules: Rules,
    /// The lines of the game that is open, if the next may continue it.
    game: Vec<u8>,
    /// Whether a line that is legal both ways continues it, as that game has its players named or is wrapped already.
    expects_more: bool,
    scratch: Program,
}

impl Lines {
    pub fn new(rules: Rules) -> Lines {
        Lines { rules, game: Vec::new(), expects_more: false, scratch: Program::default() }
    }

    /// Whether the line is illegal as a new game, and legal as more of the open one.
    #[inline]
    fn is_wrapped(&mut self, line: &[u8]) -> bool {
        // A game's first square is nearly always in the game before it too, and no square is played twice.
        if let [letter, digit, next, ..] = *line
            && letter.is_ascii_alphabetic()
            && digit.is_ascii_digit()
            && !next.is_ascii_digit()
        {
            let is_same =
                |marks: &[u8]| marks[0] == letter && marks[1] == digit && !marks[2].is_ascii_digit();
            if self.game.windows(3).any(is_same) {
                return false;
            }
        }
        !self.game.is_empty() && self.continues(line)
    }

    #[cold]
    fn continues(&mut self, line: &[u8]) -> bool {
        let alone = self.legal_moves_in(line);
        let is_legal_alone = alone.is_some_and(|(_, is_whole)| is_whole);
        if is_legal_alone && !self.expects_more {
            return false;
        }
        let mut joined = self.game.clone();
        let before = self.legal_moves_in(&joined).map_or(0, |(count, _)| count);
        joined.push(b'\n');
        joined.extend_from_slice(line);
        let least = MOVES_THAT_SHOW_A_WRAP.max(alone.map_or(0, |(count, _)| count + 1));
        let Some((count, is_whole)) = self.legal_moves_in(&joined) else { return false };
        let goes_on_legally = count > before && (is_whole || before > 0 && count - before >= least);
        let fails_at_once =
            !is_legal_alone && alone.is_some_and(|(count, _)| count < MOVES_OF_A_WRAPPED_LINE_ALONE);
        goes_on_legally || fails_at_once && self.has_each_square_once()
    }

    /// After a slip, legality says nothing more of a wrapped game. But two games would share many squares, and one has
    /// none twice but for that slip. This is about the moves that were read last.
    fn has_each_square_once(&self) -> bool {
        let square = |(_, attempt, _): (_, Attempt, _)| attempt.target.square();
        let mut squares: Vec<Square> = self.scratch.written_moves().filter_map(square).collect();
        let written = squares.len();
        squares.sort_unstable();
        squares.dedup();
        written > 2 * MOVES_THAT_SHOW_A_WRAP && written - squares.len() <= 1
    }

    /// How many moves are legal from the start, and whether that is all of them. `None` if they cannot be read.
    fn legal_moves_in(&mut self, bytes: &[u8]) -> Option<(usize, bool)> {
        let text = str::from_utf8(bytes).ok()?;
        self.scratch.reset(self.rules);
        // A mistyped square is read as it was meant, so it does not hide where the game goes on.
        let fault = read_transcript(text, text, &mut self.scratch).err();
        if fault.is_some_and(|fault| !matches!(*fault.problem, Problem::Mistyped(_))) {
            return None;
        }
        let targets: Vec<Target> =
            self.scratch.written_moves().map(|(_, attempt, _)| attempt.target).collect();
        let (steps, refusal) = play_line(&self.rules.start(), &targets);
        Some((steps.len(), refusal.is_none()))
    }
}

impl Body for Lines {
    #[inline]
    fn starts_game(&mut self, bytes: &[u8], follows_a_blank_line: bool) -> bool {
        if let Some(number) = leading_number(bytes) {
            self.end_game(false);
            return matches!(number, b"0" | b"1" | b"01" | b"001");
        }
        // Where any empty square may be played, nearly any line is legal by itself.
        if self.rules.placing() != Placing::Flanking {
            return true;
        }
        let line = &bytes[..line_length(&bytes[..bytes.len().min(LONGEST_WRAPPED_GAME)])];
        let is_first = self.game.is_empty();
        self.expects_more &= is_first || !follows_a_blank_line;
        let is_wrapped = self.game.len() + line.len() < LONGEST_WRAPPED_GAME && self.is_wrapped(line);
        if is_wrapped {
            self.game.push(b'\n');
        } else {
            self.game.clear();
        }
        self.expects_more = is_wrapped || is_first && self.expects_more;
        self.game.extend_from_slice(line);
        !is_wrapped
    }

    fn end_game(&mut self, names_players: bool) {
        self.expects_more = names_players;
        self.game.clear();
    }

    #[inline]
    fn is_comment(bytes: &[u8]) -> bool {
        is_comment(bytes)
    }

    /// A game with move numbers may go on in the next line. One without cannot wait to see whether it is wrapped.
    fn ends_with_its_line(game: &[u8]) -> bool {
        game.ends_with(b"\n") && !game.contains(&b'.')
    }
}

/// How many lines of a game were joined for being legal, with the one that they continue. Numbered lines say so
/// themselves, and do not count.
#[inline]
pub(super) fn wrapped_lines(moves: &str) -> usize {
    if line_length(moves.as_bytes()) == moves.len() {
        return 1;
    }
    let lines = moves.split(['\n', '\r']).map(|line| line.trim().as_bytes());
    lines.filter(|line| !line.is_empty() && !is_comment(line) && leading_number(line).is_none()).count()
}
