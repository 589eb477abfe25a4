//! Claims about which moves are good enough: `best`, `winning` and `sound`.

use super::{Question, out_of_time, out_of_time_within, stated};
use crate::fault::{Evidence, counted};
use crate::interpret::claims::Finding;
use crate::puzzle::{after_forced_pass, bounds_clause, goal_words_given, least_score, move_list};
use crate::rules::{Move, Position};
use crate::script::target_text;
use crate::search::{Score, Sorted, Window};
use crate::syntax::{Claim, Goal, Target};

impl Question<'_> {
    pub(super) fn best(&mut self, targets: &[Target]) -> Finding {
        match least_score(&mut self.inquiry, &self.position, Some(Goal::Best)) {
            Ok(least) => self.exactly_these(targets, least, Goal::Best, Claim::Best),
            Err(bounds) => out_of_time_within(&self.position, bounds),
        }
    }

    pub(super) fn winning(&mut self, targets: &[Target]) -> Finding {
        self.exactly_these(targets, 1, Goal::Win, Claim::Winning)
    }

    pub(super) fn sound(&mut self, goal: Option<Goal>) -> Finding {
        let position = after_forced_pass(&self.position);
        if position.is_over() {
            return self.decided(false, |_| (Evidence::Position, None));
        }
        let least = match least_score(&mut self.inquiry, &position, goal) {
            Ok(least) => least,
            Err(bounds) => return out_of_time_within(&position, bounds),
        };
        let sorted = self.inquiry.sort_moves(&position, least, |sorted| sorted.meeting.len() > 1);
        if sorted.meeting.len() < 2 && !sorted.open.is_empty() {
            return out_of_time_sorting(&position, &sorted, goal);
        }
        self.decided(sorted.meeting.len() == 1, |question| {
            let help = question.support(&position, sorted.meeting.first().copied());
            (stated(meeting_clause(&position, &sorted, goal), help), None)
        })
    }

    fn exactly_these(
        &mut self,
        targets: &[Target],
        least: Score,
        goal: Goal,
        claim: fn(Vec<Target>) -> Claim,
    ) -> Finding {
        let position = self.position;
        let named: Vec<Option<Move>> = targets.iter().map(|target| target.resolve(&position)).collect();
        let left_out =
            |sorted: &Sorted| sorted.meeting.iter().copied().find(|&it| !named.contains(&Some(it)));
        let wrongly_named = |sorted: &Sorted| {
            let may_meet = |played| sorted.meeting.contains(&played) || sorted.open.contains(&played);
            named.iter().position(|played| !played.is_some_and(may_meet))
        };
        let is_refuted = |sorted: &Sorted| left_out(sorted).is_some() || wrongly_named(sorted).is_some();
        let sorted = self.inquiry.sort_moves(&position, least, is_refuted);
        if !is_refuted(&sorted) && !sorted.open.is_empty() {
            return out_of_time_sorting(&position, &sorted, Some(goal));
        }
        self.decided(!is_refuted(&sorted), |question| {
            let help = match wrongly_named(&sorted).map(|index| (targets[index], named[index])) {
                Some((_, Some(played))) if sorted.failing.contains(&played) => {
                    Some(question.refutation(&position, played, least))
                }
                Some((target, _)) => {
                    Some(format!("{} is not a legal move", target_text(target, position.rules())))
                }
                None => question.support(&position, left_out(&sorted).or(sorted.meeting.first().copied())),
            };
            let truth =
                sorted.open.is_empty().then(|| claim(sorted.meeting.iter().map(|&it| it.into()).collect()));
            (stated(meeting_clause(&position, &sorted, Some(goal)), help), truth)
        })
    }

    /// Perfect play from a move, or from the position, if it can be had quickly.
    pub(super) fn support(&mut self, position: &Position, first: Option<Move>) -> Option<String> {
        self.inquiry.wind_up();
        let first = first.or_else(|| {
            let answer = self.inquiry.solve(position, Window::EXACT);
            answer.bounds.exact().and(answer.best)
        })?;
        let bounds = self.inquiry.solve_move(position, first, Window::EXACT).bounds;
        let line = bounds.exact().map_or(vec![first], |score| self.inquiry.line_from(position, first, score));
        Some(format!("after {}, {}", position.rules().names(&line, " "), bounds_clause(position, bounds)?))
    }
}

pub(super) fn out_of_time_sorting(position: &Position, sorted: &Sorted, goal: Option<Goal>) -> Finding {
    out_of_time(Some(meeting_clause(position, sorted, goal)))
}

/// `only a1 can win`, `a1 and b1 can win`, `no move can win`.
fn meeting_clause(position: &Position, sorted: &Sorted, goal: Option<Goal>) -> String {
    let rules = position.rules();
    let words = goal_words_given(rules, goal, &sorted.meeting);
    let (moves, open) = (move_list(rules, &sorted.meeting), counted(sorted.open.len() as u64, "move"));
    match (sorted.meeting.len(), sorted.open.is_empty()) {
        (0, true) => format!("no move can {words}"),
        (0, false) => format!("no move is known to {words}, with {open} undecided"),
        (1, true) => format!("only {moves} can {words}"),
        (_, true) => format!("{moves} can {words}"),
        (_, false) => format!("{moves} can {words}, with {open} undecided"),
    }
}
