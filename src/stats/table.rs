//! Tables of results.

use std::ops::ControlFlow;

use super::counts::{Counter, Counts};
use super::words::{stats_summary, stats_table};
use super::{Grouping, Openings, StatsRow};
use crate::archive::{Input, Tally};
use crate::game::Fault;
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
    /// If no game is selected, if colours are asked for with no player, or if the work is cancelled.
    pub fn stats<'a>(
        &self,
        input: impl Into<Input<'a>>,
        grouping: &Grouping,
        mut notify: impl FnMut(Notice),
    ) -> Result<Stats, Error> {
        let has_player = self.plan.selection.first_player().is_some();
        if matches!(grouping, Grouping::Colour) && !has_player {
            return Err(Error::new(ErrorKind::Usage, "a table by colour needs a player: give --player NAME"));
        }
        let mut scanner = self.clone().ignore_claims();
        let mut counts = Counts::default();
        scanner.plan.keeps_doubtful_games = true;
        let counter = Counter::new(&self.plan.selection, grouping);
        let work = |Visit { game, runner, .. }: Visit, (part, faults): &mut (Counts, Vec<Fault>)| {
            faults.extend(counter.count(game, runner, part).faults(usize::MAX));
        };
        let misses = scanner.scan_batches(input.into(), work, |(mut part, faults), progress| {
            part.tally.files = progress.opens_file.into();
            Notice::of_batch(progress, part.tally.games)
                .chain(faults.into_iter().map(Notice::Fault))
                .for_each(&mut notify);
            counts.add(part);
            ControlFlow::Continue(())
        });
        notify(Notice::EndOfInput);
        if self.context().is_cancelled() {
            return Err(Error::cancelled());
        } else if counts.tally.games == 0 {
            return Err(self.nothing_selected(&misses));
        }
        if matches!(counter.tag.as_str(), "black" | "white") {
            counts.join_spellings();
        }
        let rows = counts.rows();
        let summary = stats_summary(&counts, &rows, &counter.tag);
        Ok(Stats { rows, grouping: grouping.clone(), has_player, tally: counts.tally, summary })
    }

    /// The last position of each game of an input, under its title or else its moves.
    ///
    /// ```
    /// use plyscript::{Grouping, Input, Interpreter};
    ///
    /// let openings = Interpreter::new().openings(Input::bytes("names", "f5f6 Diagonal\nf5d6 Perpendicular"))?;
    /// let stats = Interpreter::new().stats(Input::bytes("club", "d3c3c4"), &Grouping::Opening(openings), drop)?;
    /// assert_eq!(stats.rows()[0].key.as_deref(), Some("Diagonal"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The first fault in them.
    pub fn openings<'a>(&self, input: impl Into<Input<'a>>) -> Result<Openings, Fault> {
        let mut reader = Interpreter::new().ignore_claims();
        let mut openings = Openings::default();
        reader.plan.reading.rules = self.plan.reading.rules;
        reader.plan.reading.encoding = self.plan.reading.encoding;
        let fault = reader.try_for_each(input, |read| {
            let (game, replay) = read.map_or_else(ControlFlow::Break, ControlFlow::Continue)?;
            replay.faults().first().cloned().map_or(ControlFlow::Continue(()), ControlFlow::Break)?;
            let name = game.title().map_or_else(|| game.rules().names(replay.moves(), " "), str::to_owned);
            openings.add(&name, &replay.position());
            ControlFlow::Continue(())
        });
        fault.break_value().map_or(Ok(openings), Err)
    }
}

/// What [`Interpreter::stats`] counted. It displays as a table.
#[derive(Clone, Debug, derive_more::Display)]
#[must_use]
#[display("{}", stats_table(rows, grouping, *has_player))]
pub struct Stats {
    rows: Vec<StatsRow>,
    grouping: Grouping,
    /// Whether the results are told from one player's side.
    pub(super) has_player: bool,
    tally: Tally,
    summary: String,
}

impl Stats {
    /// The most played first. A game with an illegal move has no result but a judge's, and no row if that move hides which.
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
