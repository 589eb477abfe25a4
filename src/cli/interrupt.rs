//! Ctrl-C, and what must not outlive the program when it is cut short: temporary files, and engines.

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
    HANDLER.call_once(|| drop(ctrlc::set_handler(on_ctrl_c)));
}

/// From now on, Ctrl-C cancels, and leaves the command a moment to report and [`exit`].
pub(super) fn cancel_with(cancel: Cancel) {
    CANCEL.get_or_init(|| cancel);
    watch();
}

pub(super) fn exit(code: i32) -> ! {
    let _no_more_files = remove_temporary_files();
    crate::engine::stop_all();
    std::process::exit(code)
}
