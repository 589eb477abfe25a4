//! What people read, pinned whole: a `.snap` file for each diagnostic and each command's output.

mod claims;
mod commands;
mod records;
mod scripts;
#[allow(dead_code)]
#[path = "../cli/support.rs"]
mod support;

use support::Folder;

/// Runs a command line in `folder`, and compares all that it prints with `expected/GROUP/NAME.snap`.
fn pin(group: &str, name: &str, folder: &Folder, command: &str, input: &str) {
    let words = shell_words::split(command).unwrap();
    let ran = folder.pipe(&words.iter().map(String::as_str).collect::<Vec<_>>(), input);
    let out: String = ran.out.lines().map(steady).collect();
    let shown =
        format!("$ plyscript {command}\n{out}--- standard error\n{}--- exit code {}", ran.err, ran.code);
    let mut settings = insta::Settings::new();
    settings.set_snapshot_path(format!("expected/{group}"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    settings.bind(|| insta::assert_snapshot!(name, shown));
}

/// A line without the times in it.
fn steady(line: &str) -> String {
    match line.rsplit_once(' ').and_then(|(timed, _)| timed.rsplit_once(' ')) {
        _ if line.starts_with("Search: ") => "Search: ...\n".to_owned(),
        Some((score, _)) if line.starts_with("engine: ") => format!("{score} ...\n"),
        _ if line.contains(" time=\"") => format!("{} time=...>\n", line.split(" time=").next().unwrap()),
        _ => format!("{line}\n"),
    }
}

/// Checks each script, on one thread so that the best move shown is always the same one.
fn pin_scripts(group: &str, options: &str, scripts: &[(&str, &str)]) {
    for (name, script) in scripts {
        pin(group, name, &Folder::with("a.game", script), &format!("check a.game -j 1{options}"), "");
    }
}

#[test]
fn every_fault_code_has_a_snapshot() {
    let files = walkdir::WalkDir::new("tests/snapshots/expected").into_iter().map(Result::unwrap);
    let snapshots: String = files.filter_map(|file| std::fs::read_to_string(file.path()).ok()).collect();
    let manual = include_str!("../../docs/language.md");
    let reasons = manual.split("Its reason is").nth(1).unwrap().split("\n\n").next().unwrap();
    let others = manual.split("## Faults").nth(1).unwrap().split("\n## ").next().unwrap();
    let codes: Vec<&str> =
        [reasons, others].iter().flat_map(|text| text.split('`').skip(1).step_by(2)).collect();
    assert!(codes.len() >= 18, "{codes:?}");
    assert_eq!(codes.iter().find(|code| !snapshots.contains(&format!("\n{code}\n"))), None);
}
