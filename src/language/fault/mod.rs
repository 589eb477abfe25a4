//! What can go wrong, as data: a kind, a place, evidence and perhaps an edit.
//!
//! Each file has one family of faults and then their words. The words are made only when someone reads them,
//! so an archive with a million faults costs no text.

mod advice;
mod board;
mod claim;
mod code;
mod description;
mod disagreement;
mod engine;
mod file;
mod illegal;
mod record;
mod script;
mod searched;
mod seen;
mod write;

use super::program::BoardError;
use super::{BoardFlaw, Contradiction, Program};
use crate::rules::{Move, Position, Symmetry};
use crate::text::{Lookalike, Span};

pub(crate) use advice::{Advice, Audience};
pub(crate) use claim::{
    Evidence, Known, PlayedLine, SearchEvidence, SortedMoves, Support, UnmetClaim, ValueProof,
};
pub use code::{FaultCode, Status};
pub(crate) use description::{Description, describe};
pub(crate) use disagreement::{BadAnswer, Disagreement, Disagreements, Reaction, Untried};
pub(crate) use engine::{Breakdown, Dialogue, EngineEvidence, Exchange, ProtocolLimit};
pub(crate) use file::{FileFlaw, Foreign, NAME_THE_ENCODING, ReadError, RenLibFlaw, WthorFlaw};
pub(crate) use illegal::{IllegalMove, Refusal};
pub(crate) use record::{MoveHint, RecordFlaw, TagFlaw, TagFlawKind};
pub(crate) use script::{ClaimFlaw, Expected, HeaderFlaw, ScriptFlaw, SyntaxHint};
pub use seen::Seen;
pub(crate) use write::Unfit;

#[derive(Clone, Debug)]
pub(crate) struct RawFault {
    pub span: Span,
    pub problem: Box<Problem>,
    /// The innermost branch around it.
    pub branch: Option<u32>,
    /// The game was turned in this way when the fault showed.
    pub symmetry: Option<Symmetry>,
}

#[derive(Clone, Debug)]
pub(crate) enum Problem {
    File(FileFlaw),
    Record(RecordFlaw),
    Wthor(WthorFlaw),
    RenLib(RenLibFlaw),
    Tag(TagFlaw),
    Script(ScriptFlaw),
    Header(HeaderFlaw),
    BadClaim(ClaimFlaw),
    Board {
        flaw: BoardFlaw,
        in_claim: bool,
    },
    Lookalike(Lookalike),
    Mistyped(Box<Mistyped>),
    /// A claim that was added to every game cannot be read for this one.
    AddedClaim {
        written: String,
        fault: RawFault,
    },
    /// A script has more than one malformed statement.
    Several(Vec<RawFault>),
    /// Nothing failed under an `xfail`, which may give a reason.
    UnexpectedPass(Option<String>),
    Illegal(IllegalMove),
    Claim(UnmetClaim),
    /// The time limit ended an `auto` after so many plies.
    SlowAuto(u64),
    Disagreement(Disagreements),
    /// The recorded result is not that of this final position.
    WrongResult(Position),
    /// The same for a record that stops short, where these forced moves lead to this position.
    WrongForcedResult(Position, Vec<Move>),
    Contradiction(Contradiction),
    Unwritable {
        format: &'static str,
        unfit: Unfit,
    },
}

/// A square written number first, or with a letter for the digit 1.
#[derive(Clone, Debug)]
pub(crate) struct Mistyped {
    pub written: String,
    pub meant: String,
    /// The record as it reads with that put right.
    pub mended: Program,
}

impl Mistyped {
    pub fn is_transposed(&self) -> bool {
        self.written.chars().rev().eq(self.meant.chars())
    }
}

/// Gives each kind of flaw an `at`, which makes it a fault.
macro_rules! located {
    ($($flaw:ident => $problem:ident),*) => {$(
        impl $flaw {
            #[cold]
            pub fn at(self, span: Span) -> RawFault {
                RawFault::new(span, Problem::$problem(self))
            }
        }
    )*};
}

located!(FileFlaw => File, RecordFlaw => Record, WthorFlaw => Wthor, RenLibFlaw => RenLib, TagFlaw => Tag, ScriptFlaw => Script, HeaderFlaw => Header, ClaimFlaw => BadClaim);

impl From<BoardError> for RawFault {
    fn from(BoardError { flaw, span }: BoardError) -> RawFault {
        RawFault::new(span, Problem::Board { flaw, in_claim: false })
    }
}

/// Text to put in place of a span of the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct SpanEdit {
    pub span: Span,
    pub text: String,
}

impl RawFault {
    pub fn new(span: Span, problem: Problem) -> RawFault {
        RawFault { span, problem: Box::new(problem), branch: None, symmetry: None }
    }

    /// The faults of one game as a single one, which speaks as the first of them.
    pub fn of_all(mut faults: Vec<RawFault>) -> Option<RawFault> {
        if faults.len() < 2 {
            faults.pop()
        } else {
            Some(RawFault::new(faults[0].span, Problem::Several(faults)))
        }
    }

    /// The reverse of `of_all`.
    pub fn parts(&self) -> &[RawFault] {
        match &*self.problem {
            Problem::Several(faults) => faults,
            _ => std::slice::from_ref(self),
        }
    }

    /// Whether its line of play goes no further.
    pub fn stops_play(&self) -> bool {
        matches!(*self.problem, Problem::Illegal(_) | Problem::SlowAuto(_))
            || self.code().status() == Status::Invalid
    }

    /// The ply of an illegal move, from 1, or that at which another implementation disagrees.
    pub fn ply(&self) -> Option<usize> {
        match &*self.problem {
            Problem::Illegal(illegal) => Some(illegal.ply()),
            Problem::Disagreement(found) => found.first.plies(),
            _ => None,
        }
    }

    /// Points at the first character of `word` that passes for another. `word` is a slice of `text`.
    pub fn lookalike_in(word: &str, text: &str) -> Option<RawFault> {
        let (at, lookalike) = word.char_indices().find_map(|(at, seen)| Some((at, Lookalike::of(seen)?)))?;
        Some(RawFault::new(
            Span::of(&word[at..at + lookalike.seen.len_utf8()], text),
            Problem::Lookalike(lookalike),
        ))
    }

    /// A board's fault, as one of the claim that the board is in.
    pub fn in_claim(mut self) -> RawFault {
        if let Problem::Board { in_claim, .. } = &mut *self.problem {
            *in_claim = true;
        }
        self
    }

    /// What was most likely meant where the fault stands, if it is a slip of the keyboard.
    pub fn suggested_edit(&self) -> Option<SpanEdit> {
        let text = match &*self.problem {
            Problem::Lookalike(lookalike) => lookalike.meant.to_string(),
            Problem::Mistyped(mistyped) => mistyped.meant.clone(),
            Problem::Script(ScriptFlaw::Misspelt { meant, .. }) => meant.clone(),
            Problem::Script(ScriptFlaw::ZeroForO | ScriptFlaw::ZeroAmongMoves) => "O".to_owned(),
            Problem::Header(HeaderFlaw::UnknownGame { meant, .. }) => (*meant)?.to_owned(),
            _ => return None,
        };
        Some(SpanEdit { span: self.span, text })
    }

    pub fn code(&self) -> FaultCode {
        match &*self.problem {
            Problem::File(flaw) => flaw.code(),
            Problem::Record(flaw) => flaw.code(),
            Problem::Wthor(WthorFlaw::TenByTen | WthorFlaw::Solitaire) | Problem::Header(_) => {
                FaultCode::BadGame
            }
            Problem::Script(ScriptFlaw::LatePosition) | Problem::Board { in_claim: false, .. } => {
                FaultCode::BadPosition
            }
            Problem::Wthor(_)
            | Problem::RenLib(_)
            | Problem::Script(_)
            | Problem::Lookalike(_)
            | Problem::Mistyped(_) => FaultCode::Syntax,
            Problem::BadClaim(_) | Problem::Board { in_claim: true, .. } => FaultCode::BadClaim,
            Problem::Tag(_) => FaultCode::BadTag,
            Problem::AddedClaim { fault, .. } => fault.code(),
            Problem::Several(faults) => faults[0].code(),
            Problem::UnexpectedPass(_) => FaultCode::UnexpectedPass,
            Problem::Illegal(illegal) => FaultCode::Illegal(illegal.refusal.reason),
            Problem::Claim(claim) if claim.undecided => FaultCode::Undecided,
            Problem::SlowAuto(_) => FaultCode::Undecided,
            Problem::Claim(_) => FaultCode::ExpectFailed,
            Problem::Disagreement(found) => match found.first {
                Disagreement::Unsupported(_) => FaultCode::Undecided,
                Disagreement::NeverAnswers(..) => FaultCode::NoAnswer,
                _ => FaultCode::Disagreement,
            },
            Problem::WrongResult(_) | Problem::WrongForcedResult(..) | Problem::Contradiction(_) => {
                FaultCode::ResultMismatch
            }
            Problem::Unwritable { .. } => FaultCode::Unwritable,
        }
    }
}
