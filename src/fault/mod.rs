//! What can go wrong, as data. `report` puts it into words.

mod claim;
mod code;
mod illegal;

pub(crate) use claim::{Evidence, UnmetClaim};
pub use code::{FaultCode, Status};
pub(crate) use illegal::{IllegalMove, Refusal};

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

/// A user's word in backticks, cut short if it is long.
pub(crate) fn quoted(word: &str) -> String {
    const LONGEST: usize = 40;
    match word.char_indices().nth(LONGEST) {
        Some((cut, _)) => format!("`{}…`", &word[..cut]),
        None => format!("`{word}`"),
    }
}

/// `a, b and c`, with "and" or "or" as the conjunction.
pub(crate) fn listed<T: AsRef<str>>(items: &[T], conjunction: &str) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} {conjunction} {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `1 game` or `137,548 games`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// A number with commas between its thousands.
pub(crate) fn grouped(count: u64) -> String {
    if count < 1000 { count.to_string() } else { format!("{},{:03}", grouped(count / 1000), count % 1000) }
}

/// Why an operation on a file failed, without the system's error number.
pub(crate) fn reason(error: &std::io::Error) -> String {
    let text = error.to_string();
    text.split(" (os error").next().unwrap_or(&text).to_owned()
}
