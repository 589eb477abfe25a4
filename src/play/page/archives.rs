//! The archives that pages have opened. Each is held as its files' bytes, and read again for each question.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;

use serde::{Deserialize, Serialize};

use super::game_list::{FoundGame, GameList, GameRow};
use super::upload::Upload;
use super::{Page, PageText};
use crate::archive::{Input, Selection};
use crate::formats::{Annotations, Record};
use crate::game::{FaultReport, Game, GameRun};
use crate::interpreter::{ErrorKind, Interpreter, Notice, Visit};
use crate::language::{Audience, Status, describe};
use crate::picture::IndexEntry;
use crate::rules::{Move, Position};
use crate::stats::{Grouping, ReplyData};
use crate::text::{counted, printable};

/// Opening one more closes the one that was used longest ago, which bounds memory.
const MOST_OPEN: usize = 3;
const ROWS_AT_A_TIME: usize = 50;
const MOST_NOTICES: usize = 4;

/// The archives that are open on the pages of one server.
#[derive(Default, derive_more::Debug)]
#[debug("Archives")]
pub struct Archives(Mutex<VecDeque<Arc<Archive>>>);

struct Archive {
    /// It cannot be guessed, and is not that of an archive which an earlier server had.
    id: String,
    upload: Upload,
    reading: Mutex<Reading>,
}

/// What has been read of an archive so far.
#[derive(Default)]
struct Reading {
    list: GameList,
    bytes: u64,
    faulty: u64,
    /// The first remark of each kind, with that kind.
    notices: Vec<(&'static str, String)>,
    is_done: bool,
}

/// A question for [`Page::browse`].
#[derive(Deserialize)]
pub struct ArchiveRequest {
    archive: String,
    #[serde(flatten)]
    question: Question,
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Question {
    List {
        search: String,
        from: usize,
    },
    /// The game at this place in the list, as a script.
    Game {
        index: usize,
    },
    /// What was played from the position after these moves of the page's own game, which goes on with `next`.
    Replies {
        subject: PageText,
        moves: Vec<String>,
        next: Option<String>,
    },
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ArchiveAnswer {
    /// It is null if no archive was opened, or if it has been closed.
    archive: Option<String>,
    text: Option<String>,
    listing: Option<Listing>,
    replies: Vec<ReplyData>,
    notices: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Listing {
    rows: Vec<GameRow>,
    matching: usize,
    games: usize,
    faulty: u64,
    is_done: bool,
    /// From 0 to 1, if the size is known.
    progress: Option<f64>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn refusal(reason: &str) -> ArchiveAnswer {
    ArchiveAnswer { notices: vec![printable(reason).into_owned()], ..ArchiveAnswer::default() }
}

impl Page {
    /// Takes the files that a person has opened. A short text is given back for the editor. Anything else joins
    /// the `archives`, and is read in the background.
    pub fn open(archives: &Archives, upload: Vec<u8>) -> impl Serialize + use<> {
        let upload = match Upload::of(upload) {
            Ok(upload) => upload,
            Err(reason) => return refusal(&reason),
        };
        if let Some(text) = upload.editable_text() {
            return ArchiveAnswer { text: Some(text), ..ArchiveAnswer::default() };
        }
        let id = format!("{:016x}", RandomState::new().hash_one(()));
        let archive = Arc::new(Archive { id: id.clone(), upload, reading: Mutex::default() });
        let mut open = locked(&archives.0);
        open.push_front(Arc::clone(&archive));
        if open.len() > MOST_OPEN
            && let Some(oldest) = open.pop_back()
        {
            oldest.upload.reader.canceller().cancel();
        }
        match thread::Builder::new().stack_size(Interpreter::STACK_BYTES).spawn(move || archive.read()) {
            Ok(_) => ArchiveAnswer { archive: Some(id), ..ArchiveAnswer::default() },
            Err(_) => refusal("the server is too busy to read it"),
        }
    }

    /// Lists the games of an open archive, gives one of them, or counts the replies from a position.
    pub fn browse(&self, archives: &Archives, request: &ArchiveRequest) -> impl Serialize + use<> {
        let Some(archive) = archives.find(&request.archive) else {
            return refusal("the server no longer has this archive; open it again");
        };
        let reader = archive.upload.reader.clone().cancelled_by(self.canceller());
        let answer = match &request.question {
            Question::List { search, from } => archive.listing(search, *from),
            Question::Game { index } => archive.game(reader, *index),
            Question::Replies { subject, moves, next } => {
                match subject.position_after(moves, &self.interpreter) {
                    Some((position, _)) => archive.replies(reader, &position, next.as_deref()),
                    None => ArchiveAnswer::default(),
                }
            }
        };
        ArchiveAnswer { archive: Some(archive.id.clone()), ..answer }
    }
}

impl Archives {
    fn find(&self, id: &str) -> Option<Arc<Archive>> {
        let mut open = locked(&self.0);
        let place = open.iter().position(|archive| archive.id == id)?;
        open.make_contiguous()[..=place].rotate_right(1);
        open.front().cloned()
    }
}

impl Archive {
    fn read(&self) {
        let find = |visit: &mut Visit, found: &mut Vec<FoundGame>| {
            let run = visit.run();
            let entry =
                run.played().map(|(program, trace)| IndexEntry::of(program, trace)).unwrap_or_default();
            let fault =
                run.trace.faults.first().map(|fault| describe(fault, run.program(), Audience::Page).message);
            let source = run.game.source;
            let fault = printable(&fault.unwrap_or_default()).into_owned();
            found.push(FoundGame { file: source.file.to_owned(), number: source.number, entry, fault });
            Some(Status::Ok)
        };
        let take = |found: Vec<FoundGame>| {
            let mut reading = locked(&self.reading);
            reading.faulty += found.iter().filter(|game| !game.fault.is_empty()).count() as u64;
            for game in found {
                reading.list.add(game);
            }
            if !reading.list.is_full() {
                return ControlFlow::Continue(());
            }
            let games = counted(reading.list.len() as u64, "game");
            let notice = format!("only the first {games} are listed; `plyscript convert` can select others");
            reading.notices.insert(0, ("full", notice));
            ControlFlow::Break(())
        };
        let notify = |notice| locked(&self.reading).note(notice);
        // With no game at all there is a fault in its place, so the tally says nothing more.
        let _ = self.upload.reader.scan(Input::files(&self.upload.files()), find, notify, take);
        locked(&self.reading).is_done = true;
    }

    fn listing(&self, search: &str, from: usize) -> ArchiveAnswer {
        let Reading { list, bytes, faulty, notices, is_done } = &*locked(&self.reading);
        let matching: Vec<usize> = list.matching(search).collect();
        let listing = Listing {
            rows: matching.iter().skip(from).take(ROWS_AT_A_TIME).map(|&index| list.row(index)).collect(),
            matching: matching.len(),
            games: list.len(),
            faulty: *faulty,
            is_done: *is_done,
            progress: self
                .upload
                .plain_size()
                .map(|size| *bytes as f64 / size as f64)
                .filter(|&share| share <= 1.0),
        };
        let notices = notices.iter().map(|(_, text)| printable(text).into_owned()).collect();
        ArchiveAnswer { listing: Some(listing), notices, ..ArchiveAnswer::default() }
    }

    fn game(&self, reader: Interpreter, index: usize) -> ArchiveAnswer {
        let source =
            locked(&self.reading).list.source_of(index).map(|(file, number)| (file.to_owned(), number));
        let Some((file, number)) = source else { return refusal("the archive has no such game") };
        let find = |mut visit: Visit| {
            (visit.game.source.file == file && visit.game.source.number == number)
                .then(|| as_text(&visit.run()))
        };
        let reader = reader.select(Selection::new().numbers(number..=number));
        let found = reader.find_map(Input::files(&self.upload.files()), find);
        found.unwrap_or_else(|| {
            refusal("time ran out before the game was found; `plyscript convert` can select it")
        })
    }

    /// A reply that is the same as `next` but for the position's symmetry takes that name, so that it is a step forward.
    fn replies(&self, reader: Interpreter, position: &Position, next: Option<&str>) -> ArchiveAnswer {
        let reader = reader.select(Selection::new().through(*position));
        let form_after =
            |name: &str| Some(position.play(Move::Place(position.rules().square(name)?)).ok()?.canonical().0);
        let renamed = |mut reply: ReplyData| {
            if let Some(next) =
                next.filter(|&next| form_after(next).is_some() && form_after(next) == form_after(&reply.name))
            {
                reply.name = next.to_owned();
            }
            reply
        };
        match reader.stats(Input::files(&self.upload.files()), &Grouping::Reply, drop) {
            Ok(stats) => ArchiveAnswer {
                replies: stats.replies().into_iter().map(renamed).collect(),
                ..ArchiveAnswer::default()
            },
            Err(error) if error.kind() == ErrorKind::NothingSelected => ArchiveAnswer::default(),
            Err(_) => refusal("time ran out; `plyscript stats --through` has no limit"),
        }
    }
}

impl Reading {
    fn note(&mut self, notice: Notice) {
        match notice {
            Notice::Progress { bytes, .. } => self.bytes += bytes,
            Notice::Remark { text, kind, .. }
                if self.notices.len() < MOST_NOTICES
                    && self.notices.iter().all(|(known, _)| *known != kind) =>
            {
                self.notices.push((kind, text));
            }
            _ => {}
        }
    }
}

/// A game that could be read becomes a script, with any illegal move. Any other keeps its own text, to be mended.
fn as_text(run: &GameRun) -> ArchiveAnswer {
    let text = match run.played().filter(|_| run.game.script().is_none()) {
        Some((program, trace)) => {
            let program = Record::of(program, trace).as_played(&Annotations::default());
            Some(Game::built("text", program, None).text().to_owned())
        }
        None => run.game.source.text.filter(|text| !text.is_empty()).map(str::to_owned),
    };
    if text.as_ref().is_some_and(|text| text.len() > Page::LARGEST_REQUEST * 3 / 4) {
        return refusal("the game is too long for this page; `plyscript render` can show it");
    }
    let unread = FaultReport::all_of(*run, Audience::Page).take(1).filter(|_| run.program().is_none());
    let notices = unread.map(|report| printable(&report.description.message).into_owned()).collect();
    ArchiveAnswer { text, notices, ..ArchiveAnswer::default() }
}
