//! A text in any format that someone is editing, and the one game of it that is in view.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::claims::ClaimWatcher;
use crate::archive::{Input, Plan, each_game};
use crate::formats::{ReadGame, ReadOptions, StoredGame};
use crate::game::{Runner, StoredRun};
use crate::interpret::{RunContext, Timeline};
use crate::play::LiveGame;
use crate::rules::{Rules, Variant};

pub(super) struct Document {
    /// The offset at which each game starts.
    pub starts: Vec<u64>,
    /// The game that was asked for, or the last. With none, the text was not read.
    pub game: Option<OpenGame>,
    /// The rules that the text was read under, as it may not name its own.
    pub given: Option<Rules>,
}

pub(super) struct OpenGame {
    pub run: StoredRun,
    pub timeline: Timeline,
    pub claims: ClaimWatcher,
}

impl Document {
    /// A text that does not name its game is read under `rules`, or else as the command line reads it. Only the
    /// columns of Connect Four, which can be nothing else, need no rules here.
    pub fn open(text: &str, number: u64, rules: Option<Rules>, context: RunContext) -> Document {
        let is_column = |mark: char| mark.is_whitespace() || matches!(mark, '1'..='7' | ',');
        let given = rules.or(text.chars().all(is_column).then_some(Rules::usual(Variant::ConnectFour)));
        let keep = |game: &ReadGame, _: &mut Runner, (starts, kept): &mut (Vec<u64>, Option<StoredGame>)| {
            starts.push(game.source.origin.offset);
            if game.source.number <= number {
                *kept = Some(game.stored());
            }
        };
        let plan =
            Plan { reading: ReadOptions { rules: given, ..ReadOptions::default() }, ..Plan::default() };
        let mut starts = Vec::new();
        let mut last = None;
        each_game(Input::bytes("text", text), &plan, context, keep, |(more, kept), _| {
            starts.extend(more);
            last = kept.or(last.take());
            ControlFlow::Continue(())
        });
        let run = |game: Arc<StoredGame>| {
            let mut observers = (Timeline::default(), ClaimWatcher::default());
            let run =
                StoredRun::new(Arc::clone(&game), &Runner::new(context).run(&game.get(), &mut observers));
            OpenGame { run, timeline: observers.0, claims: observers.1 }
        };
        Document { starts, game: last.map(Arc::new).map(run), given }
    }

    pub fn is_legal(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.run.get().played_legally().is_some())
    }

    /// The game in view as a script that can grow, unless its main line has an illegal move.
    pub fn live_game(&self) -> Option<LiveGame> {
        LiveGame::of(&self.game.as_ref()?.run.get())
    }
}
