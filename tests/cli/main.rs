//! The command line, tried as a user would.

#[cfg(unix)]
mod against;
mod cases;
mod convert;
mod corpus;
mod diagnostics;
mod encodings;
#[cfg(unix)]
mod engine;
mod fmt;
mod help;
mod intake;
mod komi;
mod limits;
mod lsp;
#[cfg(unix)]
mod manual;
mod notes;
mod other_programs;
mod play;
mod properties;
#[cfg(unix)]
mod protocols;
mod publishing;
mod puzzle;
mod reading;
mod render;
mod renju;
mod repairs;
mod review;
mod round_trip;
#[cfg(unix)]
mod safe_writes;
mod scenarios;
mod searching;
mod selection;
mod serve;
mod slips;
mod solutions;
mod solve;
mod stats;
mod subtests;
mod support;
mod update;
#[cfg(windows)]
mod windows;
mod wthor;
