//! The protocol of the Gomocup tournament and its manager, Piskvork.

use std::time::Duration;

use super::Framing;
use super::dialogue::Conversation;
use super::protocol::{EngineAnswer, EngineProtocol, Question};
use crate::language::{Breakdown, ProtocolLimit};
use crate::rules::{Family, Line, Move, Position, Square, State};

const USUAL_TIME: Duration = Duration::from_secs(1);

pub(super) struct Gomocup;

impl EngineProtocol for Gomocup {
    fn name(&self) -> &'static str {
        "Gomocup"
    }

    fn framing(&self) -> Framing {
        Framing { farewell: Some("END"), uses_returns: true, ..Framing::PLAIN }
    }

    fn limit_for(&self, question: &Question) -> Option<ProtocolLimit> {
        rule_number(question.position).map_or(Some(ProtocolLimit::Game), |_| question.needs_refusal())
    }

    fn ask(&self, question: &Question, talk: &mut Conversation) -> Result<EngineAnswer, Breakdown> {
        let position = question.position;
        let rules = question.position.rules();
        let command = match (rules.columns(), rules.rows()) {
            (columns, rows) if columns == rows => format!("START {columns}"),
            (columns, rows) => format!("RECTSTART {columns},{rows}"),
        };
        match exchange(talk, &command)? {
            None => return Ok(EngineAnswer::LacksBoard),
            Some(reply) if reply.eq_ignore_ascii_case("OK") => {}
            Some(reply) => return Err(Breakdown::OutOfProtocol { protocol: self.name(), command, reply }),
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
        let square = reply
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

/// `None` if the command is refused.
fn exchange(talk: &mut Conversation, command: &str) -> Result<Option<String>, Breakdown> {
    let starts_with_any = |line: &str, words: [&str; 2]| {
        words.iter().any(|word| line.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)))
    };
    let line = talk.ask(command, |line| !starts_with_any(line, ["MESSAGE", "DEBUG"]))?;
    Ok(Some(line).filter(|line| !starts_with_any(line, ["ERROR", "UNKNOWN"])))
}
