//! Text: places in it, its encodings, characters that deceive, and the wording of numbers, lists and tables.
//!
//! Nothing here knows of games. Every other module may use it.

mod blank;
mod decode;
mod digits;
mod editable;
mod escape;
mod lookalike;
mod span;
mod table;
mod words;

pub(crate) use blank::{blank_length, count_line_ends, is_space, line_length};
pub(crate) use decode::{Decoded, REPLACEMENT, decode};
pub(crate) use digits::is_digits;
pub(crate) use editable::Editable;
pub(crate) use escape::is_unsafe;
pub use escape::printable;
pub(crate) use lookalike::{Lookalike, closest};
pub(crate) use span::{Origin, Places, Source, Span, line_ends};
pub(crate) use table::{section, table, write_table};
pub use words::{counted, grouped, reason};
pub(crate) use words::{cut_after, listed, quoted, shortened};
