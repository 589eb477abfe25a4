//! Files that hold no games which plyscript can read, and what each seems to be.

use crate::language::Foreign;

const SPREADSHEET_OR_DOCUMENT: Foreign =
    Foreign { kind: "an Excel or Word file", advice: "save it as CSV or as plain text" };
const UNPACK: &str = "unpack it first; gzip, bzip2, zip and tar are read as they are";
const NO_PICTURES: &str = "type the moves or the board into a text file";

/// How files begin, and what they then are.
const SIGNATURES: [(&[u8], Foreign); 13] = [
    (b"\xfd7zXZ\0", Foreign { kind: "compressed with xz", advice: UNPACK }),
    (b"\x28\xb5\x2f\xfd", Foreign { kind: "compressed with Zstandard", advice: UNPACK }),
    (b"\x04\x22\x4d\x18", Foreign { kind: "compressed with LZ4", advice: UNPACK }),
    (b"\x1f\x9d", Foreign { kind: "compressed with `compress`", advice: UNPACK }),
    (b"\x1f\x8b", Foreign { kind: "compressed with gzip", advice: "unpack it first" }),
    (b"7z\xbc\xaf\x27\x1c", Foreign { kind: "a 7-Zip archive", advice: UNPACK }),
    (b"Rar!\x1a\x07", Foreign { kind: "a RAR archive", advice: UNPACK }),
    (b"\xd0\xcf\x11\xe0", SPREADSHEET_OR_DOCUMENT),
    (b"{\\rtf", Foreign { kind: "a document in rich text", advice: "save it as plain text" }),
    (b"SQLite format 3", Foreign { kind: "an SQLite database", advice: "export its games as CSV" }),
    (b"%PDF-", Foreign { kind: "a PDF", advice: NO_PICTURES }),
    (b"\x89PNG", Foreign { kind: "a picture", advice: NO_PICTURES }),
    (b"\xff\xd8\xff", Foreign { kind: "a picture", advice: NO_PICTURES }),
];

/// What a file is, if its first bytes are the signature of a kind that is not read.
pub(super) fn by_signature(head: &[u8]) -> Option<Foreign> {
    SIGNATURES.into_iter().find(|(signature, _)| head.starts_with(signature)).map(|(_, foreign)| foreign)
}

/// The same for a text that has shown no sign of any format that is read.
pub(super) fn by_markup(head: &[u8]) -> Option<Foreign> {
    let start = String::from_utf8_lossy(&head[..head.len().min(512)]).to_ascii_lowercase();
    let marks: Vec<char> = start.chars().filter(|&mark| !mark.is_whitespace()).take(2).collect();
    match marks[..] {
        ['{', '"' | '}'] | ['[', '{' | '"' | '[' | ']'] => {
            Some(Foreign { kind: "JSON", advice: "of JSON, only the games of Othello Quest are read" })
        }
        ['<', _] if start.contains("<html") || start.contains("<!doctype html") => Some(Foreign {
            kind: "a web page",
            advice: "download the file of games itself, or copy the moves into a text file",
        }),
        ['<', '?' | '!' | 'a'..='z'] => {
            Some(Foreign { kind: "XML", advice: "of XML, only RenjuNet's database is read" })
        }
        _ => None,
    }
}

/// What a zip file is, if it has this member.
pub(super) fn office_file(member: &str) -> Option<Foreign> {
    match member {
        "xl/workbook.xml" | "xl/workbook.bin" => {
            Some(Foreign { kind: "an Excel spreadsheet", advice: "save it as CSV" })
        }
        "word/document.xml" => Some(Foreign { kind: "a Word document", advice: "save it as plain text" }),
        "content.xml" => {
            Some(Foreign { kind: "an OpenDocument spreadsheet or text", ..SPREADSHEET_OR_DOCUMENT })
        }
        _ => None,
    }
}
