//! The `value` claim.

use super::ClaimSearch;
use crate::interpret::attempt;
use crate::interpret::claims::Judgement;
use crate::language::{Attempt, Claim, Evidence, Known, SearchEvidence, Target, ValueProof};
use crate::rules::{Move, Player, Position, State};
use crate::search::{
    Answer, Bounds, SearchSession, Value, WIN, Window, exact_value, outcome_value, scores_of,
};

/// A position, or a legal move in it. Its scores are those of the side to move there.
struct Subject {
    position: Position,
    played: Option<Move>,
}

impl Subject {
    fn solve(&self, session: &mut SearchSession, window: Window) -> Answer {
        match self.played {
            Some(played) => session.solve_move(&self.position, played, window),
            None => session.solve(&self.position, window),
        }
    }

    /// The line that bears the bounds out: perfect play if they are exact, else a win or a move that is enough.
    fn proof(&self, session: &mut SearchSession, bounds: Bounds, best: Option<Move>) -> Option<ValueProof> {
        let is_a_win = bounds.prove_a_win(self.position.mover(), session.komi);
        let line = (bounds.exact().is_some() || is_a_win)
            .then(|| session.solution_line(&self.position, self.played, bounds));
        match line.filter(|line| !line.is_empty()) {
            Some(line) if bounds.exact().is_some() => Some(ValueProof::PerfectPlay(line)),
            Some(line) => Some(ValueProof::WinningLine(line)),
            None => best.map(ValueProof::Move),
        }
    }
}

impl ClaimSearch<'_> {
    pub fn value(&mut self, side: Option<Player>, after: Option<Target>, value: Value) -> Judgement {
        let subject = match after.map(|target| attempt(&self.position, Attempt::bare(target))).transpose() {
            Err(refusal) => return Judgement::Failed(Evidence::Refused(refusal)),
            Ok(None) => Subject { position: self.position, played: None },
            Ok(Some(move_)) => {
                Subject { position: move_.passed.unwrap_or(self.position), played: Some(move_.played) }
            }
        };
        let whose = side.unwrap_or(self.position.mover());
        let turned =
            |bounds: Bounds| if whose == subject.position.mover() { bounds } else { bounds.negated() };
        let komi = self.session.komi;
        let wanted = turned(scores_of(value, whose, komi));
        let window = match value {
            Value::Win | Value::Loss if wanted.upper == WIN => Window::at_least(wanted.lower),
            Value::Win | Value::Loss => Window::at_least(wanted.upper + 1),
            _ => Window { alpha: wanted.lower - 1, beta: wanted.upper + 1 },
        };
        let first = subject.solve(&mut self.session, window);
        let Some(is_true) = first.bounds.are_within(wanted) else {
            return self.cut_off(Known::Bounds(subject.position, first.bounds));
        };
        self.decided(is_true, |search| {
            // A wrong margin is worth waiting to put right. A line game's true value may be out of reach.
            if !matches!(value, Value::Margin(_)) {
                search.session.limit_to_explanation();
            }
            let bounds = first.bounds.and(subject.solve(&mut search.session, Window::EXACT).bounds);
            let exact = turned(bounds).exact().map(|score| exact_value(subject.position.rules(), score));
            let truth = if is_exact(value) { exact } else { outcome_value(turned(bounds), whose, komi) };
            // The first answer's move proves its lower bound, or as a reply its upper one.
            let is_proof =
                if after.is_some() { bounds.upper < window.beta } else { bounds.lower > window.alpha };
            let proof = subject.proof(&mut search.session, bounds, first.best.filter(|_| is_proof));
            let found = SearchEvidence::Value { position: subject.position, bounds, whose, exact, proof };
            (found.into(), truth.map(|value| Claim::Value { side, after, value }))
        })
    }
}

fn is_exact(value: Value) -> bool {
    matches!(value, Value::Margin(_) | Value::WinIn(_) | Value::LossIn(_))
}
