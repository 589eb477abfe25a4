//! Each move of a game set against the best one. It works backwards, so that the tables are reused and
//! each position's value is also the worth of the move that led to it.

use super::PlyValue;
use super::reviewed_ply::ReviewedPly;
use crate::interpret::{Line, RunContext};
use crate::rules::{Komi, Move, Position, Rules, State, Variant};
use crate::search::{
    Answer, Bounds, Estimate, Limits, Score, SearchSession, Searcher, Window, estimate, value_after_move,
    worth_of_move,
};

const USUAL_EXACT_FROM: u32 = 20;
/// What a line game's position gets, in its solver's own nodes.
const LINE_NODES: u64 = 30_000;
const FALLING_NODES: u64 = 4_000_000;
/// Once a position with falling discs is beyond that, the earlier ones are only searched for short wins.
const SHORT_WIN_NODES: u64 = 200_000;
/// What Connect Four gets for win, draw or loss, where that left it open. The hardest positions take a fifth of it.
const OUTCOME_NODES: u64 = 500_000_000;
/// What five in a row gets for a win by fours, and for any win, where that left the outcome open.
const FOURS_NODES: u64 = 30_000;
const THREAT_NODES: u64 = 100_000;
/// A win is likeliest just before one that has been proved, so so many earlier turns get this for it.
const TURNS_BEFORE_A_WIN: usize = 2;
const NODES_BEFORE_A_WIN: u64 = 300_000;
const LINE_TABLE_BYTES: usize = 28 << 20;

/// How [`Interpreter::review`](crate::Interpreter::review) goes over a game.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct ReviewOptions {
    /// Positions with no more empty squares are solved, within the time limit. The default is 20 in
    /// Reversi. In the line games each position gets only a short search by default.
    pub exact_from: Option<u32>,
}

#[derive(Clone, Debug)]
pub(crate) struct GameReview {
    pub plies: Vec<ReviewedPly>,
    /// The last position, and its value.
    pub end: (Position, PlyValue),
    /// A limit stopped a search that was to be exact, or the work was cancelled.
    pub is_cut_off: bool,
    /// How many moves a score sheet has before the first ply.
    pub moves_before: usize,
}

impl GameReview {
    pub(super) fn of(line: &Line, komi: Komi, options: ReviewOptions, context: RunContext) -> GameReview {
        let end = *line.end();
        let own = if has_outcomes_in_reach(end.rules()) {
            context.searcher.fresh()
        } else {
            Searcher::new(LINE_TABLE_BYTES)
        };
        let mut reviewer = Reviewer {
            context,
            komi,
            exact_from: options.exact_from.or(end.rules().has_score().then_some(USUAL_EXACT_FROM)),
            is_cut_off: false,
            own: &own,
            nodes: if end.rules().discs_fall() { FALLING_NODES } else { LINE_NODES },
            turns_since_a_win: [0; 2],
        };
        let end_value = reviewer.examine(&end, None).value;
        let mut plies: Vec<ReviewedPly> = Vec::new();
        for (position, &played) in line.positions.iter().zip(&line.moves()).rev() {
            let after = plies.last().map_or(end_value, |next| next.value);
            let worth = PlyValue {
                side: position.mover(),
                komi,
                proved: worth_of_move(position, after.proved),
                estimate: after.estimate.map(|score| -score),
            };
            let Finding { value, best, better_line } = reviewer.examine(position, Some((played, worth)));
            plies.push(ReviewedPly { position: *position, played, value, worth, best, better_line });
        }
        plies.reverse();
        let is_cut_off = reviewer.is_cut_off || context.is_cancelled();
        let moves_before = line.before.iter().filter_map(|played| played.square()).count();
        let mut review = GameReview { plies, end: (end, end_value), is_cut_off, moves_before };
        if !end.rules().has_score() {
            review.carry_proofs_forwards();
        }
        review
    }

    /// The number that a score sheet has reached after so many plies. A pass takes none.
    pub fn number_after(&self, plies: usize) -> usize {
        self.moves_before + self.plies[..plies].iter().filter_map(|ply| ply.played.square()).count()
    }

    /// The ply, from 1, that changed the outcome for the last time. It is known only if the outcome of
    /// every later ply is proved.
    pub fn turning_point(&self) -> Option<usize> {
        self.last_change().filter(|&number| number >= self.unproved_plies())
    }

    /// The last ply that is proved to have changed the outcome, from 1.
    pub fn last_change(&self) -> Option<usize> {
        self.plies.iter().rposition(ReviewedPly::changes_outcome).map(|index| index + 1)
    }

    /// After so many plies, every outcome is proved.
    pub fn unproved_plies(&self) -> usize {
        self.plies.iter().rposition(|ply| !ply.has_outcomes()).map_or(0, |index| index + 1)
    }

    /// A short search may prove of a position what the search of the next one could not. No move is worth
    /// more than its position, and a best move is worth no less, so later plies learn from earlier ones.
    fn carry_proofs_forwards(&mut self) {
        let mut inherited = Bounds::unknown(self.end.0.rules());
        for ply in &mut self.plies {
            let searched = ply.value.proved;
            let value = searched.and(inherited);
            let at_least = if ply.best == Some(ply.played) { searched.lower } else { Score::MIN };
            let worth = ply.worth.proved.and(Bounds { lower: at_least, upper: value.upper });
            if worth.lower >= value.lower && (value.lower > 0 || value.exact().is_some()) {
                ply.best = Some(ply.played);
            } else if value.lower > searched.lower && (value.exact().is_some() || searched.lower <= 0) {
                // The move that was found is not known to be worth all that the position now is.
                ply.best = None;
            }
            if ply.best.is_none_or(|best| best == ply.played) {
                ply.better_line.clear();
            }
            ply.value.proved = value;
            ply.worth.proved = worth;
            inherited = value_after_move(&ply.position, worth);
        }
        self.end.1.proved = self.end.1.proved.and(inherited);
    }
}

/// Whether the outcome of any position can be proved in a few seconds.
fn has_outcomes_in_reach(rules: Rules) -> bool {
    rules == Rules::usual(Variant::ConnectFour)
}

/// A position's value and best move, and the line that beats the move that was played there.
struct Finding {
    value: PlyValue,
    best: Option<Move>,
    better_line: Vec<Move>,
}

struct Reviewer<'a> {
    context: RunContext<'a>,
    komi: Komi,
    exact_from: Option<u32>,
    is_cut_off: bool,
    /// What a short search proves depends on its table, so it has one that no other game touches.
    own: &'a Searcher,
    nodes: u64,
    /// For each side, how many of its later turns lie between here and a proved win or the end.
    turns_since_a_win: [usize; 2],
}

impl<'a> Reviewer<'a> {
    /// `played` is the move that the game went on with, and what that is worth.
    fn examine(&mut self, position: &Position, played: Option<(Move, PlyValue)>) -> Finding {
        let unknown = Bounds::unknown(position.rules());
        let is_in_reach = self.exact_from.is_some_and(|most| position.empties() <= most) && !self.is_cut_off;
        let mut session = match played {
            Some((Move::Pass, worth)) if position.passed().is_some() => {
                return Finding {
                    value: worth,
                    best: worth.score().and(Some(Move::Pass)),
                    better_line: Vec::new(),
                };
            }
            _ if is_in_reach || position.is_over() => self.context.search_session(),
            _ if self.context.is_cancelled() => return self.finding(position, unknown, None),
            _ if position.rules().has_score() => return self.estimated(position, played),
            _ => self.short_inquiry(self.nodes),
        };
        let mut answer = session.solve(position, Window::EXACT);
        let hindsight =
            Bounds { lower: played.map_or(unknown.lower, |(_, worth)| worth.proved.lower), ..unknown };
        let mut proved = answer.bounds.and(hindsight);
        if proved.exact().is_none() {
            self.is_cut_off |= is_in_reach;
            self.nodes = self.nodes.min(SHORT_WIN_NODES);
            if position.rules().has_score() {
                return self.estimated(position, played);
            }
        }
        if has_outcomes_in_reach(position.rules())
            && proved.exact().is_none()
            && proved.lower <= 0
            && proved.upper >= 0
        {
            session = self.short_inquiry(OUTCOME_NODES);
            answer = session.solve(position, Window { alpha: proved.lower.max(-1), beta: 1 });
            proved = proved.and(answer.bounds);
        }
        if position.rules().is_five_in_a_row()
            && proved.lower <= 0
            && proved.upper > 0
            && let Some((win, prover)) = self.forcing_win(position)
        {
            proved = proved.and(Bounds { lower: win.bounds.lower, ..unknown });
            answer = win;
            session = prover;
        }
        let turns = &mut self.turns_since_a_win[position.mover().index()];
        *turns = if proved.lower > 0 { 0 } else { *turns + 1 };
        match (played, answer.best) {
            _ if proved.exact().is_none() && proved.lower <= 0 => self.finding(position, proved, None),
            (Some((played, _)), _) if hindsight.lower == proved.lower => {
                self.finding(position, proved, Some(played))
            }
            (Some(_), Some(found)) => {
                let best = session.first_as_good(position, found, proved.lower);
                if proved.exact().is_none() && !session.is_restricted_to_fours() {
                    // The search for the exact value has spent all that it had.
                    session = self.short_inquiry(THREAT_NODES);
                }
                let better_line = session.solution_line(position, Some(best), proved);
                Finding { better_line, ..self.finding(position, proved, Some(best)) }
            }
            (_, best) => self.finding(position, proved, best),
        }
    }

    /// Asks what the claims `vcf` and `value win` ask. Either is far cheaper than the exact value.
    fn forcing_win(&self, position: &Position) -> Option<(Answer, SearchSession<'a>)> {
        let mut by_fours = self.short_inquiry(FOURS_NODES);
        by_fours.restrict_to_fours(position.mover());
        let is_likely = self.turns_since_a_win[position.mover().index()] < TURNS_BEFORE_A_WIN;
        let by_threats = self.short_inquiry(if is_likely { NODES_BEFORE_A_WIN } else { THREAT_NODES });
        let questions = [(by_fours, Window { alpha: 0, ..Window::EXACT }), (by_threats, Window::at_least(1))];
        questions.into_iter().find_map(|(mut session, window)| {
            let answer = session.solve(position, window);
            (answer.bounds.lower > 0).then_some((answer, session))
        })
    }

    /// It looks at no clock, so that it proves the same on every run.
    fn short_inquiry(&self, nodes: u64) -> SearchSession<'a> {
        let limits = Limits { time: None, nodes: Some(nodes), ..self.context.settings.limits.clone() };
        SearchSession::new(self.own, limits.budget())
    }

    fn finding(&self, position: &Position, proved: Bounds, best: Option<Move>) -> Finding {
        let value = PlyValue { side: position.mover(), komi: self.komi, proved, estimate: None };
        Finding { value, best, better_line: Vec::new() }
    }

    /// What became of the move played is known with hindsight, so that stands in for the estimate of it.
    fn estimated(&self, position: &Position, played: Option<(Move, PlyValue)>) -> Finding {
        let known =
            played.and_then(|(played, worth)| Some(Estimate { margin: worth.score()?, best: played }));
        let form_after = |played| position.play(played).ok().map(|after| after.canonical().0);
        let is_alike = |one, other| form_after(one) == form_after(other);
        let best = estimate(position).map(|found| match known {
            Some(known) if is_alike(known.best, found.best) || known.margin >= found.margin => known,
            _ => found,
        });
        let mut finding =
            self.finding(position, Bounds::unknown(position.rules()), best.map(|best| best.best));
        finding.value.estimate = best.map(|best| best.margin);
        finding
    }
}
