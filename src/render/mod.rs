//! Pictures of positions.

#[cfg(feature = "cli")]
pub(crate) mod picture;
mod text;

pub(crate) use text::{TextBoard, standing};
