//! The protocol of the NBoard Othello program, version 2.

use super::Framing;
use super::dialogue::Conversation;
use super::protocol::{EngineAnswer, EngineProtocol, Question};
use crate::language::{Breakdown, EngineClaim, ProtocolLimit};
use crate::rules::{Player, Rules, State};

/// For a claim that does not ask for perfect play.
const USUAL_DEPTH: u32 = 8;

/// The protocol's depth is that of the midgame, and engines solve only the outcome at about as many empty
/// squares. By NTest's tables, so much more makes them play for every disc.
const DEPTH_BEYOND_THE_END: u32 = 6;
const MOST_DEPTH: u32 = 60;

pub(super) struct NBoard;

impl EngineProtocol for NBoard {
    fn name(&self) -> &'static str {
        "NBoard"
    }

    fn framing(&self) -> Framing {
        Framing { greeting: Some("nboard 2"), farewell: Some("quit"), ..Framing::PLAIN }
    }

    fn limit_for(&self, question: &Question) -> Option<ProtocolLimit> {
        (question.position.rules() != Rules::REVERSI)
            .then_some(ProtocolLimit::Game)
            .or(question.needs_refusal())
    }

    fn ask(&self, question: &Question, talk: &mut Conversation) -> Result<EngineAnswer, Breakdown> {
        let position = question.position;
        // The protocol requires a depth before the first `go`.
        let perfect = (position.empty_squares().len() + DEPTH_BEYOND_THE_END).min(MOST_DEPTH);
        let usual = if *question.claim == EngineClaim::Best { perfect } else { USUAL_DEPTH };
        talk.send(&format!("set depth {}", question.effort.depth.unwrap_or(usual)));
        let cells = position.rows().collect::<String>().replace('X', "*").replace('.', "-");
        let mover = if position.mover() == Player::X { '*' } else { 'O' };
        talk.send(&format!("set game (;GM[Othello]PC[plyscript]TY[8]BO[8 {cells} {mover}];)"));
        // Its name, its status and its complaints may all come first.
        let line = talk.ask("go", |line| line.starts_with("==="))?.to_ascii_lowercase();
        let name = line["===".len()..].trim_start().split(['/', ' ', '\t']).next().unwrap_or_default();
        question.answered("go", name, question.move_named(name))
    }
}
