//! A game turned or mirrored, with its claims.

use super::{Action, Attempt, Claim, Expectation, Program, Target};
use crate::rules::{Grid, Position, Rules, Square, Symmetry};

impl Program {
    /// The ways to turn this game, other than leaving it as it is. The usual start must stay the usual start,
    /// which in Reversi leaves three of the seven.
    pub fn symmetries(&self) -> impl Iterator<Item = Symmetry> {
        let is_set_up = self.start() != self.rules.start();
        let others = self.rules.symmetries()[1..].iter().copied();
        others.filter(move |&symmetry| is_set_up || keeps_start(symmetry, self.rules))
    }

    /// The same game on a turned board. Every statement keeps its span.
    pub fn turned(&self, symmetry: Symmetry) -> Program {
        let turn = Turn { symmetry, rules: self.rules };
        let mut turned = self.clone();
        let case_setups = turned.branches.iter_mut().filter_map(|branch| branch.setup.as_deref_mut());
        for (position, _) in case_setups.chain(&mut turned.setup) {
            *position = turn.position(position);
        }
        turned.turn_moves(symmetry);
        for expectation in &mut turned.expectations {
            expectation.claim.turn(turn);
        }
        turned.retain_statements(|action| match action {
            Action::Expect(index) => turn.keeps(&self.expectations[index as usize].claim),
            _ => true,
        });
        turned
    }

    /// Turns only the moves, in the branches too.
    pub fn turn_moves(&mut self, symmetry: Symmetry) {
        for statement in &mut self.statements {
            if let Action::Play(attempt) = &mut statement.action {
                *attempt = attempt.turned(symmetry, self.rules);
            }
        }
    }
}

impl Attempt {
    pub fn turned(self, symmetry: Symmetry, rules: Rules) -> Attempt {
        Attempt { target: Turn { symmetry, rules }.target(self.target), ..self }
    }
}

impl Expectation {
    /// `None` if it need not hold on the turned board.
    pub fn turned(&self, symmetry: Symmetry, rules: Rules) -> Option<Expectation> {
        let turn = Turn { symmetry, rules };
        let mut turned = self.clone();
        turned.claim.turn(turn);
        turn.keeps(&self.claim).then_some(turned)
    }
}

fn keeps_start(symmetry: Symmetry, rules: Rules) -> bool {
    rules.start().transformed(symmetry) == Some(rules.start())
}

/// One symmetry of one game's board.
#[derive(Clone, Copy)]
pub(super) struct Turn {
    symmetry: Symmetry,
    rules: Rules,
}

impl Turn {
    /// Whether a position can be reached depends on the usual start.
    fn keeps(self, claim: &Claim) -> bool {
        *claim != Claim::Reachable || keeps_start(self.symmetry, self.rules)
    }

    fn position(self, position: &Position) -> Position {
        position.transformed(self.symmetry).expect("the symmetry is one of this game's")
    }

    pub fn square(self, square: Square) -> Square {
        self.symmetry.image(square, self.rules.size())
    }

    pub fn grid(self, grid: Grid) -> Grid {
        grid.squares().map(|square| self.square(square)).collect()
    }

    pub fn target(self, target: Target) -> Target {
        match target {
            Target::Pass => target,
            // A square off the board may have no name.
            Target::Square(square) | Target::Pair(square) if target.is_off_board(self.rules) => {
                Target::Pair(self.square(square))
            }
            Target::Square(square) | Target::Pair(square) => Target::Square(self.square(square)),
            Target::Column(number) => {
                Target::Column(self.square(Square::new(0, number.wrapping_sub(1))).column().wrapping_add(1))
            }
        }
    }
}
