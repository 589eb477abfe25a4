//! Text: places in it, its encodings, and characters that deceive.

mod blank;
mod decode;
mod editable;
mod escape;
mod lookalike;
mod span;

pub(crate) use blank::{blank_length, is_space, line_length};
pub(crate) use decode::{Decoded, REPLACEMENT, decode};
pub(crate) use editable::Editable;
pub(crate) use escape::is_unsafe;
pub(crate) use escape::printable;
pub(crate) use lookalike::{Lookalike, LookalikeKind, closest};
pub(crate) use span::Locator;
pub(crate) use span::{Origin, Source, Span, line_ends};
