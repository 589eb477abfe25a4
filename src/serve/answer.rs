//! Reads the page's text, acts on it, and says what it shows. `web/server.js` mirrors these types.

use std::num::NonZeroU64;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::action::Action;
use crate::formats::Format;
use crate::play::Sheet;
use crate::render::picture::{Film, Story};
use crate::report::{findings, printable};
use crate::rules::Rules;
use crate::runner::{self, Game, GameNumbers, Plan};
use crate::search::Searcher;
use crate::source::Input;

/// Claims are judged again after every move, so each gets little time.
const CLAIM_TIME: Duration = Duration::from_secs(1);
const SEARCH_MEMORY: usize = 28 << 20;
const MOST_FAULTS: usize = 20;
const OUT_OF_TIME: &str = "this script takes too long to run here; `plyscript run` can finish it";

#[derive(Deserialize)]
pub(super) struct Question {
    text: String,
    /// Which game of the text.
    game: NonZeroU64,
    /// The game that the page's form shows.
    rules: Option<String>,
    action: Option<Action>,
}

#[derive(Clone, Copy)]
struct Text<'a> {
    written: &'a str,
    /// For a text that does not name its game.
    rules: Option<Rules>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Answer {
    /// The game's script, if the action was carried out. All else is then about this text.
    text: Option<String>,
    format: Option<&'static str>,
    game: u64,
    games: u64,
    film: Option<Film>,
    is_playable: bool,
    faults: Vec<Mark>,
    /// Why the action was refused or the answer is cut short.
    notice: Option<String>,
}

#[derive(Serialize)]
struct Mark {
    code: &'static str,
    message: String,
    help: Vec<String>,
    line: u64,
    /// In UTF-16 units, as a browser counts.
    start: usize,
    end: usize,
}

/// The work on one question, which another thread can stop.
#[derive(Default)]
pub(super) struct Job(Mutex<Progress>);

#[derive(Default)]
struct Progress {
    running: Option<Arc<Plan>>,
    is_stopped: bool,
}

impl Job {
    pub fn stop(&self) {
        let mut progress = self.progress();
        progress.is_stopped = true;
        progress.running.iter().for_each(|plan| plan.searcher.cancel());
    }

    pub fn answer(&self, Question { text, game, rules, action }: &Question) -> Answer {
        let rules = rules.as_ref().and_then(|rules| rules.parse().ok());
        let text = self.likelier_reading(Text { written: text, rules }, game.get());
        match action.as_ref().map(|action| self.act(text, game.get(), action)) {
            None => self.view(text, game.get()),
            Some(Ok(sheet)) => Answer {
                text: Some(sheet.text().to_owned()),
                ..self.view(Text { written: sheet.text(), rules: None }, 1)
            },
            Some(Err(refusal)) => Answer { notice: Some(refusal), ..self.view(text, game.get()) },
        }
    }

    /// The form's game, unless the text fits only the usual Reversi.
    fn likelier_reading<'a>(&self, chosen: Text<'a>, number: u64) -> Text<'a> {
        let usual = Text { rules: None, ..chosen };
        if chosen.rules.is_none_or(|rules| rules == Rules::REVERSI) {
            return usual;
        }
        let rules_read = |text| {
            first_of(&self.begin(text, Some(number), Plan::only_read), |game| {
                game.program.map(|read| read.rules)
            })
        };
        let fits = |text| {
            let plan = self.begin(text, Some(number), |plan| plan.settings.ignore_claims = true);
            first_of(&plan, |game| game.played_legally().is_some()) == Some(true)
        };
        if rules_read(chosen) != rules_read(usual) && (fits(chosen) || !fits(usual)) { chosen } else { usual }
    }

    fn act(&self, text: Text, number: u64, action: &Action) -> Result<Sheet, String> {
        let plan = self.begin(text, Some(number), |plan| plan.settings.ignore_claims = true);
        let sheet =
            first_of(&plan, Sheet::of).flatten().ok_or_else(|| "mend the script to play on".to_owned());
        let sheet = sheet.and_then(|sheet| action.apply(&sheet, plan.tools()));
        // A stopped `auto` has played only some of its moves.
        if self.progress().is_stopped { Err(OUT_OF_TIME.to_owned()) } else { sheet }
    }

    fn view(&self, text: Text, number: u64) -> Answer {
        let mut games = 0;
        let counting = self.begin(text, None, Plan::only_read);
        let count = |_: &Game, count: &mut u64| *count += 1;
        runner::run(&counting, count, |count, _| {
            games += count;
            ControlFlow::Continue(())
        });
        let game = number.min(games).max(1);
        let shown = first_of(&self.begin(text, Some(game), |_| ()), |game| shown(game, text.written));
        let answer = Answer { game, games, ..shown.unwrap_or_default() };
        match self.progress().is_stopped {
            true => Answer { is_playable: false, notice: Some(OUT_OF_TIME.to_owned()), ..answer },
            false if games == 0 => {
                Answer { notice: Some("there is no game in the text".to_owned()), ..answer }
            }
            false => answer,
        }
    }

    /// Input that is held in memory has no folder, so no reader can open a file.
    fn begin(&self, text: Text, number: Option<u64>, adjust: impl FnOnce(&mut Plan)) -> Arc<Plan> {
        let input =
            Input::Bytes { name: "text".to_owned(), bytes: text.written.as_bytes().to_vec(), format: None };
        let mut plan = Plan { rules: text.rules, searcher: Searcher::new(SEARCH_MEMORY), ..Plan::of(input) };
        plan.selection.numbers = number.map(GameNumbers::only);
        plan.settings.time_limit = Some(CLAIM_TIME);
        plan.settings.skip_engine = true;
        adjust(&mut plan);
        let mut progress = self.progress();
        if progress.is_stopped {
            plan.searcher.cancel();
        }
        Arc::clone(progress.running.insert(Arc::new(plan)))
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn first_of<T: Send>(plan: &Plan, make: impl Fn(&Game) -> T + Sync) -> Option<T> {
    let mut first = None;
    let work = |game: &Game, made: &mut Option<T>| *made = Some(make(game));
    runner::run(plan, work, |made, _| {
        first = made;
        if first.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    first
}

fn shown(game: &Game, text: &str) -> Answer {
    let units_before = |offset: usize| text[..text.floor_char_boundary(offset)].encode_utf16().count();
    let marks = findings(game, &game.replay.faults).zip(&game.replay.faults).map(|(finding, fault)| {
        let start = finding.origin.offset as usize;
        Mark {
            code: finding.code().as_str(),
            message: printable(&finding.description.message).into_owned(),
            help: finding.description.help.iter().map(|line| printable(line).into_owned()).collect(),
            line: finding.origin.line,
            start: units_before(start),
            end: units_before(start + fault.span.range().len()),
        }
    });
    Answer {
        format: game.format.map(Format::name),
        film: game.played().map(|(program, replay)| Film::of(&Story::of(program, replay))),
        is_playable: game.played_legally().is_some(),
        faults: marks.take(MOST_FAULTS).collect(),
        ..Answer::default()
    }
}
