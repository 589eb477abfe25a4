//! Claims that fail or stay undecided.

use crate::pin_scripts;
#[cfg(unix)]
use crate::{Folder, pin};

#[test]
fn about_the_position() {
    pin_scripts(
        "claim",
        "",
        &[
            ("over", "game reversi 4; expect over"),
            ("winner", "game tictactoe; a1 a2 b1 b2 c1; expect winner O"),
            ("draw", "game reversi; e6f4e3f6g5d6e7f5c5; expect draw"),
            ("turn", "game reversi 4; expect turn O"),
            ("count", "game reversi 4; expect count 1-1"),
            ("score", "game reversi; e6f4e3f6g5d6e7f5c5; expect score 13-0"),
            ("cell", "game tictactoe; a1; expect cell a1 empty"),
            ("board", "game tictactoe; a1; expect board { ?.. / .O. / ... }"),
            ("board-many-cells", "game gomoku 4; expect board { XXXXXXXXXXXXXXXX }"),
            ("not-board", "game tictactoe; expect not board { ......... }"),
            ("legal", "game reversi 4; expect legal b1 a1"),
            ("legal-when-passing", "game reversi 4; position { X a1; O b1 } turn O; expect legal O c1"),
            ("illegal", "game reversi 4; expect illegal b1"),
            ("illegal-reason", "game reversi 4; expect illegal a1 occupied"),
            ("moves", "game reversi 4; expect moves a1 b1"),
            (
                "long-claim",
                "game gomoku 5; expect moves a1 a2 a3 a4 a5 b1 b2 b3 b4 b5 c1 c2 c3 c4 c5 d1 d2 d3 d4 d5",
            ),
        ],
    );
}

#[test]
fn that_need_search() {
    pin_scripts(
        "search",
        "",
        &[
            ("perft", "game reversi; expect perft 5 1"),
            ("margin", "game reversi 4; expect value +2"),
            ("outcome", "game reversi 4; expect value win"),
            ("value-after-a-move", "game tictactoe; b2; expect value X b1 draw"),
            ("value-after-an-illegal-move", "game tictactoe; b2; expect not value b2 draw"),
            ("distance", "game tictactoe; b2 b1; expect value win in 1"),
            ("not-value", "game tictactoe; expect not value draw"),
            ("best-left-out", "game tictactoe; b2; expect best a1"),
            ("best-wrongly-named", "game tictactoe; b2; expect best a1 a3 c1 c3 b1"),
            ("best-not-legal", "game tictactoe; b2; expect best b2"),
            ("winning-none", "game tictactoe; expect winning a1"),
            ("sound-cooked", "game tictactoe; b2 b1; expect sound win"),
            ("sound-no-solution", "game tictactoe; expect sound"),
            ("sound-over", "game tictactoe; a1 a2 b1 b2 c1; expect sound"),
            ("not-sound", "game tictactoe; a1 a2 b1 b2; expect not sound"),
            ("solution-wrong", "game tictactoe; a1 a2 b1 b2; expect solution a3"),
            ("solution-none", "game tictactoe; expect solution win a1"),
            ("solution-cook", "game tictactoe; b2 b1; expect solution win a1"),
            (
                "solution-dual",
                "game tictactoe; position { X.. / .O. / O.X } turn X; expect solution win c3 a2 b3",
            ),
            (
                "solution-wrong-later",
                "game tictactoe; position { X.. / .O. / O.X } turn X; expect solution c3 b3 a2",
            ),
            ("solution-no-move", "game reversi 4; position { X a1; O b1 } turn O; expect solution pass"),
            ("solution-illegal", "game tictactoe; a1; expect solution a1"),
            ("not-solution", "game tictactoe; a1 a2 b1 b2; expect not solution c1"),
            ("not-reachable-start", "game tictactoe; expect not reachable"),
            ("not-reachable", "game tictactoe; position { X a1; O b2 }; expect not reachable"),
            ("reach-counts", "game tictactoe; position { X a1 a2 }; expect reachable"),
            ("reach-turn", "game tictactoe; position { X a1 } turn X; expect reachable"),
            ("reach-after-a-win", "game tictactoe; position { XXX / OO. / O.. }; expect reachable"),
            (
                "reach-two-lines",
                "game gomoku 5 line 2; position { X a1 a2 e1 e2; O c1 c3 c5 }; expect reachable",
            ),
            ("reach-centre", "game reversi 4; position { X a1; O b1 } turn X; expect reachable"),
            (
                "reach-unplaceable",
                "game reversi 6; position { X a1 c3 d4; O c4 d3 } turn O; expect reachable",
            ),
            ("reach-last-move", "game reversi 4; position { X b1 b2 c3; O c2 b3 } turn X; expect reachable"),
        ],
    );
}

#[test]
fn that_run_out_of_time() {
    pin_scripts(
        "undecided",
        " --time-limit 0.000000001",
        &[
            ("perft", "game reversi; expect perft 30 1"),
            ("value", "game reversi 10; expect value win"),
            ("best", "game reversi 10; expect best e4"),
            ("winning", "game reversi 10; expect winning e4"),
            ("reachable", "game reversi 4; position { X b1 b2 b3 c2; O c3 } turn O; expect reachable"),
            ("no-engine", "game reversi 4; expect engine best"),
        ],
    );
}

#[cfg(unix)]
#[test]
fn about_an_engine() {
    let plays = "game reversi 4; b1; expect engine plays a1";
    let reply = |command: &str, text: &str| format!(r#"{command}*) printf "{text}\n\n""#);
    let cases = [
        ("another-move", reply("genmove", "= c1"), plays),
        ("resigns", reply("genmove", "= resign"), plays),
        ("illegal-move", reply("genmove", "= d4"), plays),
        ("not-a-move", reply("genmove", "= z"), plays),
        ("not-gtp", reply("genmove", "hello"), plays),
        ("refuses-to-move", reply("genmove", "? no"), plays),
        ("refuses-a-legal-move", reply("play", "? no"), plays),
        ("refuses-to-start", reply("clear_board", "? no"), plays),
        ("lacks-the-size", reply("boardsize", "? no"), plays),
        ("endless", "genmove*) yes =".to_owned(), plays),
        ("crashes", "genmove*) exit 3".to_owned(), plays),
        ("accepts", reply("name", "="), "game reversi; f5d6c3d3c4f4f6f3e6e7; expect engine rejects a1"),
        ("rejects", reply("play", "? no"), "game reversi 4; expect not engine rejects a1"),
        ("not-best", reply("genmove", "= c1"), "game reversi 4; b1; expect engine best"),
        ("best", reply("genmove", "= b1"), "game reversi 4; expect not engine best"),
        ("set-up", reply("name", "="), "game reversi 4; position { X a1; O b1 } turn X; expect engine best"),
        ("other-game", reply("name", "="), "game tictactoe; expect engine best"),
        ("game-over", reply("name", "="), "game reversi 4; X resigns; expect engine best"),
    ];
    for (name, case, script) in cases {
        let folder = Folder::with("a.game", script);
        let others = r#"quit) exit ;; *) printf "=\n\n""#;
        folder.write(
            "engine.sh",
            format!("while read -r line; do case $line in {case} ;; {others} ;; esac; done"),
        );
        pin("engine", name, &folder, "check a.game -j 1 --engine 'sh engine.sh'", "");
    }
}

#[cfg(unix)]
#[test]
fn disagreements() {
    let answers = [
        ("board", r#"{"states": [null, {"board": ["...", "...", ".X."], "turn": "X"}]}"#),
        ("outcome", r#"{"states": [null, {"winner": "draw"}]}"#),
        ("moves", r#"{"states": [null, {"moves": [[1, 1], [0, 0], [0, 0]]}]}"#),
        ("refused", r#"{"states": [{}], "error": "taken"}"#),
        ("unsupported", r#"{"unsupported": "too small"}"#),
        ("not-json", "ready"),
        ("too-few", r#"{"states": [{"turn": "X"}]}"#),
        ("nothing", r#"{"states": [{}, {}]}"#),
    ];
    for (name, answer) in answers {
        let folder =
            crate::Folder::with("program.sh", format!("while read -r line; do echo '{answer}'; done"));
        crate::pin("against", name, &folder, "check -e 'game tictactoe; b2' --against 'sh program.sh'", "");
    }
}
