//! Cuts a file of typed games, where each may have headings above it. Transcripts and grids share this.

use super::cutter::Step;
use super::heading::{Heading, read_headings};
use super::sections::Sections;
use super::{Opened, Reader, Splitter};
use crate::language::{Program, RawFault};
use crate::rules::Rules;
use crate::text::{Source, Span, blank_length, line_length};

/// Knows which lines of moves belong together.
pub(super) trait Body {
    /// Whether a line starts another game than the lines before it. `bytes` run on past its end.
    fn starts_game(&mut self, bytes: &[u8]) -> bool;

    /// A heading has ended the game that was open.
    fn end_game(&mut self);

    fn is_comment(bytes: &[u8]) -> bool;

    /// See [`Splitter::ends_with_its_line`].
    fn ends_with_its_line(_game: &[u8]) -> bool {
        false
    }
}

/// `read` gets a game's text without its headings, and then the whole of it.
pub(super) fn open_typed<B: Body + 'static>(
    body: B,
    rules: Rules,
    read: impl Fn(&str, &str, &mut Program) -> Result<(), RawFault> + Send + Sync + 'static,
) -> Opened {
    let (for_splitter, rounds) = Sections::shared();
    let splitter = TypedSplitter {
        body,
        rounds: for_splitter,
        offset: 0,
        given: Vec::new(),
        has_moves: false,
        rest_of_line: None,
        line_ends: 0,
        has_passed_comments: false,
    };
    Opened::new(splitter, TypedReader { rules, rounds, read })
}

struct TypedSplitter<B> {
    body: B,
    rounds: Sections<String>,
    offset: u64,
    /// The tags that the open game's headings have given.
    given: Vec<&'static str>,
    has_moves: bool,
    /// Whether the rest of this line is content, once its start has been looked at.
    rest_of_line: Option<bool>,
    /// How many stand between the last line and this one.
    line_ends: usize,
    has_passed_comments: bool,
}

impl<B: Body> TypedSplitter<B> {
    #[inline]
    fn next_step(&mut self, bytes: &[u8], limit: usize) -> Step {
        if self.rest_of_line.is_none() {
            if let blank @ 1.. = blank_length(&bytes[..limit]) {
                self.line_ends += if blank == 1 { 1 } else { count_line_ends(&bytes[..blank]) };
                return Step::Gap(blank);
            }
            let is_comment = B::is_comment(bytes);
            self.rest_of_line = Some(!is_comment);
            // A sheet's borders are passed over too, but they say nothing.
            self.has_passed_comments |= is_comment && matches!(bytes[0], b'#' | b'%' | b'/');
            let starts_game = !is_comment && self.starts_game(bytes);
            self.line_ends = 0;
            if starts_game {
                return Step::Boundary;
            }
        }
        let is_content = self.rest_of_line == Some(true);
        let length = line_length(&bytes[..limit]);
        self.rest_of_line = (length == limit).then_some(is_content);
        if is_content { Step::Content(length) } else { Step::Gap(length) }
    }

    #[inline]
    fn starts_game(&mut self, bytes: &[u8]) -> bool {
        if let Some(heading) = Heading::at_start_of(bytes) {
            return self.heading_starts_game(&heading, bytes);
        }
        let has_heading = !std::mem::replace(&mut self.has_moves, true) && !self.given.is_empty();
        let starts_game = self.body.starts_game(bytes) && !has_heading;
        if starts_game {
            self.given.clear();
        }
        starts_game
    }

    #[cold]
    fn heading_starts_game(&mut self, heading: &Heading, bytes: &[u8]) -> bool {
        self.body.end_game();
        if let Some(round) = heading.lone_round() {
            self.rounds.start(self.offset, Some(round.to_owned()));
        }
        // A score that touches the moves above it, and nothing below it, is theirs.
        let below = &bytes[line_length(bytes)..];
        let gap = blank_length(below);
        let stands_apart_below = gap == below.len() || count_line_ends(&below[..gap]) > 1;
        let is_repeat = heading.repeats(&self.given);
        if self.has_moves && self.line_ends == 1 && stands_apart_below && heading.has_result() && !is_repeat {
            self.given.extend(heading.names());
            return false;
        }
        let starts_game = std::mem::take(&mut self.has_moves) || is_repeat;
        if starts_game {
            self.given.clear();
        }
        // One that could not be decoded has no names, but the moves below must still be known to have a heading.
        self.given.extend(heading.names().chain([""]));
        starts_game
    }
}

fn count_line_ends(blank: &[u8]) -> usize {
    let count = |end: u8| blank.iter().filter(|&&byte| byte == end).count();
    count(b'\n').max(count(b'\r'))
}

impl<B: Body> Splitter for TypedSplitter<B> {
    #[inline]
    fn step(&mut self, bytes: &[u8], limit: usize) -> Step {
        let step = self.next_step(bytes, limit);
        self.offset += step.length();
        step
    }

    fn ends_with_its_line(&self, game: &[u8]) -> bool {
        self.has_moves && B::ends_with_its_line(game)
    }

    fn has_passed_comments(&self) -> bool {
        self.has_passed_comments
    }
}

struct TypedReader<F> {
    rules: Rules,
    rounds: Sections<String>,
    read: F,
}

impl<F: Fn(&str, &str, &mut Program) -> Result<(), RawFault> + Send + Sync> Reader for TypedReader<F> {
    fn read(&self, source: &Source, program: &mut Program) -> Result<(), RawFault> {
        let text = source.text.unwrap_or_default();
        program.reset(self.rules);
        let moves = read_headings(text, program)?;
        if let Some(round) =
            self.rounds.at(source.origin.offset).filter(|_| program.tags.get("round").is_none())
        {
            program.tags.add("round", &round, Span::default());
        }
        (self.read)(moves, text, program)
    }
}
