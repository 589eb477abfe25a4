//! Where `review -o`, `solve -o` and `puzzle -o` put their games.

use std::path::Path;

use plyscript::wording::{counted, printable};
use plyscript::{
    AnnotatedGames, Destination, Error, Game, Input, Interpreter, OutputFile, Replay, ReplayPage, Review,
    Status, Tally,
};

use super::game_loop::GameLoop;
use super::reporter::{FaultOptions, Reporter};
use super::{CommandResult, Failure, console};

/// A place that has passed the gate for writes, and the games that wait for it.
pub(super) enum Place {
    StandardOutput(AnnotatedGames),
    Games(Box<Destination>, AnnotatedGames),
    Page(OutputFile, ReplayPage),
}

pub(super) fn is_a_page(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("html") || end.eq_ignore_ascii_case("htm"))
}

impl Place {
    /// `rival` is an option that prints to standard output, if one was given. `admit` is the job's gate for a file
    /// of games.
    pub fn open(
        path: &Path,
        force: bool,
        rival: Option<&str>,
        GameLoop { interpreter, input, .. }: &GameLoop,
        admit: fn(&Interpreter, &Input, &Path, bool) -> Result<Destination, Error>,
    ) -> Result<Place, Failure> {
        if console::is_dash(path) {
            return match rival {
                Some(option) => Err(Failure(format!("{option} and -o - both want standard output"))),
                None => Ok(Place::StandardOutput(AnnotatedGames::default())),
            };
        }
        console::expect_to_write_files();
        if is_a_page(path) {
            return Ok(Place::Page(interpreter.page_file(input, path, force)?, ReplayPage::default()));
        }
        let destination = admit(interpreter, input, path, force).map_err(Failure::with_cause)?;
        Ok(Place::Games(Box::new(destination), AnnotatedGames::default()))
    }

    /// Adds a game that a job has made from `source`.
    pub fn add_game(&mut self, game: Game, source: &Replay) -> Result<(), Failure> {
        match self {
            Place::Page(_, page) => page.add(&Interpreter::new().ignore_claims().replay(&game))?,
            Place::StandardOutput(games) | Place::Games(_, games) => games.add_game(game, source),
        }
        Ok(())
    }

    /// A file of games takes none whose `status` is a failure, since that could not be read back whole.
    pub fn add_review(&mut self, review: &Review, status: Status) -> Result<(), Failure> {
        match self {
            Place::Page(_, page) => page.add_review(review)?,
            _ if status >= Status::Failed => return Ok(()),
            Place::StandardOutput(games) | Place::Games(_, games) => games.add(review),
        }
        for remark in review.remarks() {
            console::note(&format!("note: {remark}"));
        }
        Ok(())
    }

    /// Gives the status of the writing itself. `title` is for a page.
    pub fn write(self, title: Option<&str>, tally: &Tally, faults: FaultOptions) -> CommandResult {
        let reporter = Reporter::new(faults, None);
        match self {
            Place::StandardOutput(games) | Place::Games(_, games) if games.is_empty() => {}
            Place::StandardOutput(games) => {
                console::print_text(games.script().as_bytes());
                if let Some(losses) = games.losses(tally) {
                    console::note(&losses);
                }
            }
            Place::Games(destination, games) => {
                let report = games.save(*destination, tally, |notice| reporter.take(notice))?;
                console::note(&report.to_string());
                return Ok(report.status());
            }
            Place::Page(file, page) => {
                let Some(html) = page.html(title) else { return Ok(Status::Ok) };
                let written =
                    file.write_result(html.as_bytes(), tally.status(), |notice| reporter.take(notice))?;
                let games = counted(page.games() as u64, "game");
                console::note(&printable(&format!("wrote {games} to {}", written.display())));
            }
        }
        Ok(Status::Ok)
    }
}
