//! The files that a person has opened, as the page sends them.

use std::ops::Range;
use std::path::Path;

use serde::Deserialize;

use super::Page;
use super::document::Document;
use crate::formats::{Format, is_packed};
use crate::game::Fault;
use crate::interpreter::Interpreter;
use crate::text::{Editable, quoted};

/// A longer text would make the editor slow, so it is listed as an archive.
const LONGEST_EDITED_FILE: usize = 256 << 10;

/// The first line of the request, which the bytes of each file follow.
#[derive(Deserialize)]
struct Head {
    /// Each with its name and its length.
    files: Vec<(String, usize)>,
    encoding: Option<String>,
    rules: Option<String>,
}

pub(super) struct Upload {
    body: Vec<u8>,
    files: Vec<(String, Range<usize>)>,
    /// It reads the files with the encoding and the rules that the person has named.
    pub reader: Interpreter,
}

impl Upload {
    /// The error is for the person.
    pub fn of(body: Vec<u8>) -> Result<Upload, String> {
        let malformed = || "the files did not arrive whole".to_owned();
        let mut end = body.iter().position(|&byte| byte == b'\n').ok_or_else(malformed)? + 1;
        let head: Head = serde_json::from_slice(&body[..end]).map_err(|_| malformed())?;
        let mut files = Vec::new();
        for (name, length) in head.files {
            let start = end;
            end = start.checked_add(length).filter(|&end| end <= body.len()).ok_or_else(malformed)?;
            files.push((name, start..end));
        }
        let mut reader = Page::default().interpreter.ignore_claims();
        if let Some(label) = head.encoding {
            reader = reader
                .encoding(&label)
                .ok_or_else(|| format!("there is no encoding called {}", quoted(&label)))?;
        }
        if let Some(rules) = head.rules {
            reader = reader.rules(rules.parse().map_err(|fault: Fault| fault.message().to_owned())?);
        }
        Ok(Upload { body, files, reader })
    }

    /// Each with its name, as [`Input::files`](crate::Input::files) takes them.
    pub fn files(&self) -> Vec<(&str, &[u8])> {
        self.files.iter().map(|(name, range)| (name.as_str(), &self.body[range.clone()])).collect()
    }

    /// How many bytes the readers will go through, if no file is packed.
    pub fn plain_size(&self) -> Option<u64> {
        let is_plain = |name: &str| !is_packed(Path::new(name));
        self.files.iter().map(|(name, range)| is_plain(name).then_some(range.len() as u64)).sum()
    }

    /// The text, if this is one short file that is a script or has a single game. That goes into the editor as it is.
    pub fn editable_text(&self) -> Option<String> {
        let [(name, range)] = &self.files[..] else { return None };
        let reading = &self.reader.plan.reading;
        let bytes = Some(&self.body[range.clone()]).filter(|bytes| bytes.len() <= LONGEST_EDITED_FILE)?;
        let text = Editable::of(bytes, reading.encoding).ok().filter(|file| !file.text.contains('\0'))?.text;
        let document = Document::open(&text, 1, reading.rules, &self.reader.clone().stop_at_ply(0));
        let format = document.replay.as_ref()?.run().game.format?;
        // A Gomocup file has its result in its name, which the editor does not keep.
        let needs_its_name = Format::of_file(name)
            .is_some_and(|named| named != format && named != Format::Transcript)
            || format == Format::Psq;
        (format == Format::Script || document.starts.len() == 1 && !needs_its_name).then_some(text)
    }
}
