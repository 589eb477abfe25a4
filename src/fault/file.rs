//! What can be wrong with a file as a whole, or with a game's size in any format.

use std::io;

use super::FaultCode;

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
    GameTooLong {
        limit: usize,
    },
    TooDeep,
}

impl FileFlaw {
    pub(super) fn code(&self) -> FaultCode {
        match self {
            FileFlaw::Unreadable { error, .. } if error.is_past_a_limit() => FaultCode::TooLarge,
            FileFlaw::Unreadable { .. }
            | FileFlaw::UnreadableNames { .. }
            | FileFlaw::EmptyFolder
            | FileFlaw::Undecodable(_) => FaultCode::Unreadable,
            FileFlaw::NoGame | FileFlaw::UnmarkedUtf16 | FileFlaw::Binary => FaultCode::Syntax,
            FileFlaw::GameTooLong { .. } | FileFlaw::TooDeep => FaultCode::TooLarge,
        }
    }
}

/// Why bytes could not be had. Limits are in bytes.
#[derive(Clone, Debug)]
pub(crate) enum ReadError {
    /// The system's own account. An `io::Error` could not be cloned, nor cross a `catch_unwind`.
    System(String),
    LinkLoop,
    NothingKnownInZip,
    RepeatedZipMember,
    ZipsTooDeep {
        limit: usize,
    },
    InnerZipTooLarge {
        limit: u64,
    },
    EndlessGame {
        game: u64,
        limit: u64,
    },
    EndlessFiller {
        limit: u64,
    },
}

impl ReadError {
    fn is_past_a_limit(&self) -> bool {
        !matches!(
            self,
            ReadError::System(_)
                | ReadError::LinkLoop
                | ReadError::NothingKnownInZip
                | ReadError::RepeatedZipMember
        )
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> ReadError {
        ReadError::System(error.to_string())
    }
}
