//! Advice on a fault. It is data, since only the command line has options to give.

use crate::rules::Square;

/// Where a fault is shown.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Audience {
    CommandLine,
    Editor,
    /// The page of `serve`, which calls the sides by their colours.
    Page,
}

/// One line of advice.
#[derive(Clone, Debug)]
pub(crate) enum Advice {
    Plain(String),
    /// Another reading of an illegal move, which would be legal on this square.
    Reading(Square, String),
    /// It names an option.
    Option(String),
    /// It names `--rules`.
    OtherRules(&'static str),
    MoreTime,
    /// Several clauses.
    Both(Box<[Advice; 2]>),
}

impl<T: Into<String>> From<T> for Advice {
    fn from(text: T) -> Advice {
        Advice::Plain(text.into())
    }
}

impl Advice {
    pub fn and(self, other: Advice) -> Advice {
        Advice::Both(Box::new([self, other]))
    }

    /// `None` if it is of no use there.
    pub fn text_for(&self, audience: Audience) -> Option<String> {
        let text = match (self, audience) {
            (Advice::Option(_), Audience::Page) => return None,
            (Advice::OtherRules(_), Audience::Page) => "if this is another game, choose it above",
            (Advice::Plain(text) | Advice::Reading(_, text) | Advice::Option(text), _) => text,
            (Advice::OtherRules(text), _) => *text,
            (Advice::MoreTime, Audience::CommandLine) => {
                "give it longer with `--time-limit SECONDS`; 0 is no limit"
            }
            (Advice::MoreTime, _) => "`plyscript check` searches for longer",
            (Advice::Both(clauses), _) => {
                &clauses.iter().filter_map(|clause| clause.text_for(audience)).collect::<Vec<_>>().join("; ")
            }
        };
        Some(text.to_owned())
    }
}
