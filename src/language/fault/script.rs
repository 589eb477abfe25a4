//! What can be wrong with a script's text. Strings are the words as written.

use super::board::CELLS;
use super::description::say;
use super::{Advice, Description};
use crate::language::script::Rule;
use crate::rules::{GameOption, MAX_SIDE, Player, Rules, Size, Variant};
use crate::text::{listed, quoted};

#[derive(Clone, Debug)]
pub(crate) enum ScriptFlaw {
    /// `found` is empty at the end of a statement.
    Unexpected {
        expected: Expected,
        found: String,
        hint: Option<SyntaxHint>,
    },
    Misspelt {
        word: String,
        meant: String,
    },
    /// Text after the one value that an option takes.
    Surplus(String),
    /// The digit `0` stands for the letter `O`.
    ZeroForO,
    /// The same, where it could also be the start of a move.
    ZeroAmongMoves,
    BadEscape(char),
    OpenString,
    OpenBoard,
    OpenBranch,
    StrayBrace,
    NotACell(String),
    NoGame,
    BeforeAnyGame,
    GameMidLine,
    LatePosition,
    LabelWithoutSquare(Size),
    LoneNumber {
        written: String,
        variant: Variant,
    },
    PairForColumn,
    OnlyAMoveNumber,
    NumberTooLarge(String),
}

/// What the grammar would have taken.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Expected {
    Statement,
    /// With the words that start one.
    Claim(Vec<String>),
    /// Any of these rules' tokens, or of these words.
    AnyOf {
        rules: Vec<Rule>,
        keywords: Vec<String>,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum SyntaxHint {
    SingleQuotes,
    UnquotedWords,
    TwoStatements,
    SlashComment,
    BracketedPair,
    PairWithoutComma,
    /// As in `expect X wins`.
    Wins(Player),
}

/// In the words after `game`.
#[derive(Clone, Debug)]
pub(crate) enum HeaderFlaw {
    NoName,
    UnknownGame { written: String, meant: Option<&'static str> },
    NotASize(String),
    BadSize { written: String, variant: Variant },
    LineLength,
    UnknownOption { written: String, rules: Rules },
}

/// A claim or a goal that means nothing in its game.
#[derive(Clone, Debug)]
pub(crate) enum ClaimFlaw {
    NoScore(Variant),
    NoMargin(Variant),
    NoDistance(Variant),
    GoalWithDistance,
    NoFouls(Variant),
    NoFours(Rules),
    /// With the claim's keyword.
    WithoutSquare(&'static str),
    OffBoard {
        written: String,
        size: Size,
    },
    TooLarge(String),
}

const HOW_TO_START: &str = "a script starts with a line such as `game reversi`";

pub(super) fn describe_script(flaw: &ScriptFlaw) -> Description {
    match flaw {
        ScriptFlaw::Misspelt { word, meant } => {
            say(format!("{} is not a word that can come here", quoted(word)))
                .advising(format!("did you mean `{meant}`?"))
        }
        ScriptFlaw::Surplus(rest) => say(format!("expected nothing more, but found {}", quoted(rest)))
            .advising("this option takes one value, and not a script"),
        ScriptFlaw::ZeroForO => {
            say("this is the digit `0` (zero), not the letter `O`").advising("did you mean the letter `O`?")
        }
        ScriptFlaw::ZeroAmongMoves => say(
            "this is the digit `0` (zero), which is neither a player nor a move",
        )
        .advising("did you mean the letter `O`? A move is a square, as in `a1`, or row,column, as in `0,0`"),
        ScriptFlaw::BadEscape(escaped) => say(format!("`\\{escaped}` is not an escape"))
            .advising(r#"the escapes are `\"`, `\\` and `\n`; write `\\` for a backslash"#),
        ScriptFlaw::OpenString => say("this string is never closed")
            .advising("end it with `\"` on the same line; `\\n` stands for a line end"),
        ScriptFlaw::OpenBoard => say("this `{` is never closed").advising("end the board with `}`"),
        ScriptFlaw::OpenBranch => say("this `{` is never closed").advising("end the branch with `}`"),
        ScriptFlaw::StrayBrace => say("this `}` has no `{` to close"),
        ScriptFlaw::NotACell(cell) => say(format!("{} is not a cell", quoted(cell))).advising(CELLS),
        ScriptFlaw::NoGame => say("there is no game here").advising(HOW_TO_START),
        ScriptFlaw::BeforeAnyGame => say("this statement comes before any `game`").advising(HOW_TO_START),
        ScriptFlaw::GameMidLine => say("a new game needs a line of its own"),
        ScriptFlaw::LatePosition => {
            say("`position` can come only once in a game or a case, before any move or branch")
                .advising("start another `game` or `case` for it")
        }
        ScriptFlaw::LoneNumber { written, variant } => say(format!(
            "the number {} alone is not a move in {}",
            quoted(written),
            variant.name()
        ))
        .advising(
            "write a square, as in `b3`, or row,column, as in `2,1`; a move number ends in a dot, as in `1.`",
        ),
        ScriptFlaw::LabelWithoutSquare(size) => say(format!("a label needs a square of the {size} board"))
            .advising(r#"write it as in `label a1 "A"`"#),
        ScriptFlaw::PairForColumn => say("connect4 has no row,column form")
            .advising("write one column number, as in `4`, or the square where the disc lands, as in `d1`"),
        ScriptFlaw::OnlyAMoveNumber => say("expected a move here, and found only a move number"),
        ScriptFlaw::NumberTooLarge(number) => say(format!("{} is too large", quoted(number))),
        ScriptFlaw::Unexpected { expected, found, hint } => unexpected(expected, found, *hint),
    }
}

fn unexpected(expected: &Expected, found: &str, hint: Option<SyntaxHint>) -> Description {
    let found = if found.is_empty() {
        "the statement ends here".to_owned()
    } else {
        format!("found {}", quoted(found))
    };
    let description = say(format!("expected {}, but {found}", expected_text(expected)));
    match (expected, hint) {
        (_, Some(SyntaxHint::SlashComment)) => description.advising("a comment starts with `#`"),
        (_, Some(SyntaxHint::BracketedPair)) => {
            description.advising("write a row and a column without brackets, as in `X 1,1`")
        }
        (_, Some(SyntaxHint::PairWithoutComma)) => {
            description.advising("put a comma between a row and a column, as in `X 1,1`")
        }
        (_, Some(SyntaxHint::Wins(side))) => {
            description.advising(format!("did you mean `expect winner {side}`?"))
        }
        (Expected::Statement, _) => description.advising(
            "a move is written `d3`, `2,3` or `X d3`; other statements start with `game`, `tag`, `position`, \
             `note`, `label`, `expect`, `branch`, `case`, `xfail`, `auto` or `show`",
        ),
        (Expected::Claim(keywords), _) => {
            let keywords: Vec<String> = keywords.iter().map(|word| quoted(word)).collect();
            description.advising(format!("a claim starts with {}", listed(&keywords, "or")))
        }
        (_, Some(SyntaxHint::SingleQuotes)) => description.advising("a string goes in double quotes"),
        (_, Some(SyntaxHint::UnquotedWords)) => {
            description.advising("a value of several words goes in double quotes")
        }
        (_, Some(SyntaxHint::TwoStatements)) => description
            .advising("`;` or a line end comes between statements, and a named player makes just one move"),
        (_, None) => description,
    }
}

fn expected_text(expected: &Expected) -> String {
    let (rules, keywords) = match expected {
        Expected::Statement => return "a move or a statement".to_owned(),
        Expected::Claim(_) => return "a claim".to_owned(),
        Expected::AnyOf { rules, keywords } => (rules, keywords),
    };
    let mut all: Vec<String> = rules.iter().filter_map(|&rule| token_name(rule)).map(String::from).collect();
    all.dedup();
    all.extend(keywords.iter().map(|word| quoted(word)));
    if all.is_empty() { "something else".to_owned() } else { listed(&all, "or") }
}

/// What a message calls the token of a rule, unless that is a keyword or means nothing to a reader.
fn token_name(rule: Rule) -> Option<&'static str> {
    Some(match rule {
        Rule::end | Rule::EOI => "the end of the statement",
        Rule::moves | Rule::one_move => "a move",
        Rule::player | Rule::pieces => "a player (`X` or `O`)",
        Rule::string => "a quoted string",
        Rule::word => "a word",
        Rule::number => "a number",
        Rule::tally => "two numbers such as `13-0`",
        Rule::margin => "a margin such as `+18`",
        Rule::open_brace => "`{`",
        Rule::close_brace => "`}`",
        _ => return None,
    })
}

pub(super) fn describe_header(flaw: &HeaderFlaw) -> Description {
    match flaw {
        HeaderFlaw::NoName => say("`game` needs a name").advising(known_games()),
        HeaderFlaw::UnknownGame { written, meant } => {
            say(format!("there is no game called {}", quoted(written)))
                .advising(meant.map_or_else(known_games, |name| format!("did you mean `{name}`?")))
        }
        HeaderFlaw::NotASize(written) => say(format!("{} is not a board size", quoted(written)))
            .advising("write one number, or columns and rows as in `7x6`"),
        HeaderFlaw::BadSize { written, variant } => say(format!(
            "a {} board has {} to {} squares a side, not {}",
            variant.name(),
            variant.sides().start(),
            variant.sides().end(),
            quoted(written)
        )),
        HeaderFlaw::LineLength => say(format!("`line` needs a length from 1 to {MAX_SIDE}, as in `line 4`")),
        HeaderFlaw::UnknownOption { written, rules } => {
            say(format!("{} has no option {}", rules.variant().name(), quoted(written))).advising(format!(
                "{}; a title goes in double quotes, and moves after a `;` or a line end",
                known_options(*rules)
            ))
        }
    }
}

fn known_games() -> String {
    format!("the games are {}", listed(&Variant::NAMES.map(|(name, _)| name), "and"))
}

fn known_options(rules: Rules) -> String {
    let all =
        [(GameOption::Anti, "`anti`"), (GameOption::Line(1), "`line K`"), (GameOption::Exact, "`exact`")];
    let own: Vec<&str> =
        all.into_iter().filter_map(|(option, written)| rules.with(option).and(Some(written))).collect();
    match own[..] {
        [] => "it has none".to_owned(),
        [only] => format!("its one option is {only}"),
        _ => format!("its options are {}", listed(&own, "and")),
    }
}

pub(super) fn describe_bad_claim(flaw: &ClaimFlaw) -> Description {
    match flaw {
        ClaimFlaw::NoScore(variant) => {
            say(format!("{} has no score", variant.name())).advising("`count` counts the pieces")
        }
        ClaimFlaw::NoMargin(variant) => say(format!("{} has no margin", variant.name()))
            .advising("a value is `win`, `draw`, `loss` or `win in N`"),
        ClaimFlaw::NoDistance(variant) => say(format!("{} has no `win in N` or `loss in N`", variant.name()))
            .advising("write `win`, or a margin such as `+18`"),
        ClaimFlaw::GoalWithDistance => say("Reversi has no goal `win in N`")
            .advising(Advice::Option("give --goal win, draw or best".into())),
        ClaimFlaw::NoFouls(variant) => say(format!("{} has no fouls; only renju does", variant.name())),
        ClaimFlaw::NoFours(rules) => {
            say(format!("{rules} has no `vcf`, which is for renju and for gomoku with a line of five"))
        }
        ClaimFlaw::WithoutSquare("cell") => say("`cell` needs a square, as in `cell a1 X`"),
        ClaimFlaw::WithoutSquare(claim) => say(format!("`{claim}` needs a square, as in `{claim} h8`")),
        ClaimFlaw::OffBoard { written, size } => {
            say(format!("{} names a square off the {size} board", quoted(written)))
                .advising("only `expect illegal MOVE off-board` may name such a square")
        }
        ClaimFlaw::TooLarge(written) => say(format!("{} is too large for this claim", quoted(written))),
    }
}
