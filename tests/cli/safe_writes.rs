//! Writing a file never costs the user another.

use std::fs;
use std::os::unix::fs::{FileTypeExt, MetadataExt};
use std::process::Command;

use crate::support::{Folder, PLYSCRIPT};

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
