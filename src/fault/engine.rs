//! What an engine did, or why it was not asked.

use std::process::ExitStatus;

use crate::rules::{Illegal, Move};

#[derive(Clone, Debug)]
pub(crate) enum EngineEvidence {
    NoEngine,
    CannotSetUp,
    CannotStartGame,
    GameOver,
    LacksBoard,
    BrokeDown(Breakdown),
    Rejected(bool),
    Resigned,
    Played(Move),
    PlayedBest(Move),
    PlayedWorse { played: Move, best: Move },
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
    NotGtp { command: String, reply: String },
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
    /// Its first line.
    pub reply: Option<String>,
}
