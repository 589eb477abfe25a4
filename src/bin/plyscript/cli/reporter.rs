//! Standard error: faults, notes and progress, as far as the user wants them.

use std::collections::HashSet;
use std::io;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use clap::Args;
use indicatif::ProgressBar;
use plyscript::wording::{counted, printable};
use plyscript::{Fault, FaultCode, Input, Interpreter, Notice};

use super::console;
use super::progress::{StepsBar, input_bar, solving_text};

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Faults")]
pub(super) struct FaultOptions {
    /// Show at most N faults, and count the rest
    #[arg(long, value_name = "N", default_value_t = 20)]
    max_faults: usize,
    /// Show each fault as one line: file:line:column: code: message
    #[arg(long)]
    one_line: bool,
}

pub(super) struct Reporter {
    pub options: FaultOptions,
    colour: bool,
    bar: ProgressBar,
    solving: StepsBar,
    games: AtomicU64,
    /// How many have been met, shown or not.
    faults: AtomicU64,
    /// How many of them have been shown.
    shown: AtomicUsize,
    /// These wait for the end of the input, so that they cannot hide a failure.
    undecided: Mutex<Vec<Fault>>,
    hidden_remarks: AtomicU64,
    kinds_of_remark: Mutex<HashSet<&'static str>>,
}

impl Reporter {
    /// Given its input and interpreter, a long run shows its progress.
    pub fn new(options: FaultOptions, run: Option<(&Input, &Interpreter)>) -> Reporter {
        Reporter {
            options,
            colour: console::has_colour(&io::stderr()),
            bar: input_bar(run),
            solving: StepsBar::default(),
            games: 0.into(),
            faults: 0.into(),
            shown: 0.into(),
            undecided: Mutex::default(),
            hidden_remarks: 0.into(),
            kinds_of_remark: Mutex::default(),
        }
    }

    /// How many more faults may be shown.
    pub fn room(&self) -> usize {
        self.options.max_faults.saturating_sub(self.shown.load(Relaxed))
    }

    pub fn count_faults(&self, faults: u64) {
        self.faults.fetch_add(faults, Relaxed);
    }

    pub fn take(&self, notice: Notice) {
        match notice {
            Notice::Fault(fault) => {
                self.count_faults(1);
                match self.undecided.lock() {
                    Ok(mut waiting) if fault.code() == FaultCode::Undecided => {
                        waiting.push(fault);
                        waiting.truncate(self.room());
                    }
                    _ => self.show(&fault),
                }
            }
            Notice::Remark { text, kind, count, .. } => {
                let is_first = self.kinds_of_remark.lock().is_ok_and(|mut kinds| kinds.insert(kind));
                if is_first {
                    self.say(&format!("note: {}", printable(&text)));
                }
                self.hidden_remarks.fetch_add(count - u64::from(is_first), Relaxed);
            }
            Notice::Change(change) => self.say(&printable(&change)),
            Notice::Progress { bytes, games, .. } => {
                self.bar.inc(bytes);
                self.bar.set_message(counted(self.games.fetch_add(games, Relaxed) + games, "game"));
            }
            Notice::EndOfInput => self.close(),
            Notice::Solving { solved, games, empties, time_left, .. } => {
                self.solving.show(solving_text(solved, games, empties, time_left), solved, games);
            }
            _ => {}
        }
    }

    /// Writes to standard output, clear of the progress bar.
    pub fn print(&self, bytes: &[u8]) {
        if !bytes.is_empty() {
            self.bar.suspend(|| console::print(bytes));
        }
    }

    fn show(&self, fault: &Fault) {
        if self.room() > 0 {
            self.say(&if self.options.one_line { fault.to_string() } else { fault.draw(self.colour) });
            self.shown.fetch_add(1, Relaxed);
        }
    }

    fn show_undecided(&self) {
        if let Ok(mut waiting) = self.undecided.lock() {
            for fault in waiting.drain(..) {
                self.show(&fault);
            }
        }
    }

    fn say(&self, text: &str) {
        self.bar.suspend(|| console::note(text));
    }

    fn close(&self) {
        self.bar.finish_and_clear();
        self.show_undecided();
        let notes = self.hidden_remarks.load(Relaxed);
        let faults = self.faults.load(Relaxed);
        if notes > 0 {
            console::note(&format!("{} of the same kind not shown", counted(notes, "more note")));
        }
        if let hidden @ 1.. = faults.saturating_sub(self.shown.load(Relaxed) as u64) {
            console::note(&format!("{} not shown; --max-faults N shows more", counted(hidden, "more fault")));
        }
    }
}

/// A job that stops early tells of no end of the input.
impl Drop for Reporter {
    fn drop(&mut self) {
        self.show_undecided();
    }
}
