//! Writing a file never costs the user another.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::support::{Folder, PLYSCRIPT, SHORTEST, random_games};

const SCRIPT: &str = "game reversi;   f5\n";

#[test]
fn a_report_or_picture_never_replaces_games() {
    let folder = Folder::with("a.game", SCRIPT);
    folder.write("b.game", SCRIPT);
    folder.write("games", SCRIPT);
    for command in [
        &["test", "--junit", "a.game", "b.game"][..],
        &["test", "--junit", "./games", "games"],
        &["render", "b.game", "-o", "a.game"],
    ] {
        folder.run(command).exits(2);
        assert_eq!([folder.text("a.game"), folder.text("games")], [SCRIPT; 2]);
    }
}

#[test]
fn a_report_makes_its_folder_and_replaces_the_last_report() {
    let folder = Folder::with("a.game", SCRIPT);
    for _ in 0..2 {
        folder.run(&["test", "a.game", "--junit", "out/deep/report.xml"]).exits(0);
    }
    assert_eq!(folder.text("out/deep/report.xml").matches("<testcase").count(), 1);
}

#[test]
fn standard_output_by_name_is_added_to() {
    let folder = Folder::with("log", "earlier\n");
    let log = fs::File::options().append(true).open(folder.path("log")).unwrap();
    let arguments = ["convert", "-e", SCRIPT, "--to", "transcript", "-o", "/dev/stdout"];
    assert!(Command::new(PLYSCRIPT).args(arguments).stdout(log).output().unwrap().status.success());
    assert_eq!(folder.text("log"), "earlier\nf5\n");
}

#[test]
fn a_pipe_is_written_to_and_stays_one() {
    let folder = Folder::new();
    let pipe = folder.path("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn(move || fs::read_to_string(pipe).unwrap());
    folder.run(&["convert", "-e", SCRIPT, "--to", "transcript", "-o", "pipe"]).exits(0);
    assert!(fs::metadata(folder.path("pipe")).unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), "f5\n");
}

#[test]
fn a_rewrite_keeps_links_and_the_owner() {
    let folder = Folder::with("a.game", SCRIPT);
    folder.write("owned.game", SCRIPT);
    fs::hard_link(folder.path("a.game"), folder.path("link.game")).unwrap();
    // Only the superuser can give a file away.
    let _ = std::os::unix::fs::chown(folder.path("owned.game"), Some(4321), Some(4321));
    let owner = || fs::metadata(folder.path("owned.game")).map(|file| (file.uid(), file.gid())).unwrap();
    let before = owner();
    folder.run(&["fmt", "a.game", "owned.game"]).exits(0);
    assert_eq!(
        ["a.game", "link.game", "owned.game"].map(|file| folder.text(file)),
        ["game reversi\nf5\n"; 3]
    );
    assert_eq!((owner(), folder.file_count()), (before, 3));
}

fn command(folder: &Folder, arguments: &str) -> Command {
    let mut command = Command::new(PLYSCRIPT);
    command.args(shell_words::split(arguments).unwrap()).current_dir(folder.path(""));
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[test]
fn each_refusal_says_why_and_force_lifts_it() {
    let games = format!("game reversi; {SHORTEST}\ngame reversi; d3\n");
    for (arguments, why) in [
        ("convert arc/a.game --game 1 -o arc/a.game", "1 game that the selection leaves out"),
        ("convert arc/a.game --ply 1 -o arc/a.game", "the moves after --ply"),
        ("convert arc/a.game --expect over --skip-invalid -o arc/a.game", "1 game with a fault"),
        ("convert arc -o arc/a.game", "part of the folder arc"),
        ("review arc --game 2 -o arc/a.game", "part of the folder arc"),
        ("render arc/a.game --game 2 --to svg -o arc/a.game", "it is an input"),
        ("render -e 'game reversi' --to svg -o arc/a.game", "it holds games"),
        ("convert notes.txt -o notes.txt", "comments"),
        ("convert timed.ggf -o timed.ggf", "times"),
        ("test arc --junit a.sh", "already holds something else"),
        ("test arc --against 'sh -c \"sh ./a.sh\"' --junit a.sh", "named in --against"),
        ("hunt --rules tictactoe --against 'sh a.sh' -o notes.txt", "it holds games"),
    ] {
        let folder = Folder::with("arc/a.game", &games);
        folder.write("notes.txt", "# From the club's book\nf5\n");
        folder.write("timed.ggf", "(;GM[Othello]TY[8]B[f5//1.5];)");
        folder.write("a.sh", r#"while read -r line; do echo '{"states": [{"turn": "O"}]}'; done"#);
        let words = shell_words::split(arguments).unwrap();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let target = words[words.len() - 1];
        let before = folder.bytes(target);
        folder.run(&words).exits(2).says(why).says("--force");
        assert_eq!(folder.bytes(target), before, "{arguments}");
        let forced = folder.run(&[&words[..], &["--force"]].concat());
        assert_ne!(folder.bytes(target), before, "{arguments}: {forced:?}");
    }
}

#[test]
fn games_are_added_to_an_input_and_a_repair_keeps_its_comments() {
    let folder = Folder::with("all.pgn", "[Black \"Ada\"]\n1. f5 {Mine} *\n");
    folder.write("new.csv", "black,moves\nAda,f5\nBo,d3\n");
    folder
        .run(&["convert", "new.csv", "all.pgn", "--unique", "-o", "all.pgn"])
        .exits(0)
        .says("wrote 2 games");
    assert!(folder.text("all.pgn").contains("{Mine}"));
    folder.write(
        "a.game",
        "game reversi # Typed from the sheet\ntag result 64-0\ne6 f4 e3 f6 f6 g5 d6 e7 f5 c5\n",
    );
    folder.run(&["convert", "a.game", "--apply-repairs", "-o", "a.game"]).exits(0).says("repaired 1 game");
    assert!(folder.text("a.game").contains("# Typed from the sheet"));
}

#[test]
fn a_file_that_is_read_as_standard_input_is_not_replaced() {
    let folder = Folder::with("a.txt", "f5\nd3\n");
    let mut convert = command(&folder, "convert - --game 1 -o a.txt");
    let ran = convert.stdin(fs::File::open(folder.path("a.txt")).unwrap()).output().unwrap();
    assert_eq!((ran.status.code(), folder.text("a.txt").as_str()), (Some(2), "f5\nd3\n"));
}

#[test]
fn an_input_that_changes_during_the_run_is_not_replaced() {
    let folder = Folder::with("a.txt", "f5\n");
    assert!(Command::new("mkfifo").arg(folder.path("more")).status().unwrap().success());
    let child = command(&folder, "convert a.txt more -o a.txt").spawn().unwrap();
    // Opening the pipe waits until the conversion has come to it.
    let mut more = fs::File::options().write(true).open(folder.path("more")).unwrap();
    folder.write("a.txt", "f5\nc4\n");
    std::io::Write::write_all(&mut more, b"d3\n").unwrap();
    drop(more);
    assert_eq!(
        (child.wait_with_output().unwrap().status.code(), folder.text("a.txt").as_str()),
        (Some(2), "f5\nc4\n")
    );
}

#[test]
fn a_program_that_never_answers_gives_no_scenario() {
    let folder = Folder::new();
    folder.run(&["hunt", "--rules", "tictactoe", "--against", "sh nosuch.sh", "-o", "bug.game"]).exits(2);
    assert_eq!(folder.file_count(), 0);
}

#[test]
fn a_report_is_finished_though_nobody_reads_the_output() {
    let folder = Folder::with("late.txt", format!("{SHORTEST}\n").repeat(20_000) + "a1\n");
    folder.write("j.xml", "old");
    let mut child = command(&folder, "check late.txt -v --junit j.xml").spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));
    assert!(folder.text("j.xml").contains(r#"skipped="0" tests="20001" failures="1""#));
}

#[test]
fn an_interrupted_run_leaves_its_target_and_keeps_its_work_beside_it() {
    // The fault shows when the games before it are done. The work after it would not end in a lifetime.
    let quick = random_games("reversi", 8) + "game reversi; a1\n";
    for (arguments, quick, endless) in [
        ("mine in.game --top 1000", quick.as_str(), "game reversi; auto random random\n".repeat(200_000)),
        (
            "review in.game --exact-from 60",
            "game tictactoe; b2 b1\ngame reversi; a1\n",
            "game reversi; f5\n".to_owned(),
        ),
    ] {
        for signal in ["INT", "TERM"] {
            let folder = Folder::with("in.game", [quick, &endless].concat());
            folder.write("set.game", SCRIPT);
            let mut child = command(&folder, &format!("{arguments} --time-limit 0 --one-line -o set.game"))
                .spawn()
                .unwrap();
            let mut said = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
            assert!(said.next().unwrap().contains("no-flips"));
            std::thread::sleep(Duration::from_millis(50));
            let kill = format!("kill -{signal} {}", child.id());
            assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
            assert!(
                said.collect::<String>().contains(
                    "set.game is left as it was; the work that was finished is in set.partial.game"
                )
            );
            assert_eq!(child.wait().unwrap().code(), (signal == "INT").then_some(130));
            assert_eq!((folder.text("set.game").as_str(), folder.file_count()), (SCRIPT, 3));
            folder.run(&["check", "set.partial.game"]).exits(0);
        }
    }
}

#[test]
fn input_that_cannot_be_read_costs_no_earlier_output() {
    let folder = Folder::with("out.game", SCRIPT);
    for partial in ["out.partial.game", "out.partial-2.game"] {
        folder
            .run(&["review", "-e", "game tictactoe; b2", "mistyped.pgn", "-o", "out.game"])
            .exits(2)
            .says(partial);
    }
    assert_eq!((folder.text("out.game").as_str(), folder.file_count()), (SCRIPT, 3));
}

#[test]
fn a_mistyped_input_does_not_let_the_rest_replace_an_archive() {
    let folder = Folder::with("club.game", SCRIPT);
    let convert =
        |output| folder.run(&["convert", "clb.game", "-e", "game tictactoe", "--skip-invalid", "-o", output]);
    convert("club.game").exits(2).says("only go to a new file");
    assert_eq!(folder.text("club.game"), SCRIPT);
    convert("new.game").exits(2).says("wrote 1 game");
}

#[test]
fn the_encoding_of_one_input_does_not_garble_the_archive_that_it_is_added_to() {
    let game = "game tictactoe; tag black \"René\"\n";
    let folder = Folder::with("club.game", crate::support::latin1(game));
    let upgrade = ["convert", "club.game", "--encoding", "windows-1252", "-o", "club.game"];
    folder.run(&upgrade).exits(0);
    folder.run(&upgrade).exits(2).says("needs no --encoding");
    assert_eq!(folder.text("club.game"), game);
}

#[test]
fn a_review_does_not_replace_the_auto_statements_of_its_input() {
    let folder = Folder::with("a.game", "game tictactoe; auto random random seed 3\n");
    folder.run(&["review", "a.game", "-o", "a.game"]).exits(2).says("its `auto` statements");
}
