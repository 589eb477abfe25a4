//! Standard output and standard error: colour, closed pipes and the progress bar.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::fault::{Status, counted, reason};

/// A run shorter than this shows no bar.
const QUIET_TIME: Duration = Duration::from_millis(500);

pub(super) fn has_colour(stream: &impl IsTerminal) -> bool {
    let is_set =
        |name, to: fn(&std::ffi::OsStr) -> bool| std::env::var_os(name).is_some_and(|value| to(&value));
    stream.is_terminal()
        && !is_set("NO_COLOR", |value| !value.is_empty())
        && !is_set("TERM", |value| value == "dumb")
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

pub(super) struct Bar {
    bar: Option<ProgressBar>,
}

impl Bar {
    /// `total_bytes` is called only if a bar can be shown.
    pub fn new(total_bytes: impl FnOnce() -> Option<u64>) -> Bar {
        if !io::stderr().is_terminal() {
            return Bar { bar: None };
        }
        let total = total_bytes();
        let template = match total {
            Some(_) => "{spinner} [{bar:30}] {percent}% {msg}, {elapsed}",
            None => "{spinner} {msg}, {elapsed}",
        };
        let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden()).with_message("0 games");
        bar.set_style(
            ProgressStyle::with_template(template).expect("the template is valid").progress_chars("=> "),
        );
        // A single long search sends no progress, so the bar appears by the clock.
        let (waiting, started) = (bar.downgrade(), Instant::now());
        std::thread::spawn(move || {
            std::thread::sleep(QUIET_TIME.saturating_sub(started.elapsed()));
            if let Some(bar) = waiting.upgrade().filter(|bar| !bar.is_finished()) {
                bar.set_draw_target(ProgressDrawTarget::stderr());
                bar.enable_steady_tick(Duration::from_millis(100));
            }
        });
        Bar { bar: Some(bar) }
    }

    pub fn advance(&self, bytes: u64, games: u64) {
        if let Some(bar) = &self.bar {
            bar.inc(bytes);
            bar.set_message(counted(games, "game"));
        }
    }

    /// Takes the bar off the screen while `write` runs.
    pub fn suspend(&self, write: impl FnOnce()) {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// Prints a file's text as it is, unless a terminal could take some of it for commands.
pub(super) fn print_text(text: &[u8]) {
    if !io::stdout().is_terminal() {
        return print(text, Status::Ok);
    }
    for line in crate::source::decode(text).lines() {
        print(format!("{}\n", crate::report::printable(line)).as_bytes(), Status::Ok);
    }
}
