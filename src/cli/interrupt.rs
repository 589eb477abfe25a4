//! Ctrl-C, and what must not outlive the program when it is cut short: temporary files, and engines.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, OnceLock, PoisonError};
use std::time::Duration;

/// 128 plus the number of SIGINT, as shells report it.
pub(super) const INTERRUPTED: i32 = 130;

/// How long Ctrl-C waits for what is known to be printed. Reading a terminal never ends by itself.
const TIME_TO_REPORT: Duration = Duration::from_secs(1);

static CANCEL: OnceLock<Box<dyn Fn() + Send + Sync>> = OnceLock::new();

fn temporary_files() -> MutexGuard<'static, Vec<PathBuf>> {
    static FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, Ctrl-C tidies up first.
pub(super) fn watch() {
    static HANDLER: Once = Once::new();
    let on_ctrl_c = || {
        if let Some(cancel) = CANCEL.get() {
            cancel();
            std::thread::sleep(TIME_TO_REPORT);
        }
        exit(INTERRUPTED)
    };
    // Without a handler Ctrl-C still ends the program, only less tidily.
    HANDLER.call_once(|| drop(ctrlc::set_handler(on_ctrl_c)));
}

/// From now on, Ctrl-C calls `cancel` and leaves the command a moment to report and [`exit`].
pub(super) fn cancel_with(cancel: impl Fn() + Send + Sync + 'static) {
    CANCEL.get_or_init(|| Box::new(cancel));
    watch();
}

pub(super) fn exit(code: i32) -> ! {
    let files = temporary_files();
    files.iter().for_each(|path| drop(std::fs::remove_file(path)));
    crate::engine::stop_all();
    std::process::exit(code)
}

/// While this lives, [`exit`] removes the file.
pub(super) struct Temporary(PathBuf);

impl Temporary {
    pub fn new(path: &Path) -> Temporary {
        watch();
        temporary_files().push(path.to_owned());
        Temporary(path.to_owned())
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        temporary_files().retain(|path| *path != self.0);
    }
}
