//! The examples of the README and the manual, run as they are written.

use std::path::Path;
use std::process::Command;

use crate::support::{Folder, PLYSCRIPT, run};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
/// Placeholders, commands that wait for a person, and programs that the reader supplies.
const NOT_RUN: [&str; 8] =
    ["PATH", "GAME", "COMMAND", "INPUT", "plyscript play", "plyscript serve", "--engine", "--against"];
/// The pages that a reader follows from top to bottom. Each has a test of its own.
const WALKTHROUGHS: [&str; 2] = ["guide.md", "recipes.md"];

fn pages() -> Vec<(std::path::PathBuf, String)> {
    let docs = std::fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let paths = docs
        .chain([Path::new(ROOT).join("README.md")])
        .filter(|path| path.extension().is_some_and(|end| end == "md"));
    paths.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

fn reference_pages() -> Vec<String> {
    let is_reference = |path: &Path| !WALKTHROUGHS.iter().any(|name| path.ends_with(name));
    pages().into_iter().filter(|(path, _)| is_reference(path)).map(|(_, page)| page).collect()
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
    reference_pages().iter().flat_map(|page| of_page(page)).collect()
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
    let (folder, pages, shell_blocks) = (readers_folder(), reference_pages(), blocks("sh"));
    let inline =
        pages.iter().flat_map(|page| page.lines()).flat_map(|line| line.split('`').skip(1).step_by(2));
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

/// Whether the output is the one shown. A line of `...` stands for any lines, and a line that ends in
/// `...` for one that begins in the same way.
fn is_shown_as(said: &[&str], shown: &[&str]) -> bool {
    match (said, shown) {
        (_, []) => said.iter().all(|line| line.is_empty()),
        (_, ["...", rest @ ..]) => (0..=said.len()).any(|skipped| is_shown_as(&said[skipped..], rest)),
        ([], _) => false,
        ([line, said @ ..], [expected, shown @ ..]) => {
            let fits = expected.strip_suffix("...").map_or(line == expected, |start| line.starts_with(start));
            fits && is_shown_as(said, shown)
        }
    }
}

/// Runs each `$ command` of a block. It must exit with 0, unless `$ echo $?` follows and shows another code.
fn run_session(folder: &Folder, block: &str) {
    let block = format!("\n{block}");
    let mut steps = block.split("\n$ ").skip(1).peekable();
    while let Some(step) = steps.next() {
        let (command, shown) = step.split_once('\n').unwrap_or((step, ""));
        let echo = steps.next_if(|next| next.starts_with("echo $?\n"));
        let expected_code = echo.map_or(0, |echo| echo.lines().nth(1).unwrap().parse().unwrap());
        if command.contains("python3") && shell(folder, "python3 --version").0 != Some(0) {
            eprintln!("skipped, because there is no python3: {command}");
            continue;
        }
        let (code, said) = shell(folder, command);
        // Whether `hunt` reports its progress depends on the speed of the machine.
        let lines: Vec<&str> =
            said.lines().map(str::trim_end).filter(|line| !line.starts_with("hunting in ")).collect();
        assert!(is_shown_as(&lines, &shown.lines().collect::<Vec<_>>()), "{command}\n{said}");
        assert_eq!(code, Some(expected_code), "{command}\n{said}");
    }
}

/// Does what a page tells its reader to do, in order, in a folder that has only `games`. A `plyscript` block
/// is saved under the name in its first line, and a `console` block is run.
fn follow(page: &str) {
    let folder = Folder::new();
    assert_eq!(shell(&folder, &format!("cp -R '{ROOT}/games' games")).0, Some(0));
    assert!(page.matches("```console\n$ ").count() > 5);
    for block in page.split("```").skip(1).step_by(2) {
        match block.split_once('\n').unwrap() {
            ("console", session) => run_session(&folder, session),
            ("plyscript", script) => {
                let name = script.lines().next().and_then(|line| line.strip_prefix("# "));
                folder.write(name.expect("a script begins with its file's name"), script);
            }
            _ => {}
        }
    }
}

#[test]
fn the_guide_can_be_followed() {
    follow(&std::fs::read_to_string(Path::new(ROOT).join("docs/guide.md")).unwrap());
}

#[test]
fn the_recipes_can_be_followed() {
    follow(&std::fs::read_to_string(Path::new(ROOT).join("docs/recipes.md")).unwrap());
}

/// The name that a link gives to a heading.
fn anchor(heading: &str) -> String {
    let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
    words.chars().filter(|&letter| letter.is_alphanumeric() || letter == '-').collect()
}

#[test]
fn links_lead_somewhere() {
    let mut dead = Vec::new();
    for (path, page) in pages() {
        let links = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                let text = std::fs::read_to_string(&target).unwrap();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            if !target.exists() || !heading.is_empty() && !has_heading() {
                dead.push(format!("{link} in {}", path.display()));
            }
        }
    }
    assert!(dead.is_empty(), "{dead:#?}");
}
