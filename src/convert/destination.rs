//! Where another job puts the games that it has made, in the format that the file's name asks for.

use std::path::Path;

use super::{Conversion, ConversionReport};
use crate::archive::Input;
use crate::formats::{Content, Format, Shortfall, has_unwritable_packing};
use crate::game::Game;
use crate::interpreter::{Error, ErrorKind, Interpreter, Notice, OutputFile};
use crate::language::Status;

const WITH_BRANCHES: [Format; 3] = [Format::Script, Format::Pgn, Format::Sgf];
const ENDINGS: &str = "end its name in .game, .pgn, .sgf or .html";

/// A file of games that has passed the gate for writes, and waits for the work to be done.
#[derive(Debug)]
pub struct Destination {
    file: OutputFile,
    format: Format,
    /// It knows the rules that a reader of the file will assume.
    writer: Interpreter,
}

impl Interpreter {
    /// Decides, before `input` is reviewed, whether its annotated games may be written to `path`.
    ///
    /// # Errors
    /// If the name is not that of a script, a PGN or an SGF file, or that format cannot hold one of the
    /// games. Unless `force` is set, also if the run uses the file and something of it would be lost.
    pub fn review_file(&self, input: &Input, path: &Path, force: bool) -> Result<Destination, Error> {
        self.annotated_file(input, path, force, true)
    }

    /// The same for games that go on with their solutions. Those are no longer the input's games, so they never
    /// replace an input unless `force` is set.
    ///
    /// # Errors
    /// As for [`Interpreter::review_file`].
    pub fn solution_file(&self, input: &Input, path: &Path, force: bool) -> Result<Destination, Error> {
        self.annotated_file(input, path, force, false)
    }

    fn annotated_file(
        &self,
        input: &Input,
        path: &Path,
        force: bool,
        keeps_games: bool,
    ) -> Result<Destination, Error> {
        let format = format_for(path, &WITH_BRANCHES, ENDINGS)?;
        let converter = self.converter(&Conversion::to(format));
        let mut refusal_of = |file: &Path| match self.holdings_of(file, input, &converter, true) {
            Ok(_) if !keeps_games => Some(Shortfall::Everything.into()),
            // A note needs a written move to stand after.
            Ok(holdings) => holdings.has_auto.then(|| Shortfall::AutoStatements.into()),
            Err(refusal) => Some(refusal),
        };
        let file = self.output_file(input, path, Content::Games(&mut refusal_of), force)?;
        // A script holds any game, so a large input need not be read twice for it.
        if format != Format::Script
            && let Some(fault) = self.first_unfit(input.rereadable(), &converter)
        {
            return Err(Error::new(ErrorKind::Input, format!("cannot write {}", path.display()))
                .because_of(vec![fault]));
        }
        Ok(Destination { file, format, writer: self.plain() })
    }

    /// The same for an [`OpeningTree`](crate::OpeningTree), which [`Destination::save`] then writes.
    ///
    /// # Errors
    /// If the name is not that of a script, a PGN or an SGF file. Unless `force` is set, also if the run uses the file.
    pub fn tree_file(&self, input: &Input, path: &Path, force: bool) -> Result<Destination, Error> {
        self.new_games_file(input, path, format_for(path, &WITH_BRANCHES, ENDINGS)?, force)
    }

    /// Decides, before `input` is mined, whether its puzzles may be written to `path`.
    ///
    /// # Errors
    /// If the name is not that of a script. Unless `force` is set, also if the run uses the file.
    pub fn puzzle_file(&self, input: &Input, path: &Path, force: bool) -> Result<Destination, Error> {
        self.new_games_file(input, path, format_for(path, &[Format::Script], "end its name in .game")?, force)
    }

    /// For games that are not the input's own, so that an input would lose all of its games.
    fn new_games_file(
        &self,
        input: &Input,
        path: &Path,
        format: Format,
        force: bool,
    ) -> Result<Destination, Error> {
        let content = Content::Games(&mut |_| Some(Shortfall::Everything.into()));
        let file = self.output_file(input, path, content, force)?;
        Ok(Destination { file, format, writer: self.plain() })
    }
}

/// The one of `formats` that a file's name asks for.
fn format_for(path: &Path, formats: &[Format], advice: &str) -> Result<Format, Error> {
    let format = Format::of_file(&path.to_string_lossy())
        .filter(|format| formats.contains(format) && !has_unwritable_packing(path));
    format.ok_or_else(|| Error::new(ErrorKind::Usage, format!("cannot write {}: {advice}", path.display())))
}

impl Destination {
    /// Writes the `games` of a run that has ended with `status`. If that run was cancelled or met invalid input, an
    /// older file is left alone, and `notify` is told where they have gone.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(
        self,
        games: &[Game],
        status: Status,
        mut notify: impl FnMut(Notice),
    ) -> Result<ConversionReport, Error> {
        let (file, notice) = self.file.file_for(status);
        let mut report = self.writer.write_games(games, self.format, &file, &mut notify)?;
        report.can_skip = false;
        if let Some(notice) = notice
            && report.written() > 0
        {
            notify(notice);
        }
        Ok(report)
    }
}
