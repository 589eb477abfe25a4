//! The Reversi solver against published values.

#[path = "../benches/solver/problems.rs"]
mod problems;

#[test]
#[ignore = "reads the corpus"]
fn ffo_problems_have_their_published_values_and_best_moves() {
    let problems = problems::ffo(1..=41);
    assert_eq!(problems.len(), 41);
    for solver in [1, 2].map(problems::solver) {
        for problem in &problems {
            problem.check(&solver.solve_value(&problem.position));
        }
    }
}

#[test]
#[ignore = "reads the corpus"]
fn narrow_windows_give_the_published_outcomes() {
    let solver = problems::solver(1);
    for problem in problems::ffo(1..=39) {
        problem.check_outcome(&solver.solve_outcome(&problem.position));
    }
}

#[test]
#[ignore = "reads the corpus"]
fn tournament_games_have_their_theoretical_scores() {
    let (solver, problems) = (problems::solver(2), problems::wthor(8));
    assert_eq!(problems.len(), 8);
    for problem in problems {
        problem.check(&solver.solve_value(&problem.position));
    }
}
