//! The Reversi solver against published values.

#[path = "../benches/solver/problems.rs"]
mod problems;

use plyscript::Probe;

#[test]
#[ignore = "reads the corpus"]
fn ffo_problems_have_their_published_values_and_best_moves() {
    let problems = problems::ffo(1..=41);
    assert_eq!(problems.len(), 41);
    for probe in [1, 2].map(Probe::new) {
        for problem in &problems {
            problem.check(probe.value(&problem.position));
        }
    }
}

#[test]
#[ignore = "reads the corpus"]
fn narrow_windows_give_the_published_outcomes() {
    let probe = Probe::new(1);
    for problem in problems::ffo(1..=39) {
        assert_eq!(probe.outcome(&problem.position).score, problem.value.signum(), "{}", problem.name);
    }
}

#[test]
#[ignore = "reads the corpus"]
fn tournament_games_have_their_theoretical_scores() {
    let (probe, problems) = (Probe::new(2), problems::wthor(8));
    assert_eq!(problems.len(), 8);
    for problem in problems {
        problem.check(probe.value(&problem.position));
    }
}
