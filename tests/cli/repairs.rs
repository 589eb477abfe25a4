//! How often `--apply-repairs` restores the game that was played, and how often it writes another.

use serde_json::Value;

use crate::support::{Folder, Random, SHORTEST, corpus, pipe, placements, random_games, run};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Slip {
    WrongSquare,
    TwoWrongSquares,
    NeighboursExchanged,
    ExchangedInOneColour,
    ExchangedFourApart,
    AnyTwoExchanged,
    Omitted,
    TwoOmitted,
    Turned,
}

impl Slip {
    fn made_in(self, game: &[String], random: &mut Random) -> Vec<String> {
        let square = |column: usize, row: usize| format!("{}{}", char::from(b'a' + column as u8), row + 1);
        let (mut moves, at) = (game.to_vec(), random.below(game.len() - 2));
        match self {
            Slip::WrongSquare => moves[random.below(game.len())] = square(random.below(8), random.below(8)),
            Slip::TwoWrongSquares => {
                return Slip::WrongSquare.made_in(&Slip::WrongSquare.made_in(game, random), random);
            }
            Slip::NeighboursExchanged => moves.swap(at, at + 1),
            Slip::ExchangedInOneColour => moves.swap(at, at + 2),
            Slip::ExchangedFourApart => moves.swap(at.saturating_sub(2), at + 2),
            Slip::AnyTwoExchanged => moves.swap(at, random.below(game.len())),
            Slip::Omitted => drop(moves.remove(at)),
            Slip::TwoOmitted => drop(moves.drain(at..at + 2)),
            Slip::Turned => {
                let turn = random.below(4);
                for name in &mut moves {
                    let [x, y] = [name.as_bytes()[0] - b'a', name.as_bytes()[1] - b'1'].map(usize::from);
                    let (column, row) = [(7 - x, y), (x, 7 - y), (7 - y, x), (y, 7 - x)][turn];
                    *name = square(column, row);
                }
            }
        }
        moves
    }
}

/// Of the games that `slip` makes faulty, the percentages that get the right repair and a wrong one.
fn trial(games: &[Value], slip: Slip) -> (f64, f64) {
    let played: Vec<Vec<String>> = games.iter().map(placements).collect();
    let mut random = Random(slip as u64);
    let record = |(number, game): (usize, &Value)| {
        let (score, moves) = (&game["score"], slip.made_in(&played[number], &mut random).concat());
        format!("game reversi \"{number}\"; tag result {}-{}; {moves}\n", score["X"], score["O"])
    };
    let folder = Folder::with("in.game", games.iter().enumerate().map(record).collect::<String>());
    let written = |options: &[&str]| {
        let script =
            folder.run(&[&["convert", "in.game", "--skip-invalid", "--to", "script"], options].concat());
        pipe(&["run", "-", "--from", "script", "--json"], script.out).games()
    };
    let number = |game: &Value| game["title"].as_str()?.parse::<usize>().ok();
    let unnoticed: Vec<usize> = written(&[]).iter().filter_map(number).collect();
    let (mut right, mut wrong) = (0, 0);
    for game in written(&["--apply-repairs"]) {
        let Some(number) = number(&game).filter(|number| !unnoticed.contains(number)) else { continue };
        // The record does not show which way up the board was, so any way will do.
        let is_right = placements(&game) == played[number]
            || slip == Slip::Turned && game["count"] == games[number]["count"];
        *(if is_right { &mut right } else { &mut wrong }) += 1;
    }
    let broken = games.len() - unnoticed.len();
    println!("{slip:?}: {broken} broken, {right} repaired rightly, {wrong} wrongly");
    assert!(broken > games.len() / 2);
    (100.0 * f64::from(right) / broken as f64, 100.0 * f64::from(wrong) / broken as f64)
}

#[test]
#[ignore = "needs the corpus"]
fn repairs_of_real_games_are_mostly_right_and_hardly_ever_wrong() {
    let mut games = run(&["run", &corpus("wthor/WTH_2005.wtb"), "--json", "--game", "1-2000"]).games();
    games.retain(|game| !game["winner"].is_null());
    let least_right = [
        (Slip::WrongSquare, 90.0),
        (Slip::TwoWrongSquares, 0.0),
        (Slip::NeighboursExchanged, 50.0),
        (Slip::ExchangedInOneColour, 50.0),
        (Slip::ExchangedFourApart, 50.0),
        (Slip::AnyTwoExchanged, 50.0),
        (Slip::Omitted, 50.0),
        (Slip::TwoOmitted, 0.0),
        (Slip::Turned, 90.0),
    ];
    let misses = least_right.map(|(slip, least)| (slip, least, trial(&games, slip)));
    assert!(misses.iter().all(|&(_, least, (right, wrong))| right >= least && wrong <= 1.0), "{misses:?}");
}

#[test]
fn a_turned_board_is_turned_back_and_two_omitted_moves_are_left_alone() {
    let games = pipe(&["run", "-", "--json"], random_games("reversi", 12)).games();
    assert_eq!(trial(&games, Slip::Turned), (100.0, 0.0));
    assert_eq!(trial(&games, Slip::TwoOmitted), (0.0, 0.0));
}

#[test]
fn quality_of_play_does_not_choose_for_a_badly_played_game() {
    let games = pipe(&["run", "-", "--json"], random_games("reversi", 100)).games();
    let (right, wrong) = trial(&games, Slip::ExchangedInOneColour);
    assert!(right > 20.0 && wrong == 0.0, "{right}% right, {wrong}% wrong");
}

#[test]
fn a_repair_that_the_result_does_not_bear_out_is_offered_but_not_applied() {
    let unfinished = "game reversi; tag result 40-24; e6f4e3f6f6g5";
    run(&["check", "-e", unfinished]).exits(1).says("possible repair");
    run(&["convert", "-e", unfinished, "--apply-repairs", "--to", "transcript"])
        .exits(1)
        .says("nothing was written");
}

#[test]
fn a_square_written_number_first_is_mended() {
    let mended =
        pipe(&["convert", "-", "--apply-repairs", "--to", "transcript"], SHORTEST.replace("e3", "3e"));
    assert_eq!(mended.exits(0).out.trim(), SHORTEST);
}
