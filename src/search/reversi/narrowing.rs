//! Closing in on a score with yes-or-no questions: first carelessly, to learn where to ask and
//! which moves to try, and then with a proof.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;

use super::cache::NO_MOVE;
use super::deep::Outcome;
use super::eval::DISC;
use super::game::{Board, Game};
use super::lookahead::Lookahead;
use super::team::Team;
use super::verdict::{Rigour, Verdict};
use super::worker::{Context, Interruption, Question, Worker};

/// A position with fewer empty squares is solved before a thread could start.
const FEWEST_EMPTIES_FOR_HELP: u32 = if cfg!(test) { 1 } else { 17 };

/// Each selective pass pays for itself from so many empty squares.
const FEWEST_EMPTIES_FOR_GUESSES: [u32; 3] = [16, 19, 20];

/// The score is in `lower..=upper`, and `best` is worth at least `lower`.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub lower: i32,
    pub upper: i32,
    pub best: u8,
}

pub(super) struct Narrowing<'a, G> {
    context: Context<'a, G>,
    board: Board,
    guess: i32,
    hint: u8,
    pub proved: Range,
    pub nodes: AtomicU64,
}

impl<'a, G: Game> Narrowing<'a, G> {
    /// `board` has a move.
    pub fn new(context: Context<'a, G>, board: Board) -> Self {
        let (area, first) = (context.game.area(), context.game.moves(board).trailing_zeros() as u8);
        let proved = Range { lower: -area, upper: area, best: first };
        Narrowing { context, board, guess: 0, hint: NO_MOVE, proved, nodes: 0.into() }
    }

    /// Narrows `proved` until it is one score or lies outside `alpha..beta`. `None` if cut off.
    pub fn settle(&mut self, alpha: i32, beta: i32) -> Option<()> {
        let empties = self.empties();
        self.make_first_guess();
        for (rigour, fewest) in Rigour::GUESSES.into_iter().zip(FEWEST_EMPTIES_FOR_GUESSES) {
            if G::STANDARD && empties >= fewest {
                self.narrow(alpha, beta, rigour)?;
            }
        }
        self.narrow(alpha, beta, Rigour::PROOF)
    }

    fn empties(&self) -> u32 {
        self.context.game.empties(self.board).count_ones()
    }

    fn make_first_guess(&mut self) {
        let Context { game, searcher, .. } = self.context;
        let depth = (self.empties() / 4).clamp(1, 6);
        searcher.reversi.with_scratch(game, |scratch| {
            let mut lookahead = Lookahead::new(game, &mut scratch.guesses);
            let (score, square) = lookahead.choose(self.board, game.moves(self.board), depth);
            (self.guess, self.hint) = (2 * (score + DISC).div_euclid(2 * DISC), square as u8);
            *self.nodes.get_mut() += lookahead.nodes;
            searcher.may_continue(lookahead.nodes, self.context.deadline);
        });
    }

    fn narrow(&mut self, alpha: i32, beta: i32, rigour: Rigour) -> Option<()> {
        let Range { mut lower, mut upper, .. } = self.proved;
        while lower < upper && lower < beta && upper > alpha {
            // Is the score at least the guess? Once it is known to be, is it more?
            let threshold = (self.guess - 1).min(upper.min(beta) - 1).max(lower.max(alpha));
            let (verdict, square) =
                self.ask(Question { board: self.board, alpha: threshold, rigour, hint: self.hint })?;
            self.guess = verdict.score;
            let is_proof = verdict.rigour == Rigour::PROOF;
            if verdict.score > threshold {
                (lower, self.hint) = (verdict.score, square);
                if is_proof {
                    (self.proved.lower, self.proved.best) = (verdict.score, square);
                }
            } else {
                upper = verdict.score;
                if is_proof {
                    self.proved.upper = verdict.score;
                }
            }
        }
        Some(())
    }

    fn ask(&self, question: Question) -> Option<(Verdict, u8)> {
        let searcher = self.context.searcher;
        let wants_help = self.empties() >= FEWEST_EMPTIES_FOR_HELP;
        loop {
            let helpers = if wants_help { searcher.borrow_threads() } else { 0 };
            let outcome = match helpers {
                0 => self.work(question, None, wants_help),
                _ => self.work_together(question, helpers),
            };
            searcher.return_threads(helpers);
            if outcome != Err(Interruption::HelpArrived) {
                return outcome.ok();
            }
        }
    }

    fn work_together(&self, question: Question, helpers: usize) -> Outcome {
        let team = Team::new();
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

    fn work(&self, question: Question, team: Option<&Team>, wants_help: bool) -> Outcome {
        let Question { board, alpha, rigour, hint } = question;
        let Context { game, searcher, .. } = self.context;
        searcher.reversi.with_scratch(game, |scratch| {
            let mut worker = Worker::new(self.context, scratch, rigour);
            (worker.team, worker.wants_help) = (team, wants_help);
            let outcome = worker.try_moves(board, game.moves(board), alpha, hint);
            worker.report();
            self.nodes.fetch_add(worker.nodes(), Relaxed);
            outcome
        })
    }
}
