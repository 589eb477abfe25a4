//! The first stage: reads the games of one task after another.

use super::Selection;
use super::feed::{OpenFile, Task};
use crate::fault::{Fault, FaultCode, FileFlaw};
use crate::formats::{Format, GAME_BYTES_LIMIT, Piece, ReadGame};
use crate::program::Program;
use crate::rules::Rules;
use crate::search::Cancel;
use crate::text::{Source, Span, decode};

pub(super) struct Worker<'a> {
    selection: &'a Selection,
    program: Program,
}

impl<'a> Worker<'a> {
    pub fn new(selection: &'a Selection) -> Worker<'a> {
        Worker { selection, program: Program::new(Rules::REVERSI) }
    }

    /// Visits each game that is selected or invalid, until `cancel` says to stop.
    pub fn read(&mut self, task: Task, cancel: &Cancel, mut visit: impl FnMut(&ReadGame)) {
        match task {
            Task::Games(file, batch) => {
                for piece in batch.pieces.iter().take_while(|_| !cancel.is_cancelled()) {
                    self.game(&file, piece, &batch.bytes[piece.range.clone()], &mut visit);
                }
            }
            Task::Broken { name, number, origin, format, fault } => {
                let text =
                    (format != Some(Format::Wthor) && fault.code() != FaultCode::Unreadable).then_some("");
                let source = Source { file: &name, number, origin, bytes: &[], text };
                visit(&ReadGame { source, format, program: Err(&fault) });
            }
        }
    }

    fn game(&mut self, file: &OpenFile, piece: &Piece, bytes: &[u8], visit: &mut impl FnMut(&ReadGame)) {
        let text = (file.format != Format::Wthor).then(|| decode(bytes));
        let source = Source {
            file: &file.name,
            number: piece.number,
            origin: piece.origin,
            bytes,
            text: text.as_deref(),
        };
        let read = if piece.oversized {
            Err(too_long(&source))
        } else {
            file.reader.read(&source, &mut self.program)
        };
        if read.is_err() || self.selection.wants(&self.program) {
            visit(&ReadGame {
                source,
                format: Some(file.format),
                program: read.as_ref().map(|()| &self.program),
            });
        }
    }
}

fn too_long(source: &Source) -> Fault {
    let start = source.text.unwrap_or_default().lines().next().unwrap_or_default();
    FileFlaw::GameTooLong { limit: GAME_BYTES_LIMIT }.at(Span::new(0, start.len()))
}
