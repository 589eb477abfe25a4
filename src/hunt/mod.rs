//! Looks for a rule bug with no scenario written: plays far more games than it sends, and sends those
//! that reach something new.
//!
//! - `coverage` and the `*_games` choose the games, and `illegal_moves` and `variations` add more trials.
//! - `hunter` sends them, and passes over the bugs whose `symptom` is known.
//! - `pin` makes a disagreement short, and confirms its `scenario` in a fresh process.

mod coverage;
mod hunter;
mod illegal_moves;
mod line_games;
mod outcome;
mod pin;
mod renju_games;
mod reversi_games;
mod scenario;
mod shorten;
mod symptom;
mod variations;
mod words;

pub use outcome::{Hunt, HuntOptions};
pub use scenario::ScenarioFile;

use crate::rules::{Family, Rules};
use crate::search::SeededRng;
use coverage::{Candidate, Candidates};

/// At most so many games from the usual start, shortest first.
fn games_to_send(rules: Rules, most: usize, rng: &mut SeededRng) -> Vec<Candidate> {
    let mut collection = Candidates::new(rules);
    match rules.family() {
        Family::Reversi(_) => reversi_games::collect(&mut collection, rng),
        Family::Line(line) => line_games::collect(&mut collection, line.length, rng),
        Family::Renju(_) => {
            renju_games::collect(&mut collection, rng);
            line_games::collect(&mut collection, 5, rng);
        }
    }
    collection.best(most)
}
