//! Fuzzes the reader that `FORMAT` names, or with none detection and unpacking.
//! docs/testing.md has the command.

#![no_main]

#[path = "../mutation/harness.rs"]
mod harness;

use std::sync::LazyLock;

use plyscript::Format;

static FORMAT: LazyLock<Option<Format>> = LazyLock::new(|| {
    let name = std::env::var("FORMAT").ok()?;
    Some(Format::all().find(|format| format.name() == name).expect("FORMAT must name a format"))
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| harness::exercise(*FORMAT, bytes));
