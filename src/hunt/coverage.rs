//! What a game puts to the test, and the games that each add something.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use crate::engine::Compared;
use crate::engine::{Shown, Trial};
use crate::rules::{
    DIRECTIONS, Family, Move, Outcome, Player, Position, Rules, Shape, Square, State, shapes_at,
};

/// The rarest first, which is the order in which games are chosen when not all can be sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum FeatureKind {
    WipeOut,
    Draw,
    LastCellWin,
    EarlyEnd,
    PassesInARow,
    Pass,
    /// Two lines that look like threes, and no foul.
    FalseThree,
    /// Black makes two or more shapes at once, and no foul.
    NearFoul,
    Foul,
    Overline,
    WinningLine,
    Flip,
    SetUp,
    // The rest are illegal moves, in the order in which they are sent.
    Occupied,
    NoFlips,
    FullColumn,
    AfterTheEnd,
    UnforcedPass,
    OffBoard,
    Floating,
}

impl FeatureKind {
    /// Whether a program that shows so much of the position after the move has been tested on it.
    fn is_tested_by(self, shown: Shown) -> bool {
        use FeatureKind as Kind;
        match self {
            Kind::Flip => shown.board,
            Kind::Draw | Kind::LastCellWin => shown.outcome,
            Kind::WipeOut | Kind::EarlyEnd | Kind::Overline | Kind::WinningLine => shown.the_end(),
            Kind::FalseThree | Kind::NearFoul | Kind::Foul | Kind::PassesInARow => shown.the_end(),
            Kind::Pass | Kind::SetUp => shown.anything(),
            // The refusal is the answer.
            Kind::Occupied | Kind::NoFlips | Kind::FullColumn | Kind::AfterTheEnd => true,
            Kind::UnforcedPass | Kind::OffBoard | Kind::Floating => true,
        }
    }

    pub fn is_illegal(self) -> bool {
        self >= FeatureKind::Occupied
    }
}

/// A kind, and the numbers that tell its cases apart.
pub(super) type Feature = (FeatureKind, [u8; 4]);

/// The cases that have been sent, by whether anything was compared there.
#[derive(Clone, Debug, Default)]
pub(crate) struct Coverage {
    agreed: HashSet<(Rules, Feature)>,
    /// The answer lacked the part that would show them.
    unshown: HashSet<(Rules, Feature)>,
}

impl Coverage {
    pub(super) fn add(&mut self, candidate: &Candidate, comparison: &Compared) {
        let first_difference = comparison.found.first().map(|found| found.plies().unwrap_or(0));
        let reached =
            candidate.features.iter().filter(|&&(plies, _)| first_difference.is_none_or(|at| plies < at));
        for &(plies, feature) in reached {
            let is_tested = feature.0.is_tested_by(comparison.shown_at(plies));
            let cases = if is_tested { &mut self.agreed } else { &mut self.unshown };
            cases.insert((candidate.trial.start.rules(), feature));
        }
    }

    /// How many different cases of each kind agreed.
    pub fn counts(&self) -> BTreeMap<FeatureKind, u64> {
        let mut counts = BTreeMap::new();
        self.agreed.iter().for_each(|&(_, (kind, _))| *counts.entry(kind).or_default() += 1);
        counts
    }

    /// The kinds that were sent, and never shown.
    pub fn unshown_kinds(&self) -> BTreeSet<FeatureKind> {
        let counts = self.counts();
        self.unshown.iter().map(|&(_, (kind, _))| kind).filter(|kind| !counts.contains_key(kind)).collect()
    }
}

pub(super) struct Candidate {
    pub trial: Trial,
    /// Those that no earlier game had, each with the plies that reach it.
    pub features: Vec<(usize, Feature)>,
}

pub(super) struct Candidates {
    pub rules: Rules,
    covered: HashSet<Feature>,
    games: Vec<Candidate>,
}

impl Candidates {
    pub fn new(rules: Rules) -> Candidates {
        Candidates { rules, covered: HashSet::new(), games: Vec::new() }
    }

    /// Plays until the end, or until `choose` gives up, and keeps the game if it reaches something new.
    /// Gives the last position and the number of plies.
    pub fn play(&mut self, mut choose: impl FnMut(&Position) -> Option<Move>) -> (Position, usize) {
        let mut position = self.rules.start();
        let mut moves = Vec::new();
        let mut features = Vec::new();
        while let Some(played) = choose(&position) {
            let after = position.play(played).expect("only legal moves are chosen");
            let mut add =
                |feature| features.extend(self.covered.insert(feature).then_some((moves.len() + 1, feature)));
            match played {
                Move::Place(square) => placement(&position, square, &after, &mut add),
                Move::Pass if after.is_over() || moves.iter().nth_back(1) == Some(&Move::Pass) => {
                    add(by(FeatureKind::PassesInARow, position.mover(), 0))
                }
                Move::Pass => add(by(FeatureKind::Pass, position.mover(), 0)),
            }
            moves.push(played);
            position = after;
            if position.is_over() {
                break;
            }
        }
        let plies = moves.len();
        if !features.is_empty() || self.games.is_empty() {
            self.games.push(Candidate { trial: Trial::legal(self.rules.start(), moves), features });
        }
        (position, plies)
    }

    /// At most so many games, shortest first.
    pub fn best(self, most: usize) -> Vec<Candidate> {
        let rarest = |game: &Candidate| game.features.iter().map(|&(_, (kind, _))| kind).min();
        let mut ranked = with_turns(self.games, rarest);
        ranked.sort_by_key(|(turn, game)| (*turn, rarest(game)));
        let mut games: Vec<Candidate> = ranked.into_iter().take(most).map(|(_, game)| game).collect();
        games.sort_by_key(|game| game.trial.moves.len());
        games
    }
}

/// Gives each item its turn: how many of its kind come before it. Taken by turns, even a few cover every kind.
pub(super) fn with_turns<T, Kind: Ord>(items: Vec<T>, kind_of: impl Fn(&T) -> Kind) -> Vec<(usize, T)> {
    let mut turns_taken = BTreeMap::new();
    let mut numbered = Vec::new();
    for item in items {
        let turn = turns_taken.entry(kind_of(&item)).or_insert(0);
        numbered.push((*turn, item));
        *turn += 1;
    }
    numbered
}

fn by(kind: FeatureKind, side: Player, detail: u8) -> Feature {
    (kind, [side.index() as u8, detail, 0, 0])
}

/// How a stone on an empty square puts the test of fouls to work, if it does.
pub(super) fn foul_feature(position: &Position, square: Square) -> Option<Feature> {
    if !position.rules().has_fouls() || position.mover() != Player::X {
        return None;
    }
    let mut shapes = shapes_at(position, square);
    if position.foul_at(square).is_some() {
        return Some((
            FeatureKind::Foul,
            shapes.map(|shape| if shape < Shape::Three { 0 } else { shape as u8 }),
        ));
    }
    let threes = shapes.iter().filter(|&&shape| shape == Shape::Three).count();
    if threes > 1 {
        return Some((FeatureKind::FalseThree, shapes.map(|shape| shape as u8)));
    }
    shapes.sort();
    (shapes[2] != Shape::Nothing).then_some((FeatureKind::NearFoul, shapes.map(|shape| shape as u8)))
}

fn placement(before: &Position, square: Square, after: &Position, add: &mut impl FnMut(Feature)) {
    let mover = before.mover();
    let rules = before.rules();
    let own = after.pieces(mover);
    let taken = before.pieces(mover.opponent());
    let is_own = |square: &Square| rules.size().contains(*square) && own.contains(*square);
    let winning_length = rules.line_length().map(usize::from);
    for (index, &(rows, columns)) in (0..).zip(&DIRECTIONS) {
        let run = |direction| square.ray(direction).take_while(is_own);
        match rules.family() {
            Family::Reversi(_) => {
                let flips = run((rows, columns)).take_while(|&square| taken.contains(square)).count() as u8;
                if flips > 0 {
                    add((FeatureKind::Flip, [square.row(), square.column(), index, flips]));
                }
            }
            Family::Line(_) | Family::Renju(_) if (rows, columns) < (0, 0) => {}
            Family::Line(_) | Family::Renju(_) => {
                let length = 1 + run((rows, columns)).count() + run((-rows, -columns)).count();
                let first = run((-rows, -columns)).last().unwrap_or(square);
                if Some(length) == winning_length {
                    add((FeatureKind::WinningLine, [first.row(), first.column(), index, 0]));
                } else if Some(length) > winning_length {
                    add((FeatureKind::Overline, [mover.index() as u8, index, length as u8, 0]));
                }
            }
        }
    }
    if let Some(feature) = foul_feature(before, square) {
        add(feature);
    }
    let empties = after.empty_squares().len().min(3) as u8;
    match after.outcome() {
        None => {}
        Some(Outcome::Draw) => add((FeatureKind::Draw, [square.column(), empties, 0, 0])),
        Some(_) if !rules.has_score() && empties == 0 => {
            add((FeatureKind::LastCellWin, [square.column(), 0, 0, 0]))
        }
        Some(_) if !rules.has_score() || empties == 0 => {}
        Some(_) if after.count(mover.opponent()) == 0 => add(by(FeatureKind::WipeOut, mover, 0)),
        Some(_) => add(by(FeatureKind::EarlyEnd, mover, empties)),
    }
}
