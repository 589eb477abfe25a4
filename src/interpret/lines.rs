//! A game as a tree of lines, in which each move and note is known by the statement that it is written in.

use super::{Ending, Ply, Trace, attempt};
use crate::language::{Action, BranchKind, Program};
use crate::rules::{Move, Position};

/// The main line, or a branch from the position where it leaves its parent.
#[derive(Default)]
pub(crate) struct Line {
    /// `None` for the main line.
    pub branch: Option<u32>,
    /// The moves that lead to its first position.
    pub before: Vec<Move>,
    /// The first, and then one for each move.
    pub positions: Vec<Position>,
    pub plies: Vec<Ply>,
    /// Its marks and notes: each has the line's plies before it, and the index of its statement.
    pub remarks: Vec<(usize, usize)>,
    /// Its branches, each with the line's plies before it.
    pub forks: Vec<(usize, Line)>,
    /// In a branch, the statement at which its written moves stop: an illegal move, a resignation or an `auto`.
    pub stop: Option<usize>,
}

impl Line {
    /// `positions` are those of the main line that `trace` has run.
    pub fn main(program: &Program, trace: &Trace, positions: Vec<Position>) -> Line {
        let mut line = Line {
            positions,
            plies: trace.plies.clone(),
            remarks: trace.annotations.clone(),
            ..Line::default()
        };
        for (index, statement) in program.main_line() {
            let plies = trace.plies.partition_point(|ply| (ply.statement as usize) < index);
            let is_past_the_stop = trace.ending == Ending::Stopped && plies == trace.plies.len();
            if !is_past_the_stop && let Action::Branch(branch) = statement.action {
                line.add_fork(program, plies, branch, index + 1);
            }
        }
        line
    }

    pub fn moves(&self) -> Vec<Move> {
        self.plies.iter().map(|ply| ply.played).collect()
    }

    pub fn end(&self) -> &Position {
        &self.positions[self.plies.len()]
    }

    /// Adds the branch that leaves after so many `plies`, and whose statements begin at `first`.
    fn add_fork(&mut self, program: &Program, plies: usize, branch: u32, first: usize) {
        let written = &program.branches[branch as usize];
        let (start, before) = match written.setup.as_deref() {
            _ if written.kind == BranchKind::UnselectedCase => return,
            Some(&(position, _)) => (position, Vec::new()),
            None => (self.positions[plies], [&self.before[..], &self.moves()[..plies]].concat()),
        };
        let mut fork = Line { branch: Some(branch), before, positions: vec![start], ..Line::default() };
        fork.stop = fork.play(program, first, written.end);
        self.forks.push((plies, fork));
    }

    /// Gives the statement at which it stops, if that comes before the `end`.
    fn play(&mut self, program: &Program, mut next: usize, end: usize) -> Option<usize> {
        while next < end {
            let index = next;
            next += 1;
            match program.statements[index].action {
                Action::Play(written) => {
                    let Ok(accepted) = attempt(self.end(), written) else { return Some(index) };
                    let pass = accepted.passed.map(|position| (Move::Pass, position));
                    for (played, position) in pass.into_iter().chain([(accepted.played, accepted.state)]) {
                        self.plies.push(Ply { played, statement: index as u32 });
                        self.positions.push(position);
                    }
                }
                Action::Branch(branch) => {
                    self.add_fork(program, self.plies.len(), branch, next);
                    next = program.branches[branch as usize].end;
                }
                Action::Mark(_) | Action::Note(_) => self.remarks.push((self.plies.len(), index)),
                Action::Auto(_) | Action::Resign(_) => return Some(index),
                Action::Expect(_) | Action::Show | Action::Label(..) => {}
            }
        }
        None
    }

    /// This line or the one below it that is the branch with this number.
    pub fn find(&self, branch: Option<u32>) -> Option<&Line> {
        if self.branch == branch {
            Some(self)
        } else {
            self.forks.iter().find_map(|(_, fork)| fork.find(branch))
        }
    }

    /// The index of the first ply from `plies` on that was a choice. A branch may open before a forced pass.
    pub fn choice_after(&self, plies: usize) -> usize {
        let is_forced_pass =
            self.plies.get(plies).is_some() && self.positions[plies].legal_moves() == [Move::Pass];
        plies + usize::from(is_forced_pass)
    }

    /// Whether it begins with this move, or a branch at its very start does.
    pub fn begins_with(&self, played: Move) -> bool {
        let first = self.choice_after(0);
        self.plies.get(first).is_some_and(|ply| ply.played == played)
            || self.forks.iter().any(|(plies, fork)| *plies <= first && fork.begins_with(played))
    }
}
