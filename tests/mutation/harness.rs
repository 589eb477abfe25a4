//! What must hold for any bytes at all. The fuzzer and the mutation tests share it.

use std::num::NonZeroUsize;
use std::time::Duration;

use plyscript::{Fault, Format, Input, Interpreter};

/// Reads, runs and describes every game, and checks that each fault lies inside the input. With no
/// `format` the bytes may be packed, and their format is detected.
pub fn exercise(format: Option<Format>, bytes: &[u8]) {
    let interpreter =
        Interpreter::new().threads(NonZeroUsize::MIN).skip_search().time_limit(Duration::from_millis(5));
    let mut games = 0;
    let input = format
        .map_or_else(|| Input::reader("input", bytes), |format| Input::bytes("input", bytes).format(format));
    // A packed file's faults lie in what it unpacks to.
    let is_packed = format.is_none()
        && ([&b"\x1f\x8b"[..], b"PK", b"BZh"].iter().any(|magic| bytes.starts_with(magic))
            || bytes.get(257..262) == Some(b"ustar"));
    let check = |fault: &Fault| check(fault, Some(bytes).filter(|_| !is_packed));
    interpreter.for_each(input, |game| {
        games += 1;
        match game {
            Ok((_, replay)) => {
                assert_eq!(replay.positions().count(), replay.moves().len() + 1);
                replay.faults().iter().take(4).for_each(check);
            }
            Err(fault) => check(&fault),
        }
    });
    assert!(games > 0, "input with no game must be a fault");
}

fn check(fault: &Fault, bytes: Option<&[u8]>) {
    if let Some(bytes) = bytes {
        // Offsets count UTF-8, in which one byte of another encoding may take three.
        let is_utf8 = str::from_utf8(bytes).is_ok() || fault.line().is_none();
        let length = bytes.len() as u64 * if is_utf8 { 1 } else { 3 };
        let lines = bytes.iter().filter(|byte| matches!(byte, b'\n' | b'\r')).count() as u64 + 1;
        assert!(fault.offset() <= length && fault.line() <= Some(lines), "{fault}");
    }
    let diagnostic = fault.diagnostic();
    assert!(
        diagnostic.contains(fault.code().as_str()) && !diagnostic.contains("Failed to read"),
        "{diagnostic}"
    );
    assert!(!diagnostic.contains(|mark: char| mark.is_control() && mark != '\n'), "{diagnostic:?}");
}
