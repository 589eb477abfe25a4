//! A valid game that has been run, and can be kept.

use std::sync::Arc;

use super::{Fault, Game, GameRun, Runner, StoredRun};
use crate::formats::StoredGame;
use crate::interpret::{Ending, Event, Observer, Timeline};
use crate::language::{ClaimFlaw, Note, Program, Status};
use crate::rules::{Move, Outcome, Position};
use crate::search::Goal;

/// What running one game showed.
#[derive(Clone, Debug)]
#[must_use = "faults are found here, and not returned as errors"]
pub struct Replay {
    pub(crate) run: Arc<StoredRun>,
    pub(crate) timeline: Timeline,
    faults: Vec<Fault>,
}

/// One `case` of a game that has been run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Case<'a> {
    /// As it is written.
    pub title: &'a str,
    /// The worst of its own faults, or `None` if the game stopped before it.
    pub status: Option<Status>,
}

impl Replay {
    pub(crate) fn of(game: &Arc<StoredGame>, runner: &mut Runner, observer: impl Observer) -> Replay {
        let mut observers = (Timeline::default(), observer);
        let mut run = StoredRun::new(Arc::clone(game), &runner.run(&game.get(), &mut observers));
        // A claim that means nothing in this game keeps it from running, so it stays at its start.
        if let (None, Ok(program)) = (run.get().program(), game.get().program) {
            run.trace.position = program.start();
            observers.0.see(Event::Started, &run.trace.position, 0);
        }
        let run = Arc::new(run);
        Replay { faults: Fault::all_of(&run).collect(), run, timeline: observers.0 }
    }

    pub(crate) fn with_game(self) -> Result<(Game, Replay), Fault> {
        if self.run().is_valid {
            Ok((Game(Arc::clone(&self.run.game)), self))
        } else {
            Err(self.faults[0].clone())
        }
    }

    /// The fault of asking for a goal that its game does not have.
    pub(crate) fn refusal_of(&self, goal: Goal) -> Option<Fault> {
        let program = self.program();
        let flaw =
            if goal.is_by_fours() { ClaimFlaw::NoFours(program.rules) } else { ClaimFlaw::GoalWithDistance };
        (!goal.suits(program.rules)).then(|| Fault::in_game(&self.run().game, &flaw.at(program.header)))
    }

    pub(crate) fn run(&self) -> GameRun<'_> {
        self.run.get()
    }

    pub(crate) fn program(&self) -> &Program {
        self.run().game.program.expect("only a valid game's replay is handed out")
    }

    /// The worst of the faults, or [`Status::Ok`].
    pub fn status(&self) -> Status {
        self.run().status()
    }

    /// The moves of the main line up to any illegal one, with every pass.
    pub fn moves(&self) -> &[Move] {
        self.timeline.moves()
    }

    /// The start, then the position after each of [`Replay::moves`].
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.timeline.positions()
    }

    /// Where the main line stopped. Unlike the last of [`Replay::positions`], it shows a resignation.
    pub fn position(&self) -> Position {
        self.run.trace.position
    }

    /// Who won, counting any `tag komi`, which the position alone knows nothing of. If the game was not
    /// played out, its recorded result says. `None` if neither does, or if an illegal move stopped it.
    ///
    /// ```
    /// use plyscript::{Interpreter, Outcome, Player, Script};
    ///
    /// let script = Script::parse("game reversi; tag komi 4.5; tag result 33-31; f5")?;
    /// assert_eq!(Interpreter::new().replay(&script.games()[0]).outcome(), Some(Outcome::Won(Player::O)));
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    pub fn outcome(&self) -> Option<Outcome> {
        let (program, trace) = self.run().played()?;
        Some(trace.result(program)?.outcome)
    }

    /// Illegal moves, failed claims and a wrong recorded result, in the order met.
    pub fn faults(&self) -> &[Fault] {
        &self.faults
    }

    /// The failures that `xfail` excuses. They are not among the faults.
    pub fn known_failures(&self) -> Vec<Fault> {
        let mut known = StoredRun::of(&self.run());
        known.trace.faults = self.run().known_failures().map(|(fault, _)| fault.clone()).collect();
        Fault::all_of(&Arc::new(known)).collect()
    }

    /// How each `case` fared, in the order written.
    ///
    /// ```
    /// use plyscript::{Interpreter, Script, Status};
    ///
    /// let script = Script::parse(r#"game reversi; f5; case "corner" { a1 }; case "known" { xfail; a1 }"#)?;
    /// let replay = Interpreter::new().replay(&script.games()[0]);
    /// assert_eq!(replay.cases().map(|case| case.status).collect::<Vec<_>>(), [Some(Status::Failed), Some(Status::Ok)]);
    /// assert_eq!(replay.known_failures()[0].branches(), ["known"]);
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    pub fn cases(&self) -> impl Iterator<Item = Case<'_>> {
        let title = |case| self.program().titles_around(case).pop().unwrap_or_default();
        self.run().cases().map(move |test| Case { title: title(test.case), status: test.outcome() })
    }

    /// The marks and notes of the main line, in order.
    ///
    /// ```
    /// use plyscript::{Interpreter, Mark, Script};
    ///
    /// let script = Script::parse(r#"game reversi; f5 f4?; note "The parallel opening""#)?;
    /// let note = &Interpreter::new().replay(&script.games()[0]).notes()[0];
    /// assert_eq!((note.ply, note.mark), (2, Some(Mark::Mistake)));
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    pub fn notes(&self) -> Vec<Note> {
        self.run.trace.notes(self.program()).into_iter().filter(Note::has_words).collect()
    }

    /// Whether its file has comments, times or markup that are lost when it is printed afresh.
    pub(crate) fn loses_comments(&self) -> bool {
        let run = self.run();
        let keeps_its_text = run.game.script().is_some() && run.trace.ending == Ending::Complete;
        self.program().has_comments && !keeps_its_text
    }

    /// The fault that kept the game from its last position, if one did.
    pub fn stopped_by(&self) -> Option<Fault> {
        if self.run().played_legally().is_some() {
            return None;
        }
        // An `xfail` may have excused it.
        let faults = [self.known_failures(), self.faults.clone()].concat();
        faults.into_iter().rfind(|fault| fault.data().stops_play())
    }
}
