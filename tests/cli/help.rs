use crate::support::{Folder, run};

fn commands() -> Vec<String> {
    let help = run(&["--help"]).exits(0).out;
    let listed = help
        .split("Options:")
        .next()
        .unwrap()
        .lines()
        .filter(|line| line.starts_with("  ") && !line.starts_with("   "));
    listed
        .filter_map(|line| line.split_whitespace().next())
        .filter(|&name| name != "test")
        .map(str::to_owned)
        .collect()
}

#[test]
fn every_command_has_examples_a_man_page_and_completions() {
    let folder = Folder::new();
    folder.run(&["man", "pages"]).exits(0);
    let completions = run(&["completions", "fish"]).exits(0).out;
    assert!(commands().len() >= 8);
    for command in commands() {
        let help = run(&[&command, "--help"]).exits(0).out;
        assert!(
            help.split("Examples:").nth(1).is_some_and(|examples| examples.contains("plyscript")),
            "{command}"
        );
        assert!(folder.text(&format!("pages/plyscript-{command}.1")).contains(".SH SYNOPSIS"));
        assert!(completions.contains(&format!("-a \"{command}\"")), "{command}");
    }
}

#[test]
fn help_has_examples_then_the_commands_own_options_and_then_the_shared_ones() {
    for command in ["run", "check", "convert", "stats", "review", "solve", "puzzle", "mine", "render"] {
        let help = run(&[command, "--help"]).exits(0).out;
        let order = [
            "\nExamples:",
            "\nOptions:",
            "\nInput:",
            "--from <",
            "\nSelection:",
            "--where <",
            "\nChanging each game:",
            "--ply <",
            "\nYour own rules or engine:",
            "--against <",
            "\nTime, memory and threads:",
            "--jobs <",
            "\nFaults:",
        ];
        let places = order.map(|text| help.find(text).unwrap_or_else(|| panic!("no {text} in {help}")));
        assert!(places.is_sorted(), "{help}");
    }
}

/// A line that is too long would be wrapped, and could then not be pasted into a shell.
#[test]
fn each_example_stands_on_one_line() {
    for command in commands() {
        let help = run(&[&command, "--help"]).exits(0).out;
        let examples = help.split("Examples:\n").nth(1).unwrap().split("\n\n").next().unwrap();
        assert!(examples.lines().all(|line| line.starts_with("  plyscript ")), "{examples}");
    }
}

#[test]
fn the_highlighter_knows_every_keyword_of_the_grammar() {
    let highlighter = include_str!("../../grammar/plyscript.tmLanguage.json");
    serde_json::from_str::<serde_json::Value>(highlighter).unwrap();
    let known: Vec<&str> = highlighter.split(['(', '|', ')']).collect();
    let literals = include_str!("../../grammar/plyscript.pest").split("^\"").skip(1);
    let keywords: Vec<&str> =
        literals.filter_map(|rest| rest.split('"').next()).filter(|word| word.len() > 1).collect();
    assert!(keywords.len() > 40);
    assert_eq!(keywords.iter().find(|word| !known.contains(word)), None);

    // The grammar takes any word for a game's name, and the fault for a wrong one lists them.
    let fault = &run(&["check", "--json", "-e", "game zzz"]).exits(2).games()[0]["faults"][0];
    let list = fault["help"].as_str().unwrap().strip_prefix("the games are ").unwrap().replace(" and", ",");
    let games: Vec<&str> = list.split(", ").collect();
    assert!(games.contains(&"renju"), "{fault}");
    assert_eq!(games.iter().find(|game| !known.contains(game)), None);
}
