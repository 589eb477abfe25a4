//! The library, used as another crate would.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use plyscript::{
    Conversion, FaultCode, Format, Illegal, Input, Interpreter, Move, Notice, Outcome, Output, Player,
    Position, Rules, Script, Status, Value,
};

#[test]
fn every_state_can_be_looked_at() {
    let script = Script::parse("game reversi \"Pass\"; tag black Ada; d3 c3 b3 b2 f5 a3 a1 c1 e3").unwrap();
    let game = &script.games()[0];
    assert_eq!((game.title(), game.tag("black")), (Some("Pass"), Some("Ada")));
    let replay = Interpreter::new().replay(game);
    assert_eq!((replay.status(), replay.moves()[8]), (Status::Ok, Move::Pass));
    let discs: Vec<u32> =
        replay.positions().map(|position| position.count(Player::X) + position.count(Player::O)).collect();
    assert_eq!(discs, [4, 5, 6, 7, 8, 9, 10, 11, 12, 12, 13]);
    assert_eq!(replay.positions().last(), Some(replay.position()));
}

#[test]
fn faults_are_typed_and_located() {
    let invalid = Script::parse("game reversi\ngame chess").unwrap_err();
    assert_eq!((invalid.code(), invalid.game(), invalid.line()), (FaultCode::BadGame, 2, Some(2)));
    let script = Script::from_bytes("club.txt", b"f5\nf5a1", Format::Transcript).unwrap();
    let replay = Interpreter::new().replay(&script.games()[1]);
    let fault = &replay.faults()[0];
    assert_eq!(fault.illegal(), Some(Illegal::NoFlips));
    assert!(fault.to_string().starts_with("club.txt:2:3: no-flips: "), "{fault}");
    assert!(fault.diagnostic().contains("f5a1"));
}

#[test]
fn a_folder_passes_only_if_it_has_games_and_all_hold() {
    assert!(Interpreter::new().skip_engine().check("games/scenarios").passed());
    assert_eq!(Interpreter::new().check("games/scenarios/engine").status(), Status::Undecided);
    assert_eq!(Interpreter::new().check("no/such/folder").status(), Status::Invalid);
    assert_eq!(Interpreter::new().check("grammar").status(), Status::Invalid);
}

#[test]
fn an_archive_streams_in_order() {
    let mut numbers = Vec::new();
    Interpreter::new().for_each("games/examples/tour.game", |game| numbers.push(game.unwrap().0.number()));
    assert_eq!(numbers, [1, 2, 3, 4, 5]);
}

#[test]
fn rules_parse_as_they_print_and_apply_to_transcripts() {
    let rules: Rules = "connect4 6x5".parse().unwrap();
    assert_eq!(rules.to_string().parse::<Rules>().unwrap(), rules);
    let mut outcomes = Vec::new();
    Interpreter::new().rules(rules).for_each(
        Input::bytes("a", b"1212121").format(Format::Transcript),
        |game| {
            outcomes.push(game.unwrap().1.position().outcome());
        },
    );
    assert_eq!(outcomes, [Some(Outcome::Won(Player::X))]);
    let fault = "reversi 3".parse::<Rules>().unwrap_err();
    assert_eq!((fault.code(), fault.column()), (FaultCode::BadGame, Some(9)));
    assert_eq!("".parse::<Rules>().unwrap_err().code(), FaultCode::Syntax);
}

#[test]
fn the_types_can_be_shared_between_threads() {
    let (interpreter, script) = (Interpreter::new(), Script::parse("game reversi; f5 a1").unwrap());
    let replay = std::thread::scope(|scope| scope.spawn(|| interpreter.replay(&script.games()[0])).join());
    assert_eq!(replay.unwrap().status(), Status::Failed);
}

fn position(rules: &str, moves: &str) -> Position {
    let script = Script::parse(&format!("game {rules}; {moves}")).unwrap();
    Interpreter::new().replay(&script.games()[0]).position()
}

fn one_thread() -> Interpreter {
    Interpreter::new().threads(NonZeroUsize::MIN)
}

#[test]
fn later_calls_reuse_the_tables() {
    let (interpreter, ending) = (one_thread(), position("reversi", "auto random random for 42 seed 3"));
    let script = format!(
        "game reversi; auto random random for 42 seed 3; expect value {}",
        one_thread().solve(&ending).value().unwrap()
    );
    assert!(interpreter.check(Input::bytes("a", &script)).passed());
    let (warm, cold) = (interpreter.clone().solve(&ending), one_thread().solve(&ending));
    assert_eq!(warm.value(), cold.value());
    assert!(warm.nodes() * 2 < cold.nodes(), "{} and {}", warm.nodes(), cold.nodes());
}

#[test]
fn stopping_early_leaves_the_rest_unread_and_the_interpreter_usable() {
    struct Endless;
    impl std::io::Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            std::io::Read::read(&mut &b"f5\n"[..], buffer)
        }
    }
    for interpreter in [one_thread(), Interpreter::new().threads(NonZeroUsize::new(3).unwrap())] {
        let third = interpreter.try_for_each(Input::reader("endless", Endless), |game| {
            match game.unwrap().0.number() {
                3 => ControlFlow::Break(3),
                _ => ControlFlow::Continue(()),
            }
        });
        assert_eq!(third, ControlFlow::Break(3));
        let mut games = 0;
        interpreter.for_each(Input::reader("endless", Endless), |_| {
            games += 1;
            interpreter.canceller().cancel();
        });
        assert_eq!((games, interpreter.check("games/examples").status()), (1, Status::Undecided));
        let converted = interpreter.convert(
            "games/examples",
            &Conversion::to(Format::Script),
            Output::writer(Vec::new()),
            drop,
        );
        assert!(converted.unwrap_err().to_string().contains("cancelled"));
        interpreter.canceller().reset();
        assert!(interpreter.check("games/examples").passed());
    }
}

#[test]
fn a_node_limit_leaves_questions_open_and_says_so() {
    let interpreter = one_thread().node_limit(10_000);
    let solution = interpreter.solve(&position("reversi", ""));
    assert_eq!((solution.value(), solution.bounds()), (None, (Value::Margin(-64), Value::Margin(64))));
    let report = interpreter.check(Input::bytes("a", "game connect4 8x6; expect value win"));
    assert!(
        report.status() == Status::Undecided && report.faults()[0].message().contains("node limit"),
        "{report}"
    );
}

#[test]
fn a_conversion_with_a_fault_writes_nothing_and_tells_why() {
    let (mut written, mut faults) = (Vec::new(), Vec::new());
    let keep = |notice| {
        if let Notice::Fault(fault) = notice {
            faults.push((fault.game(), fault.code()));
        }
    };
    let input = Input::bytes("a", "game reversi; f5\ngame reversi; a1\ngame gomoku");
    let report = Interpreter::new()
        .convert(input, &Conversion::to(Format::Pgn), Output::writer(&mut written), keep)
        .unwrap();
    assert_eq!((report.written(), report.status(), written.len()), (0, Status::Invalid, 0));
    assert_eq!(faults, [(2, FaultCode::Illegal(Illegal::NoFlips)), (3, FaultCode::Unwritable)]);
}

#[test]
fn a_position_survives_as_a_game() {
    let games = [
        ("reversi 5 anti", "auto random random"),
        ("connect4", "1212121"),
        ("gomoku 9x4 exact", "a1; X resigns"),
    ];
    for (rules, moves) in games {
        let end = position(rules, moves);
        assert_eq!(Interpreter::new().replay(&end.into()).position(), end);
    }
}

#[test]
fn a_game_that_cannot_reach_its_end_is_no_puzzle() {
    let script = Script::parse("game tictactoe; expect over; a1 a1").unwrap();
    let judge = |interpreter: Interpreter| {
        let replay = interpreter.replay(&script.games()[0]);
        assert!(replay.svg(Default::default()).starts_with("<svg"));
        interpreter.judge_puzzle(&replay, &Default::default()).unwrap_err().code()
    };
    assert_eq!(judge(Interpreter::new()), FaultCode::Illegal(Illegal::Occupied));
    assert_eq!(judge(Interpreter::new().with_claim("score 1-0").unwrap()), FaultCode::BadClaim);
}

#[test]
fn a_failed_claim_offers_its_edit() {
    let text = "game reversi\ngame reversi; f5; expect count 0-0";
    let edits = Interpreter::new().check(Input::bytes("a", text)).faults()[0].edits();
    assert_eq!(
        (&text[edits[0].range.start as usize..edits[0].range.end as usize], edits[0].text.as_str()),
        ("0-0", "4-1")
    );
}

#[test]
fn the_types_of_the_first_release_keep_their_traits() {
    fn shareable<
        T: Send + Sync + Unpin + std::panic::UnwindSafe + std::panic::RefUnwindSafe + std::fmt::Debug,
    >() {
    }
    shareable::<(Interpreter, Script, plyscript::Game, plyscript::Replay, plyscript::Report, plyscript::Fault)>(
    );
    let check: fn(&Interpreter, &'static str) -> plyscript::Report = Interpreter::check;
    assert!(check(&Interpreter::new(), "games/examples").passed());
}

#[test]
fn a_scan_counts_a_game_under_the_status_that_it_is_given_though_it_was_not_run() {
    let input = Input::bytes("a.game", "game reversi\ngame chess");
    let work = |_: &mut plyscript::Visit, _: &mut ()| Some(Status::Failed);
    let tally = Interpreter::new().scan(input, work, drop, std::ops::ControlFlow::Continue).unwrap();
    assert_eq!((tally.games, tally.failed, tally.invalid), (2, 1, 1));
}

#[test]
fn a_marker_offers_no_fix_for_text_that_has_gone() {
    let markers = plyscript::editor::Markers::quick("game reversi; expct over");
    assert_eq!(markers.all[0].fixes(""), []);
}
