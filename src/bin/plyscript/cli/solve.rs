//! `plyscript solve`

use clap::Args;
use plyscript::{Interpreter, SolveOptions, Visit};

use super::game_loop::Printout;
use super::input::InputOptions;
use super::reporter::FaultOptions;
use super::solutions::{SolutionOptions, Solved};
use super::{CommandResult, console};

#[derive(Args)]
pub(super) struct Solve {
    /// Give the value of every legal move
    #[arg(long)]
    all: bool,
    /// Ask only for win, draw or loss, which is much faster
    #[arg(long, conflicts_with = "all")]
    outcome: bool,
    #[command(flatten)]
    solutions: SolutionOptions,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    faults: FaultOptions,
}

impl Solve {
    pub fn execute(self) -> CommandResult {
        let mut options = SolveOptions::default();
        options.every_move = self.all;
        options.outcome_only = self.outcome;
        options.whole_tree = self.solutions.output.is_some();
        let colour = console::stdout_has_colour();
        let work = |visit: &mut Visit, printout: &mut Printout<Solved<()>>| {
            let interpreter = visit.interpreter();
            let report = visit.report().judged_by(|replay| Ok(interpreter.solve_game(replay, &options)));
            if !self.solutions.prints_scripts() {
                printout.print(&report, self.json, colour);
            }
            let solved = report.finding().zip(report.replay()).filter(|_| options.whole_tree);
            printout
                .extra
                .games
                .extend(solved.map(|(solution, replay)| (solution.game(replay), replay.clone())));
            printout.show_faults_of(&report)
        };
        let games = self.input.game_loop(self.faults, Interpreter::ignore_claims)?;
        let solutions = self.solutions.open(&games, self.json)?;
        let (mut tally, status) = games.solve(solutions, work, |()| {})?;
        if tally.games > 1 {
            // A position to solve is unfinished by nature.
            tally.unfinished = 0;
            console::note(&tally.to_string());
        }
        Ok(status)
    }
}
