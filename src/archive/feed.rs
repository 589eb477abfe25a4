//! Opens each input in turn, and cuts it into tasks.

use std::cell::RefCell;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use encoding_rs::Encoding;

use super::pipeline::Progress;
use super::{Input, InputPlace, Plan, Remarked};
use crate::formats::{
    self, Batch, Cutter, Format, NameCache, Opened, Reader, Siblings, Stream, Unopened, Unpacker,
    binary_format, detect_at_once, files_in, is_game_file, is_name_file, open_format, open_position, wthor,
};
use crate::language::{FileFlaw, RawFault, ReadError, Remark};
use crate::text::{Origin, Span};

/// How much of a file's start decides its format and its layout.
const HEAD_BYTES: usize = 32 << 10;

pub(super) struct OpenFile {
    pub name: String,
    pub format: Format,
    pub reader: Box<dyn Reader>,
    /// What the whole file was turned into UTF-8 from, if it or the user says.
    pub encoding: Option<&'static Encoding>,
    /// The file on disk that it is, or lies in.
    pub path: Option<PathBuf>,
}

pub(super) enum Task {
    Games(Arc<OpenFile>, Batch),
    /// A fault of the file itself, which is reported as one invalid game.
    Broken {
        name: String,
        number: u64,
        origin: Origin,
        format: Option<Format>,
        fault: RawFault,
    },
    /// It has no games, and only carries its progress to the sink in order.
    Nothing,
}

pub(super) struct Feed<'a> {
    plan: &'a Plan,
    names: NameCache,
    /// The file on disk that is being read.
    path: Option<PathBuf>,
    /// The games are coming through standard input, and someone may be waiting for the answer to each.
    is_live: bool,
    /// How many games make a task of a good size, going by the tasks so far.
    batch_games: &'a AtomicUsize,
    /// Takes each task, and how many bytes of input it stands for.
    send: &'a mut dyn FnMut(Task, Progress) -> Flow,
}

type Flow = ControlFlow<()>;

impl<'a> Feed<'a> {
    pub fn new(
        plan: &'a Plan,
        batch_games: &'a AtomicUsize,
        send: &'a mut dyn FnMut(Task, Progress) -> Flow,
    ) -> Feed<'a> {
        Feed { plan, names: NameCache::default(), path: None, is_live: false, batch_games, send }
    }

    pub fn all(&mut self, input: Input) -> Flow {
        input.0.into_iter().try_for_each(|(place, format)| match place {
            InputPlace::Path(path) if path.is_dir() => self.folder(&path, format),
            InputPlace::Path(path) => self.on_disk(&path, format),
            InputPlace::Stream(name, reader) => self.container(&name, Unopened::Stream(reader), format),
            InputPlace::StandardInput => {
                self.is_live = true;
                let flow = self.container("-", Unopened::Stream(Box::new(std::io::stdin())), format);
                self.is_live = false;
                flow
            }
            InputPlace::Bytes(name, bytes) => self.file(&name, Stream::new(bytes), Siblings::None, format),
            InputPlace::Files(files) => self.unpacked(format, |unpacker| unpacker.open_held("", files, 0)),
            InputPlace::Position(text) => {
                let opened = open_position(self.plan.reading.rules);
                self.games("--position", Format::Obf, (Stream::new(text.as_bytes()), None), opened)
            }
        })
    }

    fn folder(&mut self, folder: &Path, format: Option<Format>) -> Flow {
        let unknown = UnknownFiles::default();
        let mut files = files_in(folder, |name| unknown.admits(name)).peekable();
        if files.peek().is_none() {
            let fault = FileFlaw::EmptyFolder.at(Span::default());
            return self.broken(&folder.to_string_lossy(), 1, Origin::START, None, fault);
        }
        files.try_for_each(|file| match file {
            Ok(path) => self.on_disk(&path, format),
            Err((path, error)) => self.unreadable(&path.to_string_lossy(), 1, Origin::START, error),
        })?;
        self.tell_of(&unknown)
    }

    fn on_disk(&mut self, path: &Path, format: Option<Format>) -> Flow {
        self.path = Some(path.to_owned());
        let flow = self.container(&path.to_string_lossy(), Unopened::File(path), format);
        self.path = None;
        flow
    }

    fn container(&mut self, name: &str, unopened: Unopened, format: Option<Format>) -> Flow {
        self.unpacked(format, |unpacker| unpacker.open_each(name, unopened))
    }

    /// Reads each file that `open` finds.
    fn unpacked(&mut self, format: Option<Format>, open: impl FnOnce(&mut Unpacker) -> Flow) -> Flow {
        let unknown = UnknownFiles::default();
        open(&mut Unpacker {
            wanted: &|name| unknown.admits(name),
            visit: &mut |name, opened| match opened {
                Ok((stream, siblings)) => self.file(name, stream, siblings, format),
                Err(error) => self.unreadable(name, 1, Origin::START, error),
            },
        })?;
        self.tell_of(&unknown)
    }

    fn tell_of(&mut self, unknown: &UnknownFiles) -> Flow {
        match unknown.0.take() {
            Some(remarked) => {
                (self.send)(Task::Nothing, Progress { remarks: vec![remarked], ..Progress::default() })
            }
            None => Flow::Continue(()),
        }
    }

    fn file(
        &mut self,
        name: &str,
        mut stream: Stream,
        mut siblings: Siblings,
        format: Option<Format>,
    ) -> Flow {
        let options = &self.plan.reading;
        if self.is_live
            && name == "-"
            && let Some(format) = detect_at_once(&mut stream, format, options)
            && let Ok(opened) = open_format(format, stream.arrived(), false, options, || {
                unreachable!("it is a format of text")
            })
        {
            return self.games(name, format, (stream, None), opened);
        }
        self.is_live = false;
        let is_binary = format.or_else(|| Format::of_file(name)).is_some_and(Format::is_binary);

        let is_binary =
            is_binary || format.is_none() && binary_format(stream.peek(wthor::HEADER_BYTES)).is_some();
        let (mut stream, encoding) =
            if is_binary { (stream, None) } else { stream.decoded(options.encoding) };
        let head = stream.peek(HEAD_BYTES);
        let head = &head[..head.len().min(HEAD_BYTES)];
        let format = format.map_or_else(|| formats::detect(head, name, options), Ok);
        let as_wthor = || wthor::open(head, name, &mut siblings, &mut self.names);
        let known = format.as_ref().ok().copied();
        let open = |format| Ok((format, open_format(format, head, encoding.is_some(), options, as_wthor)?));
        match format.and_then(open) {
            Ok((format, opened)) => self.games(name, format, (stream, encoding), opened),
            Err(fault) => match stream.take_error() {
                Some(error) => self.unreadable(name, 1, Origin::START, error.into()),
                None => self.broken(name, 1, Origin::START, known, fault),
            },
        }
    }

    fn games(
        &mut self,
        name: &str,
        format: Format,
        (stream, encoding): (Stream, Option<&'static Encoding>),
        opened: Opened,
    ) -> Flow {
        let path = self.path.clone();
        let file =
            Arc::new(OpenFile { name: name.to_owned(), format, reader: opened.reader, encoding, path });
        let mut cutter = Cutter::new(stream, opened.splitter, !format.is_binary());
        cutter.is_live = self.is_live;
        let mut remark =
            opened.remark.map(|remark| Remarked { file: name.to_owned(), game: None, remark, count: 1 });
        // Start small: in a file of a few slow games, each should go to its own thread.
        let mut games = 1;
        let mut counted_bytes = 0;
        loop {
            let mut batch = cutter.next_batch(games);
            if batch.pieces.is_empty() {
                break;
            }
            batch.pieces.retain(|piece| self.plan.selection.wants_number(piece.number));
            let bytes = cutter.origin().offset - counted_bytes;
            let progress = Progress {
                bytes,
                opens_file: counted_bytes == 0,
                remarks: remark.take().into_iter().collect(),
                has_comments: cutter.has_passed_comments(),
            };
            counted_bytes += bytes;
            (self.send)(Task::Games(Arc::clone(&file), batch), progress)?;
            if !self.plan.selection.wants_any_after(cutter.games()) {
                return Flow::Continue(());
            }
            games = (games * 2).min(self.batch_games.load(Ordering::Relaxed));
        }
        if cutter.has_passed_comments() {
            (self.send)(Task::Nothing, Progress { has_comments: true, ..Progress::default() })?;
        }
        let found = cutter.games();
        let end = cutter.origin();
        if let Some(error) = cutter.take_error() {
            return self.unreadable(name, found + 1, end, error);
        }
        match file.reader.finish(found, end.offset) {
            Some(fault) => self.broken(name, found + 1, end, Some(format), fault),
            None if found > 0 => Flow::Continue(()),
            None => self.broken(name, 1, Origin::START, Some(format), FileFlaw::NoGame.at(Span::default())),
        }
    }

    fn unreadable(&mut self, name: &str, number: u64, origin: Origin, error: ReadError) -> Flow {
        let fault = FileFlaw::Unreadable { error, is_rest: number > 1 }.at(Span::default());
        self.broken(name, number, origin, None, fault)
    }

    fn broken(
        &mut self,
        name: &str,
        number: u64,
        origin: Origin,
        format: Option<Format>,
        fault: RawFault,
    ) -> Flow {
        let progress = Progress { opens_file: number == 1, ..Progress::default() };
        (self.send)(Task::Broken { name: name.to_owned(), number, origin, format, fault }, progress)
    }
}

/// Counts the files of a folder or a zip file that are not read.
#[derive(Default)]
struct UnknownFiles(RefCell<Option<Remarked>>);

impl UnknownFiles {
    fn admits(&self, name: &str) -> bool {
        // WTHOR's name files are read with their archives.
        if !is_game_file(name) && !is_name_file(name) {
            let first =
                || Remarked { file: name.to_owned(), game: None, remark: Remark::UnknownFile, count: 0 };
            self.0.borrow_mut().get_or_insert_with(first).count += 1;
        }
        is_game_file(name)
    }
}
