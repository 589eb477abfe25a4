//! Valid files of each format, damaged at random: none may panic, hang or misplace a fault.

mod harness;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

#[derive(Clone, Debug)]
enum Damage {
    Insert(u8),
    Remove(usize),
    Repeat(usize),
    Cut,
}

fn damage() -> impl Strategy<Value = (Index, Damage)> {
    let byte = prop_oneof![any::<u8>(), select(&b"(){}[];:,\"\\#\r\n -09aX"[..])];
    let kinds = prop_oneof![
        6 => byte.prop_map(Damage::Insert),
        4 => (1..6usize).prop_map(Damage::Remove),
        2 => (1..40usize).prop_map(Damage::Repeat),
        1 => Just(Damage::Cut),
    ];
    (any::<Index>(), kinds)
}

fn damaged(mut bytes: Vec<u8>, damages: &[(Index, Damage)]) -> Vec<u8> {
    for (place, damage) in damages {
        let at = place.index(bytes.len() + 1);
        let reach = |length: usize| at..bytes.len().min(at + length);
        match *damage {
            Damage::Insert(byte) => bytes.insert(at, byte),
            Damage::Remove(length) => drop(bytes.drain(reach(length))),
            Damage::Repeat(length) => drop(bytes.splice(at..at, bytes[reach(length)].to_vec())),
            Damage::Cut => bytes.truncate(at),
        }
    }
    bytes
}

#[test]
fn damaged_files_get_located_faults() {
    for format in harness::FORMATS {
        let seed = std::fs::read(format!("tests/mutation/seeds/{}", format.name())).unwrap();
        let config = Config {
            cases: 600,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Config::default()
        };
        let outcome = TestRunner::new(config).run(&prop::collection::vec(damage(), 0..5), |damages| {
            harness::exercise(format, &damaged(seed.clone(), &damages));
            Ok(())
        });
        assert!(outcome.is_ok(), "{format:?}: {outcome:?}");
    }
}
