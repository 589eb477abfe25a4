//! Ctrl-C and other signals, and what must not outlive the program when it is cut short: temporary files, and engines.

use std::sync::{Once, OnceLock};
use std::time::Duration;

use crate::export::remove_temporary_files;
use crate::search::Cancel;

/// 128 plus the number of SIGINT, as shells report it.
pub(super) const INTERRUPTED: i32 = 130;

/// How long Ctrl-C waits for what is known to be printed. Reading a terminal never ends by itself.
const TIME_TO_REPORT: Duration = Duration::from_secs(1);

static CANCEL: OnceLock<Cancel> = OnceLock::new();

/// From now on, Ctrl-C tidies up first.
pub(super) fn watch() {
    static HANDLER: Once = Once::new();
    let on_ctrl_c = || {
        if let Some(cancel) = CANCEL.get() {
            cancel.cancel();
            std::thread::sleep(TIME_TO_REPORT);
        }
        exit(INTERRUPTED)
    };
    // Without a handler Ctrl-C still ends the program, only less tidily.
    HANDLER.call_once(|| {
        let _ = ctrlc::set_handler(on_ctrl_c);
        #[cfg(unix)]
        watch_termination();
    });
}

/// TERM and HUP tidy up, and then end the program as they would have.
#[cfg(unix)]
fn watch_termination() {
    let watched = [libc::SIGTERM, libc::SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let Ok(mut signals) = signal_hook::iterator::Signals::new(watched) else { return };
    std::thread::spawn(move || {
        if let Some(signal) = signals.forever().next() {
            let _no_more = (remove_temporary_files(), crate::engine::stop_all());
            let _ = signal_hook::low_level::emulate_default_handler(signal);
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

/// From now on, Ctrl-C cancels, and leaves the command a moment to report and [`exit`].
pub(super) fn cancel_with(cancel: Cancel) {
    CANCEL.get_or_init(|| cancel);
    watch();
}

pub(super) fn exit(code: i32) -> ! {
    let _no_more = (remove_temporary_files(), crate::engine::stop_all());
    std::process::exit(code)
}
