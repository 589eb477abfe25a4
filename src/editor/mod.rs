//! What an editor needs to know of a script that is being typed.
//!
//! Each call is about one game's text, and places are offsets in bytes from the start of that text. So a
//! game need be judged again only when its own text changes. `plyscript lsp` speaks the protocol for these.
//!
//! ```
//! use plyscript::editor::{Markers, games_in};
//!
//! let game = games_in("game reversi; f5\ngame reversi; expct over")[1];
//! let marker = &Markers::quick(game).all[0];
//! assert_eq!(&game[marker.range.clone()], "expct");
//! assert_eq!(marker.fixes(game)[0].edits[0].1, "expect");
//! ```

mod completion;
mod highlights;
mod markers;
mod outline;
mod place;

pub use crate::formats::games_in;
pub use completion::{Offer, complete};
pub use highlights::{Highlight, highlights};
pub use markers::{Fix, Marker, Markers};
pub use outline::{Symbol, SymbolKind, outline};
pub use place::hover;
