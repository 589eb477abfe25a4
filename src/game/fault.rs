//! A fault together with its game, so that it can be located and put into words at any time.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::fault_report::one_line;
use super::{FaultReport, GameRun, StoredRun};
use crate::formats::{Format, ReadGame};
use crate::language::{Audience, FaultCode, Problem, RawFault, RecordFlaw, WthorFlaw, claim_edits};
use crate::rules::{Illegal, Symmetry};
use crate::text::{Origin, Source};

/// Something wrong with a game, and where. It displays as `file:line:column: code: message`.
#[derive(Clone)]
pub struct Fault(Arc<Located>);

/// It is put into words only when they are asked for.
struct Located {
    run: Arc<StoredRun>,
    index: usize,
    message_and_help: OnceLock<(String, Option<String>)>,
}

/// A change to a file that would mend a fault.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The bytes to replace, counted as [`Fault::offset`] counts.
    pub range: Range<u64>,
    /// What to put there.
    pub text: String,
}

impl Fault {
    pub(crate) fn all_of(run: &Arc<StoredRun>) -> impl Iterator<Item = Fault> {
        let located = |index| Located { run: Arc::clone(run), index, message_and_help: OnceLock::new() };
        (0..run.trace.faults.len()).map(move |index| Fault(Arc::new(located(index))))
    }

    /// For a game that is not run, or not used, because of `fault`, which may stand for several.
    pub(crate) fn all_in_game(game: &ReadGame, fault: &RawFault) -> Vec<Fault> {
        Fault::all_of(&Arc::new(StoredRun::refused(game, fault))).collect()
    }

    /// The first of them.
    pub(crate) fn in_game(game: &ReadGame, fault: &RawFault) -> Fault {
        Fault::all_in_game(game, fault).swap_remove(0)
    }

    /// For a short text that is no file, such as the words after `game`.
    pub(crate) fn in_text(name: &str, text: &str, fault: RawFault) -> Fault {
        let game = ReadGame::new(Source::whole(name, text), Some(Format::Script), Err(&fault));
        Fault::in_game(&game, &fault)
    }

    pub(crate) fn data(&self) -> &RawFault {
        &self.0.run.trace.faults[self.0.index]
    }

    fn source(&self) -> Source<'_> {
        self.0.run.game.get().source
    }

    fn origin(&self) -> Origin {
        self.0.run.get().locate(self.data().span)
    }

    pub(crate) fn report(&self) -> FaultReport<'_> {
        FaultReport::new(self.0.run.get(), self.data(), Audience::CommandLine)
    }

    fn words(&self) -> &(String, Option<String>) {
        self.0.message_and_help.get_or_init(|| {
            let description = self.report().description;
            let help = description.help_text();
            (description.message, help)
        })
    }

    /// The whole diagnostic, in colour if that is asked for.
    pub fn draw(&self, colour: bool) -> String {
        self.report().draw(colour)
    }

    /// The kind of fault.
    pub fn code(&self) -> FaultCode {
        self.data().code()
    }

    /// Why the rules refused the move, if the fault is an illegal move.
    pub fn illegal(&self) -> Option<Illegal> {
        if let FaultCode::Illegal(reason) = self.code() { Some(reason) } else { None }
    }

    /// Whether a file, or the rest of one, could not be read at all. Such a fault counts as one invalid game, though
    /// nobody knows how many were lost.
    ///
    /// ```
    /// assert!(plyscript::Script::read("no such file").unwrap_err().hides_games());
    /// assert!(!plyscript::Script::parse("game reversi; expct over").unwrap_err().hides_games());
    /// ```
    pub fn hides_games(&self) -> bool {
        match &*self.data().problem {
            Problem::File(flaw) => flaw.hides_games(),
            Problem::Wthor(flaw) => !matches!(flaw, WthorFlaw::Gap(_)),
            Problem::Record(flaw) => {
                matches!(flaw, RecordFlaw::OpenList | RecordFlaw::OpenCollection | RecordFlaw::OpenDatabase)
            }
            _ => false,
        }
    }

    /// What is wrong, for a person. The wording may change between releases.
    pub fn message(&self) -> &str {
        &self.words().0
    }

    /// What may put it right.
    pub fn help(&self) -> Option<&str> {
        self.words().1.as_deref()
    }

    /// The name of the file.
    pub fn file(&self) -> &str {
        self.source().file
    }

    /// The game's number in its file, from 1.
    pub fn game(&self) -> u64 {
        self.source().number
    }

    /// The titles of the cases and branches around it, from the outside in.
    pub fn branches(&self) -> Vec<&str> {
        self.0.run.get().program().map_or_else(Vec::new, |program| program.titles_around(self.data().branch))
    }

    /// How the game was turned when the fault showed, under [`Interpreter::symmetries`](crate::Interpreter::symmetries).
    pub fn symmetry(&self) -> Option<Symmetry> {
        self.data().symmetry
    }

    /// The line, from 1. A binary file has none.
    pub fn line(&self) -> Option<u64> {
        self.source().text.and(Some(self.origin().line))
    }

    /// The column in characters, from 1. A binary file has none.
    pub fn column(&self) -> Option<u64> {
        self.source().text.and(Some(self.origin().column))
    }

    /// The offset in bytes, from 0.
    pub fn offset(&self) -> u64 {
        self.origin().offset
    }

    /// What would mend it, for a slip of the keyboard or a script's claim with a wrong value.
    ///
    /// ```
    /// let fault = plyscript::Script::parse("game reversi; expct over").unwrap_err();
    /// let edit = &fault.edits()[0];
    /// assert_eq!((edit.range.clone(), edit.text.as_str()), (14..19, "expect"));
    /// ```
    pub fn edits(&self) -> Vec<Edit> {
        let game = self.0.run.game.get();
        let corrections = game.script().and_then(|text| claim_edits(text, self.data()));
        let edits = corrections.into_iter().flatten().chain(self.data().suggested_edit());
        let in_file = |offset: u32| game.source.origin.offset + u64::from(offset);
        edits
            .map(|edit| Edit { range: in_file(edit.span.start)..in_file(edit.span.end), text: edit.text })
            .collect()
    }

    /// The whole diagnostic as the command line draws it, without colour.
    pub fn diagnostic(&self) -> String {
        self.draw(false)
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&one_line(&self.0.run.get(), self.data()))
    }
}

/// The diagnostic, because this is what `unwrap` and a failing `main` show.
impl fmt::Debug for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "\n{}", self.diagnostic())
    }
}

impl std::error::Error for Fault {}

impl GameRun<'_> {
    /// How many faults it has.
    #[inline]
    pub fn fault_count(&self) -> usize {
        self.trace.faults.len()
    }

    /// Its faults in the order met, up to `most` of them. Undecided ones are the first to be left out. They keep
    /// a copy of the game.
    pub fn faults(&self, most: usize) -> Vec<Fault> {
        if self.trace.faults.is_empty() || most == 0 {
            return Vec::new();
        }
        let is_undecided = |fault: &RawFault| fault.code() == FaultCode::Undecided;
        let failures = self.trace.faults.iter().filter(|fault| !is_undecided(fault)).count();
        let mut room_for_undecided = 0..most.saturating_sub(failures);
        let run = Arc::new(StoredRun::of(self));
        let wanted = Fault::all_of(&run)
            .filter(|fault| !is_undecided(fault.data()) || room_for_undecided.next().is_some());
        wanted.take(most).collect()
    }
}
