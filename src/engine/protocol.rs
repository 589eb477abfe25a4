//! What an engine is asked, whichever protocol it speaks.

use std::time::Duration;

use super::dialogue::Conversation;
use super::gomocup::Gomocup;
use super::gtp::Gtp;
use super::nboard::NBoard;
use super::{Engine, Framing};
use crate::language::{Breakdown, Dialogue, EngineClaim, ProtocolLimit};
use crate::rules::{Move, Position};

/// How an engine is spoken to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Protocol {
    /// The Go Text Protocol, for Reversi from the usual start.
    #[default]
    Gtp,
    /// NBoard's, for any 8x8 Reversi position.
    NBoard,
    /// Gomocup's, for five in a row.
    Gomocup,
}

/// How hard an engine should think, where its protocol has a way to say.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub depth: Option<u32>,
    pub time: Option<Duration>,
}

pub(crate) struct Question<'a> {
    pub claim: &'a EngineClaim,
    pub start: &'a Position,
    /// They lead from `start` to `position`.
    pub moves: &'a [Move],
    pub position: &'a Position,
    pub effort: Effort,
    /// How long each reply is waited for.
    pub patience: Option<Duration>,
}

pub(crate) enum EngineAnswer {
    Played(Move),
    Resigned,
    Rejected(bool),
    LacksBoard,
}

pub(crate) trait EngineProtocol {
    fn name(&self) -> &'static str;

    fn framing(&self) -> Framing;

    /// What keeps the question from being put, if anything does.
    fn limit_for(&self, question: &Question) -> Option<ProtocolLimit>;

    /// The engine may have answered other questions before.
    fn ask(&self, question: &Question, talk: &mut Conversation) -> Result<EngineAnswer, Breakdown>;
}

impl Protocol {
    pub(crate) fn spoken(self) -> &'static dyn EngineProtocol {
        match self {
            Protocol::Gtp => &Gtp,
            Protocol::NBoard => &NBoard,
            Protocol::Gomocup => &Gomocup,
        }
    }

    /// Also gives what was said.
    pub(crate) fn ask(
        self,
        engine: &Engine,
        question: &Question,
    ) -> (Result<EngineAnswer, Breakdown>, Option<Dialogue>) {
        engine.lease().consult(question.patience, |talk| self.spoken().ask(question, talk))
    }
}

impl Question<'_> {
    /// For a protocol that can only ask for a move.
    pub(super) fn needs_refusal(&self) -> Option<ProtocolLimit> {
        matches!(self.claim, EngineClaim::Rejects(_)).then_some(ProtocolLimit::Rejection)
    }

    /// The answer to `command`, where `played` is the move that `reply` names.
    pub(super) fn answered(
        &self,
        command: &str,
        reply: &str,
        played: Option<Move>,
    ) -> Result<EngineAnswer, Breakdown> {
        let reply = reply.to_owned();
        let Some(played) = played else {
            return Err(Breakdown::NotAMove { command: command.to_owned(), reply });
        };
        self.position.play(played).map_err(|reason| Breakdown::IllegalMove { reply, reason })?;
        Ok(EngineAnswer::Played(played))
    }

    /// A Reversi move as engines write it, in lower case.
    pub(super) fn move_named(&self, name: &str) -> Option<Move> {
        match name {
            "pass" | "pa" | "ps" => Some(Move::Pass),
            _ => self.position.rules().square(name).map(Move::Place),
        }
    }
}
