//! `plyscript check`

mod junit;
mod update;

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use self::junit::{Case, Suites};
use self::update::{Correction, Corrections};
use super::input::InputOptions;
use super::session::{FaultOptions, Page, Session, json_game};
use super::{Outcome, console};
use crate::fault::{Status, counted};
use crate::report::{game_name, printable, write_json};
use crate::runner::Game;
use crate::script::is_correctable;

#[derive(Args)]
pub(super) struct Check {
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    faults: FaultOptions,
}

#[derive(Args)]
struct Reporting {
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    /// Print a line for each game
    #[arg(short, long, conflicts_with = "json")]
    verbose: bool,
    /// Name the selected games, and run nothing
    #[arg(long, conflicts_with_all = ["json", "verbose", "junit", "update"])]
    list: bool,
    /// Stop after the first game that fails or is invalid
    #[arg(long)]
    fail_fast: bool,
    /// Write a JUnit XML report, with a case for each game
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Rewrite the values of failed claims in place, and show the diff
    #[arg(long)]
    update: bool,
}

/// What some neighbouring games leave for the end of the run.
#[derive(Default)]
struct Leftovers {
    cases: Vec<Case>,
    corrections: Vec<Correction>,
}

impl Check {
    pub fn execute(self) -> Outcome {
        let (reporting, mut plan) = (self.reporting, self.input.plan()?);
        if reporting.list {
            plan.only_read();
        }
        let mut session = Session::new(plan, self.faults);
        session.fails_fast = reporting.fail_fast;
        let (mut suites, mut corrections) = (Suites::default(), Corrections::default());
        let take = |leftovers: Leftovers| {
            leftovers.cases.into_iter().for_each(|case| suites.add(case));
            leftovers.corrections.into_iter().for_each(|correction| corrections.add(correction));
            Ok(())
        };
        let tally = session.run(|game, page| reporting.work(game, &session, page), take)?;
        let mut status = tally.status();
        // Standard output is the JSON or the list alone.
        let is_data = reporting.json || reporting.list;
        let show = |text: &str| {
            if is_data {
                console::note(text.trim_end())
            } else {
                console::print(text.as_bytes(), tally.status())
            }
        };
        if let Some(path) = &reporting.junit {
            suites.write(path)?;
        }
        if reporting.update && !corrections.apply(session.colour && !is_data, show) {
            status = Status::Invalid;
        }
        show(&if reporting.list { counted(tally.games, "game") } else { format!("{tally}\n") });
        Ok(status)
    }
}

impl Reporting {
    #[inline]
    fn work(&self, game: &Game, session: &Session, page: &mut Page<Leftovers>) {
        if self.update
            && let Some(correction) = Correction::of(game)
        {
            page.extra.corrections.push(correction);
            let mut replay = game.replay.clone();
            replay.faults.retain(|fault| !is_correctable(game.source.text.unwrap_or_default(), fault));
            return self.report(&Game { replay: &replay, ..*game }, session, page);
        }
        self.report(game, session, page);
    }

    #[inline]
    fn report(&self, game: &Game, session: &Session, page: &mut Page<Leftovers>) {
        if self.json {
            write_json(&mut page.out, &json_game(game));
        } else if self.verbose || self.list {
            let verdict = if self.list { String::new() } else { format!("{:<10}", game.status().as_str()) };
            let line = game.source.text.map_or_else(String::new, |_| format!(":{}", game.line()));
            let place = format!("{}{line}: {}", game.source.file, game_name(game));
            let _ = writeln!(page.out, "{verdict}{}", printable(&place));
        }
        if self.junit.is_some() {
            page.extra.cases.push(Case::of(game));
        }
        if self.list && game.program.is_some() {
            session.count_as_ok(game, page)
        } else {
            session.finish(game, page)
        }
    }
}
