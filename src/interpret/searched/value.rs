//! The `value` claim.

use super::{Question, out_of_time_within, stated};
use crate::fault::Evidence;
use crate::interpret::attempt;
use crate::interpret::claims::Finding;
use crate::puzzle::{bounds_clause, exact_worth, outcome_worth, scores_of};
use crate::rules::{Move, Player, Position, State};
use crate::script::worth_text;
use crate::search::{Answer, Bounds, Inquiry, Window};
use crate::syntax::{Attempt, Claim, Target, Worth};

/// A position, or a legal move in it. Its scores are those of the side to move there.
struct Subject {
    position: Position,
    played: Option<Move>,
}

impl Subject {
    fn solve(&self, inquiry: &mut Inquiry, window: Window) -> Answer {
        match self.played {
            Some(played) => inquiry.solve_move(&self.position, played, window),
            None => inquiry.solve(&self.position, window),
        }
    }

    /// The line that bears the bounds out: perfect play if they are exact, else a move that is enough.
    fn line_text(&self, inquiry: &mut Inquiry, bounds: Bounds, best: Option<Move>) -> Option<String> {
        let rules = self.position.rules();
        let Some(score) = bounds.exact() else {
            return best.map(|best| format!("the move that shows it: {}", rules.name(best)));
        };
        let line = match self.played {
            Some(played) => inquiry.line_from(&self.position, played, score),
            None => inquiry.main_line(&self.position, score),
        };
        (!line.is_empty()).then(|| format!("perfect play: {}", rules.names(&line, " ")))
    }
}

impl Question<'_> {
    pub(super) fn value(&mut self, side: Option<Player>, after: Option<Target>, worth: Worth) -> Finding {
        let subject = match after.map(|target| attempt(&self.position, Attempt::bare(target))).transpose() {
            Err(refusal) => return Finding::Failed(Evidence::Refused(refusal)),
            Ok(None) => Subject { position: self.position, played: None },
            Ok(Some(move_)) => {
                Subject { position: move_.passed.unwrap_or(self.position), played: Some(move_.played) }
            }
        };
        let whose = side.unwrap_or(self.position.mover());
        let turned =
            |bounds: Bounds| if whose == subject.position.mover() { bounds } else { bounds.negated() };
        let wanted = turned(scores_of(worth));
        let window = match (outcome_worth(wanted), is_exact(worth)) {
            (Some(Worth::Win), false) => Window::at_least(1),
            (Some(Worth::Loss), false) => Window::at_least(0),
            _ => Window { alpha: wanted.lower - 1, beta: wanted.upper + 1 },
        };
        let first = subject.solve(&mut self.inquiry, window);
        let shared = first.bounds.and(wanted);
        if shared != first.bounds && shared.lower <= shared.upper {
            return out_of_time_within(&subject.position, first.bounds);
        }
        self.decided(shared == first.bounds, |question| {
            // A wrong margin is worth waiting to put right. A line game's true value may be out of reach.
            if !matches!(worth, Worth::Margin(_)) {
                question.inquiry.wind_up();
            }
            let bounds = first.bounds.and(subject.solve(&mut question.inquiry, Window::EXACT).bounds);
            let exact = turned(bounds).exact().map(|score| exact_worth(subject.position.rules(), score));
            let truth = if is_exact(worth) { exact } else { outcome_worth(turned(bounds)) };
            let result =
                bounds_clause(&subject.position, bounds).unwrap_or_else(|| "that is not so".to_owned());
            let found = match exact {
                Some(exact) => format!("the value for {whose} is `{}`: {result}", worth_text(exact)),
                None => result,
            };
            // The first answer's move proves its lower bound, or as a reply its upper one.
            let is_proof =
                if after.is_some() { bounds.upper < window.beta } else { bounds.lower > window.alpha };
            let help = subject.line_text(&mut question.inquiry, bounds, first.best.filter(|_| is_proof));
            (stated(found, help), truth.map(|worth| Claim::Value { side, after, worth }))
        })
    }
}

fn is_exact(worth: Worth) -> bool {
    matches!(worth, Worth::Margin(_) | Worth::WinIn(_) | Worth::LossIn(_))
}
