//! The files of `tests/cases`. Each line of an index there gives a file, the arguments, the exit code
//! and the part of the JSON that is fixed.

use serde_json::Value;

use crate::support::run;

/// The first place where `got` departs from `wanted`. Keys that `wanted` leaves out are free.
fn difference(wanted: &Value, got: Option<&Value>, place: &str) -> Option<String> {
    match (wanted, got) {
        (Value::Object(wanted), Some(Value::Object(got))) => {
            wanted.iter().find_map(|(key, value)| difference(value, got.get(key), &format!("{place}.{key}")))
        }
        (Value::Array(wanted), Some(Value::Array(got))) if wanted.len() == got.len() => {
            (0..got.len()).find_map(|at| difference(&wanted[at], got.get(at), &format!("{place}[{at}]")))
        }
        _ => (Some(wanted) != got).then(|| format!("{place}: wanted {wanted}, got {got:?}")),
    }
}

fn check_index(index: &str) {
    let lines = std::fs::read_to_string(format!("tests/cases/{index}.jsonl")).unwrap();
    assert!(!lines.is_empty());
    let failure = |line: &str| {
        let case: Value = serde_json::from_str(line).unwrap();
        let file = format!("tests/cases/{}", case["file"].as_str().unwrap());
        let arguments = case["args"].as_array().unwrap().iter().map(|word| word.as_str().unwrap());
        let ran = run(&arguments.chain(["--json", &file]).collect::<Vec<_>>());
        difference(&case["games"], Some(&ran.games().into()), &format!("{file}: games"))
            .or_else(|| difference(&case["exit"], Some(&ran.code.into()), &format!("{file}: exit code")))
    };
    assert_eq!(lines.lines().filter_map(failure).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn the_language_the_formats_and_the_search_give_the_fixed_answers() {
    check_index("expected");
}

#[test]
fn files_that_the_first_release_wrote_open_whole() {
    check_index("release-1");
}

#[test]
fn files_that_the_second_release_wrote_open_whole() {
    check_index("release-2");
}

#[test]
fn what_could_pass_for_another_game_or_another_answer_does_not() {
    check_index("truth");
}

#[test]
fn the_files_of_other_programs_are_read_as_they_were_meant() {
    check_index("reading");
}

#[test]
fn notes_and_marks_are_read_from_every_format_that_has_them() {
    check_index("notes");
}

#[test]
fn cases_known_failures_and_slips_give_the_fixed_answers() {
    check_index("scenarios");
}

#[test]
fn typed_games_and_rarer_formats_are_read_as_they_were_meant() {
    check_index("intake");
}

#[test]
fn renju_gives_the_fixed_answers() {
    check_index("renju");
}
