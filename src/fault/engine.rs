//! What an engine did, or why it was not asked.

use std::process::ExitStatus;

use crate::rules::{Illegal, Move};

#[derive(Clone, Debug)]
pub(crate) enum EngineEvidence {
    NoEngine,
    /// With the protocol's name.
    BeyondProtocol(&'static str, ProtocolLimit),
    GameOver,
    LacksBoard,
    BrokeDown(Breakdown),
    Rejected(bool),
    Resigned,
    Played(Move),
    PlayedBest(Move),
    PlayedWorse {
        played: Move,
        best: Move,
        loss: Option<u32>,
    },
}

/// What a protocol has no way to say.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ProtocolLimit {
    SetUp,
    Game,
    Rejection,
}

/// How a dialogue ended early. The strings are commands, replies, or the system's own account.
#[derive(Clone, Debug)]
pub(crate) enum Breakdown {
    CannotStart(String),
    Silent(String),
    Stopped(String, Option<ExitStatus>),
    Endless(String),
    Refused(String),
    RefusedLegalMove(String),
    OutOfProtocol { protocol: &'static str, command: String, reply: String },
    NotAMove { command: String, reply: String },
    IllegalMove { reply: String, reason: Illegal },
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Dialogue {
    pub exchanges: Vec<Exchange>,
    /// The last lines of the engine's standard error, if it broke down.
    pub last_words: Vec<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Exchange {
    pub command: String,
    /// Its first line, or the one that counts.
    pub reply: Option<String>,
}
