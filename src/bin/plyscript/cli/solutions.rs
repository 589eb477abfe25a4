//! Where `solve -o` and `puzzle -o` put the games with their solutions.

use std::path::{Path, PathBuf};

use clap::{Args, ValueHint};
use plyscript::wording::printable;
use plyscript::{AnnotatedGames, Destination, Game, Interpreter, OutputFile, Replay, Status, Tally};

use super::game_loop::GameLoop;
use super::reporter::{FaultOptions, Reporter};
use super::{CommandResult, Failure, console};

#[derive(Args)]
#[command(about = None, long_about = None)]
pub(super) struct SolutionOptions {
    /// Write each game with its solution as branches to NAME.game, .pgn or .sgf, or one game to NAME.html
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    pub output: Option<PathBuf>,
    /// Replace the file even if it is an input or holds something else
    #[arg(long)]
    force: bool,
}

/// What a batch of games adds to a job that may write solutions.
#[derive(Default)]
pub(super) struct Solved<T> {
    /// For the job's own summary.
    pub findings: T,
    /// Each game with its solution, beside the replay that it was made from.
    pub games: Vec<(Game, Replay)>,
}

enum Place {
    StandardOutput,
    Games(Box<Destination>),
    Page(OutputFile),
}

/// A place that has passed the gate for writes, and the games that wait for it.
pub(super) struct Solutions {
    place: Place,
    games: AnnotatedGames,
    last: Option<Game>,
}

impl SolutionOptions {
    /// Whether the scripts take standard output, and leave no room for the usual text.
    pub fn prints_scripts(&self) -> bool {
        self.output.as_deref().is_some_and(console::is_dash)
    }

    pub fn open(&self, games: &GameLoop, json: bool) -> Result<Option<Solutions>, Failure> {
        let Some(path) = &self.output else { return Ok(None) };
        if self.prints_scripts() && json {
            return Err(Failure("--json and -o - both want standard output".to_owned()));
        }
        let place = if self.prints_scripts() {
            Place::StandardOutput
        } else if is_a_page(path) {
            Place::Page(games.interpreter.report_file(&games.input, path, self.force)?)
        } else {
            Place::Games(Box::new(
                games
                    .interpreter
                    .solution_file(&games.input, path, self.force)
                    .map_err(Failure::with_cause)?,
            ))
        };
        if !self.prints_scripts() {
            console::expect_to_write_files();
        }
        Ok(Some(Solutions { place, games: AnnotatedGames::default(), last: None }))
    }
}

pub(super) fn is_a_page(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("htm"))
}

impl Solutions {
    pub fn add(&mut self, (game, source): (Game, Replay)) -> Result<(), Failure> {
        if self.last.replace(game.clone()).is_some() && matches!(self.place, Place::Page(_)) {
            return Err(Failure("a page holds one game; choose one with --game N".to_owned()));
        }
        self.games.add_game(game, &source);
        Ok(())
    }

    /// Gives the status of the writing itself.
    pub fn write(self, tally: &Tally, faults: FaultOptions) -> CommandResult {
        let Some(last) = self.last else { return Ok(Status::Ok) };
        let reporter = Reporter::new(faults, None);
        match self.place {
            Place::StandardOutput => {
                console::print_text(self.games.script().as_bytes());
                self.games.losses(tally).iter().for_each(|losses| console::note(losses));
            }
            Place::Page(file) => {
                let page = Interpreter::new().ignore_claims().replay(&last).html();
                file.write_result(page.as_bytes(), tally.status(), |notice| reporter.take(notice))?;
                console::note(&printable(&format!("wrote the solution to {}", file.path().display())));
            }
            Place::Games(destination) => {
                let report = self.games.save(*destination, tally, |notice| reporter.take(notice))?;
                console::note(&report.to_string());
                return Ok(report.status());
            }
        }
        Ok(Status::Ok)
    }
}
