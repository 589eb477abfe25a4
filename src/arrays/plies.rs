//! Spreads a batch of games out into a row for each ply.

use super::batch::{BatchedGame, GameBatch};
use super::numbers::{check_length, side_number};
use super::parallel::GAMES_A_PART;
use super::stepping::{Stepping, with_fast_bitboards};
use crate::interpreter::{Error, Interpreter};
use crate::rules::{Bitboard, Rules};

/// The arrays that [`Interpreter::write_plies`] fills. Each has a row for each of [`GameBatch::moves`], which
/// shows the position before that move.
#[derive(Debug)]
pub struct PlyArrays<'a> {
    /// A row is the cells in reading order: 1 for X, -1 for O, and 0 for an empty one.
    pub board: &'a mut [i8],
    /// A row has 1 for each cell that may be played, and 0 for the rest.
    pub legal: &'a mut [u8],
    /// 1 if X is to move, and -1 if O is.
    pub turn: &'a mut [i8],
    /// The game's place in the batch, from 0.
    pub game: &'a mut [i64],
}

impl<'a> PlyArrays<'a> {
    /// Takes so many rows off the front.
    fn split_off(&mut self, plies: usize, squares: usize) -> PlyArrays<'a> {
        fn front<'a, T>(array: &mut &'a mut [T], length: usize) -> &'a mut [T] {
            array.split_off_mut(..length).expect("the lengths have been checked")
        }
        PlyArrays {
            board: front(&mut self.board, plies * squares),
            legal: front(&mut self.legal, plies * squares),
            turn: front(&mut self.turn, plies),
            game: front(&mut self.game, plies),
        }
    }
}

impl Interpreter {
    /// Writes the position before each move of a batch, on all threads. Every entry of `out` is written.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use plyscript::{Input, Interpreter, PlyArrays};
    ///
    /// let interpreter = Interpreter::new();
    /// let (mut board, mut legal, mut turn, mut game) = ([0; 18], [0; 18], [0; 2], [0; 2]);
    /// interpreter.batches(Input::bytes("a.game", "game tictactoe; b2 a1"), Default::default(), drop, |batch| {
    ///     let out = PlyArrays { board: &mut board, legal: &mut legal, turn: &mut turn, game: &mut game };
    ///     interpreter.write_plies(&batch, out).unwrap();
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!((&board[9..], turn), (&[0, 0, 0, 0, 1, 0, 0, 0, 0][..], [1, -1]));
    /// # Ok::<(), plyscript::Error>(())
    /// ```
    ///
    /// # Errors
    /// If an array has the wrong length, or the work is cancelled.
    pub fn write_plies(&self, batch: &GameBatch, mut out: PlyArrays) -> Result<(), Error> {
        let plies = batch.moves.len();
        let squares = batch.rules.squares();
        check_length("board", out.board.len(), plies * squares)?;
        check_length("legal", out.legal.len(), plies * squares)?;
        check_length("turn", out.turn.len(), plies)?;
        check_length("game", out.game.len(), plies)?;
        let mut rest = &batch.moves[..];
        let parts = batch.games.chunks(GAMES_A_PART).enumerate().map(move |(index, games)| {
            let moves;
            (moves, rest) = rest.split_at(games.iter().map(|game| game.plies).sum());
            (index * GAMES_A_PART, games, moves, out.split_off(moves.len(), squares))
        });
        self.for_each_part(parts, |(first, games, moves, out)| {
            write_games(batch.rules, first, games, moves, out)
        })
    }
}

/// `first` is the place in the batch of the first of `games`.
fn write_games(rules: Rules, first: usize, games: &[BatchedGame], mut rest: &[i16], mut out: PlyArrays) {
    for (index, game) in (first..).zip(games) {
        let moves;
        (moves, rest) = rest.split_at(game.plies);
        let rows = out.split_off(game.plies, rules.squares());
        rows.game.fill(index as i64);
        let start = game.start.as_deref();
        match start.map_or_else(|| Bitboard::start(rules), Bitboard::of) {
            Some(start) => with_fast_bitboards!(write_game(start, moves, rows)),
            None => write_game(start.copied().unwrap_or_else(|| rules.start()), moves, rows),
        }
    }
}

#[inline(always)]
fn write_game(mut state: impl Stepping, moves: &[i16], out: PlyArrays) {
    let rules = state.rules();
    let cells = out.board.chunks_exact_mut(rules.squares()).zip(out.legal.chunks_exact_mut(rules.squares()));
    for ((&number, turn), (board, legal)) in moves.iter().zip(out.turn).zip(cells) {
        *turn = side_number(state.mover());
        state.write_cells(board, legal);
        let next = rules.numbered_move(number).and_then(|played| state.after(played));
        state = next.expect("a batch holds only moves that have been played");
    }
}
