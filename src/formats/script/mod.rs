//! Files of scripts. The parser itself is in `language`.

mod reader;
mod writer;

pub(crate) use reader::ScriptSplitter;
pub use reader::games_in;
pub(crate) use writer::{Annotation, Annotations, write_script};
