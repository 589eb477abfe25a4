//! The transposition table of the solvers whose boards are too big to be their own keys.

use std::sync::LazyLock;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use super::Bounds;
use super::pages::{Pages, prefetch};
use crate::rules::{MAX_SIDE, Player, Rules};

/// A Zobrist key: the exclusive or of a random number for each fact. A hit compares 90 of its
/// bits beyond those that chose the bucket, so a chance match is out of any machine's reach.
pub(super) type Key = u128;

/// Enough for the largest board with a border round it.
const CELLS: usize = (MAX_SIDE as usize + 2).pow(2);

pub(super) struct Zobrist {
    pieces: [[Key; 2]; CELLS],
    movers: [Key; 2],
    attackers: [Key; 2],
    questions: [Key; 3],
}

/// What an entry answers, where that is not the game's own value.
#[derive(Clone, Copy)]
pub(super) enum Question {
    Fours,
    Threats,
    QuietThreats,
}

pub(super) static ZOBRIST: LazyLock<Zobrist> = LazyLock::new(|| {
    let mut random = Pcg64::seed_from_u64(0);
    let mut pair = || [(); 2].map(|()| next_key(&mut random));
    Zobrist {
        pieces: std::array::from_fn(|_| pair()),
        movers: pair(),
        attackers: pair(),
        questions: [(); 3].map(|()| next_key(&mut random)),
    }
});

fn next_key(random: &mut Pcg64) -> Key {
    Key::from(random.next_u64()) << 64 | Key::from(random.next_u64())
}

impl Zobrist {
    pub fn rules(rules: Rules) -> Key {
        let mut random = Pcg64::seed_from_u64(0);
        // Each byte of the name picks the stream that the next one starts from.
        for byte in rules.to_string().bytes() {
            random = Pcg64::new(next_key(&mut random), byte.into());
        }
        next_key(&mut random)
    }

    pub fn piece(&self, cell: usize, owner: Player) -> Key {
        self.pieces[cell][owner.index()]
    }

    pub fn mover(&self, mover: Player) -> Key {
        self.movers[mover.index()]
    }

    pub fn attacker(&self, attacker: Player) -> Key {
        self.attackers[attacker.index()]
    }

    pub fn question(&self, question: Question) -> Key {
        self.questions[question as usize]
    }
}

/// Shared between threads without locks. A slot's first word is stored exclusive-ored with its
/// second, so halves of two different writes match no key.
#[derive(derive_more::Debug)]
#[debug("Table of {} buckets", buckets.len())]
pub(super) struct Table {
    buckets: Pages<[[AtomicU64; 2]; 2]>,
}

const EFFORT_SHIFT: u32 = 32;
const CHECK_SHIFT: u32 = 38;

impl Table {
    /// Settles for less if the system refuses so much. The memory is untouched until it is used.
    pub fn new(bytes: usize) -> Table {
        Table { buckets: Pages::zeroed(bytes / size_of::<[u64; 4]>(), 1) }
    }

    pub fn get(&self, key: Key) -> Option<Bounds> {
        self.get_pair(key).map(|[lower, upper]| Bounds { lower: lower as i16, upper: upper as i16 })
    }

    pub fn put(&self, key: Key, bounds: Bounds, nodes: u64) {
        self.put_pair(key, [bounds.lower as u16, bounds.upper as u16], nodes);
    }

    #[inline]
    pub fn get_pair(&self, key: Key) -> Option<[u16; 2]> {
        let data = self.bucket(key).iter().find_map(|slot| read(slot, key))?;
        Some([data as u16, (data >> 16) as u16])
    }

    /// A bucket keeps its costliest result and its newest.
    #[inline]
    pub fn put_pair(&self, key: Key, pair: [u16; 2], nodes: u64) {
        let effort = u64::from((nodes | 1).ilog2());
        let [costliest, newest] = self.bucket(key);
        let displaces = effort >= costliest[1].load(Relaxed) >> EFFORT_SHIFT & 63;
        let slot = if displaces || read(costliest, key).is_some() { costliest } else { newest };
        let data = check_bits(key) << CHECK_SHIFT
            | effort << EFFORT_SHIFT
            | u64::from(pair[1]) << 16
            | u64::from(pair[0]);
        slot[0].store((key >> 64) as u64 ^ data, Relaxed);
        slot[1].store(data, Relaxed);
    }

    /// Starts fetching a key's bucket from memory.
    #[inline]
    pub fn prefetch(&self, key: Key) {
        prefetch(self.bucket(key));
    }

    fn bucket(&self, key: Key) -> &[[AtomicU64; 2]; 2] {
        &self.buckets[((u128::from(key as u32) * self.buckets.len() as u128) >> 32) as usize]
    }
}

fn check_bits(key: Key) -> u64 {
    key as u64 >> CHECK_SHIFT
}

fn read(slot: &[AtomicU64; 2], key: Key) -> Option<u64> {
    let data = slot[1].load(Relaxed);
    (data >> CHECK_SHIFT == check_bits(key) && slot[0].load(Relaxed) ^ data == (key >> 64) as u64)
        .then_some(data)
}
