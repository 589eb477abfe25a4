//! Runs the games of an input, and gathers the sound ones into batches.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use super::batch::{BatchedGame, GameBatch};
use super::numbers::winner_number;
use crate::archive::Input;
use crate::game::Fault;
use crate::interpreter::{Error, ErrorKind, Interpreter, Notice, Visit};
use crate::language::Status;
use crate::rules::Rules;

/// How [`Interpreter::batches`] gathers games. The default is one batch, and an error at the first fault.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct BatchOptions {
    /// How many games each batch but the last has.
    pub games: Option<NonZeroUsize>,
    /// Leaves out and counts the games that have a fault or other rules. A file that cannot be read is still an
    /// error, since nobody knows how many games it holds.
    pub skip_invalid: bool,
}

impl Interpreter {
    /// Gives `take` the main lines of an input's games in batches, until it breaks. Moves and results are judged,
    /// and claims are not. All the games must have the rules given to [`Interpreter::rules`], or else those of the
    /// first. Remarks and progress go to `notify`.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use plyscript::{BatchOptions, Input, Interpreter};
    ///
    /// let mut options = BatchOptions::default();
    /// options.skip_invalid = true;
    /// Interpreter::new().batches(Input::bytes("club", "f5d6\nf5a1"), options, drop, |batch| {
    ///     assert_eq!((batch.moves(), batch.skipped()), (&[37, 43][..], 1));
    ///     ControlFlow::Continue(())
    /// })?;
    /// # Ok::<(), plyscript::Error>(())
    /// ```
    ///
    /// # Errors
    /// The first game that cannot be used, once the full batches before it have been taken. Also if no game is
    /// selected, or the work is cancelled.
    pub fn batches<'a>(
        &self,
        input: impl Into<Input<'a>>,
        options: BatchOptions,
        mut notify: impl FnMut(Notice),
        mut take: impl FnMut(GameBatch) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        self.clone().ignore_claims().gather(input.into(), options, &mut notify, &mut take)
    }

    /// It has no type parameter, so that it is compiled together with the fold whichever crate calls it.
    fn gather(
        &self,
        input: Input,
        options: BatchOptions,
        notify: &mut dyn FnMut(Notice),
        take: &mut dyn FnMut(GameBatch) -> ControlFlow<()>,
    ) -> Result<(), Error> {
        let mut gatherer =
            Gatherer { options, rules: self.plan.reading.rules, batch: GameBatch::default(), take };
        let mut flow = ControlFlow::Continue(());
        let scanned = self.scan(input, run_into, notify, |stretch| {
            flow = gatherer.add(stretch);
            if flow.is_break() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if let ControlFlow::Break(ending) = flow {
            return ending;
        }
        self.check_not_cancelled()?;
        scanned.map(|_| drop(gatherer.hand_over()))
    }
}

/// Some neighbouring games of one file.
#[derive(Default)]
struct Stretch {
    file: String,
    games: Vec<Result<SoundGame, Fault>>,
    moves: Vec<i16>,
}

struct SoundGame {
    number: u64,
    rules: Rules,
    game: BatchedGame,
}

fn run_into(visit: &mut Visit, stretch: &mut Stretch) -> Option<Status> {
    let run = visit.run();
    if stretch.games.is_empty() {
        run.game.source.file.clone_into(&mut stretch.file);
    }
    stretch.games.push(match run.played().filter(|_| run.fault_count() == 0) {
        None => Err(run.faults(1).swap_remove(0)),
        Some((program, trace)) => {
            let rules = program.rules;
            stretch.moves.extend(trace.moves().map(|played| rules.number_of(played)));
            let game = BatchedGame {
                start: program.setup.as_ref().map(|(position, _)| Box::new(*position)),
                plies: trace.plies.len(),
                winner: winner_number(trace.result(program).map(|result| result.outcome)),
            };
            Ok(SoundGame { number: run.game.source.number, rules, game })
        }
    });
    Some(Status::Ok)
}

/// It breaks with what the whole call is to return.
type Flow = ControlFlow<Result<(), Error>>;

struct Gatherer<'a> {
    options: BatchOptions,
    /// `None` until the caller or the first sound game has said.
    rules: Option<Rules>,
    batch: GameBatch,
    take: &'a mut dyn FnMut(GameBatch) -> ControlFlow<()>,
}

impl Gatherer<'_> {
    fn add(&mut self, Stretch { file, games, moves }: Stretch) -> Flow {
        let mut rest = &moves[..];
        games.into_iter().try_for_each(|game| match game {
            Err(fault) if fault.hides_games() => self.fail(fault.to_string(), Some(fault)),
            Err(fault) => self.leave_out(|| fault.to_string(), Some(&fault)),
            Ok(SoundGame { number, rules, game }) => {
                let own_moves;
                (own_moves, rest) = rest.split_at(game.plies);
                let wanted = *self.rules.get_or_insert(rules);
                if rules != wanted {
                    let why = || format!("{file}: game {number} is {rules}, but the arrays are for {wanted}");
                    return self.leave_out(why, None);
                }
                self.make_room()?;
                self.batch.games.push(game);
                self.batch.moves.extend_from_slice(own_moves);
                Flow::Continue(())
            }
        })
    }

    fn leave_out(&mut self, why: impl FnOnce() -> String, fault: Option<&Fault>) -> Flow {
        if !self.options.skip_invalid {
            return self.fail(why(), fault.cloned());
        }
        self.batch.skipped += 1;
        self.batch.first_skipped.get_or_insert_with(why);
        Flow::Continue(())
    }

    fn fail(&mut self, why: String, fault: Option<Fault>) -> Flow {
        self.make_room()?;
        Flow::Break(Err(Error::new(ErrorKind::Input, why).because_of(fault.into_iter().collect())))
    }

    /// A full batch waits until its room is needed, so that games left out at the very end have a batch to be
    /// counted in.
    fn make_room(&mut self) -> Flow {
        let is_full = self.options.games.is_some_and(|most| self.batch.games.len() == most.get());
        if is_full { self.hand_over() } else { Flow::Continue(()) }
    }

    fn hand_over(&mut self) -> Flow {
        let batch = GameBatch { rules: self.rules.unwrap_or_default(), ..std::mem::take(&mut self.batch) };
        (self.take)(batch).map_break(Ok)
    }
}
