//! What a goal asks of a move. `None` is the default goal: a win where there is a score, else the fastest win.

use super::{BEYOND_ANY_GAME, Bounds, Score, SearchSession, Window, win_in};
use crate::rules::{Position, Rules, Scoring, State};

/// The least score that meets a goal here. If that depends on a value that there was no time to
/// prove, the error is what is known of it. A goal of fours restricts the session to those.
pub(crate) fn least_score(
    session: &mut SearchSession,
    position: &Position,
    goal: Option<Goal>,
) -> Result<Score, Bounds> {
    if goal.is_some_and(Goal::is_by_fours) {
        session.restrict_to_fours(position.mover());
    }
    if asks_for_the_best(goal, position.rules()) {
        // Only `best` is content with less than a win.
        let alpha = if goal == Some(Goal::Best) { Window::EXACT.alpha } else { 0 };
        let window = Window { alpha, ..Window::EXACT };
        let bounds = session.solve(position, window).bounds;
        return if bounds.settle(window) { Ok(bounds.lower.max(alpha + 1)) } else { Err(bounds) };
    }
    Ok(match goal {
        Some(Goal::WinIn(moves) | Goal::VcfIn(moves)) => {
            win_in(moves.clamp(1, BEYOND_ANY_GAME.into()) as u16)
        }
        Some(Goal::Draw) => session.komi.least_draw(position.mover()),
        _ => session.komi.least_win(position.mover()),
    })
}

/// Whether only a move that keeps the position's exact value can meet the goal.
pub(super) fn asks_for_the_best(goal: Option<Goal>, rules: Rules) -> bool {
    match goal {
        None => rules.scoring() == Scoring::Distance,
        Some(Goal::Best | Goal::Vcf) => true,
        Some(Goal::Win | Goal::WinIn(_) | Goal::VcfIn(_) | Goal::Draw) => false,
    }
}

/// The goal one move further along a solution.
pub(crate) fn counted_down(goal: Option<Goal>) -> Option<Goal> {
    match goal {
        Some(Goal::WinIn(moves)) => Some(Goal::WinIn(moves.saturating_sub(1))),
        Some(Goal::VcfIn(moves)) => Some(Goal::VcfIn(moves.saturating_sub(1))),
        other => other,
    }
}

/// Where a puzzle really starts.
pub(crate) fn after_forced_pass(position: &Position) -> Position {
    position.passed().unwrap_or(*position)
}

/// What a puzzle's solver must achieve. It parses from, and prints as, a script's words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[non_exhaustive]
pub enum Goal {
    /// Any win.
    #[display("win")]
    Win,
    /// A win within so many of the solver's moves, from 1, in a game with no score.
    #[display("win in {_0}")]
    WinIn(u32),
    /// At least a draw.
    #[display("draw")]
    Draw,
    /// The best value that the position has.
    #[display("best")]
    Best,
    /// A shortest win by continuous fours, in gomoku or renju.
    #[display("vcf")]
    Vcf,
    /// A win by continuous fours within so many of the solver's moves, from 1.
    #[display("vcf in {_0}")]
    VcfIn(u32),
}

impl Goal {
    pub(crate) fn is_by_fours(self) -> bool {
        matches!(self, Goal::Vcf | Goal::VcfIn(_))
    }

    pub(crate) fn suits(self, rules: Rules) -> bool {
        match self {
            Goal::Win | Goal::Draw | Goal::Best => true,
            Goal::WinIn(_) => !rules.has_score(),
            Goal::Vcf | Goal::VcfIn(_) => rules.is_five_in_a_row(),
        }
    }
}
