//! The `solution` claim.

use super::ClaimSearch;
use crate::interpret::claims::Judgement;
use crate::interpret::play_line;
use crate::language::{Evidence, Known, SearchEvidence, SortedMoves, Target};
use crate::rules::{Move, Position, State};
use crate::search::{Goal, Score, Sorted, Window, after_forced_pass, counted_down, least_score};

impl ClaimSearch<'_> {
    pub fn solution(&mut self, first_goal: Option<Goal>, line: &[Target]) -> Judgement {
        let (steps, refusal) = play_line(&self.position, line);
        if let Some(refusal) = refusal {
            return Judgement::Failed(Evidence::Refused(refusal));
        }
        let solver = after_forced_pass(&self.position).mover();
        let mut goal = first_goal;
        let own = || steps.iter().enumerate().filter(|(_, (position, _))| position.mover() == solver);
        if own().next().is_none() {
            return Judgement::Failed(SearchEvidence::NoMoveBy(solver).into());
        }
        for (index, &(position, played)) in own() {
            let least = match least_score(&mut self.session, &position, goal) {
                Ok(least) => least,
                Err(bounds) => return self.cut_off(Known::Bounds(position, bounds)),
            };
            let by_fours = self.session.is_restricted_to_fours();
            let has_rival = |sorted: &Sorted| sorted.meeting.iter().any(|&other| other != played);
            let may_be_an_order = by_fours && played != Move::Pass;
            let is_refuted =
                |sorted: &Sorted| sorted.failing.contains(&played) || has_rival(sorted) && !may_be_an_order;
            let mut sorted = self.session.sort_moves(&position, least, is_refuted);
            // A pass that is a choice may be in none of the lists.
            if ![&sorted.meeting, &sorted.failing, &sorted.open].iter().any(|list| list.contains(&played)) {
                match self.session.solve_move(&position, played, Window::at_least(least)).bounds.reach(least)
                {
                    Some(true) => sorted.meeting.push(played),
                    Some(false) => sorted.failing.push(played),
                    None => sorted.open.push(played),
                }
            }
            // The five is no part of a solution by fours, so it may be either of two.
            let is_the_five = index > 0 && position.play(played).is_ok_and(|end| end.is_over());
            let is_alone = match by_fours && has_rival(&sorted) && !is_the_five {
                true => self.session.are_one_solution(&position, least, &sorted.meeting),
                false => Some(true),
            };
            if is_refuted(&sorted) || is_alone == Some(false) && sorted.meeting.len() > 1 {
                return self
                    .decided(false, |search| (search.flaw(&steps[..=index], sorted, goal, least), None));
            }
            if !sorted.open.is_empty() || is_alone.is_none() {
                return self.cut_off(Known::Moves(SortedMoves { position, sorted, goal }));
            }
            goal = counted_down(goal);
        }
        self.decided(true, |_| (SearchEvidence::OnlyMoves { solver, goal: first_goal }.into(), None))
    }

    /// What is wrong with the last of `steps`.
    fn flaw(
        &mut self,
        steps: &[(Position, Move)],
        sorted: Sorted,
        goal: Option<Goal>,
        least: Score,
    ) -> Evidence {
        let (&(position, played), earlier) = steps.split_last().expect("a flaw is in some step");
        let support = if sorted.failing.contains(&played) {
            Some(self.refutation(&position, played, least))
        } else {
            self.support(&position, sorted.meeting.iter().copied().find(|&other| other != played))
        };
        let earlier = earlier.iter().map(|&(_, played)| played).collect();
        SearchEvidence::Flaw { earlier, played, moves: SortedMoves { position, sorted, goal }, support }
            .into()
    }
}
