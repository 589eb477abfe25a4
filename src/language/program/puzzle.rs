//! What a game's own claims say about it as a puzzle.

use super::{Action, Claim, Expectation, Program, Target};
use crate::search::Goal;

/// The claims that make a game a puzzle. One in a branch is about another position, so it does not count.
pub(crate) fn puzzle_claims(program: &Program) -> impl Iterator<Item = (Option<Goal>, &Expectation)> {
    program.main_line().filter_map(|(_, statement)| {
        let Action::Expect(index) = statement.action else { return None };
        let expectation = &program.expectations[index as usize];
        match expectation.claim {
            Claim::Sound(goal) | Claim::Solution { goal, .. } => Some((goal, expectation)),
            Claim::Vcf(_) if !expectation.negated => Some((Some(Goal::Vcf), expectation)),
            _ => None,
        }
    })
}

pub(crate) fn claims_a_puzzle(program: &Program) -> bool {
    puzzle_claims(program).any(|(_, expectation)| !expectation.negated)
}

/// The line of the last `solution` claim, without any pass that it opens with.
pub(crate) fn stated_solution(program: &Program) -> &[Target] {
    let lines = puzzle_claims(program).filter_map(|(_, expectation)| match &expectation.claim {
        Claim::Solution { line, .. } if !expectation.negated => Some(&line[..]),
        _ => None,
    });
    let line = lines.last().unwrap_or_default();
    &line[line.iter().take_while(|&&target| target == Target::Pass).count()..]
}
