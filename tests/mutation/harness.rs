//! What must hold for any bytes at all. The fuzzer and the mutation tests share it.

use std::num::NonZeroUsize;
use std::time::Duration;

use plyscript::{Fault, Format, Interpreter};

pub const FORMATS: [Format; 9] = [
    Format::Script,
    Format::Transcript,
    Format::Csv,
    Format::Wthor,
    Format::Pgn,
    Format::Ggf,
    Format::Sgf,
    Format::Obf,
    Format::Psq,
];

/// Reads, runs and describes every game, and checks that each fault lies inside the input.
pub fn exercise(format: Format, bytes: &[u8]) {
    let interpreter =
        Interpreter::new().threads(NonZeroUsize::MIN).skip_search().time_limit(Duration::from_millis(5));
    let mut games = 0;
    interpreter.for_each_in("input", bytes, format, |game| {
        games += 1;
        match game {
            Ok((_, replay)) => {
                assert_eq!(replay.positions().count(), replay.moves().len() + 1);
                replay.faults().iter().take(4).for_each(|fault| check(fault, bytes));
            }
            Err(fault) => check(&fault, bytes),
        }
    });
    assert!(games > 0, "input with no game must be a fault");
}

fn check(fault: &Fault, bytes: &[u8]) {
    // Offsets count UTF-8, in which one byte of another encoding may take three.
    let is_utf8 = str::from_utf8(bytes).is_ok() || fault.line().is_none();
    let length = bytes.len() as u64 * if is_utf8 { 1 } else { 3 };
    let lines = bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count() as u64 + 1;
    let is_packed = bytes.starts_with(b"\x1f\x8b") || bytes.starts_with(b"PK");
    assert!(is_packed || fault.offset() <= length && fault.line() <= Some(lines), "{fault}");
    let diagnostic = fault.diagnostic();
    assert!(
        diagnostic.contains(fault.code().as_str()) && !diagnostic.contains("Failed to read"),
        "{diagnostic}"
    );
    assert!(!diagnostic.contains(|mark: char| mark.is_control() && mark != '\n'), "{diagnostic:?}");
}
