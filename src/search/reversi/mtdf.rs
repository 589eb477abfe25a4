//! MTD(f): closing in on a score with null-window tests. Selective passes learn where to ask and
//! which moves to try, and the last pass proves.

use std::thread;

use super::abdada::Abdada;
use super::bound::{Bound, Selectivity};
use super::cache::NO_MOVE;
use super::deep::Searched;
use super::eval::DISC;
use super::game::{Board, Game};
use super::lookahead::{Lookahead, UNBOUNDED};
use super::worker::{Context, Interruption, NullWindowTest, Worker};
use crate::search::{Bounds, Score};

// Unit tests lower these two, so that endings which minimax can check take every path.

/// A position with fewer empty squares is solved before a thread could start.
const FEWEST_EMPTIES_FOR_HELP: u32 = if cfg!(test) { 1 } else { 17 };

/// Each selective pass pays for itself from so many empty squares.
const FEWEST_EMPTIES_FOR_GUESSES: [u32; 3] = if cfg!(test) { [13; 3] } else { [16, 19, 20] };

/// The score is in `lower..=upper`, and `best` is worth at least `lower`.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub lower: i32,
    pub upper: i32,
    pub best: u8,
}

pub(super) struct Mtdf<'a, G> {
    context: Context<'a, G>,
    board: Board,
    guess: i32,
    hint: u8,
    pub proved: Range,
}

impl<'a, G: Game> Mtdf<'a, G> {
    /// `board` has a move.
    pub fn new(context: Context<'a, G>, board: Board) -> Self {
        let area = context.game.area();
        let first = context.game.moves(board).trailing_zeros() as u8;
        let proved = Range { lower: -area, upper: area, best: first };
        Mtdf { context, board, guess: 0, hint: NO_MOVE, proved }
    }

    /// Narrows `proved` until it is one score or lies outside `alpha..beta`. `None` if cut off.
    pub fn settle(&mut self, alpha: i32, beta: i32) -> Option<()> {
        let empties = self.empties();
        self.make_first_guess();
        for (selectivity, fewest) in Selectivity::GUESSES.into_iter().zip(FEWEST_EMPTIES_FOR_GUESSES) {
            if G::STANDARD && empties >= fewest {
                self.narrow(alpha, beta, selectivity)?;
            }
        }
        self.narrow(alpha, beta, Selectivity::PROOF)
    }

    /// The score and the best square by the last selective pass that the budget allows, if it allows any.
    /// It starts from an earlier guess at both.
    pub fn guess_selectively(&mut self, (margin, square): (i32, u32)) -> Option<(i32, u32)> {
        self.guess = margin & !1;
        self.hint = square as u8;
        let pass = |selectivity| {
            self.narrow(-UNBOUNDED, UNBOUNDED, selectivity).map(|()| (self.guess, self.hint.into()))
        };
        Selectivity::GUESSES.into_iter().map_while(pass).last()
    }

    fn empties(&self) -> u32 {
        self.context.game.empties(self.board).count_ones()
    }

    fn make_first_guess(&mut self) {
        let Context { game, searcher, .. } = self.context;
        let depth = (self.empties() / 4).clamp(1, 6);
        searcher.tables.reversi.with_scratch(game, |scratch| {
            let mut lookahead = Lookahead::new(game, &mut scratch.guesses);
            let (score, square) = lookahead.choose(self.board, game.moves(self.board), depth);
            self.guess = 2 * (score + DISC).div_euclid(2 * DISC);
            self.hint = square as u8;
            self.context.spend(lookahead.nodes);
        });
    }

    fn narrow(&mut self, alpha: i32, beta: i32, selectivity: Selectivity) -> Option<()> {
        let Range { mut lower, mut upper, .. } = self.proved;
        while lower < upper && lower < beta && upper > alpha {
            // Is the score at least the guess? Once it is known to be, is it more?
            let threshold = (self.guess - 1).min(upper.min(beta) - 1).max(lower.max(alpha));
            let (bound, square) = self.ask(NullWindowTest {
                board: self.board,
                alpha: threshold,
                selectivity,
                hint: self.hint,
            })?;
            self.guess = bound.score;
            let is_proof = bound.selectivity == Selectivity::PROOF;
            if bound.score > threshold {
                lower = bound.score;
                self.hint = square;
                if is_proof {
                    self.proved.lower = bound.score;
                    self.proved.best = square;
                }
            } else {
                upper = bound.score;
                if is_proof {
                    self.proved.upper = bound.score;
                }
            }
            self.context
                .budget
                .show(Bounds { lower: self.proved.lower as Score, upper: self.proved.upper as Score });
        }
        Some(())
    }

    fn ask(&self, question: NullWindowTest) -> Option<(Bound, u8)> {
        let searcher = self.context.searcher;
        let wants_help = self.empties() >= FEWEST_EMPTIES_FOR_HELP;
        loop {
            let helpers = if wants_help { searcher.borrow_threads() } else { 0 };
            let outcome = match helpers {
                0 => self.work(question, None, wants_help),
                _ => self.work_together(question, helpers),
            };
            searcher.lend_threads(helpers);
            if outcome != Err(Interruption::HelpArrived) {
                return outcome.ok();
            }
        }
    }

    fn work_together(&self, question: NullWindowTest, helpers: usize) -> Searched {
        let team = Abdada::new();
        let join_in = |wants_help| {
            let outcome = self.work(question, Some(&team), wants_help);
            team.result.get_or_init(|| outcome);
        };
        thread::scope(|scope| {
            for _ in 0..helpers {
                // If the system has no thread to give, the others do its share.
                let _ = thread::Builder::new().spawn_scoped(scope, || join_in(false));
            }
            join_in(true);
        });
        team.result.into_inner().unwrap_or(Err(Interruption::Stopped))
    }

    fn work(&self, question: NullWindowTest, team: Option<&Abdada>, wants_help: bool) -> Searched {
        let NullWindowTest { board, alpha, selectivity, hint } = question;
        let Context { game, searcher, .. } = self.context;
        searcher.tables.reversi.with_scratch(game, |scratch| {
            let mut worker = Worker::new(self.context, scratch, selectivity);
            worker.team = team;
            worker.wants_help = wants_help;
            let outcome = worker.try_moves(board, game.moves(board), alpha, hint);
            worker.report();

            outcome
        })
    }
}
