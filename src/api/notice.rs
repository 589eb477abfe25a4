use super::Fault;
use crate::archive::Progress;
use crate::report::remark_text;

/// What a long task has to tell while it runs, in input order.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Notice {
    /// A game or a file has a fault.
    Fault(Fault),
    /// Something was understood, but dropped or guessed.
    Note(String),
    /// A game was repaired, or dropped as a repeat.
    Change(String),
    /// So much more of the input has been dealt with.
    #[non_exhaustive]
    Progress {
        /// Of text, after any decompression.
        bytes: u64,
        /// Of those that were selected.
        games: u64,
    },
    /// All the input has been read.
    EndOfInput,
}

impl Notice {
    /// What there is to tell before the output of a batch of so many games.
    pub(crate) fn of_batch(progress: Progress, games: u64) -> impl Iterator<Item = Notice> {
        let note = progress.remark.map(|(file, remark)| Notice::Note(remark_text(&file, &remark)));
        [Notice::Progress { bytes: progress.bytes, games }].into_iter().chain(note)
    }
}
