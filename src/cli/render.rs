//! `plyscript render`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};

use super::input::InputOptions;
use super::reporter::FaultOptions;
use super::{CommandResult, Failure, console};
use crate::api::Interpreter;
use crate::export::replace;
use crate::fault::Status;
use crate::picture::DiagramOptions;

#[derive(Args)]
pub(super) struct Render {
    /// The file to write: NAME.svg or NAME.html [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// What to draw, if the file's name does not say [default: svg]
    #[arg(long, value_name = "KIND", ignore_case = true)]
    to: Option<Kind>,
    /// Number the pieces of a diagram in the order they were played
    #[arg(long)]
    numbers: bool,
    /// Show each Reversi disc in the colour it was played in, as a printed record does
    #[arg(long)]
    as_played: bool,
    /// Mark the legal moves in a diagram
    #[arg(long)]
    legal: bool,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    faults: FaultOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// A diagram of the last position
    Svg,
    /// A page that replays the game
    Html,
}

impl Render {
    pub fn execute(self) -> CommandResult {
        let output = self.output.filter(|path| path.as_os_str() != "-");
        let kind = self.to.map_or_else(|| output.as_deref().map_or(Ok(Kind::Svg), kind_of_file), Ok)?;
        if kind == Kind::Html && (self.numbers || self.as_played || self.legal) {
            return Err(Failure("--numbers, --as-played and --legal are for SVG diagrams".to_owned()));
        }
        output.iter().try_for_each(|path| self.input.spare(path))?;
        let replay = self.input.batch(self.faults, Interpreter::ignore_claims)?.only_game()?;
        let status = replay.status();
        let picture = match kind {
            _ if status == Status::Invalid => return Ok(status),
            Kind::Svg => replay.svg(DiagramOptions {
                numbers: self.numbers,
                legal_moves: self.legal,
                as_played: self.as_played,
            }),
            Kind::Html => replay.html(),
        };
        super::interrupt::watch();
        match output {
            Some(path) => replace(&path, picture.as_bytes())?,
            None => console::print(picture.as_bytes(), status),
        }
        if replay.run().played_legally().is_none() {
            console::note("the game is drawn as far as the illegal move");
        }
        Ok(status)
    }
}

fn kind_of_file(path: &Path) -> Result<Kind, Failure> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => Ok(Kind::Svg),
        Some("html" | "htm") => Ok(Kind::Html),
        _ => Err(Failure(format!(
            "cannot tell what to draw in {}: end its name in .svg or .html, or give --to",
            path.display()
        ))),
    }
}
