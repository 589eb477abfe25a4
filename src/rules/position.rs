//! A position in any game.

use std::fmt;

use super::family::ask;
use super::{Grid, Illegal, Move, Outcome, Passing, Player, Rules, Square, State, final_score};

/// A board and the side to move. Playing makes a new position and leaves this one as it is.
///
/// It prints as rows of `X`, `O` and `.`, from the top.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Rules,
    pieces: [Grid; 2],
    mover: Player,
    /// Who has won outright. It is kept so that only the last piece played needs looking at.
    winner: Option<Player>,
    resigner: Option<Player>,
    /// How many of the last moves were passes by choice.
    passes: u8,
    /// Where the last move was, if it was a foul.
    fouled_on: Option<Square>,
}

impl Position {
    pub(crate) fn start(rules: Rules) -> Position {
        let pieces = ask!(rules.family(), |family| family.start(rules.size()));
        Position { rules, pieces, mover: Player::X, winner: None, resigner: None, passes: 0, fouled_on: None }
    }

    /// X's and O's pieces, which must be on the board and apart.
    #[inline(always)]
    pub(crate) fn arranged(rules: Rules, pieces: [Grid; 2], mover: Player) -> Position {
        let position =
            Position { rules, pieces, mover, winner: None, resigner: None, passes: 0, fouled_on: None };

        if rules.has_score() {
            return position;
        }
        let winner = [mover.opponent(), mover].into_iter().find(|&side| position.line_of(side).is_some());
        Position { winner, ..position }
    }

    /// For a position of a game that a [`Bitboard`](super::Bitboard) holds.
    #[inline]
    pub(super) fn rearrange(&mut self, discs: [u64; 2], mover: Player) {
        self.pieces.iter_mut().zip(discs).for_each(|(pieces, bits)| pieces.set_bits(bits));
        self.mover = mover;
        self.resigner = None;
    }

    /// This arranged position, as a game reached it by so many passes or by a foul.
    pub(super) fn reached_by(self, passes: u8, fouled_on: Option<Square>) -> Position {
        Position { passes, fouled_on, winner: fouled_on.map(|_| Player::O).or(self.winner), ..self }
    }

    /// The game being played.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The side to move, or `None` once the game is over. A side that must pass is to move.
    pub fn turn(&self) -> Option<Player> {
        (!self.is_over()).then_some(self.mover)
    }

    /// Whose piece is on a square.
    pub fn cell(&self, square: Square) -> Option<Player> {
        Player::BOTH.into_iter().find(|&side| self.pieces(side).contains(square))
    }

    /// How many pieces a side has on the board.
    pub fn count(&self, player: Player) -> u32 {
        self.pieces(player).len()
    }

    /// A side's Reversi score: its count, with its share of the empty squares once the game is
    /// played out. `None` in the other games.
    pub fn score(&self, player: Player) -> Option<u32> {
        self.scores().map(|scores| scores[player.index()])
    }

    /// Whether the game has ended, on the board or by resignation.
    pub fn is_over(&self) -> bool {
        self.has_ended()
    }

    /// How the game ended, if it has.
    pub fn outcome(&self) -> Option<Outcome> {
        if let Some(winner) = self.resigner.map(Player::opponent).or(self.winner) {
            return Some(Outcome::Won(winner));
        }
        self.is_over().then(|| ask!(self.rules.family(), |family| family.outcome_when_stuck(self.counts())))
    }

    /// The legal moves in reading order: only a pass when one is forced, and none after the end.
    /// Renju's pass is always legal, and is not listed.
    pub fn legal_moves(&self) -> Vec<Move> {
        let moves: Vec<Move> = self.placements().map(Move::Place).collect();
        if moves.is_empty() && self.passed().is_some() { vec![Move::Pass] } else { moves }
    }

    /// The position after the side to move plays.
    ///
    /// # Errors
    /// The reason, if the move is not legal here.
    pub fn play(&self, played: Move) -> Result<Position, Illegal> {
        let next = match played {
            Move::Place(square) => self.place(square),
            Move::Pass => self.after_pass().ok_or(Illegal::MustMove),
        };
        next.map_err(|reason| if self.is_over() { Illegal::GameOver } else { reason })
    }

    #[inline]
    fn place(&self, square: Square) -> Result<Position, Illegal> {
        if self.is_settled() {
            return Err(Illegal::GameOver);
        } else if !self.rules.size().contains(square) {
            return Err(Illegal::OffBoard);
        } else if self.cell(square).is_some() {
            return Err(Illegal::Occupied);
        }
        let placed = ask!(self.rules.family(), |family| family.place(self, square))?;
        let mut pieces = self.pieces.map(|pieces| pieces ^ placed.flipped);
        pieces[self.mover.index()].insert(square);
        let fouled_on = (placed.winner == Some(self.mover.opponent())).then_some(square);
        Ok(Position { pieces, winner: placed.winner, passes: 0, fouled_on, ..self.turned() })
    }

    /// Whether the game has ended, though there may be squares to play.
    fn is_settled(&self) -> bool {
        self.resigner.is_some() || self.winner.is_some() || self.passes > 1
    }

    /// The same position with each piece moved, in a way that keeps its lines.
    pub(super) fn with_pieces_moved(&self, moved: impl Fn(Square) -> Square) -> Position {
        let pieces = self.pieces.map(|pieces| pieces.squares().map(&moved).collect());
        Position { pieces, fouled_on: self.fouled_on.map(moved), ..*self }
    }

    pub(crate) fn passes(&self) -> u8 {
        self.passes
    }

    pub(crate) fn fouled_on(&self) -> Option<Square> {
        self.fouled_on
    }

    pub(crate) fn pieces(&self, player: Player) -> &Grid {
        &self.pieces[player.index()]
    }

    pub(crate) fn empty_squares(&self) -> Grid {
        Grid::full(self.rules.size()) - self.pieces[0] - self.pieces[1]
    }

    /// X's score, then O's, in a game that has one.
    pub(crate) fn scores(&self) -> Option<[u32; 2]> {
        self.rules.has_score().then(|| {
            let played_out = self.resigner.is_none() && self.is_over();
            if played_out { final_score(self.counts(), self.rules.size()) } else { self.counts() }
        })
    }

    /// Where a disc dropped in a column comes to rest, if there is room.
    pub(crate) fn landing(&self, column: u8) -> Option<Square> {
        let squares = (0..self.rules.rows()).rev().map(|row| Square::new(row, column));
        squares
            .filter(|&square| self.rules.size().contains(square))
            .find(|&square| self.cell(square).is_none())
    }

    /// The squares of a winning line, if `player` has one.
    pub(crate) fn line_of(&self, player: Player) -> Option<Vec<Square>> {
        ask!(self.rules.family(), |family| family.winning_line(self.pieces(player), player))
    }

    /// The rows from the top, in `X`, `O` and `.`.
    pub(crate) fn rows(&self) -> impl Iterator<Item = String> {
        let letter = |row, column| self.cell(Square::new(row, column)).map_or(".", Player::letter);
        (0..self.rules.rows())
            .map(move |row| (0..self.rules.columns()).map(|column| letter(row, column)).collect())
    }

    fn playable_squares(&self) -> Grid {
        if self.is_settled() {
            return Grid::EMPTY;
        }
        ask!(self.rules.family(), |family| family.placements(self))
    }
}

impl State for Position {
    fn rules(&self) -> Rules {
        self.rules
    }

    fn mover(&self) -> Player {
        self.mover
    }

    fn placed(&self, square: Square) -> Option<Position> {
        self.place(square).ok()
    }

    fn placements(&self) -> impl Iterator<Item = Square> + use<> {
        self.playable_squares().squares()
    }

    fn turned(&self) -> Position {
        Position { mover: self.mover.opponent(), ..*self }
    }

    fn after_pass(&self) -> Option<Position> {
        match self.rules.passing() {
            Passing::Allowed => {
                self.can_place().then(|| Position { passes: self.passes + 1, ..self.turned() })
            }
            Passing::Never | Passing::WhenStuck => self.passed(),
        }
    }

    fn resigned(&self, player: Player) -> Position {
        Position { resigner: Some(player), ..*self }
    }

    fn resigner(&self) -> Option<Player> {
        self.resigner
    }

    fn counts(&self) -> [u32; 2] {
        Player::BOTH.map(|side| self.count(side))
    }

    fn position(&self) -> Position {
        *self
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rows().collect::<Vec<_>>().join("\n"))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rows = self.rows().collect::<Vec<_>>().join("/");
        write!(f, "game {}; position {{ {rows} }} turn {}", self.rules, self.mover)
    }
}
