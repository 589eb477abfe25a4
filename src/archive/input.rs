//! Where games come from.

use std::io::Read;
use std::path::{Path, PathBuf};

use crate::formats::{Format, files_in, is_packed};

/// Files, folders, streams and text to read games from. A path converts into one, and several collect
/// into one. The default is empty.
///
/// ```
/// use plyscript::{Format, Input, Interpreter};
///
/// let stream = std::io::Cursor::new("[Event \"Cup\"] 1. f5 d6 *");
/// let all: Input = [Input::reader("cup", stream), Input::bytes("club", "f5f6").format(Format::Transcript)].into_iter().collect();
/// assert_eq!(Interpreter::new().check(all).games(), 2);
/// ```
#[derive(Default, derive_more::Debug)]
#[debug("Input")]
pub struct Input<'a>(pub(crate) Vec<(InputPlace<'a>, Option<Format>)>);

pub(crate) enum InputPlace<'a> {
    /// A file or a folder.
    Path(PathBuf),
    Stream(String, Box<dyn Read + Send + 'a>),
    /// Never a container, and it has no folder, so no reader can open a file beside it.
    Bytes(String, &'a [u8]),
    /// They may be packed, and each finds the others beside it.
    Files(&'a [(&'a str, &'a [u8])]),
    Position(String),
    StandardInput,
}

impl<'a> Input<'a> {
    /// A stream of any length, which may be packed as gzip, bzip2, zip or tar. Faults call it `name`.
    pub fn reader(name: &str, reader: impl Read + Send + 'a) -> Input<'a> {
        Input(vec![(InputPlace::Stream(name.to_owned(), Box::new(reader)), None)])
    }

    /// The process's standard input, which faults call `-`. If it comes from a file, that file is not replaced.
    pub fn standard_input() -> Input<'a> {
        Input(vec![(InputPlace::StandardInput, None)])
    }

    /// Uncompressed text or bytes in memory. Faults call them `name`.
    pub fn bytes(name: &str, bytes: &'a (impl AsRef<[u8]> + ?Sized)) -> Input<'a> {
        Input(vec![(InputPlace::Bytes(name.to_owned(), bytes.as_ref()), None)])
    }

    /// Files in memory, each with its name, read as if they lay in one folder. They may be packed, and a WTHOR
    /// archive finds its name files among them.
    pub fn files(files: &'a [(&'a str, &'a [u8])]) -> Input<'a> {
        Input(vec![(InputPlace::Files(files), None)])
    }

    /// A bare position, as `--position` takes it: its cells, then the side to move.
    pub fn position(text: &str) -> Input<'a> {
        Input(vec![(InputPlace::Position(text.to_owned()), None)])
    }

    /// Names the format, where none has been named yet. Otherwise it is detected.
    #[must_use]
    pub fn format(mut self, format: Format) -> Input<'a> {
        self.0.iter_mut().for_each(|(_, own)| *own = own.or(Some(format)));
        self
    }

    /// The files and folders that it names, each with the format that is named for it.
    pub(crate) fn paths(&self) -> impl Iterator<Item = (&Path, Option<Format>)> {
        self.0.iter().filter_map(|(place, format)| match place {
            InputPlace::Path(path) => Some((path.as_path(), *format)),
            _ => None,
        })
    }

    pub(crate) fn has_standard_input(&self) -> bool {
        self.0.iter().any(|(place, _)| matches!(place, InputPlace::StandardInput))
    }

    /// A copy of the parts that can be read twice, which a stream or a pipe cannot.
    pub(crate) fn rereadable(&self) -> Input<'a> {
        let copy = |place: &InputPlace<'a>| match place {
            InputPlace::Path(path) => {
                (path.is_file() || path.is_dir()).then(|| InputPlace::Path(path.clone()))
            }
            InputPlace::Bytes(name, bytes) => Some(InputPlace::Bytes(name.clone(), bytes)),
            InputPlace::Files(files) => Some(InputPlace::Files(files)),
            InputPlace::Position(text) => Some(InputPlace::Position(text.clone())),
            InputPlace::Stream(..) | InputPlace::StandardInput => None,
        };
        Input(self.0.iter().filter_map(|(place, format)| Some((copy(place)?, *format))).collect())
    }

    /// How many bytes [`Notice::Progress`](crate::Notice::Progress) will come to, if it is all plain files.
    pub fn size(&self) -> Option<u64> {
        let size = |path: &Path| {
            path.metadata().ok().filter(|file| file.is_file() && !is_packed(path)).map(|file| file.len())
        };
        let sizes = self.0.iter().map(|(place, _)| match place {
            InputPlace::Path(path) if path.is_dir() => {
                files_in(path, |name| Format::of_file(name).is_some()).flatten().map(|file| size(&file)).sum()
            }
            InputPlace::Path(path) => size(path),
            _ => None,
        });
        sizes.sum()
    }
}

/// A file in any format, or every file with a known extension under a folder.
impl<P: AsRef<Path>> From<P> for Input<'_> {
    fn from(path: P) -> Self {
        Input(vec![(InputPlace::Path(path.as_ref().to_owned()), None)])
    }
}

impl<'a> FromIterator<Input<'a>> for Input<'a> {
    fn from_iter<I: IntoIterator<Item = Input<'a>>>(inputs: I) -> Input<'a> {
        Input(inputs.into_iter().flat_map(|input| input.0).collect())
    }
}
