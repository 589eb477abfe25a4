//! When two records are the same game.

use std::collections::BTreeMap;
use std::hash::Hash;

use arrayvec::ArrayVec;

use crate::interpret::Trace;
use crate::language::{
    Date, Digest, EVENT_LETTERS, Name, NameIndex, PLAYER_LETTERS, Pattern, Program, digest, is_unknown,
};
use crate::rules::{Move, State, Symmetry};

/// What makes one game a repeat of another. The board may be turned or mirrored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Duplicates {
    /// The same players, event, date, start and moves. Names may differ in letter case and word order,
    /// or be shortened as WTHOR does it, and dates may differ in how much they say. An event may end
    /// with the date's year.
    Games,
    /// The same start and moves.
    Moves,
}

/// All that is compared of a game.
#[derive(Clone)]
pub(crate) struct Fingerprint {
    digest: Digest,
    /// Black's, White's and the event's. They are not in the digest, since one name has many spellings.
    names: [Name; 3],
    /// The event without a year at its end that only repeats the date's, since archives differ in that.
    plain_event: Option<Name>,
    date: Date,
}

/// The games that have been kept.
#[derive(Default)]
pub(crate) struct Originals {
    /// What each is called, by its digest, the numbers of its names, and its date.
    games: BTreeMap<(Digest, [usize; 3], Date), String>,
    players: NameIndex,
    events: NameIndex,
    names_met: usize,
}

impl Originals {
    /// What the kept game is called that this one repeats.
    pub fn first_of(&mut self, game: &Fingerprint) -> Option<&str> {
        self.numbers_of(game).into_iter().find_map(|names| {
            let on = |date| (game.digest, names, date);
            let coarser = game.date.coarser().into_iter().find_map(|date| self.games.get(&on(date)));
            let finer =
                || self.games.range(on(game.date)..=on(game.date.last_finer())).next().map(|(_, name)| name);
            coarser.or_else(finer).map(String::as_str)
        })
    }

    pub fn keep(&mut self, game: &Fingerprint, called: String) {
        for names in self.numbers_of(game) {
            self.games.entry((game.digest, names, game.date)).or_insert_with(|| called.clone());
        }
    }

    /// The numbers of a game's names, for each name of its event. A name that is not known has the number 0.
    fn numbers_of(&mut self, game: &Fingerprint) -> ArrayVec<[usize; 3], 2> {
        let mut number = |index: &mut NameIndex, name: &Name| {
            self.names_met += 1;
            if name.is_blank() { 0 } else { index.find_or_insert(name, self.names_met) }
        };
        let [black, white, event] = &game.names;
        let black = number(&mut self.players, black);
        let white = number(&mut self.players, white);
        let events = std::iter::once(event).chain(&game.plain_event);
        events.map(|event| [black, white, number(&mut self.events, event)]).collect()
    }
}

/// `World Championship` for `World Championship - 2024`, if that is the year.
fn without_year(event: &str, year: u16) -> Option<&str> {
    let rest = event.trim_end().strip_suffix(&format!("{year:04}"))?;
    Some(rest.trim_end_matches([' ', '-', ',']))
}

impl Duplicates {
    pub(super) fn fingerprint(self, program: &Program, trace: &Trace) -> Fingerprint {
        let rules = program.rules;
        let start = program.start();
        let seen_through = |&symmetry: &Symmetry| {
            let pieces = start.transformed(symmetry).map(|start| Pattern::of(&start).pieces);
            let squares =
                trace.moves().filter_map(Move::square).map(|square| symmetry.image(square, rules.size()));
            (pieces, squares.collect::<Vec<_>>())
        };
        let least = rules.symmetries().iter().map(seen_through).min();
        let tag = |name| program.tags.get(name).filter(|_| self == Duplicates::Games).unwrap_or_default();
        let date = Date::parse(tag("date")).map(|(date, _)| date);
        // A date that has no one reading is the same only as one that is written alike.
        let is_unclear = date.is_none() && !is_unknown(tag("date"));
        let names = [("black", PLAYER_LETTERS), ("white", PLAYER_LETTERS), ("event", EVENT_LETTERS)];
        Fingerprint {
            digest: digest(&(rules, start.mover(), least, is_unclear.then(|| tag("date").trim()))),
            names: names.map(|(name, room)| Name::new(tag(name), room)),
            plain_event: date
                .and_then(|date| without_year(tag("event"), date.year))
                .map(|event| Name::new(event, EVENT_LETTERS)),
            date: date.unwrap_or_default(),
        }
    }
}
