//! The small neural network that guesses the final margin of the usual game. `benches/train_reversi` makes
//! its weights.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod inputs;
mod layers;

use std::sync::LazyLock;

pub(super) use inputs::Inputs;
pub(super) use layers::Network;

/// No row of weights then straddles two lines of the processor's cache.
#[repr(align(64))]
struct Aligned<Bytes: ?Sized>(Bytes);

static WEIGHTS: &Aligned<[u8]> = &Aligned(*include_bytes!("weights.bin"));

pub(super) static TRAINED: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(&WEIGHTS.0));
