//! Delivers the games that `review` and `mine` have made.

use std::path::Path;

use super::reporter::{FaultOptions, Reporter};
use super::{Failure, console, interrupt};
use crate::api::{ConversionReport, Destination};
use crate::fault::Status;
use crate::formats::Format;
use crate::text::printable;

/// The one of `formats` that a file's name asks for.
pub(super) fn format_for(path: &Path, formats: &[Format], advice: &str) -> Result<Format, Failure> {
    let format = Format::of_file(&path.to_string_lossy()).filter(|format| formats.contains(format));
    format.ok_or_else(|| Failure(format!("cannot write {}: {advice}", path.display())))
}

/// Whether what a run with this status has made is only a part of what was asked, and must not take the
/// place of `path`. Input that could not be read may be a slip of the user's, so it costs no older file.
pub(super) fn is_partial(status: Status, path: &Path) -> bool {
    interrupt::has_come() || status == Status::Invalid && path.exists()
}

/// Says where the finished part of the work has gone.
pub(super) fn note_partial(asked_for: &Path, written: &Path) {
    if asked_for != written {
        let [asked_for, written] = [asked_for, written].map(Path::display);
        console::note(&printable(&format!(
            "{asked_for} is left as it was; the work that was finished is in {written}"
        )));
    }
}

/// Writes the `scripts` of a run that has ended with `status`.
pub(super) fn deliver(
    destination: Destination,
    scripts: &str,
    (status, has_lost_comments): (Status, bool),
    faults: FaultOptions,
) -> Result<ConversionReport, Failure> {
    let asked_for = destination.path().to_owned();
    let destination =
        if is_partial(status, &asked_for) { destination.for_partial_work() } else { destination };
    let written = destination.path().to_owned();
    let reporter = Reporter::new(faults, None);
    let report = destination.write(scripts, has_lost_comments, |notice| reporter.take(notice))?;
    if report.written() > 0 {
        note_partial(&asked_for, &written);
    }
    Ok(report)
}
