//! The first stage: reads the games of one task after another.

use super::Plan;
use super::feed::{OpenFile, Task};
use super::selector::Selector;
use super::through::Meeting;
use crate::fault::{Fault, FaultCode, FileFlaw};
use crate::formats::{Format, GAME_BYTES_LIMIT, Piece, ReadGame};
use crate::interpret::Tools;
use crate::program::{Program, RecordedResult, Remark};
use crate::rules::Rules;
use crate::search::Cancel;
use crate::text::{Source, Span};

/// The first remark of its kind in some games, and how many there are.
pub(crate) struct Remarked {
    pub file: String,
    /// `None` for the file as a whole.
    pub game: Option<u64>,
    pub remark: Remark,
    pub count: u64,
}

pub(super) struct Worker<'a> {
    plan: &'a Plan,
    pub selector: Selector<'a>,
    program: Program,
    remarks: Vec<Remarked>,
}

impl<'a> Worker<'a> {
    pub fn new(plan: &'a Plan, tools: Tools<'a>) -> Worker<'a> {
        Worker {
            plan,
            selector: Selector::new(&plan.selection, tools),
            program: Program::new(Rules::REVERSI),
            remarks: Vec::new(),
        }
    }

    /// Visits each game that is selected or invalid, until `cancel` says to stop.
    pub fn read(&mut self, task: Task, cancel: &Cancel, mut visit: impl FnMut(&ReadGame)) -> Vec<Remarked> {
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
                visit(&ReadGame { source, format, program: Err(&fault), names: None });
            }
        }
        std::mem::take(&mut self.remarks)
    }

    fn game(&mut self, file: &OpenFile, piece: &Piece, bytes: &[u8], visit: &mut impl FnMut(&ReadGame)) {
        let text = (file.format != Format::Wthor).then(|| file.reader.decode(bytes));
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
        if read.is_ok() {
            match self.selector.judge(&mut self.program) {
                Meeting::Missed => return,
                Meeting::Unknown if !self.plan.keeps_doubtful_games => {
                    return note(&mut self.remarks, &source, &Remark::IllegalBeforePosition);
                }
                Meeting::Reached | Meeting::Unknown => {}
            }
            self.add_remarks(&source, file.format);
        }
        let program = read.as_ref().map(|()| &self.program);
        visit(&ReadGame { source, format: Some(file.format), program, names: file.reader.name_files() });
    }

    /// Those that hold for every format, and then all of the game's.
    #[inline]
    fn add_remarks(&mut self, source: &Source, format: Format) {
        let (program, options) = (&mut self.program, &self.plan.reading);
        if let Some(given) =
            options.rules.filter(|&given| given != program.rules && !program.rules.bears_out(given))
        {
            program.remark(Remark::OtherRules { given, used: program.rules });
        }
        if !matches!(format, Format::Script | Format::Wthor)
            && let Some(result) =
                program.tags.get("result").filter(|result| !RecordedResult::is_known(result))
        {
            program.remark(Remark::UncheckedResult(result.to_owned()));
        }
        if let Some(encoding) =
            options.encoding.filter(|_| source.text.is_some_and(|text| text.contains('\u{fffd}')))
        {
            program.remark(Remark::Undecodable(encoding.name()));
        }
        program.remarks.iter().for_each(|remark| note(&mut self.remarks, source, remark));
    }
}

fn note(remarks: &mut Vec<Remarked>, source: &Source, remark: &Remark) {
    match remarks.iter_mut().find(|first| first.remark.kind() == remark.kind()) {
        Some(first) => first.count += 1,
        None => remarks.push(Remarked {
            file: source.file.to_owned(),
            game: Some(source.number),
            remark: remark.clone(),
            count: 1,
        }),
    }
}

fn too_long(source: &Source) -> Fault {
    let start = source.text.unwrap_or_default().lines().next().unwrap_or_default();
    FileFlaw::GameTooLong { limit: GAME_BYTES_LIMIT }.at(Span::new(0, start.len()))
}
