//! A game told as it runs: its boards, and how it stands at each.

use std::fmt;
use std::io::Write;

use crate::archive::Openings;
use crate::formats::ReadGame;
use crate::game::{GameRun, game_heading};
use crate::interpret::{Ending, Event, Observer};
use crate::interpreter::Visit;
use crate::language::{Action, Program};
use crate::picture::printable_lines;
use crate::rules::{Move, Position, State, TextBoard, standing};
use crate::text::{grouped, printable, shortened};

struct Narration<'a> {
    game: ReadGame<'a>,
    program: &'a Program,
    out: &'a mut Vec<u8>,
    colour: bool,
    /// Whether to show every position, and not only the last and those that `show` asks for.
    steps: bool,
}

impl<'a> Narration<'a> {
    /// There is an `opening` if one was looked for.
    fn finish(mut self, run: &GameRun, opening: Option<Option<&str>>) {
        let Some((program, trace)) = run.played() else { return };
        if !self.steps {
            self.board(&trace.position, None);
        }
        let plies =
            grouped(trace.plies.len() as u64) + if trace.plies.len() == 1 { " ply" } else { " plies" };
        let stop = if trace.ending == Ending::Refused { ", stopped by an illegal move" } else { "" };
        let recorded = program.tags.get("result").filter(|_| trace.is_unfinished());
        let recorded = recorded
            .map_or_else(String::new, |result| format!("; recorded as {}", printable(&shortened(result))));
        self.line(format_args!(
            "After {plies}{stop}: {}{recorded}\n",
            standing(&trace.position, program.komi())
        ));
        if let Some(name) = opening {
            let name = shortened(name.unwrap_or("none that is named"));
            self.annotate(&format!("Opening: {}", printable(&name)));
        }
    }

    fn step(&mut self, label: &str, position: &Position, last: Option<Move>) {
        self.board(position, last);
        self.line(format_args!("{label}: {}\n", standing(position, self.program.komi())));
    }

    /// Adds to the paragraph that was last written.
    fn annotate(&mut self, text: &str) {
        self.out.pop();
        self.line(format_args!("{text}\n"));
    }

    fn board(&mut self, position: &Position, last: Option<Move>) {
        self.line(
            TextBoard::new(position, self.colour).marking(last.and_then(Move::square).into_iter().collect()),
        );
    }

    fn line(&mut self, text: impl fmt::Display) {
        writeln!(self.out, "{text}").expect("writing to memory cannot fail");
    }
}

impl Observer for Narration<'_> {
    #[inline]
    fn see(&mut self, event: Event, state: &impl State, plies: usize) {
        let rules = state.rules();
        match (event, self.steps) {
            (Event::Started, steps) => {
                self.line(game_heading(&self.game, rules));
                if steps {
                    self.step("Start", &state.position(), None);
                }
            }
            (Event::Shown, false) => self.step(&format!("At ply {plies}"), &state.position(), None),
            (Event::Moved(played), true) => {
                let label = format!("Ply {plies}, {} {}", state.mover().opponent(), rules.name(played));
                self.step(&label, &state.position(), Some(played));
            }
            (Event::BranchOpened(branch), true) => {
                let branch = &self.program.branches[branch as usize];
                let kind = if branch.is_case() { "Case" } else { "Branch" };
                let title = branch.title.as_deref();
                let title =
                    title.map_or_else(String::new, |title| format!(" \"{}\"", printable(&shortened(title))));
                match branch.setup {
                    Some(_) => self.step(&format!("{kind}{title}"), &state.position(), None),
                    None => self.line(format_args!("{kind}{title} from ply {plies}\n")),
                }
            }
            (Event::BranchClosed, true) => self.line(format_args!("Back to ply {plies}\n")),
            (Event::Annotated(Action::Mark(mark)), true) => self.annotate(&format!("Mark: {mark}")),
            (Event::Annotated(Action::Note(text)), true) => {
                let text = &self.program.notes[text as usize];
                self.annotate(&format!("Note: {}", printable_lines(text).replace('\n', "\n      ")));
            }
            _ => {}
        }
    }
}

impl Visit<'_, '_> {
    /// Runs the game, and adds to `out` what `plyscript run` prints of it. With `steps` that is every position.
    pub fn narrate(&mut self, out: &mut Vec<u8>, steps: bool, colour: bool) -> GameRun<'_> {
        let Ok(program) = self.game.program else { return self.run() };
        let narration = Narration { game: *self.game, program, out, colour, steps };
        let mut observers = (narration, self.interpreter.plan.openings.as_deref().map(Openings::watch));
        let run = self.run_watched(&mut observers);
        let (narration, opening) = observers;
        narration.finish(&run, opening.map(|watch| watch.observer.name));
        run
    }
}
