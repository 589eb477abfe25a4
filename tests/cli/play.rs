use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::support::{Folder, PLYSCRIPT, Ran, SHORTEST, pipe, run};

fn play(arguments: &[&str], typed: &str) -> Ran {
    pipe(&[&["play"], arguments].concat(), typed).exits(0)
}

/// The script that a sitting leaves, which must pass.
fn saved(folder: &Folder, arguments: &[&str], typed: &str) -> String {
    folder.pipe(&[&["play", "--save", "saved.game"], arguments].concat(), typed).exits(0);
    folder.run(&["check", "saved.game"]).exits(0);
    folder.text("saved.game")
}

#[test]
fn the_classic_dialogue() {
    let out = play(&[], "0,0\n0,1\n1,0\n1,1\n2,0\n").out;
    assert!(
        out.starts_with(". . .\n. . .\n. . .\nNext Move: \n---\nX . .\n. . .\n. . .\nNext Move: "),
        "{out}"
    );
    assert!(out.ends_with("---\nX O .\nX O .\nX . .\nGame Over, X Won\n"), "{out}");
    assert!(play(&[], "0,0\n1,0\n0,1\n1,1\n2,2\n1,2").out.ends_with("Game Over, O Won\n"));
    assert!(play(&["--x", "strong", "--o", "strong"], "").out.ends_with("Game Over, Draw\n"));
}

#[test]
fn a_bad_move_gets_a_message_and_the_same_player_another_try() {
    let ran = play(&[], "1,1\n1,1\n0,3\na,b\n\n\u{1b}[2J\n0,0 0,0\n2,2\n");
    assert!(ran.out.ends_with("---\n. . .\n. X .\n. . O\nNext Move: \n"), "{}", ran.out);
    assert_eq!((ran.out.matches("---").count(), ran.out.matches("Next Move: \nNext").count()), (2, 0));
    assert!(!ran.out.contains('\u{1b}'));
    ran.says("Sorry, that cell's taken").says("off the 3x3 board").says("Type a move, such as 0,0");
}

#[test]
fn every_game_can_be_played_out_and_saved() {
    for rules in ["reversi 6x4", "othello 4 anti", "gomoku 7 line 4", "connect4", "tictactoe 4"] {
        let (folder, players) = (Folder::new(), ["--x", "random", "--o", "greedy", "--seed", "3"]);
        let arguments: Vec<&str> = rules.split(' ').chain(players).collect();
        assert_eq!(saved(&folder, &arguments, ""), saved(&Folder::new(), &arguments, ""));
        folder.run(&["check", "saved.game", "--expect", "over"]).exits(0);
    }
}

#[test]
fn a_forced_pass_is_made_for_the_player_and_undone_with_the_move() {
    let moves = "d3 c3 b3 b2 f5 a3 a1\nc1\n";
    play(&["reversi"], moves).says("X has no move and passes");
    assert!(saved(&Folder::new(), &["reversi"], moves).ends_with("c1 pass\n"));
    assert!(saved(&Folder::new(), &["reversi"], &format!("{moves}undo\n")).ends_with("a3 a1\n"));
}

#[test]
fn undo_goes_back_to_the_persons_own_turn() {
    let script = saved(&Folder::new(), &["reversi", "--o", "greedy"], "f5\nundo\nundo\nd3\nquit\nc4\n");
    assert_eq!(script, "game reversi 8\nd3 c3\n");
    play(&["--x", "greedy"], "undo\n").says("there is no move of yours to take back");
}

#[test]
fn undo_keeps_claims_and_comments_in_a_branch() {
    let folder = Folder::with("a.game", "game reversi\nf5\nd6 # sharp\nc3\nexpect turn O\ntag black Ada\n");
    let script = saved(&folder, &["a.game"], "undo\nundo\nf6\n");
    assert!(
        ["# sharp", "expect turn O", "tag black Ada"].iter().all(|kept| script.contains(kept)),
        "{script}"
    );
    let game = &run(&["run", "--json", "-e", &script]).exits(0).games()[0];
    assert_eq!((&game["moves"], &game["tags"]["black"]), (&serde_json::json!(["f5", "f6"]), &"Ada".into()));
}

#[test]
fn a_column_may_be_named_by_its_letter() {
    assert_eq!(
        saved(&Folder::new(), &["connect4"], "d\nG\nh\n"),
        saved(&Folder::new(), &["connect4"], "4\n7\n")
    );
}

#[test]
fn a_hint_finds_the_win() {
    play(&["connect4"], "445566\nhint\n").says("Hint: 3");
}

#[test]
fn statements_that_hold_are_kept_and_others_are_not() {
    let typed = "tag black \"A { a\"\nf5\nexpect turn X\nexpect turn O\nbranch {\n d6\n}\nd6 a1\nauto greedy greedy for 2\n\
                 game connect4\n4\nresign\n";
    let kept = "game reversi 8\ntag black \"A { a\"\nf5\nexpect turn O\nbranch {\n d6\n}\nf4 d3\n\ngame connect4\nd1\nO resigns\n";
    assert_eq!(saved(&Folder::new(), &["reversi"], typed), kept);
    play(&["reversi"], typed).says("column 4: X cannot play a1: it flips no discs");
}

#[test]
fn a_position_is_refused_if_an_earlier_claim_would_fail_on_it() {
    let typed = |claim| format!("expect {claim}\nposition {{ X a1; O b1 }} turn X\n");
    assert!(!saved(&Folder::new(), &["reversi"], &typed("count 2-2")).contains("position"));
    assert!(saved(&Folder::new(), &["reversi"], &typed("turn X")).contains("position"));
}

#[test]
fn play_goes_on_from_a_file_and_keeps_its_text() {
    let folder = Folder::with("saved.game", "# mine\ngame reversi 8\nf5 # the usual\n");
    assert_eq!(saved(&folder, &["saved.game"], "d6\n"), "# mine\ngame reversi 8\nf5 # the usual\nd6\n");

    let folder = Folder::with("a.pgn", format!("[Black \"Ada\"]\n[Result \"64-0\"]\n{SHORTEST}\n"));
    let script = saved(&folder, &["a.pgn", "--ply", "2", "--x", "greedy", "--o", "strong"], "");
    assert!(script.contains("tag black \"Ada\"\ntag original_result \"64-0\"\ne6 f4 "), "{script}");

    let folder = Folder::with("a.game", "game tictactoe\ntag result 0-1\ntag result 1-0\n");
    assert!(saved(&folder, &["a.game"], "auto strong strong\n").contains("tag original_result \"1-0\""));

    folder.write("bad.txt", "f5a1");
    folder.run(&["play", "bad.txt"]).exits(1).says("--ply N starts before it");
    folder.run(&["play", "missing.game"]).exits(2).says("missing.game");
    folder.run(&["play", "reversi", "99"]).exits(2);
}

#[test]
fn no_file_is_replaced_unasked() {
    let folder = Folder::with("old.game", "game reversi\ngame gomoku\n");
    folder
        .run(&["play", "old.game", "--game", "1", "--save", "old.game"])
        .exits(2)
        .says("--force replaces it");
    folder
        .pipe(&["play"], "save old.game\nsave a.pgn\n")
        .says("already exists")
        .says("end the name in .game");
    assert_eq!((folder.text("old.game").as_str(), folder.file_count()), ("game reversi\ngame gomoku\n", 1));
    folder.pipe(&["play"], "save! old.game\nb2\nsave\n").exits(0);
    assert_eq!(folder.text("old.game"), "game tictactoe 3\nb2\n");
    folder.run(&["play", "--save", "no/such.game"]).exits(2).says("cannot write");
}

#[test]
fn the_game_is_on_disk_when_play_is_cut_short() {
    let folder = Folder::new();
    let mut command = Command::new(PLYSCRIPT);
    command.args(["play", "--save"]).arg(folder.path("a.game")).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"1,1\n").unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap() == ". X ."));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(folder.text("a.game"), "game tictactoe 3\nb2\n");
}

#[test]
#[ignore = "takes a second a game"]
fn strong_wins_95_percent_of_reversi_games_against_greedy() {
    let count = std::env::var("GAMES").map_or(100, |count| count.parse().unwrap());
    let game = |seed: usize| {
        let (players, winner) = [("strong greedy", "X"), ("greedy strong", "O")][seed % 2];
        (format!("game reversi\nauto random random for 6 seed {seed}\nauto {players}\n"), winner)
    };
    let (scripts, winners): (String, Vec<_>) = (0..count).map(game).unzip();
    let games = run(&["run", "--json", "--time-limit", "0", "-e", &scripts]).exits(0).games();
    let wins = games.iter().zip(winners).filter(|(game, winner)| game["winner"] == *winner).count();
    assert!(100 * wins >= 95 * count, "{wins} wins of {count}");
}
