//! Branches, the cases among them, and what is known to fail.

use std::ops::Range;

use super::{Action, Program};
use crate::rules::Position;
use crate::text::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Branch {
    pub title: Option<String>,
    pub kind: BranchKind,
    /// The branch that it stands in.
    pub parent: Option<u32>,
    /// Where it opens.
    pub span: Span,
    /// The index of the first statement after it.
    pub end: usize,
    /// The `position` that a case begins with, and where it is written.
    pub setup: Option<Box<(Position, Span)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BranchKind {
    Plain,
    /// A test of its own.
    Case,
    /// A case that the selection leaves out.
    UnselectedCase,
}

/// An `xfail` statement. It holds for the whole of its case, so it has no place among the statements.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Xfail {
    /// `None` for the game.
    pub case: Option<u32>,
    /// It counts only when there is an implementation under test.
    pub against: bool,
    pub reason: Option<String>,
    pub span: Span,
}

impl Branch {
    pub fn is_case(&self) -> bool {
        self.kind != BranchKind::Plain
    }
}

impl Program {
    /// Starts a branch, and returns what `close_branch` needs.
    pub fn open_branch(&mut self, title: Option<String>, span: Span) -> usize {
        let index = self.branches.len() as u32;
        self.push(Action::Branch(index), span);
        let parent = self.open_branch.replace(index);
        let end = self.statements.len();
        self.branches.push(Branch { title, kind: BranchKind::Plain, parent, span, end, setup: None });
        index as usize
    }

    pub fn close_branch(&mut self, branch: usize) {
        self.branches[branch].end = self.statements.len();
        self.open_branch = self.branches[branch].parent;
    }

    /// Takes out the statements that are not wanted. Those that open branches must all stay.
    pub fn retain_statements(&mut self, is_wanted: impl Fn(Action) -> bool) {
        let unwanted =
            self.statements.iter().enumerate().filter(|(_, statement)| !is_wanted(statement.action));
        let dropped: Vec<usize> = unwanted.map(|(index, _)| index).collect();
        for branch in &mut self.branches {
            branch.end -= dropped.partition_point(|&index| index < branch.end);
        }
        self.statements.retain(|statement| is_wanted(statement.action));
    }

    /// `branch` and those around it, from the inside out.
    pub fn outwards(&self, branch: Option<u32>) -> impl Iterator<Item = (u32, &Branch)> {
        let with_branch = |index: u32| (index, &self.branches[index as usize]);
        std::iter::successors(branch.map(with_branch), move |(_, inner)| inner.parent.map(with_branch))
    }

    /// Their titles, from the outside in.
    pub fn titles_around(&self, branch: Option<u32>) -> Vec<&str> {
        let mut titles: Vec<&str> = self.outwards(branch).filter_map(|(_, it)| it.title.as_deref()).collect();
        titles.reverse();
        titles
    }

    /// The nearest of them that is a case.
    pub fn case_around(&self, branch: Option<u32>) -> Option<u32> {
        self.outwards(branch).find(|(_, it)| it.is_case()).map(|(index, _)| index)
    }

    /// The statement that opens a case, or else the game.
    pub fn head_of(&self, case: Option<u32>) -> Span {
        case.map_or(self.header, |case| self.branches[case as usize].span)
    }

    /// The position that the line of play in a branch starts from, and where it is written if it is.
    pub fn setup_of(&self, branch: Option<u32>) -> Option<&(Position, Span)> {
        self.outwards(branch).find_map(|(_, it)| it.setup.as_deref()).or(self.setup.as_ref())
    }

    pub fn start_of(&self, branch: Option<u32>) -> Position {
        self.setup_of(branch).map_or_else(|| self.rules.start(), |&(position, _)| position)
    }

    /// Where the `xfail` statements of one case are among them all.
    pub fn xfails_of(&self, case: Option<u32>) -> Range<usize> {
        self.xfails.partition_point(|xfail| xfail.case < case)
            ..self.xfails.partition_point(|xfail| xfail.case <= case)
    }

    /// The cases that are selected, in the order written.
    pub fn cases(&self) -> impl Iterator<Item = (u32, &Branch)> {
        (0..).zip(&self.branches).filter(|(_, branch)| branch.kind == BranchKind::Case)
    }

    /// Selects only the cases with a wanted title, those inside them, and those that lead to them.
    /// Tells whether there is any.
    pub fn select_cases(&mut self, is_wanted: impl Fn(&str) -> bool) -> bool {
        let is_named = |branch: &Branch| {
            branch.kind == BranchKind::Case && branch.title.as_deref().is_some_and(&is_wanted)
        };
        let mut is_kept = vec![false; self.branches.len()];
        for (case, _) in self.cases() {
            if self.outwards(Some(case)).any(|(_, branch)| is_named(branch)) {
                self.outwards(Some(case)).for_each(|(index, _)| is_kept[index as usize] = true);
            }
        }
        for (branch, &is_kept) in self.branches.iter_mut().zip(&is_kept) {
            if branch.kind == BranchKind::Case && !is_kept {
                branch.kind = BranchKind::UnselectedCase;
            }
        }
        is_kept.contains(&true)
    }
}
