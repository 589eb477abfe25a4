//! A game that goes on with its solution, and has the other defences as branches.

use super::Solution;
use crate::formats::{Annotations, Record};
use crate::game::{Game, Replay};
use crate::language::{Program, Tags};
use crate::picture::MOST_BRANCH_MOVES;
use crate::rules::{Move, Outcome, Position, SideNames};
use crate::search::{SolutionTree, TreeMove, bounds_clause, foul_clause};
use crate::text::{Span, counted};

const CUT: &str = "The solution is cut here: other defences are not shown.";
const UNFINISHED: &str = "The solution is cut here: there was no time to find the rest of this line.";

impl Solution {
    /// The game that was solved, going on with the solution. A note says what is proved, and where the tree is cut.
    pub fn game(&self, replay: &Replay) -> Game {
        let known = bounds_clause(&self.0.position, self.0.bounds, self.0.komi);
        let note = match known {
            Some(known) if self.0.outcome().is_some() => format!("Proved: {known}."),
            Some(known) => format!("Undecided. So far, {known}."),
            None => "Undecided.".to_owned(),
        };
        solved_game(replay, self.tree(), note)
    }
}

/// `note` says what is known of the position where the game stopped.
pub(crate) fn solved_game(replay: &Replay, solution: Option<&SolutionTree>, mut note: String) -> Game {
    let run = replay.run();
    let record = Record { script: run.game.script(), ..Record::of(replay.program(), run.trace) };
    let mut program = record.as_played(&Annotations::default());
    if !replay.position().is_over() {
        let is_a_win = |solution: &&SolutionTree| {
            program
                .komi()
                .outcome(&solution.end())
                .is_none_or(|outcome| outcome == Outcome::Won(solution.side()))
        };
        let win = solution.filter(is_a_win);
        let shows_cuts = win.is_some();
        note.extend(win.map(extent));
        program.push_note(&note, Span::LAST);
        if let Some(solution) = solution {
            retire_result(&mut program);
            // A puzzle starts after any forced pass.
            program.play_all((solution.start() != replay.position()).then_some(Move::Pass));
            add_answers(&mut program, solution.root(), solution.start(), shows_cuts);
        }
    }
    Game::built("output", program, record.commented_text())
}

/// How much of a proof a tree is.
fn extent(solution: &SolutionTree) -> String {
    let extent = match solution.cuts() {
        0 if solution.start().rules().is_five_in_a_row() => {
            format!(" After any defence that is not shown, {} wins by fours.", solution.side())
        }
        0 => " Every defence is shown.".to_owned(),
        cuts => format!(" This is not the whole proof: it is cut in {}.", counted(cuts as u64, "place")),
    };
    if solution.moves() + solution.branches() <= MOST_BRANCH_MOVES {
        return extent;
    }
    let moves = counted(solution.moves() as u64, "move");
    format!(
        "{extent} The whole tree has {moves}, so a web page may show only a part of it, which is no proof."
    )
}

/// The solution leaves the record, whose result must no longer be checked against the board.
fn retire_result(program: &mut Program) {
    let mut tags = Tags::default();
    for tag in program.tags.iter() {
        tags.add(if tag.name == "result" { "original_result" } else { tag.name }, tag.value, tag.span);
    }
    program.tags = tags;
}

/// Adds all that follows `step`, which has led to `position`.
fn add_answers(program: &mut Program, mut step: TreeMove, mut position: Position, shows_cuts: bool) {
    let after =
        |position: &Position, step: TreeMove| position.play(step.played()).expect("a solution is legal");
    loop {
        let Some(main) = step.answers().next() else {
            let note = if position.is_over() {
                foul_clause(&position, SideNames::LETTERS).map(|clause| clause + ".")
            } else {
                Some(UNFINISHED.to_owned())
            };
            return program.push_note(&note.unwrap_or_default(), Span::default());
        };
        if step.is_cut() && shows_cuts {
            program.push_note(CUT, Span::default());
        }
        for other in step.answers().skip(1) {
            let branch = program.open_branch(None, Span::default());
            program.play_all([other.played()]);
            add_answers(program, other, after(&position, other), shows_cuts);
            program.close_branch(branch);
        }
        program.play_all([main.played()]);
        position = after(&position, main);
        step = main;
    }
}
