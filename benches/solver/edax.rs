//! Running Edax on the same problems.

use std::io::Write;
use std::process::Command;

use plyscript::{Player, Position, Square};

use crate::Cost;
use crate::problems::Problem;

/// The program and its first arguments, from `PLYSCRIPT_EDAX`.
pub struct Edax(Vec<String>);

impl Edax {
    pub fn from_environment() -> Option<Edax> {
        let command = std::env::var("PLYSCRIPT_EDAX").ok()?;
        Some(Edax(command.split_whitespace().map(str::to_owned).collect())).filter(|edax| !edax.0.is_empty())
    }

    /// The time is Edax's own count, which leaves out its start-up and the clearing of its tables.
    pub fn solve(&self, problems: &[Problem], threads: usize) -> Cost {
        let mut file = tempfile::Builder::new().suffix(".obf").tempfile().unwrap();
        for problem in problems {
            writeln!(file, "{};", obf(&problem.position)).unwrap();
        }
        let output = Command::new(&self.0[0])
            .args(&self.0[1..])
            .args(["-l", "60", "-n", &threads.to_string(), "-solve"])
            .arg(file.path())
            .output()
            .expect("PLYSCRIPT_EDAX names a program");
        let report = String::from_utf8_lossy(&output.stdout);
        total(&report).unwrap_or_else(|| panic!("Edax gave no total: {output:?}"))
    }
}

fn obf(position: &Position) -> String {
    let letter = |player| match player {
        Some(Player::X) => 'X',
        Some(Player::O) => 'O',
        None => '-',
    };
    let cells: String = (0..64).map(|at| letter(position.cell(Square::new(at / 8, at % 8)))).collect();
    format!("{cells} {}", letter(position.turn()))
}

/// Reads `FILE: 135000000 nodes in 0:03.300 (40909090 nodes/s).`
fn total(report: &str) -> Option<Cost> {
    let (before, after) = report.lines().find_map(|line| line.split_once(" nodes in "))?;
    let mut clock = after.split_whitespace().next()?.split(':');
    let seconds = clock.try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?))?;
    Some(Cost { seconds, nodes: before.split_whitespace().last()?.parse().ok()? })
}
