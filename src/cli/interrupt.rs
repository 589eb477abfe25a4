//! What must not outlive the program when it is cut short: temporary files, and engines.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

/// 128 plus the number of SIGINT, as shells report it.
pub(super) const INTERRUPTED: i32 = 130;

fn temporary_files() -> MutexGuard<'static, Vec<PathBuf>> {
    static FILES: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
    FILES.lock().unwrap_or_else(PoisonError::into_inner)
}

/// From now on, Ctrl-C tidies up first.
pub(super) fn watch() {
    static HANDLER: Once = Once::new();
    // A command that handles Ctrl-C itself keeps its own handler.
    HANDLER.call_once(|| drop(ctrlc::set_handler(|| exit(INTERRUPTED))));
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
