//! The fouls, held to the rules' own words with no bits and no short cuts.

use std::collections::{BTreeMap, BTreeSet};

use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use super::*;
use crate::rules::{Move, Rules, Variant};

type Point = (i32, i32);

#[derive(Clone)]
struct Naive {
    black: BTreeSet<Point>,
    empty: BTreeSet<Point>,
}

const AXES: [Point; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

fn point(square: Square) -> Point {
    (square.row.into(), square.column.into())
}

impl Naive {
    fn with(&self, at: Point) -> Naive {
        let mut next = self.clone();
        next.empty.remove(&at);
        next.black.insert(at);
        next
    }

    /// The row through `at`, were that Black's.
    fn row(&self, at: Point, (down, right): Point) -> BTreeSet<Point> {
        let ray = |sign: i32| {
            (1..)
                .map(move |n| (at.0 + sign * n * down, at.1 + sign * n * right))
                .take_while(|it| self.black.contains(it))
        };
        ray(1).chain(ray(-1)).chain([at]).collect()
    }

    fn empties_near(&self, at: Point, (down, right): Point) -> impl Iterator<Item = Point> {
        (-4..=4).map(move |n| (at.0 + n * down, at.1 + n * right)).filter(|it| self.empty.contains(it))
    }

    /// Each four through the stone on `at`, with how many points make it five.
    fn fours(&self, at: Point, axis: Point) -> BTreeMap<BTreeSet<Point>, u32> {
        let mut fours = BTreeMap::new();
        for fifth in self.empties_near(at, axis) {
            let mut row = self.row(fifth, axis);
            if row.len() == 5 && row.contains(&at) {
                row.remove(&fifth);
                *fours.entry(row).or_default() += 1;
            }
        }
        fours
    }

    fn makes_five(&self, at: Point) -> bool {
        AXES.iter().any(|&axis| self.row(at, axis).len() == 5)
    }

    /// With `is_recursive` false, every three that looks like one counts.
    fn foul(&self, at: Point, is_recursive: bool) -> Option<Foul> {
        if self.makes_five(at) {
            return None;
        } else if AXES.iter().any(|&axis| self.row(at, axis).len() > 5) {
            return Some(Foul::Overline);
        }
        let after = self.with(at);
        if AXES.iter().map(|&axis| after.fours(at, axis).len()).sum::<usize>() > 1 {
            return Some(Foul::DoubleFour);
        }
        let is_three = |axis: Point, is_checked: bool| {
            after.empties_near(at, axis).any(|fourth| {
                let fours = after.with(fourth).fours(at, axis);
                fours.iter().any(|(four, &points)| points == 2 && four.contains(&fourth))
                    && !(is_checked && (after.makes_five(fourth) || after.foul(fourth, true).is_some()))
            })
        };
        let are_two = |is_checked| AXES.iter().filter(|&&axis| is_three(axis, is_checked)).count() > 1;
        (are_two(false) && are_two(is_recursive)).then_some(Foul::DoubleThree)
    }
}

#[test]
fn fouls_agree_with_a_naive_version_on_crowded_boards() {
    let mut random = Pcg32::new(15, 0);
    let mut seen = BTreeMap::new();
    let mut false_threes = 0;
    for round in 0..300 {
        let size = Size { columns: [9, 15, 26][round % 3], rows: [11, 9, 7][round % 3] };
        let black = 18 + round as u32 % 20;
        let white = round as u32 % 7;
        let rolls: Vec<(Square, u32)> =
            size.squares().map(|square| (square, random.next_u32() % 100)).collect();
        let within = |from, to| {
            rolls.iter().filter(|(_, roll)| (from..to).contains(roll)).map(|&(at, _)| at).collect()
        };
        let pieces = [within(0, black), within(black, black + white)];
        let position = Position::arranged(Rules::sized(Variant::Renju, size).unwrap(), pieces, Player::X);
        let empty = position.empty_squares().squares();
        let naive = Naive {
            black: pieces[0].squares().map(point).collect(),
            empty: empty.clone().map(point).collect(),
        };
        for square in empty {
            let foul = naive.foul(point(square), true);
            assert_eq!(position.foul_at(square), foul, "{square:?} in {position:?}");
            *seen.entry(foul.map(Foul::as_str)).or_insert(0) += 1;
            false_threes += u32::from(foul != naive.foul(point(square), false));
            if let Ok(after) = position.play(Move::Place(square)) {
                let winner = foul.map(|_| Player::O).or(naive.makes_five(point(square)).then_some(Player::X));
                assert_eq!(
                    (after.outcome(), after.foul()),
                    (winner.map(Outcome::Won), foul.map(|foul| (square, foul)))
                );
            }
        }
    }
    assert!(
        seen.len() == 4 && seen.values().all(|&count| count > 200) && false_threes > 200,
        "{seen:?} {false_threes}"
    );
}

#[test]
fn a_pending_pass_is_part_of_the_position() {
    let start = Rules::usual(Variant::Renju).start();
    let passed = start.play(Move::Pass).unwrap();
    assert_ne!(passed.key(), start.turned().key());
    assert_eq!(passed.play(Move::Pass).unwrap().outcome(), Some(Outcome::Draw));
    let resumed = passed.play(Move::Place(Square::new(7, 7))).unwrap().play(Move::Pass).unwrap();
    assert_eq!(resumed.turn(), Some(Player::O));
}
