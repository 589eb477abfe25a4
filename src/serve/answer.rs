//! Reads the page's text, acts on it, and says what it shows. `web/server.js` mirrors these types.

use std::num::{NonZeroU64, NonZeroUsize};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::api::Interpreter;
use crate::formats::Format;
use crate::interpret::{GameRun, Timeline};
use crate::picture::{Scene, ViewerData};
use crate::play::{Document, PlayAction};
use crate::report::{FaultReport, refusal_of_action};
use crate::rules::Rules;
use crate::text::printable;

/// Claims are judged again after every move, so each gets little time.
const CLAIM_TIME: Duration = Duration::from_secs(1);
const SEARCH_MEMORY: usize = 28 << 20;
const MOST_FAULTS: usize = 20;
const OUT_OF_TIME: &str = "this script takes too long to run here; `plyscript run` can finish it";

#[derive(Deserialize)]
pub(super) struct PageRequest {
    text: String,
    /// Which game of the text.
    game: NonZeroU64,
    /// The game that the page's form shows.
    rules: Option<String>,
    action: Option<PlayAction>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageAnswer {
    /// The game's script, if the action was carried out. All else is then about this text.
    text: Option<String>,
    format: Option<&'static str>,
    game: u64,
    games: u64,
    film: Option<ViewerData>,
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

/// The work on one request, which another thread can stop.
pub(super) struct Job(Interpreter);

impl Default for Job {
    fn default() -> Job {
        Job(Interpreter::new()
            .threads(NonZeroUsize::MIN)
            .memory(SEARCH_MEMORY)
            .time_limit(CLAIM_TIME)
            .skip_engine())
    }
}

impl Job {
    pub fn stop(&self) {
        self.0.canceller().cancel();
    }

    pub fn answer(&self, PageRequest { text, game, rules, action }: &PageRequest) -> PageAnswer {
        let (rules, number) = (rules.as_ref().and_then(|rules| rules.parse().ok()), game.get());
        let Some(action) = action else { return self.view(text, number, rules) };
        let without_claims = self.0.clone().ignore_claims();
        let tools = without_claims.tools();
        let notice = match Document::open(text, number, rules, tools).act(action, tools) {
            // A stopped `auto` has played only some of its moves.
            _ if tools.is_cancelled() => OUT_OF_TIME.to_owned(),
            Ok(game) => {
                return PageAnswer { text: Some(game.text().to_owned()), ..self.view(game.text(), 1, None) };
            }
            Err(refused) => refusal_of_action(&refused),
        };
        PageAnswer { notice: Some(notice), ..self.view(text, number, rules) }
    }

    fn view(&self, text: &str, number: u64, rules: Option<Rules>) -> PageAnswer {
        let document = Document::open(text, number, rules, self.0.tools());
        let (games, is_stopped) = (document.games, self.0.tools().is_cancelled());
        let notice = if is_stopped {
            Some(OUT_OF_TIME)
        } else {
            (games == 0).then_some("there is no game in the text")
        };
        let shown = document.game.as_ref().map(|(run, timeline)| shown(run.get(), timeline, text));
        PageAnswer {
            game: number.min(games).max(1),
            games,
            is_playable: document.is_legal() && !is_stopped,
            notice: notice.map(str::to_owned),
            ..shown.unwrap_or_default()
        }
    }
}

fn shown(run: GameRun, timeline: &Timeline, text: &str) -> PageAnswer {
    let units_before = |offset: usize| text[..text.floor_char_boundary(offset)].encode_utf16().count();
    let marks = FaultReport::all_of(run).map(|FaultReport { diagnosis, description, .. }| {
        let start = diagnosis.origin.offset as usize;
        Mark {
            code: diagnosis.fault.code().as_str(),
            message: printable(&description.message).into_owned(),
            help: description.help.iter().map(|line| printable(line).into_owned()).collect(),
            line: diagnosis.origin.line,
            start: units_before(start),
            end: units_before(start + diagnosis.fault.span.range().len()),
        }
    });
    PageAnswer {
        format: run.game.format.map(Format::name),
        film: run.program().map(|program| ViewerData::of(&Scene::of(program, run.replay, timeline))),
        faults: marks.take(MOST_FAULTS).collect(),
        ..PageAnswer::default()
    }
}
