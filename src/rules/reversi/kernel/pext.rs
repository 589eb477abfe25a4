//! Flips by looking each line up, which gives its answer sooner than the vectors do.

use std::arch::x86_64::{__cpuid, _pdep_u64, _pext_u64};

use super::RAYS;

/// For one place in a line of eight, by a set of the line's squares.
struct LineTables {
    /// By the empty squares, the discs that reach the place unbroken.
    runs: [u8; 256],
    /// What lies between the place and the mover's nearest disc on each side.
    flips: [u8; 256],
    counts: [u8; 256],
}

static PLACES: [LineTables; 8] = {
    let mut places = [const { LineTables { runs: [0; 256], flips: [0; 256], counts: [0; 256] } }; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let place = index / 256;
        let set = index % 256;
        places[place].runs[set] = beside(place as u32, !(set as u8), true);
        places[place].flips[set] = beside(place as u32, !(set as u8), false);
        places[place].counts[set] = places[place].flips[set].count_ones() as u8;
        index += 1;
    }
    places
};

/// The squares of `set` that reach `place` unbroken. A run up to the line's end counts only if it `may_end` there.
const fn beside(place: u32, set: u8, may_end: bool) -> u8 {
    let up = (set >> place >> 1).trailing_ones();
    let down = (set << (7 - place) << 1).leading_ones();
    let up = if may_end || place + up < 7 { up } else { 0 };
    let down = if may_end || down < place { down } else { 0 };
    (((1_u32 << up) - 1) << (place + 1) | ((1 << down) - 1) << (place - down)) as u8
}

/// The four lines through a square, and its place in each.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Lines([(u64, &'static LineTables); 4]);

static LINES: [Lines; 64] = {
    let mut lines = [Lines([(0, &PLACES[0]); 4]); 64];
    let mut index = 0;
    while index < 64 * 4 {
        let square = index / 4;
        let axis = index % 4;
        let up = RAYS[square].up[axis];
        let down = RAYS[square].down[axis];
        lines[square].0[axis] = (up | down | 1 << square, &PLACES[down.count_ones() as usize]);
        index += 1;
    }
    lines
};

/// AMD's processors before Zen 3, and Hygon's, take hundreds of cycles over these instructions.
pub(super) fn is_fast() -> bool {
    const INTEL: u32 = u32::from_le_bytes(*b"Genu");
    const ZEN_3: u32 = 0x19;
    let version = __cpuid(1).eax;
    __cpuid(0).ebx == INTEL || (version >> 8 & 0xf) + (version >> 20 & 0xff) >= ZEN_3
}

/// The empty squares are known ahead of the last move's flips, so half of the work need not wait for those.
#[inline]
#[target_feature(enable = "bmi2")]
#[allow(unsafe_code)]
pub(super) fn flips(own: u64, open: u64, square: u32) -> u64 {
    let [across, down, falling, rising] = &LINES[square as usize % 64].0;
    let along = |&(line, place): &(u64, &LineTables)| {
        // SAFETY: a line has at most eight squares, so what is taken from it is less than 256.
        let run = unsafe { *place.runs.get_unchecked(_pext_u64(open, line) as usize) };
        _pdep_u64(place.flips[(_pext_u64(own, line) & u64::from(run)) as usize].into(), line)
    };
    // These instructions queue for one unit, and a row can do without them.
    let row = square & 56;
    let place = across.1;
    let run = place.runs[usize::from((open >> row) as u8)];
    let across = u64::from(place.flips[usize::from((own >> row) as u8 & run)]) << row;
    (across | along(down)) ^ (along(falling) | along(rising))
}

#[inline]
#[target_feature(enable = "bmi2")]
#[allow(unsafe_code)]
pub(super) fn last_flip_count(own: u64, square: u32) -> u32 {
    let [across, down, falling, rising] = &LINES[square as usize % 64].0;
    // SAFETY: as in `flips`.
    let along = |&(line, place): &(u64, &LineTables)| unsafe {
        *place.counts.get_unchecked(_pext_u64(own, line) as usize)
    };
    let across = across.1.counts[usize::from((own >> (square & 56)) as u8)];
    u32::from(across) + u32::from(along(down)) + u32::from(along(falling)) + u32::from(along(rising))
}
