//! Where games come from: opening, decompressing, decoding, and cutting a stream into games.

mod container;
mod cutter;
mod decode;
mod editable;
mod input;
mod span;
mod stream;

pub(crate) use container::{Siblings, Unopened, open_each};
pub(crate) use cutter::{Batch, Cutter, GAME_BYTES_LIMIT, Piece, Splitter, Step, blank_length, line_length};
pub(crate) use decode::{Encoding, decode, decode_strictly};
pub(crate) use editable::{Editable, encode_like};
pub(crate) use input::{Input, extension, files_in};
pub(crate) use span::{Origin, Source, Span, line_ends};
pub(crate) use stream::Stream;
