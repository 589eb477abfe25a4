//! The protocol of `--against`: one line of JSON each way for each line of play.

use std::fmt;

use serde::de::{Error, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::json;

use super::dialogue::Conversation;
use super::subject::{Answer, Declined};
use crate::language::{BadAnswer, Seen};
use crate::rules::{GameOption, Move, Outcome, Player, Position, Square, State};

/// Enough to show a key and the start of its value.
const BYTES_QUOTED: usize = 30;

/// From a request to its reply, or to the reason why there is none.
pub(crate) type JsonFunction = dyn Fn(&str) -> Result<String, String> + Send + Sync;

pub(super) fn ask(
    conversation: &mut Conversation,
    start: &Position,
    moves: &[Move],
) -> Result<Answer, BadAnswer> {
    let line = conversation.ask(&request(start, moves), |_| true)?;
    answer_in(&line).map_err(|error| BadAnswer::Malformed(error.to_string()))
}

/// The same for a function. Its author has never seen the JSON, so a fault quotes the place in it.
pub(super) fn call(function: &JsonFunction, start: &Position, moves: &[Move]) -> Result<Answer, BadAnswer> {
    let reply = function(&request(start, moves)).map_err(BadAnswer::Failed)?;
    answer_in(&reply).map_err(|error| {
        let line = reply.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
        let end = line.ceil_char_boundary(error.column());
        let excerpt = line[line.floor_char_boundary(end.saturating_sub(BYTES_QUOTED))..end].to_owned();
        let account = error.to_string();
        let reason = account.rsplit_once(" at line ").map_or(&*account, |(reason, _)| reason).to_owned();
        BadAnswer::MalformedAfter { reason, excerpt }
    })
}

fn answer_in(line: &str) -> serde_json::Result<Answer> {
    let reply: Reply = serde_json::from_str(line)?;
    let declined = reply.unsupported.map(Declined::Unsupported).or(reply.error.map(Declined::Refused));
    let states = reply.states.into_iter().map(|state| state.map_or_else(Seen::default, Seen::from));
    Ok((states.collect(), declined.map_or(Ok(()), Err)))
}

fn request(start: &Position, moves: &[Move]) -> String {
    let rules = start.rules();
    let option = |option| match option {
        GameOption::Anti => Some("anti"),
        GameOption::Exact => Some("exact"),
        GameOption::Line(_) => None,
    };
    let set_up = (*start != rules.start())
        .then(|| json!({"board": start.rows().collect::<Vec<_>>(), "turn": start.mover().letter()}));
    let written = |played: &Move| played.square().map_or(json!("pass"), |square| json!(square.signed()));
    let request = json!({
        "game": rules.variant().name(),
        "columns": rules.columns(),
        "rows": rules.rows(),
        "line": rules.line_length(),
        "options": rules.options().into_iter().filter_map(option).collect::<Vec<_>>(),
        "start": set_up,
        "moves": moves.iter().map(written).collect::<Vec<_>>(),
    });
    request.to_string()
}

#[derive(Deserialize)]
struct Reply {
    #[serde(default)]
    states: Vec<Option<JsonState>>,
    error: Option<String>,
    unsupported: Option<String>,
}

/// A misspelt key would silently go uncompared, so unknown ones are refused.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct JsonState {
    board: Option<Vec<String>>,
    #[serde(default, deserialize_with = "present")]
    turn: Option<Option<Side>>,
    moves: Option<Vec<JsonMove>>,
    #[serde(default, deserialize_with = "present")]
    winner: Option<Option<Winner>>,
    score: Option<JsonScore>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "UPPERCASE")]
struct JsonScore {
    x: u32,
    o: u32,
}

/// Tells a null from a key that is left out.
fn present<'a, T: Deserialize<'a>, D: Deserializer<'a>>(value: D) -> Result<Option<T>, D::Error> {
    T::deserialize(value).map(Some)
}

#[derive(Deserialize)]
enum Side {
    X,
    O,
}

#[derive(Deserialize)]
enum Winner {
    X,
    O,
    #[serde(rename = "draw")]
    Draw,
}

impl From<JsonState> for Seen {
    fn from(state: JsonState) -> Seen {
        let player = |side| match side {
            Side::X => Player::X,
            Side::O => Player::O,
        };
        let outcome = |winner| match winner {
            Winner::X => Outcome::Won(Player::X),
            Winner::O => Outcome::Won(Player::O),
            Winner::Draw => Outcome::Draw,
        };
        Seen {
            board: state.board,
            turn: state.turn.map(|turn| turn.map(player)),
            moves: state.moves.map(|moves| moves.into_iter().map(|JsonMove(played)| played).collect()),
            outcome: state.winner.map(|winner| winner.map(outcome)),
            score: state.score.map(|JsonScore { x, o }| [x, o]),
        }
    }
}

/// Most of an answer is these, and an untagged enum would allocate for each.
struct JsonMove(Move);

impl<'a> Deserialize<'a> for JsonMove {
    fn deserialize<D: Deserializer<'a>>(value: D) -> Result<JsonMove, D::Error> {
        value.deserialize_any(MoveVisitor).map(JsonMove)
    }
}

struct MoveVisitor;

impl<'a> Visitor<'a> for MoveVisitor {
    type Value = Move;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("[row, column] or `pass`")
    }

    fn visit_str<E: Error>(self, word: &str) -> Result<Move, E> {
        if word == "pass" { Ok(Move::Pass) } else { Err(E::invalid_value(Unexpected::Str(word), &self)) }
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut pair: A) -> Result<Move, A::Error> {
        let mut number = |index| {
            let number: i16 = pair.next_element()?.ok_or_else(|| A::Error::invalid_length(index, &self))?;
            // A program may list a square far off the board, which must not wrap onto it.
            Ok((number.clamp(i8::MIN.into(), i8::MAX.into()) as i8).cast_unsigned())
        };
        Ok(Move::Place(Square::new(number(0)?, number(1)?)))
    }
}
