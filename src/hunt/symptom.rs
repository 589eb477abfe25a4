//! Tells one bug from another, so that a hunt can pass over those that are known.
//!
//! One bug shows in many games and in several guises, so the kinds are wide. That hides nothing for good:
//! a kind is known only while its scenario still fails.

use std::collections::HashSet;

use crate::language::{Disagreement, Seen};
use crate::rules::{Illegal, Move, Outcome, Position, Rules, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
pub(super) enum Symptom {
    #[display("a legal move goes wrong")]
    LegalMove,
    #[display("an illegal move is not refused ({_0})")]
    IllegalMove(Illegal),
    #[display("a win is missed")]
    MissedWin,
    #[display("a win on the last square goes wrong")]
    MissedLastWin,
    #[display("a draw is missed")]
    MissedDraw,
    #[display("the wrong side wins")]
    WrongWinner,
    #[display("the game ends too soon")]
    EarlyEnd,
    #[display("the wrong side is to move")]
    Turn,
    #[display("the score is wrong")]
    Score,
    #[display("there is no usable answer")]
    BadAnswer,
}

fn symptoms(found: &Disagreement) -> Vec<Symptom> {
    match found {
        Disagreement::Differs { position, seen, .. } => {
            let main = of_difference(position, seen);
            // A wrong board or a wrong end brings a wrong score with it.
            let is_own_fault = matches!(main, None | Some(Symptom::IllegalMove(_)));
            main.into_iter().chain(seen.score.filter(|_| is_own_fault).and(Some(Symptom::Score))).collect()
        }
        Disagreement::Refused { .. } => vec![Symptom::LegalMove],
        Disagreement::NotRefused { reason, .. } => vec![Symptom::IllegalMove(*reason)],
        Disagreement::BadAnswer(..) => vec![Symptom::BadAnswer],
        Disagreement::Unsupported(_) | Disagreement::NeverAnswers(..) => Vec::new(),
    }
}

/// `seen` has only what differs. `None` if that is the score alone.
fn of_difference(position: &Position, seen: &Seen) -> Option<Symptom> {
    let legal = position.legal_moves();
    let lacks_a_move =
        seen.moves.as_ref().is_some_and(|theirs| legal.iter().any(|played| !theirs.contains(played)));
    let has_ended =
        matches!(seen.outcome, Some(Some(_))) || seen.turn == Some(None) || seen.moves == Some(Vec::new());
    let goes_on = seen.outcome == Some(None) || seen.turn.is_some();
    let is_full = !position.rules().has_score() && position.empty_squares().is_empty();
    Some(match position.outcome() {
        _ if seen.board.is_some() => Symptom::LegalMove,
        // In Reversi a move that is missed may also end the game or pass the turn.
        None if position.rules().has_score() && position.can_place() && (lacks_a_move || has_ended) => {
            Symptom::LegalMove
        }
        None if has_ended => Symptom::EarlyEnd,
        None if seen.turn.is_some() => Symptom::Turn,
        None if lacks_a_move && legal != [Move::Pass] => Symptom::LegalMove,
        Some(Outcome::Draw) if goes_on || seen.outcome.is_some() => Symptom::MissedDraw,
        Some(_) if is_full && (goes_on || seen.outcome.is_some()) => Symptom::MissedLastWin,
        Some(_) if goes_on => Symptom::MissedWin,
        Some(_) if seen.outcome.is_some() => Symptom::WrongWinner,
        _ => {
            let reason = seen.moves.as_ref()?.iter().find_map(|&played| position.play(played).err());
            reason.map_or(Symptom::LegalMove, Symptom::IllegalMove)
        }
    })
}

fn names_the_wrong_winner(found: &Disagreement) -> bool {
    matches!(found, Disagreement::Differs { seen: Seen { outcome: Some(Some(Outcome::Won(_))), .. }, .. })
}

/// The direction of the line that has won.
fn winning_direction(found: &Disagreement) -> Option<[i16; 2]> {
    let Disagreement::Differs { position, .. } = found else { return None };
    let mut line = position.line_of(position.mover().opponent())?;
    line.sort_unstable();
    let [first, second] = [line.first()?, line.get(1)?].map(|square| square.signed().map(i16::from));
    Some([second[0] - first[0], second[1] - first[1]])
}

#[derive(Default)]
pub(super) struct KnownBugs {
    /// The game that is hunted in. A bug there explains the same on another board, but not the reverse.
    rules: Rules,
    /// Those that showed in that very game, from its usual start.
    in_that_game: HashSet<Symptom>,
    /// Those that showed on another board, or from a set-up position.
    elsewhere: HashSet<Symptom>,
    /// A line that is always missed is also missed on the last square, and that is no second bug.
    missed_directions: HashSet<[i16; 2]>,
}

impl KnownBugs {
    pub fn none(rules: Rules) -> KnownBugs {
        KnownBugs { rules, ..KnownBugs::default() }
    }

    /// `start` is that of the line in which it was found.
    pub fn add(&mut self, found: &Disagreement, start: &Position) {
        let known = if *start == self.rules.start() { &mut self.in_that_game } else { &mut self.elsewhere };
        known.extend(symptoms(found));
        self.note_guise(found);
    }

    /// Takes note of one more way in which a known bug shows.
    pub fn note_guise(&mut self, found: &Disagreement) {
        if symptoms(found).contains(&Symptom::MissedWin) {
            self.missed_directions.extend(winning_direction(found));
        }
    }

    pub fn has(&self, symptom: Symptom, start: &Position) -> bool {
        self.in_that_game.contains(&symptom)
            || *start != self.rules.start() && self.elsewhere.contains(&symptom)
    }

    /// The first of `found` that no known bug explains.
    pub fn first_new<'a>(
        &self,
        found: impl IntoIterator<Item = &'a Disagreement>,
        start: &Position,
    ) -> Option<(&'a Disagreement, Symptom)> {
        found.into_iter().find_map(|found| {
            let is_known_earlier_in_a_game = |&symptom: &Symptom| {
                let is_missed = winning_direction(found)
                    .is_some_and(|direction| self.missed_directions.contains(&direction));
                let is_mistaken = names_the_wrong_winner(found) && self.has(Symptom::WrongWinner, start);
                symptom == Symptom::MissedLastWin && (is_missed || is_mistaken)
            };
            let new = symptoms(found)
                .into_iter()
                .find(|symptom| !self.has(*symptom, start) && !is_known_earlier_in_a_game(symptom));
            Some((found, new?))
        })
    }
}
