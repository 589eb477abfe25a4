//! How each claim of the page's text stands, and which of its games have faults.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use serde::Serialize;

use super::PageText;
use crate::archive::Input;
use crate::game::GameRun;
use crate::interpret::{Event, Observer};
use crate::interpreter::{Interpreter, Visit};
use crate::language::{Action, Expectation, Status};
use crate::rules::State;

#[derive(Serialize)]
pub(super) struct ClaimMark {
    line: u64,
    state: &'static str,
    /// The branch and the ply of its position, if it is true and has a solution to show.
    solved: Option<(Option<u32>, usize)>,
}

/// Sees how and where each claim is judged.
#[derive(Default)]
pub(super) struct ClaimWatcher {
    open_branches: Vec<u32>,
    /// By the claim's index. One that was skipped has no status.
    met: BTreeMap<u32, (Option<Status>, Option<u32>, usize)>,
}

impl Observer for ClaimWatcher {
    fn see(&mut self, event: Event, _: &impl State, plies: usize) {
        match event {
            Event::BranchOpened(branch) => self.open_branches.push(branch),
            Event::BranchClosed => drop(self.open_branches.pop()),
            Event::Claimed(index, status) => {
                self.met.insert(index, (status, self.open_branches.last().copied(), plies));
            }
            _ => {}
        }
    }
}

pub(super) struct SurveyedGame {
    pub number: u64,
    pub is_faulty: bool,
    pub claims: Vec<ClaimMark>,
}

/// `unsearched` is the state of a claim that was passed over as it needs search.
pub(super) fn claim_marks(run: &GameRun, watcher: &ClaimWatcher, unsearched: &'static str) -> Vec<ClaimMark> {
    let Some(program) = run.program() else { return Vec::new() };
    let marks = program.statements.iter().filter_map(|statement| {
        let Action::Expect(index) = statement.action else { return None };
        let Expectation { claim, negated, .. } = &program.expectations[index as usize];
        let met = watcher.met.get(&index);
        let state = match met.map(|(status, ..)| status) {
            _ if run.trace.known.iter().any(|known| known.fault.span == statement.span) => "known",
            Some(Some(Status::Ok)) => "holds",
            Some(Some(Status::Undecided)) => "undecided",
            Some(Some(_)) => "fails",
            Some(None) if claim.needs_only_search() => unsearched,
            Some(None) | None => "skipped",
        };
        // A case with a position of its own is not on the board.
        let is_shown = |branch| program.outwards(branch).all(|(_, around)| around.setup.is_none());
        let solved = met
            .map(|&(_, branch, ply)| (branch, ply))
            .filter(|&(branch, _)| state == "holds" && claim.is_about_play() && !negated && is_shown(branch));
        Some(ClaimMark { line: run.locate(statement.span).line, state, solved })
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
        let mut statuses = ClaimWatcher::default();
        let run = visit.run_watched(&mut statuses);
        let mut claims = claim_marks(&run, &statuses, "elsewhere");
        // A solution is shown on the board, which has only the game in view.
        for claim in &mut claims {
            claim.solved = None;
        }
        games.push(SurveyedGame { number: run.game.source.number, is_faulty: is_faulty(&run), claims });
    };
    let mut all = Vec::new();
    interpreter.scan_batches(Input::bytes("text", &subject.text), work, |games, _| {
        all.extend(games);
        ControlFlow::Continue(())
    });
    all
}
