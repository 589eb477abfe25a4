//! The `vcf` claim.

use super::ClaimSearch;
use crate::interpret::claims::Judgement;
use crate::language::{Claim, Evidence, Known, PlayedLine, SearchEvidence};
use crate::rules::State;
use crate::search::{Value, Window, moves_to_win, scores_of};

impl ClaimSearch<'_> {
    pub fn vcf(&mut self, length: Option<u32>) -> Judgement {
        let position = self.position;
        if position.is_over() {
            return self.decided(false, |_| (Evidence::Position, None));
        }
        self.session.restrict_to_fours(position.mover());
        let wanted = scores_of(length.map_or(Value::Win, Value::WinIn), position.mover(), self.session.komi);
        let around = Window { alpha: wanted.lower - 1, beta: wanted.upper + 1 };
        let first = self.session.solve(&position, length.map_or(Window::at_least(1), |_| around)).bounds;
        let Some(is_true) = first.are_within(wanted) else {
            return self.cut_off(Known::Bounds(position, first));
        };
        self.decided(is_true, |search| {
            search.session.limit_to_explanation();
            let bounds = first.and(search.session.solve(&position, Window::EXACT).bounds);
            let win = bounds.exact().filter(|&score| score > 0);
            let moves = win.map_or_else(Vec::new, |_| search.session.solution_line(&position, None, bounds));
            let truth = length.and(win).map(|score| Claim::Vcf(Some(moves_to_win(score).into())));
            (SearchEvidence::Fours(PlayedLine { moves, bounds }).into(), truth)
        })
    }
}
