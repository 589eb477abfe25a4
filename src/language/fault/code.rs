//! The stable names of faults, and what they mean for a game.

use crate::rules::Illegal;

/// The kind of a fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[non_exhaustive]
#[display("{}", self.as_str())]
pub enum FaultCode {
    /// A move was refused.
    Illegal(Illegal),
    /// A claim does not hold.
    ExpectFailed,
    /// The recorded result is not the one on the board.
    ResultMismatch,
    /// A question was left open, by the time limit or for want of an engine.
    Undecided,
    /// The text does not follow its format.
    Syntax,
    /// An unknown game, size or option.
    BadGame,
    /// A claim that means nothing in this game.
    BadClaim,
    /// A starting position that cannot be set up.
    BadPosition,
    /// A game that is past a limit.
    TooLarge,
    /// A file that cannot be read.
    Unreadable,
    /// A game that the format being written cannot hold.
    Unwritable,
    /// The implementation under test sees a position otherwise, or gave no usable answer.
    Disagreement,
    /// Nothing failed where `xfail` says that something does.
    UnexpectedPass,
    /// A tag's value that a selection cannot compare.
    BadTag,
    /// The implementation under test gives no valid answer even about the start of a game.
    NoAnswer,
}

impl FaultCode {
    /// The code as JSON and diagnostics write it, such as `expect-failed`.
    pub const fn as_str(self) -> &'static str {
        match self {
            FaultCode::Illegal(reason) => reason.as_str(),
            FaultCode::ExpectFailed => "expect-failed",
            FaultCode::ResultMismatch => "result-mismatch",
            FaultCode::Undecided => "undecided",
            FaultCode::Syntax => "syntax",
            FaultCode::BadGame => "bad-game",
            FaultCode::BadClaim => "bad-claim",
            FaultCode::BadPosition => "bad-position",
            FaultCode::TooLarge => "too-large",
            FaultCode::Unreadable => "unreadable",
            FaultCode::Unwritable => "unwritable",
            FaultCode::Disagreement => "disagreement",
            FaultCode::UnexpectedPass => "unexpected-pass",
            FaultCode::BadTag => "bad-tag",
            FaultCode::NoAnswer => "no-answer",
        }
    }

    pub(crate) const fn status(self) -> Status {
        match self {
            FaultCode::Undecided => Status::Undecided,
            FaultCode::Illegal(_)
            | FaultCode::ExpectFailed
            | FaultCode::ResultMismatch
            | FaultCode::Disagreement
            | FaultCode::UnexpectedPass => Status::Failed,
            _ => Status::Invalid,
        }
    }
}

/// How a game fared. A worse status compares greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, derive_more::Display)]
#[non_exhaustive]
#[display("{}", self.as_str())]
pub enum Status {
    /// Everything held.
    #[default]
    Ok,
    /// Nothing failed, but a question was left open.
    Undecided,
    /// A move was illegal, a claim failed or the recorded result is wrong.
    Failed,
    /// The game could not be read and was not run, or the implementation under test never answers.
    Invalid,
}

impl Status {
    /// The exit code of a run whose worst game has this status.
    pub const fn exit_code(self) -> u8 {
        match self {
            Status::Ok => 0,
            Status::Failed => 1,
            Status::Invalid => 2,
            Status::Undecided => 3,
        }
    }

    /// The status as JSON writes it.
    pub const fn as_str(self) -> &'static str {
        match self {
            Status::Ok => "ok",
            Status::Undecided => "undecided",
            Status::Failed => "failed",
            Status::Invalid => "invalid",
        }
    }
}
