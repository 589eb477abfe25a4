//! The `engine` claims.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use super::Settings;
use super::claims::{ClaimContext, Judgement};
use crate::engine::{EngineAnswer, Question};
use crate::language::{Action, Claim, EngineClaim, EngineEvidence, Evidence, Expectation, Program};
use crate::rules::{Move, Position};
use crate::search::{Goal, SearchSession, Sorted, Value, Window, least_score};
use crate::text::Span;

/// How an engine fared on `engine best` claims.
#[derive(Clone, Copy, Debug, Default, derive_more::AddAssign)]
pub(crate) struct EngineScore {
    pub asked: u32,
    pub best: u32,
    /// Answers that there was no time to judge.
    pub undecided: u32,
    /// The answers whose loss in discs is proved, and its sum.
    pub measured: u32,
    pub discs_lost: u32,
    pub time: Duration,
    /// The answers that were judged by the values that their file lists.
    pub by_listed_values: u32,
}

pub(super) fn judge_engine(
    claim: &EngineClaim,
    claim_context: &ClaimContext,
    score: &mut EngineScore,
) -> Judgement {
    let position = &claim_context.position;
    let settings = claim_context.context.settings;
    let unasked = |evidence| Evidence::Engine(evidence, None);
    let Some((engine, protocol)) = &settings.engine else {
        return Judgement::Undecided(unasked(EngineEvidence::NoEngine));
    };
    let start = claim_context.start();
    let moves = claim_context.moves();
    let effort = settings.engine_effort;
    let patience = settings.limits.time;
    let question = Question { claim, start: &start, moves: &moves, position, effort, patience };
    let spoken = protocol.spoken();
    if let Some(limit) = spoken.limit_for(&question) {
        return Judgement::Undecided(unasked(EngineEvidence::BeyondProtocol(spoken.name(), limit)));
    } else if position.is_over() && !matches!(claim, EngineClaim::Rejects(_)) {
        return Judgement::Failed(unasked(EngineEvidence::GameOver));
    }
    let started = Instant::now();
    let (answer, dialogue) = protocol.ask(engine, &question);
    if *claim == EngineClaim::Best && !matches!(answer, Ok(EngineAnswer::LacksBoard)) {
        score.asked += 1;
        score.time += started.elapsed();
    }
    let evidence = |found| Evidence::Engine(found, dialogue);
    let (is_true, found) = match (answer, claim) {
        (Err(breakdown), _) => return Judgement::Failed(evidence(EngineEvidence::BrokeDown(breakdown))),
        (Ok(EngineAnswer::LacksBoard), _) => {
            return Judgement::Undecided(evidence(EngineEvidence::LacksBoard));
        }
        (Ok(EngineAnswer::Rejected(is_rejected)), _) => (is_rejected, EngineEvidence::Rejected(is_rejected)),
        (Ok(EngineAnswer::Resigned), _) => (false, EngineEvidence::Resigned),
        (Ok(EngineAnswer::Played(played)), EngineClaim::Plays(targets)) => (
            targets.iter().any(|target| target.resolve(position) == Some(played)),
            EngineEvidence::Played(played),
        ),
        (Ok(EngineAnswer::Played(played)), _) => {
            let session = &mut claim_context.context.search_session();
            let listed = compare_with_listed(played, claim_context);
            let is_listed = listed.is_some();
            score.by_listed_values += u32::from(is_listed);
            let Some((better, loss)) = listed.or_else(|| compare_with_best(played, position, session)) else {
                score.undecided += 1;
                return Judgement::cut_off(session.is_out_of_nodes(), None);
            };
            score.best += u32::from(better.is_none());
            score.measured += u32::from(loss.is_some());
            score.discs_lost += loss.unwrap_or(0);
            match better {
                None => (true, EngineEvidence::PlayedBest(played)),
                Some(best) => (false, EngineEvidence::PlayedWorse { played, best, loss, is_listed }),
            }
        }
    };
    Judgement::Decided { is_true, evidence: evidence(found), correction: None }
}

/// A best move unless `played` is one, and the discs that it loses if they are known. None if time runs out.
fn compare_with_best(
    played: Move,
    position: &Position,
    session: &mut SearchSession,
) -> Option<(Option<Move>, Option<u32>)> {
    let least = least_score(session, position, Some(Goal::Best)).ok()?;
    let worth = position.rules().has_score().then(|| session.solve_move(position, played, Window::EXACT));
    let loss = worth.and_then(|worth| worth.bounds.exact()).map(|worth| least.abs_diff(worth).into());
    let verdict = |sorted: &Sorted| match sorted.meeting.first() {
        _ if sorted.meeting.contains(&played) => Some(None),
        Some(&best) if sorted.failing.contains(&played) => Some(Some(best)),
        _ => None,
    };
    if loss == Some(0) {
        return Some((None, loss));
    }
    Some((verdict(&session.sort_moves(position, least, |sorted| verdict(sorted).is_some()))?, loss))
}

/// Whether a game is a position of a test suite, whose listed values are there to judge an engine by.
#[cold]
pub(super) fn trusts_listed_values(
    program: &Program,
    closing: &[(Expectation, Span)],
    settings: &Settings,
) -> bool {
    let is_asked =
        closing.iter().any(|(expectation, _)| expectation.claim == Claim::Engine(EngineClaim::Best));
    let has_only_values =
        program.statements.iter().all(|statement| matches!(statement.action, Action::Expect(_)));
    is_asked && has_only_values && settings.engine.is_some() && !settings.skip_engine
}

/// As `compare_with_best`, if the game lists a value for `played`.
fn compare_with_listed(played: Move, claim_context: &ClaimContext) -> Option<(Option<Move>, Option<u32>)> {
    let listed = claim_context.program.expectations.iter().filter(|_| claim_context.trusts_values);
    let values = listed.filter_map(|expectation| match expectation.claim {
        Claim::Value { after: Some(target), value: Value::Margin(margin), .. } => {
            Some((target.resolve(&claim_context.position)?, margin))
        }
        _ => None,
    });
    let (_, worth) = values.clone().find(|&(listed, _)| listed == played)?;
    let (best, most) = values.min_by_key(|&(_, margin)| Reverse(margin))?;
    Some(((most > worth).then_some(best), Some(most.abs_diff(worth))))
}
