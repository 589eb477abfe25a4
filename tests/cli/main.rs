//! The command line, tried as a user would.

mod convert;
mod corpus;
mod diagnostics;
#[cfg(unix)]
mod engine;
mod fmt;
mod help;
mod limits;
mod reading;
mod scenarios;
mod support;
mod update;
