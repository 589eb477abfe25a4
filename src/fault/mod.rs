//! What can go wrong, as data. `report` puts it into words.

mod claim;
mod code;
mod illegal;
mod words;

pub(crate) use claim::{Evidence, UnmetClaim};
pub use code::{FaultCode, Status};
pub(crate) use illegal::{IllegalMove, Refusal};
pub(crate) use words::{counted, grouped, listed, quoted, reason};

use crate::rules::Position;
use crate::source::Span;

#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub span: Span,
    pub problem: Box<Problem>,
}

#[derive(Clone, Debug)]
pub(crate) enum Problem {
    /// One whose words only its finder knows, such as a reader's `syntax`.
    Stated {
        code: FaultCode,
        message: String,
        help: Option<String>,
    },
    Illegal(IllegalMove),
    Claim(UnmetClaim),
    /// The recorded result is not that of this final position.
    WrongResult(Position),
}

impl Fault {
    pub fn new(span: Span, problem: Problem) -> Fault {
        Fault { span, problem: Box::new(problem) }
    }

    pub fn stated(code: FaultCode, span: Span, message: impl Into<String>) -> Fault {
        Fault::new(span, Problem::Stated { code, message: message.into(), help: None })
    }

    pub fn syntax(span: Span, message: impl Into<String>) -> Fault {
        Fault::stated(FaultCode::Syntax, span, message)
    }

    pub fn bad_game(span: Span, message: impl Into<String>) -> Fault {
        Fault::stated(FaultCode::BadGame, span, message)
    }

    pub fn too_deep(span: Span) -> Fault {
        let limit = crate::syntax::BRANCH_DEPTH_LIMIT;
        Fault::stated(FaultCode::TooLarge, span, format!("branches nest more than {limit} deep here"))
    }

    /// Adds advice to a stated fault.
    pub fn help(mut self, advice: impl Into<String>) -> Fault {
        if let Problem::Stated { help, .. } = &mut *self.problem {
            *help = Some(advice.into());
        }
        self
    }

    pub fn code(&self) -> FaultCode {
        match &*self.problem {
            Problem::Stated { code, .. } => *code,
            Problem::Illegal(illegal) => FaultCode::Illegal(illegal.refusal.reason),
            Problem::Claim(claim) if claim.undecided => FaultCode::Undecided,
            Problem::Claim(_) => FaultCode::ExpectFailed,
            Problem::WrongResult(_) => FaultCode::ResultMismatch,
        }
    }
}
