//! Opens each input in turn, and cuts it into tasks.

use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::pipeline::Progress;
use super::{Input, Place, Plan, Remarked};
use crate::fault::{Fault, FileFlaw, ReadError};
use crate::formats::{
    self, Batch, Cutter, Format, NameCache, Opened, Reader, Siblings, Stream, Unopened, extension, files_in,
    open_each, wthor,
};
use crate::text::{Origin, Span};

/// How much of a file's start decides its format and its layout.
const HEAD_BYTES: usize = 32 << 10;

pub(super) struct OpenFile {
    pub name: String,
    pub format: Format,
    pub reader: Box<dyn Reader>,
}

pub(super) enum Task {
    Games(Arc<OpenFile>, Batch),
    /// A fault of the file itself, which is reported as one invalid game.
    Broken {
        name: String,
        number: u64,
        origin: Origin,
        format: Option<Format>,
        fault: Fault,
    },
}

pub(super) struct Feed<'a> {
    pub plan: &'a Plan,
    pub names: NameCache,
    /// How many games make a task of a good size, going by the tasks so far.
    pub batch_games: &'a AtomicUsize,
    /// Takes each task, and how many bytes of input it stands for.
    pub send: &'a mut dyn FnMut(Task, Progress) -> Flow,
}

type Flow = ControlFlow<()>;

impl Feed<'_> {
    pub fn all(&mut self, input: Input) -> Flow {
        input.0.into_iter().try_for_each(|(place, format)| match place {
            Place::Path(path) if path.is_dir() => self.folder(&path, format),
            Place::Path(path) => self.container(&path.to_string_lossy(), Unopened::File(&path), format),
            Place::Stream(name, reader) => self.container(&name, Unopened::Stream(reader), format),
            Place::Bytes(name, bytes) => self.file(&name, Stream::new(bytes), Siblings::None, format),
            Place::Position(text) => {
                let stream = Stream::new(text.as_bytes());
                self.games("--position", Format::Obf, stream, formats::open_position(self.plan.reading.rules))
            }
        })
    }

    fn folder(&mut self, folder: &Path, format: Option<Format>) -> Flow {
        let mut files = files_in(folder, is_known).peekable();
        if files.peek().is_none() {
            let fault = FileFlaw::EmptyFolder.at(Span::default());
            return self.broken(&folder.to_string_lossy(), 1, Origin::START, None, fault);
        }
        files.try_for_each(|file| match file {
            Ok(path) => self.container(&path.to_string_lossy(), Unopened::File(&path), format),
            Err((path, error)) => self.unreadable(&path.to_string_lossy(), 1, Origin::START, error),
        })
    }

    fn container(&mut self, name: &str, unopened: Unopened, format: Option<Format>) -> Flow {
        open_each(name, unopened, is_known, &mut |name, opened| match opened {
            Ok((stream, siblings)) => self.file(name, stream, siblings, format),
            Err(error) => self.unreadable(name, 1, Origin::START, error),
        })
    }

    fn file(
        &mut self,
        name: &str,
        mut stream: Stream,
        mut siblings: Siblings,
        format: Option<Format>,
    ) -> Flow {
        let options = &self.plan.reading;
        let is_binary = format.or_else(|| Format::of_file(name)) == Some(Format::Wthor);

        let is_binary = is_binary || format.is_none() && wthor::has_header(stream.peek(wthor::HEADER_BYTES));
        let (mut stream, is_decoded) =
            if is_binary { (stream, false) } else { stream.decoded(options.encoding) };
        let head = stream.peek(HEAD_BYTES);
        let head = &head[..head.len().min(HEAD_BYTES)];
        let format = format.map_or_else(|| formats::detect(head, name, options), Ok);
        let as_wthor = || wthor::open(head, name, &mut siblings, &mut self.names, options);
        let known = format.as_ref().ok().copied();
        match format
            .and_then(|format| Ok((format, formats::open(format, head, is_decoded, options, as_wthor)?)))
        {
            Ok((format, opened)) => self.games(name, format, stream, opened),
            Err(fault) => match stream.take_error() {
                Some(error) => self.unreadable(name, 1, Origin::START, error.into()),
                None => self.broken(name, 1, Origin::START, known, fault),
            },
        }
    }

    fn games(&mut self, name: &str, format: Format, stream: Stream, opened: Opened) -> Flow {
        let file = Arc::new(OpenFile { name: name.to_owned(), format, reader: opened.reader });
        let mut cutter = Cutter::new(stream, opened.splitter, format != Format::Wthor);
        let mut remark =
            opened.remark.map(|remark| Remarked { file: name.to_owned(), game: None, remark, count: 1 });
        // Start small: in a file of a few slow games, each should go to its own thread.
        let (mut games, mut counted_bytes) = (1, 0);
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
            };
            counted_bytes += bytes;
            (self.send)(Task::Games(Arc::clone(&file), batch), progress)?;
            if !self.plan.selection.wants_any_after(cutter.games()) {
                return Flow::Continue(());
            }
            games = (games * 2).min(self.batch_games.load(Ordering::Relaxed));
        }
        let (found, end) = (cutter.games(), cutter.origin());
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
        fault: Fault,
    ) -> Flow {
        let progress = Progress { bytes: 0, opens_file: number == 1, remarks: Vec::new() };
        (self.send)(Task::Broken { name: name.to_owned(), number, origin, format, fault }, progress)
    }
}

fn is_known(name: &str) -> bool {
    Format::of_file(name).is_some() || extension(name).as_deref() == Some("zip")
}
