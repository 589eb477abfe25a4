//! Cuts a file of typed games, where each may have headings above it. Transcripts and grids share this.

use super::cutter::Step;
use super::heading::{Heading, read_headings};
use super::sections::Sections;
use super::{Opened, Reader, Splitter};
use crate::language::{Program, RawFault};
use crate::rules::Rules;
use crate::text::{Source, Span, blank_length, count_line_ends, line_length};

/// Knows which lines of moves belong together.
pub(super) trait Body {
    /// Whether a line starts another game than the lines before it. `bytes` run on past its end.
    fn starts_game(&mut self, bytes: &[u8], follows_a_blank_line: bool) -> bool;

    /// A heading has ended the game that was open, and may have named the next one's players.
    fn end_game(&mut self, names_players: bool);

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
    let (for_splitter, shared) = Sections::shared();
    let splitter = TypedSplitter {
        body,
        shared: for_splitter,
        of_paragraph: Some(Vec::new()),
        offset: 0,
        given: Vec::new(),
        has_moves: false,
        rest_of_line: None,
        line_ends: 0,
        has_passed_comments: false,
    };
    Opened::new(splitter, TypedReader { rules, shared, read })
}

/// The tags that hold for all the games below a heading.
type SharedTags = Vec<(&'static str, String)>;

struct TypedSplitter<B> {
    body: B,
    /// The event, date and site that this paragraph has given. `None` once it is seen to be about one game.
    of_paragraph: Option<SharedTags>,
    shared: Sections<SharedTags>,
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
        if self.line_ends > 1
            && let Some(tags) = self.of_paragraph.replace(Vec::new())
        {
            self.share(tags);
        }
        if let Some(heading) = Heading::at_start_of(bytes) {
            return self.heading_starts_game(&heading, bytes);
        }
        self.of_paragraph = None;
        let has_heading = !std::mem::replace(&mut self.has_moves, true) && !self.given.is_empty();
        let starts_game = self.body.starts_game(bytes, self.line_ends > 1) && !has_heading;
        if starts_game {
            self.given.clear();
        }
        starts_game
    }

    #[cold]
    fn heading_starts_game(&mut self, heading: &Heading, bytes: &[u8]) -> bool {
        // One that gives a tag again must belong to another game.
        let is_repeat = heading.names().any(|name| self.given.contains(&name));
        if self.has_moves && !is_repeat && self.closes_the_game(heading, bytes) {
            self.body.end_game(false);
            self.given.extend(heading.names());
            return false;
        }
        for &(name, value) in heading.parts() {
            match (name, &mut self.of_paragraph) {
                ("round", _) => self.share(vec![(name, value.to_owned())]),
                ("event" | "date" | "site", Some(tags)) => tags.push((name, value.to_owned())),
                _ => self.of_paragraph = None,
            }
        }
        let starts_game = std::mem::take(&mut self.has_moves) || is_repeat;
        if starts_game {
            self.given.clear();
        }
        // One that could not be decoded has no names, but the moves below must still be known to have a heading.
        self.given.extend(heading.names().chain([""]));
        self.body.end_game(self.given.contains(&"black"));
        starts_game
    }

    /// Whether a heading gives the result of the moves above it. A score by itself does, unless it opens a paragraph.
    /// One with names must touch those moves, and nothing below it.
    fn closes_the_game(&self, heading: &Heading, bytes: &[u8]) -> bool {
        let below = &bytes[line_length(bytes)..];
        let gap = blank_length(below);
        let stands_apart_below = gap == below.len() || count_line_ends(&below[..gap]) > 1;
        let touches_above = self.line_ends == 1;
        heading.has("result")
            && if heading.parts().len() == 1 {
                touches_above || stands_apart_below
            } else {
                touches_above && stands_apart_below
            }
    }

    /// Gives these tags to the games from here on, in place of earlier ones of their names.
    fn share(&mut self, mut tags: SharedTags) {
        if tags.is_empty() {
            return;
        }
        let earlier = self.shared.at(u64::MAX).unwrap_or_default();
        if tags.iter().any(|tag| !earlier.contains(tag)) {
            let kept: SharedTags =
                earlier.iter().filter(|(name, _)| tags.iter().all(|(new, _)| new != name)).cloned().collect();
            tags.extend(kept);
            self.shared.start(self.offset, Some(tags));
        }
    }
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
    shared: Sections<SharedTags>,
    read: F,
}

impl<F: Fn(&str, &str, &mut Program) -> Result<(), RawFault> + Send + Sync> Reader for TypedReader<F> {
    fn read(&self, source: &Source, program: &mut Program) -> Result<(), RawFault> {
        let text = source.text.unwrap_or_default();
        program.reset(self.rules);
        let moves = read_headings(text, program)?;
        for (name, value) in self.shared.at(source.origin.offset).iter().flat_map(|tags| tags.iter()) {
            if program.tags.get(name).is_none() {
                program.tags.add(name, value, Span::default());
            }
        }
        (self.read)(moves, text, program)
    }
}
