//! Each command's readable output.

use crate::{Folder, pin};

const RICH: &str = r#"# A comment
game reversi "Rich"
tag black "Åda the very long-named player"; tag white 李; tag date 2005.06.01; tag event Cup; tag room 12
e6 f4
branch "aside" { g3 ; show; branch { e7 } }
e3 f6 g5 d6 e7 f5 c5
expect winner X
game reversi; tag date 1999; tag result 20-10; f5 d6; O resigns
"#;

const STALE: &str = "game reversi 4
expect turn O; expect count 1-1; expect moves a1; expect value+2; expect illegal a1 occupied; expect over
expect board { .... / .XX. / .XO. / .... }
game tictactoe; a1 a2 b1 b2 c1; expect draw; expect winner draw; expect board { X a1 }
";

fn folder() -> Folder {
    let folder = Folder::with("rich.game", RICH);
    folder.write("stale.game", STALE);
    folder.write("mixed.txt", "f5d6 Opening\nd3c5\nf5a1\ne6f4e3f6f6g5d6e7f5c5\nf5 x\n");
    folder.write("sound.game", include_str!("../../games/puzzles/sound.game"));
    folder.write("faulty.game", include_str!("../../games/puzzles/faulty.game"));
    folder.write("tour.game", include_str!("../../games/examples/tour.game"));
    folder
}

fn pin_commands(commands: &[(&str, &str)]) {
    commands.iter().for_each(|(name, command)| pin("command", name, &folder(), command, ""));
}

#[test]
fn run_and_check() {
    pin_commands(&[
        ("run", "run rich.game tour.game"),
        ("run-steps", "run rich.game --steps"),
        ("run-faults", "run mixed.txt --one-line"),
        ("run-cut", "run rich.game --ply 3 --expect 'turn X'"),
        ("run-json", "run rich.game mixed.txt --json"),
        ("check-verbose", "check rich.game mixed.txt -v --max-faults 1"),
        ("check-list", "check rich.game mixed.txt --list"),
        ("check-fail-fast", "check mixed.txt --fail-fast --one-line"),
        ("check-skip", "check sound.game --skip search"),
        ("check-update", "check stale.game --update -j 1"),
        ("check-misfit-claim", "check tour.game --game 2-3 --expect 'score 1-1' --one-line"),
        ("stats", "stats rich.game mixed.txt --one-line --through f5"),
        (
            "review",
            "review -j 1 --verbose -e 'game reversi 4; auto random random seed 3; game gomoku; h8 a1 i8 a15 j8 o1 o15'",
        ),
        ("review-script", "review -j 1 -o - -e 'game tictactoe; b2 b1! a2; note \"Mine\"; c3'"),
        ("nothing-selected", "check rich.game --where black=nobody"),
        ("no-input", "check"),
        ("bad-claim-option", "check rich.game --expect 'over; f5'"),
        ("bad-rules-option", "check rich.game --rules 'reversy'"),
        ("bad-game-option", "check rich.game --game 3-1"),
    ]);
}

#[cfg(unix)]
#[test]
fn junit() {
    let folder = folder();
    folder.run(&["check", "mixed.txt", "rich.game", "--junit", "report.xml"]).exits(2);
    insta::with_settings!({snapshot_path => "expected/command", prepend_module_to_snapshot => false, omit_expression => true}, {
        let report = folder.text("report.xml");
        insta::assert_snapshot!("junit", report.lines().map(crate::steady).collect::<String>());
    });
}

#[test]
fn convert_and_fmt() {
    pin_commands(&[
        ("convert-script", "convert rich.game --to script --ply 4"),
        ("convert-transcript", "convert rich.game --to transcript"),
        ("convert-csv", "convert rich.game --to csv"),
        ("convert-pgn", "convert rich.game --to pgn"),
        ("convert-ggf", "convert rich.game --to ggf"),
        ("convert-sgf", "convert rich.game --to sgf"),
        ("convert-obf", "convert rich.game --to obf"),
        ("convert-wthor", "convert rich.game -o a.wtb"),
        ("convert-with-claims", "convert mixed.txt --game 1 --to script --with-claims"),
        ("convert-faulty", "convert mixed.txt --to transcript --one-line"),
        ("convert-mending", "convert mixed.txt --game 1,2,4 --to transcript --unique --apply-repairs"),
        ("convert-skipping", "convert mixed.txt --to transcript --skip-invalid --max-faults 0"),
        ("convert-no-format", "convert rich.game"),
        ("convert-zip", "convert rich.game --to pgn -o a.zip"),
        ("convert-wthor-unnamed", "convert rich.game --to wthor"),
        ("convert-claims-misused", "convert rich.game --to pgn --with-claims"),
        ("fmt", "fmt rich.game tour.game"),
        ("fmt-check", "fmt --check rich.game stale.game"),
        ("fmt-not-a-script", "fmt mixed.txt"),
    ]);
    pin("command", "fmt-invalid", &folder(), "fmt -", "game reversi; expct over");
}

#[test]
fn solve_and_puzzle() {
    pin_commands(&[
        ("solve", "solve -j 1 -e 'game reversi 4; b1' --all"),
        ("solve-line-games", "solve -j 1 -e 'game tictactoe; b2 b1' -e 'game connect4 4x4' --all"),
        ("solve-over", "solve -j 1 rich.game"),
        ("solve-undecided", "solve -e 'game reversi 10' --all --time-limit 0.000000001"),
        ("puzzle-sound", "puzzle -j 1 sound.game --reach-limit 0"),
        ("puzzle-faulty", "puzzle -j 1 faulty.game --strict --reach-limit 0"),
        ("puzzle-json", "puzzle -j 1 faulty.game --json --tries --reach-limit 0"),
        ("puzzle-undecided", "puzzle -e 'game reversi 10' --composed --time-limit 0.000000001"),
        ("puzzle-misfit-goal", "puzzle -e 'game reversi 4' --goal 'win in 2'"),
    ]);
}

#[test]
fn render_and_play() {
    pin_commands(&[
        ("render-reversi", "render rich.game --game 1 --ply 4 --numbers --legal --as-played"),
        ("render-resigned", "render rich.game --game 2"),
        ("render-connect4", "render -e 'game connect4 5x4; 1212121'"),
        ("render-gomoku", "render -e 'game gomoku 9; e5 e5' --one-line"),
        ("render-tictactoe", "render -e 'game tictactoe; b2' --numbers"),
        ("render-many", "render rich.game"),
    ]);
    let typed = "b2\nb2\nz9\nexpect over\nhint\nhelp\n\nundo\nbranch {\na1 }\na1\nresign\n";
    pin("command", "play", &folder(), "play tictactoe --o greedy", typed);
    pin("command", "play-connect4", &folder(), "play connect4 4x4 --x greedy --o random --seed 1", "");
    pin("command", "play-on", &folder(), "play rich.game --game 1 --ply 8", "c5\n");
}
