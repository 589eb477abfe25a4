//! `plyscript hunt`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueHint};
use plyscript::wording::printable;
use plyscript::{Interpreter, Rules};

use super::input::{against, rules, seconds, with_time_limit};
use super::{CommandResult, console};

#[derive(Args)]
pub(super) struct Hunt {
    /// Your implementation of the rules, with its arguments; it speaks lines of JSON
    #[arg(long, value_name = "COMMAND")]
    against: String,
    /// The game, as in "gomoku 15 exact"
    #[arg(long, value_parser = rules, default_value = "reversi")]
    rules: Rules,
    /// The most games to send
    #[arg(long, value_name = "N", default_value = "1000")]
    games: NonZeroUsize,
    /// Another seed chooses other games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Where to write the scenario [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Replace the file even if it holds something
    #[arg(long)]
    force: bool,
    /// Seconds for each answer; 0 is no limit
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time_limit: Duration,
}

impl Hunt {
    pub fn execute(self) -> CommandResult {
        let interpreter = with_time_limit(Interpreter::new(), self.time_limit);
        let interpreter = against(interpreter, &self.against)?;

        let path = self.output.filter(|path| !console::is_dash(path));
        let target = path.map(|path| interpreter.scenario_file(&path, self.force)).transpose()?;
        let hunt = interpreter.hunt(self.rules, self.games.get(), self.seed)?;
        let colour = console::has_colour(&std::io::stderr());
        hunt.faults().iter().for_each(|fault| console::note(&fault.draw(colour)));
        console::note(&hunt.to_string());
        match (hunt.scenario(), target) {
            (None, _) => {}
            (Some(script), None) => console::print(script.as_bytes()),
            (Some(script), Some(target)) => {
                target.write(script.as_bytes())?;
                console::note(&format!(
                    "wrote the scenario to {}",
                    printable(&target.path().to_string_lossy())
                ));
            }
        }
        Ok(hunt.status())
    }
}
