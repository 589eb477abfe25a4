//! A position in any game.

use std::fmt;

use super::{Compact, Family, Grid, Illegal, Move, Outcome, Player, Rules, Square, State, line, reversi};

/// A board and the side to move. Playing makes a new position and leaves this one as it is.
///
/// It prints as rows of `X`, `O` and `.`, from the top.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    rules: Rules,
    pieces: [Grid; 2],
    mover: Player,
    /// Kept so that only the last piece played needs looking at.
    line_owner: Option<Player>,
    resigner: Option<Player>,
}

impl Position {
    pub(crate) fn start(rules: Rules) -> Position {
        let pieces = if rules.is_reversi() { reversi::centre(rules.size()) } else { [Grid::EMPTY; 2] };
        Position { rules, pieces, mover: Player::X, line_owner: None, resigner: None }
    }

    /// X's and O's pieces, which must be on the board and apart.
    #[inline(always)]
    pub(crate) fn arranged(rules: Rules, pieces: [Grid; 2], mover: Player) -> Position {
        let position = Position { rules, pieces, mover, line_owner: None, resigner: None };
        if rules.is_reversi() {
            return position;
        }
        let line_owner = [mover.opponent(), mover].into_iter().find(|&side| position.line_of(side).is_some());
        Position { line_owner, ..position }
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
        if let Some(winner) = self.resigner.map(Player::opponent).or(self.line_owner) {
            return Some(Outcome::Won(winner));
        }
        self.is_over().then(|| {
            let lead = i64::from(self.count(Player::X)) - i64::from(self.count(Player::O));
            match self.rules.family() {
                Family::Reversi { anti } => Outcome::of_margin(if anti { -lead } else { lead }),
                Family::Line { .. } => Outcome::Draw,
            }
        })
    }

    /// The legal moves in reading order: only a pass when one is forced, and none after the end.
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
            Move::Place(square) => self.placed(square),
            Move::Pass => self.passed(),
        };
        next.ok_or_else(|| match played {
            _ if self.is_over() => Illegal::GameOver,
            Move::Pass => Illegal::MustMove,
            Move::Place(square) if !self.rules.size().contains(square) => Illegal::OffBoard,
            Move::Place(square) if self.cell(square).is_some() => Illegal::Occupied,
            Move::Place(_) if self.rules.discs_fall() => Illegal::Floating,
            Move::Place(_) => Illegal::NoFlips,
        })
    }

    pub(crate) fn pieces(&self, player: Player) -> &Grid {
        &self.pieces[player.index()]
    }

    pub(crate) fn empty_squares(&self) -> Grid {
        Grid::full(self.rules.size()) - self.pieces[0] - self.pieces[1]
    }

    /// X's Reversi score, then O's.
    pub(crate) fn scores(&self) -> Option<[u32; 2]> {
        self.rules.is_reversi().then(|| {
            let played_out = self.resigner.is_none() && self.is_over();
            if played_out { reversi::final_score(self.counts(), self.rules.size()) } else { self.counts() }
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
        let Family::Line { length, exact } = self.rules.family() else { return None };
        let pieces = self.pieces(player);
        pieces
            .squares()
            .find_map(|square| line::line_through(pieces, square, length, exact))
            .map(Iterator::collect)
    }

    /// The rows from the top, in `X`, `O` and `.`.
    pub(crate) fn rows(&self) -> impl Iterator<Item = String> {
        let letter = |row, column| self.cell(Square::new(row, column)).map_or(".", Player::letter);
        (0..self.rules.rows())
            .map(move |row| (0..self.rules.columns()).map(|column| letter(row, column)).collect())
    }

    fn playable_squares(&self) -> Grid {
        if self.resigner.is_some() || self.line_owner.is_some() {
            Grid::EMPTY
        } else if let Some(compact) = Compact::of(self) {
            compact.placements().collect()
        } else if self.rules.is_reversi() {
            reversi::placements(
                self.pieces(self.mover),
                self.pieces(self.mover.opponent()),
                self.empty_squares(),
            )
        } else if self.rules.discs_fall() {
            line::landing_squares(self.empty_squares(), self.rules.size())
        } else {
            self.empty_squares()
        }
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
        let open = self.rules.size().contains(square) && self.cell(square).is_none();
        if !open || self.resigner.is_some() || self.line_owner.is_some() {
            return None;
        }
        let (own, other) = (self.mover.index(), self.mover.opponent().index());
        let mut next = self.turned();
        next.pieces[own].insert(square);
        match self.rules.family() {
            Family::Reversi { .. } => {
                let flipped = reversi::flips(&self.pieces[own], &self.pieces[other], square);
                if flipped.is_empty() {
                    return None;
                }
                next.pieces = next.pieces.map(|discs| discs ^ flipped);
            }
            Family::Line { length, exact } => {
                if self.rules.discs_fall() && self.landing(square.column) != Some(square) {
                    return None;
                }
                next.line_owner =
                    line::line_through(&next.pieces[own], square, length, exact).map(|_| self.mover);
            }
        }
        Some(next)
    }

    fn placements(&self) -> impl Iterator<Item = Square> + use<> {
        self.playable_squares().squares()
    }

    fn turned(&self) -> Position {
        Position { mover: self.mover.opponent(), ..*self }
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
