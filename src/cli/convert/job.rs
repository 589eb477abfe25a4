//! What `convert` does with each game: repair it, write it, and take its fingerprint.

use clap::ValueEnum;

use crate::cli::session::{Page, Session};
use crate::fault::{Fault, FaultCode};
use crate::formats::{Entry, Format, Losses, Record, Unfit, Writer};
use crate::interpret::{Replay, replay};
use crate::repair::{Repair, repairs};
use crate::report::game_name;
use crate::runner::{ClosingClaims, Game};
use crate::sameness::{Fingerprint, fingerprint};
use crate::syntax::Program;

#[derive(Clone, Copy, ValueEnum)]
pub(super) enum Sameness {
    /// The same players, event, date and moves, under any symmetry of the start
    Game,
    /// The same moves alone
    Moves,
}

/// Some neighbouring games, written.
#[derive(Default)]
pub(super) struct Batch {
    /// Under `--unique`, each with its fingerprint and its name.
    pub entries: Vec<(Entry, Option<(Fingerprint, String)>)>,
    pub repairs: Vec<String>,
    /// Files that could not be read to their end, which may hold any number of games.
    pub unread: u64,
    pub losses: Losses,
}

pub(super) struct Job {
    pub writer: Writer,
    pub unique: Option<Sameness>,
    pub apply_repairs: bool,
    pub session: Session,
}

impl Job {
    /// Runs on any thread.
    pub fn work(&self, game: &Game, page: &mut Page<Batch>) {
        if self.apply_repairs
            && let Some((repair, program, replay)) = self.mended(game)
        {
            page.extra.repairs.push(format!("repaired {}: {}", full_name(game), repair.summary()));
            return self.write(&Game { program: Some(&program), replay: &replay, ..*game }, None, page);
        }
        self.write(game, game.source.text.filter(|_| game.format == Some(Format::Script)), page);
    }

    /// The game after its only repair, if that leaves it with no fault.
    fn mended(&self, game: &Game) -> Option<(Repair, Program, Replay)> {
        let (Some(program), [fault]) = (game.program, &game.replay.faults[..]) else { return None };
        let [repair] = <[Repair; 1]>::try_from(repairs(fault, program, game.replay)).ok()?;
        let (program, plan, mut mended) = (repair.applied_to(program), &self.session.plan, Replay::new());
        let mut closing = ClosingClaims::of(plan);
        closing.fit_to(&program).ok()?;
        replay(&program, closing.claims(), plan.tools(), &mut mended);
        mended.faults.is_empty().then_some((repair, program, mended))
    }

    fn write(&self, game: &Game, script: Option<&str>, page: &mut Page<Batch>) {
        let Some((program, replay)) = game.played().filter(|(_, replay)| replay.faults.is_empty()) else {
            page.extra.unread += u64::from(game.format.is_none() || game.is_whole_file());
            return self.session.finish(game, page);
        };
        match self.writer.entry(&Record { program, replay, script }, &mut page.extra.losses) {
            Ok(entry) => {
                let tags = self.unique.map(|sameness| match sameness {
                    Sameness::Game => &["black", "white", "event", "date"][..],
                    Sameness::Moves => &[],
                });
                page.extra
                    .entries
                    .push((entry, tags.map(|tags| (fingerprint(program, replay, tags), full_name(game)))));
                self.session.finish(game, page);
            }
            Err(Unfit { reason, advice }) => {
                let message = format!("{} cannot hold this game: {reason}", self.writer.format.name());
                let fault = Fault::stated(FaultCode::Unwritable, program.header, message).help(advice);
                self.session.finish_as(game, fault.code().status(), page);
                self.session.show(game, &[fault], page);
            }
        }
    }
}

fn full_name(game: &Game) -> String {
    format!("{}, {}", game.source.file, game_name(game))
}
