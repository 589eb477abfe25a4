//! The solvers beside their peers. `docs/performance.md` has the commands and the figures.

mod connect_four;
mod edax;
mod problems;

use std::time::Instant;

use edax::Edax;
use plyscript::Solution;
use problems::Problem;

const USAGE: &str = "name sets as ffo:FIRST-LAST, wthor:COUNT or connect4, and add `threads` or `outcome`";
const USUAL_WORDS: [&str; 4] = ["ffo:20-39", "ffo:40-49", "wthor:20", "connect4"];

#[derive(Clone, Copy, Default)]
struct Cost {
    seconds: f64,
    nodes: u64,
}

impl Cost {
    fn add(&mut self, other: Cost) {
        self.seconds += other.seconds;
        self.nodes += other.nodes;
    }

    fn add_time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let started = Instant::now();
        let result = work();
        self.seconds += started.elapsed().as_secs_f64();
        result
    }

    fn add_search(&mut self, search: impl FnOnce() -> Solution) -> Solution {
        let solution = self.add_time(search);
        self.nodes += solution.nodes();
        solution
    }
}

fn main() {
    let mut words: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    let mut take = |extra: &str| words.extract_if(.., |word| word == extra).count() > 0;
    let (threads, outcome) = (take("threads"), take("outcome"));
    if words.is_empty() {
        words = USUAL_WORDS.map(str::to_owned).into();
    }
    for word in &words {
        match word.as_str() {
            "connect4" => connect_four::compare(),
            set => compare(set, &problem_set(set).expect(USAGE), threads, outcome),
        }
    }
}

fn problem_set(name: &str) -> Option<Vec<Problem>> {
    match name.split_once(':')? {
        ("ffo", range) => {
            let (first, last) = range.split_once('-')?;
            Some(problems::ffo(first.parse().ok()?..=last.parse().ok()?))
        }
        ("wthor", count) => Some(problems::wthor(count.parse().ok().filter(|&count| count > 0)?)),
        _ => None,
    }
}

/// The contenders take turns on each problem, so that a change in the machine's load hits them alike.
fn compare(set: &str, problems: &[Problem], threads: bool, outcome: bool) {
    let edax = Edax::from_environment();
    let [alone, paired, narrow] = [1, 2, 1].map(problems::solver);
    let [mut exact, mut two_threads, mut outcomes, mut peer] = [Cost::default(); 4];
    for problem @ Problem { position, .. } in problems {
        problem.check(&exact.add_search(|| alone.solve_value(position)));
        if let Some(edax) = &edax {
            peer.add(edax.solve(std::slice::from_ref(problem), 1));
        }
        if threads {
            problem.check(&two_threads.add_search(|| paired.solve_value(position)));
        }
        if outcome {
            problem.check_outcome(&outcomes.add_search(|| narrow.solve_outcome(position)));
        }
    }
    report(set, exact, edax.map(|_| ("Edax", peer)));
    if threads {
        report("  two threads", two_threads, Some(("one thread", exact)));
    }
    if outcome {
        report("  win/draw/loss", outcomes, Some(("exact value", exact)));
    }
}

fn report(job: &str, ours: Cost, peer: Option<(&str, Cost)>) {
    let columns = |cost: Cost| format!("{:8.2} s {:9.1}M nodes", cost.seconds, cost.nodes as f64 / 1e6);
    let beside = peer.map(|(name, theirs)| {
        format!("   {name:<15} {}   time ratio {:.2}", columns(theirs), ours.seconds / theirs.seconds)
    });
    println!("{job:<15} {}{}", columns(ours), beside.unwrap_or_default());
}
