//! What a job has to say of one game. `solve`, `puzzle` and `review` all report in this way.

use serde::{Serialize, Serializer};

use super::{Fault, GameRun, JsonGame, Replay, game_heading};
use crate::language::Status;

/// What a job finds in one game, such as a [`Solution`](crate::Solution).
pub trait Finding {
    /// The least status of a game that stops before its last position, and so gets no finding.
    const STATUS_WITHOUT: Status = Status::Ok;

    /// Whether it passes, fails or is undecided.
    fn status(&self) -> Status;

    /// As its command prints it.
    fn text(&self, colour: bool) -> String;

    /// What a reader should know besides.
    fn remarks(&self) -> Vec<String> {
        Vec::new()
    }
}

/// One game, valid or not, with what a job has found in it. It serializes as that job's `--json` prints it.
///
/// ```
/// use std::ops::ControlFlow;
/// use plyscript::{Input, Interpreter, Value, Visit};
///
/// let work = |visit: &mut Visit, values: &mut Vec<Option<Value>>| {
///     let interpreter = visit.interpreter();
///     let report = visit.report().judged_by(|replay| Ok(interpreter.solve_game(replay, &Default::default())));
///     values.extend(report.finding().map(|solution| solution.value()));
///     Some(report.status())
/// };
/// Interpreter::new().scan(Input::bytes("a.game", "game tictactoe; b2"), work, drop, |values| {
///     assert_eq!(values, [Some(Value::Draw)]);
///     ControlFlow::Continue(())
/// })?;
/// # Ok::<(), plyscript::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct GameReport<T = ()> {
    replay: Replay,
    status: Status,
    finding: Option<T>,
    refusal: Option<Fault>,
}

impl GameReport {
    pub(crate) fn of(replay: Replay) -> GameReport {
        GameReport { status: replay.status(), replay, finding: None, refusal: None }
    }

    /// Gives the game to a job, unless it is invalid or did not reach its last position.
    pub fn judged_by<T: Finding>(self, job: impl FnOnce(&Replay) -> Result<T, Fault>) -> GameReport<T> {
        let (status, finding, refusal) = match self.is_played_legally().then(|| job(&self.replay)) {
            None => (T::STATUS_WITHOUT, None, None),
            Some(Ok(finding)) => (finding.status(), Some(finding), None),
            Some(Err(fault)) => (Status::Invalid, None, Some(fault)),
        };
        GameReport { replay: self.replay, status: self.status.max(status), finding, refusal }
    }
}

impl<T> GameReport<T> {
    /// The worse of the game's own status and the finding's.
    pub fn status(&self) -> Status {
        self.status
    }

    /// The game as it ran, with its own faults.
    pub fn run(&self) -> GameRun<'_> {
        self.replay.run()
    }

    /// `None` if the game is invalid.
    pub fn replay(&self) -> Option<&Replay> {
        Some(&self.replay).filter(|replay| replay.status() != Status::Invalid)
    }

    /// Whether the game is valid, and no illegal move or time limit kept it from its last position.
    pub fn is_played_legally(&self) -> bool {
        self.run().played_legally().is_some()
    }

    /// What the job found.
    pub fn finding(&self) -> Option<&T> {
        self.finding.as_ref()
    }

    /// The same, to keep.
    pub fn into_finding(self) -> Option<T> {
        self.finding
    }

    /// Why the job could not be done for this game, though the game itself is sound.
    pub fn refusal(&self) -> Option<&Fault> {
        self.refusal.as_ref()
    }
}

impl<T: Finding> GameReport<T> {
    /// The finding under the game's name, as its command prints it.
    pub fn text(&self, colour: bool) -> Option<String> {
        let finding = self.finding.as_ref()?;
        let heading = game_heading(&self.run().game, self.replay.position().rules());
        Some(format!("{heading}\n{}\n", finding.text(colour)))
    }
}

impl<T: Finding + Serialize> Serialize for GameReport<T> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut game = JsonGame::of(&self.run());
        game.add_remarks(self.finding.iter().flat_map(T::remarks).collect());
        game.faults.extend(self.refusal.iter().map(|fault| fault.report().into()));
        game.with(Some(self.status), self.finding.as_ref()).serialize(out)
    }
}
