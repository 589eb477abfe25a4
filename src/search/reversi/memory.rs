//! The solver's memory, which is claimed only when needed and never cleared between questions.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::sync::{Mutex, OnceLock, PoisonError};

use super::cache::Cache;
use super::game::Game;
use super::table::{Bucket, Table};
use crate::search::pages::Pages;

/// One thread's caches.
pub(super) struct Scratch {
    /// The squares and the aim of the game that filled them.
    rules: (u64, bool),
    pub endings: Cache,
    pub guesses: Cache,
}

#[derive(derive_more::Debug)]
#[debug("Memory of {table_bytes} bytes")]
pub(in crate::search) struct Memory {
    table_bytes: usize,
    buckets: OnceLock<Pages<Bucket>>,
    buckets_in_use: AtomicUsize,
    /// How many questions have used the table.
    age: AtomicU32,
    idle_scratch: Mutex<Vec<Scratch>>,
}

impl Memory {
    pub fn new(table_bytes: usize) -> Memory {
        Memory {
            table_bytes,
            buckets: OnceLock::new(),
            buckets_in_use: 1.into(),
            age: 0.into(),
            idle_scratch: Mutex::default(),
        }
    }

    /// The table for a new question. Easy ones keep to its start, so the rest is never paged in.
    pub(super) fn table(&self, game: impl Game, empties: u32) -> Table<'_> {
        let buckets = self.buckets.get_or_init(|| Pages::zeroed(self.table_bytes / size_of::<Bucket>(), 1));
        let wanted = 1 << (empties as i32 - 4).clamp(12, 30);
        let in_use = self.buckets_in_use.fetch_max(wanted, Relaxed).max(wanted);
        Table::new(&buckets[..in_use.min(buckets.len())], game, self.age.fetch_add(1, Relaxed))
    }

    pub(super) fn with_scratch<T>(&self, game: impl Game, work: impl FnOnce(&mut Scratch) -> T) -> T {
        let idle = || self.idle_scratch.lock().unwrap_or_else(PoisonError::into_inner);
        let rules = (game.squares(), game.is_anti());
        let reused = idle().pop().filter(|scratch| scratch.rules == rules);
        let mut scratch =
            reused.unwrap_or_else(|| Scratch { rules, endings: Cache::new(), guesses: Cache::new() });
        let result = work(&mut scratch);
        idle().push(scratch);
        result
    }
}
