//! Standard output and standard error: colour and closed pipes.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use plyscript::Status;
use plyscript::wording::{printable, reason};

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

/// 128 plus the number of SIGPIPE, as shells report it.
const CLOSED_PIPE: i32 = 141;

static HAS_FILES_TO_WRITE: AtomicBool = AtomicBool::new(false);

/// From now on the work goes on to its end even if nobody reads standard output, since files were asked for.
/// An interrupt also tidies those away.
pub(super) fn expect_to_write_files() {
    super::interrupt::watch();
    HAS_FILES_TO_WRITE.store(true, Relaxed);
}

/// Writes to standard output. If nobody reads it any more, the program ends quietly, but never with 0.
pub(super) fn print(bytes: &[u8]) {
    let mut out = io::stdout().lock();
    let Err(error) = out.write_all(bytes).and_then(|()| out.flush()) else { return };
    match error.kind() {
        io::ErrorKind::BrokenPipe if HAS_FILES_TO_WRITE.load(Relaxed) => return,
        io::ErrorKind::BrokenPipe => super::interrupt::exit(CLOSED_PIPE),
        _ => {}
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
        return print(text);
    }
    for line in String::from_utf8_lossy(text).lines() {
        print(format!("{}\n", printable(line)).as_bytes());
    }
}

/// Whether a path is `-`, which stands for standard input or output.
pub(super) fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The file that an option such as `-o` names, unless it is absent or asks for standard output.
pub(super) fn file_named(option: &Option<PathBuf>) -> Option<&Path> {
    option.as_deref().filter(|path| !is_dash(path))
}
