//! One game, read but not yet run.

use super::{
    Action, Attempt, Auto, Branch, Expectation, Forfeit, GameResult, Mark, RecordedResult, Remark, Statement,
    Tags, Xfail,
};
use crate::rules::{Komi, Outcome, Player, Position, Rules};
use crate::text::Span;

/// A record's closing result, and the tag that names another winner.
#[derive(Clone, Debug)]
pub(crate) struct Contradiction {
    pub closing: String,
    pub tagged: String,
}

/// A reader fills the same one again for each game, so that its buffers are allocated once.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub rules: Rules,
    /// The starting position and where it is written, unless it is the normal one.
    pub setup: Option<(Position, Span)>,
    pub title: Option<String>,
    pub tags: Tags,
    /// The result as the file has it, where that is less than `tag result` can say.
    pub stored_result: Option<RecordedResult>,
    /// The result is a tournament judge's, and stands outside the record. It gives way to a finished
    /// board, and holds after an illegal move, since the judge has ruled on that.
    pub has_judges_result: bool,
    /// The record gives two results that disagree. The game still runs.
    pub contradiction: Option<(Contradiction, Span)>,
    /// Where a fault of the game as a whole is shown.
    pub header: Span,
    pub statements: Vec<Statement>,
    pub branches: Vec<Branch>,
    /// The innermost branch that the reader has not closed yet.
    pub open_branch: Option<u32>,
    pub xfails: Vec<Xfail>,
    pub expectations: Vec<Expectation>,
    pub autos: Vec<Auto>,
    pub notes: Vec<String>,
    pub remarks: Vec<Remark>,
    /// The file has comments, times or other annotations that are neither notes nor marks, and are not kept.
    pub has_comments: bool,
}

impl Program {
    pub fn new(rules: Rules) -> Program {
        Program {
            rules,
            setup: None,
            title: None,
            tags: Tags::default(),
            stored_result: None,
            has_judges_result: false,
            contradiction: None,
            header: Span::default(),
            statements: Vec::new(),
            branches: Vec::new(),
            open_branch: None,
            xfails: Vec::new(),
            expectations: Vec::new(),
            autos: Vec::new(),
            notes: Vec::new(),
            remarks: Vec::new(),
            has_comments: false,
        }
    }

    #[inline]
    pub fn reset(&mut self, rules: Rules) {
        self.rules = rules;
        self.setup = None;
        self.title = None;
        self.tags.clear();
        self.stored_result = None;
        self.has_judges_result = false;
        self.contradiction = None;
        self.header = Span::default();
        self.statements.clear();
        self.branches.clear();
        self.open_branch = None;
        self.xfails.clear();
        self.expectations.clear();
        self.autos.clear();
        self.notes.clear();
        self.remarks.clear();
        self.has_comments = false;
    }

    pub fn start(&self) -> Position {
        self.setup.map_or_else(|| self.rules.start(), |(position, _)| position)
    }

    /// A tag's value. The title counts as the tag `title`.
    pub fn tag_or_title(&self, name: &str) -> Option<&str> {
        self.tags.get(name).or(self.title.as_deref().filter(|_| name == "title"))
    }

    /// Who played a side.
    #[inline]
    pub fn player(&self, side: Player) -> Option<&str> {
        self.tags.get(["black", "white"][side.index()])
    }

    /// The recorded result and its place, if it has a form that can be checked.
    #[inline]
    pub fn result(&self) -> Option<(RecordedResult, Span)> {
        let tag = self.tags.find("result")?;
        Some((self.stored_result.or_else(|| RecordedResult::parse(tag.value))?, tag.span))
    }

    /// What the `result` tag says, in any form that names a winner.
    pub fn recorded_result(&self) -> Option<GameResult> {
        let written = self.tags.get("result")?;
        let agreed = || RecordedResult::agreed_margin(written).map(RecordedResult::Margin);
        match self.result().map(|(result, _)| result).or_else(agreed) {
            Some(result) => Some(result.meaning(self.rules, self.komi())),
            None => Some(GameResult { outcome: Outcome::Won(Forfeit::parse(written)?.winner), margin: None }),
        }
    }

    /// Go's editors write a komi for five in a row too, where it means nothing.
    #[inline]
    pub fn komi(&self) -> Komi {
        let written = self.tags.get("komi").filter(|_| self.rules.has_score());
        Komi(written.and_then(RecordedResult::komi).unwrap_or(0.0))
    }

    /// A komi that is given, but not as a number.
    #[inline]
    pub fn unreadable_komi(&self) -> Option<&str> {
        let written = self.tags.get("komi").filter(|_| self.rules.has_score());
        written.filter(|written| RecordedResult::komi(written).is_none() && !super::is_unknown(written))
    }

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

    /// The statements outside all branches, with their indexes.
    pub fn main_line(&self) -> impl Iterator<Item = (usize, Statement)> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let (index, statement) = (next, *self.statements.get(next)?);
            next = match statement.action {
                Action::Branch(branch) => self.branches[branch as usize].end,
                _ => next + 1,
            };
            Some((index, statement))
        })
    }
}
