//! A text in any format that someone is editing, and the one game of it that is in view.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::claims::ClaimWatcher;
use crate::archive::Input;
use crate::formats::ReadOptions;
use crate::game::{Replay, Runner};
use crate::interpreter::{Interpreter, Visit};
use crate::rules::{Rules, Variant};

pub(super) struct Document {
    /// The offset at which each game starts.
    pub starts: Vec<u64>,
    /// The game that was asked for, or the last. With none, the text was not read.
    pub replay: Option<Replay>,
    /// How each claim of that game was judged.
    pub claims: ClaimWatcher,
    /// The rules that the text was read under, as it may not name its own.
    pub given: Option<Rules>,
}

impl Document {
    /// A text that does not name its game is read under `rules`, or else as the command line reads it. Only the
    /// columns of Connect Four, which can be nothing else, need no rules here.
    pub fn open(text: &str, number: u64, rules: Option<Rules>, interpreter: &Interpreter) -> Document {
        let is_column = |mark: char| mark.is_whitespace() || matches!(mark, '1'..='7' | ',');
        let given = rules.or(text.chars().all(is_column).then_some(Rules::usual(Variant::ConnectFour)));
        let mut reader = interpreter.clone();
        reader.plan.reading = ReadOptions { rules: given, ..ReadOptions::default() };
        let read = |Visit { game, .. }: Visit| {
            (game.source.origin.offset, (game.source.number <= number).then(|| Arc::new(game.stored())))
        };
        let mut starts = Vec::new();
        let mut last = None;
        let _ = reader.map_in_order(Input::bytes("text", text), read, |(start, game)| {
            starts.push(start);
            last = game.or(last.take());
            ControlFlow::<()>::Continue(())
        });
        let mut claims = ClaimWatcher::default();
        let replay = last.map(|game| Replay::of(&game, &mut Runner::new(interpreter.context()), &mut claims));
        Document { starts, replay, claims, given }
    }
}
