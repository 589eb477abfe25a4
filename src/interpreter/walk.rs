//! Running one game, and watching each of its steps.

use super::Interpreter;
use crate::game::{Game, Replay, Runner};
use crate::interpret::{Event, Observer};
use crate::language::{Action, Mark, Program, Status, expectation_text};
use crate::rules::{Move, Player, Position, Square, State};

/// One thing that happened as a game ran.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// What happened.
    pub kind: StepKind<'a>,
    /// The position afterwards.
    pub position: Position,
    /// How many plies lead to that position.
    pub ply: usize,
    /// How many branches are open afterwards: 0 on the main line.
    pub depth: usize,
}

/// The kinds of [`Step`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepKind<'a> {
    /// A legal move, or a pass that one implied.
    Move(Player, Move),
    /// This side gave up.
    Resignation(Player),
    /// A branch begins, perhaps with a title.
    BranchStart(Option<&'a str>),
    /// It ends, and play is back where it began.
    BranchEnd,
    /// A mark on the move just made.
    Mark(Mark),
    /// A note on the position.
    Note(&'a str),
    /// A text on a square of the position.
    Label(Square, &'a str),
    /// One of the game's claims as it would follow `expect`, and how it fared unless it was skipped.
    Claim(String, Option<Status>),
}

impl Interpreter {
    /// Runs one game.
    pub fn replay(&self, game: &Game) -> Replay {
        Replay::of(&game.0, &mut Runner::new(self.context()), ())
    }

    /// Runs one game, and shows `visit` each move and claim as it comes, in the branches too.
    ///
    /// ```
    /// use plyscript::{Interpreter, Script, Status, StepKind};
    ///
    /// let script = Script::parse("game reversi; f5; branch { f6; expect over }; d6")?;
    /// let mut failed = Vec::new();
    /// let replay = Interpreter::new().walk(&script.games()[0], |step| {
    ///     if let StepKind::Claim(claim, Some(Status::Failed)) = step.kind {
    ///         failed.push((claim, step.ply, step.depth));
    ///     }
    /// });
    /// assert_eq!((failed, replay.moves().len()), (vec![("over".to_owned(), 2, 1)], 2));
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    pub fn walk<'a>(&self, game: &'a Game, mut visit: impl FnMut(Step<'a>)) -> Replay {
        let walker = Walker { program: game.program(), visit: &mut visit, depth: 0 };
        Replay::of(&game.0, &mut Runner::new(self.context()), walker)
    }
}

struct Walker<'a, 'v> {
    program: &'a Program,
    visit: &'v mut dyn FnMut(Step<'a>),
    depth: usize,
}

impl Observer for Walker<'_, '_> {
    fn see(&mut self, event: Event, state: &impl State, ply: usize) {
        let kind = match event {
            Event::Moved(played) => StepKind::Move(state.mover().opponent(), played),
            Event::Resigned(player) => StepKind::Resignation(player),
            Event::Annotated(Action::Mark(mark)) => StepKind::Mark(mark),
            Event::Annotated(Action::Note(text)) => StepKind::Note(&self.program.notes[text as usize]),
            Event::Annotated(Action::Label(square, text)) => {
                StepKind::Label(square, &self.program.notes[text as usize])
            }
            Event::BranchOpened(branch) => {
                self.depth += 1;
                StepKind::BranchStart(self.program.branches[branch as usize].title.as_deref())
            }
            Event::BranchClosed => {
                self.depth -= 1;
                StepKind::BranchEnd
            }
            Event::Claimed(claim, status) => StepKind::Claim(
                expectation_text(&self.program.expectations[claim as usize], state.rules()),
                status,
            ),
            Event::Started | Event::Shown | Event::Annotated(_) => return,
        };
        (self.visit)(Step { kind, position: state.position(), ply, depth: self.depth });
    }
}
