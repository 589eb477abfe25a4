//! Chooses the reader for a format, with the splitter that finds its games.

use encoding_rs::Encoding;

use super::wthor::NameFiles;
use super::{
    Format, Splitter, ccgc, csv, ggf, gomocup, grid, lines, logistello, obf, pgn, properties, quest, renlib,
    rif, script, sgf, transcript,
};
use crate::language::{Program, RawFault, Remark, parse_game};
use crate::rules::{Rules, Variant};
use crate::text::Source;

/// What the user has said about the input.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    /// For input that does not name its game. It may add options to one that does.
    pub rules: Option<Rules>,
    /// The name or number of a table's column of moves.
    pub column: Option<String>,
    pub encoding: Option<&'static Encoding>,
    /// Names and values that every selected game is given.
    pub tags: Vec<(String, String)>,
}

impl ReadOptions {
    pub fn rules_or_usual(&self) -> Rules {
        self.rules.unwrap_or(Rules::REVERSI)
    }
}

/// The game of a format that is made for renju on the usual board, unless the user has named gomoku on that board.
pub(super) fn renju_unless(given: Option<Rules>) -> Rules {
    let renju = Rules::usual(Variant::Renju);
    given.filter(|given| given.is_five_in_a_row() && given.size() == renju.size()).unwrap_or(renju)
}

/// Reads the games of one file, from any thread.
pub(crate) trait Reader: Send + Sync {
    /// Fills `program` with one game, or gives the first fault that makes it invalid.
    fn read(&self, source: &Source, program: &mut Program) -> Result<(), RawFault>;

    /// The encoding that a game's own bytes declare, in a format where each game may. It starts at this offset.
    fn declared_encoding(&self, _game: &[u8], _offset: u64) -> Option<&'static Encoding> {
        None
    }

    fn name_files(&self) -> Option<&NameFiles> {
        None
    }

    /// What is wrong with a file that ended after so many games and bytes, if anything.
    fn finish(&self, _games: u64, _bytes: u64) -> Option<RawFault> {
        None
    }
}

/// A text format whose reader needs nothing from the rest of the file.
impl<F: Fn(&str, &mut Program) -> Result<(), RawFault> + Send + Sync> Reader for F {
    fn read(&self, source: &Source, program: &mut Program) -> Result<(), RawFault> {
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
    pub(crate) fn new(splitter: impl Splitter + 'static, reader: impl Reader + 'static) -> Opened {
        Opened { splitter: Box::new(splitter), reader: Box::new(reader), remark: None }
    }
}

/// Prepares to read the file that begins with `head`. `is_decoded` if its encoding is settled.
/// `wthor` opens it as an archive, which needs the files beside it.
pub(crate) fn open_format(
    format: Format,
    head: &[u8],
    is_decoded: bool,
    options: &ReadOptions,
    wthor: impl FnOnce() -> Result<Opened, RawFault>,
) -> Result<Opened, RawFault> {
    let given = options.rules;
    let rules = options.rules_or_usual();
    Ok(match format {
        Format::Script => Opened::new(script::ScriptSplitter::default(), parse_game),
        Format::Transcript => transcript::open(head, rules),
        Format::Csv => csv::open(head, options)?,
        Format::Wthor => wthor()?,
        Format::Pgn => pgn::open(head, given)?,
        Format::Ggf => Opened::new(properties::TreeSplitter::new(|_| None), ggf::read),
        Format::Sgf => sgf::open(given, is_decoded),
        Format::Obf => Opened::new(obf::splitter(rules), move |text: &str, program: &mut Program| {
            obf::read(text, given, program)
        }),
        Format::Psq => gomocup::open_psq(given),
        Format::Rec => Opened::new(lines::whole_file(), move |text: &str, program: &mut Program| {
            gomocup::read_rec(text, given, program)
        }),
        Format::Rif => rif::open(),
        Format::Grid => grid::open(rules),
        Format::RenLib => renlib::open(options),
        Format::Quest => quest::open(),
        Format::Gam => logistello::open(),
        Format::Ccgc => ccgc::open(given),
    })
}

/// Prepares to read the value of `--position`.
pub(crate) fn open_position(given: Option<Rules>) -> Opened {
    Opened::new(lines::whole_file(), move |text: &str, program: &mut Program| obf::read(text, given, program))
}
