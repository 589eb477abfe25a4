//! A file that the user has opened, as text for the page.

use std::io::Cursor;

use serde::Serialize;

use super::Page;
use crate::archive::Input;
use crate::convert::Conversion;
use crate::formats::{Format, Output};
use crate::interpreter::Notice;
use crate::text::{Editable, printable};

#[derive(Serialize)]
pub(super) struct Opened {
    text: Option<String>,
    notice: Option<String>,
}

/// Unicode text stays as it is. An archive becomes a script, and so does a file that declares another encoding.
pub(super) fn open(page: &Page, name: &str, bytes: &[u8]) -> Opened {
    if let Some(file) = Editable::of(bytes, None).ok().filter(|file| !file.text.contains('\0')) {
        return Opened { text: Some(file.text), notice: None };
    }
    // The page sends it back as JSON, which needs some room.
    let mut script = Cursor::new(vec![0; Page::LARGEST_REQUEST * 3 / 4].into_boxed_slice());
    let mut first_fault = None;
    let converted = page.interpreter.convert(
        Input::bytes(name, bytes),
        &Conversion::to(Format::Script),
        Output::writer(&mut script),
        |notice| {
            if let Notice::Fault(fault) = notice {
                first_fault
                    .get_or_insert_with(|| format!("game {} is left out: {}", fault.game(), fault.message()));
            }
        },
    );
    let written = &script.get_ref()[..script.position() as usize];
    match converted {
        Ok(report) => Opened {
            text: (!written.is_empty()).then(|| String::from_utf8_lossy(written).into_owned()),
            notice: first_fault.map(|fault| printable(&format!("{fault}; {report}")).into_owned()),
        },
        Err(_) if written.len() == script.get_ref().len() => Opened {
            text: None,
            notice: Some(
                "it has more games than this page can show; `plyscript convert` can select some".to_owned(),
            ),
        },
        Err(error) => Opened {
            text: None,
            notice: Some(printable(&first_fault.unwrap_or_else(|| error.to_string())).into_owned()),
        },
    }
}
