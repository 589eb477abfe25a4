//! Looks for a rule bug with no scenario written: plays far more games than it sends, and sends those
//! that reach something new.

mod coverage;
mod line_games;
mod outcome;
mod renju_games;
mod reversi_games;
mod shorten;
mod words;

use self::coverage::Candidates;
use crate::engine::Subject;
use crate::language::Disagreement;
use crate::rules::{Family, Move, Rules};
use crate::search::{Limits, SeededRng};

pub(crate) use coverage::{Coverage, FeatureKind};
pub use outcome::Hunt;

#[derive(Clone, Debug, Default)]
pub(crate) struct HuntOutcome {
    pub games_sent: u64,
    pub coverage: Coverage,
    /// A short line of play on which the implementation is wrong.
    pub found: Option<(Vec<Move>, Disagreement)>,
}

pub(crate) fn hunt(
    subject: &Subject,
    rules: Rules,
    most_games: usize,
    seed: u64,
    limits: &Limits,
) -> HuntOutcome {
    let mut collection = Candidates::new(rules);
    let mut rng = SeededRng::new(seed);
    match rules.family() {
        Family::Reversi(_) => reversi_games::collect(&mut collection, &mut rng),
        Family::Line(line) => line_games::collect(&mut collection, line.length, &mut rng),
        Family::Renju(_) => {
            renju_games::collect(&mut collection, &mut rng);
            line_games::collect(&mut collection, 5, &mut rng);
        }
    }
    let compare = |moves: &[Move]| subject.compare(&rules.start(), moves, limits.time);
    let mut findings = HuntOutcome::default();
    for game in collection.best(most_games).into_iter().take_while(|_| !limits.cancel.is_cancelled()) {
        findings.games_sent += 1;
        if let Some(found) = compare(&game.moves) {
            findings.found = Some(shorten::shortened(rules, game.moves, found, compare));
            break;
        }
        findings.coverage.add(&game.features);
    }
    findings
}
