//! Putting a claim's question to an engine in GTP.

use std::time::Duration;

use super::Engine;
use super::dialogue::{Conversation, Reply};
use crate::fault::{Breakdown, Dialogue, EngineEvidence};
use crate::program::{EngineClaim, Target};
use crate::rules::{Move, Player, Position, Rules, Size, State, Variant};
use crate::script::target_text;

pub(crate) enum EngineAnswer {
    Played(Move),
    Resigned,
    Rejected(bool),
    LacksBoard,
}

/// Why GTP cannot bring an engine to `start`, if it cannot.
pub(crate) fn why_not_playable(start: &Position) -> Option<EngineEvidence> {
    let rules = start.rules();
    if *start != rules.start() {
        return Some(EngineEvidence::CannotSetUp);
    }
    (Rules::sized(Variant::Reversi, Size::square(rules.rows())) != Some(rules))
        .then_some(EngineEvidence::CannotStartGame)
}

/// Tells the engine `moves`, which lead from the usual start to `position`, and asks what `claim` needs.
pub(crate) fn ask_engine(
    engine: &Engine,
    claim: &EngineClaim,
    (moves, position): (&[Move], &Position),
    patience: Option<Duration>,
) -> (Result<EngineAnswer, Breakdown>, Option<Dialogue>) {
    let rules = position.rules();
    engine.consult(patience, |talk| {
        // Some engines know one size and not the command.
        if matches!(talk.ask(&format!("boardsize {}", rules.rows()))?, Reply::Refused) && rules.rows() != 8 {
            return Ok(EngineAnswer::LacksBoard);
        }
        talk.require("clear_board")?;
        for (&played, side) in moves.iter().zip(Player::BOTH.into_iter().cycle()) {
            tell(side, played, rules, talk)?;
        }
        let &EngineClaim::Rejects(target) = claim else { return ask_for_move(position, talk) };
        let mut side = position.mover();
        if target != Target::Pass && position.passed().is_some() {
            tell(side, Move::Pass, rules, talk)?;
            side = side.opponent();
        }
        let reply = talk.ask(&format!("play {} {}", colour(side), target_text(target, rules)))?;
        Ok(EngineAnswer::Rejected(matches!(reply, Reply::Refused)))
    })
}

fn tell(side: Player, played: Move, rules: Rules, talk: &mut Conversation) -> Result<(), Breakdown> {
    let command = format!("play {} {}", colour(side), rules.name(played));
    // An engine that passes by itself may refuse to be told.
    if matches!(talk.ask(&command)?, Reply::Refused) && played != Move::Pass {
        return Err(Breakdown::RefusedLegalMove(command));
    }
    Ok(())
}

fn ask_for_move(position: &Position, talk: &mut Conversation) -> Result<EngineAnswer, Breakdown> {
    let command = format!("genmove {}", colour(position.mover()));
    let reply = match talk.ask(&command)? {
        Reply::Accepted(reply) => reply.to_ascii_lowercase(),
        // It has passed already, so it is no longer this side's turn.
        Reply::Refused if position.passed().is_some() => return Ok(EngineAnswer::Played(Move::Pass)),
        Reply::Refused => return Err(Breakdown::Refused(command)),
    };
    let played = match reply.as_str() {
        "resign" => return Ok(EngineAnswer::Resigned),
        "pass" | "pa" | "ps" => Some(Move::Pass),
        name => position.rules().square(name).map(Move::Place),
    };
    let Some(played) = played else { return Err(Breakdown::NotAMove { command, reply }) };
    position.play(played).map_err(|reason| Breakdown::IllegalMove { reply, reason })?;
    Ok(EngineAnswer::Played(played))
}

fn colour(side: Player) -> char {
    if side == Player::X { 'b' } else { 'w' }
}
