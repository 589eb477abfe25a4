//! The job of `convert`: write games in another format, with repairs made and repeats dropped.
//!
//! `converter` turns one game into bytes on any thread, and `conversion` collects them in order. `in_place`
//! finds out whether writing over an input keeps all that it held. `destination` serves the other jobs that
//! write games.

mod conversion;
mod converter;
mod destination;
mod duplicates;
mod in_place;
mod words;

pub use conversion::{Conversion, ConversionReport};
pub use destination::Destination;
pub use duplicates::Duplicates;
pub(crate) use words::lost_comments_text;
