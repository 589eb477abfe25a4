//! Counting the results of games, in groups.

use super::StatsRow;
use super::rows::Rows;
use crate::archive::{Closest, Openings, Selection, Through};
use crate::formats::ReadGame;
use crate::game::{GameRun, Runner};
use crate::interpret::Ending;
use crate::language::{GameResult, Program, Tags, WrittenDate, is_unknown};
use crate::rules::{Player, Position};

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
    /// Each player, with the points of both colours. These are the standings.
    Player,
    /// Who the selection's player was up against.
    Opponent,
    /// The value of a tag. A game that has no tag `year` counts under the year of its date.
    Tag(String),
}

/// The rows of some games.
#[derive(Debug, Default)]
pub(super) struct Counts {
    pub rows: Rows,
    /// How many games are in the rows.
    pub counted: u64,

    /// Where the replies were played from, and whether that differs from game to game.
    pub start: Option<Position>,
    pub has_other_starts: bool,
    pub closest_tag: Closest,
    /// The start that was met last, ready to be watched for.
    through: Option<Box<Through>>,
}

impl Counts {
    pub fn add(&mut self, other: Counts) {
        other.rows.iter().for_each(|row| self.rows.add(row.key.as_deref(), row));
        self.counted += other.counted;

        if let Some(start) = other.start {
            self.note_start(start);
        }
        self.has_other_starts |= other.has_other_starts;
        self.closest_tag.add(other.closest_tag);
    }

    fn note_start(&mut self, start: Position) {
        self.has_other_starts |= *self.start.get_or_insert(start) != start;
    }
}

pub(super) struct Counter<'a> {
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

        let position_watch = observers.0.map(|it| it.observer);
        let opening = observers.1.and_then(|it| it.observer.name);
        let reply = position_watch.as_ref().and_then(|position_watch| position_watch.reply);
        let has_no_row = position_watch.is_some_and(|position_watch| !position_watch.is_reached())
            || is_by_reply && reply.is_none();
        if let Some((program, trace)) =
            run.played().filter(|(_, trace)| trace.ending != Ending::Refused || !has_no_row)
        {
            let reply = reply.map(|played| program.rules.name(played).to_string());
            let watched = if is_by_reply { reply.as_deref() } else { opening };
            self.add_to_rows(program, trace.result(program), watched, counts);
        }
        counts.through = own_start;
        run
    }

    /// `watched` is the game's reply or its opening, whichever the rows are.
    fn add_to_rows(
        &self,
        program: &Program,
        result: Option<GameResult>,
        watched: Option<&str>,
        counts: &mut Counts,
    ) {
        counts.counted += 1;
        let side = self.selection.first_player().and_then(|name| name.side_in(program));
        let year = self.year_of_date(program);
        let key = match self.grouping {
            Grouping::Reply | Grouping::Opening(_) => watched,
            Grouping::Colour => side.map(|side| ["black", "white"][side.index()]),
            Grouping::Opponent => side.and_then(|side| program.player(side.opponent())),
            Grouping::Tag(_) => program.tag_or_title(&self.tag).or(year.as_deref()),
            Grouping::Player => {
                for side in Player::BOTH {
                    let name = program.player(side).filter(|name| !is_unknown(name));
                    counts.rows.add(name, &StatsRow::of_game(result, Some(side)));
                }
                return;
            }
        };
        if key.is_none() && !self.tag.is_empty() && counts.rows.iter().all(|row| row.key.is_none()) {
            program.tags.iter().for_each(|tag| counts.closest_tag.consider(&self.tag, tag.name));
        }
        counts.rows.add(key, &StatsRow::of_game(result, side));
    }

    /// Few games have a tag `year`, so the rows by that name go by the date too.
    fn year_of_date(&self, program: &Program) -> Option<String> {
        if self.tag != "year" {
            return None;
        }
        let year = WrittenDate::read(program.tags.get("date")?)?.readings[0].year;
        (year > 0).then(|| year.to_string())
    }
}
