//! How each claim of the page's text stands, and which of its games have faults.

use std::ops::ControlFlow;

use serde::Serialize;

use super::PageText;
use crate::archive::Input;
use crate::game::GameRun;
use crate::interpret::ClaimStatuses;
use crate::interpreter::{Interpreter, Visit};
use crate::language::{Action, Status};

#[derive(Serialize)]
pub(super) struct ClaimMark {
    line: u64,
    state: &'static str,
}

pub(super) struct SurveyedGame {
    pub number: u64,
    pub is_faulty: bool,
    pub claims: Vec<ClaimMark>,
}

/// `unsearched` is the state of a claim that was passed over as it needs search.
pub(super) fn claim_marks(
    run: &GameRun,
    statuses: &ClaimStatuses,
    unsearched: &'static str,
) -> Vec<ClaimMark> {
    let (Some(program), mut locator) = (run.program(), run.game.source.locator()) else { return Vec::new() };
    let marks = program.statements.iter().filter_map(|statement| {
        let Action::Expect(index) = statement.action else { return None };
        let claim = &program.expectations[index as usize].claim;
        let state = match statuses.0.get(&index) {
            _ if run.trace.known.iter().any(|known| known.fault.span == statement.span) => "known",
            Some(Some(Status::Ok)) => "holds",
            Some(Some(Status::Undecided)) => "undecided",
            Some(Some(_)) => "fails",
            Some(None) if claim.needs_search() && !claim.needs_engine() => unsearched,
            Some(None) | None => "skipped",
        };
        Some(ClaimMark { line: locator.locate(statement.span).line, state })
    });
    marks.collect()
}

pub(super) fn is_faulty(run: &GameRun) -> bool {
    matches!(run.status(), Status::Failed | Status::Invalid)
}

/// Every game of the text, read as the one in view is.
pub(super) fn survey(subject: &PageText, interpreter: &Interpreter) -> Vec<SurveyedGame> {
    let given = subject.open(interpreter).given;
    let interpreter = given.into_iter().fold(interpreter.clone(), Interpreter::rules);
    let work = |mut visit: Visit, games: &mut Vec<SurveyedGame>| {
        let mut statuses = ClaimStatuses::default();
        let run = visit.run_watched(&mut statuses);
        let claims = claim_marks(&run, &statuses, "elsewhere");
        games.push(SurveyedGame { number: run.game.source.number, is_faulty: is_faulty(&run), claims });
    };
    let mut all = Vec::new();
    interpreter.scan_batches(Input::bytes("text", &subject.text), work, |games, _| {
        all.extend(games);
        ControlFlow::Continue(())
    });
    all
}
