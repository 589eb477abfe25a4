//! Scripts with several malformed statements.

use crate::support::{Random, pipe, run};

fn lines_of_faults(script: &str) -> Vec<u64> {
    let games = pipe(&["check", "--json", "--from", "script", "-"], script).exits(2).games();
    games[0]["faults"].as_array().unwrap().iter().map(|fault| fault["line"].as_u64().unwrap()).collect()
}

#[test]
fn each_slip_has_its_suggestion_in_every_command_that_reads() {
    let script = "game reversi; expct over; branch { expect tern X }; 0 resigns";
    let faults = run(&["check", "--json", "-e", script]).games()[0]["faults"].clone();
    assert_eq!([0, 1, 2].map(|at| faults[at]["suggestion"].as_str().unwrap()), ["expect", "turn", "O"]);
    run(&["check", "--list", "-e", script]).exits(2).says("`turn`");
    pipe(&["fmt", "-"], script).exits(2).says("`turn`");
}

#[test]
fn a_slip_causes_no_other() {
    for (script, lines) in [
        ("game reversi\nbrnch \"a\"\n{\nexpct over\n}\nf5", &[2, 4][..]),
        ("game reversi\nbranch \"a {\nf5\n}", &[2]),
        ("game reversi\ncase {\nf5 }\nexpect", &[2, 4]),
        ("game tictactoe\npositon {\nXZ.\n...\n...\n} turn O\nshw", &[2, 7]),
        ("game tictactoe\nsetup {\nX..\n...\n...\n}\nb2", &[2]),
        ("game tictactoe\nexpect board {\nX..\n...", &[2]),
        ("game conect4\n4453\nexpct over", &[1, 3]),
        ("gam connect4\n4453\nexpect over", &[1]),
        ("game reversi\nf5\ngam connect4\n4453\nposition { X a1 }", &[3]),
        ("game reversi\n}\nexpect cell z9 X\nbranch {", &[2, 3, 4]),
    ] {
        assert_eq!(lines_of_faults(script), lines, "{script}");
    }
}

#[test]
fn exactly_the_lines_that_were_spoilt_are_reported() {
    let statements = [
        ("f5 d6", "f5 dd6"),
        ("expect turn X", "expect turn Z"),
        ("note \"a; {b\"", "not \"a; {b\""),
        ("tag black Ada", "tag black Ada Byron"),
        ("branch { show }", "brunch { show }"),
        ("case \"a\" { xfail }", "case \"a\" { xfial }"),
        ("expect board { X a1; O b1 }", "expect bord { X a1; O b1 }"),
    ];
    let mut random = Random(1);
    for _ in 0..40 {
        let (mut script, mut spoilt) = ("game reversi\nexpct over".to_owned(), vec![2]);
        for line in 3..20 {
            let ((good, bad), is_spoilt) = (random.pick(&statements), random.below(3) == 0);
            script.extend(["\n", if is_spoilt { bad } else { good }]);
            spoilt.extend(is_spoilt.then_some(line));
        }
        assert_eq!(lines_of_faults(&script), spoilt, "{script}");
    }
}

#[test]
fn a_text_that_is_all_slips_is_given_up() {
    assert_eq!(lines_of_faults(&format!("game reversi\n{}", "what\n".repeat(5000))).len(), 1000);
}
