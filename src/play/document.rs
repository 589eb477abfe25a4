//! A text in any format that someone is editing, and the one game of it that is in view.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::{LiveGame, PlayAction, Refused};
use crate::archive::{Input, Plan, each_game};
use crate::formats::{Format, ReadGame, ReadOptions, StoredGame};
use crate::interpret::{Runner, StoredRun, Timeline, Tools};
use crate::rules::Rules;

pub(crate) struct Document {
    pub games: u64,
    /// The game that was asked for, or the last. With none, the text was not read.
    pub game: Option<(StoredRun, Timeline)>,
}

impl Document {
    /// A text that does not name its game is read under `rules`, unless it fits only the usual Reversi.
    pub fn open(text: &str, number: u64, rules: Option<Rules>, tools: Tools) -> Document {
        let rules = rules.filter(|&rules| rules != Rules::REVERSI);
        let (games, game) = read(text, number, rules, tools);
        // A record that names its game needs no help from the page's form.
        let names_its_game = game.as_ref().is_some_and(|game| {
            matches!(game.get().format, Some(Format::Sgf | Format::Psq | Format::Rec | Format::Rif))
        });
        if rules.is_some()
            && names_its_game
            && let (games, Some(usual)) = read(text, number, None, tools)
            && usual.get().program.is_ok()
        {
            return Document::run(games, Some(usual), tools);
        }
        let chosen = Document::run(games, game, tools);
        if rules.is_none() || chosen.is_legal() {
            return chosen;
        }
        let (games, game) = read(text, number, None, tools);
        let rules_of = |game: &StoredGame| game.get().program.ok().map(|program| program.rules);
        if game.as_ref().and_then(rules_of) == chosen.game.as_ref().and_then(|(run, _)| rules_of(&run.game)) {
            return chosen;
        }
        Some(Document::run(games, game, tools)).filter(Document::is_legal).unwrap_or(chosen)
    }

    fn run(games: u64, game: Option<StoredGame>, tools: Tools) -> Document {
        let run = |game: Arc<StoredGame>| {
            let mut timeline = Timeline::default();
            (StoredRun::new(Arc::clone(&game), &Runner::new(tools).run(&game.get(), &mut timeline)), timeline)
        };
        Document { games, game: game.map(Arc::new).map(run) }
    }

    pub fn is_legal(&self) -> bool {
        self.game.as_ref().is_some_and(|(run, _)| run.get().played_legally().is_some())
    }

    /// The game after `action`.
    pub fn act(&self, action: &PlayAction, tools: Tools) -> Result<LiveGame, Refused> {
        let game = self.game.as_ref().and_then(|(run, _)| LiveGame::of(&run.get()));
        action.apply(&game.ok_or(Refused::Unplayable)?, tools)
    }
}

/// How many games there are, and the last up to `number`.
fn read(text: &str, number: u64, rules: Option<Rules>, tools: Tools) -> (u64, Option<StoredGame>) {
    let keep = |game: &ReadGame, _: &mut Runner, (games, kept): &mut (u64, Option<StoredGame>)| {
        *games += 1;
        if game.source.number <= number {
            *kept = Some(game.stored());
        }
    };
    let (mut games, mut last) = (0, None);
    each_game(
        Input::bytes("text", text),
        &Plan { reading: ReadOptions { rules, ..ReadOptions::default() }, ..Plan::default() },
        tools,
        keep,
        |(more, kept), _| {
            (games, last) = (games + more, kept.or(last.take()));
            ControlFlow::Continue(())
        },
    );
    (games, last)
}
