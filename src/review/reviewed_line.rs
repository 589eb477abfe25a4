//! Reviews each line of a game, and decides what becomes of the branches and notes that are there already.

use std::collections::HashMap;

use super::annotations::{EarlierNote, note_on};
use super::search::GameReview;
use crate::formats::{Annotation, Annotations};
use crate::interpret::{Line, Ply};
use crate::language::{Action, BranchKind, Mark, Program};
use crate::rules::Move;

#[derive(Clone, Debug)]
pub(super) struct ReviewedLine {
    /// `None` for the main line.
    pub branch: Option<u32>,
    /// The moves that lead to its first position.
    pub before: Vec<Move>,
    pub review: GameReview,
    pub has_unwritten_moves: bool,
    plies: Vec<Ply>,
    remarks: Vec<(usize, usize)>,
    /// By the index of a ply, the branch that has a better move than it.
    better_branches: HashMap<usize, BetterBranch>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum BetterBranch {
    /// A person has written it, so the review adds none of its own.
    Written,
    /// An earlier review has added just the line that this one would.
    Current,
    /// An earlier review has added the branch with this number, and another line is due.
    Outdated(u32),
}

impl ReviewedLine {
    /// Adds `line` to `all`, and then its branches, but not those that an earlier review has added.
    pub fn add_tree(
        line: Line,
        program: &Program,
        review_of: &impl Fn(&Line) -> GameReview,
        all: &mut Vec<ReviewedLine>,
    ) {
        let review = review_of(&line);
        let mut better_branches = HashMap::new();
        let mut are_wanted = Vec::new();
        for (plies, fork) in &line.forks {
            let index = line.choice_after(*plies);
            let better_line = review.plies.get(index).map_or(&[][..], |ply| &ply.better_line);
            let earlier = earlier_branch(&line, *plies, fork, better_line, program);
            let is_better = better_line.first().is_some_and(|&best| fork.begins_with(best));
            if let Some(kind) = earlier.or(is_better.then_some(BetterBranch::Written)) {
                better_branches.insert(index, kind);
            }
            are_wanted.push(earlier.is_none());
        }
        let Line { branch, before, plies, remarks, forks, stop, .. } = line;
        let has_unwritten_moves =
            stop.is_some_and(|index| matches!(program.statements[index].action, Action::Auto(_)));
        all.push(ReviewedLine {
            branch,
            before,
            review,
            has_unwritten_moves,
            plies,
            remarks,
            better_branches,
        });
        for ((_, fork), _) in forks.into_iter().zip(are_wanted).filter(|&(_, is_wanted)| is_wanted) {
            ReviewedLine::add_tree(fork, program, review_of, all);
        }
    }

    /// The moves from the game's start up to the ply with this index.
    pub fn moves_before(&self, index: usize) -> String {
        let moves = self.before.iter().copied().chain(self.plies[..index].iter().map(|ply| ply.played));
        self.review.end.0.rules().names(&moves.collect::<Vec<_>>(), " ")
    }

    /// Adds what it has to say to `annotations`, and takes what that outdates out of the `program`'s notes.
    pub fn annotate(&self, program: &mut Program, annotations: &mut Annotations) {
        let turning_point = self.review.turning_point().filter(|_| self.branch.is_none());
        let first_choice = usize::from(self.plies.first().is_some_and(|ply| ply.played == Move::Pass));
        for (index, ply) in self.review.plies.iter().enumerate() {
            let branch = self.better_branches.get(&index).copied();
            let note = note_on(ply, turning_point == Some(index + 1), branch == Some(BetterBranch::Written));
            // A variation is itself one of the choices at its first move, and PGN has no place for another inside it.
            let has_room = self.branch.is_none() || index > first_choice;
            let is_due = has_room && !matches!(branch, Some(BetterBranch::Written | BetterBranch::Current));
            let mut annotation = Annotation {
                mark: ply.criticism().and_then(|criticism| criticism.mark()),
                better_line: if is_due && note.is_some() { ply.better_line.clone() } else { Vec::new() },
                note,
                replaces_mark: false,
            };
            let has_news = self.drop_earlier_notes(index, program, &mut annotation);
            if let (Some(BetterBranch::Outdated(number)), true) = (branch, has_news) {
                annotations.dropped.insert(number);
            }
            match self.branch {
                None => annotations.main_line.push(annotation),
                // A pass that is implied shares its statement with the move after it, which replaces it here.
                Some(_) => {
                    drop(annotations.in_branches.insert(self.plies[index].statement as usize, annotation))
                }
            }
        }
    }

    /// Takes out what an earlier review said of a ply, if this one has something to say of it or has solved it.
    /// Tells whether that is so.
    fn drop_earlier_notes(&self, index: usize, program: &mut Program, annotation: &mut Annotation) -> bool {
        let ply = &self.review.plies[index];
        let has_news = annotation.note.is_some() || ply.is_exact();
        // An estimate gives way to a newer one, even if that finds no fault. In Reversi only estimates are dubious.
        let is_outdated = |mark| has_news || ply.value.estimate.is_some() && mark == Some(Mark::Dubious);
        let actions: Vec<Action> = remarks_after(&self.remarks, index + 1, program).collect();
        let own_mark = actions.iter().find_map(|action| action.mark());
        for action in actions {
            let Action::Note(text) = action else { continue };
            let mut own_lines = Vec::new();
            for line in program.notes[text as usize].lines() {
                match EarlierNote::read(line) {
                    Some(earlier) if is_outdated(earlier.mark) => {
                        annotation.replaces_mark |= earlier.mark == own_mark
                    }
                    None if annotation.note.as_deref() == Some(line) => {}
                    _ => own_lines.push(line),
                }
            }
            program.notes[text as usize] = own_lines.join("\n");
        }
        has_news
    }
}

/// The marks and notes that follow so many plies of a line.
fn remarks_after(
    remarks: &[(usize, usize)],
    plies: usize,
    program: &Program,
) -> impl Iterator<Item = Action> {
    let from_there = &remarks[remarks.partition_point(|&(at, _)| at < plies)..];
    from_there
        .iter()
        .take_while(move |&&(at, _)| at == plies)
        .map(|&(_, statement)| program.statements[statement].action)
}

/// What `fork` is, if an earlier review has added it to `line` after so many `plies`. A file has no sign of that, so
/// it must be just what a review writes: bare moves right before the move, which begin with the best one that the
/// review's note names, and go to the end of the game or are today's `better_line`.
fn earlier_branch(
    line: &Line,
    plies: usize,
    fork: &Line,
    better_line: &[Move],
    program: &Program,
) -> Option<BetterBranch> {
    let number = fork.branch?;
    let branch = &program.branches[number as usize];
    let moves = &fork.moves()[fork.choice_after(0)..];
    let best = program.rules.name(*moves.first()?).to_string();
    let written = &program.statements[fork.plies[0].statement as usize..branch.end];
    let is_bare = branch.title.is_none()
        && branch.kind == BranchKind::Plain
        && fork.forks.is_empty()
        && fork.remarks.is_empty()
        && written.iter().all(|statement| matches!(statement.action, Action::Play(_)));
    let stands_before_the_move = line.plies.get(plies)?.statement as usize == branch.end;
    let is_named = remarks_after(&line.remarks, line.choice_after(plies) + 1, program).any(|action| {
        let Action::Note(text) = action else { return false };
        program.notes[text as usize]
            .lines()
            .filter_map(EarlierNote::read)
            .any(|note| note.added_line == Some(&best))
    });
    if !(is_bare && stands_before_the_move && is_named) {
        None
    } else if moves == better_line {
        Some(BetterBranch::Current)
    } else {
        fork.end().is_over().then_some(BetterBranch::Outdated(number))
    }
}
