//! Builds a program, statement by statement.
//!
//! The readers give each statement the span where it is written. A job that makes a game of its own gives
//! none, and the printer then fills them in.

use super::{
    Action, Attempt, Auto, Claim, Expectation, Mark, Pattern, Program, Remark, Statement, Target, is_unknown,
};
use crate::rules::{Komi, Move, Position, Square, State};
use crate::text::Span;

impl Program {
    #[inline]
    pub fn push(&mut self, action: Action, span: Span) {
        self.statements.push(Statement { action, span });
    }

    #[inline]
    pub fn push_move(&mut self, attempt: Attempt, span: Span) {
        self.push(Action::Play(attempt), span);
    }

    #[inline]
    pub fn push_moves(&mut self, moves: impl Iterator<Item = (Attempt, Span)>) {
        self.statements
            .extend(moves.map(|(attempt, span)| Statement { action: Action::Play(attempt), span }));
    }

    /// Adds a tag of a record, where the one called `title` is the game's title.
    #[inline]
    pub fn add_tag(&mut self, name: &str, value: &str, span: Span) {
        if name.eq_ignore_ascii_case("title") {
            self.title = Some(value.to_owned());
        }
        self.tags.add(name, value, span);
        if let Some(name) = self.tags.overridden() {
            self.remark(Remark::RepeatedTag(name.to_owned()));
        }
    }

    /// Gives the game a tag that is not in its text. The name must be as `Tags` keeps it.
    pub fn set_tag(&mut self, name: &str, value: &str) {
        match self.tag_or_title(name) {
            Some(own) if own == value => return,
            Some(own) if !is_unknown(own) => self.remark(Remark::ReplacedTag(name.to_owned())),
            _ => {}
        }
        match name {
            "title" => self.title = Some(value.to_owned()),
            "result" => {
                self.stored_result = None;
                self.has_judges_result = false;
            }
            _ => {}
        }
        self.tags.add(name, value, Span::default());
        self.has_added_tags = true;
    }

    /// One of each kind is enough for a game.
    #[cold]
    pub fn remark(&mut self, remark: Remark) {
        if self.remarks.iter().all(|earlier| earlier.kind() != remark.kind()) {
            self.remarks.push(remark);
        }
    }

    /// Adds the mark that a run of `!` and `?` is, if it is one.
    pub fn push_sign(&mut self, sign: &str, span: Span) {
        match Mark::of_sign(sign) {
            Some(mark) => self.push(Action::Mark(mark), span),
            None => self.has_comments = true,
        }
    }

    /// The action for a note, unless it is blank. White space around a note means nothing.
    pub fn note(&mut self, text: &str) -> Option<Action> {
        let text = Some(text.trim()).filter(|text| !text.is_empty())?;
        self.notes.push(text.replace("\r\n", "\n").replace('\r', "\n"));
        Some(Action::Note(self.notes.len() as u32 - 1))
    }

    pub fn push_note(&mut self, text: &str, span: Span) {
        if let Some(note) = self.note(text) {
            self.push(note, span);
        }
    }

    /// A blank one says nothing, and is left out.
    pub fn push_label(&mut self, square: Square, text: &str, span: Span) {
        if let Some(Action::Note(text)) = self.note(text) {
            self.push(Action::Label(square, text), span);
        }
    }

    /// Starts from `position`, which a record may have written out although it is the usual start.
    pub fn set_up(&mut self, position: Position, span: Span) {
        self.setup = (position != self.rules.start()).then_some((position, span));
    }

    pub fn push_expectation(&mut self, expectation: Expectation, span: Span) {
        self.push(Action::Expect(self.expectations.len() as u32), span);
        self.expectations.push(expectation);
    }

    pub fn push_auto(&mut self, auto: Auto, span: Span) {
        self.push(Action::Auto(self.autos.len() as u32), span);
        self.autos.push(auto);
    }
    /// A game that stands at `position`.
    pub fn standing_at(position: &Position) -> Program {
        // A board cannot show a foul or a pass, so those are played.
        let foul = position.fouled_on();
        let mut moves = Vec::from_iter(foul.map(Move::Place));
        moves.extend(std::iter::repeat_n(Move::Pass, position.passes().into()));
        let mover = if moves.len() == 1 { position.mover().opponent() } else { position.mover() };
        let pieces = Pattern::of(position).pieces.map(|pieces| pieces - foul.into_iter().collect());

        let mut program = Program::new(position.rules());
        program.setup = Some((Position::arranged(position.rules(), pieces, mover), Span::default()));
        program.play_all(moves);
        if let Some(player) = position.resigner() {
            program.push(Action::Resign(player), Span::default());
        }
        program
    }

    pub fn play_all(&mut self, moves: impl IntoIterator<Item = Move>) {
        self.push_moves(moves.into_iter().map(|played| (Attempt::bare(played.into()), Span::default())));
    }

    pub fn expect(&mut self, claim: Claim) {
        self.push_expectation(Expectation::that(claim), Span::default());
    }

    /// Claims that the legal moves are just those of `position`.
    pub fn pin_moves(&mut self, position: &Position) {
        self.expect(Claim::Moves(position.legal_moves().into_iter().map(Target::from).collect()));
    }

    /// Claims all that can be seen of the position where a game stops.
    pub fn pin_end(&mut self, end: &Position, komi: Komi) {
        self.pin_moves(end);
        self.expect(komi.outcome(end).map_or(Claim::Turn(end.mover()), Claim::Winner));
        self.expect(match end.scores() {
            Some(scores) => Claim::Score(scores.map(u64::from)),
            None => Claim::Count(end.counts().map(u64::from)),
        });
        self.expect(Claim::Board(Box::new(Pattern::of(end))));
    }
}
