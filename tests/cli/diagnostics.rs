use crate::support::{Ran, SHORTEST, run};

fn check(script: &str) -> Ran {
    run(&["check", "-e", script])
}

#[test]
fn each_fault_has_its_code_place_and_exit_code() {
    let faults = [
        ("game reversi; a1", "no-flips", 15, 1),
        ("game reversi; O d3", "wrong-turn", 15, 1),
        ("game reversi; 256,3", "off-board", 15, 1),
        ("game reversi; pass", "must-move", 15, 1),
        ("game connect4; a2", "floating", 16, 1),
        ("game connect4; 1111111", "column-full", 22, 1),
        ("game reversi; X resigns; d3", "game-over", 26, 1),
        ("game reversi; expect over", "expect-failed", 15, 1),
        ("game reversi; expct over", "syntax", 15, 2),
        ("game chess", "bad-game", 6, 2),
        ("game reversi; expect cell z9 X", "bad-claim", 15, 2),
    ];
    for (script, code, column, exit_code) in faults {
        let fault = &run(&["check", "--json", "-e", script]).exits(exit_code).games()[0]["faults"][0];
        assert_eq!(
            (fault["code"].as_str(), fault["column"].as_u64()),
            (Some(code), Some(column)),
            "{script}"
        );
    }
}

#[test]
fn an_illegal_move_shows_the_board_and_the_legal_moves() {
    check("game reversi; f5 f5").says("f4 d6 f6").says("a b c d e f g h").says("[X]");
}

#[test]
fn likely_slips_are_named() {
    check("game reversi; expct over").says("`expect`");
    check("game reversi; X 3,4").says("from 1");
    check("game reversi; X 2,3; O 2,2; expect winner X").says("not over");
    check("game gomoku line 27").exits(2).says("from 1 to 26");
    run(&["run", "-e", "game reversi", "--expect", "over; d6"]).exits(2).says("but found `; d6`");
}

#[test]
fn a_failed_claim_does_not_stop_the_game_nor_an_illegal_move_the_file() {
    let script = "game reversi; expect over; branch { a1 }; d3; expect over\ngame ?\ngame reversi; f5";
    let games = run(&["check", "--json", "-e", script]).exits(2).games();
    assert_eq!(games[0]["faults"].as_array().unwrap().len(), 3);
    assert_eq!(games[2]["status"], "ok");
}

#[test]
fn a_recorded_result_must_agree_in_one_of_its_forms() {
    for (result, code) in
        [("64-0", 0), ("13-0", 0), ("39-25", 0), ("1-0", 0), ("+64", 0), ("?", 0), ("0-1", 1), ("63-1", 1)]
    {
        check(&format!("game reversi; tag result \"{result}\"; {SHORTEST}")).exits(code);
    }
}

#[test]
fn a_title_cannot_drive_the_terminal() {
    let script = "game reversi \"\u{1b}[2J\"; tag black \"\u{1b}]0;\"; a1";
    for command in [&["run"][..], &["check", "--verbose"], &["check", "--list"], &["fmt", "--check", "-"]] {
        let ran = match command[0] {
            "fmt" => crate::support::pipe(command, script),
            _ => run(&[command, &["-e", script]].concat()),
        };
        assert!(!format!("{}{}", ran.out, ran.err).contains('\u{1b}'), "{command:?}");
        ran.says("\\u{1b}[2J");
    }
}
