//! Makes the weights of Reversi's network from nothing but the rules, by self-play.
//!
//! `train_reversi SEED ROUNDS FILE` writes the same file on every run. docs/solver.md gives the command that
//! made the one in `src/search/reversi/network/`.

#[cfg(target_arch = "x86_64")]
#[path = "../../src/search/reversi/network/avx2.rs"]
mod avx2;
mod board;
#[path = "../../src/search/reversi/network/inputs.rs"]
mod inputs;
#[path = "../../src/search/reversi/network/layers.rs"]
mod layers;
mod model;
mod self_play;

use std::num::NonZeroUsize;

use plyscript::Interpreter;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::Rng;

use crate::layers::Network;
use crate::model::Model;
use crate::self_play::{Sample, SelfPlay};

const GAMES_A_ROUND: u32 = 2000;
/// Each round learns from so many old samples for each new one.
const LESSONS_A_SAMPLE: usize = 4;
/// The samples of so many of the latest rounds are kept, but never those of the first half of the training.
const ROUNDS_REMEMBERED: usize = 300;
/// The steps shrink to nothing over this last share of the rounds.
const COOLING_SHARE: f32 = 0.25;

struct Random(Pcg32);

impl Random {
    fn below(&mut self, count: u32) -> u32 {
        ((u64::from(self.0.next_u32()) * u64::from(count)) >> 32) as u32
    }

    fn fraction(&mut self) -> f32 {
        self.below(1 << 24) as f32 / (1 << 24) as f32
    }
}

/// The depth of the searches in a round, and the empty squares from which its games are solved. Many quick
/// games teach more than a few careful ones, as long as the network knows little.
fn effort_in(round: u32) -> (u32, u32) {
    match round {
        ..60 => (1, 10),
        60..400 => (2, 12),
        400..800 => (3, 13),
        800.. => (4, 14),
    }
}

/// After each round, `progress` gets its number, its mean error in discs, and the weights so far.
fn train(seed: u64, rounds: u32, games: u32, mut progress: impl FnMut(u32, f32, &[u8])) -> Vec<u8> {
    let mut random = Random(Pcg32::new(seed, 0));
    let mut model = Model::new(&mut random);
    let mut weights = model.finish_round();
    let solver = Interpreter::new().threads(NonZeroUsize::MIN).no_time_limit();
    let mut remembered: Vec<Vec<Sample>> = Vec::new();
    for round in 0..rounds {
        let network = &Network::from_bytes(&weights);
        let (depth, solved_empties) = effort_in(round);
        let mut play = SelfPlay {
            network,
            solver: &solver,
            random: &mut random,
            depth,
            solved_empties,
            samples: Vec::new(),
        };
        for _ in 0..games {
            play.play_game();
        }
        let lessons = LESSONS_A_SAMPLE * play.samples.len();
        remembered.insert(0, play.samples);
        remembered.truncate(ROUNDS_REMEMBERED.min(1 + round as usize / 2));

        // Drawing the samples first lets the processor fetch many of them at once.
        let mut draw = || {
            let samples = &remembered[random.below(remembered.len() as u32) as usize];
            samples[random.below(samples.len() as u32) as usize]
        };
        let drawn: Vec<Sample> = (0..lessons).map(|_| draw()).collect();
        let heat = ((rounds - round) as f32 / (COOLING_SHARE * rounds as f32)).min(1.0);
        let mut errors = 0.0;
        for (lesson, Sample { board, score }) in drawn.into_iter().enumerate() {
            let board = if lesson % 2 == 0 { board } else { board.mirrored() };
            errors += f64::from(model.learn(&board.inputs(), score, heat).abs());
        }
        weights = model.finish_round();
        progress(round + 1, (errors / lessons as f64) as f32, &weights);
    }
    weights
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [seed, rounds, file] = &arguments[..] else {
        return Err("usage: train_reversi SEED ROUNDS FILE".into());
    };
    let show = |round, error, _: &[u8]| eprintln!("round {round}: mean error {error:.2} discs");
    Ok(std::fs::write(file, train(seed.parse()?, rounds.parse()?, GAMES_A_ROUND, show))?)
}
