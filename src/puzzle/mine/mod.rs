//! Finding puzzles in played games.

mod finds;
mod grade;
mod shortlist;

use std::fmt;
use std::ops::ControlFlow;

use self::finds::{Find, mine_game};
use super::judge::REACH_NODES;
use crate::archive::{Input, Tally};
use crate::convert::{ConversionReport, Destination};
use crate::formats::Record;
use crate::game::{Fault, Game, Replay};
use crate::interpreter::{Error, ErrorKind, Interpreter, Notice, Visit};
use crate::language::{Claim, Status};
use crate::text::{counted, grouped};

pub use finds::MineOptions;
pub(crate) use grade::MOST_GRADE;
pub(crate) use shortlist::Shortlist;

/// What one game gave.
#[derive(Default)]
struct Yield {
    tally: Tally,
    faults: Vec<Fault>,
    puzzles: Option<(Vec<Find>, Replay)>,
    undecided: u64,
}

impl Interpreter {
    /// Finds sound puzzles in the selected games, as evenly over the grades as it can. It reads no
    /// further than it has to. If the selection names a player, it takes only that player's turns.
    /// If it is cancelled, it gives those found so far.
    ///
    /// ```
    /// use plyscript::{Input, Interpreter, MineOptions};
    ///
    /// let games: String = (0..20).map(|seed| format!("game reversi; auto random random seed {seed}\n")).collect();
    /// let mut options = MineOptions::default();
    /// options.top = 3;
    /// let mined = Interpreter::new().mine(Input::bytes("games", &games), &options, drop)?;
    /// assert_eq!(mined.count(), 3);
    /// assert!(Interpreter::new().check(Input::bytes("puzzles", mined.script())).passed());
    /// # Ok::<(), plyscript::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no game is selected, or if the grades are not among 1 to 5.
    pub fn mine<'a>(
        &self,
        input: impl Into<Input<'a>>,
        options: &MineOptions,
        notify: impl FnMut(Notice),
    ) -> Result<Mined, Error> {
        if options.grades.is_empty() || *options.grades.start() == 0 || *options.grades.end() > MOST_GRADE {
            return Err(Error::new(ErrorKind::Usage, "grades run from 1 to 5"));
        }
        let mut shortlist = Shortlist::new(options);
        let mut tally = Tally::default();
        let mut undecided = 0;
        let work = |visit: &mut Visit, yields: &mut Vec<Yield>| {
            yields.push(search(visit, options));
            Some(Status::Ok)
        };
        // The scan's own tally would also count the games that were read after the set was full.
        self.clone().ignore_claims().scan_and_notify(input.into(), work, notify, |yields, notify| {
            for game in yields {
                tally += game.tally;
                undecided += game.undecided;
                for fault in game.faults {
                    notify(Notice::Fault(fault));
                }
                if let Some((finds, replay)) = game.puzzles {
                    shortlist.offer(finds, replay);
                }
                if shortlist.is_full() {
                    return ControlFlow::Break(());
                }
            }
            ControlFlow::Continue(())
        })?;
        let chosen = shortlist.chosen();
        let grades: Vec<u8> = chosen.iter().map(|(find, _)| find.grade).collect();
        let games: Vec<Game> = chosen.iter().map(|(find, replay)| self.game_of(find, replay)).collect();
        let script = games.iter().map(Game::text).collect::<Vec<_>>().join("\n");
        let was_cancelled = self.context().is_cancelled();
        Ok(Mined { games, script, grades, wanted: options.top, tally, undecided, was_cancelled })
    }

    /// The moves that lead to a puzzle, and a claim of its solution.
    fn game_of(&self, find: &Find, replay: &Replay) -> Game {
        let judge = self.repeatable(find.position.rules(), !find.position.rules().has_score());
        let line = find.line(&mut judge.context().search_session().with_komi(replay.program().komi()));
        let played = find.played.map(|played| find.position.rules().name(played).to_string());
        let grade = find.grade.to_string();
        let mut tags = Vec::from_iter(played.as_deref().map(|played| ("played", played)));
        tags.push(("grade", &grade));
        let mut program = Record::of(replay.program(), replay.run().trace).heading(&tags);
        program.play_all(replay.moves()[..find.ply].iter().copied());
        program.expect(Claim::Solution {
            goal: Some(find.goal),
            line: line.into_iter().map(Into::into).collect(),
        });
        Game::built("output", program, None)
    }
}

fn search(visit: &mut Visit, options: &MineOptions) -> Yield {
    let replay = visit.replay();
    let mut found = Yield::default();
    found.faults.extend_from_slice(replay.faults());
    if let (Status::Ok, Some(goal)) = (replay.status(), options.goal) {
        found.faults.extend(replay.refusal_of(goal));
    }
    let status = found.faults.iter().map(|fault| fault.code().status()).max().unwrap_or(Status::Ok);
    found.tally.count(&replay.run(), status);
    if status != Status::Ok {
        return found;
    }
    let (finds, undecided) = mine_game(&replay, options, visit.interpreter);
    let reach = || visit.interpreter.clone().node_limit(REACH_NODES).reach(&replay.program().start());
    let is_fit = !finds.is_empty() && reach().is_reachable() != Some(false);
    Yield { puzzles: is_fit.then_some((finds, replay)), undecided, ..found }
}

/// What [`Interpreter::mine`] found. It displays as a summary.
#[derive(Clone, Debug)]
#[must_use]
pub struct Mined {
    games: Vec<Game>,
    script: String,
    grades: Vec<u8>,
    wanted: usize,
    tally: Tally,
    undecided: u64,
    was_cancelled: bool,
}

impl Mined {
    /// A game for each puzzle, the easiest first.
    pub fn script(&self) -> &str {
        &self.script
    }

    /// How many puzzles there are, which may be fewer than were wanted.
    pub fn count(&self) -> usize {
        self.grades.len()
    }

    /// The grade of each, in the order of the script.
    pub fn grades(&self) -> &[u8] {
        &self.grades
    }

    /// How many positions went unused because their search was cut off.
    pub fn undecided(&self) -> u64 {
        self.undecided
    }

    /// The worst of any game that was read. One with a fault gives no puzzle. Work that was cancelled is
    /// at best [`Status::Undecided`].
    pub fn status(&self) -> Status {
        self.tally.status().max(if self.was_cancelled { Status::Undecided } else { Status::Ok })
    }

    /// Writes the script. If the work was cancelled or met invalid input, an older file is left alone, and
    /// `notify` is told where the puzzles have gone.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(
        &self,
        destination: Destination,
        notify: impl FnMut(Notice),
    ) -> Result<ConversionReport, Error> {
        destination.save(&self.games, self.status(), notify)
    }
}

impl fmt::Display for Mined {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let games = counted(self.tally.games, "game");
        let puzzles = counted(self.count() as u64, "puzzle");
        match self.count() {
            0 => write!(out, "no puzzle in {games}")?,
            found if found < self.wanted => {
                write!(out, "only {puzzles} in {games}, of the {} asked for", grouped(self.wanted as u64))?
            }
            _ => write!(out, "{puzzles} from {games}")?,
        }
        for (index, same) in self.grades.chunk_by(u8::eq).enumerate() {
            let separator = if index == 0 { ':' } else { ',' };
            write!(out, "{separator} {} of grade {}", same.len(), same[0])?;
        }
        if self.undecided > 0 {
            write!(
                out,
                "\n{} could not be decided, and so went unused",
                counted(self.undecided, "position")
            )?;
        }
        if self.count() < self.wanted && !self.was_cancelled {
            write!(out, "\nmore games, a wider --range or --any may give more")?;
        }
        Ok(())
    }
}
