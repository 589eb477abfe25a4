//! The protocol of the Gomocup tournament and its manager, Piskvork.

use std::time::Duration;

use super::Framing;
use super::dialogue::Conversation;
use super::process::History;
use super::protocol::{EngineAnswer, EngineProtocol, Question};
use crate::language::{Breakdown, ProtocolLimit};
use crate::rules::{Family, Line, Move, Player, Position, Size, Square, State};

const USUAL_TIME: Duration = Duration::from_secs(1);

/// An engine that takes longer to clear its board is replaced, since some never answer a command that they lack.
const TIME_TO_RESTART: Duration = Duration::from_secs(2);

pub(super) struct Gomocup;

impl EngineProtocol for Gomocup {
    fn name(&self) -> &'static str {
        "Gomocup"
    }

    fn framing(&self) -> Framing {
        Framing { farewell: Some("END"), uses_returns: true, ..Framing::PLAIN }
    }

    fn limit_for(&self, question: &Question) -> Option<ProtocolLimit> {
        if rule_number(question.position).is_none() {
            return Some(ProtocolLimit::Game);
        }
        question.needs_refusal().or(hides_the_colour(question.position).then_some(ProtocolLimit::Colour))
    }

    fn ask(&self, question: &Question, talk: &mut Conversation) -> Result<EngineAnswer, Breakdown> {
        let position = question.position;
        if !start_game(position.rules().size(), talk)? {
            return Ok(EngineAnswer::LacksBoard);
        }
        // An engine that keeps to its time must never be taken for one that hangs.
        let time = question
            .effort
            .time
            .unwrap_or(USUAL_TIME)
            .min(question.patience.map_or(Duration::MAX, |limit| limit / 2));
        talk.send(&format!("INFO rule {}", rule_number(position).unwrap_or_default()));
        talk.send("INFO timeout_match 0");
        talk.send(&format!("INFO timeout_turn {}", time.as_millis()));
        talk.send("BOARD");
        for square in stones_in_order(question) {
            let owner = if position.cell(square) == Some(position.mover()) { 1 } else { 2 };
            talk.send(&format!("{},{},{owner}", square.column, square.row));
        }
        let reply = exchange(talk, "DONE")?.ok_or_else(|| Breakdown::Refused("BOARD".to_owned()))?;
        let suggested = without_word(&reply, "SUGGEST");
        if suggested.is_some() {
            // It now waits to be told to play the move or to end, and the second costs no further reply.
            *talk.history() = History::Spent;
        }
        let square = suggested
            .unwrap_or(&reply)
            .split_once(',')
            .and_then(|(x, y)| Some(Square::new(y.trim().parse().ok()?, x.trim().parse().ok()?)));
        question.answered("DONE", &reply, square.map(Move::Place))
    }
}

fn rule_number(position: &Position) -> Option<u8> {
    match position.rules().family() {
        Family::Line(Line { length: 5, falling: false, exact }) => Some(exact.into()),
        Family::Renju(_) => Some(4),
        Family::Line(_) | Family::Reversi(_) => None,
    }
}

/// Engines tell their colour from the order, so those of a set-up alternate too, ending with the last mover's.
fn stones_in_order(question: &Question) -> Vec<Square> {
    let start = question.start;
    let sides = [start.mover().opponent(), start.mover()].into_iter().enumerate();
    let mut stones: Vec<(usize, Square)> = sides
        .flat_map(|(back, side)| {
            start.pieces(side).squares().enumerate().map(move |(turn, square)| (2 * turn + back, square))
        })
        .collect();
    stones.sort_unstable();
    stones
        .into_iter()
        .rev()
        .map(|(_, square)| square)
        .chain(question.moves.iter().filter_map(|played| played.square()))
        .collect()
}

/// `BOARD` says only whose each stone is, so an engine takes its colour from the counts. In renju that matters.
fn hides_the_colour(position: &Position) -> bool {
    let [black, white] = position.counts();
    position.rules().has_fouls() && black != white + u32::from(position.mover() == Player::O)
}

/// Gives the engine an empty board. Tells whether it plays on that size.
fn start_game(size: Size, talk: &mut Conversation) -> Result<bool, Breakdown> {
    // `START` is for a new process only: the protocol's own templates do not clear the board for it.
    let history = *talk.history();
    match history {
        History::Fresh => {}
        History::Started(earlier) if earlier == size && restarts(talk) => return Ok(true),
        History::Started(_) | History::Spent => talk.start_afresh()?,
    }
    let command = match size {
        Size { columns, rows } if columns == rows => format!("START {columns}"),
        Size { columns, rows } => format!("RECTSTART {columns},{rows}"),
    };
    let is_started = match exchange(talk, &command)? {
        None => false,
        Some(reply) if reply.eq_ignore_ascii_case("OK") => true,
        Some(reply) => return Err(Breakdown::OutOfProtocol { protocol: Gomocup.name(), command, reply }),
    };
    *talk.history() = if is_started { History::Started(size) } else { History::Spent };
    Ok(is_started)
}

/// The command is optional, so no way of failing at it is the engine's fault.
fn restarts(talk: &mut Conversation) -> bool {
    let patience = talk.patience.replace(TIME_TO_RESTART);
    let reply = exchange(talk, "RESTART");
    talk.patience = patience;
    matches!(reply, Ok(Some(reply)) if reply.eq_ignore_ascii_case("OK"))
}

/// `None` if the command is refused.
fn exchange(talk: &mut Conversation, command: &str) -> Result<Option<String>, Breakdown> {
    let starts_with_any =
        |line: &str, words: [&str; 2]| words.iter().any(|word| without_word(line, word).is_some());
    let line = talk.ask(command, |line| !starts_with_any(line, ["MESSAGE", "DEBUG"]))?;
    Ok(Some(line).filter(|line| !starts_with_any(line, ["ERROR", "UNKNOWN"])))
}

/// The rest of a line that starts with `word` in any letter case.
fn without_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    line.split_at_checked(word.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(word))
        .map(|(_, rest)| rest)
}
