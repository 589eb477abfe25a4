//! Claims that need search.

mod moves;
mod solution;
mod value;
mod vcf;

use super::claims::{ClaimContext, Judgement};
use crate::language::{Claim, Evidence, Known, PlayedLine, SearchEvidence, Support};
use crate::rules::{Move, Position};
use crate::search::{Score, SearchSession, Try, divided_perft, history};

/// What a line game may spend on playing one refutation out to the end.
const REFUTATION_NODES: u64 = 300_000;

pub(super) struct ClaimSearch<'a> {
    session: SearchSession<'a>,
    position: Position,
    negated: bool,
}

impl<'a> ClaimSearch<'a> {
    pub fn new(claim_context: &ClaimContext<'a>, negated: bool) -> ClaimSearch<'a> {
        ClaimSearch {
            session: claim_context.context.search_session().with_komi(claim_context.program.komi()),
            position: claim_context.position,
            negated,
        }
    }

    /// Explaining takes more search, so it is done only for a claim that fails.
    fn decided(
        &mut self,
        is_true: bool,
        explain: impl FnOnce(&mut Self) -> (Evidence, Option<Claim>),
    ) -> Judgement {
        let (evidence, correction) =
            if is_true == self.negated { explain(self) } else { (Evidence::Position, None) };
        Judgement::Decided { is_true, evidence, correction }
    }

    /// The line that shows a move to be worth less than `least`.
    fn refutation(&mut self, position: &Position, played: Move, least: Score) -> Support {
        self.session.limit_to_explanation();
        let mut tried = Try::refuted(&mut self.session, position, played, least);
        tried.follow_up(&mut self.session, position, REFUTATION_NODES);
        Support::Refutation(PlayedLine {
            moves: [&[played], &tried.refutation[..]].concat(),
            bounds: tried.bounds,
        })
    }

    fn cut_off(&self, known: Known) -> Judgement {
        let known = match known {
            Known::Bounds(position, bounds) if self.session.is_restricted_to_fours() => {
                Known::Fours(position, bounds)
            }
            other => other,
        };
        Judgement::cut_off(self.session.is_out_of_nodes(), Some(known))
    }
}

pub(super) fn judge_perft(claim_context: &ClaimContext, depth: u32, count: u64) -> Judgement {
    let budget = &mut claim_context.context.settings.limits.budget();
    match divided_perft(&claim_context.position, depth, budget) {
        Some((found, shares)) => Judgement::Decided {
            is_true: found == count,
            evidence: SearchEvidence::Perft(found, shares).into(),
            correction: Some(Claim::Perft { depth, count: found }),
        },
        None => Judgement::cut_off(budget.is_out_of_nodes(), None),
    }
}

pub(super) fn judge_reachable(claim_context: &ClaimContext) -> Judgement {
    let budget = &mut claim_context.context.settings.limits.budget();
    let reach = history(&claim_context.start(), &claim_context.moves(), &claim_context.position, budget);
    match (reach.is_reachable(), SearchEvidence::Reach(reach).into()) {
        (Some(is_true), evidence) => Judgement::Decided { is_true, evidence, correction: None },
        (None, evidence) => Judgement::Undecided(evidence),
    }
}
