//! The first stage: reads the games of one task after another.

use encoding_rs::UTF_8;

use super::Plan;
use super::feed::{OpenFile, Task};
use super::selector::{Choice, Selector};
use crate::formats::{Format, GAME_BYTES_LIMIT, Piece, ReadGame};
use crate::interpret::RunContext;
use crate::language::{FaultCode, FileFlaw, Program, RawFault, RecordedResult, Remark};
use crate::search::Cancel;
use crate::text::{Decoded, Source, Span, counted, decode, quoted};

/// The first remark of its kind in some games, and how many there are.
pub(crate) struct Remarked {
    pub file: String,
    /// `None` for the file as a whole.
    pub game: Option<u64>,
    pub remark: Remark,
    pub count: u64,
}

impl Remarked {
    /// Counts it with the first of its kind among `others`, or makes it that first.
    pub fn add_to(self, others: &mut Vec<Remarked>) {
        match others.iter_mut().find(|first| first.remark.kind() == self.remark.kind()) {
            Some(first) => first.count += self.count,
            None => others.push(self),
        }
    }
}

pub(super) struct Worker<'a> {
    plan: &'a Plan,
    pub selector: Selector<'a>,
    program: Program,
    remarks: Vec<Remarked>,
}

impl<'a> Worker<'a> {
    pub fn new(plan: &'a Plan, context: RunContext<'a>) -> Worker<'a> {
        Worker {
            plan,
            selector: Selector::new(&plan.selection, context),
            program: Program::default(),
            remarks: Vec::new(),
        }
    }

    /// Visits each game that is selected or invalid, until `cancel` says to stop. `visit` is no type parameter,
    /// so that this is compiled together with the code that it calls, whichever crate the caller is in.
    pub fn read(&mut self, task: Task, cancel: &Cancel, visit: &mut dyn FnMut(&ReadGame)) -> Vec<Remarked> {
        match task {
            Task::Games(file, batch) => {
                for piece in batch.pieces.iter().take_while(|_| !cancel.is_cancelled()) {
                    self.game(&file, piece, &batch.bytes[piece.range.clone()], visit);
                }
            }
            Task::Broken { name, number, origin, format, fault } => {
                let text = (!format.is_some_and(Format::is_binary) && fault.code() != FaultCode::Unreadable)
                    .then_some("");
                let source = Source { file: &name, number, origin, bytes: &[], text };
                visit(&ReadGame::new(source, format, Err(&fault)));
            }
            Task::Nothing => {}
        }
        std::mem::take(&mut self.remarks)
    }

    fn game(&mut self, file: &OpenFile, piece: &Piece, bytes: &[u8], visit: &mut dyn FnMut(&ReadGame)) {
        let decoded = (!file.format.is_binary()).then(|| decode_game(file, piece, bytes));
        let source = Source {
            file: &file.name,
            number: piece.number,
            origin: piece.origin,
            bytes,
            text: decoded.as_ref().map(|decoded| &*decoded.text),
        };
        let mut read = if piece.oversized {
            Err(too_long(&source))
        } else if let Some((span, encoding)) = decoded.as_ref().and_then(|decoded| decoded.misfit) {
            Err(FileFlaw::Undecodable(encoding.name()).at(span))
        } else {
            file.reader.read(&source, &mut self.program)
        };
        if read.is_ok() {
            match self.selector.judge(&mut self.program) {
                Choice::Rejected => return,
                Choice::Doubtful if !self.plan.keeps_doubtful_games => {
                    return note(&mut self.remarks, &source, &Remark::IllegalBeforePosition);
                }
                Choice::LacksTag(name) => {
                    return note(&mut self.remarks, &source, &Remark::NothingToCompare(name.to_owned()));
                }
                Choice::Faulty(fault) => read = Err(fault),
                Choice::Selected | Choice::Doubtful => {
                    self.plan.reading.tags.iter().for_each(|(name, value)| self.program.set_tag(name, value));
                    self.add_remarks(&source, file.format)
                }
            }
        }
        let program = read.as_ref().map(|()| &self.program);
        let names = file.reader.name_files();
        visit(&ReadGame { source, format: Some(file.format), program, names, path: file.path.as_deref() });
    }

    /// Those that hold for every format, and then all of the game's.
    #[inline]
    fn add_remarks(&mut self, source: &Source, format: Format) {
        let program = &mut self.program;
        let options = &self.plan.reading;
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
        if let Some(komi) = program.unreadable_komi() {
            program.remark(Remark::UnreadableKomi(komi.to_owned()));
        }
        program.remarks.iter().for_each(|remark| note(&mut self.remarks, source, remark));
    }
}

#[inline]
fn decode_game<'a>(file: &OpenFile, piece: &Piece, bytes: &'a [u8]) -> Decoded<'a> {
    match file.encoding {
        None => decode(bytes, file.reader.declared_encoding(bytes, piece.origin.offset).unwrap_or(UTF_8)),
        Some(encoding) if encoding == UTF_8 => decode(bytes, UTF_8),
        // The file was turned into UTF-8 as it was read, so that it could be cut into games.
        Some(encoding) => decode(bytes, UTF_8).marked_by(encoding),
    }
}

fn note(remarks: &mut Vec<Remarked>, source: &Source, remark: &Remark) {
    Remarked { file: source.file.to_owned(), game: Some(source.number), remark: remark.clone(), count: 1 }
        .add_to(remarks);
}

fn too_long(source: &Source) -> RawFault {
    let start = source.text.unwrap_or_default().lines().next().unwrap_or_default();
    FileFlaw::GameTooLong { limit: GAME_BYTES_LIMIT }.at(Span::new(0, start.len()))
}

pub(crate) fn located_remark(Remarked { file, game, remark, count }: &Remarked) -> String {
    let place = game.map_or_else(|| file.clone(), |number| format!("{file}, game {number}"));
    let example = if *count == 1 { place.clone() } else { format!("such as {place}") };
    match remark {
        Remark::UnknownFile => {
            format!(
                "passed over {} of no known extension ({example}); to read one, name it",
                counted(*count, "file")
            )
        }
        Remark::NothingToCompare(tag) => {
            format!("left out {} with no {} to compare ({example})", counted(*count, "game"), quoted(tag))
        }
        _ => format!("{place}: {remark}"),
    }
}
