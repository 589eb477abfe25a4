//! Counting the results of games, in groups.

use std::collections::BTreeMap;

use super::Openings;
use crate::archive::{Closest, Selection, Tally, Through};
use crate::formats::ReadGame;
use crate::game::{GameRun, Runner};
use crate::interpret::Ending;
use crate::language::{GameResult, Name, NameIndex, PLAYER_LETTERS, Tags};
use crate::rules::{Outcome, Player, Position};

/// What the rows of [`Interpreter::stats`](crate::Interpreter::stats) are.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Grouping {
    /// The move played from the selection's position, or else from the start.
    #[default]
    Reply,
    /// The deepest of these that a game passes through.
    Opening(Openings),
    /// The side of the selection's player: `black` or `white`.
    Colour,
    /// The value of a tag.
    Tag(String),
}

/// The results of some games.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct StatsRow {
    /// `None` for the games that end at the position, or have no such opening or tag.
    pub key: Option<String>,
    /// How many there are.
    pub games: u64,
    /// Won by X.
    pub x: u64,
    /// Drawn.
    pub draws: u64,
    /// Won by O.
    pub o: u64,
    /// With no result.
    pub unknown: u64,
    /// Won by the selection's player, if it has one.
    pub won: u64,
    /// Lost by that player.
    pub lost: u64,
    /// How many games have a margin, and its sum for X and for the player.
    margins: (u64, f64, f64),
}

impl StatsRow {
    /// X's mean margin, over the games that have one.
    pub fn margin(&self) -> Option<f64> {
        (self.margins.0 > 0).then(|| self.margins.1 / self.margins.0 as f64)
    }

    /// The same for the selection's player.
    pub fn player_margin(&self) -> Option<f64> {
        (self.margins.0 > 0).then(|| self.margins.2 / self.margins.0 as f64)
    }

    pub(crate) fn add(&mut self, other: &StatsRow) {
        self.games += other.games;
        self.x += other.x;
        self.draws += other.draws;
        self.o += other.o;
        self.unknown += other.unknown;
        self.won += other.won;
        self.lost += other.lost;
        self.margins = (
            self.margins.0 + other.margins.0,
            self.margins.1 + other.margins.1,
            self.margins.2 + other.margins.2,
        );
    }

    /// `side` is the player's.
    fn of_game(result: Option<GameResult>, side: Option<Player>) -> StatsRow {
        let outcome = result.map(|result| result.outcome);
        let margin = result.and_then(|result| result.margin);
        let won_by = |side: Option<Player>| u64::from(side.is_some() && outcome == side.map(Outcome::Won));
        let sign = if side == Some(Player::O) { -1.0 } else { 1.0 };
        StatsRow {
            key: None,
            games: 1,
            x: won_by(Some(Player::X)),
            draws: (outcome == Some(Outcome::Draw)).into(),
            o: won_by(Some(Player::O)),
            unknown: outcome.is_none().into(),
            won: won_by(side),
            lost: won_by(side.map(Player::opponent)),
            margins: margin.map_or((0, 0.0, 0.0), |margin| (1, margin, sign * margin)),
        }
    }
}

/// The rows of some games.
#[derive(Debug, Default)]
pub(crate) struct Counts {
    named: BTreeMap<String, StatsRow>,
    unnamed: StatsRow,
    pub tally: Tally,
    /// Where the replies were played from, and whether that differs from game to game.
    pub start: Option<Position>,
    pub has_other_starts: bool,
    pub closest_tag: Closest,
    /// The start that was met last, ready to be watched for.
    through: Option<Box<Through>>,
}

impl Counts {
    pub fn add(&mut self, other: Counts) {
        other.named.iter().for_each(|(key, row)| self.count(Some(key), row));
        self.unnamed.add(&other.unnamed);
        self.tally += other.tally;
        if let Some(start) = other.start {
            self.note_start(start);
        }
        self.has_other_starts |= other.has_other_starts;
        self.closest_tag.add(other.closest_tag);
    }

    /// The most played first.
    pub fn rows(&self) -> Vec<StatsRow> {
        let named = self.named.iter().map(|(key, row)| StatsRow { key: Some(key.clone()), ..row.clone() });
        let mut rows: Vec<_> = named.chain([self.unnamed.clone()]).filter(|row| row.games > 0).collect();
        rows.sort_by_key(|row| std::cmp::Reverse(row.games));
        rows
    }

    /// Counts all the spellings of one player's name under the commonest of them.
    pub fn join_spellings(&mut self) {
        let mut spellings = Vec::from_iter(std::mem::take(&mut self.named));
        spellings.sort_by_key(|(_, row)| std::cmp::Reverse(row.games));
        let mut players = NameIndex::default();
        for (index, (spelling, row)) in spellings.iter().enumerate() {
            let commonest = players.find_or_insert(&Name::new(spelling, PLAYER_LETTERS), index);
            self.count(Some(&spellings[commonest].0), row);
        }
    }

    fn count(&mut self, key: Option<&str>, row: &StatsRow) {
        let Some(key) = key else { return self.unnamed.add(row) };
        match self.named.get_mut(key) {
            Some(known) => known.add(row),
            None => drop(self.named.insert(key.to_owned(), row.clone())),
        }
    }

    fn note_start(&mut self, start: Position) {
        self.has_other_starts |= *self.start.get_or_insert(start) != start;
    }
}

pub(crate) struct Counter<'a> {
    selection: &'a Selection,
    grouping: &'a Grouping,
    /// As games have it, if they are grouped by one.
    pub tag: String,
}

impl<'a> Counter<'a> {
    pub fn new(selection: &'a Selection, grouping: &'a Grouping) -> Counter<'a> {
        let tag =
            if let Grouping::Tag(name) = grouping { Tags::name_for(name.trim()) } else { String::new() };
        Counter { selection, grouping, tag }
    }

    /// Runs the game, and puts it in its row unless a fault hides which that is.
    pub fn count<'r>(&self, game: &ReadGame<'r>, runner: &'r mut Runner, counts: &mut Counts) -> GameRun<'r> {
        let is_by_reply = matches!(self.grouping, Grouping::Reply);
        let mut own_start = counts.through.take();
        if let (Ok(program), true, None) = (game.program, is_by_reply, self.selection.last_position())
            && own_start.as_ref().is_none_or(|known| known.position != program.start())
        {
            own_start = Some(Box::new(Through::new(program.start())));
            counts.note_start(program.start());
        }
        let openings = if let Grouping::Opening(openings) = self.grouping { Some(openings) } else { None };
        let mut observers = (
            own_start.as_deref().or(self.selection.last_position()).map(Through::watch),
            openings.map(Openings::watch),
        );
        let run = runner.run(game, &mut observers);
        counts.tally.count(&run, run.status());
        let position_watch = observers.0.map(|it| it.observer);
        let opening = observers.1.and_then(|it| it.observer.name);
        let reply = position_watch.as_ref().and_then(|position_watch| position_watch.reply);
        let has_no_row = position_watch.is_some_and(|position_watch| !position_watch.is_reached())
            || is_by_reply && reply.is_none();
        if let Some((program, trace)) =
            run.played().filter(|(_, trace)| trace.ending != Ending::Refused || !has_no_row)
        {
            let side = self.selection.first_player().and_then(|name| name.side_in(program));
            let reply = reply.map(|played| program.rules.name(played).to_string());
            let key = match self.grouping {
                Grouping::Reply => reply.as_deref(),
                Grouping::Opening(_) => opening,
                Grouping::Colour => side.map(|side| ["black", "white"][side.index()]),
                Grouping::Tag(_) => program.tag_or_title(&self.tag),
            };
            if key.is_none() && !self.tag.is_empty() && counts.named.is_empty() {
                program.tags.iter().for_each(|tag| counts.closest_tag.consider(&self.tag, tag.name));
            }
            counts.count(key, &StatsRow::of_game(trace.result(program), side));
        }
        counts.through = own_start;
        run
    }
}
