//! Progress bars, which are shown only on a terminal.

use std::fmt;
use std::io::{self, IsTerminal};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};
use plyscript::wording::{counted, grouped};
use plyscript::{Input, Interpreter};

use super::console;

/// A run shorter than this shows no bar.
const QUIET_TIME: Duration = Duration::from_millis(500);
const TIME_BETWEEN_LINES: Duration = Duration::from_secs(30);

/// The bar of a run over an input, which also shows how far a long solve has come. It stays hidden if there is
/// no such run, or no terminal.
pub(super) fn input_bar(run: Option<(&Input, &Interpreter)>) -> ProgressBar {
    let Some((input, solver)) = run.filter(|_| io::stderr().is_terminal()) else {
        return ProgressBar::hidden();
    };
    let total = input.size();
    let template = match total {
        Some(_) => "{spinner} [{bar:20}] {percent}% {msg}, {elapsed}{search}",
        None => "{spinner} {msg}, {elapsed}{search}",
    };
    let bar = ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden()).with_message("0 games");
    let solver = solver.clone();
    let search = move |_: &ProgressState, out: &mut dyn fmt::Write| {
        if let Some(so_far) = solver.solve_in_progress() {
            let _ = write!(out, "; {}", so_far.progress());
        }
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.set_style(style.progress_chars("=> ").with_key("search", search));
    // A single long search sends no progress, so the bar appears by the clock.
    let waiting = bar.downgrade();
    std::thread::spawn(move || {
        std::thread::sleep(QUIET_TIME);
        if let Some(bar) = waiting.upgrade().filter(|bar| !bar.is_finished()) {
            bar.set_draw_target(ProgressDrawTarget::stderr());
            bar.enable_steady_tick(Duration::from_millis(100));
        }
    });
    bar
}

/// Progress through a number of slow steps. Where there is no terminal it is a line now and then, since
/// even a log should show why a conversion takes an hour.
#[derive(Default)]
pub(super) struct StepsBar {
    bar: Mutex<Option<ProgressBar>>,
    last_line: Mutex<Option<Instant>>,
}

impl StepsBar {
    /// For work that stops before its last step.
    pub fn clear(self) {
        if let Ok(Some(bar)) = self.bar.into_inner() {
            bar.finish_and_clear();
        }
    }

    pub fn show(&self, text: String, done: u64, all: u64) {
        if io::stderr().is_terminal() {
            let mut open = self.bar.lock().unwrap_or_else(PoisonError::into_inner);
            let bar = open.get_or_insert_with(|| {
                let style =
                    ProgressStyle::with_template("[{bar:20}] {wide_msg}").expect("the template is valid");
                ProgressBar::new(all).with_style(style.progress_chars("=> "))
            });
            bar.set_message(text);
            bar.set_position(done);
            if done == all {
                bar.finish_and_clear();
                *open = None;
            }
        } else if let Ok(mut last_line) = self.last_line.lock()
            && done < all
            // The line after the first step is the first that can tell the time left.
            && (done == 1 || last_line.is_none_or(|time| time.elapsed() >= TIME_BETWEEN_LINES))
        {
            *last_line = Some(Instant::now());
            console::note(&text);
        }
    }
}

/// How far the theoretical scores of a WTHOR archive have come.
pub(super) fn solving_text(solved: u64, games: u64, empties: u32, time_left: Option<Duration>) -> String {
    let left = match time_left.map(|time| time.as_secs() + 1) {
        Some(seconds @ ..120) => format!(", about {seconds} s left"),
        Some(seconds) => format!(", about {} minutes left", grouped(seconds / 60)),
        None => String::new(),
    };
    format!(
        "solving {} at {empties} empty squares for the theoretical score: {} done{left}",
        counted(games, "game"),
        grouped(solved)
    )
}
