//! `plyscript run`

use std::io::{self, Write};

use clap::Args;

use super::input::InputOptions;
use super::session::{FaultOptions, Page, Session, json_game};
use super::{Outcome, console};
use crate::interpret::{Ending, Event, Replay};
use crate::render::{TextBoard, standing};
use crate::report::{game_name, printable, write_json};
use crate::rules::{Move, Position, State};
use crate::runner::Game;
use crate::syntax::Program;

#[derive(Args)]
pub(super) struct Run {
    /// Print every position, not only the last
    #[arg(long, conflicts_with = "json")]
    steps: bool,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    faults: FaultOptions,
}

impl Run {
    pub fn execute(self) -> Outcome {
        let mut plan = self.input.plan()?;
        plan.settings.journal = !self.json;
        let session = Session::new(plan, self.faults);
        let work = |game: &Game, page: &mut Page| {
            if self.json {
                write_json(&mut page.out, &json_game(game));
            } else if let Some((program, replay)) = game.played() {
                let mut telling = Telling { out: &mut page.out, colour: session.colour, steps: self.steps };
                telling.game(game, program, replay).expect("writing to memory cannot fail");
            }
            session.finish(game, page);
        };
        let tally = session.run(work, Ok)?;
        if tally.games > 1 || tally.claims + tally.skipped > 0 {
            console::note(&tally.to_string());
        }
        Ok(tally.status())
    }
}

/// A position, and how play got there.
#[derive(Clone, Copy)]
struct Moment {
    position: Position,
    plies: usize,
    last: Option<Move>,
}

struct Telling<'a> {
    out: &'a mut Vec<u8>,
    colour: bool,
    steps: bool,
}

impl Telling<'_> {
    fn game(&mut self, game: &Game, program: &Program, replay: &Replay) -> io::Result<()> {
        let heading = format!("{}, {} ({})", game.source.file, game_name(game), program.rules);
        writeln!(self.out, "{}", printable(&heading))?;
        if self.steps || replay.events.iter().any(|event| matches!(event, Event::Shown)) {
            self.events(program, replay)?;
        }
        let end =
            Moment { position: replay.position, plies: replay.plies.len(), last: replay.moves().last() };
        if !self.steps {
            self.board(&end)?;
        }
        let plies = crate::fault::grouped(end.plies as u64) + if end.plies == 1 { " ply" } else { " plies" };
        let stop = if replay.ending == Ending::Refused { ", stopped by an illegal move" } else { "" };
        let recorded = program.tags.get("result").filter(|_| replay.is_unfinished());
        let recorded =
            recorded.map_or_else(String::new, |result| format!("; recorded as {}", printable(result)));
        writeln!(self.out, "After {plies}{stop}: {}{recorded}\n", standing(&end.position))
    }

    fn events(&mut self, program: &Program, replay: &Replay) -> io::Result<()> {
        let mut now = Moment { position: program.start(), plies: 0, last: None };
        let mut outer = Vec::new();
        if self.steps {
            self.step("Start", &now)?;
        }
        for &event in &replay.events {
            match event {
                Event::Moved(played) => {
                    let mover = now.position.mover();
                    let position = now.position.play(played).expect("the fold played this move");
                    now = Moment { position, plies: now.plies + 1, last: Some(played) };
                    if self.steps {
                        self.step(
                            &format!("Ply {}, {mover} {}", now.plies, program.rules.name(played)),
                            &now,
                        )?;
                    }
                }
                Event::Resigned(player) => now.position = now.position.resigned(player),
                Event::BranchOpened(branch) => {
                    outer.push(now);
                    let title = program.branches[branch as usize].title.as_deref();
                    let title = title.map_or_else(String::new, |title| format!(" \"{}\"", printable(title)));
                    if self.steps {
                        writeln!(self.out, "Branch{title} from ply {}\n", now.plies)?;
                    }
                }
                Event::BranchClosed => {
                    now = outer.pop().unwrap_or(now);
                    if self.steps {
                        writeln!(self.out, "Back to ply {}\n", now.plies)?;
                    }
                }
                Event::Shown if !self.steps => self.step(&format!("At ply {}", now.plies), &now)?,
                Event::Shown => {}
            }
        }
        Ok(())
    }

    fn step(&mut self, label: &str, moment: &Moment) -> io::Result<()> {
        self.board(moment)?;
        writeln!(self.out, "{label}: {}\n", standing(&moment.position))
    }

    fn board(&mut self, moment: &Moment) -> io::Result<()> {
        let last = moment.last.and_then(Move::square).filter(|_| self.steps);
        writeln!(
            self.out,
            "{}",
            TextBoard::new(&moment.position, self.colour).marking(last.into_iter().collect())
        )
    }
}
