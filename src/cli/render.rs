//! `plyscript render`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};

use super::destination::{is_partial, note_partial};
use super::input::InputOptions;
use super::publish::SetOptions;
use super::reporter::FaultOptions;
use super::{CommandResult, Failure, console};
use crate::api::{Interpreter, Replay};
use crate::export::Content;
use crate::fault::Status;
use crate::picture::DiagramOptions;

#[derive(Args)]
pub(super) struct Render {
    /// The file to write: NAME.svg or NAME.html [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Replace the file even if it is an input or holds something else
    #[arg(long)]
    force: bool,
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
    /// Draw in black and white, for print
    #[arg(long)]
    mono: bool,
    #[command(flatten)]
    set: SetOptions,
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
        let usual = if self.set.is_wanted() { Kind::Html } else { Kind::Svg };
        let kind = self.to.map_or_else(|| output.as_deref().map_or(Ok(usual), kind_of_file), Ok)?;
        if kind == Kind::Html && !self.set.sheet && (self.numbers || self.as_played || self.legal) {
            return Err(Failure(
                "--numbers, --as-played and --legal are for SVG diagrams and sheets".to_owned(),
            ));
        } else if kind == Kind::Svg && self.set.is_wanted() {
            return Err(Failure("--sheet and --puzzle write HTML: end the name in .html".to_owned()));
        }
        let options = DiagramOptions {
            numbers: self.numbers,
            legal_moves: self.legal,
            as_played: self.as_played,
            mono: self.mono,
        };
        let batch = self.input.batch(self.faults, Interpreter::ignore_claims)?;
        let target = output.map(|path| batch.gate(self.force).admit(&path, Content::Report)).transpose()?;
        let (picture, status) = if self.set.is_wanted() {
            self.set.publish(batch, options)?
        } else {
            draw(&batch.only_game()?, kind, options)
        };
        let Some(picture) = picture else { return Ok(status) };
        match target {
            Some(target) if is_partial(status, target.path()) => {
                let beside = target.for_partial_work();
                beside.write(picture.as_bytes())?;
                note_partial(target.path(), beside.path());
            }
            Some(target) => target.write(picture.as_bytes())?,
            None => console::print(picture.as_bytes()),
        }
        Ok(status)
    }
}

fn draw(replay: &Replay, kind: Kind, options: DiagramOptions) -> (Option<String>, Status) {
    let picture = match kind {
        _ if replay.status() == Status::Invalid => return (None, Status::Invalid),
        Kind::Svg => replay.svg(options),
        Kind::Html if options.mono => replay.html_in_mono(),
        Kind::Html => replay.html(),
    };
    if replay.run().played_legally().is_none() {
        console::note(match replay.status() {
            Status::Undecided => "the game is drawn as far as it was played",
            _ => "the game is drawn as far as the illegal move",
        });
    }
    (Some(picture), replay.status())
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
