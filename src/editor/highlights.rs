//! What each word of a script is, for an editor to colour it.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::LazyLock;

use crate::language::script::scanner::regions;
use crate::language::{Region, keywords};
use crate::rules::{Player, Variant};
use crate::text::Span;

/// What a stretch of a script is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Highlight {
    /// With its `#`.
    Comment,
    /// With its quotes.
    String,
    /// A word of the language.
    Keyword,
    /// The name of a game, or one of its options.
    Game,
    /// A side, or its pieces on a board.
    Player,
    /// One or more squares, or a pass.
    Move,
    /// A number or a size.
    Number,
}

/// The words of a script in order. It need not be valid, and none of them goes past the end of its line.
///
/// ```
/// use plyscript::editor::{Highlight, highlights};
///
/// assert_eq!(highlights("X f5"), [(0..1, Highlight::Player), (2..4, Highlight::Move)]);
/// ```
pub fn highlights(script: &str) -> Vec<(Range<usize>, Highlight)> {
    let mut all = Vec::new();
    for (region, part) in regions(script) {
        let place = |text: &str| Span::of(text, script).range();
        match region {
            Region::Comment => all.push((place(part), Highlight::Comment)),
            Region::String => all.push((place(part), Highlight::String)),
            Region::Code => {
                let words = part.split(|next: char| !next.is_ascii_alphanumeric() && next != '-');
                let words = words.map(|word| word.trim_matches('-'));
                all.extend(
                    words.filter_map(|word| Some((place(word), of_word(&word.to_ascii_lowercase())?))),
                );
            }
        }
    }
    all
}

fn of_word(word: &str) -> Option<Highlight> {
    static KEYWORDS: LazyLock<HashSet<String>> = LazyLock::new(|| keywords().collect());
    Some(match word.as_bytes() {
        [] => return None,
        [b'0'..=b'9', ..] => Highlight::Number,
        [_, b'0'..=b'9', ..] | b"pass" => Highlight::Move,
        _ if Player::named(word).is_some() => Highlight::Player,
        cells if cells.iter().all(|cell| b"xo-".contains(cell)) => Highlight::Player,
        b"anti" | b"line" | b"exact" => Highlight::Game,
        _ if Variant::named(word).is_some() => Highlight::Game,
        _ if KEYWORDS.contains(word) => Highlight::Keyword,
        _ => return None,
    })
}
