//! Guesses what was meant: by a misspelt word, or by a character that passes for another.

use crate::fault::Fault;
use crate::source::Span;

/// Characters that pass for ASCII ones: what each group is called, the group, and what each passes for.
const LOOKALIKES: [(&str, &str, &str); 8] = [
    ("Cyrillic letter", "АВСЕНКМОРТХасеорхуі", "ABCEHKMOPTXaceopxyi"),
    ("Greek letter", "ΑΒΕΗΟΧοχ", "ABEHOXox"),
    ("curly quote", "“”„‘’«»", "\"\"\"\"\"\"\""),
    ("typographic dash", "–—−‐‑", "-----"),
    ("multiplication sign", "×✕✖", "xxx"),
    ("circle", "○◯〇", "OOO"),
    ("Greek question mark", "\u{37e}", ";"),
    ("wide or narrow space", "\u{2002}\u{2003}\u{2009}\u{202f}\u{3000}", "     "),
];

/// What `character` is called, and the ASCII character that it passes for.
pub(super) fn lookalike(character: char) -> Option<(&'static str, char)> {
    if let '\u{ff01}'..='\u{ff5e}' = character {
        return char::from_u32(character as u32 - 0xfee0).map(|meant| ("full-width character", meant));
    }
    LOOKALIKES.iter().find_map(|(name, group, meant)| {
        group.chars().zip(meant.chars()).find(|&(seen, _)| seen == character).map(|(_, meant)| (*name, meant))
    })
}

/// Names the first look-alike in `word`, which starts `base` bytes into its game.
pub(crate) fn lookalike_fault(word: &str, base: usize) -> Option<Fault> {
    word.char_indices().find_map(|(at, character)| {
        let (name, meant) = lookalike(character)?;
        let span = Span::new(base + at, base + at + character.len_utf8());
        let message = format!("this is the {name} `{character}` (U+{:04X}), not `{meant}`", character as u32);
        let kind = match meant {
            '"' => "a straight quote,",
            _ if meant.is_ascii_alphabetic() => "the Latin letter",
            _ => "a plain",
        };
        Some(Fault::syntax(span, message).help(format!("did you mean {kind} `{meant}`?")))
    })
}

/// The candidate that `word` is most likely a misspelling of, if any is near enough.
pub(super) fn closest<T: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = T>) -> Option<T> {
    const LONGEST_KEYWORD: usize = 20;
    if word.len() > LONGEST_KEYWORD {
        return None;
    }
    let word = word.to_lowercase();
    let allowed = word.len().div_ceil(4).min(word.len().saturating_sub(1));
    let distances =
        candidates.into_iter().map(|known| (strsim::damerau_levenshtein(&word, known.as_ref()), known));
    let near = distances.filter(|(distance, _)| (1..=allowed).contains(distance));
    near.min_by_key(|(distance, _)| *distance).map(|(_, known)| known)
}
