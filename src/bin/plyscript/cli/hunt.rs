//! `plyscript hunt`

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum, ValueHint};
use plyscript::wording::{grouped, printable};
use plyscript::{Fault, HuntOptions, Interpreter, Notice, Rules, ScenarioFile, Status};

use super::input::{against, given, rules, seconds, with_time_limit};
use super::progress::StepsBar;
use super::{CommandResult, console};

#[derive(Args)]
pub(super) struct Hunt {
    /// Your implementation of the rules, with its arguments; it speaks lines of JSON
    #[arg(long, value_name = "COMMAND")]
    against: String,
    /// The game, as in "gomoku 15 exact" [default: reversi]
    #[arg(long, value_parser = rules)]
    rules: Option<Rules>,
    /// The most games to send, and the most illegal moves
    #[arg(long, value_name = "N", default_value = "1000")]
    games: NonZeroUsize,
    /// The seed that chooses the games
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Also try set-up positions and other sizes, as far as the program plays them
    #[arg(long)]
    vary: bool,
    /// Send no illegal moves, to a program that leaves that check to its caller
    #[arg(long, value_name = "KIND")]
    skip: Option<Skipped>,
    /// The script to add the scenario to; the kinds of bug that it already shows are ignored [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Replace the file if it holds something that is no valid script
    #[arg(long)]
    force: bool,
    /// Seconds for each answer; 0 is no limit
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time_limit: Duration,
}

#[derive(Clone, Copy, ValueEnum)]
enum Skipped {
    Illegal,
}

/// A hunt shorter than this shows no progress.
const QUIET_TIME: Duration = Duration::from_secs(2);

impl Hunt {
    pub fn execute(self) -> CommandResult {
        let interpreter = with_time_limit(Interpreter::new(), self.time_limit);
        let interpreter = given(interpreter, self.skip, |it, Skipped::Illegal| it.skip_illegal());
        let interpreter = against(interpreter, &self.against)?;
        let colour = console::has_colour(&std::io::stderr());
        let show = |faults: &[Fault]| faults.iter().for_each(|fault| console::note(&fault.draw(colour)));
        let path = console::file_named(&self.output);
        let target = path.map(|path| interpreter.scenario_file(path, self.force)).transpose();
        let target = target.inspect_err(|error| show(error.faults()))?;
        let mut options = HuntOptions::default();
        options.games = self.games.get();
        options.seed = self.seed;
        options.vary = self.vary;
        options.known = target.iter().flat_map(ScenarioFile::games).cloned().collect();
        let started = Instant::now();
        let progress = StepsBar::default();
        let hunt = interpreter.hunt_with(self.rules.unwrap_or_default(), &options, |notice| {
            if let Notice::Hunting { rules, sent, trials, .. } = notice
                && started.elapsed() > QUIET_TIME
            {
                let text = format!("hunting in {rules}: {} of {} sent", grouped(sent), grouped(trials));
                progress.show(text, sent, trials);
            }
        })?;
        progress.clear();
        show(hunt.faults());
        console::note(&hunt.to_string());
        if self.rules.is_none() && hunt.status() == Status::Undecided {
            console::note("note: hunt plays Reversi unless --rules names another game");
        }
        match (hunt.scenario(), target) {
            (None, _) => {}
            (Some(script), None) => console::print(script.as_bytes()),
            (Some(script), Some(target)) => {
                target.add(script)?;
                let verb = if target.games().is_empty() { "wrote" } else { "added" };
                console::note(&printable(&format!("{verb} the scenario to {}", target.path().display())));
            }
        }
        Ok(hunt.status())
    }
}
