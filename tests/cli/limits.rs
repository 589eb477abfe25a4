use std::io::Write;

use crate::support::{Folder, PLYSCRIPT, SHORTEST};

#[test]
fn input_past_a_limit_is_refused_and_the_next_game_still_runs() {
    let inputs = [
        ("line.txt", "f5".repeat(3 << 20) + "\nf5"),
        ("deep.game", format!("game reversi; {}\ngame reversi", "branch {".repeat(50_000))),
        ("deep.pgn", format!("[Event \"a\"]\nf5 {}\n[Event \"b\"]\nf5", "(f5 ".repeat(50_000))),
        ("deep.sgf", format!("(;GM[2]{}{})\n(;GM[2])", "(;B[f5])(;B[f5]".repeat(5_000), ")".repeat(5_000))),
    ];
    for (name, text) in inputs {
        Folder::with(name, text).run(&["check", name, "--one-line"]).exits(2).says("too-large").says("1 ok");
    }
}

#[test]
fn endless_blank_lines_are_refused() {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(format!("{:1023}\n", "").repeat(1024).as_bytes()).unwrap();
    let bomb = packer.finish().unwrap().repeat(100);
    Folder::with("a.txt.gz", bomb).run(&["check", "a.txt.gz"]).exits(2).says("too-large");
}

#[test]
fn a_false_count_in_a_wthor_header_is_named() {
    let header = [20, 5, 1, 1, 0, 0, 200, 0, 0, 0, 0, 0, 8, 0, 22, 0];
    Folder::with("a.wtb", [&header[..], &[0; 68]].concat())
        .run(&["check", "a.wtb"])
        .exits(2)
        .says("13,107,200 games");
}

#[cfg(unix)]
#[test]
fn a_link_loop_is_named() {
    let folder = Folder::with("games/a.game", "game reversi");
    std::os::unix::fs::symlink(".", folder.path("games/again")).unwrap();
    folder.run(&["check", "games"]).exits(2).says("leads back").says("1 ok");
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_or_is_killed_leaves_the_file_whole() {
    let script = format!("game reversi;{SHORTEST};expect turn X;expect count 1-1\n").repeat(500);
    // Past the size limit a write fails as on a full disk, or, without the trap, kills the process.
    for trap in ["trap '' XFSZ;", ""] {
        for command in ["fmt a.game", "check a.game --update", "convert a.game -o a.game"] {
            let folder = Folder::with("a.game", &script);
            let line = format!("{trap} ulimit -c 0; ulimit -f 8; exec '{PLYSCRIPT}' {command}");
            let ran = std::process::Command::new("sh")
                .args(["-c", &line])
                .current_dir(folder.path(""))
                .output()
                .unwrap();
            assert!(folder.text("a.game") == script, "{line}");
            if trap.is_empty() {
                assert_eq!(ran.status.code(), None, "{line}");
            } else {
                assert!(String::from_utf8_lossy(&ran.stderr).contains("cannot write a.game"), "{line}");
                assert_eq!((ran.status.code(), folder.file_count()), (Some(2), 1), "{line}");
            }
        }
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly_but_not_as_a_success() {
    use std::process::{Command, Stdio};
    let folder = Folder::with("a.txt", format!("{SHORTEST}\n").repeat(5000));
    let mut command = Command::new(PLYSCRIPT);
    let mut child = command
        .arg("run")
        .arg(folder.path("a.txt"))
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let ran = child.wait_with_output().unwrap();
    assert_eq!((ran.status.code(), ran.stderr), (Some(141), Vec::new()));
}

#[test]
fn the_time_limit_holds_for_strong_players_and_a_tiny_one_is_still_a_limit() {
    let check = |script| crate::support::run(&["check", "-e", script, "--time-limit", "1e-12"]);
    check("game reversi 26; auto strong strong; expect over")
        .exits(3)
        .says("the time limit stopped `auto` after 0 moves");
    check("game reversi; expect value 0").exits(3);
    check("game reversi; auto random greedy; expect over").exits(0);
}
