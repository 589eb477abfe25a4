//! Standard output and standard error: colour and closed pipes.

use std::io::{self, IsTerminal, Write};

use crate::fault::Status;
use crate::report::reason;
use crate::text::{decode, printable};

pub(super) fn has_colour(stream: &impl IsTerminal) -> bool {
    let is_set =
        |name, to: fn(&std::ffi::OsStr) -> bool| std::env::var_os(name).is_some_and(|value| to(&value));
    stream.is_terminal()
        && !is_set("NO_COLOR", |value| !value.is_empty())
        && !is_set("TERM", |value| value == "dumb")
        && switch_colour_on()
}

/// A Windows console shows the escapes as they are until it is asked not to. Git Bash's is no console, and sets `TERM`.
fn switch_colour_on() -> bool {
    #[cfg(windows)]
    return anstyle_query::windows::enable_ansi_colors() == Some(true) || std::env::var_os("TERM").is_some();
    #[cfg(not(windows))]
    true
}

/// Writes to standard output. If nobody reads it any more, the program ends quietly with `so_far`.
pub(super) fn print(bytes: &[u8], so_far: Status) {
    let mut out = io::stdout().lock();
    let Err(error) = out.write_all(bytes).and_then(|()| out.flush()) else { return };
    if error.kind() == io::ErrorKind::BrokenPipe {
        super::interrupt::exit(so_far.exit_code().into());
    }
    note(&format!("error: cannot write the output: {}", reason(&error)));
    super::interrupt::exit(Status::Invalid.exit_code().into());
}

/// Writes a line to standard error, which is not worth failing for.
pub(super) fn note(line: &str) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

pub(super) fn stdout_has_colour() -> bool {
    has_colour(&io::stdout())
}

/// Standard output for a file's text. See [`print_text`].
#[derive(Default)]
pub(super) struct TextOutput {
    /// The start of a line whose end has not come yet.
    pending: Vec<u8>,
}

impl Write for TextOutput {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.pending.extend_from_slice(bytes);
        let lines = self.pending.len() - bytes.len() + memchr::memrchr(b'\n', bytes).map_or(0, |end| end + 1);
        if bytes.contains(&b'\n') {
            print_text(self.pending.drain(..lines).as_slice());
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        print_text(&std::mem::take(&mut self.pending));
        Ok(())
    }
}

/// Prints a file's text as it is, unless a terminal could take some of it for commands.
pub(super) fn print_text(text: &[u8]) {
    if !io::stdout().is_terminal() {
        return print(text, Status::Ok);
    }
    for line in decode(text).lines() {
        print(format!("{}\n", printable(line)).as_bytes(), Status::Ok);
    }
}
