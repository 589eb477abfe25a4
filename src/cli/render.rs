//! `plyscript render`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};

use super::input::InputOptions;
use super::replace::replace;
use super::session::{FaultOptions, Session};
use super::single::only_game;
use super::{Failure, Outcome, console};
use crate::interpret::Ending;
use crate::render::picture::{Extras, Story, diagram, replay_page};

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
    pub fn execute(self) -> Outcome {
        let output = self.output.filter(|path| path.as_os_str() != "-");
        let kind = self.to.map_or_else(|| output.as_deref().map_or(Ok(Kind::Svg), kind_of_file), Ok)?;
        if kind == Kind::Html && (self.numbers || self.as_played || self.legal) {
            return Err(Failure("--numbers, --as-played and --legal are for SVG diagrams".to_owned()));
        }
        let mut plan = self.input.plan()?;
        plan.settings.ignore_claims = true;
        let (game, status) = only_game(&Session::new(plan, self.faults), |game| {
            game.played().map(|(program, replay)| (Story::of(program, replay), replay.ending))
        })?;
        let Some((story, ending)) = game else { return Ok(status) };
        let picture = match kind {
            Kind::Svg => diagram(
                &story,
                Extras { numbers: self.numbers, legal_moves: self.legal, as_played: self.as_played },
            ),
            Kind::Html => replay_page(&story),
        };
        match output {
            Some(path) => replace(&path, picture.as_bytes())?,
            None => console::print(picture.as_bytes(), status),
        }
        if ending == Ending::Refused {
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
