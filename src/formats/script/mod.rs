//! Files of scripts. The parser itself is in `language`.

pub use reader::games_in;

mod reader;
mod writer;

pub(crate) use reader::ScriptSplitter;
pub(crate) use writer::{Annotation, Annotations, write_script};
