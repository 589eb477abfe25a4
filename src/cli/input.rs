//! The options that every command which reads games shares.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint, value_parser};

use super::Failure;
use crate::engine::Engine;
use crate::fault::Fault;
use crate::formats::Format;
use crate::interpret::Settings;
use crate::report::{describe, printable};
use crate::rules::Rules;
use crate::runner::{GameNumbers, Plan, Selection};
use crate::script::{check_claim_syntax, parse_rules};
use crate::search::Searcher;
use crate::source::Input;
use crate::syntax::Tags;

/// More threads than this would only cost memory.
const MOST_JOBS: usize = 256;
/// Larger tables than this would not be filled.
const MOST_MIB: i64 = 1 << 16;

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub(super) struct InputOptions {
    /// Files, folders, or - for standard input
    #[arg(value_name = "INPUT", value_hint = ValueHint::AnyPath)]
    pub paths: Vec<PathBuf>,
    /// A script given here, as in -e 'game reversi; f5 d6'
    #[arg(short = 'e', long = "script", value_name = "SCRIPT")]
    scripts: Vec<String>,
    /// A bare position: its cells, then the side to move
    #[arg(long = "position", value_name = "CELLS SIDE", allow_hyphen_values = true)]
    positions: Vec<String>,
    /// The game, for input that does not name one, as in "reversi 6"
    #[arg(long, value_parser = rules)]
    pub rules: Option<Rules>,
    /// The input's format, if it should not be detected
    #[arg(long, value_name = "FORMAT", value_parser = format_among(Format::all()), ignore_case = true)]
    from: Option<Format>,
    /// Only these games of each file, from 1, as in 3,7-9
    #[arg(long, value_name = "NUMBERS")]
    game: Option<GameNumbers>,
    /// Only games whose tag contains the text, in any case, as in black=Tastet
    #[arg(long = "where", value_name = "TAG=TEXT", value_parser = tag_filter)]
    tags: Vec<(String, String)>,
    /// Only games whose title contains the text, in any case
    #[arg(long, value_name = "TEXT")]
    filter: Option<String>,
    /// Stop each game after N plies
    #[arg(long, value_name = "N")]
    ply: Option<usize>,
    /// Stop each game when N squares are empty
    #[arg(long, value_name = "N")]
    empties: Option<u32>,
    /// Add a claim at the end of each game, as in --expect over
    #[arg(long = "expect", value_name = "CLAIM", value_parser = claim)]
    claims: Vec<String>,
    /// Count such claims as skipped, and do not judge them
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    skip: Vec<Skipped>,
    /// Threads to use [default: all cores]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// The GTP program that `engine` claims ask, with its arguments
    #[arg(long, value_name = "COMMAND")]
    engine: Option<String>,
    /// Seconds for each question put to the search; 0 is no limit
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time_limit: Duration,
    /// The most that the search's tables may take, in MiB
    #[arg(long, value_name = "MIB", default_value_t = Searcher::DEFAULT_MEMORY as u32 >> 20, value_parser = value_parser!(u32).range(1..=MOST_MIB))]
    memory: u32,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Skipped {
    Search,
    Engine,
}

impl InputOptions {
    pub fn plan(self) -> Result<Plan, Failure> {
        let paths = self
            .paths
            .into_iter()
            .map(|path| if path.as_os_str() == "-" { Input::Stdin } else { Input::Path(path) });
        let scripts = self.scripts.into_iter().map(|text| Input::Bytes {
            name: "-e".to_owned(),
            bytes: text.into_bytes(),
            format: Some(Format::Script),
        });
        let inputs: Vec<Input> =
            paths.chain(scripts).chain(self.positions.into_iter().map(Input::Position)).collect();
        if inputs.is_empty() {
            return Err(Failure(
                "no input: give a file, a folder, - for standard input, -e SCRIPT or --position".to_owned(),
            ));
        }
        let jobs = self.jobs.or_else(|| std::thread::available_parallelism().ok());
        Ok(Plan {
            inputs,
            format: self.from,
            rules: self.rules,
            selection: Selection {
                numbers: self.game,
                tags: self.tags,
                title: self.filter.map(|text| text.to_lowercase()),
            },
            closing_claims: self.claims,
            jobs: jobs.map_or(1, NonZeroUsize::get).min(MOST_JOBS),
            settings: Settings {
                stop_at_ply: self.ply,
                stop_at_empties: self.empties,
                skip_search: self.skip.contains(&Skipped::Search),
                skip_engine: self.skip.contains(&Skipped::Engine),
                time_limit: Some(self.time_limit).filter(|limit| !limit.is_zero()),
                engine: self.engine.as_deref().map(start_engine).transpose()?,
                ..Settings::default()
            },
            searcher: Searcher::new((self.memory as usize).saturating_mul(1 << 20)),
        })
    }
}

/// A fault in an option's value, as clap reports it.
pub(super) fn refusal(fault: Fault) -> String {
    let description = describe(&fault, None);
    printable(
        &description.help.iter().fold(description.message.clone(), |text, help| format!("{text}; {help}")),
    )
    .into_owned()
}

pub(super) fn rules(text: &str) -> Result<Rules, String> {
    parse_rules(text).map_err(refusal)
}

pub(super) fn format_among(formats: impl Iterator<Item = Format>) -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(formats.map(Format::name)).try_map(|name| {
        Format::all().find(|format| format.name().eq_ignore_ascii_case(&name)).ok_or("no such format")
    })
}

pub(super) fn seconds(text: &str) -> Result<Duration, &'static str> {
    const LONGEST: f64 = 1e9;
    let seconds = text.parse().ok().filter(|seconds: &f64| *seconds >= 0.0 && seconds.is_finite());
    seconds
        .map(|seconds| Duration::from_secs_f64(seconds.min(LONGEST)))
        .ok_or("give a number of seconds, 0 or more")
}

fn tag_filter(text: &str) -> Result<(String, String), &'static str> {
    let (name, wanted) = text
        .split_once('=')
        .filter(|(name, _)| !name.trim().is_empty())
        .ok_or("write TAG=TEXT, as in black=Tastet")?;
    Ok((Tags::name_for(name.trim()), wanted.to_lowercase()))
}

fn claim(text: &str) -> Result<String, String> {
    check_claim_syntax(text).map(|()| text.to_owned()).map_err(refusal)
}

fn start_engine(command: &str) -> Result<Arc<Engine>, Failure> {
    super::interrupt::watch();
    let refuse =
        |error| Failure(format!("cannot start the engine `{command}`: {}", crate::fault::reason(&error)));
    Engine::start(command).map(Arc::new).map_err(refuse)
}
