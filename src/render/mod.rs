//! Pictures of positions.

mod text;

pub(crate) use text::{TextBoard, standing};
