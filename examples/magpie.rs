//! Tests the Reversi of the `magpie` crate: `cargo run --example magpie`. Put your own game in its place.

use magpie::othello::{Game, Position as Bit, Status as Ending, Stone};
use plyscript::{
    Declined, Implementation, Interpreter, Move, Outcome, Player, Position, Rules, Seen, Square,
};

struct Magpie;

impl Implementation for Magpie {
    fn play(&self, start: &Position, moves: &[Move], states: &mut Vec<Seen>) -> Result<(), Declined> {
        if *start != reversi().start() {
            return Err(Declined::Unsupported("only the usual Reversi".to_owned()));
        }
        let mut game = Game::new();
        states.push(seen(&game));
        for played in moves {
            // The last move may be illegal. Let the game itself refuse whatever it has a way to be told.
            match played.square() {
                Some(square) => {
                    game.play(bit(square)?).map_err(|error| Declined::Refused(format!("{error:?}")))?
                }
                None if seen(&game).moves == Some(vec![Move::Pass]) => game.pass_turn(),
                // magpie leaves it to its caller to know when a pass is allowed.
                None => return Err(Declined::Refused("no pass is forced".to_owned())),
            }
            states.push(seen(&game));
        }
        Ok(())
    }
}

fn reversi() -> Rules {
    "reversi".parse().expect("it is a game")
}

fn bit(square: Square) -> Result<Bit, Declined> {
    (square.row(), square.column()).try_into().map_err(|_| Declined::Refused("off the board".to_owned()))
}

fn seen(game: &Game) -> Seen {
    let bit = |square| bit(square).expect("it is on the board");
    let row = |row| (0..8).map(move |column| Square::new(row, column));
    let letter = |square| match game.stone_at(bit(square)) {
        Some(Stone::Black) => 'X',
        Some(Stone::White) => 'O',
        None => '.',
    };
    // magpie ends a game only once both sides have passed.
    let mut passed = game.clone();
    for _ in 0..2 {
        if passed.moves().is_empty() {
            passed.pass_turn();
        }
    }
    let outcome = match passed.status() {
        Ending::Progressing => None,
        Ending::Win(Stone::Black) => Some(Outcome::Won(Player::X)),
        Ending::Win(Stone::White) => Some(Outcome::Won(Player::O)),
        Ending::Draw => Some(Outcome::Draw),
    };
    let mut moves: Vec<Move> =
        (0..8).flat_map(row).filter(|&square| game.is_legal_move(bit(square))).map(Move::Place).collect();
    moves.extend((moves.is_empty() && outcome.is_none()).then_some(Move::Pass));

    let mut seen = Seen::default();
    seen.board = Some((0..8).map(|index| row(index).map(letter).collect()).collect());
    (seen.moves, seen.outcome) = (Some(moves), Some(outcome));
    seen
}

fn main() -> Result<std::process::ExitCode, plyscript::Error> {
    let hunt = Interpreter::new().against(Magpie).hunt(reversi(), 1000, 0)?;
    hunt.faults().iter().for_each(|fault| println!("{}", fault.diagnostic()));
    println!("{hunt}");
    Ok(hunt.status().exit_code().into())
}
