//! Claims that need search.

mod moves;
mod solution;
mod value;

use super::claims::{Finding, Scene};
use crate::fault::{Evidence, counted, grouped};
use crate::puzzle::{Try, bounds_clause, history, obstacle_clause};
use crate::rules::{Move, Position};
use crate::search::{Bounds, Inquiry, Reach, Score, perft};
use crate::syntax::{Claim, Expectation};

/// What a line game may spend on playing one refutation out to the end.
const REFUTATION_NODES: u64 = 300_000;

pub(super) fn judge_by_search(expectation: &Expectation, scene: &Scene) -> Finding {
    let inquiry = Inquiry::new(scene.tools.searcher, scene.tools.deadline());
    let mut question = Question { inquiry, position: scene.position, negated: expectation.negated };
    match &expectation.claim {
        &Claim::Perft { depth, count } => judge_perft(scene, depth, count),
        &Claim::Value { side, after, worth } => question.value(side, after, worth),
        Claim::Best(targets) => question.best(targets),
        Claim::Winning(targets) => question.winning(targets),
        &Claim::Sound(goal) => question.sound(goal),
        Claim::Solution { goal, line } => question.solution(*goal, line),
        Claim::Reachable => judge_reachable(scene),
        Claim::Engine(claim) => super::engine::judge_engine(claim, scene),
        _ => Finding::Undecided(Evidence::stated("this kind of claim cannot be judged")),
    }
}

struct Question<'a> {
    inquiry: Inquiry<'a>,
    position: Position,
    negated: bool,
}

impl Question<'_> {
    /// Explaining takes more search, so it is done only for a claim that fails.
    fn decided(
        &mut self,
        is_true: bool,
        explain: impl FnOnce(&mut Self) -> (Evidence, Option<Claim>),
    ) -> Finding {
        let (evidence, correction) =
            if is_true == self.negated { explain(self) } else { (Evidence::Position, None) };
        Finding::Decided { is_true, evidence, correction }
    }

    /// The line that shows a move to be worth less than `least`.
    fn refutation(&mut self, position: &Position, played: Move, least: Score) -> String {
        self.inquiry.wind_up();
        let mut tried = Try::refuted(&mut self.inquiry, position, played, least);
        tried.follow_up(&mut self.inquiry, position, REFUTATION_NODES);
        let line = [&[played], &tried.refutation[..]].concat();
        let result = bounds_clause(position, tried.bounds).unwrap_or_else(|| "it falls short".to_owned());
        format!("after {}, {result}", position.rules().names(&line, " "))
    }
}

fn stated(found: String, help: Option<String>) -> Evidence {
    Evidence::Stated { found, help }
}

/// The time ran out with so much proved.
fn out_of_time(known: Option<String>) -> Finding {
    let mut evidence = Evidence::out_of_time();
    if let (Evidence::Stated { found, .. }, Some(known)) = (&mut evidence, known) {
        *found = format!("{found}; so far, {known}");
    }
    Finding::Undecided(evidence)
}

fn out_of_time_within(position: &Position, bounds: Bounds) -> Finding {
    out_of_time(bounds_clause(position, bounds))
}

fn judge_perft(scene: &Scene, depth: u32, count: u64) -> Finding {
    match perft(scene.tools.searcher, &scene.position, depth, scene.tools.deadline()) {
        Some(found) => Finding::Decided {
            is_true: found == count,
            evidence: Evidence::stated(format!("the number of such sequences is {}", grouped(found))),
            correction: Some(Claim::Perft { depth, count: found }),
        },
        None => out_of_time(None),
    }
}

fn judge_reachable(scene: &Scene) -> Finding {
    let (position, moves) = (&scene.position, scene.plies.iter().map(|ply| ply.played).collect::<Vec<_>>());
    let deadline = scene.tools.deadline();
    let (is_true, evidence) =
        match history(scene.tools.searcher, &scene.program.start(), &moves, position, deadline) {
            Reach::Proved(game) if game.is_empty() => (true, Evidence::stated("this is the normal start")),
            Reach::Proved(game) => {
                let found = format!("a game of {} reaches it", counted(game.len() as u64, "move"));
                (true, stated(found, Some(format!("that game: {}", position.rules().names(&game, " ")))))
            }
            Reach::Disproved(obstacle) => (false, Evidence::stated(obstacle_clause(position, obstacle))),
            Reach::Unknown => {
                let found = "no game was found that reaches it, and nothing rules one out";
                let help =
                    "the moves that lead to a position prove it at once: write them in place of `position`";
                return Finding::Undecided(stated(found.to_owned(), Some(help.to_owned())));
            }
        };
    Finding::Decided { is_true, evidence, correction: None }
}
