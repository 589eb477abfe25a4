//! The Go Text Protocol, as Reversi engines speak it.

use super::Framing;
use super::dialogue::Conversation;
use super::protocol::{EngineAnswer, EngineProtocol, Question};
use crate::language::{Breakdown, EngineClaim, ProtocolLimit, Target, target_text};
use crate::rules::{Move, Player, Rules, Size, State, Variant};

pub(super) struct Gtp;

impl EngineProtocol for Gtp {
    fn name(&self) -> &'static str {
        "GTP"
    }

    fn framing(&self) -> Framing {
        Framing { farewell: Some("quit"), ..Framing::PLAIN }
    }

    fn limit_for(&self, question: &Question) -> Option<ProtocolLimit> {
        let rules = question.start.rules();
        if *question.start != rules.start() {
            return Some(ProtocolLimit::SetUp);
        }
        (Rules::sized(Variant::Reversi, Size::square(rules.rows())) != Some(rules))
            .then_some(ProtocolLimit::Game)
    }

    fn ask(&self, question: &Question, talk: &mut Conversation) -> Result<EngineAnswer, Breakdown> {
        let position = question.position;
        let rules = question.position.rules();
        // Some engines know one size and not the command.
        if exchange(talk, &format!("boardsize {}", rules.rows()))?.is_none() && rules.rows() != 8 {
            return Ok(EngineAnswer::LacksBoard);
        }
        exchange(talk, "clear_board")?.ok_or_else(|| Breakdown::Refused("clear_board".to_owned()))?;
        for (&played, side) in question.moves.iter().zip(Player::BOTH.into_iter().cycle()) {
            tell(side, played, rules, talk)?;
        }
        let &EngineClaim::Rejects(target) = question.claim else { return ask_for_move(question, talk) };
        let mut side = position.mover();
        if target != Target::Pass && position.passed().is_some() {
            tell(side, Move::Pass, rules, talk)?;
            side = side.opponent();
        }
        let reply = exchange(talk, &format!("play {} {}", colour(side), target_text(target, rules)))?;
        Ok(EngineAnswer::Rejected(reply.is_none()))
    }
}

/// The first line of the reply, or `None` if the command is refused.
fn exchange(talk: &mut Conversation, command: &str) -> Result<Option<String>, Breakdown> {
    let line = talk.ask(command, |_| true)?;
    if !line.starts_with(['=', '?']) {
        return Err(Breakdown::OutOfProtocol {
            protocol: Gtp.name(),
            command: command.to_owned(),
            reply: line,
        });
    }
    talk.skip_to_blank_line()?;
    // No id is sent, but some engines repeat an old one.
    Ok(line
        .strip_prefix('=')
        .map(|rest| rest.trim_start_matches(|digit: char| digit.is_ascii_digit()).trim().to_owned()))
}

fn tell(side: Player, played: Move, rules: Rules, talk: &mut Conversation) -> Result<(), Breakdown> {
    let command = format!("play {} {}", colour(side), rules.name(played));
    // An engine that passes by itself may refuse to be told.
    if exchange(talk, &command)?.is_none() && played != Move::Pass {
        return Err(Breakdown::RefusedLegalMove(command));
    }
    Ok(())
}

fn ask_for_move(question: &Question, talk: &mut Conversation) -> Result<EngineAnswer, Breakdown> {
    let command = format!("genmove {}", colour(question.position.mover()));
    match exchange(talk, &command)?.map(|reply| reply.to_ascii_lowercase()) {
        Some(reply) if reply == "resign" => Ok(EngineAnswer::Resigned),
        Some(reply) => question.answered(&command, &reply, question.move_named(&reply)),
        // It has passed already, so it is no longer this side's turn.
        None if question.position.passed().is_some() => Ok(EngineAnswer::Played(Move::Pass)),
        None => Err(Breakdown::Refused(command)),
    }
}

fn colour(side: Player) -> char {
    if side == Player::X { 'b' } else { 'w' }
}
