//! The library, used as another crate would.

use plyscript::{FaultCode, Format, Illegal, Interpreter, Move, Outcome, Player, Rules, Script, Status};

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
    Interpreter::new().rules(rules).for_each_in("a", b"1212121", Format::Transcript, |game| {
        outcomes.push(game.unwrap().1.position().outcome());
    });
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
