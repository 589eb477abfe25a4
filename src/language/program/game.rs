//! One game, read but not yet run.

use super::{
    Action, Attempt, Auto, Branch, Expectation, Forfeit, GameResult, RecordedResult, Remark, Statement, Tags,
    Xfail,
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
#[derive(Clone, Debug, Default)]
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
    /// In the order of their cases.
    pub xfails: Vec<Xfail>,
    pub expectations: Vec<Expectation>,
    pub autos: Vec<Auto>,
    pub notes: Vec<String>,
    pub remarks: Vec<Remark>,
    /// The file has comments, times or other annotations that are neither notes nor marks, and are not kept.
    pub has_comments: bool,
    /// Its `value` claims are a list of what each move is worth, as a line of an OBF file gives it.
    pub lists_values: bool,
    /// It has tags that its text lacks.
    pub has_added_tags: bool,
}

impl Program {
    pub fn new(rules: Rules) -> Program {
        Program { rules, ..Program::default() }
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
        self.lists_values = false;
        self.has_added_tags = false;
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

    #[inline]
    pub fn komi(&self) -> Komi {
        Komi(self.written_komi().and_then(RecordedResult::komi).unwrap_or(0.0))
    }

    /// A komi that is given, but not as a number.
    #[inline]
    pub fn unreadable_komi(&self) -> Option<&str> {
        self.written_komi()
            .filter(|written| RecordedResult::komi(written).is_none() && !super::is_unknown(written))
    }

    /// Go's editors write a komi for five in a row too, where it means nothing.
    #[inline]
    fn written_komi(&self) -> Option<&str> {
        self.tags.get("komi").filter(|_| self.rules.has_score())
    }

    /// The statements outside all branches, with their indexes.
    pub fn main_line(&self) -> impl Iterator<Item = (usize, Statement)> {
        let mut next = 0;
        std::iter::from_fn(move || {
            let index = next;
            let statement = *self.statements.get(next)?;
            next = match statement.action {
                Action::Branch(branch) => self.branches[branch as usize].end,
                _ => next + 1,
            };
            Some((index, statement))
        })
    }

    /// The moves that are written in the main line, each with its statement's index and span.
    pub fn written_moves(&self) -> impl Iterator<Item = (usize, Attempt, Span)> {
        self.main_line().filter_map(|(index, statement)| match statement.action {
            Action::Play(attempt) => Some((index, attempt, statement.span)),
            _ => None,
        })
    }
}
