//! Reads the page's text, acts on it, and says what it shows. `web/server.js` mirrors these types.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::action::{Acted, PlayAction, ReviewData};
use super::claims::{ClaimMark, claim_marks, survey};
use super::{Page, PageText};
use crate::formats::Format;
use crate::game::{FaultReport, GameRun};
use crate::interpreter::Interpreter;
use crate::language::Audience;
use crate::picture::ViewerData;
use crate::play::LiveGame;
use crate::play::variations::Refused;
use crate::rules::Rules;
use crate::text::{Span, printable};

const MOST_FAULTS: usize = 20;

/// A question for [`Page::answer`](crate::Page::answer).
#[derive(Deserialize)]
pub struct PageRequest {
    #[serde(flatten)]
    subject: PageText,
    action: Option<PlayAction>,
    depth: Option<Depth>,
}

/// With neither, all the claims of the game in view are judged, and no other game.
#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Depth {
    /// Leaves out the claims that need search.
    Quick,
    /// Adds what needs no search in the other games.
    Thorough,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct PageAnswer {
    /// The game's script, if the action was carried out. All else is then about this text.
    text: Option<String>,
    /// The branch in which the action added moves.
    branch: Option<u32>,
    review: Option<ReviewData>,
    format: Option<&'static str>,
    game: u64,
    /// Where each game starts, in UTF-16 units.
    starts: Vec<usize>,
    film: Option<ViewerData>,
    is_playable: bool,
    faults: Vec<FaultMark>,
    claims: Vec<ClaimMark>,
    faulty_games: Vec<u64>,
    /// Why the action was refused or the answer is cut short.
    notice: Option<String>,
}

#[derive(Serialize)]
struct FaultMark {
    code: &'static str,
    message: String,
    help: Vec<String>,
    line: u64,
    /// In UTF-16 units, as a browser counts.
    start: usize,
    end: usize,
    /// The earlier moves that may be the real slip, each from its start to its end.
    slips: Vec<[usize; 2]>,
}

impl PageRequest {
    /// How long its answer may take, after which the work should be cancelled.
    pub fn time_limit(&self) -> Duration {
        if matches!(self.action, Some(PlayAction::Review)) {
            Page::TIME_FOR_LONG_WORK
        } else {
            Page::TIME_TO_ANSWER
        }
    }
}

impl Page {
    /// Carries out a move or a review, and says what the text shows.
    pub fn answer(&self, request: &PageRequest) -> impl Serialize + use<> {
        let PageRequest { subject, action, depth } = request;
        let Some(action) = action else { return view(self, subject, *depth) };
        let without_claims = self.interpreter.clone().ignore_claims();
        let game = subject.open(&without_claims).replay.as_ref().and_then(LiveGame::continuing);
        // A stopped `auto` has played only some of its moves.
        let game = if without_claims.context().is_cancelled() {
            Err(Refused::OutOfTime)
        } else {
            game.ok_or(Refused::Unplayable)
        };
        let notice = match game.and_then(|game| action.apply(&game, &without_claims)) {
            Ok(Acted { text, branch, review }) => {
                let answer = view(self, &PageText::script(&text), *depth);
                return PageAnswer { text: Some(text), branch, review, ..answer };
            }
            Err(refused) => printable(&refused.to_string()).into_owned(),
        };
        PageAnswer { notice: Some(notice), ..view(self, subject, *depth) }
    }
}

fn view(page: &Page, subject: &PageText, depth: Option<Depth>) -> PageAnswer {
    let quick: Interpreter = page.interpreter.clone().skip_search();
    let is_quick = depth == Some(Depth::Quick);
    // First, since the search may use all the time that there is.
    let others = (depth == Some(Depth::Thorough)).then(|| survey(subject, &quick));
    let document = subject.open(if is_quick { &quick } else { &page.interpreter });
    let games = document.starts.len() as u64;
    let is_stopped = quick.context().is_cancelled();
    let wrong_rules = subject.rules.as_ref().and_then(|rules| rules.parse::<Rules>().err());
    let notice = match &wrong_rules {
        _ if is_stopped => Some(Refused::OutOfTime.to_string()),
        Some(fault) => Some(fault.message().to_owned()),
        None => (games == 0).then(|| "there is no game in the text".to_owned()),
    };
    let mut answer = PageAnswer {
        game: subject.game.get().min(games).max(1),
        starts: in_utf16(&subject.text, document.starts.iter().copied()),
        notice,
        ..PageAnswer::default()
    };
    let Some(replay) = &document.replay else { return answer };
    let run = replay.run();
    answer.is_playable = run.played_legally().is_some() && !is_stopped;
    answer.format = run.game.format.map(Format::name);
    answer.film = run.program().map(|_| ViewerData::of(&replay.scene()));
    answer.faults = marks(run, &subject.text);
    answer.claims = claim_marks(&run, &document.claims, if is_quick { "searching" } else { "undecided" });
    for other in others.into_iter().flatten() {
        let is_in_view = other.number == answer.game;
        let is_faulty = if is_in_view { super::claims::is_faulty(&run) } else { other.is_faulty };
        answer.faulty_games.extend(is_faulty.then_some(other.number));
        answer.claims.extend(other.claims.into_iter().filter(|_| !is_in_view));
    }
    answer
}

fn marks(run: GameRun, text: &str) -> Vec<FaultMark> {
    let in_text = |span: Span| {
        let edges = in_utf16(
            text,
            [span.start, span.end].map(|edge| run.game.source.origin.offset + u64::from(edge)),
        );
        [edges[0], edges[1]]
    };
    let mark = |FaultReport { fault, origin, description, .. }| {
        let [start, end] = in_text(fault.span);
        FaultMark {
            code: fault.code().as_str(),
            message: printable(&description.message).into_owned(),
            help: description.help_lines(Audience::Page).map(|line| printable(&line).into_owned()).collect(),
            line: origin.line,
            start,
            end,
            slips: description.suspects.iter().map(|&(span, _)| in_text(span)).collect(),
        }
    };
    FaultReport::all_of(run, Audience::Page).map(mark).take(MOST_FAULTS).collect()
}

/// Turns a reader's offsets, which must not go back, into a browser's.
fn in_utf16(text: &str, offsets: impl IntoIterator<Item = u64>) -> Vec<usize> {
    // Readers count from after a byte order mark.
    let skipped = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
    let mut bytes = 0;
    let mut units = 0;
    let advance = |offset: u64| {
        let end = text.floor_char_boundary(skipped + offset as usize).max(bytes);
        units += text[bytes..end].encode_utf16().count();
        bytes = end;
        units
    };
    offsets.into_iter().map(advance).collect()
}
