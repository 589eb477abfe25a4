//! What can be wrong with a file as a whole, or with a game's size in any format.

use std::io;

use super::description::say;
use super::{Advice, Audience, Description, FaultCode};
use crate::language::BRANCH_DEPTH_LIMIT;
use crate::text::{counted, reason};

#[derive(Clone, Debug)]
pub(crate) enum FileFlaw {
    /// `is_rest` if some games were read first.
    Unreadable {
        error: ReadError,
        is_rest: bool,
    },
    UnreadableNames {
        file: String,
        error: ReadError,
    },
    EmptyFolder,
    NoGame,
    /// Some bytes do not fit the encoding of this name.
    Undecodable(&'static str),
    UnmarkedUtf16,
    Binary,
    Foreign(Foreign),
    GameTooLong {
        limit: usize,
    },
    TooDeep,
}

/// A kind of file that is not read.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Foreign {
    /// It follows "this seems to be".
    pub kind: &'static str,
    pub advice: &'static str,
}

impl FileFlaw {
    /// Whether it keeps the file, or the rest of it, from being cut into games.
    pub fn hides_games(&self) -> bool {
        !matches!(
            self,
            FileFlaw::NoGame | FileFlaw::Undecodable(_) | FileFlaw::GameTooLong { .. } | FileFlaw::TooDeep
        )
    }

    pub(super) fn code(&self) -> FaultCode {
        match self {
            FileFlaw::Unreadable { error, .. } if error.is_past_a_limit() => FaultCode::TooLarge,
            FileFlaw::Unreadable { .. }
            | FileFlaw::UnreadableNames { .. }
            | FileFlaw::EmptyFolder
            | FileFlaw::Undecodable(_) => FaultCode::Unreadable,
            FileFlaw::NoGame | FileFlaw::UnmarkedUtf16 | FileFlaw::Binary | FileFlaw::Foreign(_) => {
                FaultCode::Syntax
            }
            FileFlaw::GameTooLong { .. } | FileFlaw::TooDeep => FaultCode::TooLarge,
        }
    }
}

/// Why bytes could not be had. Limits are in bytes.
#[derive(Clone, Debug, derive_more::Display)]
pub(crate) enum ReadError {
    /// The system's own account. An `io::Error` could not be cloned, nor cross a `catch_unwind`.
    #[display("{}", reason(_0))]
    System(String),
    #[display("it seems to be {}; {}", _0.kind, _0.advice)]
    Foreign(Foreign),
    #[display("the link leads back to a folder above it")]
    LinkLoop,
    #[display("the zip file holds no file with a known extension")]
    NothingKnownInZip,
    #[display("the tar file holds no file with a known extension")]
    NothingKnownInTar,
    #[display("the tar file has more than {} MiB of WTHOR files; unpack it first", limit >> 20)]
    WthorInTarTooLarge { limit: u64 },
    #[display("the zip file has two members of one name; unpack it, and rename one of them")]
    RepeatedZipMember,
    #[display("zip and tar files lie more than {limit} deep here")]
    BundlesTooDeep { limit: usize },
    #[display("this packed zip file has more than {} MiB; unpack it first", limit >> 20)]
    InnerZipTooLarge { limit: u64 },
    #[display("game {game} has no end within {} MiB", limit >> 20)]
    EndlessGame { game: u64, limit: u64 },
    #[display("it goes on for more than {} MiB with no game", limit >> 20)]
    EndlessFiller { limit: u64 },
}

impl ReadError {
    fn is_past_a_limit(&self) -> bool {
        !matches!(
            self,
            ReadError::System(_)
                | ReadError::Foreign(_)
                | ReadError::LinkLoop
                | ReadError::NothingKnownInZip
                | ReadError::NothingKnownInTar
                | ReadError::RepeatedZipMember
        )
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> ReadError {
        ReadError::System(error.to_string())
    }
}

pub(crate) const NAME_THE_ENCODING: &str = "name the file's encoding with `--encoding LABEL`";
pub(super) const ENCODING_LABELS: &str =
    "Windows writes `windows-1252` in western Europe and America, `shift_jis` in Japan and `gbk` in China";

pub(super) fn name_the_encoding(audience: Audience) -> &'static str {
    match audience {
        Audience::Page => "name the file's encoding under Encoding",
        Audience::CommandLine | Audience::Editor => NAME_THE_ENCODING,
    }
}

pub(super) fn describe_file(flaw: &FileFlaw, audience: Audience) -> Description {
    match flaw {
        FileFlaw::Unreadable { error, is_rest: true } => {
            say(format!("cannot read the rest of this file: {error}"))
        }
        FileFlaw::Unreadable { error, .. } => say(format!("cannot read this file: {error}")),
        FileFlaw::UnreadableNames { file, error } => {
            say(format!("cannot read the name file {file}: {error}"))
        }
        FileFlaw::EmptyFolder => say("this folder holds no game files")
            .advising("a folder is searched for known extensions; name any other file itself"),
        FileFlaw::Foreign(Foreign { kind, advice }) => {
            say(format!("this seems to be {kind}, which plyscript does not read")).advising(*advice)
        }
        FileFlaw::NoGame => say("there is no game here"),
        FileFlaw::Undecodable(encoding) => {
            say(format!("these bytes are not {encoding}; {}", name_the_encoding(audience)))
                .advising(ENCODING_LABELS)
        }
        FileFlaw::UnmarkedUtf16 => say("this looks like UTF-16 with no byte order mark")
            .advising(Advice::Option("save it as UTF-8, or give `--encoding utf-16le` or `utf-16be`".into())),
        FileFlaw::Binary => say("this is a binary file, and neither a WTHOR archive nor a RenLib library")
            .advising(Advice::Option("`--from FORMAT` overrides this guess".into())),
        FileFlaw::GameTooLong { limit } => {
            say(format!("this game has more than {} MiB of text, the limit for one game", limit >> 20))
        }
        FileFlaw::TooDeep => say(format!("branches nest more than {BRANCH_DEPTH_LIMIT} deep here")),
    }
}

#[derive(Clone, Debug, derive_more::Display)]
pub(crate) enum WthorFlaw {
    /// It has fewer than so many bytes.
    #[display("this file is too short for a WTHOR header, which has {_0} bytes")]
    ShortHeader(usize),
    #[display("10x10 WTHOR files are not supported")]
    TenByTen,
    #[display("WTHOR solitaire files are not supported")]
    Solitaire,
    #[display("this is a WTHOR name file, which holds no games; give the .wtb file")]
    NameFile,
    #[display("this is not a WTHOR archive: its header gives no 8x8 board")]
    NotWthor,
    #[display("the file is cut off: this game has {bytes} of its {needed} bytes")]
    CutGame { bytes: usize, needed: usize },
    /// The number of a move that is a zero byte.
    #[display("move {_0} is a zero byte, yet more moves follow it")]
    Gap(usize),
    #[display(
        "{}: the header promises {}, and there are {found}",
        if found < promised { "the file is cut off" } else { "the header is wrong" },
        counted(*promised, "game")
    )]
    WrongCount { promised: u64, found: u64 },
}

#[derive(Clone, Debug, derive_more::Display)]
pub(crate) enum RenLibFlaw {
    #[display("this is not a RenLib library: it lacks the header of one")]
    NoHeader,
    #[display("this library has version {_0} of RenLib's format, and only those up to 3 are read")]
    Version(u8),
    #[display("the byte {_0:#04x} is no square of the board")]
    NotAPoint(u8),
    #[display("the library goes on after its tree has ended")]
    AfterTheTree,
    #[display("the library is cut off")]
    CutOff,
}
