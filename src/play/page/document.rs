//! A text in any format that someone is editing, and the one game of it that is in view.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::action::{PlayAction, Refused};
use crate::archive::{Input, Plan, each_game};
use crate::formats::{Format, ReadGame, ReadOptions, StoredGame};
use crate::game::{Runner, StoredRun};
use crate::interpret::{ClaimStatuses, RunContext, Timeline};
use crate::play::LiveGame;
use crate::rules::Rules;

pub(crate) struct Document {
    pub games: u64,
    /// The game that was asked for, or the last. With none, the text was not read.
    pub game: Option<OpenGame>,
    /// The rules that the text was read under, as it may not name its own.
    pub given: Option<Rules>,
}

pub(crate) struct OpenGame {
    pub run: StoredRun,
    pub timeline: Timeline,
    pub claims: ClaimStatuses,
}

impl Document {
    /// A text that does not name its game is read under `rules` or as the usual Reversi, whichever fits better.
    pub fn open(text: &str, number: u64, rules: Option<Rules>, context: RunContext) -> Document {
        let (games, game) = read(text, number, None, context);
        let format = game.as_ref().and_then(|game| game.get().format);
        let usual = Document::run(games, game, None, context);
        let Some(rules) = rules.filter(|&rules| rules != Rules::REVERSI && format != Some(Format::Script))
        else {
            return usual;
        };
        // Bare moves may be legal in two games by chance. Any other record, and any Reversi that is
        // legal as the usual game, is not to be changed by what the page showed before.
        let is_bare =
            matches!(format, Some(Format::Transcript | Format::Csv | Format::Obf)) && !rules.has_score();
        if usual.is_legal() && !is_bare {
            return usual;
        }
        let (games, game) = read(text, number, Some(rules), context);
        let chosen = Document::run(games, game, Some(rules), context);
        if chosen.fit() > usual.fit() || chosen.fit() == usual.fit() && is_bare { chosen } else { usual }
    }

    fn run(games: u64, game: Option<StoredGame>, given: Option<Rules>, context: RunContext) -> Document {
        let run = |game: Arc<StoredGame>| {
            let mut observers = (Timeline::default(), ClaimStatuses::default());
            let run =
                StoredRun::new(Arc::clone(&game), &Runner::new(context).run(&game.get(), &mut observers));
            OpenGame { run, timeline: observers.0, claims: observers.1 }
        };
        Document { games, game: game.map(Arc::new).map(run), given }
    }

    /// More is better.
    fn fit(&self) -> (bool, Option<usize>) {
        let plies = self.game.as_ref().and_then(|game| Some(game.run.get().played()?.1.plies.len()));
        (self.is_legal(), plies.filter(|_| !self.is_legal()))
    }

    pub fn is_legal(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.run.get().played_legally().is_some())
    }

    /// The game after `action`.
    pub fn act(&self, action: &PlayAction, context: RunContext) -> Result<LiveGame, Refused> {
        let game = self.game.as_ref().and_then(|game| LiveGame::of(&game.run.get()));
        action.apply(&game.ok_or(Refused::Unplayable)?, context)
    }
}

/// How many games there are, and the last up to `number`.
fn read(text: &str, number: u64, rules: Option<Rules>, context: RunContext) -> (u64, Option<StoredGame>) {
    let keep = |game: &ReadGame, _: &mut Runner, (games, kept): &mut (u64, Option<StoredGame>)| {
        *games += 1;
        if game.source.number <= number {
            *kept = Some(game.stored());
        }
    };
    let mut games = 0;
    let mut last = None;
    each_game(
        Input::bytes("text", text),
        &Plan { reading: ReadOptions { rules, ..ReadOptions::default() }, ..Plan::default() },
        context,
        keep,
        |(more, kept), _| {
            (games, last) = (games + more, kept.or(last.take()));
            ControlFlow::Continue(())
        },
    );
    (games, last)
}
