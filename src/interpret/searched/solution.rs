//! The `solution` claim.

use super::moves::out_of_time_sorting;
use super::{Question, out_of_time_within, stated};
use crate::fault::{Evidence, Refusal};
use crate::interpret::attempt;
use crate::interpret::claims::Finding;
use crate::puzzle::{after_forced_pass, counted_down, goal_words, goal_words_given, least_score, move_list};
use crate::rules::{Move, Position, State};
use crate::search::{Score, Sorted};
use crate::syntax::{Attempt, Goal, Target};

/// A move of the line, and the position that it is played in.
type Step = (Position, Move);

impl Question<'_> {
    pub(super) fn solution(&mut self, first_goal: Option<Goal>, line: &[Target]) -> Finding {
        let steps = match steps(&self.position, line) {
            Ok(steps) => steps,
            Err(refusal) => return Finding::Failed(Evidence::Refused(refusal)),
        };
        let (solver, mut goal) = (after_forced_pass(&self.position).mover(), first_goal);
        let own = || steps.iter().enumerate().filter(|(_, (position, _))| position.mover() == solver);
        if own().next().is_none() {
            return Finding::Failed(Evidence::stated(format!("the line has no move by {solver}")));
        }
        for (index, &(position, played)) in own() {
            let least = match least_score(&mut self.inquiry, &position, goal) {
                Ok(least) => least,
                Err(bounds) => return out_of_time_within(&position, bounds),
            };
            let is_refuted = |sorted: &Sorted| {
                sorted.failing.contains(&played) || sorted.meeting.iter().any(|&other| other != played)
            };
            let sorted = self.inquiry.sort_moves(&position, least, is_refuted);
            if is_refuted(&sorted) {
                return self.decided(false, |question| {
                    (question.flaw(&steps[..=index], &sorted, goal, least), None)
                });
            }
            if !sorted.open.is_empty() {
                return out_of_time_sorting(&position, &sorted, goal);
            }
            goal = counted_down(goal);
        }
        let words = goal_words(self.position.rules(), first_goal);
        self.decided(true, |_| {
            (Evidence::stated(format!("each of {solver}'s moves is the only one to {words}")), None)
        })
    }

    /// What is wrong with the last of `steps`.
    fn flaw(&mut self, steps: &[Step], sorted: &Sorted, goal: Option<Goal>, least: Score) -> Evidence {
        let (&(position, played), earlier) = steps.split_last().expect("a flaw is in some step");
        let (rules, earlier) =
            (position.rules(), earlier.iter().map(|&(_, played)| played).collect::<Vec<_>>());
        let is_key = earlier.iter().all(|&played| played == Move::Pass);
        let place = if is_key { String::new() } else { format!("after {}, ", rules.names(&earlier, " ")) };
        let others: Vec<Move> = sorted.meeting.iter().copied().filter(|&other| other != played).collect();
        let words = goal_words_given(rules, goal, &sorted.meeting);
        let (name, listed) = (rules.name(played), move_list(rules, &others));
        if sorted.failing.contains(&played) {
            let instead = match (others.is_empty(), sorted.open.is_empty()) {
                (true, true) => ", and no move can".to_owned(),
                (true, false) => String::new(),
                (false, _) => format!("; {listed} can"),
            };
            let help = format!(
                "{}{}",
                if is_key { "" } else { "from there, " },
                self.refutation(&position, played, least)
            );
            return stated(format!("{place}{name} does not {words}{instead}"), Some(help));
        }
        let kind = if is_key { "a cook" } else { "a dual" };
        let help = self
            .support(&position, others.first().copied())
            .map(|line| if is_key { line } else { format!("from there, {line}") });
        stated(format!("{place}{listed} can also {words} ({kind})"), help)
    }
}

/// The line as it is played, with the passes that it implies.
fn steps(start: &Position, line: &[Target]) -> Result<Vec<Step>, Box<Refusal>> {
    let (mut position, mut steps) = (*start, Vec::new());
    for &target in line {
        let accepted = attempt(&position, Attempt::bare(target))?;
        if let Some(passed) = accepted.passed {
            steps.push((std::mem::replace(&mut position, passed), Move::Pass));
        }
        steps.push((std::mem::replace(&mut position, accepted.state), accepted.played));
    }
    Ok(steps)
}
