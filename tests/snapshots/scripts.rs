//! Scripts that are invalid, or that have an illegal move.

use crate::pin_scripts;

#[test]
fn illegal_moves() {
    pin_scripts(
        "illegal",
        "",
        &[
            ("game-over", "game tictactoe; a1 a2 b1 b2 c1 c2"),
            ("game-over-by-resignation", "game reversi; X resigns\nd3"),
            ("game-over-set-up", "game tictactoe; position { XXX/OO./... }; c2"),
            ("resigning-twice", "game gomoku 5; X resigns; O resigns"),
            ("wrong-turn", "game reversi; O d3"),
            ("off-board-square", "game reversi 4; e5"),
            ("off-board-pair", "game reversi 4; X 256,3"),
            ("off-board-column", "game connect4; 0"),
            ("column-full", "game connect4; 1111111"),
            ("occupied", "game reversi 4; b1 b1"),
            ("occupied-set-up", "game tictactoe\nposition { X a1 }\na1"),
            ("occupied-open-board", "game gomoku 7; d4 d4"),
            ("floating", "game connect4; a2"),
            ("no-flips", "game reversi; a1"),
            ("no-flips-counted-from-one", "game reversi; X 3,4"),
            ("no-flips-swapped-pair", "game reversi; f5; O 3,2"),
            ("no-flips-swapped-square", "game reversi; f5 d6; e3"),
            ("no-flips-after-a-pass", "game reversi; d3 c3 b3 b2 f5 a3 a1 c1 h8"),
            ("must-move", "game reversi; pass"),
            ("must-move-no-passes", "game tictactoe; pass"),
            ("in-a-branch", "game reversi \"Title\"; tag black Ada; tag event Cup\nbranch { a1 }\nf5"),
            ("unexpected-pass", "game tictactoe; case \"centre\" { xfail \"not yet\"; b2 }"),
            ("result-mismatch", "game reversi; tag result 0-64; tag komi 2; e6f4e3f6g5d6e7f5c5"),
            ("result-mismatch-line-game", "game tictactoe; tag result 0-1; a1 a2 b1 b2 c1"),
        ],
    );
}

#[test]
fn syntax() {
    pin_scripts(
        "syntax",
        "",
        &[
            ("no-game", "# nothing\n"),
            ("before-any-game", "f5 d6"),
            ("misspelt-statement", "game reversi; expct over"),
            ("misspelt-player", "game reversi; expect turn blak"),
            ("unknown-statement", "game reversi; hello world"),
            ("unknown-claim", "game reversi; expect miracles"),
            ("missing-player", "game reversi; expect turn"),
            ("missing-tally", "game reversi; expect count 3"),
            ("missing-value", "game reversi; expect value"),
            ("missing-number", "game reversi; expect perft x"),
            ("missing-brace", "game reversi; branch \"a\" f5"),
            ("missing-tag-value", "game reversi; tag black"),
            ("only-a-move-number", "game reversi; expect legal 1."),
            ("two-named-moves", "game reversi; X f5 d6"),
            ("unquoted-tag", "game reversi; tag black Ada Lovelace"),
            ("single-quotes", "game reversi; tag black 'Ada'"),
            ("bad-escape", "game reversi \"a\\tb\""),
            ("open-string", "game reversi \"abc"),
            ("curly-closing-quote", "game reversi \"abc”"),
            ("curly-quotes", "game reversi “abc”"),
            ("cyrillic-letter", "game reversi; с4"),
            ("full-width-comma", "game reversi; X 2，3"),
            ("zero-for-o", "game reversi; expect turn 0"),
            ("zero-resigns", "game reversi; 0 resigns"),
            ("zero-moves", "game reversi; f5; 0 d6"),
            ("lone-number", "game reversi; 23"),
            ("pair-in-connect4", "game connect4; X 2,3"),
            ("open-branch", "game reversi\nbranch {\nf5"),
            ("stray-brace", "game reversi\n}"),
            ("open-board", "game tictactoe; position { X.. # }"),
            ("bad-cell", "game tictactoe; position { X.. / .Z. / ... }"),
            ("zero-cell", "game tictactoe; position { X.. / .0. / ... }"),
            ("disguised-cell", "game tictactoe; position { X.. / .О. / ... }"),
            ("huge-seed", "game reversi; auto random random seed 99999999999999999999"),
            ("too-deep", &format!("game reversi; {}", "branch {".repeat(65))),
            ("too-long", &format!("game reversi\n{}", "f5 ".repeat(2 << 20))),
        ],
    );
}

#[test]
fn bad_games() {
    pin_scripts(
        "bad-game",
        "",
        &[
            ("no-name", "game"),
            ("unknown", "game chess"),
            ("misspelt", "game reversy"),
            ("disguised", "game rеversi"),
            ("not-a-size", "game reversi 8by8"),
            ("too-small", "game reversi 3"),
            ("line-length", "game gomoku line 27"),
            ("reversi-option", "game reversi line 3"),
            ("connect4-option", "game connect4 exact"),
            ("gomoku-option", "game gomoku anti"),
        ],
    );
}

#[test]
fn bad_positions() {
    pin_scripts(
        "bad-position",
        "",
        &[
            ("after-a-move", "game tictactoe; a1; position { X b2 }"),
            ("too-few-cells", "game tictactoe; position { X..O }"),
            ("short-row", "game tictactoe; position { X.. / .O / ... }"),
            ("too-few-rows", "game tictactoe; position { X.. / .O. }"),
            ("unknown-cell", "game tictactoe; position { X.. / .?. / ... }"),
            ("not-a-square", "game tictactoe; position { X pass }"),
            ("off-the-board", "game tictactoe; position { X d4 }"),
            ("listed-twice", "game tictactoe; position { X a1; O a1 }"),
            ("floating", "game connect4; position { X a2 }"),
            ("no-turn", "game reversi; position { X a1; O b1 }"),
        ],
    );
}

#[test]
fn bad_claims() {
    pin_scripts(
        "bad-claim",
        "",
        &[
            ("no-score", "game tictactoe; expect score 1-0"),
            ("no-margin", "game tictactoe; expect value +2"),
            ("no-distance", "game reversi; expect value win in 2"),
            ("cell-without-square", "game reversi; expect cell pass X"),
            ("off-the-board", "game reversi; expect cell z9 X"),
            ("too-large", "game reversi; expect perft 99999999999 1"),
            ("board-shape", "game tictactoe; expect board { X? }"),
        ],
    );
}
