//! How an interpreter reads its input, and which games of it.

use super::Interpreter;
use crate::archive::Selection;
use crate::language::Tags;
use crate::rules::Rules;

impl Interpreter {
    /// The game of files that do not name theirs, such as transcripts. The default is 8x8 Reversi. It may
    /// also add options to the game of an SGF or Gomocup file.
    #[must_use]
    pub fn rules(mut self, rules: Rules) -> Interpreter {
        self.plan.reading.rules = Some(rules);
        self
    }

    /// The heading, or the number from 1, of a table's column of moves. Otherwise it is found.
    #[must_use]
    pub fn column(mut self, name: &str) -> Interpreter {
        self.plan.reading.column = Some(name.to_owned());
        self
    }

    /// The encoding of text that has no byte order mark, by a label such as `shift_jis` or `koi8-r`.
    /// `None` if the Encoding Standard has no such label.
    pub fn encoding(mut self, label: &str) -> Option<Interpreter> {
        self.plan.reading.encoding = Some(encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())?);
        Some(self)
    }

    /// Gives every selected game this tag, in place of any that it has of that name.
    ///
    /// ```
    /// use plyscript::{Input, Interpreter};
    ///
    /// Interpreter::new().tag("event", "Club night").for_each(Input::bytes("club", "f5d6"), |game| {
    ///     assert_eq!(game.unwrap().0.tag("event"), Some("Club night"));
    /// });
    /// ```
    #[must_use]
    pub fn tag(mut self, name: &str, value: &str) -> Interpreter {
        let name = Tags::name_for(name.trim());
        self.plan.reading.tags.retain(|(earlier, _)| *earlier != name);
        self.plan.reading.tags.push((name, value.to_owned()));
        self
    }

    /// Reads only these games of an input. A game that cannot be read is always reported, because its tags are unknown.
    #[must_use]
    pub fn select(mut self, selection: Selection) -> Interpreter {
        self.plan.selection = selection;
        self
    }

    /// A new interpreter that ignores claims, and knows only this one's rules for files that name none.
    pub(crate) fn plain(&self) -> Interpreter {
        let mut plain = Interpreter::new().ignore_claims();
        plain.plan.reading.rules = self.plan.reading.rules;
        plain
    }
}
