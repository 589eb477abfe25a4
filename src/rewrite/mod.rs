//! The jobs of `fmt` and `--update`: new text for script files.
//!
//! Nothing is written until a `Rewrite` is saved, and then only if the file is still as it was read.

mod corrections;
mod scripts;

pub use corrections::Corrections;
pub(crate) use corrections::RewriteError;
pub use scripts::Rewrite;
