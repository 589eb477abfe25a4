//! Where the user's own implementation of the rules departs from plyscript's.

use super::advice::Advice;
use super::description::{Description, say};
use super::engine::{Breakdown, Dialogue, dialogue_lines, exit_text};
use super::seen::{Seen, describe_difference};
use crate::rules::{Illegal, Move, Position, Rules};
use crate::text::{counted, printable, shortened};

/// All that one answer gets wrong.
#[derive(Clone, Debug)]
pub(crate) struct Disagreements {
    /// The one that is shown.
    pub first: Disagreement,
    /// A wrong score or list of moves leaves the program in the same game, so more may follow.
    pub later: Vec<Disagreement>,
    /// The moves that a claim added to the line, as far as the first. The script does not show them.
    pub added_moves: Vec<Move>,
    /// The `note` just before that claim.
    pub note: Option<String>,
}

impl Disagreements {
    pub fn all(&self) -> impl Iterator<Item = &Disagreement> {
        std::iter::once(&self.first).chain(&self.later)
    }
}

impl From<Disagreement> for Disagreements {
    fn from(first: Disagreement) -> Disagreements {
        Disagreements { first, later: Vec::new(), added_moves: Vec::new(), note: None }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Disagreement {
    /// After so many plies. `seen` has only what differs.
    Differs {
        plies: usize,
        position: Position,
        seen: Seen,
    },
    /// The last of so many plies was refused in `position`. With none, it was the start.
    Refused {
        plies: usize,
        played: Option<Move>,
        position: Position,
        reason: String,
    },
    /// The last of so many plies is illegal in `position`, and was not refused.
    NotRefused {
        plies: usize,
        played: Move,
        position: Position,
        reason: Illegal,
        reaction: Reaction,
    },
    Unsupported(String),
    BadAnswer(BadAnswer, Option<Dialogue>),
    /// The program gives no valid answer even about the start of a game, so it shows no bug in any rule.
    NeverAnswers(BadAnswer, Option<Dialogue>),
}

/// What a program did with an illegal move, in place of refusing it.
#[derive(Clone, Debug)]
pub(crate) enum Reaction {
    Played,
    /// It stayed where it was, and said nothing.
    Ignored,
    /// It took the move for the legal one in the same column.
    UsedTheColumn,
    /// It answered `unsupported`, though it plays the moves before.
    Declined(String),
    BadAnswer(BadAnswer, Option<Dialogue>),
}

#[derive(Clone, Debug, derive_more::From)]
pub(crate) enum BadAnswer {
    #[from]
    BrokeDown(Breakdown),
    Panicked(String),
    /// A function gave this reason in place of a reply.
    Failed(String),
    /// With the JSON library's account.
    Malformed(String),
    /// The same for a function, with its reply's last characters up to that place.
    MalformedAfter {
        reason: String,
        excerpt: String,
    },
    StateCount {
        found: usize,
        wanted: usize,
    },
    NothingToCompare,
    /// With its `error`.
    RefusesEverything(String),
}

impl Disagreement {
    /// How many plies lead to it, unless it is about the whole line.
    pub fn plies(&self) -> Option<usize> {
        match *self {
            Disagreement::Differs { plies, .. }
            | Disagreement::Refused { plies, .. }
            | Disagreement::NotRefused { plies, .. } => Some(plies),
            Disagreement::Unsupported(_) | Disagreement::BadAnswer(..) | Disagreement::NeverAnswers(..) => {
                None
            }
        }
    }

    /// How the answer was of no use, if it was not. A program is then stopped, and started afresh.
    pub fn bad_answer(&self) -> Option<&BadAnswer> {
        match self {
            Disagreement::BadAnswer(bad, _)
            | Disagreement::NeverAnswers(bad, _)
            | Disagreement::NotRefused { reaction: Reaction::BadAnswer(bad, _), .. } => Some(bad),
            _ => None,
        }
    }
}

pub(super) fn describe_disagreements(found: &Disagreements, rules: Rules) -> Description {
    let mut description = describe_disagreement(&found.first);
    if !found.added_moves.is_empty() {
        description.message =
            format!("after {}, {}", rules.names(&found.added_moves, " "), description.message);
    }
    description.label = found
        .first
        .plies()
        .map(|plies| if plies == 0 { "at the start".to_owned() } else { format!("ply {plies}") });
    description.with_note(found.note.as_deref())
}

fn describe_disagreement(disagreement: &Disagreement) -> Description {
    match disagreement {
        Disagreement::Differs { plies: 0, position, seen } if *position != position.rules().start() => {
            describe_difference(position, seen).advising(
                r#"if your program cannot be set up, answer {"unsupported": "why"} when `start` is not null"#,
            )
        }
        Disagreement::Differs { position, seen, .. } => describe_difference(position, seen),
        Disagreement::Refused { played, position, reason, .. } => {
            let what = played.map_or_else(
                || "this start".to_owned(),
                |played| format!("the legal move {}", position.rules().name(played)),
            );
            let marked = played.and_then(Move::square).into_iter().collect();
            Description {
                board: Some((*position, marked)),
                ..say(format!("your program refused {what}: {}", shortened(reason)))
            }
        }
        Disagreement::NotRefused { played, position, reason, reaction, .. } => {
            describe_not_refused(*played, position, *reason, reaction)
        }
        Disagreement::Unsupported(reason) => {
            say(format!("your program does not play this game: {}", shortened(reason)))
        }
        Disagreement::BadAnswer(bad, dialogue) => describe_bad_answer(bad, dialogue.as_ref()),
        Disagreement::NeverAnswers(bad, dialogue) => describe_bad_answer(bad, dialogue.as_ref())
            .advising("it gives no valid answer even about the start of a game, so nothing was tested"),
    }
}

fn describe_not_refused(
    played: Move,
    position: &Position,
    reason: Illegal,
    reaction: &Reaction,
) -> Description {
    let rules = position.rules();
    let on_the_board = played.square().filter(|&square| rules.size().contains(square));
    let name = match played.square() {
        Some(square) if on_the_board.is_none() => square.as_sent(),
        _ => rules.name(played).to_string(),
    };
    let what = format!("the illegal move {name} ({reason})");
    let mut description = match reaction {
        Reaction::Played => say(format!("your program accepted {what}")),
        Reaction::Ignored => say(format!("your program did not refuse {what}"))
            .advising("its board stayed as it was, so perhaps the adapter does not pass the refusal on"),
        Reaction::UsedTheColumn => say(format!("your program accepted {what}"))
            .advising("it read only the column, so the adapter must also check the row where the disc lands"),
        Reaction::Declined(reason) => {
            say(format!("your program answered `unsupported` to {what}: {}", shortened(reason)))
        }
        Reaction::BadAnswer(bad, dialogue) => {
            let description = describe_bad_answer(bad, dialogue.as_ref());
            Description { message: format!("at {what}, {}", description.message), ..description }
        }
    };
    description.board = Some((*position, on_the_board.into_iter().collect()));
    description.advising(Advice::Option(
        "answer an illegal move with `error`; if your program leaves that check to its caller, give `--skip illegal`"
            .to_owned(),
    ))
}

fn describe_bad_answer(bad: &BadAnswer, dialogue: Option<&Dialogue>) -> Description {
    let mut description = match bad {
        BadAnswer::BrokeDown(Breakdown::CannotStart(error)) => {
            say(format!("your program cannot be started: {error}"))
        }
        BadAnswer::BrokeDown(Breakdown::Silent(_)) => {
            say("your program did not answer within the time limit")
                .advising("it must end each answer with a line end, and flush it")
        }
        BadAnswer::BrokeDown(Breakdown::Stopped(_, status)) => {
            say(format!("your program stopped{} before it answered", exit_text(*status)))
        }
        BadAnswer::BrokeDown(_) => say("your program prints only blank lines"),
        BadAnswer::Panicked(message) => say(format!("your program panicked: {}", shortened(message))),
        BadAnswer::Failed(reason) => say(format!("your program failed: {}", shortened(reason))),
        BadAnswer::Malformed(error) => {
            say(format!("your program's answer is not understood: {}", shortened(error)))
                .advising("it must be one line of JSON; print anything else to standard error")
        }
        BadAnswer::MalformedAfter { reason, excerpt } => {
            say(format!("your program's answer is not understood: {}", shortened(reason)))
                .advising(format!("written as JSON, it goes wrong where this ends: {}", printable(excerpt)))
        }
        BadAnswer::StateCount { found, wanted } => {
            say(format!("your program gave {}, not {wanted}", counted(*found as u64, "state"))).advising(
                "give the start, then one for each move and pass; null stands for one that you cannot show",
            )
        }
        BadAnswer::RefusesEverything(reason) => {
            say(format!("your program answers with an error, and no state: {}", shortened(reason)))
        }
        BadAnswer::NothingToCompare => say("your program's answer has nothing to compare")
            .advising("give `board`, `turn`, `moves` or `winner` in each state"),
    };
    description.help.extend(dialogue.into_iter().flat_map(dialogue_lines));
    description
}

/// Why a game or a case was not tried on the implementation under test, where that is no fault of its own.
#[derive(Clone, Debug, derive_more::Display)]
pub(crate) enum Untried {
    #[display("your program does not play this: {}", shortened(_0))]
    Unsupported(String),
    #[display("your program never answers")]
    NeverAnswers,
}
