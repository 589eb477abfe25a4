//! Reads the page's text, acts on it, and says what it shows. `web/server.js` mirrors these types.

use serde::{Deserialize, Serialize};

use super::action::PlayAction;
use super::claims::{ClaimMark, claim_marks, survey};
use super::document::OpenGame;
use super::{OUT_OF_TIME, Page, PageText};
use crate::formats::Format;
use crate::game::{FaultReport, GameRun};
use crate::interpreter::Interpreter;
use crate::language::Audience;
use crate::picture::{Scene, ViewerData};
use crate::text::printable;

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
    format: Option<&'static str>,
    game: u64,
    games: u64,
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
}

pub(super) fn answer(page: &Page, PageRequest { subject, action, depth }: &PageRequest) -> PageAnswer {
    let Some(action) = action else { return view(page, subject, *depth) };
    let without_claims = page.interpreter.clone().ignore_claims();
    let document = subject.open(&without_claims);
    let context = without_claims.context();
    let notice = match document.act(action, context) {
        // A stopped `auto` has played only some of its moves.
        _ if context.is_cancelled() => OUT_OF_TIME.to_owned(),
        Ok(game) => {
            return PageAnswer {
                text: Some(game.text().to_owned()),
                ..view(page, &PageText::script(game.text()), *depth)
            };
        }
        Err(refused) => printable(&refused.to_string()).into_owned(),
    };
    PageAnswer { notice: Some(notice), ..view(page, subject, *depth) }
}

fn view(page: &Page, subject: &PageText, depth: Option<Depth>) -> PageAnswer {
    let quick: Interpreter = page.interpreter.clone().skip_search();
    let is_quick = depth == Some(Depth::Quick);
    // First, since the search may use all the time that there is.
    let others = (depth == Some(Depth::Thorough)).then(|| survey(subject, &quick));
    let document = subject.open(if is_quick { &quick } else { &page.interpreter });
    let games = document.games;
    let is_stopped = quick.context().is_cancelled();
    let notice =
        if is_stopped { Some(OUT_OF_TIME) } else { (games == 0).then_some("there is no game in the text") };
    let mut answer = PageAnswer {
        game: subject.game.get().min(games).max(1),
        games,
        is_playable: document.is_legal() && !is_stopped,
        notice: notice.map(str::to_owned),
        ..PageAnswer::default()
    };
    let Some(OpenGame { run, timeline, claims }) = &document.game else { return answer };
    let run = run.get();
    answer.format = run.game.format.map(Format::name);
    answer.film = run.program().map(|program| ViewerData::of(&Scene::of(program, run.trace, timeline)));
    answer.faults = marks(run, &subject.text);
    answer.claims = claim_marks(&run, claims, if is_quick { "searching" } else { "undecided" });
    for other in others.into_iter().flatten() {
        let is_in_view = other.number == answer.game;
        let is_faulty = if is_in_view { super::claims::is_faulty(&run) } else { other.is_faulty };
        answer.faulty_games.extend(is_faulty.then_some(other.number));
        answer.claims.extend(other.claims.into_iter().filter(|_| !is_in_view));
    }
    answer
}

fn marks(run: GameRun, text: &str) -> Vec<FaultMark> {
    // Readers count from after a byte order mark.
    let skipped = text.len() - text.strip_prefix('\u{feff}').unwrap_or(text).len();
    let units_before =
        |offset: usize| text[..text.floor_char_boundary(skipped + offset)].encode_utf16().count();
    let marks =
        FaultReport::all_of(run, Audience::Page).map(|FaultReport { diagnosis, description, .. }| {
            let start = diagnosis.origin.offset as usize;
            let code = diagnosis.fault.code();

            FaultMark {
                code: code.as_str(),
                message: printable(&description.message).into_owned(),
                help: description
                    .help_lines(Audience::Page)
                    .map(|line| printable(&line).into_owned())
                    .collect(),
                line: diagnosis.origin.line,
                start: units_before(start),
                end: units_before(start + diagnosis.fault.span.range().len()),
            }
        });
    marks.take(MOST_FAULTS).collect()
}
