//! The `NAME[value]` properties that SGF and GGF are both made of.

mod reader;
mod writer;

pub(crate) use reader::{Item, Properties, Property, TreeSplitter, key, unescaped};
pub(crate) use writer::{number, property, property_of};
