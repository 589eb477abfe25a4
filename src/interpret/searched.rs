//! Claims that need search.

use super::claims::{Finding, Scene};
use crate::fault::{Evidence, grouped};
use crate::search::perft;
use crate::syntax::Claim;

pub(super) fn judge_by_search(claim: &Claim, scene: &Scene) -> Finding {
    let Claim::Perft { depth, count } = *claim else {
        return Finding::Undecided(Evidence::stated("this kind of claim cannot be judged"));
    };
    match perft(scene.tools.searcher, &scene.position, depth, scene.tools.deadline()) {
        Some(found) => Finding::Decided {
            is_true: found == count,
            evidence: Evidence::stated(format!("there are {} such sequences", grouped(found))),
            correction: Some(Claim::Perft { depth, count: found }),
        },
        None => Finding::Undecided(Evidence::out_of_time()),
    }
}
