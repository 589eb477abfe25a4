//! What an engine did, or why it was not asked.

use std::process::ExitStatus;

use super::description::say;
use super::{Advice, Description};
use crate::rules::{Illegal, Move, Rules};
use crate::text::{counted, quoted};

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
        /// The values are those that the file lists.
        is_listed: bool,
    },
}

impl EngineEvidence {
    /// The engine's move, and the discs that it loses if they are known.
    pub fn move_and_loss(&self) -> Option<(Move, Option<u32>)> {
        match *self {
            EngineEvidence::Played(played) => Some((played, None)),
            EngineEvidence::PlayedBest(played) => Some((played, Some(0))),
            EngineEvidence::PlayedWorse { played, loss, .. } => Some((played, loss)),
            _ => None,
        }
    }
}

/// What a protocol has no way to say.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ProtocolLimit {
    SetUp,
    Game,
    Rejection,
    Colour,
}

/// How a dialogue ended early. The strings are commands, replies, or the system's own account.
#[derive(Clone, Debug, derive_more::Display)]
pub(crate) enum Breakdown {
    #[display("the engine cannot be started: {_0}")]
    CannotStart(String),
    #[display("the engine did not finish its reply to `{_0}` within the time limit")]
    Silent(String),
    #[display("the engine stopped{} before it answered `{_0}`", exit_text(*_1))]
    Stopped(String, Option<ExitStatus>),
    #[display("the engine's reply to `{_0}` does not end")]
    Endless(String),
    #[display("the engine refused `{_0}`")]
    Refused(String),
    #[display("the engine refused the legal move `{_0}`")]
    RefusedLegalMove(String),
    #[display("the engine answered `{command}` with {}, which is not {protocol}", quoted(reply))]
    OutOfProtocol { protocol: &'static str, command: String, reply: String },
    #[display("the engine answered `{command}` with {}, which is not a move", quoted(reply))]
    NotAMove { command: String, reply: String },
    #[display("the engine played {reply}, which is illegal ({reason})")]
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

const EXCHANGES_SHOWN: usize = 10;
const LETTERS_SHOWN: usize = 100;

pub(super) fn describe_engine(
    evidence: &EngineEvidence,
    dialogue: Option<&Dialogue>,
    rules: Rules,
) -> Description {
    let name = |played: &Move| rules.name(*played);
    let message = match evidence {
        EngineEvidence::NoEngine => {
            return say("there is no engine to ask").advising(
                "name one with `--engine 'COMMAND'`, or pass over these claims with `--skip engine`",
            );
        }
        EngineEvidence::BeyondProtocol(protocol, limit) => {
            return say(match limit {
                ProtocolLimit::SetUp => format!("{protocol} cannot set up this game's `position`"),
                ProtocolLimit::Game => format!("{protocol} cannot start a game of {rules}"),
                ProtocolLimit::Colour => format!("{protocol} has no colours, and these counts of stones would give the engine the wrong one"),
ProtocolLimit::Rejection => format!("{protocol} has no way to refuse a move"),
            })
            .advising("of the choices of `--protocol`, `gtp` plays Reversi from the usual start and can refuse a move, `nboard` takes any 8x8 position, and `gomocup` plays five in a row");
        }
        EngineEvidence::GameOver => "the game is over".to_owned(),
        EngineEvidence::LacksBoard => format!("the engine does not play {rules}"),
        EngineEvidence::BrokeDown(breakdown) => breakdown.to_string(),
        EngineEvidence::Rejected(true) => "the engine refused it".to_owned(),
        EngineEvidence::Rejected(false) => "the engine accepted it".to_owned(),
        EngineEvidence::Resigned => "the engine resigned".to_owned(),
        EngineEvidence::Played(played) => format!("the engine played {}", name(played)),
        EngineEvidence::PlayedBest(played) => format!("the engine played {}, a best move", name(played)),
        EngineEvidence::PlayedWorse { played, best, loss, is_listed } => {
            let source = if *is_listed { ", by the values that are listed" } else { "" };
            let by = loss.map_or_else(String::new, |loss| format!(" by {}", counted(loss.into(), "disc")));
            format!("the engine played {}, and {} is better{by}{source}", name(played), name(best))
        }
    };
    Description { message, help: dialogue.map_or_else(Vec::new, dialogue_lines), ..Description::default() }
}

pub(super) fn dialogue_lines(Dialogue { exchanges, last_words }: &Dialogue) -> Vec<Advice> {
    let hidden = exchanges.len().saturating_sub(EXCHANGES_SHOWN);
    let mut lines = vec![match hidden {
        0 => "the dialogue:".to_owned(),
        _ => format!("the dialogue's last {EXCHANGES_SHOWN} commands, of {}:", exchanges.len()),
    }];
    for Exchange { command, reply } in &exchanges[hidden..] {
        match reply.as_deref().map(line_start) {
            Some(reply) if command.len() > LETTERS_SHOWN / 2 => {
                lines.extend([format!("> {command}"), format!("< {reply}")])
            }
            Some(reply) => lines.push(format!("> {command:<14} < {reply}")),
            None => lines.push(format!("> {command}")),
        }
    }
    lines.extend(last_words.iter().map(|line| format!("stderr: {}", line_start(line))));
    lines.into_iter().map(Advice::Plain).collect()
}

fn line_start(line: &str) -> String {
    let (start, rest) = line.split_at(line.floor_char_boundary(LETTERS_SHOWN));
    format!("{start}{}", if rest.is_empty() { "" } else { "…" })
}
/// How a program ended, in brackets after a space, if that is known.
pub(super) fn exit_text(status: Option<ExitStatus>) -> String {
    status.map_or_else(String::new, |status| format!(" ({status})"))
}
