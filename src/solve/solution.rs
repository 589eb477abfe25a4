//! The calls that solve a position, and their result.

use std::time::Duration;

use super::solution_text;
use crate::game::{Finding, Replay};
use crate::interpreter::Interpreter;
use crate::language::Status;
use crate::rules::{Komi, Move, Position};
use crate::search::{
    SearchSession, Searcher, SolutionTree, Valuation, Value, Window, bounds_clause, exact_value, perft,
    value_within,
};
use crate::text::counted;

/// The search for a line may follow one that has used up the time limit, and then takes no longer than this.
pub(crate) const TIME_FOR_A_LINE: Duration = Duration::from_secs(3);

/// What [`Interpreter::solve_game`] finds out. The default is the exact value, and a line of perfect play.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct SolveOptions {
    /// The value of every legal move too.
    pub every_move: bool,
    /// Only win, draw or loss, which is much faster, and a line that gets there.
    pub outcome_only: bool,
    /// The solution with all its defences, which has a time limit of its own. In five in a row the length of a win
    /// then gets only a short search, since it can seldom be proved.
    pub whole_tree: bool,
}

impl Interpreter {
    /// A position's exact value and a line of perfect play, as far as the limits allow.
    ///
    /// ```
    /// use plyscript::{Interpreter, Rules, Value};
    ///
    /// let solution = Interpreter::new().solve(&"reversi 4".parse::<Rules>()?.start());
    /// assert_eq!(solution.value(), Some(Value::Margin(-10)));
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    pub fn solve(&self, position: &Position) -> Solution {
        self.valuation(position, Komi::default(), &SolveOptions::default())
    }

    /// The same, with the value of every legal move.
    ///
    /// ```
    /// use plyscript::{Interpreter, Rules, Value};
    ///
    /// let solution = Interpreter::new().solve_moves(&"tictactoe".parse::<Rules>()?.start());
    /// assert_eq!(solution.moves().filter(|(_, value)| *value == Some(Value::Draw)).count(), 9);
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    pub fn solve_moves(&self, position: &Position) -> Solution {
        self.valuation(
            position,
            Komi::default(),
            &SolveOptions { every_move: true, ..SolveOptions::default() },
        )
    }

    /// Solves the position where a game stopped, counting its komi.
    pub fn solve_game(&self, replay: &Replay, options: &SolveOptions) -> Solution {
        self.valuation(&replay.position(), replay.program().komi(), options)
    }

    /// Only the exact value and one best move, which is quicker than a whole line. Of equally good moves,
    /// which one it gives may vary from run to run.
    ///
    /// ```
    /// let solution = plyscript::Interpreter::new().solve_value(&"reversi 4".parse::<plyscript::Rules>()?.start());
    /// assert_eq!((solution.value(), solution.line().len()), (Some(plyscript::Value::Margin(-10)), 1));
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    pub fn solve_value(&self, position: &Position) -> Solution {
        self.solve_within(position, Window::EXACT)
    }

    /// Only whether the side to move wins, draws or loses, which is quicker still. See [`Solution::outcome`].
    pub fn solve_outcome(&self, position: &Position) -> Solution {
        self.solve_within(position, Window::around(0))
    }

    fn solve_within(&self, position: &Position, window: Window) -> Solution {
        Solution(Valuation::within(&mut self.watched_session(&self.searcher, position), position, window))
    }

    pub(crate) fn valuation(&self, position: &Position, komi: Komi, options: &SolveOptions) -> Solution {
        let is_five = position.rules().is_five_in_a_row();
        let asks_only_outcome =
            !options.every_move && (options.outcome_only || options.whole_tree && is_five);
        // Which of many wins by threats is found depends on the table, so no other game may have touched that.
        let own = (asks_only_outcome && is_five).then(|| self.searcher.fresh());
        let searcher = own.as_ref().unwrap_or(&self.searcher);
        let session = &mut self.watched_session(searcher, position).with_komi(komi);
        let mut valuation = match asks_only_outcome {
            true => Valuation::of_outcome(session, position, !options.outcome_only),
            false => Valuation::of(session, position, options.every_move),
        };
        let mut budget = self.settings.limits.budget();
        if !options.whole_tree && !asks_only_outcome {
            budget.end_within(TIME_FOR_A_LINE);
        }
        valuation.add_solution(&mut SearchSession::new(searcher, budget).with_komi(komi), options.whole_tree);
        Solution(valuation)
    }

    /// A search that [`Interpreter::solve_in_progress`] can see.
    fn watched_session<'a>(&self, searcher: &'a Searcher, position: &Position) -> SearchSession<'a> {
        SearchSession::new(searcher, self.settings.limits.budget().watched_by(self.watch.start(position)))
    }

    /// The bounds and nodes so far of the longest solve that this interpreter or a clone is running.
    ///
    /// ```
    /// let (interpreter, start) = (plyscript::Interpreter::new(), "reversi".parse::<plyscript::Rules>()?.start());
    /// let solver = interpreter.clone();
    /// let solving = std::thread::spawn(move || solver.solve(&start));
    /// while interpreter.solve_in_progress().is_none_or(|so_far| so_far.nodes() == 0) {}
    /// interpreter.canceller().cancel();
    /// assert!(solving.join().unwrap().estimate().is_some());
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    pub fn solve_in_progress(&self) -> Option<Solution> {
        self.watch.oldest().map(|live| Solution(Valuation::so_far(&live)))
    }

    /// How many sequences of `depth` plies start here, unless a limit cuts the count off. A pass is a
    /// ply, and a game that ends sooner counts once.
    ///
    /// ```
    /// let start = "reversi".parse::<plyscript::Rules>()?.start();
    /// assert_eq!(plyscript::Interpreter::new().perft(&start, 6), Some(8200));
    /// # Ok::<(), plyscript::Fault>(())
    /// ```
    pub fn perft(&self, position: &Position, depth: u32) -> Option<u64> {
        perft(position, depth, &mut self.settings.limits.budget())
    }
}

/// What a search proved, for the side to move. It displays as `plyscript solve` prints it.
#[derive(Clone, Debug, derive_more::Display)]
#[display("{}", solution_text(_0, false))]
pub struct Solution(pub(crate) Valuation);

impl Solution {
    /// The exact value, unless the search was cut off.
    pub fn value(&self) -> Option<Value> {
        value_within(self.0.position.rules(), self.0.bounds)
    }

    /// Win, draw or loss, which may be known though the exact value is not.
    pub fn outcome(&self) -> Option<Value> {
        self.0.outcome()
    }

    /// The least and the most that the value can be.
    pub fn bounds(&self) -> (Value, Value) {
        [self.0.bounds.lower, self.0.bounds.upper]
            .map(|score| exact_value(self.0.position.rules(), score))
            .into()
    }

    /// A best move, if the value is exact and the game goes on.
    pub fn best(&self) -> Option<Move> {
        self.0.line.first().copied()
    }

    /// A guess at the margin, if the value of an 8x8 Reversi position was not proved.
    pub fn estimate(&self) -> Option<i32> {
        self.0.guess?.margin.map(i32::from)
    }

    /// A guess at a best move, if the value of a Reversi position was not proved.
    pub fn likely_move(&self) -> Option<Move> {
        self.0.guess.map(|guess| guess.likely_move)
    }

    /// Perfect play from the best move, to the end or as far as there was time for.
    pub fn line(&self) -> &[Move] {
        &self.0.line
    }

    /// If the outcome is proved, the winner's solution, or in a draw that of the side to move. Unless
    /// [`SolveOptions::whole_tree`] asked for more, it is only the main line.
    pub fn tree(&self) -> Option<&SolutionTree> {
        self.0.solution.as_ref()
    }

    /// A move that is proved to win, which may be known though no best move is.
    pub fn winning_move(&self) -> Option<Move> {
        self.0
            .winning_line()
            .first()
            .copied()
            .or(self.0.good_move.filter(|_| self.outcome() == Some(Value::Win)))
    }

    /// After [`Interpreter::solve_moves`], each legal move in reading order, with its value if that was proved.
    pub fn moves(&self) -> impl Iterator<Item = (Move, Option<Value>)> {
        self.0
            .moves
            .iter()
            .flatten()
            .map(|(&played, &bounds)| (played, value_within(self.0.position.rules(), bounds)))
    }

    /// Whether all that was asked is proved.
    pub fn is_decided(&self) -> bool {
        self.0.is_decided()
    }

    /// How many positions the search visited.
    pub fn nodes(&self) -> u64 {
        self.0.nodes
    }

    /// Its nodes and bounds in a few words, for a progress bar.
    pub fn progress(&self) -> String {
        let known = bounds_clause(&self.0.position, self.0.bounds, self.0.komi);
        format!("{}, {}", counted(self.nodes(), "node"), known.as_deref().unwrap_or("no bound yet"))
    }

    /// How long it took.
    pub fn time(&self) -> Duration {
        self.0.time
    }
}

impl Finding for Solution {
    fn status(&self) -> Status {
        if self.is_decided() { Status::Ok } else { Status::Undecided }
    }

    fn text(&self, colour: bool) -> String {
        solution_text(&self.0, colour).to_string()
    }
}
