//! Bugs that are planted in a small implementation of the rules, which `hunt` and `check` must find.

mod claims;
mod naive;

use plyscript::{
    Declined, FaultCode, Hunt, HuntOptions, Implementation, Input, Interpreter, Move, Position, Script, Seen,
    Status,
};

use naive::{AXES, Bug, Naive};

const SEEDS: std::ops::Range<u64> = 0..10;

fn hunt(program: Naive, rules: &str, adjust: impl FnOnce(&mut HuntOptions)) -> Hunt {
    let mut options = HuntOptions::default();
    adjust(&mut options);
    Interpreter::new().against(program).hunt_with(rules.parse().unwrap(), &options, drop).unwrap()
}

fn status_against(bugs: &[Bug], scenario: &str) -> Status {
    Interpreter::new().against(Naive::with(bugs)).check(Input::bytes("scenario", scenario)).status()
}

/// The scenario, which a right program must pass and one with the bug must fail.
#[track_caller]
fn pinned(hunt: &Hunt, bug: Bug) -> &str {
    let scenario = hunt.scenario().unwrap_or_else(|| panic!("{bug:?} was missed: {hunt}"));
    assert_eq!(
        [status_against(&[], scenario), status_against(&[bug], scenario)],
        [Status::Ok, Status::Failed],
        "{bug:?}: {scenario}"
    );
    assert_eq!(hunt.faults()[0].code(), FaultCode::Disagreement, "{scenario}");
    scenario
}

fn length_of(scenario: &str) -> usize {
    Interpreter::new().replay(&Script::parse(scenario).unwrap().games()[0]).moves().len()
}

/// Gives the length of the scenario.
fn pin(rules: &str, bug: Bug) -> usize {
    length_of(pinned(&hunt(Naive::with(&[bug]), rules, |_| {}), bug))
}

#[test]
fn a_right_program_gets_no_report() {
    for (rules, covered) in [
        ("tictactoe", "winning lines 8,"),
        ("connect4", "winning lines 69,"),
        ("gomoku", "winning lines 572,"),
        ("gomoku 9 exact", "winning lines 140,"),
        ("renju", "double threes that are no foul"),
        ("reversi", "wipe-outs 2"),
        ("reversi 6x4", "wipe-outs 2"),
    ] {
        let hunt =
            Interpreter::new().against(Naive::default()).hunt(rules.parse().unwrap(), 1000, 0).unwrap();
        assert!(hunt.status() == Status::Ok && hunt.to_string().contains(covered), "{rules}: {hunt}");
    }
}

#[test]
fn a_missed_line_is_pinned_in_few_moves() {
    assert!(pin("tictactoe", Bug::MissedLine((0, 2), (1, -1))) <= 6);
    assert!(pin("gomoku", Bug::MissedLine((10, 14), (1, -1))) <= 10);
    assert!(pin("connect4", Bug::MissedLine((5, 3), (0, 1))) <= 8);
    assert!(pin("connect4", Bug::MissedLine((0, 0), (0, 1))) >= 24);
}

#[test]
fn the_ends_of_line_games_are_pinned() {
    for (rules, cells) in [("tictactoe", 9), ("connect4", 42), ("gomoku", 225)] {
        assert_eq!([pin(rules, Bug::LastCellIsADraw), pin(rules, Bug::DrawIsAWin)], [cells; 2]);
    }
    for rules in ["gomoku", "gomoku 15 exact"] {
        assert!(pin(rules, Bug::OverlineMisjudged) <= 12);
    }
}

#[test]
fn the_fouls_and_passes_of_renju_are_pinned() {
    for bug in [Bug::FalseThreeCounts, Bug::FoursInOneLineAreOne, Bug::FoulBeatsFive, Bug::BrokenThreeMissed]
    {
        assert!((9..=27).contains(&pin("renju", bug)), "{bug:?}");
    }
    assert_eq!(pin("renju", Bug::PassesGoOn), 2);
}

#[test]
fn the_ends_of_reversi_are_pinned() {
    assert!(pin("reversi", Bug::PassEnds) < 30 && pin("reversi", Bug::WipeOutGoesOn) < 30);
    assert!(pin("reversi", Bug::DrawIsAWin) > 30);
}

#[test]
fn the_longest_flip_is_pinned_in_each_direction() {
    for step in AXES.into_iter().flat_map(|(down, right)| [(down, right), (-down, -right)]) {
        assert!(pin("reversi", Bug::LongestFlipMissed(step)) > 6);
    }
}

#[test]
fn each_sort_of_illegal_move_that_is_accepted_is_pinned() {
    for (rules, bug, reason, most_moves) in [
        ("tictactoe", Bug::AcceptsOccupied, "occupied", 1),
        ("tictactoe", Bug::WrapsAround, "off-board", 1),
        ("tictactoe", Bug::PlaysOn, "game-over", 6),
        ("connect4", Bug::AcceptsFloating, "floating", 1),
        ("connect4", Bug::AcceptsFullColumn, "column-full", 12),
        ("reversi 6", Bug::AcceptsOccupied, "occupied", 4),
        ("reversi 6", Bug::AcceptsNoFlips, "no-flips", 1),
        ("reversi 6", Bug::AcceptsAnyPass, "must-move", 1),
        ("reversi 6", Bug::WrapsAround, "off-board", 8),
        ("reversi", Bug::FlipsFromOutside, "off-board", 14),
    ] {
        for seed in SEEDS {
            let hunt = hunt(Naive::with(&[bug]), rules, |options| options.seed = seed);
            let scenario = pinned(&hunt, bug);
            assert!(
                scenario.ends_with(&format!(" {reason}\n")) && length_of(scenario) <= most_moves,
                "{scenario}"
            );
            assert!(hunt.faults()[0].help().unwrap().contains("--skip illegal"));
        }
    }
}

#[test]
fn a_right_program_gets_no_false_alarm_whatever_the_seed() {
    for seed in SEEDS {
        let mut program = Naive::default();
        program.passes_by_itself = seed % 2 == 0;
        program.lists_no_moves = seed % 3 == 0;
        for rules in ["reversi 6x4", "tictactoe", "connect4 5x4"] {
            let hunt = hunt(program.clone(), rules, |options| {
                options.seed = seed;
                options.vary = seed < 2;
            });
            assert_eq!(hunt.status(), Status::Ok, "{rules}, seed {seed}: {hunt}{:?}", hunt.faults());
        }
    }
}

#[test]
fn a_program_that_checks_nothing_passes_if_illegal_moves_are_skipped() {
    let careless =
        Interpreter::new().against(Naive::with(&[Bug::AcceptsOccupied, Bug::PlaysOn])).skip_illegal();
    let hunt = careless.hunt("tictactoe".parse().unwrap(), 1000, 0).unwrap();
    assert!(hunt.status() == Status::Ok && !hunt.to_string().contains("illegal"), "{hunt}");
}

#[test]
fn a_wrong_score_is_pinned() {
    for seed in SEEDS {
        let hunt = hunt(Naive::with(&[Bug::PlainScore]), "reversi 6", |options| options.seed = seed);
        assert!(pinned(&hunt, Bug::PlainScore).contains("the score is wrong"));
    }
}

#[test]
fn other_sizes_and_set_ups_are_tried_only_when_asked_for() {
    for (bug, shown_by) in [(Bug::AssumesSquare, "game tictactoe 4x3"), (Bug::IgnoresTurn, "} turn O")] {
        for seed in SEEDS {
            let hunt = |vary| {
                hunt(Naive::with(&[bug]), "tictactoe", |options| {
                    options.seed = seed;
                    options.vary = vary;
                })
            };
            assert_eq!(hunt(false).status(), Status::Ok);
            assert!(pinned(&hunt(true), bug).contains(shown_by));
        }
    }
}

#[test]
fn state_that_is_shared_between_games_is_pinned_with_the_earlier_game() {
    for seed in SEEDS {
        let hunt = hunt(Naive::with(&[Bug::KeepsWinner]), "tictactoe", |options| options.seed = seed);
        assert!(pinned(&hunt, Bug::KeepsWinner).contains("earlier game 1"));
    }
}

#[test]
fn each_hunt_goes_on_to_the_next_bug() {
    for (rules, bugs) in [
        ("tictactoe", [Bug::MissedDirection((1, -1)), Bug::DrawIsAWin]),
        ("tictactoe", [Bug::MissedDirection((0, 1)), Bug::LastCellIsADraw]),
        ("tictactoe", [Bug::AcceptsOccupied, Bug::PlaysOn]),
        ("reversi 6x4", [Bug::PlainScore, Bug::AcceptsAnyPass]),
    ] {
        for seed in SEEDS {
            let mut known = Vec::new();
            let mut unfound = bugs.to_vec();
            for round in 0..3 {
                let hunt = hunt(Naive::with(&bugs), rules, |options| {
                    options.seed = seed;
                    options.known = known.clone();
                });
                assert_eq!(
                    hunt.scenario().is_some(),
                    round < 2,
                    "{bugs:?}, seed {seed}: {hunt}{:?}",
                    hunt.faults()
                );
                let Some(scenario) = hunt.scenario() else { continue };
                let shown =
                    unfound.iter().position(|&bug| status_against(&[bug], scenario) == Status::Failed);
                unfound.remove(shown.unwrap_or_else(|| panic!("{unfound:?} are not in {scenario}")));
                known.extend_from_slice(Script::parse(scenario).unwrap().games());
            }
        }
    }
}

/// Passes the answers of a right program through a function.
struct Altered(fn(&mut Vec<Seen>));

impl Implementation for Altered {
    fn play(&self, start: &Position, moves: &[Move], states: &mut Vec<Seen>) -> Result<(), Declined> {
        let ending = Naive::default().play(start, moves, states);
        self.0(states);
        ending
    }
}

fn hunt_altered(alter: fn(&mut Vec<Seen>)) -> Hunt {
    Interpreter::new().against(Altered(alter)).hunt("tictactoe".parse().unwrap(), 1000, 0).unwrap()
}

#[test]
fn only_what_was_compared_counts_as_covered() {
    let only_the_start = hunt_altered(|states| states[1..].fill(Seen::default()));
    assert_eq!(only_the_start.status(), Status::Undecided);
    assert!(!only_the_start.to_string().contains("cases that agreed"), "{only_the_start}");
    let no_winner = hunt_altered(|states| states.iter_mut().for_each(|seen| seen.outcome = None)).to_string();
    assert!(
        no_winner.contains("agreed: winning lines 8\n")
            && no_winner.ends_with("wins on the last square, draws"),
        "{no_winner}"
    );
}

#[test]
fn a_panic_is_a_bug_unless_there_is_never_an_answer() {
    let hunt = hunt_altered(|states| assert!(states.len() < 3, "oh dear"));
    assert_eq!(
        (hunt.status(), hunt.faults()[0].message()),
        (Status::Failed, "your program panicked: oh dear")
    );
    assert_eq!(length_of(hunt.scenario().unwrap()), 2);
    let hunt = hunt_altered(|_| panic!("oh dear"));
    assert_eq!((hunt.status(), hunt.scenario()), (Status::Invalid, None));
}

#[test]
fn a_pass_is_tried_in_games_without_passes_and_a_known_kind_is_said_to_be_kept_back() {
    let careless = || Naive::with(&[Bug::AcceptsAnyPass]);
    let first = hunt(careless(), "tictactoe", |_| {});
    let known = Script::parse(pinned(&first, Bug::AcceptsAnyPass)).unwrap().games().to_vec();
    let second = hunt(careless(), "tictactoe", |options| options.known = known).to_string();
    assert!(
        second.starts_with("no new disagreement") && second.contains("not sent, as the file shows"),
        "{second}"
    );
}
