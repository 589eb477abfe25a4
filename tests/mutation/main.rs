//! Valid files of each format, damaged at random: none may panic, hang or misplace a fault.

mod harness;

use plyscript::{Format, Script};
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

fn seed(format: Format) -> Vec<u8> {
    std::fs::read(format!("tests/mutation/seeds/{format}")).unwrap()
}

fn exercise_damaged(format: Option<Format>, seed: &[u8], cases: u32) {
    let config =
        Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let outcome = TestRunner::new(config).run(&prop::collection::vec(damage(), 0..5), |damages| {
        harness::exercise(format, &damaged(seed.to_vec(), &damages));
        Ok(())
    });
    assert!(outcome.is_ok(), "{format:?}: {outcome:?}");
}

#[test]
fn damaged_files_get_located_faults() {
    Format::all().for_each(|format| exercise_damaged(Some(format), &seed(format), 600));
}

#[test]
fn so_do_those_whose_format_is_detected() {
    Format::all().for_each(|format| exercise_damaged(None, &seed(format), 200));
}

#[test]
fn and_damaged_containers() {
    for container in ["gzip", "bzip2", "zip", "tar"] {
        let bytes = std::fs::read(format!("tests/mutation/seeds/{container}")).unwrap();
        assert!(Script::from_reader(container, &bytes[..]).unwrap().games().len() > 1);
        exercise_damaged(None, &bytes, 1000);
    }
}
