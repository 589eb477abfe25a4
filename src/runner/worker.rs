//! Reads and runs the games of one task after another.

use super::feed::{OpenFile, Task};
use super::{ClosingClaims, Game, Plan};
use crate::fault::{Fault, FaultCode};
use crate::formats::Format;
use crate::interpret::{Replay, replay};
use crate::rules::Rules;
use crate::source::{GAME_BYTES_LIMIT, Piece, Source, Span, decode};
use crate::syntax::Program;

pub(super) struct Worker<'a> {
    plan: &'a Plan,
    program: Program,
    replay: Replay,
    closing: ClosingClaims<'a>,
}

impl<'a> Worker<'a> {
    pub fn new(plan: &'a Plan) -> Worker<'a> {
        let program = Program::new(Rules::REVERSI);
        Worker { plan, program, replay: Replay::new(), closing: ClosingClaims::of(plan) }
    }

    pub fn run(&mut self, task: Task, mut visit: impl FnMut(&Game)) {
        match task {
            Task::Games(file, batch) => {
                let wanted = batch.pieces.iter().take_while(|_| !self.plan.searcher.is_cancelled());
                wanted
                    .for_each(|piece| self.game(&file, piece, &batch.bytes[piece.range.clone()], &mut visit));
            }
            Task::Broken { name, number, origin, format, fault } => {
                let text =
                    (format != Some(Format::Wthor) && fault.code() != FaultCode::Unreadable).then_some("");
                self.invalid(
                    Source { file: &name, number, origin, bytes: &[], text },
                    format,
                    fault,
                    &mut visit,
                );
            }
        }
    }

    fn game(&mut self, file: &OpenFile, piece: &Piece, bytes: &[u8], visit: &mut impl FnMut(&Game)) {
        let text = (file.format != Format::Wthor).then(|| decode(bytes));
        let source = Source {
            file: &file.name,
            number: piece.number,
            origin: piece.origin,
            bytes,
            text: text.as_deref(),
        };
        let read = if piece.oversized {
            Err(too_large(&source))
        } else {
            file.reader.read(&source, &mut self.program)
        };
        if read.is_ok() && !self.plan.selection.wants(&self.program) {
            return;
        }
        if let Err(fault) = read.and_then(|()| self.closing.fit_to(&self.program)) {
            return self.invalid(source, Some(file.format), fault, visit);
        }
        replay(&self.program, self.closing.claims(), self.plan.tools(), &mut self.replay);
        visit(&Game {
            source,
            format: Some(file.format),
            program: Some(&self.program),
            replay: &self.replay,
        });
    }

    fn invalid(
        &mut self,
        source: Source,
        format: Option<Format>,
        fault: Fault,
        visit: &mut impl FnMut(&Game),
    ) {
        self.replay.clear();
        self.replay.faults.push(fault);
        visit(&Game { source, format, program: None, replay: &self.replay });
    }
}

fn too_large(source: &Source) -> Fault {
    let start = source.text.unwrap_or_default().lines().next().unwrap_or_default();
    let message =
        format!("this game has more than {} MiB of text, the limit for one game", GAME_BYTES_LIMIT >> 20);
    Fault::stated(FaultCode::TooLarge, Span::new(0, start.len()), message)
}
