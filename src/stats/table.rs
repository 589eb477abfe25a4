//! Tables of results.

use std::fmt;
use std::ops::ControlFlow;

use super::counts::{Counter, Counts};
use super::rows::{join_spellings, sort_as_standings, sort_numbers_and_dates};
use super::words::{Columns, key_headings, short_key, stats_summary};
use super::{Grouping, StatsRow};
use crate::archive::{Input, Tally};
use crate::formats::ReadGame;
use crate::game::{Fault, GameRun, Runner};
use crate::interpreter::{Error, ErrorKind, Interpreter, Notice, Visit};
use crate::language::Status;

impl Interpreter {
    /// Counts the results of the selected games. It judges moves and results, but not a game's own
    /// claims. Faults and progress go to `notify`.
    ///
    /// ```
    /// use plyscript::{Grouping, Input, Interpreter, Selection};
    ///
    /// let selection = Selection::new().through(Interpreter::new().position("f5")?);
    /// let games = Input::bytes("club", "f5d6\nd3c5\nf5f6");
    /// let stats = Interpreter::new().select(selection).stats(games, &Grouping::Reply, drop)?;
    /// assert_eq!((stats.rows()[0].key.as_deref(), stats.rows()[0].games), (Some("d6"), 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If no game is selected, if colours or opponents are asked for with no player, or if the work is cancelled.
    pub fn stats<'a>(
        &self,
        input: impl Into<Input<'a>>,
        grouping: &Grouping,
        notify: impl FnMut(Notice),
    ) -> Result<Stats, Error> {
        let has_player = self.plan.selection.first_player().is_some();
        if matches!(grouping, Grouping::Colour | Grouping::Opponent) && !has_player {
            let kind = if matches!(grouping, Grouping::Colour) { "colour" } else { "opponent" };
            return Err(Error::new(
                ErrorKind::Usage,
                format!("a table by {kind} needs a player: give --player NAME"),
            ));
        }
        let counter = Counter::new(&self.plan.selection, grouping);
        let mut counts = Counts::default();
        let tally = self.count_results(
            input.into(),
            |game, runner, part| counter.count(game, runner, part),
            |part| counts.add(part),
            notify,
        )?;

        let mut rows = std::mem::take(&mut counts.rows).sorted();
        match grouping {
            Grouping::Player => {
                join_spellings(&mut rows);
                sort_as_standings(&mut rows);
            }
            Grouping::Opponent => join_spellings(&mut rows),
            Grouping::Tag(_) if matches!(counter.tag.as_str(), "black" | "white") => {
                join_spellings(&mut rows)
            }
            Grouping::Tag(_) => sort_numbers_and_dates(&mut rows, &counter.tag),
            Grouping::Reply | Grouping::Opening(_) | Grouping::Colour => {}
        }
        let mut total = StatsRow::default();
        rows.iter().for_each(|row| total.add(row));
        let summary = stats_summary(&counts, &tally, &rows, &counter.tag);
        let is_standings = matches!(grouping, Grouping::Player);
        let columns = Columns { has_player: has_player || is_standings, is_standings, total };
        Ok(Stats { rows, headings: key_headings(grouping), columns, tally, summary })
    }

    /// Runs the selected games without their claims. `count` runs one, on any thread, and adds it to a part.
    /// `take` gets the parts in order.
    pub(super) fn count_results<T: Default + Send>(
        &self,
        input: Input,
        count: impl for<'r> Fn(&ReadGame<'r>, &'r mut Runner, &mut T) -> GameRun<'r> + Sync,
        mut take: impl FnMut(T),
        notify: impl FnMut(Notice),
    ) -> Result<Tally, Error> {
        let mut scanner = self.clone().ignore_claims();
        scanner.plan.keeps_doubtful_games = true;
        let work = |visit: &mut Visit, (part, faults): &mut (T, Vec<Fault>)| {
            faults.extend(count(visit.game, visit.runner, part).faults(usize::MAX));
            Some(Status::Ok)
        };
        let tally = scanner.scan_and_notify(input, work, notify, |(part, faults), notify| {
            for fault in faults {
                notify(Notice::Fault(fault));
            }
            take(part);
            ControlFlow::Continue(())
        });
        self.check_not_cancelled()?;
        tally
    }
}

/// What [`Interpreter::stats`] counted. It displays as a table.
#[derive(Clone, Debug)]
#[must_use]
pub struct Stats {
    rows: Vec<StatsRow>,
    /// What the first column is called, and its row for the games with no key.
    headings: (String, &'static str),
    pub(super) columns: Columns,
    tally: Tally,
    summary: String,
}

impl fmt::Display for Stats {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (heading, no_key) = &self.headings;
        let labelled = || self.rows.iter().map(|row| (short_key(row.key.as_deref().unwrap_or(no_key)), row));
        self.columns.write(out, heading, labelled)
    }
}

impl Stats {
    /// Leaves out the rows with fewer games. The table's total still counts them.
    pub fn with_at_least(mut self, games: u64) -> Stats {
        self.rows.retain(|row| row.games >= games);
        self
    }

    /// The most played first, but standings by points, and numbers and dates in their own order. A game with an
    /// illegal move has no result but a judge's, and no row if that move hides which.
    pub fn rows(&self) -> &[StatsRow] {
        &self.rows
    }

    /// The worst of any game.
    pub fn status(&self) -> Status {
        self.tally.status()
    }

    /// The counts of the games that were read.
    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    /// How many games were met, and how many of them are in no row.
    pub fn summary(&self) -> &str {
        &self.summary
    }
}
