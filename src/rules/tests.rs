//! The bitboard rules, held to a naive version that shares no code with them.

use proptest::prelude::*;

use super::testing::{random_game, seeded};
use super::*;

#[derive(Clone, Debug, PartialEq)]
struct Naive {
    rules: Rules,
    cells: Vec<Vec<Option<Player>>>,
    mover: Player,
}

impl Naive {
    fn of(position: &Position) -> Naive {
        let rules = position.rules();
        let row = |row| (0..rules.columns()).map(|column| position.cell(Square::new(row, column))).collect();
        Naive { rules, cells: (0..rules.rows()).map(row).collect(), mover: position.mover() }
    }

    fn at(&self, row: i32, column: i32) -> Option<Player> {
        *self.cells.get(usize::try_from(row).ok()?)?.get(usize::try_from(column).ok()?)?
    }

    fn run(&self, (row, column): (i32, i32), (down, right): (i32, i32), side: Player) -> i32 {
        (1..).take_while(|n| self.at(row + n * down, column + n * right) == Some(side)).count() as i32
    }

    fn placed(&self, square: Square) -> Option<Naive> {
        let row = i32::from(square.row);
        let column = i32::from(square.column);
        let supported = square.row + 1 == self.rules.rows() || self.at(row + 1, column).is_some();
        if self.at(row, column).is_some() || (self.rules.discs_fall() && !supported) {
            return None;
        }
        let mut changed = vec![(row, column)];
        if self.rules.variant() == Variant::Reversi {
            for (down, right) in (-1..=1).flat_map(|down| (-1..=1).map(move |right| (down, right))) {
                let run = self.run((row, column), (down, right), self.mover.opponent());
                if self.at(row + (run + 1) * down, column + (run + 1) * right) == Some(self.mover) {
                    changed.extend((1..=run).map(|n| (row + n * down, column + n * right)));
                }
            }
            changed.get(1)?;
        }
        let mut next = Naive { mover: self.mover.opponent(), ..self.clone() };
        for (row, column) in changed {
            next.cells[row as usize][column as usize] = Some(self.mover);
        }
        Some(next)
    }

    fn line_owner(&self) -> Option<Player> {
        let Family::Line(Line { length, exact, .. }) = self.rules.family() else { return None };
        self.rules.size().squares().find_map(|square| {
            let at = (i32::from(square.row), i32::from(square.column));
            let side = self.at(at.0, at.1)?;
            let wins = |(down, right): (i32, i32)| {
                let run = 1 + self.run(at, (down, right), side) + self.run(at, (-down, -right), side);
                run == i32::from(length) || (!exact && run > i32::from(length))
            };
            [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(wins).then_some(side)
        })
    }
}

fn agrees_with_naive(position: &Position) {
    let before = *position;
    let naive = Naive::of(position);
    let line_owner = naive.line_owner();
    let mut legal = Vec::new();
    for square in position.rules().size().squares() {
        let next = position.play(Move::Place(square)).ok();
        assert_eq!(
            next.as_ref().map(Naive::of),
            naive.placed(square).filter(|_| line_owner.is_none()),
            "{position:?}"
        );
        if let Some(bitboard) = Bitboard::of(position) {
            assert_eq!(bitboard.placed(square).map(|state| state.position()), next, "{position:?}");
        }
        legal.extend(next.map(|_| Move::Place(square)));
    }
    let opponent = Naive { mover: naive.mover.opponent(), ..naive };
    let must_pass = legal.is_empty()
        && (position.rules().variant() == Variant::Reversi)
        && position.rules().size().squares().any(|square| opponent.placed(square).is_some());
    assert_eq!(position.play(Move::Pass).is_ok(), must_pass);
    legal.extend(must_pass.then_some(Move::Pass));
    assert_eq!(position.legal_moves(), legal, "{position:?}");
    assert_eq!(position.is_over(), legal.is_empty());
    if position.rules().variant() != Variant::Reversi {
        assert_eq!(
            position.outcome(),
            line_owner.map(Outcome::Won).or(legal.is_empty().then_some(Outcome::Draw))
        );
    }
    assert_eq!(*position, before, "playing changed the old state");
}

/// Checks every position of a small game, and a dozen and the ending of a big one.
fn game_agrees_with_naive(rules: Rules, seed: u64) {
    let game = random_game(rules, seed);
    let stride = if game.len() <= 80 { 1 } else { game.len() / 12 };
    game.iter().step_by(stride).chain(game.iter().rev().take(4)).for_each(agrees_with_naive);
}

fn every_size(variant: Variant) -> impl Iterator<Item = Rules> {
    let sizes =
        variant.sides().flat_map(move |rows| variant.sides().map(move |columns| Size { columns, rows }));
    sizes.map(move |size| Rules::sized(variant, size).unwrap())
}

#[test]
fn reversi_agrees_with_naive_on_every_size() {
    for (seed, rules) in (0..).zip(every_size(Variant::Reversi)) {
        assert_eq!(Bitboard::start(rules), Bitboard::of(&rules.start()));
        game_agrees_with_naive(rules, seed);
    }
}

#[test]
fn line_games_agree_with_naive_on_every_size() {
    for (seed, rules) in (0..).zip(every_size(Variant::Gomoku).chain(every_size(Variant::ConnectFour))) {
        game_agrees_with_naive(rules, seed);
    }
}

#[test]
fn every_square_has_one_name() {
    for rules in every_size(Variant::Reversi).chain(every_size(Variant::Gomoku)).step_by(25) {
        for square in rules.size().squares() {
            assert_eq!(rules.square(&rules.name(Move::Place(square)).to_string()), Some(square));
        }
        for name in ["a0", "a27", "a255", "a257", "a+1", "é1", "{1", "a", ""] {
            assert_eq!(rules.square(name), None, "{name}");
        }
    }
}

fn some_games() -> impl Iterator<Item = Vec<Position>> {
    let sizes = [(4, 4), (8, 8), (9, 5), (5, 17)].map(|(columns, rows)| Size { columns, rows });
    let variants = [Variant::Reversi, Variant::TicTacToe, Variant::Gomoku, Variant::ConnectFour];
    let rules =
        variants.into_iter().flat_map(move |variant| sizes.map(|size| Rules::sized(variant, size).unwrap()));
    rules.zip(0..).map(|(rules, seed)| random_game(rules, seed))
}

#[test]
fn a_symmetry_keeps_the_moves_the_outcome_and_the_canonical_form() {
    for position in some_games().flatten() {
        let rules = position.rules();
        let (canonical, way) = position.canonical();
        assert_eq!(position.transformed(way), Some(canonical));
        for &symmetry in rules.symmetries() {
            let twin = position.transformed(symmetry).unwrap();
            let mut moves: Vec<Move> =
                position.legal_moves().iter().map(|&it| symmetry.apply(it, rules)).collect();
            moves.sort();
            assert_eq!((twin.legal_moves(), twin.outcome()), (moves, position.outcome()));
            assert_eq!(
                (twin.canonical().0, twin.transformed(symmetry.inverse())),
                (canonical, Some(position))
            );
        }
    }
}

/// Both counts are widely published.
#[test]
fn tic_tac_toe_has_5478_keys_and_765_canonical_forms() {
    let mut seen = std::collections::HashMap::new();
    let mut waiting = vec![Rules::usual(Variant::TicTacToe).start()];
    while let Some(position) = waiting.pop() {
        if seen.insert(position.key(), position.canonical().0).is_none() {
            waiting.extend(position.legal_moves().into_iter().map(|played| position.play(played).unwrap()));
        }
    }
    assert_eq!((seen.len(), seen.values().collect::<std::collections::HashSet<_>>().len()), (5478, 765));
}

#[test]
fn keys_are_the_same_in_every_release_and_tell_rules_and_turns_apart() {
    let start = Rules::REVERSI.start();
    assert_eq!(start.key(), 0x5757_f4ae_a60a_69e3_2043_7f0e_5620_253d);
    let anti = Rules::REVERSI.with(GameOption::Anti).unwrap().start();
    for other in [anti, start.turned(), start.resigned(Player::X)] {
        assert_ne!(other.key(), start.key());
    }
}

#[test]
fn packed_positions_come_back_as_they_were() {
    for game in some_games() {
        let mut packed = PackedPositions::new(game[0].rules());
        game.iter().for_each(|position| packed.push(position));
        assert_eq!(packed.iter().collect::<Vec<_>>(), game);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn small_reversi_agrees_with_naive(columns in 4..=8u8, rows in 4..=8u8, seed: u64) {
        game_agrees_with_naive(Rules::sized(Variant::Reversi, Size { columns, rows }).unwrap(), seed);
    }

    #[test]
    fn line_options_agree_with_naive(columns in 1..=8u8, rows in 1..=8u8, length in 1..=5u8, exact: bool, seed: u64) {
        let rules = Rules::sized(Variant::TicTacToe, Size { columns, rows }).unwrap().with(GameOption::Line(length)).unwrap();
        game_agrees_with_naive(if exact { rules.with(GameOption::Exact).unwrap() } else { rules }, seed);
    }
}
