//! The examples of the README and the manual, run as they are written.

use std::path::Path;
use std::process::Command;

use crate::support::{Folder, PLYSCRIPT, run};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Placeholders, commands that wait for a person, and programs that the reader supplies.
const NOT_RUN: [&str; 8] =
    ["PATH", "GAME", "COMMAND", "INPUT", "plyscript play", "plyscript serve", "--engine", "--against"];

fn pages() -> Vec<(std::path::PathBuf, String)> {
    let docs = std::fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs
        .chain([Path::new(ROOT).join("README.md")])
        .filter(|path| path.extension().is_some_and(|end| end == "md"));
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn blocks(language: &str) -> Vec<String> {
    let opening = format!("```{language}\n");
    let of_page = |page: &str| {
        page.split(&opening)
            .skip(1)
            .filter_map(|rest| rest.split("```").next())
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    pages().iter().flat_map(|(_, page)| of_page(page)).collect()
}

/// A folder with the files that the examples speak of.
fn readers_folder() -> Folder {
    let games =
        (1..=3).map(|seed| format!("game reversi; tag black \"Tastet Marc\"; tag white \"Ada Roe\"; tag date 2005; f5 d6 c3 d3 c4; auto greedy random seed {seed}\n"));
    let folder = Folder::with("archive/a.game", games.collect::<String>());
    folder.write("openings.txt", "f5d6 Perpendicular\n");
    folder.write("set.game", include_str!("../../games/puzzles/sound.game"));
    folder.write("scenarios/a.game", "game reversi\nexpect turn X\n");
    std::os::unix::fs::symlink(Path::new(ROOT).join("games"), folder.path("games")).unwrap();
    for file in ["WTH_2000.wtb", "WTH_2005.wtb", "club.pgn"] {
        folder.run(&["convert", "archive", "-o", file]).exits(0);
    }
    folder.run(&["convert", "archive", "--empties", "6", "-o", "problems.obf"]).exits(0);
    folder
}

fn shell(folder: &Folder, command: &str) -> (Option<i32>, String) {
    let line = format!("plyscript() {{ '{PLYSCRIPT}' \"$@\" 2>&1; }}; {command}");
    let ran = Command::new("sh")
        .args(["-c", &line])
        .current_dir(folder.path(""))
        .env("NO_COLOR", "1")
        .output()
        .unwrap();
    (ran.status.code(), String::from_utf8_lossy(&ran.stdout).into_owned())
}

#[test]
fn scripts_hold() {
    assert!(blocks("plyscript").len() > 1);
    for script in blocks("plyscript") {
        run(&["check", "-e", &script]).exits(0);
    }
}

#[test]
fn commands_run() {
    let (folder, pages, shell_blocks) = (readers_folder(), pages(), blocks("sh"));
    let inline =
        pages.iter().flat_map(|(_, page)| page.lines()).flat_map(|line| line.split('`').skip(1).step_by(2));
    let commands = inline.chain(shell_blocks.iter().flat_map(|block| block.lines()));
    let is_example = |command: &&str| {
        command.starts_with("plyscript ")
            && command.split(' ').count() > 2
            && !NOT_RUN.iter().any(|word| command.contains(word))
    };
    let examples: Vec<&str> = commands.filter(is_example).collect();
    assert!(examples.len() > 10);
    for example in examples {
        // Some show a puzzle that is unsound, which exits with 1.
        let (code, said) = shell(&folder, example.split(" | ").next().unwrap());
        assert!(code == Some(0) || code == Some(1) && example.contains("puzzle"), "{example}\n{said}");
    }
}

#[test]
fn output_is_as_shown() {
    let folder = readers_folder();
    let shown: Vec<String> = ["text", "console"]
        .into_iter()
        .flat_map(blocks)
        .filter(|block| block.starts_with("$ plyscript"))
        .collect();
    assert!(!shown.is_empty());
    for block in
        shown.iter().filter(|block| !NOT_RUN.iter().any(|word| block.lines().next().unwrap().contains(word)))
    {
        let (command, expected) = block[2..].split_once('\n').unwrap();
        let (_, said) = shell(&folder, command);
        let missing = expected.lines().find(|line| !line.ends_with("...") && !said.contains(line));
        assert_eq!(missing, None, "{command}\n{said}");
    }
}

#[test]
fn links_lead_somewhere() {
    for (path, page) in pages() {
        for target in page.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(
                target.contains("://") || path.parent().unwrap().join(target).exists(),
                "{target} in {path:?}"
            );
        }
    }
}
