//! Chooses the puzzles of a set, so that its grades are as even as the games allow.

use std::collections::{BTreeMap, HashSet};

use super::MineOptions;
use super::finds::Find;
use crate::rules::Position;

/// Each puzzle comes with its source, a `T`. It never holds more of one grade than are wanted in all.
pub(crate) struct Shortlist<T> {
    wanted: usize,
    by_grade: BTreeMap<u8, Vec<(Find, T)>>,
    forms: HashSet<Position>,
}

impl<T> Shortlist<T> {
    pub fn new(options: &MineOptions) -> Shortlist<T> {
        let by_grade = options.grades.clone().map(|grade| (grade, Vec::new())).collect();
        Shortlist { wanted: options.top, by_grade, forms: HashSet::new() }
    }

    /// Takes at most one of a game's puzzles: that of the scarcest grade.
    pub fn offer(&mut self, finds: Vec<Find>, source: T) {
        let held = |find: &Find| self.by_grade[&find.grade].len();
        let is_new =
            |find: &Find| held(find) < self.wanted && !self.forms.contains(&find.position.canonical().0);
        if let Some(find) = finds.into_iter().filter(is_new).min_by_key(held) {
            self.forms.insert(find.position.canonical().0);
            self.by_grade.entry(find.grade).or_default().push((find, source));
        }
    }

    /// Whether no later game could change the set.
    pub fn is_full(&self) -> bool {
        let grades = self.by_grade.len();
        let wanted = self.wanted;
        self.by_grade
            .values()
            .enumerate()
            .all(|(index, held)| held.len() >= wanted.saturating_sub(index).div_ceil(grades))
    }

    /// The easiest first.
    pub fn chosen(&self) -> Vec<&(Find, T)> {
        let mut all: Vec<_> = self.by_grade.values().flat_map(|held| held.iter().enumerate()).collect();
        all.sort_by_key(|&(turn, _)| turn);
        all.truncate(self.wanted);
        all.sort_by_key(|(_, (find, _))| find.grade);
        all.into_iter().map(|(_, chosen)| chosen).collect()
    }
}
