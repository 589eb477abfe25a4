//! What can be wrong with a game in another program's format. Strings are the words as written.

use super::description::say;
use super::file::{ENCODING_LABELS, name_the_encoding};
use super::{Advice, Audience, Description, FaultCode};
use crate::rules::{Move, Rules, Size, Square, Variant};
use crate::text::{counted, listed, quoted};

#[derive(Clone, Debug)]
pub(crate) enum RecordFlaw {
    NotAMove(String, MoveHint),
    /// The side of a board, which the game does not have.
    BadSize {
        written: String,
        variant: Variant,
    },

    /// With its name.
    OtherGame(&'static str),
    AntiWithoutRules,
    /// A move number, and the one before it unless it is the first.
    NumberOutOfTurn {
        found: usize,
        after: Option<usize>,
    },
    /// This number has `found` moves, where the first has `usual`.
    UnevenNumber {
        number: usize,
        found: usize,
        usual: usize,
    },

    NotAColumn(char),
    NotAScore(String),
    WordAfterScore,
    ImpossibleScore {
        discs: usize,
    },

    UndecodableHeader,
    NoMovesColumn,
    SeveralMovesColumns(Vec<String>),
    NoSuchColumn {
        wanted: String,
        names: Vec<String>,
    },
    /// The moves, or else the boards, are in this column, from 0.
    ShortRow {
        column: usize,
        of_boards: bool,
    },

    Chess,
    NotATag,
    OpenComment,
    OpenVariation,
    VariationBeforeMove,
    StrayBracket,
    BadFen(Size),
    SetUpWithoutFen,
    MissingPlies {
        promised: usize,
        found: usize,
    },

    OpenGame,
    OpenValue,
    StrayText {
        word: String,
        in_game: bool,
    },

    NotOthello(String),
    Octagon,
    GgfSize(String),
    BoardWithoutSide,

    /// The value of `GM`, if there is one.
    OtherSgfGame(Option<String>),
    AfterVariations,
    NotASide(String),
    LateSetUp,
    NotAPoint(String),
    PointOffBoard(String),

    UnknownCellCount(usize),
    NoSideToMove,
    /// How many rows the board has.
    RowLabels(u8),
    NotAMoveAndValue(String),
    ImpossibleValue {
        written: String,
        rules: Rules,
    },

    NoPiskvorkHeader,
    PiskvorkSize,
    NoRecNames,

    /// With the parser's reason.
    BadXml(String),
    OpenDatabase,
    /// With the parser's reason.
    NotQuest(String),
    OpenList,
    OpenCollection,
    NoCcgcHeader,
    HeadingWithoutGame,
    UnclearHeading,
    /// The captions of a diagram name both sides.
    TwoSidesToMove,
    /// The name in a table's row, as far as it could be decoded.
    UndecodableRow(String),

    NotAMoveNumber(String),
    MissingNumber(usize),
    DoubledNumber {
        number: usize,
        squares: [Square; 2],
        rules: Rules,
        missing: Option<usize>,
    },
}

/// What the writer of something that is not a move may need to be told.
#[derive(Clone, Copy, Debug)]
pub(crate) enum MoveHint {
    Square,
    ConnectFour,
    Transcript,
    Piskvork,
    Logistello,
    Ccgc,
}

impl RecordFlaw {
    pub(super) fn code(&self) -> FaultCode {
        use RecordFlaw::*;
        match self {
            BadSize { .. }
            | OtherGame(_)
            | AntiWithoutRules
            | Chess
            | NotOthello(_)
            | Octagon
            | GgfSize(_)
            | OtherSgfGame(_)
            | PiskvorkSize => FaultCode::BadGame,
            BadFen(_) | SetUpWithoutFen | NotASide(_) | RowLabels(_) | BoardWithoutSide | LateSetUp
            | PointOffBoard(_) | UnknownCellCount(_) | NoSideToMove | TwoSidesToMove => {
                FaultCode::BadPosition
            }
            ImpossibleScore { .. } | ImpossibleValue { .. } => FaultCode::BadClaim,
            UndecodableHeader | UndecodableRow(_) => FaultCode::Unreadable,
            _ => FaultCode::Syntax,
        }
    }
}

/// A tag's value that a selection cannot compare, so that nobody can tell whether the game is wanted.
#[derive(Clone, Debug)]
pub(crate) struct TagFlaw {
    pub name: String,
    pub value: String,
    /// What it was to be compared with.
    pub wanted: String,
    pub kind: TagFlawKind,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum TagFlawKind {
    NotANumber,
    /// The value is a number, and what it is compared with only starts like one.
    WantedIsNotANumber,
    NotADate,
    /// Its day and month could be either way round, and the answer depends on which.
    TwoReadings,
}

pub(super) fn describe_record(flaw: &RecordFlaw, audience: Audience) -> Description {
    match flaw {
        RecordFlaw::NotAMove(word, hint) => say(format!("{} is not a move", quoted(word))).advising(move_advice(*hint)),
        RecordFlaw::BadSize { written, variant } => say(format!("{} is not a size that {} has", quoted(written), variant.name())),
        RecordFlaw::NotAColumn(digit) => say(format!("`{digit}` is not a column number")),
        RecordFlaw::NotAScore(word) => say(format!("{} is not a score", quoted(word))),
        RecordFlaw::WordAfterScore => say("the lines above are columns and a score, and this one has more"),
        RecordFlaw::ImpossibleScore { discs } => say(format!("no position with {discs} discs has this score")),
        RecordFlaw::NoMovesColumn => say("no column of this table holds moves").advising("one column must hold transcripts such as `f5d6c3`; cells are split by commas, semicolons or tabs"),
        RecordFlaw::SeveralMovesColumns(names) => say(format!("the columns {} could each be the moves", some_of(names)))
            .advising(Advice::Option("choose one with `--column NAME`".into())),
        RecordFlaw::NoSuchColumn { wanted, names } => say(format!("this table has no column {}", quoted(wanted)))
            .advising(format!("its columns are {}", some_of(names))),
        RecordFlaw::ShortRow { column, of_boards: false } => say(format!("this row ends before column {}, which holds the moves", column + 1)),
        RecordFlaw::ShortRow { column, of_boards: true } => say(format!("this row has no board in column {}", column + 1)),
        RecordFlaw::BadFen(size) => say(format!("this `FEN` is not a position on the {size} board"))
            .advising(Advice::from("it gives the rows from the highest, with `p` for Black and `P` for White, and then `b` or `w`").and(Advice::OtherRules("`--rules` names another size"))),
        RecordFlaw::SetUpWithoutFen => say("this game is set up, but has no `FEN` tag to say how"),
        RecordFlaw::MissingPlies { promised, found } => {
            say(format!("`PlyCount` promises {}, and the game has {found}", counted(*promised as u64, "move")))
                .advising("it may have been cut off; if nothing is missing, correct the tag or take it out")
        }
        RecordFlaw::UndecodableHeader => {
            say(format!("this table's header has bytes that cannot be decoded; {}", name_the_encoding(audience)))
                .advising(ENCODING_LABELS)
        }
        RecordFlaw::UndecodableRow(name) => {
            say(format!("the name {} has bytes that cannot be decoded; {}", quoted(name), name_the_encoding(audience)))
                .advising(ENCODING_LABELS)
        }
        RecordFlaw::OtherGame(name) => say(format!("this is a game of {name}, and plyscript does not know its rules")),
        RecordFlaw::AntiWithoutRules => {
            say("this is anti-Reversi, in which the fewest discs win").advising(Advice::OtherRules("give `--rules 'reversi anti'`"))
        }
        RecordFlaw::NumberOutOfTurn { found, after } => {
            let place = after.map_or("comes first".to_owned(), |last| format!("follows {last}"));
            say(format!("the move numbers do not run on: {found} {place}"))
                .advising("a move may be missing; if the moves stand in columns, put one column below the other")
        }
        RecordFlaw::UnevenNumber { number, found, usual } => say(format!(
            "the move numbers do not run on: {number} has {}, and the others {usual}",
            counted(*found as u64, "move")
        ))
        .advising("a move may be missing, which would give every later move to the wrong side"),
        RecordFlaw::NotASide(written) => say(format!("{} is not a side to move", quoted(written))),
        RecordFlaw::RowLabels(rows) => say(format!("the rows of this diagram are not numbered from 1 to {rows}")),
        RecordFlaw::NoRecNames => say("a `.rec` file starts with the two players' names, on a line each"),
        RecordFlaw::NotAMoveNumber(cell) => say(format!("{} is not a move's number", quoted(cell))),
        RecordFlaw::MissingNumber(number) => say(format!("move {number} is missing, and this is the next that the sheet has"))
            .advising("passes take no number"),
        RecordFlaw::DoubledNumber { number, squares, rules, missing } => {
            let [first, second] = squares.map(|square| rules.name(Move::Place(square)));
            let missing = missing.map_or_else(String::new, |missing| format!(", and move {missing} is missing"));
            say(format!("move {number} is on both {first} and {second}{missing}"))
        }
        RecordFlaw::Chess => say("this is a chess PGN file; plyscript reads PGN files of Othello games"),
        RecordFlaw::NotATag => say("this is not a tag").advising("a tag is written `[Name \"value\"]`, on one line"),
        RecordFlaw::OpenComment => say("this comment is never closed"),
        RecordFlaw::OpenVariation => say("this `(` is never closed"),
        RecordFlaw::VariationBeforeMove => say("a variation must follow the move that it replaces"),
        RecordFlaw::StrayBracket => say("this `)` has no `(` to close"),
        RecordFlaw::OpenGame => say("this game is never closed").advising("it may have been cut off"),
        RecordFlaw::OpenValue => say("this `[` is never closed"),
        RecordFlaw::StrayText { word, in_game } => say(format!("stray text: {} is not a property", quoted(word))).advising(if *in_game { "a property is written `NAME[value]`; a `]` inside a value is written `\\]`" } else { "a game stands between `(;` and `)`" }),
        RecordFlaw::NotOthello(game) => say(format!("this is a game of {}, not of Othello", quoted(game))),
        RecordFlaw::Octagon => say("size 88, the octagonal board with cut corners, is not supported"),
        RecordFlaw::GgfSize(size) => say(format!("a Reversi board has 4 to 26 squares a side, not {}", quoted(size))),
        RecordFlaw::BoardWithoutSide => say("`BO` must end with the side to move, `*` or `O`"),
        RecordFlaw::OtherSgfGame(number) if number.as_ref().is_none_or(|number| number == "1" || number == "5") => say(other_sgf_game(number.as_deref()))
.advising(Advice::OtherRules("programs for five in a row write this too: for their files, give `--rules gomoku` or `--rules renju`")),
        RecordFlaw::OtherSgfGame(number) => say(other_sgf_game(number.as_deref())),
        RecordFlaw::AfterVariations => say("a move or other property cannot follow the variations of its line"),
        RecordFlaw::LateSetUp => say("pieces can be set up only at the start, before any move or variation"),
        RecordFlaw::NotAPoint(written) => say(format!("{} is not a square", quoted(written))).advising("a square is two letters, column then row, as in `hh`"),
        RecordFlaw::PointOffBoard(written) => say(format!("{} is off the board", quoted(written))),
        RecordFlaw::UnknownCellCount(count) => say(format!("this position has {}", counted(*count as u64, "cell"))).advising(Advice::from("give 64 cells for Reversi or 9 for tic-tac-toe, then the side to move").and(Advice::OtherRules("`--rules` names another game"))),
        RecordFlaw::NoSideToMove => say("the side to move is missing").advising("write `X` or `O` after the cells"),
        RecordFlaw::NotAMoveAndValue(pair) => say(format!("{} is not a move and its value", quoted(pair))).advising("write them as in `G8:+18`"),
        RecordFlaw::ImpossibleValue { written, rules } => say(format!("{} is not a value that a move can have in {rules}", quoted(written))),
        RecordFlaw::NoPiskvorkHeader => say("a PSQ file starts with a line such as `Piskvorky 20x20, 11:11, 0`"),
        RecordFlaw::BadXml(reason) => say(format!("this is not well-formed XML: {reason}")),
        RecordFlaw::NotQuest(reason) => say(format!("this is not a game as Othello Quest writes it: {reason}")),
        RecordFlaw::OpenList => say("the list of games is never closed").advising("the file may have been cut off"),
        RecordFlaw::OpenCollection => say("the collection of problems is never closed").advising("the file may have been cut off"),
        RecordFlaw::NoCcgcHeader => say("a record of five in a row starts with `{[C5]`"),
        RecordFlaw::HeadingWithoutGame => say("no moves follow this heading").advising("names and a score stand above their game; for a game that was not played, write `1.` as its moves"),
        RecordFlaw::UnclearHeading => say("this seems to be a heading, but it is not clear where each name and any score ends").advising("write `Ada Roe 48-16 Bo Lee` or `Ada Roe v Bo Lee` with Black first, or use `Black:`, `White:` and `Score:`; a remark goes after `#`"),
        RecordFlaw::TwoSidesToMove => say("the caption gives the move to one side, and the line below the board to the other"),
        RecordFlaw::OpenDatabase => say("`<database>` is never closed").advising("the file may have been cut off"),
        RecordFlaw::PiskvorkSize => say("a gomoku board has 1 to 26 squares a side"),
    }
}

pub(super) fn describe_tag(TagFlaw { name, value, wanted, kind }: &TagFlaw) -> Description {
    let why = match kind {
        TagFlawKind::NotANumber => "it is not a number",
        TagFlawKind::WantedIsNotANumber => "only the first is a number",
        TagFlawKind::NotADate => "it is not a date that can be read",
        TagFlawKind::TwoReadings => "its day and month could be either way round",
    };
    let advice = match kind {
        TagFlawKind::NotANumber => "write a number, or `?` if it is not known",
        TagFlawKind::WantedIsNotANumber => "compare it with plain digits, as in `2000` or `2.5`",
        TagFlawKind::NotADate | TagFlawKind::TwoReadings => {
            "write the year first, as in `2024-03-05`, or `?` if the date is not known"
        }
    };
    say(format!("cannot compare the {name} {} with {}: {why}", quoted(value), quoted(wanted)))
        .advising(advice)
}

fn move_advice(hint: MoveHint) -> Advice {
    match hint {
        MoveHint::Square => "a move is a column letter and a row number, as in `f5`".into(),
        MoveHint::ConnectFour => {
            Advice::OtherRules("if these are the columns of a Connect Four game, give `--rules connect4`")
        }
        MoveHint::Transcript => {
            Advice::from("a transcript has one game a line, as in `f5d6c3`, and comments start with `#`")
                .and(Advice::Option("`--from` names another format".into()))
        }
        MoveHint::Logistello => {
            "a move is `+` for Black or `-` for White, and a square, as in `+f5-d6`".into()
        }
        MoveHint::Ccgc => "a move is written `B(H,8)` or `W(H,8)`, with `;` between moves".into(),
        MoveHint::Piskvork => "a move is written `x,y,milliseconds`".into(),
    }
}

fn other_sgf_game(number: Option<&str>) -> String {
    let name = match number {
        None | Some("1") => "Go",
        Some("3") => "chess",
        Some("6") => "backgammon",
        Some("11") => "Hex",
        Some(_) => "another game",
    };
    let written = number.map_or("SGF with no `GM`".to_owned(), |number| quoted(&format!("GM[{number}]")));
    format!("{written} is {name}; only Reversi (`GM[2]`) and five in a row (`GM[4]`) are supported")
}

fn some_of(names: &[String]) -> String {
    const MOST: usize = 12;
    let more = (names.len() > MOST).then(|| format!("{} more", names.len() - MOST));
    listed(&names.iter().take(MOST).map(|name| quoted(name)).chain(more).collect::<Vec<_>>(), "and")
}
