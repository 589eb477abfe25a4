//! Claims about which moves are good enough: `best`, `winning` and `sound`.

use super::ClaimSearch;
use crate::interpret::claims::Judgement;
use crate::language::{Claim, Evidence, Known, PlayedLine, SearchEvidence, SortedMoves, Support, Target};
use crate::rules::{Move, Position, State};
use crate::search::{Goal, Score, Sorted, Window, after_forced_pass, least_score};

impl ClaimSearch<'_> {
    pub fn best(&mut self, targets: &[Target]) -> Judgement {
        match least_score(&mut self.session, &self.position, Some(Goal::Best)) {
            Ok(least) => self.exactly_these(targets, least, Goal::Best, Claim::Best),
            Err(bounds) => self.cut_off(Known::Bounds(self.position, bounds)),
        }
    }

    pub fn winning(&mut self, targets: &[Target]) -> Judgement {
        let least = self.session.komi.least_win(self.position.mover());
        self.exactly_these(targets, least, Goal::Win, Claim::Winning)
    }

    pub fn sound(&mut self, goal: Option<Goal>) -> Judgement {
        let position = after_forced_pass(&self.position);
        if position.is_over() {
            return self.decided(false, |_| (Evidence::Position, None));
        }
        let least = match least_score(&mut self.session, &position, goal) {
            Ok(least) => least,
            Err(bounds) => return self.cut_off(Known::Bounds(position, bounds)),
        };
        let sorted = self.session.sort_moves(&position, least, self.session.has_two_solutions());
        let is_sound = self.session.are_one_solution(&position, least, &sorted.meeting);
        let is_cooked = sorted.meeting.len() > 1 && is_sound == Some(false);
        if !is_cooked && (is_sound.is_none() || !sorted.open.is_empty()) {
            return self.cut_off(Known::Moves(SortedMoves { position, sorted, goal }));
        }
        self.decided(is_sound == Some(true), |search| {
            if is_sound == Some(true) && sorted.meeting.len() > 1 {
                return (SearchEvidence::Orders(SortedMoves { position, sorted, goal }).into(), None);
            }
            let support = search.support(&position, sorted.meeting.first().copied());
            (SearchEvidence::Moves(SortedMoves { position, sorted, goal }, support).into(), None)
        })
    }

    fn exactly_these(
        &mut self,
        targets: &[Target],
        least: Score,
        goal: Goal,
        claim: fn(Vec<Target>) -> Claim,
    ) -> Judgement {
        let position = self.position;
        let named: Vec<Option<Move>> = targets.iter().map(|target| target.resolve(&position)).collect();
        let left_out =
            |sorted: &Sorted| sorted.meeting.iter().copied().find(|&it| !named.contains(&Some(it)));
        let wrongly_named = |sorted: &Sorted| {
            let may_meet = |played| sorted.meeting.contains(&played) || sorted.open.contains(&played);
            named.iter().position(|played| !played.is_some_and(may_meet))
        };
        let is_refuted = |sorted: &Sorted| left_out(sorted).is_some() || wrongly_named(sorted).is_some();
        let sorted = self.session.sort_moves(&position, least, is_refuted);
        if !is_refuted(&sorted) && !sorted.open.is_empty() {
            return self.cut_off(Known::Moves(SortedMoves { position, sorted, goal: Some(goal) }));
        }
        self.decided(!is_refuted(&sorted), |search| {
            let support = match wrongly_named(&sorted).map(|index| (targets[index], named[index])) {
                Some((_, Some(played))) if sorted.failing.contains(&played) => {
                    Some(search.refutation(&position, played, least))
                }
                Some((target, played)) if played.is_none_or(|played| position.play(played).is_err()) => {
                    Some(Support::NotLegal(target))
                }
                _ => search.support(&position, left_out(&sorted).or(sorted.meeting.first().copied())),
            };
            let truth =
                sorted.open.is_empty().then(|| claim(sorted.meeting.iter().map(|&it| it.into()).collect()));
            (SearchEvidence::Moves(SortedMoves { position, sorted, goal: Some(goal) }, support).into(), truth)
        })
    }

    /// Perfect play from a move, or from the position, if it can be had quickly.
    pub(super) fn support(&mut self, position: &Position, first: Option<Move>) -> Option<Support> {
        self.session.limit_to_explanation();
        let first = first.or_else(|| {
            let answer = self.session.solve(position, Window::EXACT);
            Some(self.session.first_as_good(position, answer.best?, answer.bounds.exact()?))
        })?;
        let bounds = self.session.solve_move(position, first, Window::EXACT).bounds;
        let line = match bounds.exact().is_some() || bounds.prove_a_win(position.mover(), self.session.komi) {
            true => self.session.solution_line(position, Some(first), bounds),
            false => vec![first],
        };
        Some(Support::GoodLine(PlayedLine { moves: line, bounds }))
    }
}
