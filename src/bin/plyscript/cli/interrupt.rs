//! Ctrl-C and other signals, and what must not outlive the program when it is cut short: temporary files, and engines.

use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Once, OnceLock};
use std::time::Duration;

use plyscript::Cancel;

use super::console;

/// 128 plus the number of SIGINT, as shells report it.
pub(super) const INTERRUPTED: i32 = 130;

/// How long an interrupt waits for what is known to be printed, or to be saved. Reading a terminal never
/// ends by itself.
pub(super) const TIME_TO_REPORT: Duration = Duration::from_secs(1);
pub(super) const TIME_TO_SAVE: Duration = Duration::from_secs(5);

static CANCEL: OnceLock<(Cancel, Duration)> = OnceLock::new();
/// TERM or HUP, once one has come. It is 0 after Ctrl-C.
static SIGNAL: AtomicI32 = AtomicI32::new(0);

/// From now on, an interrupt tidies up first.
pub(super) fn watch() {
    static HANDLER: Once = Once::new();
    // Without a handler Ctrl-C still ends the program, only less tidily.
    HANDLER.call_once(|| {
        let _ = ctrlc::set_handler(on_interrupt);
        #[cfg(unix)]
        watch_termination();
    });
}

fn on_interrupt() {
    if let Some((cancel, patience)) = CANCEL.get() {
        cancel.cancel();
        std::thread::sleep(*patience);
    }
    end_as_interrupted()
}

#[cfg(unix)]
fn watch_termination() {
    let watched = [libc::SIGTERM, libc::SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(watched) else { return };
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            SIGNAL.store(signal, Relaxed);
            on_interrupt();
        }
    });
}

/// As HUP is under `nohup`.
#[cfg(unix)]
#[allow(unsafe_code)]
fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in the old one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0 && action.sa_sigaction == libc::SIG_IGN
    }
}

/// From now on, an interrupt cancels, and leaves the command so long to call [`end_if_interrupted`].
pub(super) fn cancel_with(cancel: Cancel, patience: Duration) {
    CANCEL.get_or_init(|| (cancel, patience));
    watch();
}

pub(super) fn has_come() -> bool {
    CANCEL.get().is_some_and(|(cancel, _)| cancel.is_cancelled())
}

pub(super) fn end_if_interrupted() {
    if has_come() {
        console::note("interrupted");
        end_as_interrupted();
    }
}

/// TERM and HUP end the program as they would have, once it has tidied up.
fn end_as_interrupted() -> ! {
    let _no_more = plyscript::abandon_work();
    #[cfg(unix)]
    if let signal @ 1.. = SIGNAL.load(Relaxed) {
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
    std::process::exit(INTERRUPTED)
}

pub(super) fn exit(code: i32) -> ! {
    let _no_more = plyscript::abandon_work();
    std::process::exit(code)
}
