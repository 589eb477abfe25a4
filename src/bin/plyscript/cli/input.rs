//! The options that every command which reads games shares.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum, ValueHint, value_parser};
use plyscript::wording::{printable, reason};
use plyscript::{Fault, Format, Input, Interpreter, Protocol, Rules};

use super::Failure;
use super::game_loop::GameLoop;
use super::reporter::FaultOptions;
use super::selection::SelectionOptions;

/// Larger tables than this would not be filled.
const MOST_MIB: i64 = 1 << 16;

// The headings of the shared options in `--help`.
const CHANGES: &str = "Changing each game";
const PROGRAMS: &str = "Your own rules or engine";
const LIMITS: &str = "Time, memory and threads";

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub(super) struct InputOptions {
    /// Files, folders, or - for standard input
    #[arg(value_name = "INPUT", value_hint = ValueHint::AnyPath)]
    #[arg(help_heading = None)]
    paths: Vec<PathBuf>,
    /// Read a script from the command line, as in -e 'game reversi; f5 d6'
    #[arg(short = 'e', long = "script", value_name = "SCRIPT")]
    scripts: Vec<String>,
    /// Read a position: its cells and then the side to move, as in 'X...O.O.X X'
    #[arg(long = "position", value_name = "CELLS SIDE", allow_hyphen_values = true)]
    positions: Vec<String>,
    #[command(flatten)]
    reading: ReadingOptions,
    #[command(flatten)]
    pub selection: SelectionOptions,
    /// Give every selected game this tag, as in event='Club night'
    #[arg(long = "tag", value_name = "NAME=VALUE", value_parser = tag)]
    #[arg(help_heading = CHANGES)]
    added_tags: Vec<(String, String)>,
    /// Stop each game after N plies; a ply is one move or pass by one side
    #[arg(long, value_name = "N")]
    #[arg(help_heading = CHANGES)]
    ply: Option<usize>,
    /// Stop each game when N squares are empty
    #[arg(long, value_name = "N")]
    #[arg(help_heading = CHANGES)]
    empties: Option<u32>,
    /// Add a claim at the end of each game, as in --expect over
    #[arg(long = "expect", value_name = "CLAIM", value_parser = claim)]
    #[arg(help_heading = CHANGES)]
    claims: Vec<String>,
    /// Skip the claims that need search or an engine. Under --against, send no illegal moves, or skip the games that your program does not support
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    #[arg(help_heading = PROGRAMS)]
    skip: Vec<Skipped>,
    /// Compare every position with your own implementation of the rules, which speaks lines of JSON
    #[arg(long, value_name = "COMMAND")]
    #[arg(help_heading = PROGRAMS)]
    against: Option<String>,
    /// The program that `engine` claims ask, with its arguments
    #[arg(long, value_name = "COMMAND")]
    #[arg(help_heading = PROGRAMS)]
    engine: Option<String>,
    /// What the engine speaks: gtp or nboard for Reversi, and gomocup for five in a row
    #[arg(long, value_enum, default_value_t, ignore_case = true, requires = "engine")]
    #[arg(help_heading = PROGRAMS)]
    protocol: ProtocolName,
    /// The depth for an NBoard engine [default: enough for perfect play under `engine best`, else 8]
    #[arg(long, value_name = "PLIES", requires = "engine")]
    #[arg(help_heading = PROGRAMS)]
    engine_depth: Option<u32>,
    /// Seconds for each move of a Gomocup engine [default: 1]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "engine")]
    #[arg(help_heading = PROGRAMS)]
    engine_time: Option<Duration>,
    /// Seconds for each question put to the search, and for each `auto`; 0 is no limit
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    #[arg(help_heading = LIMITS)]
    time_limit: Duration,
    /// The most that the search's tables may take, in MiB
    #[arg(long, value_name = "MIB", default_value_t = Interpreter::DEFAULT_MEMORY as u32 >> 20, value_parser = value_parser!(u32).range(1..=MOST_MIB))]
    #[arg(help_heading = LIMITS)]
    memory: u32,
    /// Threads to use [default: all cores]
    #[arg(short, long, value_name = "N")]
    #[arg(help_heading = LIMITS)]
    jobs: Option<NonZeroUsize>,
}

/// How files are read. `play` has these options too.
#[derive(Args)]
#[command(about = None, long_about = None)]
pub(super) struct ReadingOptions {
    /// The game, for input that does not name one, as in "reversi 6"
    #[arg(long, value_parser = rules)]
    pub rules: Option<Rules>,
    /// The input's format [default: detected]
    #[arg(long, value_name = "FORMAT", value_parser = format_among(Format::all()), ignore_case = true)]
    pub from: Option<Format>,
    /// The encoding of text with no byte order mark, as in shift_jis [default: what the file declares, or else UTF-8]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,
    /// The heading or number of a table's column of moves
    #[arg(long, value_name = "NAME")]
    column: Option<String>,
}

impl ReadingOptions {
    /// An interpreter that reads the selected games in this way.
    pub fn interpreter(&self, selection: &SelectionOptions) -> Result<Interpreter, Failure> {
        let interpreter =
            given(selection.interpreter(self.rules)?, self.column.as_deref(), Interpreter::column);
        with_encoding(interpreter, self.encoding.as_deref())
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Skipped {
    Search,
    Engine,
    Illegal,
    Unsupported,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum ProtocolName {
    #[default]
    Gtp,
    Nboard,
    Gomocup,
}

impl InputOptions {
    pub fn open(&self) -> Result<(Interpreter, Input<'_>), Failure> {
        if self.paths.is_empty() && self.scripts.is_empty() && self.positions.is_empty() {
            return Err(Failure(
                "no input: give a file, a folder, - for standard input, -e SCRIPT or --position".to_owned(),
            ));
        }
        let paths = self
            .paths
            .iter()
            .map(|path| if super::console::is_dash(path) { Input::standard_input() } else { path.into() });
        let scripts = self.scripts.iter().map(|text| Input::bytes("-e", text).format(Format::Script));
        let input =
            paths.chain(scripts).chain(self.positions.iter().map(|text| Input::position(text))).collect();
        Ok((self.interpreter()?, given(input, self.reading.from, Input::format)))
    }

    pub fn game_loop(
        &self,
        faults: FaultOptions,
        adjust: fn(Interpreter) -> Interpreter,
    ) -> Result<GameLoop<'_>, Failure> {
        self.open().map(|(interpreter, input)| GameLoop::new(adjust(interpreter), input, faults))
    }

    fn interpreter(&self) -> Result<Interpreter, Failure> {
        let mut it =
            self.reading.interpreter(&self.selection)?.memory((self.memory as usize).saturating_mul(1 << 20));
        it = self.added_tags.iter().fold(it, |it, (name, value)| it.tag(name, value));
        it = given(it, self.jobs, Interpreter::threads);
        it = given(it, self.ply, Interpreter::stop_at_ply);
        it = given(it, self.empties, Interpreter::stop_at_empties);
        it = with_time_limit(it, self.time_limit);
        for skipped in &self.skip {
            it = match skipped {
                Skipped::Search => it.skip_search(),
                Skipped::Engine => it.skip_engine(),
                Skipped::Illegal => it.skip_illegal(),
                Skipped::Unsupported => it.skip_unsupported(),
            };
        }
        for claim in &self.claims {
            it = it.with_claim(claim).map_err(|fault| Failure(refusal(fault)))?;
        }
        if let Some(command) = &self.against {
            it = against(it, command)?;
        }
        let Some(command) = &self.engine else { return Ok(it) };
        super::interrupt::watch();
        it = given(it, self.engine_depth, Interpreter::engine_depth);
        it = given(it, self.engine_time, Interpreter::engine_time);
        let protocol = match self.protocol {
            ProtocolName::Gtp => Protocol::Gtp,
            ProtocolName::Nboard => Protocol::NBoard,
            ProtocolName::Gomocup => Protocol::Gomocup,
        };
        it.engine_speaking(protocol, command)
            .map_err(|error| Failure(format!("cannot start the engine `{command}`: {}", reason(&error))))
    }
}

pub(super) fn against(interpreter: Interpreter, command: &str) -> Result<Interpreter, Failure> {
    super::interrupt::watch();
    interpreter
        .against_program(command)
        .map_err(|error| Failure(format!("cannot start `{command}`: {}", reason(&error))))
}

/// `built` with an option applied, if the user gave it.
pub(super) fn given<T, V>(built: T, value: Option<V>, apply: impl FnOnce(T, V) -> T) -> T {
    match value {
        Some(value) => apply(built, value),
        None => built,
    }
}

pub(super) fn with_encoding(interpreter: Interpreter, label: Option<&str>) -> Result<Interpreter, Failure> {
    let Some(label) = label else { return Ok(interpreter) };
    let advice = "labels are those of the web, such as shift_jis, gbk, big5, koi8-r or windows-1250";
    interpreter
        .encoding(label)
        .ok_or_else(|| Failure(format!("there is no encoding called `{label}`; {advice}")))
}

pub(super) fn with_time_limit(interpreter: Interpreter, time: Duration) -> Interpreter {
    given(interpreter.no_time_limit(), limit(time), Interpreter::time_limit)
}

/// In every option, 0 seconds is no limit.
pub(super) fn limit(time: Duration) -> Option<Duration> {
    Some(time).filter(|time| !time.is_zero())
}

/// A fault in an option's value, as clap reports it.
pub(super) fn refusal(fault: Fault) -> String {
    let parts: Vec<&str> = [fault.message()].into_iter().chain(fault.help()).collect();
    printable(&parts.join("; ")).into_owned()
}

pub(super) fn rules(text: &str) -> Result<Rules, String> {
    text.parse().map_err(refusal)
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
        // Only 0 itself means no limit.
        .map(|seconds| {
            Duration::from_secs_f64(seconds.min(LONGEST)).max(Duration::from_nanos((seconds > 0.0).into()))
        })
        .ok_or("give a number of seconds, 0 or more")
}

fn claim(text: &str) -> Result<String, String> {
    Interpreter::new().with_claim(text).map(|_| text.to_owned()).map_err(refusal)
}

fn tag(text: &str) -> Result<(String, String), &'static str> {
    let parts = text
        .split_once('=')
        .filter(|(name, value)| name.contains(char::is_alphanumeric) && !value.is_empty());
    parts.map(|(name, value)| (name.to_owned(), value.to_owned())).ok_or("write NAME=VALUE, as in round=3")
}
