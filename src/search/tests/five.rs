//! Five in a row, held to checkers that know only the rules.

use std::collections::HashMap;

use super::rules;
use super::solvers::{USED, agrees_with_minimax, children, wins_within};
use crate::interpreter::{Interpreter, Script};
use crate::rules::Variant::{Gomoku, Renju};
use crate::rules::{GameOption, Grid, Move, Outcome, Player, Position, Rules, Square, State};
use crate::search::five::{ThreatSearch, loss_by_fours, solve_by_fours};
use crate::search::table::Table;
use crate::search::{SearchBudget, SearchSession, SeededRng, Window, moves_to_win, win_in};

/// An unfinished position with so many stones of each side, in a square in the middle of the board.
fn scattered(rules: Rules, seed: u64, patch: u8, counts: [usize; 2]) -> Position {
    let mut rng = SeededRng::new(seed);
    let is_inside = |at: u8, side: u8| (0..patch).contains(&at.wrapping_sub(side.saturating_sub(patch) / 2));
    let inside =
        |square: &Square| is_inside(square.row, rules.rows()) && is_inside(square.column, rules.columns());
    let mut squares: Vec<Square> = rules.size().squares().filter(inside).collect();
    loop {
        (1..squares.len()).for_each(|last| squares.swap(last, rng.below(last + 1)));
        let pieces = [0..counts[0], counts[0]..counts[0] + counts[1]]
            .map(|own| Grid::from_iter(squares[own].to_vec()));
        let position = Position::arranged(rules, pieces, Player::BOTH[rng.below(2)]);
        if !position.is_over() {
            return position;
        }
    }
}

fn five(position: &Position) -> Option<Square> {
    let won = Some(Outcome::Won(position.mover()));
    position.placements().find(|&square| position.placed(square).unwrap().outcome() == won)
}

/// The same, with no five to play for either side.
fn quiet(rules: Rules, seed: u64, patch: u8, counts: [usize; 2]) -> Position {
    let mut positions = (seed * 10_000..).map(|seed| scattered(rules, seed, patch, counts));
    positions.find(|position| five(position).is_none() && five(&position.turned()).is_none()).unwrap()
}

#[test]
fn renju_endings_agree_with_minimax() {
    let mut with_fouls = 0;
    let mut with_a_winner = 0;
    for seed in 0..240 {
        let side = 6 + (seed % 3) as u8;
        let stones = usize::from(side * side) - 5 - (seed / 3 % 4) as usize;
        let black = stones * (10 + (seed / 12 % 4) as usize) / 20;
        let position = quiet(rules(Renju, side, side), seed, side, [black, stones - black]);
        with_fouls += usize::from(!position.fouls().is_empty());
        with_a_winner += usize::from(wins_within(&position, 3));
        agrees_with_minimax(&position);
        agrees_with_minimax(&position.after_pass().unwrap());
    }
    assert!(with_fouls > 40 && with_a_winner > 15, "{with_fouls} {with_a_winner}");
}

#[test]
fn whole_small_renju_boards_agree_with_minimax() {
    for (columns, rows) in [(1, 1), (5, 1), (1, 7), (9, 1), (5, 2)] {
        agrees_with_minimax(&rules(Renju, columns, rows).start());
    }
}

#[test]
fn short_renju_wins_agree_with_the_rules() {
    let mut wins = 0;
    for seed in 0..60 {
        let position = quiet(rules(Renju, 7, 7), seed, 7, [17, 14]);
        for moves in 2..=3 {
            let window = Window::at_least(win_in(moves));
            let answer = SearchSession::new(&USED, SearchBudget::unlimited()).solve(&position, window);
            let expected = wins_within(&position, moves);
            assert_eq!(answer.bounds.reach(win_in(moves)), Some(expected), "{position:?} {moves}");
            wins += usize::from(expected);
        }
    }
    assert!((15..100).contains(&wins), "{wins}");
}

/// The shortest win by fours, straight from its definition.
fn shortest_by_fours(position: &Position, known: &mut HashMap<Position, Option<u16>>) -> Option<u16> {
    if five(position).is_some() {
        return Some(1);
    } else if let Some(&moves) = known.get(position) {
        return moves;
    }
    let fours = position.placements().filter_map(|square| position.placed(square));
    let longest_defence = |four: Position| {
        let lasts = |reply: Position| match reply.outcome() {
            Some(outcome) => (outcome == Outcome::Won(position.mover())).then_some(1),
            None => shortest_by_fours(&reply, known),
        };
        children(four).map(lasts).try_fold(0, |longest, moves| Some(longest.max(moves? + 1)))
    };
    let shortest = fours
        .filter(|four| !four.is_over() && five(&four.turned()).is_some())
        .filter_map(longest_defence)
        .min();
    *known.entry(*position).or_insert(shortest)
}

fn five_in_a_row(side: u8, seed: u64) -> Rules {
    let gomoku = rules(Gomoku, side, side);
    [rules(Renju, side, side), rules(Renju, side, side), gomoku, gomoku.with(GameOption::Exact).unwrap()]
        [seed as usize % 4]
}

#[test]
fn the_shortest_win_by_fours_agrees_with_its_definition() {
    let mut long_wins = 0;
    for seed in 0..200 {
        let position = quiet(five_in_a_row(7, seed), seed, 7, [13, 13]);
        let mut session = SearchSession::new(&USED, SearchBudget::unlimited());
        session.restrict_to_fours(position.mover());
        let score = session.solve(&position, Window::EXACT).bounds.exact().unwrap();
        let expected = shortest_by_fours(&position, &mut HashMap::new());
        assert_eq!((score > 0).then(|| moves_to_win(score)), expected, "{position:?}");
        long_wins += usize::from(expected > Some(2));
    }
    assert!(long_wins > 15, "{long_wins}");
}

#[test]
fn a_loss_by_fours_follows_every_legal_move() {
    let mut losses = 0;
    for seed in 0..1200 {
        let position = quiet(five_in_a_row(7, seed), seed, 7, [12, 12]);
        let Some(moves) = loss_by_fours(&position, &mut SearchBudget::unlimited()) else { continue };
        let known = &mut HashMap::new();
        for reply in children(position) {
            match reply.outcome() {
                Some(outcome) => assert_eq!(outcome, Outcome::Won(position.mover().opponent()), "{reply:?}"),
                None => assert!(shortest_by_fours(&reply, known).is_some_and(|n| n <= moves), "{reply:?}"),
            }
        }
        losses += 1;
    }
    assert!(losses > 10, "{losses}");
}

/// Takes the attacker's moves from the search, and trusts it in nothing else.
struct ProofChecker {
    table: Table,
    /// How many more moves that make no four it has the patience for.
    threats_left: u32,
}

impl ProofChecker {
    fn attack(&self, position: &Position, nodes: u64) -> Option<(Move, u16)> {
        let attacker = position.mover();
        let budget = &mut SearchBudget::of_nodes(nodes);
        let fours = solve_by_fours(
            position,
            attacker,
            Window { alpha: win_in(9), ..Window::EXACT },
            &self.table,
            budget,
        );
        let short = fours.best.map(|best| (best, moves_to_win(fours.bounds.lower)));
        short.or_else(|| ThreatSearch::new(position, attacker, &self.table).prove(budget).ok()?)
    }

    /// Plays on against every legal defence, and panics if one escapes. `None` if it has lost patience.
    fn check(&mut self, position: &Position) -> Option<()> {
        let won = Some(Outcome::Won(position.mover()));
        let (attack, _) = self.attack(position, u64::MAX).unwrap_or_else(|| panic!("no win in {position:?}"));
        let next = position.play(attack).unwrap();
        assert!(next.outcome() == won || !next.is_over(), "{position:?}");
        let threat = five(&next.turned());
        self.threats_left = self.threats_left.checked_sub((threat.is_none() && !next.is_over()).into())?;
        for reply in children(next).filter(|reply| reply.outcome() != won) {
            assert!(!reply.is_over(), "{reply:?} escapes");
            if threat.and_then(|square| reply.placed(square)).is_none_or(|end| end.outcome() != won) {
                self.check(&reply)?;
            }
        }
        Some(())
    }
}

/// The length of each win that was found within `nodes`, and was checked to the end.
fn checked_wins(positions: impl Iterator<Item = Position>, nodes: u64, threats: u32) -> Vec<u16> {
    let mut checker = ProofChecker { table: Table::new(64 << 20), threats_left: 0 };
    let check = |position: Position| {
        let (_, moves) = checker.attack(&position, nodes)?;
        checker.threats_left = threats;
        checker.check(&position).filter(|()| checker.threats_left < threats).map(|()| moves)
    };
    positions.filter_map(check).collect()
}

#[test]
fn wins_by_threats_beat_every_legal_defence() {
    let positions = (0..120).map(|seed| quiet(five_in_a_row(11, seed), seed, 7, [8, 8]));
    let wins = checked_wins(positions, 20_000, 40);
    assert!(wins.len() > 20 && wins.iter().any(|&moves| moves > 8), "{wins:?}");
}

/// A solution tree relies on this where the table has forgotten a part of the proof.
#[test]
fn a_win_by_threats_is_found_again_within_its_length_and_never_past_a_limit() {
    let mut shortened = 0;
    for seed in 0..60 {
        let position = quiet(five_in_a_row(11, seed), seed, 7, [8, 8]);
        let table = Table::new(4 << 20);
        let mut search = ThreatSearch::new(&position, position.mover(), &table);
        let Ok(Some((_, length))) = search.prove(&mut SearchBudget::of_nodes(20_000)) else { continue };

        let empty_table = Table::new(4 << 20);
        let mut again = ThreatSearch::new(&position, position.mover(), &empty_table);
        again.go_to(&position, length);
        let found = again.prove(&mut SearchBudget::unlimited()).unwrap();
        assert!(found.is_some_and(|(_, moves)| moves <= length), "{position:?}");

        // The first table still holds the longer proof, which must not be taken.
        search.go_to(&position, length - 1);
        if let Ok(Some((_, moves))) = search.prove(&mut SearchBudget::of_nodes(20_000)) {
            assert!(moves < length, "{position:?}");
            shortened += 1;
        }
    }
    assert!(shortened > 3, "{shortened}");
}

#[test]
#[ignore = "needs the corpus"]
fn wins_of_book_puzzles_beat_every_legal_defence() {
    let text = std::fs::read_to_string("../shared/corpus/renju/threats.game").unwrap();
    let script = Script::parse(&text).unwrap();
    let interpreter = Interpreter::new().ignore_claims();
    let games = std::env::var("GAMES").map_or(100, |count| count.parse().unwrap());
    let sample = script.games().iter().step_by((script.games().len() / games).max(1));
    let wins = checked_wins(sample.map(|game| interpreter.replay(game).position()), 100_000, 150);
    assert!(wins.len() > games.min(script.games().len()) / 5, "{wins:?}");
    println!("checked {wins:?}");
}
