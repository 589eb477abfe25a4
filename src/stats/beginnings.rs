//! The first moves and the result of each game, which are all that a tree needs of it.

use std::collections::HashMap;
use std::ops::Range;

use crate::interpret::{Ending, Trace};
use crate::language::{GameResult, Program};
use crate::rules::{Move, Player, Position, Rules, State};

/// The rules, and the position unless it is their usual start.
type Start = (Rules, Option<Box<Position>>);

#[derive(Default)]
pub(super) struct Beginnings {
    /// Games in a row share one entry.
    starts: Vec<Start>,
    moves: Vec<Move>,
    games: Vec<Beginning>,
}

pub(super) struct Beginning {
    start: usize,
    moves: Range<usize>,
    /// Its first moves as one number, which sorts as they do and is quicker to compare.
    packed: u128,
    pub result: Option<GameResult>,
    /// That of the selection's player.
    pub side: Option<Player>,
    /// An illegal move ends it, so nobody knows how it would have gone on.
    pub is_refused: bool,
}

const PACKED_MOVES: usize = 12;

/// Each move takes ten bits, and one that is not there is 0.
fn packed(moves: &[Move]) -> u128 {
    let number = |played: &Move| {
        played.square().map_or(1023, |square| 1 + 32 * u128::from(square.row()) + u128::from(square.column()))
    };
    (0..PACKED_MOVES).fold(0, |bits, ply| bits << 10 | moves.get(ply).map_or(0, number))
}

pub(super) fn pieces_on(position: &Position) -> u32 {
    position.counts().iter().sum()
}

impl Beginnings {
    /// Keeps the game's moves up to so many `placements`.
    pub fn add(&mut self, program: &Program, trace: &Trace, side: Option<Player>, placements: usize) {
        let setup = program.setup.as_ref().map(|(position, _)| position);
        if self.starts.last().is_none_or(|(rules, last)| *rules != program.rules || last.as_deref() != setup)
        {
            self.starts.push((program.rules, setup.copied().map(Box::new)));
        }
        let first = self.moves.len();
        let mut placed = 0;
        for played in trace.moves() {
            if placed == placements {
                break;
            }
            placed += usize::from(played != Move::Pass);
            self.moves.push(played);
        }
        self.games.push(Beginning {
            start: self.starts.len() - 1,
            moves: first..self.moves.len(),
            packed: packed(&self.moves[first..]),
            result: trace.result(program),
            side,
            is_refused: trace.ending == Ending::Refused,
        });
    }

    pub fn append(&mut self, more: Beginnings) {
        let starts = self.starts.len();
        let moves = self.moves.len();
        self.games.extend(more.games.into_iter().map(|game| Beginning {
            start: starts + game.start,
            moves: moves + game.moves.start..moves + game.moves.end,
            ..game
        }));
        self.starts.extend(more.starts);
        self.moves.extend(more.moves);
    }

    /// Sorts the games so that those which begin alike stand together. Gives each start, in the order in which they
    /// were first met, with the range of its games.
    pub fn sort(&mut self) -> Vec<(Position, Range<usize>)> {
        let Beginnings { starts, moves, games } = self;
        let mut first_places = HashMap::new();
        let firsts: Vec<usize> =
            (0..starts.len()).map(|at| *first_places.entry(&starts[at]).or_insert(at)).collect();
        games.iter_mut().for_each(|game| game.start = firsts[game.start]);
        let later_moves =
            |game: &Beginning| moves[game.moves.clone()].get(PACKED_MOVES..).unwrap_or_default();
        games.sort_unstable_by(|one, other| {
            (one.start, one.packed)
                .cmp(&(other.start, other.packed))
                .then_with(|| later_moves(one).cmp(later_moves(other)))
        });

        let mut end = 0;
        let group = |alike: &[Beginning]| {
            let (rules, setup) = &starts[alike[0].start];
            end += alike.len();
            (setup.as_deref().map_or_else(|| rules.start(), |&position| position), end - alike.len()..end)
        };
        games.chunk_by(|one, other| one.start == other.start).map(group).collect()
    }

    pub fn games(&self, range: Range<usize>) -> &[Beginning] {
        &self.games[range]
    }

    /// Splits sorted games that agree before `ply` by their moves there. `None` is for those that have no more.
    pub fn split(
        &self,
        mut games: Range<usize>,
        ply: usize,
    ) -> impl Iterator<Item = (Option<Move>, Range<usize>)> {
        let move_of = move |game: &Beginning| self.moves[game.moves.clone()].get(ply).copied();
        std::iter::from_fn(move || {
            let rest = &self.games[games.clone()];
            let played = move_of(rest.first()?);
            let first = games.start;
            games.start += rest.partition_point(|game| move_of(game) == played);
            Some((played, first..games.start))
        })
    }
}
