//! Prints Connect Four's book, proved anew: see `docs/solver.md`. Nothing in it is random.

/// Less gives the same book, more slowly.
const MEMORY: usize = 8 << 30;

fn main() {
    plyscript::make_connect_four_book(MEMORY, |line| println!("{line}"));
}
