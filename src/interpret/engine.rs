//! The `engine` claims.

use super::claims::{Judgement, Scene};
use crate::analysis::least_score;
use crate::engine::{EngineAnswer, ask_engine, why_not_playable};
use crate::fault::{EngineEvidence, Evidence};
use crate::program::{EngineClaim, Goal};
use crate::rules::{Move, Position};
use crate::search::{Inquiry, Sorted};

pub(super) fn judge_engine(claim: &EngineClaim, scene: &Scene) -> Judgement {
    let (position, settings) = (&scene.position, scene.tools.settings);
    let unasked = |evidence| Evidence::Engine(evidence, None);
    let Some(engine) = &settings.engine else {
        return Judgement::Undecided(unasked(EngineEvidence::NoEngine));
    };
    if let Some(reason) = why_not_playable(&scene.program.start()) {
        return Judgement::Undecided(unasked(reason));
    } else if position.is_over() && !matches!(claim, EngineClaim::Rejects(_)) {
        return Judgement::Failed(unasked(EngineEvidence::GameOver));
    }
    let (answer, dialogue) = ask_engine(engine, claim, (&scene.moves(), position), settings.limits.time);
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
            let inquiry = &mut scene.tools.inquiry();
            match better_than(played, position, inquiry) {
                None => return Judgement::cut_off(inquiry.is_out_of_nodes(), None),
                Some(None) => (true, EngineEvidence::PlayedBest(played)),
                Some(Some(best)) => (false, EngineEvidence::PlayedWorse { played, best }),
            }
        }
    };
    Judgement::Decided { is_true, evidence: evidence(found), correction: None }
}

/// A best move, unless `played` is one. None if time runs out.
fn better_than(played: Move, position: &Position, inquiry: &mut Inquiry) -> Option<Option<Move>> {
    let least = least_score(inquiry, position, Some(Goal::Best)).ok()?;
    let verdict = |sorted: &Sorted| match sorted.meeting.first() {
        _ if sorted.meeting.contains(&played) => Some(None),
        Some(&best) if sorted.failing.contains(&played) => Some(Some(best)),
        _ => None,
    };
    verdict(&inquiry.sort_moves(position, least, |sorted| verdict(sorted).is_some()))
}
