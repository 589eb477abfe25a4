//! JSON-RPC messages under their headers. The libraries for this give up at the first bad message,
//! and take any length on trust.

use std::io::{self, BufRead, Read, Write};

use serde::Deserialize;
use serde_json::Value;

const MOST_MESSAGE_BYTES: u64 = 64 << 20;
const MOST_HEADER_BYTES: u64 = 64 << 10;
const LENGTH: &str = "content-length:";

#[derive(Deserialize)]
pub(super) struct Message {
    /// A notification has none.
    pub id: Option<Value>,
    /// A response has none.
    pub method: Option<String>,
    #[serde(default)]
    pub params: Value,
    #[serde(flatten)]
    pub rest: serde_json::Map<String, Value>,
}

pub(super) struct Refusal {
    pub code: i32,
    pub message: String,
}

impl Refusal {
    pub const PARSE_ERROR: i32 = -32700;
    pub const INVALID_REQUEST: i32 = -32600;
    pub const METHOD_NOT_FOUND: i32 = -32601;
    pub const INVALID_PARAMS: i32 = -32602;
    pub const NOT_INITIALIZED: i32 = -32002;
    pub const REQUEST_FAILED: i32 = -32803;

    pub fn new(code: i32, message: impl ToString) -> Refusal {
        Refusal { code, message: message.to_string() }
    }
}

/// The outer error is the end of the input.
pub(super) fn read(input: &mut impl BufRead) -> io::Result<Result<Message, Refusal>> {
    let Some(length) = read_length(input)? else {
        return Ok(Err(Refusal::new(Refusal::PARSE_ERROR, "a message has no valid Content-Length")));
    };
    if length > MOST_MESSAGE_BYTES {
        io::copy(&mut input.take(length), &mut io::sink())?;
        return Ok(Err(Refusal::new(Refusal::INVALID_REQUEST, "a message has more than 64 MiB")));
    }
    let mut body = vec![0; length as usize];
    input.read_exact(&mut body)?;
    Ok(serde_json::from_slice(&body).map_err(|error| {
        Refusal::new(if error.is_data() { Refusal::INVALID_REQUEST } else { Refusal::PARSE_ERROR }, error)
    }))
}

fn read_length(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    let mut length = None;
    let mut has_header = false;
    loop {
        let mut line = Vec::new();
        if input.take(MOST_HEADER_BYTES).read_until(b'\n', &mut line)? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let line = String::from_utf8_lossy(line.trim_ascii()).to_ascii_lowercase();
        if line.is_empty() && has_header {
            return Ok(length);
        }
        has_header |= !line.is_empty();
        // After a message of unknown length, the next header starts in the middle of a line.
        if let Some((_, number)) = line.rsplit_once(LENGTH) {
            length = number.trim().parse().ok();
        }
    }
}

pub(super) fn write(output: &mut impl Write, mut message: Value) -> io::Result<()> {
    message["jsonrpc"] = "2.0".into();
    let body = message.to_string();
    write!(output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
    output.flush()
}
