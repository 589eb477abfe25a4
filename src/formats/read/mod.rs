//! One reader for each format, with the splitter that finds its games.

pub(super) mod csv;
mod ggf;
mod lines;
mod moves;
mod obf;
mod pgn;
mod pgn_splitter;
mod properties;
mod psq;
mod script;
mod sgf;
mod transcript;
pub(crate) mod wthor;
mod wthor_names;

pub(crate) use transcript::read as read_transcript;

use super::{Format, Siblings, Splitter};
use crate::fault::{Fault, Remark};
use crate::program::Program;
use crate::rules::Rules;
use crate::script::parse_game;
use crate::text::Source;

/// Reads the games of one file, from any thread.
pub(crate) trait Reader: Send + Sync {
    /// Fills `program` with one game, or gives the first fault that makes it invalid.
    fn read(&self, source: &Source, program: &mut Program) -> Result<(), Fault>;

    /// What is wrong with a file that ended after so many games and bytes, if anything.
    fn finish(&self, _games: u64, _bytes: u64) -> Option<Fault> {
        None
    }
}

/// A text format whose reader needs nothing from the rest of the file.
impl<F: Fn(&str, &mut Program) -> Result<(), Fault> + Send + Sync> Reader for F {
    fn read(&self, source: &Source, program: &mut Program) -> Result<(), Fault> {
        self(source.text.unwrap_or_default(), program)
    }
}

pub(crate) struct Opened {
    pub splitter: Box<dyn Splitter>,
    pub reader: Box<dyn Reader>,
    /// What the user should know about the file, though it is no fault.
    pub remark: Option<Remark>,
}

impl Opened {
    fn new(splitter: impl Splitter + 'static, reader: impl Reader + 'static) -> Opened {
        Opened { splitter: Box::new(splitter), reader: Box::new(reader), remark: None }
    }
}

/// Prepares to read the file that begins with `head`. `rules` are for formats that name none.
pub(crate) fn open(
    format: Format,
    head: &[u8],
    name: &str,
    siblings: &mut Siblings,
    rules: Rules,
) -> Result<Opened, Fault> {
    Ok(match format {
        Format::Script => Opened::new(script::ScriptSplitter::default(), parse_game),
        Format::Transcript => {
            Opened::new(transcript::splitter(), move |text: &str, program: &mut Program| {
                program.reset(rules);
                transcript::read(text, text, program)
            })
        }
        Format::Csv => csv::open(head, rules)?,
        Format::Wthor => wthor::open(head, name, siblings)?,
        Format::Pgn => pgn::open(head, rules)?,
        Format::Ggf => Opened::new(properties::TreeSplitter::default(), ggf::read),
        Format::Sgf => Opened::new(properties::TreeSplitter::default(), sgf::read),
        Format::Obf => Opened::new(obf::splitter(), move |text: &str, program: &mut Program| {
            obf::read(text, Some(rules), program)
        }),
        Format::Psq => Opened::new(psq::splitter(), psq::read),
    })
}

/// Prepares to read the value of `--position`.
pub(crate) fn open_position(rules: Option<Rules>) -> Opened {
    let read = move |text: &str, program: &mut Program| obf::read(text, rules, program);
    Opened::new(lines::LineSplitter::new(|_| false, |_| false), read)
}
