//! `plyscript stats`

use std::fmt::Display;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use clap::{Args, ValueHint, value_parser};
use plyscript::wording::printable;
use plyscript::{Grouping, Input, Interpreter, Openings, TreeOptions, write_json};
use serde::Serialize;

use super::input::InputOptions;
use super::place::is_a_page;
use super::reporter::{FaultOptions, Reporter};
use super::{CommandResult, Failure, console};

#[derive(Args)]
pub(super) struct Stats {
    /// What the rows are: reply, opening, colour, player, opponent, year, or the name of a tag [default: reply]
    #[arg(long, value_name = "WHAT")]
    by: Option<String>,
    /// A file of titled games, whose last positions name the openings
    #[arg(long, value_name = "FILE", value_hint = ValueHint::AnyPath)]
    openings: Option<PathBuf>,
    /// Give the tree of replies, to this depth
    #[arg(long, value_name = "PLIES", value_parser = value_parser!(u8).range(1..=TreeOptions::MOST_PLIES as i64))]
    depth: Option<u8>,
    /// Leave out the rows with fewer games
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,
    /// Write the tree as a game with branches to NAME.game, .pgn or .sgf, or as a page with a board to NAME.html
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath, requires = "depth", conflicts_with = "json")]
    output: Option<PathBuf>,
    /// Replace the file even if it is an input or holds something else
    #[arg(long)]
    force: bool,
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
        let grouping = self.grouping(&interpreter)?;
        let reporter = Reporter::new(self.faults, Some((&input, &interpreter)));
        match (self.depth, grouping) {
            (Some(depth), Grouping::Reply) => self.tree(depth, &interpreter, input, &reporter),
            (Some(_), _) => {
                Err(Failure("--depth gives a tree of replies, so it takes no --by or --openings".to_owned()))
            }
            (None, grouping) => {
                let stats = interpreter.stats(input, &grouping, |notice| reporter.take(notice))?;
                let stats = stats.with_at_least(self.min_games);
                self.print(&stats, stats.json_rows());
                console::note(stats.summary());
                Ok(stats.status())
            }
        }
    }

    fn grouping(&self, interpreter: &Interpreter) -> Result<Grouping, Failure> {
        Ok(match (self.by.as_ref().map(|by| by.to_lowercase()).as_deref(), &self.openings) {
            (None | Some("opening"), Some(path)) => Grouping::Opening(read_openings(interpreter, path)?),
            (_, Some(_)) => return Err(Failure("--openings goes with --by opening".to_owned())),
            (Some("opening"), None) => {
                return Err(Failure(
                    "--by opening needs --openings FILE; for a tag of that name, give --by tag:opening"
                        .to_owned(),
                ));
            }
            (None | Some("reply"), None) => Grouping::Reply,
            (Some("colour" | "color"), None) => Grouping::Colour,
            (Some("player"), None) => Grouping::Player,
            (Some("opponent"), None) => Grouping::Opponent,
            (Some(tag), None) => Grouping::Tag(tag.strip_prefix("tag:").unwrap_or(tag).to_owned()),
        })
    }

    /// The output's file passes the gate before the games are read.
    fn tree(&self, depth: u8, interpreter: &Interpreter, input: Input, reporter: &Reporter) -> CommandResult {
        let mut options = TreeOptions::to_depth(depth.into());
        options.min_games = self.min_games;
        let notify = |notice| reporter.take(notice);
        let grow = |input| {
            interpreter.opening_tree(input, options, notify).inspect(|tree| console::note(&tree.summary()))
        };
        let Some(path) = console::file_named(&self.output) else {
            let tree = interpreter.opening_tree(input, options, notify)?;
            match self.output {
                Some(_) => console::print_text(tree.script().as_bytes()),
                None => self.print(&tree, tree.json_rows()),
            }
            console::note(&tree.summary());
            return Ok(tree.status());
        };
        console::expect_to_write_files();
        if is_a_page(path) {
            let file = interpreter.report_file(&input, path, self.force)?;
            let tree = grow(input)?;
            let written = file.write_result(tree.html().as_bytes(), tree.status(), notify)?;
            console::note(&printable(&format!("wrote the tree to {}", written.display())));
            return Ok(tree.status());
        }
        let destination = interpreter.tree_file(&input, path, self.force)?;
        let tree = grow(input)?;
        let report = destination.save(&[tree.game()], tree.status(), notify)?;
        console::note(&report.to_string());
        Ok(tree.status().max(report.status()))
    }

    /// A table may have a million rows, so they go out as they are made.
    fn print(&self, table: &impl Display, json_rows: impl Iterator<Item = impl Serialize>) {
        let mut out = BufWriter::with_capacity(64 << 10, console::TextOutput::default());
        // The console ends the program if it cannot write, so no error comes back.
        if self.json {
            let mut line = Vec::new();
            for row in json_rows {
                line.clear();
                write_json(&mut line, &row);
                let _ = out.write_all(&line);
            }
        } else {
            let _ = write!(out, "{table}");
        }
        let _ = out.flush();
    }
}

pub(super) fn read_openings(interpreter: &Interpreter, path: &Path) -> Result<Openings, Failure> {
    interpreter.openings(path).map_err(|fault| Failure::after(&fault, "the openings have a fault"))
}
