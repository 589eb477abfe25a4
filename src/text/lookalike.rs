//! Guesses what was meant: by a misspelt word, or by a character that passes for another.

/// Each kind of character that passes for an ASCII one: its name, its characters, and what each passes for.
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

/// A character that passes for an ASCII one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Lookalike {
    /// What a message calls it, such as `curly quote`.
    pub kind: &'static str,
    pub seen: char,
    pub meant: char,
}

impl Lookalike {
    pub fn of(seen: char) -> Option<Lookalike> {
        if let '\u{ff01}'..='\u{ff5e}' = seen {
            let meant = char::from_u32(seen as u32 - 0xfee0)?;
            return Some(Lookalike { kind: "full-width character", seen, meant });
        }
        LOOKALIKES.iter().find_map(|&(kind, group, meant)| {
            let (_, meant) = group.chars().zip(meant.chars()).find(|&(known, _)| known == seen)?;
            Some(Lookalike { kind, seen, meant })
        })
    }
}

/// The candidate that `word` is most likely a misspelling of, if any is near enough.
pub(crate) fn closest<T: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = T>) -> Option<T> {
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
