//! Illegal moves of every kind, each in the circumstances that would let a careless program accept it.

use std::collections::BTreeMap;

use super::coverage::{Candidate, Feature, FeatureKind, with_turns};
use crate::engine::Trial;
use crate::interpret::attempt;
use crate::language::{Attempt, Target};
use crate::rules::{DIRECTIONS, Illegal, Move, Outcome, Passing, Placing, Position, Square, State};

/// At most so many trials, each from the shortest line among `games` that has its case.
pub(super) fn illegal_moves(games: &[Candidate], most: usize) -> Vec<Candidate> {
    let mut cases = earliest_cases(games);
    cases.sort_by_key(|case| case.plies);
    let mut ranked = with_turns(cases, Case::kind);
    ranked.sort_by_key(|&(turn, _)| turn);
    ranked.truncate(most);
    ranked.sort_by_key(|(turn, case)| (case.kind(), *turn));
    ranked.into_iter().map(|(_, case)| case.candidate()).collect()
}

/// An illegal move after so many plies of a game.
struct Case<'a> {
    feature: Feature,
    game: &'a Trial,
    plies: usize,
    target: Target,
    reason: Illegal,
}

impl Case<'_> {
    fn kind(&self) -> FeatureKind {
        self.feature.0
    }

    fn candidate(self) -> Candidate {
        let moves = self.game.moves[..self.plies].to_vec();
        Candidate {
            trial: Trial { start: self.game.start, moves, illegal: Some((self.target, self.reason)) },
            features: vec![(self.plies + 1, self.feature)],
        }
    }
}

/// One for each feature that `games` reach.
fn earliest_cases(games: &[Candidate]) -> Vec<Case<'_>> {
    let mut earliest = BTreeMap::<Feature, Case>::new();
    for Candidate { trial: game, .. } in games {
        // A program that passes by itself would take a move before a forced pass for the other side's.
        for (plies, position) in game.positions().enumerate().filter(|(_, it)| it.passed().is_none()) {
            each_case(&position, &mut |feature, target| {
                if earliest.get(&feature).is_none_or(|known| plies < known.plies)
                    && let Err(refusal) = attempt(&position, Attempt::bare(target))
                {
                    earliest.insert(feature, Case { feature, game, plies, target, reason: refusal.reason });
                }
            });
        }
    }
    earliest.into_values().collect()
}
type Offer<'a> = &'a mut dyn FnMut(Feature, Target);

/// Offers moves that may be illegal, each with what tells it from others of its kind.
fn each_case(position: &Position, offer: Offer) {
    let rules = position.rules();
    let side = position.mover().index() as u8;
    if let Some(outcome) = position.outcome() {
        return after_the_end(position, outcome, offer);
    }
    if rules.passing() != Passing::Allowed {
        offer(
            (FeatureKind::UnforcedPass, [side, position.placements().take(2).count() as u8, 0, 0]),
            Target::Pass,
        );
    }
    off_the_board(position, offer);
    for square in rules.size().squares() {
        match (rules.placing(), position.cell(square)) {
            (Placing::Falling, None) => {
                let height = position.landing(square.column).map_or(0, |landing| landing.row - square.row);
                offer((FeatureKind::Floating, [height.min(2), square.column, 0, 0]), Target::Square(square));
            }
            // A program that takes only a column cannot be told to play on a disc.
            (Placing::Falling, Some(_)) if square.row > 0 => {}
            (Placing::Falling, Some(_)) => offer(
                (FeatureKind::FullColumn, [side, square.column, 0, 0]),
                Target::Column(square.column + 1),
            ),
            (Placing::Flanking, None) => without_flips(position, square, offer),
            (Placing::Anywhere, None) => {}
            (placing, Some(owner)) => {
                // Where discs flip, a program that forgets to look at the square still wants a flip.
                let flips = placing == Placing::Flanking && flips_from(position, square);
                let details = [side, owner.index() as u8, flips.into(), region(position, square)];
                offer((FeatureKind::Occupied, details), Target::Square(square));
            }
        }
    }
}

/// Which corner, which edge, or the inside.
fn region(position: &Position, square: Square) -> u8 {
    let third = |at: u8, side: u8| u8::from(at > 0) + u8::from(at + 1 == side);
    3 * third(square.row, position.rules().rows()) + third(square.column, position.rules().columns())
}

fn after_the_end(position: &Position, outcome: Outcome, offer: Offer) {
    let rules = position.rules();
    let result = if let Outcome::Won(winner) = outcome { winner.index() as u8 } else { 2 };
    let landing = (0..rules.columns()).find_map(|column| position.landing(column));
    let details =
        |is_pass: bool| [result, landing.is_some().into(), position.foul().is_some().into(), is_pass.into()];
    offer((FeatureKind::AfterTheEnd, details(false)), Target::Square(landing.unwrap_or(Square::new(0, 0))));
    if rules.passing() != Passing::Never {
        offer((FeatureKind::AfterTheEnd, details(true)), Target::Pass);
    }
}

/// The squares just beyond each edge, and apart from them those that an index which wraps would make legal.
fn off_the_board(position: &Position, offer: Offer) {
    let rules = position.rules();
    let size = rules.size();
    if rules.discs_fall() {
        offer((FeatureKind::OffBoard, [0; 4]), Target::Column(0));
        return offer((FeatureKind::OffBoard, [1; 4]), Target::Column(size.columns + 1));
    }
    let edges = size.squares().filter(|&square| region(position, square) != 4);
    for inside in edges {
        for (edge, &direction) in (0..).zip(&DIRECTIONS).filter(|(_, (rows, columns))| rows * columns == 0) {
            let square = inside.step(direction);
            if !size.contains(square) {
                let [around, flat] =
                    wrapped(position, square).map(|image| u8::from(position.placed(image).is_some()));
                // A program may also look for the flips from where the square really lies, and wrap only to store the disc.
                let flips = rules.placing() == Placing::Flanking
                    && position.cell(wrapped(position, square)[0]).is_none()
                    && flips_from(position, square);
                offer((FeatureKind::OffBoard, [edge, around, flat, flips.into()]), Target::Pair(square));
            }
        }
    }
}

/// Where a square off the board comes to lie if each index wraps, and if the board is one flat array.
fn wrapped(position: &Position, square: Square) -> [Square; 2] {
    let [rows, columns] = [position.rules().rows(), position.rules().columns()].map(i32::from);
    let [row, column] = square.signed().map(i32::from);
    let flat = (row * columns + column).rem_euclid(rows * columns);
    [(row.rem_euclid(rows), column.rem_euclid(columns)), (flat / columns, flat % columns)]
        .map(|(row, column)| Square::new(row as u8, column as u8))
}

/// What the mover's disc would meet in one direction.
#[derive(Clone, Copy, PartialEq)]
enum Ray {
    Nothing,
    Flips,
    OwnDisc,
    /// The rest are a run of the opponent's discs, and then no disc of the mover's.
    Open,
    OwnDiscAfterAGap,
    Edge,
    OwnDiscAroundTheEdge,
    OwnDiscInAFlatArray,
}

fn ray_from(position: &Position, square: Square, direction: (i8, i8)) -> Ray {
    let is_own = |square| position.cell(square) == Some(position.mover());
    let mut ray = square.ray(direction).enumerate();
    let stop = ray.find(|&(_, next)| position.cell(next) != Some(position.mover().opponent()));
    match stop.expect("a ray leaves the board") {
        (0, next) if is_own(next) => Ray::OwnDisc,
        (0, _) => Ray::Nothing,
        (_, next) if is_own(next) => Ray::Flips,
        (_, next) if position.rules().size().contains(next) => {
            if is_own(next.step(direction)) {
                Ray::OwnDiscAfterAGap
            } else {
                Ray::Open
            }
        }
        (_, next) => match wrapped(position, next).map(is_own) {
            [true, _] => Ray::OwnDiscAroundTheEdge,
            [_, true] => Ray::OwnDiscInAFlatArray,
            _ => Ray::Edge,
        },
    }
}

fn flips_from(position: &Position, square: Square) -> bool {
    DIRECTIONS.iter().any(|&direction| ray_from(position, square, direction) == Ray::Flips)
}

fn without_flips(position: &Position, square: Square, offer: Offer) {
    let rays = DIRECTIONS.map(|direction| ray_from(position, square, direction));
    if !rays.contains(&Ray::Flips) {
        for (direction, ray) in (0..).zip(rays) {
            offer((FeatureKind::NoFlips, [direction, ray as u8, 0, 0]), Target::Square(square));
        }
        let is_for_the_other = position.turned().play(Move::Place(square)).is_ok();
        let details = [DIRECTIONS.len() as u8, is_for_the_other.into(), region(position, square), 0];
        offer((FeatureKind::NoFlips, details), Target::Square(square));
    }
}
