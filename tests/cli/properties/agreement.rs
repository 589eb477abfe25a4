//! No command contradicts minimax, and so none contradicts another, however soon its search is cut short.

use std::num::NonZeroUsize;

use plyscript::{
    Goal, Input, Interpreter, Mark, MineOptions, Move, Player, Position, PuzzleOptions, Replay,
    ReviewOptions, Script, Status, Verdict,
};

use super::minimax::Minimax;
use super::{SMALL_GAMES, cases};
use crate::serve::Server;
use crate::support::{Random, run};

/// A game that starts near its end.
struct Case {
    /// Its statements up to the first move.
    head: String,
    script: String,
    replay: Replay,
    minimax: Minimax,
    node_limit: u64,
}

fn replay_of(script: &str) -> Replay {
    Interpreter::new().replay(&Script::parse(script).unwrap().games()[0])
}

impl Case {
    fn new(rules: &str, random: &mut Random) -> Option<Case> {
        let seed = random.below(100_000);
        let whole = replay_of(&format!("game {rules}; auto random random seed {seed}"));
        let empties = |position: &Position| position.to_string().matches('.').count();
        let start = whole.positions().find(|position| empties(position) <= 8 && !position.is_over())?;
        let komi =
            if rules.starts_with("reversi") { random.pick(&[0.0, 0.0, 2.0, -4.0, 4.5, -0.5]) } else { 0.0 };
        let cells = start.to_string().replace('\n', "/");
        let head =
            format!("game {rules}; tag komi \"{komi}\"; position {{ {cells} }} turn {}\n", start.turn()?);
        let script = format!("{head}auto random random for {} seed {seed}\n", 2 + random.below(10));
        let node_limit = random.pick(&[u64::MAX, u64::MAX, 0, 30, 600, 1500]);
        Some(Case { head, replay: replay_of(&script), script, minimax: Minimax::new(komi), node_limit })
    }

    fn interpreter(&self) -> Interpreter {
        Interpreter::new().threads(NonZeroUsize::MIN).memory(1 << 18).node_limit(self.node_limit)
    }

    fn start(&self) -> Position {
        self.replay.positions().next().unwrap()
    }

    fn name(&self, played: Move) -> String {
        self.start().rules().name(played).to_string()
    }

    /// The ply that last changed the outcome, from 1.
    fn turning_point(&mut self) -> Option<usize> {
        let plies: Vec<_> = self.replay.positions().zip(self.replay.moves().to_vec()).collect();
        let changes_outcome = |&(position, played): &(Position, Move)| {
            let scores = [self.minimax.score(&position), self.minimax.score_of(&position, played)];
            self.minimax.sign(&position, scores[0]) != self.minimax.sign(&position, scores[1])
        };
        plies.iter().rposition(changes_outcome).map(|index| index + 1)
    }

    fn check_claims(&mut self) {
        let start = self.start();
        let score = self.minimax.score(&start);
        let sign = self.minimax.sign(&start, score);
        let winning: Vec<String> =
            self.minimax.winning_moves(&start).into_iter().map(|it| self.name(it)).collect();
        let listed = if winning.is_empty() { "none".to_owned() } else { winning.join(" ") };
        let claims = [
            ("value win".to_owned(), sign == 1),
            ("value draw".to_owned(), sign == 0),
            ("value loss".to_owned(), sign == -1),
            (format!("winning {listed}"), true),
        ];
        for (claim, is_true) in claims {
            let script = format!("{}expect {claim}", self.head);
            let status = self.interpreter().check(Input::bytes("a.game", &script)).status();
            let is_cut_off = status == Status::Undecided && self.node_limit < u64::MAX;
            assert!(
                is_cut_off || status == if is_true { Status::Ok } else { Status::Failed },
                "{script}: {status}"
            );
        }
    }

    fn check_solve(&mut self) {
        let start = self.start();
        let score = self.minimax.score(&start);
        let solution = self.interpreter().solve_moves(&start);
        assert!(
            solution.value().is_none_or(|value| self.minimax.bears_out(&start, score, value)),
            "{}",
            self.head
        );
        assert!(
            solution.best().is_none_or(|best| self.minimax.score_of(&start, best) == score),
            "{}",
            self.head
        );
        for (played, value) in solution.moves() {
            let worth = self.minimax.score_of(&start, played);
            assert!(value.is_none_or(|value| self.minimax.bears_out(&start, worth, value)), "{}", self.head);
        }
        let outcome = ["loss", "draw", "win"][(self.minimax.sign(&start, score) + 1) as usize];
        assert_eq!(
            run(&["solve", "--json", "-e", &self.head]).games()[0]["outcome"],
            outcome,
            "{}",
            self.head
        );
    }

    fn check_puzzle(&mut self) {
        let mut options = PuzzleOptions::default();
        options.goal = Some(Goal::Win);
        options.composed = true;
        let puzzle = self.interpreter().judge_puzzle(&replay_of(&self.head), &options).unwrap();
        let winning = self.minimax.winning_moves(&puzzle.position());
        assert!(puzzle.solutions().iter().all(|played| winning.contains(played)), "{}", self.head);
        let verdict = [Verdict::NoSolution, Verdict::Sound, Verdict::Cooked][winning.len().min(2)];
        let is_cut_off = puzzle.verdict() == Verdict::Undecided && self.node_limit < u64::MAX;
        assert!(is_cut_off || puzzle.verdict() == verdict, "{}", self.head);
    }

    /// Gives how many moves were marked.
    fn check_review(&mut self, exact_from: u32) -> usize {
        let mut options = ReviewOptions::default();
        options.exact_from = Some(exact_from);
        let review = self.interpreter().review(&self.replay, &options).unwrap();
        let annotated = replay_of(&review.script());
        let case = format!("{} within {} nodes:\n{review}", self.script, self.node_limit);
        let positions: Vec<Position> = self.replay.positions().collect();
        for (index, (reviewed, position)) in review.moves().zip(&positions).enumerate() {
            let score = self.minimax.score(position);
            let worth = self.minimax.score_of(position, reviewed.played);
            let is_an_estimate = !reviewed.is_exact && position.score(Player::X).is_some();
            for (value, truth) in [(reviewed.value, score), (reviewed.played_value, worth)] {
                assert!(
                    is_an_estimate
                        || value.is_none_or(|value| self.minimax.bears_out(position, truth, value)),
                    "{case}"
                );
            }
            if let Some(best) = reviewed.best.filter(|_| !is_an_estimate) {
                let best = self.minimax.score_of(position, best);
                assert!(best == score || !reviewed.is_exact && best.signum() == score.signum(), "{case}");
            }
            let mark =
                annotated.notes().into_iter().find(|note| note.ply == index + 1).and_then(|note| note.mark);
            assert!(mark.is_none() || worth < score && reviewed.best != Some(reviewed.played), "{case}");
            let changes_outcome = self.minimax.sign(position, worth) < self.minimax.sign(position, score);
            assert!(changes_outcome || mark != Some(Mark::Blunder), "{case}");
            assert!(!changes_outcome || !reviewed.is_exact || mark == Some(Mark::Blunder), "{case}");
        }
        let is_proved = review.moves().all(|reviewed| reviewed.is_exact);
        assert!(
            review.turning_point() == self.turning_point() || !is_proved && review.turning_point().is_none(),
            "{case}"
        );
        annotated.notes().iter().filter(|note| note.mark.is_some()).count()
    }

    /// Gives how many puzzles were found.
    fn check_mine(&mut self) -> usize {
        let mut options = MineOptions::default();
        options.any = true;
        options.goal = Some(Goal::Win);
        options.range = Some(1..=8);
        let mined = self.interpreter().mine(Input::bytes("a.game", &self.script), &options, drop).unwrap();
        if mined.count() > 0 {
            let puzzle = replay_of(mined.script());
            assert_eq!(puzzle.status(), Status::Ok, "{}", mined.script());
            assert_eq!(self.minimax.winning_moves(&puzzle.position()).len(), 1, "{}", mined.script());
        }
        mined.count()
    }

    fn check_page(&mut self, server: &Server) {
        let start = self.start();
        let hint = server.analyse(&self.script, "hint", &[]);
        if hint["message"].as_str().unwrap().contains("is best") {
            let best = start
                .rules()
                .square(hint["labels"][0]["square"].as_str().unwrap())
                .map_or(Move::Pass, Move::Place);
            assert_eq!(
                self.minimax.score_of(&start, best),
                self.minimax.score(&start),
                "{}: {hint}",
                self.head
            );
        }
        let answer = server.ask(&self.script, 1, serde_json::json!({"kind": "review"}));
        let frames = answer["film"]["frames"].as_array().unwrap();
        let turn = frames
            .iter()
            .position(|frame| frame["note"].as_str().is_some_and(|note| note.contains("turned here")));
        let review = &answer["review"];
        let is_cut_off = review["message"].as_str().unwrap().contains("Time ran out");
        assert!(turn == self.turning_point() || is_cut_off && turn.is_none(), "{}: {review}", self.script);
    }
}

#[test]
fn no_command_contradicts_minimax_on_a_small_board() {
    let mut random = Random(2);
    let server = Server::start();
    let mut marks = 0;
    let mut puzzles = 0;
    for _ in 0..cases(40) {
        for rules in SMALL_GAMES.into_iter().chain(["reversi"]) {
            let Some(mut case) = Case::new(rules, &mut random) else { continue };
            case.check_claims();
            case.check_solve();
            case.check_puzzle();
            marks += case.check_review(random.pick(&[8, 8, 4]));
            puzzles += case.check_mine();
            case.check_page(&server);
        }
    }
    assert!(marks > 100 && puzzles > 10, "too little was tried: {marks} marks and {puzzles} puzzles");
}

/// On a full board minimax is out of reach, and the short searches stop at any point. What a review says
/// must still agree with itself.
#[test]
fn a_review_of_a_large_board_agrees_with_itself() {
    let mut random = Random(5);
    for _ in 0..cases(2) {
        for rules in ["connect4", "gomoku 9", "gomoku 9 exact", "renju 9"] {
            let script = format!(
                "game {rules}; auto random random for 8 seed {}; auto greedy greedy for 12",
                random.below(1000)
            );
            let review = Interpreter::new().review(&replay_of(&script), &ReviewOptions::default()).unwrap();
            let moves: Vec<_> = review.moves().collect();
            for note in replay_of(&review.script()).notes().into_iter().filter(|note| note.mark.is_some()) {
                assert_ne!(moves[note.ply - 1].best, Some(moves[note.ply - 1].played), "{script}\n{review}");
            }
            let later = &moves[review.turning_point().unwrap_or(moves.len())..];
            assert!(
                later.iter().all(|it| it.value.is_some() && it.played_value.is_some()),
                "{script}\n{review}"
            );
            let text = review.to_string();
            assert!(
                !text.contains("??") || !text.contains("Where the result turned is not proved"),
                "{script}\n{text}"
            );
        }
    }
}
