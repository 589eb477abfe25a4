//! The claims of a scenario are put to the program too.

use plyscript::{
    Declined, FaultCode, Implementation, Input, Interpreter, Move, Position, Report, Seen, Status,
};

use super::naive::{Bug, Naive};

fn check(bugs: &[Bug], script: &str) -> Report {
    Interpreter::new().against(Naive::with(bugs)).check(Input::bytes("a.game", script))
}

#[test]
fn a_claim_fails_against_a_program_that_it_is_false_of() {
    let long_flip = "game reversi 4; position { X a1; O b1 c1 } turn X";
    for (bug, script, words) in [
        (
            Bug::AcceptsNoFlips,
            "game reversi; f5; expect illegal a1 c3",
            "accepted the illegal move a1 (no-flips)",
        ),
        (
            Bug::AcceptsAnyPass,
            "game reversi; expect not legal pass",
            "accepted the illegal move pass (must-move)",
        ),
        (
            Bug::WrapsAround,
            "game tictactoe; expect illegal -1,0 off-board",
            "the illegal move [-1, 0] (off-board)",
        ),
        (
            Bug::AcceptsFullColumn,
            "game connect4; 444444; expect illegal 4",
            "the illegal move d6 (column-full)",
        ),
        (
            Bug::PlaysOn,
            "game tictactoe; a1 a2 b1 b2 c1; expect illegal c3",
            "the illegal move c3 (game-over)",
        ),
        (
            Bug::MissedDirection((0, 1)),
            "game tictactoe; a1 a2 b1 b2; expect legal c1",
            "after c1, your program says",
        ),
        (Bug::LongestFlipMissed((0, -1)), &format!("{long_flip}; expect legal d1"), "but the game goes on"),
        (Bug::LongestFlipMissed((0, -1)), "game reversi 4; expect perft 6 1256", "after "),
        (
            Bug::PlainScore,
            "game reversi; e6f4e3f6g5d6e7f5c5; expect score 64-0",
            "the score is 13-0, but it is 64-0",
        ),
        (
            Bug::FoulBeatsFive,
            "game renju; position { X a1 b1 c1 d1 e2 e3 e4 f2 g3 h4; O o15 } turn X; expect not foul e1",
            "after e1",
        ),
    ] {
        let right = check(&[], script);
        assert!(right.passed() && right.tally().claims_asked() == 1, "{script}: {right}");
        let report = check(&[bug], script);
        let fault = report.faults().first().unwrap_or_else(|| panic!("{script} passes"));
        assert!(
            fault.code() == FaultCode::Disagreement && fault.message().contains(words),
            "{script}: {report}"
        );
    }
}

#[test]
fn the_summary_tells_the_claims_that_were_asked_from_the_rest() {
    let script = "game tictactoe; b2; expect turn O; expect illegal X a1; expect value draw; branch { expect count 1-0 }";
    assert!(check(&[], script).to_string().ends_with("2 claims put to your program, 2 only to plyscript"));
    let sampled = check(&[], "game tictactoe; expect perft 9 255168").to_string();
    assert!(sampled.ends_with("1 perft claim compared on a sample of the tree"), "{sampled}");
    let mut program = Naive::default();
    program.lists_no_moves = true;
    let input =
        Input::bytes("a.game", "game tictactoe; expect perft 2 72; expect moves a1 a2 a3 b1 b2 b3 c1 c2 c3");
    assert_eq!(Interpreter::new().against(program).check(input).tally().claims_asked(), 0);
}

#[test]
fn a_line_may_end_before_a_forced_pass_that_the_program_makes_by_itself() {
    let script = "game reversi 4; position { XO.. / .... / XO.. / .... } turn X; c1; expect illegal O c3; expect legal c3";
    let mut program = Naive::default();
    program.passes_by_itself = true;
    let report = Interpreter::new().against(program).check(Input::bytes("a.game", script));
    assert!(report.passed(), "{report}");
}

#[test]
fn a_known_failure_that_is_withheld_is_no_unexpected_pass() {
    let script = r#"game tictactoe; case "taken" { xfail against; b2; expect illegal b2 }"#;
    let careless = || Interpreter::new().against(Naive::with(&[Bug::AcceptsOccupied]));
    assert_eq!(careless().check(Input::bytes("a.game", script)).tally().known, 1);
    assert!(careless().skip_illegal().check(Input::bytes("a.game", script)).passed());
    assert_eq!(check(&[], script).faults()[0].code(), FaultCode::UnexpectedPass);
}

#[test]
fn a_symmetry_finds_the_direction_that_a_scenario_does_not_try() {
    let script = "game tictactoe; a1 a2 b1 b2 c1; expect winner X";
    let bugs = [Bug::MissedDirection((1, 0))];
    assert!(check(&bugs, script).passed());
    let report =
        Interpreter::new().against(Naive::with(&bugs)).symmetries().check(Input::bytes("a.game", script));
    let [fault] = report.faults() else { panic!("{report}") };
    assert!(
        fault.symmetry().is_some() && fault.message().starts_with("with the game mirrored in the diagonal"),
        "{report}"
    );
}

#[test]
fn the_shipped_scenarios_hold_under_every_symmetry() {
    let report = Interpreter::new().symmetries().skip_engine().check("games/scenarios");
    assert_eq!(report.status(), Status::Ok, "{report}");
    let plain = Interpreter::new().skip_engine().check("games/scenarios");
    assert!(report.tally().claims > 2 * plain.tally().claims);
}

#[test]
fn any_game_that_is_pinned_holds_when_it_is_turned() {
    for rules in ["reversi", "reversi 6x4", "connect4", "renju 7", "gomoku 5x7"] {
        for seed in 0..20 {
            let played = format!("game {rules}\nauto random random for {} seed {seed}\n", 3 * seed);
            let script = plyscript::Script::parse(&played).unwrap();
            let end = Interpreter::new().replay(&script.games()[0]).position();
            let claims = format!("{played}expect board {{ {end} }}\nexpect illegal -1,0 off-board");
            let claims = if end.is_over() || rules == "connect4" {
                claims.replace("expect illegal", "#")
            } else {
                claims
            };
            let report = Interpreter::new().symmetries().check(Input::bytes("a.game", &claims));
            assert!(report.passed(), "{claims}: {report}");
        }
    }
}

type Ending = Result<(), Declined>;

/// A right program, whose answers are then spoilt.
struct Spoilt(fn(&mut Vec<Seen>, Ending) -> Ending);

impl Implementation for Spoilt {
    fn play(&self, start: &Position, moves: &[Move], states: &mut Vec<Seen>) -> Result<(), Declined> {
        let ending = Naive::default().play(start, moves, states);
        self.0(states, ending)
    }
}

#[test]
fn a_program_that_answers_only_with_errors_has_tested_nothing() {
    let interpreter = Interpreter::new().against(Spoilt(|states, _| {
        states.clear();
        Err(Declined::Refused("NameError".to_owned()))
    }));
    let report =
        interpreter.check(Input::bytes("a.game", "game tictactoe; xfail against; b2; expect illegal b2"));
    assert_eq!(
        (report.status(), report.faults()[0].code()),
        (Status::Invalid, FaultCode::NoAnswer),
        "{report}"
    );
    let hunt = interpreter.hunt("connect4".parse().unwrap(), 10, 0).unwrap();
    assert_eq!((hunt.status(), hunt.scenario()), (Status::Invalid, None), "{hunt}");
}

#[test]
fn unsupported_is_no_refusal_of_an_illegal_move() {
    let program = Spoilt(|_, ending| ending.map_err(|_| Declined::Unsupported("no such square".to_owned())));
    let interpreter = Interpreter::new().against(program).skip_unsupported();
    let report = interpreter.check(Input::bytes("a.game", "game tictactoe; b2; expect illegal d4 off-board"));
    assert!(report.faults()[0].message().contains("answered `unsupported` to the illegal move"), "{report}");
    assert_eq!(interpreter.hunt("tictactoe".parse().unwrap(), 100, 0).unwrap().status(), Status::Failed);
}

#[test]
fn a_legal_move_was_not_asked_if_nothing_after_it_is_shown() {
    let interpreter = Interpreter::new().against(Spoilt(|states, ending| {
        states[1..].fill(Seen::default());
        ending
    }));
    let report = interpreter.check(Input::bytes("a.game", "game tictactoe; b2; expect legal a1"));
    assert_eq!((report.status(), report.tally().claims_asked()), (Status::Ok, 0), "{report}");
}

#[test]
fn xfail_against_does_not_excuse_a_claim_that_is_false_in_itself() {
    assert_eq!(check(&[], "game tictactoe; xfail against; expect count 9-9").status(), Status::Failed);
}
