//! Judges claims. Those that need no search are judged here.

use super::attempt::attempt;
use super::engine::judge_engine;
use super::searched::{ClaimSearch, judge_perft, judge_reachable};
use super::{EngineScore, Ply, RunContext};
use crate::language::{
    Attempt, Claim, Evidence, Expectation, Known, Pattern, Program, SearchEvidence, Target, UnmetClaim,
};
use crate::rules::{Grid, Illegal, Move, Player, Position, State};

/// The point in a game at which a claim is made.
pub(super) struct ClaimContext<'a> {
    pub program: &'a Program,
    /// The innermost one that is open.
    pub branch: Option<u32>,
    /// An engine is judged by the values that the game lists.
    pub trusts_values: bool,
    /// The moves that led here from the start.
    pub plies: &'a [Ply],
    pub position: Position,
    pub context: RunContext<'a>,
}

impl ClaimContext<'_> {
    /// The game's, or that of a case with a position of its own.
    pub fn start(&self) -> Position {
        self.program.start_of(self.branch)
    }

    pub fn moves(&self) -> Vec<Move> {
        self.plies.iter().map(|ply| ply.played).collect()
    }
}

/// What came of looking into a claim, before any `not` is applied.
pub(super) enum Judgement {
    /// `correction` is the claim as it would be true, which `--update` writes.
    Decided {
        is_true: bool,
        evidence: Evidence,
        correction: Option<Claim>,
    },
    /// The claim fails with or without `not`.
    Failed(Evidence),
    Undecided(Evidence),
}

impl Judgement {
    pub fn cut_off(by_nodes: bool, known: Option<Known>) -> Judgement {
        Judgement::Undecided(SearchEvidence::CutOff { by_nodes, known }.into())
    }
}

/// Why the expectation is not met, if it is not.
pub(super) fn judge(
    expectation: &Expectation,
    claim_context: &ClaimContext,
    score: &mut EngineScore,
) -> Option<UnmetClaim> {
    let (undecided, evidence, correction) = match examine(expectation, claim_context, score) {
        Judgement::Decided { is_true, .. } if is_true != expectation.negated => return None,
        Judgement::Decided { evidence, correction, .. } => {
            (false, evidence, correction.filter(|_| !expectation.negated))
        }
        Judgement::Failed(evidence) => (false, evidence, None),
        Judgement::Undecided(evidence) => (true, evidence, None),
    };
    Some(UnmetClaim {
        expectation: expectation.clone(),
        position: claim_context.position,
        undecided,
        evidence,
        correction,
    })
}

fn examine(expectation: &Expectation, claim_context: &ClaimContext, score: &mut EngineScore) -> Judgement {
    let position = &claim_context.position;
    let found =
        |is_true, correction| Judgement::Decided { is_true, evidence: Evidence::Position, correction };
    let same = |actual: Option<Claim>| found(actual.as_ref() == Some(&expectation.claim), actual);
    let search = || ClaimSearch::new(claim_context, expectation.negated);
    match &expectation.claim {
        Claim::Winner(_) => same(claim_context.program.komi().outcome(position).map(Claim::Winner)),
        Claim::Over => found(position.is_over(), None),
        Claim::Turn(_) => same(position.turn().map(Claim::Turn)),
        Claim::Count(_) => same(Some(Claim::Count(position.counts().map(u64::from)))),
        Claim::Score(_) => same(position.scores().map(|scores| Claim::Score(scores.map(u64::from)))),
        Claim::Cell(square, _) => same(Some(Claim::Cell(*square, position.cell(*square)))),
        Claim::Board(pattern) if pattern.differences(position).is_empty() => found(true, None),
        Claim::Board(pattern) => {
            let pieces = Pattern::of(position).pieces.map(|pieces| pieces - pattern.unknown);
            found(false, Some(Claim::Board(Box::new(Pattern { pieces, unknown: pattern.unknown }))))
        }
        Claim::Legal { by, targets } => {
            each_attempt(position, *by, targets, expectation.negated, |why| why.is_none())
        }
        Claim::Illegal { by, targets, reason } => {
            let is_refused =
                |why: Option<Illegal>| why.is_some() && reason.is_none_or(|wanted| why == Some(wanted));
            each_attempt(position, *by, targets, expectation.negated, is_refused)
        }
        Claim::Moves(targets) => {
            let legal = position.legal_moves();
            let is_true = names_exactly(targets, &legal, position);
            found(is_true, (!is_true).then(|| Claim::Moves(legal.into_iter().map(Target::from).collect())))
        }
        Claim::Fouls(squares) => {
            let fouls = position.fouls();
            found(
                Grid::from_iter(squares.iter().copied()) == fouls.iter().copied().collect(),
                Some(Claim::Fouls(fouls)),
            )
        }
        &Claim::Foul(square, None) => found(position.foul_at(square).is_some(), None),
        &Claim::Foul(square, Some(_)) => {
            same(position.foul_at(square).map(|kind| Claim::Foul(square, Some(kind))))
        }
        &Claim::Vcf(length) => search().vcf(length),
        &Claim::Perft { depth, count } => judge_perft(claim_context, depth, count),
        &Claim::Value { side, after, value } => search().value(side, after, value),
        Claim::Best(targets) => search().best(targets),
        Claim::Winning(targets) => search().winning(targets),
        &Claim::Sound(goal) => search().sound(goal),
        Claim::Solution { goal, line } => search().solution(*goal, line),
        Claim::Reachable => judge_reachable(claim_context),
        Claim::Engine(claim) => judge_engine(claim, claim_context, score),
    }
}

/// Whether `targets` are these moves and no others, in any order.
pub(super) fn names_exactly(targets: &[Target], moves: &[Move], position: &Position) -> bool {
    let named = || targets.iter().map(|target| target.resolve(position));
    named().all(|target| target.is_some_and(|played| moves.contains(&played)))
        && moves.iter().all(|&played| named().any(|target| target == Some(played)))
}

/// Every move must pass `test`; when `negated`, none may.
fn each_attempt(
    position: &Position,
    by: Option<Player>,
    targets: &[Target],
    negated: bool,
    test: impl Fn(Option<Illegal>) -> bool,
) -> Judgement {
    for &target in targets {
        let refusal = attempt(position, Attempt { by, target }).err();
        if test(refusal.as_ref().map(|refusal| refusal.reason)) == negated {
            return Judgement::Failed(refusal.map_or(Evidence::Accepted(target), Evidence::Refused));
        }
    }
    Judgement::Decided { is_true: !negated, evidence: Evidence::Position, correction: None }
}
