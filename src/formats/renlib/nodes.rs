//! The bytes of a library: a header, and then each node before its children and its later siblings.
//!
//! A node is a byte for its square and a byte of flags. Further flags, a comment and a text may follow, each in
//! whole pairs of bytes.

use encoding_rs::Encoding;

use crate::language::{FileFlaw, RawFault, RenLibFlaw};
use crate::rules::Square;
use crate::text::{Span, decode};

const SIGNATURE: &[u8] = b"\xffRenLib\xff";
const HEADER_BYTES: usize = 20;
const NEWEST_MAJOR_VERSION: u8 = 3;

/// The first libraries have no header, and begin with the move in the centre.
const CENTRE: u8 = 0x78;

const HAS_SIBLING: u8 = 0x80;
const IS_LEAF: u8 = 0x40;
const HAS_OLD_COMMENT: u8 = 0x20;
const IS_MARKED: u8 = 0x10;
const HAS_COMMENT: u8 = 0x08;
const IS_NO_MOVE: u8 = 0x02;
const HAS_MORE_FLAGS: u8 = 0x01;
/// Among the further flags.
const HAS_TEXT: u8 = 0x01;

/// It stands between a comment's first line and the rest.
const END_OF_FIRST_LINE: char = '\u{8}';

pub(crate) fn has_header(head: &[u8]) -> bool {
    head.starts_with(SIGNATURE)
}

#[derive(Default)]
pub(super) struct Node {
    /// `None` for the root and for a pass.
    pub square: Option<Square>,
    pub span: Span,
    pub comment: Box<str>,
    /// What is shown on its square before it is played.
    pub text: Box<str>,
    /// It is there only for its text.
    pub is_no_move: bool,
    pub is_marked: bool,
    pub children: Vec<u32>,
}

/// The nodes of a library. The first is the root, which stands for the empty board.
pub(super) fn tree(bytes: &[u8], encoding: &'static Encoding) -> Result<Vec<Node>, RawFault> {
    let mut scanner = Scanner { bytes, at: header_length(bytes)?, encoding };
    let mut nodes = vec![Node::default()];
    let mut parent = Some(0);
    // The parents of the nodes whose siblings are still to come.
    let mut waiting = Vec::new();
    let first = scanner.at;
    let mut has_leaf = false;
    let mut lacks_sibling = false;
    while scanner.at < bytes.len() {
        let is_first = scanner.at == first;
        let (node, flags) = scanner.node()?;
        let own_parent = parent.ok_or_else(|| RenLibFlaw::AfterTheTree.at(node.span))?;
        let index = if is_first && node.square.is_none() {
            nodes[0] = node;
            0
        } else {
            nodes.push(node);
            let index = nodes.len() - 1;
            nodes[own_parent].children.push(index as u32);
            index
        };
        if flags & HAS_SIBLING != 0 {
            waiting.push(own_parent);
        }
        has_leaf |= flags & IS_LEAF != 0;
        parent = if flags & IS_LEAF == 0 { Some(index) } else { waiting.pop() };
        lacks_sibling = flags & IS_LEAF != 0 && parent.is_some();
    }
    // A position that is saved by itself is one line with no leaf, and still has the flags of its old siblings.
    if waiting.is_empty() && !lacks_sibling || !has_leaf { Ok(nodes) } else { Err(scanner.cut_off()) }
}

fn header_length(bytes: &[u8]) -> Result<usize, RawFault> {
    match *bytes {
        [CENTRE, ..] => Ok(0),
        _ if !has_header(bytes) || bytes.len() < HEADER_BYTES => {
            Err(RenLibFlaw::NoHeader.at(Span::default()))
        }
        _ if bytes[SIGNATURE.len()] > NEWEST_MAJOR_VERSION => {
            Err(RenLibFlaw::Version(bytes[SIGNATURE.len()]).at(Span::default()))
        }
        _ => Ok(HEADER_BYTES),
    }
}

struct Scanner<'a> {
    bytes: &'a [u8],
    at: usize,
    encoding: &'static Encoding,
}

impl<'a> Scanner<'a> {
    /// The next node, and its flags.
    fn node(&mut self) -> Result<(Node, u8), RawFault> {
        let span = Span::new(self.at, self.at + 2);
        let [point, flags] = self.pair()?;
        let square = match (point / 16, point % 16) {
            (0, 0) => None,
            (row @ 0..15, column @ 1..) => Some(Square::new(row, column - 1)),
            _ => return Err(RenLibFlaw::NotAPoint(point).at(span)),
        };
        let has_text = flags & HAS_MORE_FLAGS != 0 && self.pair()?[1] & HAS_TEXT != 0;
        let comment = if flags & HAS_OLD_COMMENT != 0 {
            self.old_text()?
        } else if flags & HAS_COMMENT != 0 {
            self.text()?
        } else {
            String::new()
        };
        let node = Node {
            square,
            span,
            comment: comment.replace(END_OF_FIRST_LINE, "\n").into(),
            text: if has_text { self.text()?.into() } else { Box::default() },
            is_no_move: flags & IS_NO_MOVE != 0 && flags & IS_LEAF != 0,
            is_marked: flags & IS_MARKED != 0,
            children: Vec::new(),
        };
        Ok((node, flags))
    }

    fn pair(&mut self) -> Result<[u8; 2], RawFault> {
        let pair = *self.bytes[self.at..].first_chunk().ok_or_else(|| self.cut_off())?;
        self.at += 2;
        Ok(pair)
    }

    /// The bytes up to and including the first that `is_last`. One more may follow, to fill the pair.
    fn bytes_through(&mut self, is_last: fn(&u8) -> bool) -> Result<&'a [u8], RawFault> {
        let rest = &self.bytes[self.at..];
        let length = rest.iter().position(is_last).ok_or_else(|| self.cut_off())? + 1;
        self.at = (self.at + length.next_multiple_of(2)).min(self.bytes.len());
        Ok(&rest[..length])
    }

    /// A text in the writer's own encoding, which ends with a zero.
    fn text(&mut self) -> Result<String, RawFault> {
        let span = Span::new(self.at, self.at + 1);
        let bytes = self.bytes_through(|&byte| byte == 0)?;
        let decoded = decode(&bytes[..bytes.len() - 1], self.encoding);
        match decoded.misfit {
            None => Ok(decoded.text.into_owned()),
            Some((_, encoding)) => Err(FileFlaw::Undecodable(encoding.name()).at(span)),
        }
    }

    /// A text in Swedish seven-bit letters, whose last has the eighth bit set.
    fn old_text(&mut self) -> Result<String, RawFault> {
        let letter = |byte: &u8| match byte & 0x7f {
            b'[' => 'Ä',
            b'\\' => 'Ö',
            b']' => 'Å',
            b'{' => 'ä',
            b'|' => 'ö',
            b'}' => 'å',
            plain => char::from(plain),
        };
        Ok(self
            .bytes_through(|byte| !byte.is_ascii())?
            .iter()
            .map(letter)
            .filter(|&letter| letter != '\0')
            .collect())
    }

    fn cut_off(&self) -> RawFault {
        RenLibFlaw::CutOff.at(Span::new(self.bytes.len(), self.bytes.len()))
    }
}
