//! The Generic Game Format of the GGS server.

mod reader;
mod writer;

pub(crate) use reader::read;
pub(crate) use writer::write;
