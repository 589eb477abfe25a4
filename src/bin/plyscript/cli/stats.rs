//! `plyscript stats`

use std::path::PathBuf;

use clap::{Args, ValueHint};
use plyscript::{Grouping, write_json};

use super::input::InputOptions;
use super::reporter::{FaultOptions, Reporter};
use super::{CommandResult, Failure, console};

#[derive(Args)]
pub(super) struct Stats {
    /// What the rows are: reply, opening, colour, or the name of a tag [default: reply]
    #[arg(long, value_name = "WHAT")]
    by: Option<String>,
    /// Titled games, whose last positions name the openings
    #[arg(long, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    openings: Option<PathBuf>,
    /// Print one JSON object for each row
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    faults: FaultOptions,
}

impl Stats {
    pub fn execute(self) -> CommandResult {
        let (interpreter, input) = self.input.open()?;
        let grouping = match (self.by.as_ref().map(|by| by.to_lowercase()).as_deref(), &self.openings) {
            (None | Some("opening"), Some(path)) => Grouping::Opening(
                interpreter
                    .openings(path)
                    .map_err(|fault| Failure::after(&fault, "the openings have a fault"))?,
            ),
            (_, Some(_)) => return Err(Failure("--openings goes with --by opening".to_owned())),
            (Some("opening"), None) => {
                return Err(Failure(
                    "--by opening needs --openings FILE; for a tag of that name, give --by tag:opening"
                        .to_owned(),
                ));
            }
            (None | Some("reply"), None) => Grouping::Reply,
            (Some("colour" | "color"), None) => Grouping::Colour,
            (Some(tag), None) => Grouping::Tag(tag.strip_prefix("tag:").unwrap_or(tag).to_owned()),
        };
        let reporter = Reporter::new(self.faults, Some((&input, &interpreter)));
        let stats = interpreter.stats(input, &grouping, |notice| reporter.take(notice))?;
        let mut out = Vec::new();
        if self.json {
            stats.json_rows().for_each(|row| write_json(&mut out, &row));
        } else {
            out.extend(stats.to_string().bytes());
        }
        console::print(&out);
        console::note(stats.summary());
        Ok(stats.status())
    }
}
