//! The command line, tried as a user would.

mod convert;
mod corpus;
mod diagnostics;
#[cfg(unix)]
mod engine;
mod fmt;
mod help;
mod limits;
#[cfg(unix)]
mod manual;
mod play;
mod reading;
mod render;
mod scenarios;
mod serve;
mod support;
mod update;
