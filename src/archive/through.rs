//! Finding one position in games, by any order of moves and under any symmetry.

use crate::interpret::{Ending, Event, MainLine, Observer, RunContext, Settings, Trace, run_program};
use crate::language::{Pattern, Program};
use crate::rules::{Grid, Move, Player, Position, Rules, State, Symmetry};
use crate::search::Limits;

#[derive(Clone, Debug)]
pub(crate) struct Through {
    pub position: Position,
    counts: [u32; 2],
    /// The pieces as a game may have them, and what turns that game's moves into the position's own.
    images: Vec<([Grid; 2], Symmetry)>,
}

/// What a game has to do with the position.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum PositionMatch {
    Reached,
    Missed,
    /// An illegal move came first.
    Unknown,
}

impl Through {
    pub fn new(position: Position) -> Through {
        let image = |&symmetry: &Symmetry| {
            Some((Pattern::of(&position.transformed(symmetry)?).pieces, symmetry.inverse()))
        };
        let images = position.rules().symmetries().iter().filter_map(image).collect();
        Through { position, counts: position.counts(), images }
    }

    /// An option that only changes which lines win need not be given: files often bring their own.
    #[inline]
    pub fn fits(&self, rules: Rules) -> bool {
        let own = self.position.rules();
        rules == own || !own.has_score() && rules.size() == own.size() && rules.bears_out(own)
    }

    #[inline]
    pub fn watch(&self) -> MainLine<PositionWatcher<'_>> {
        MainLine::new(PositionWatcher { through: self, matches: 0, reply: None })
    }

    /// For [`Through::meets`]. A game is played one placement further, because the position may follow a pass.
    pub(super) fn settings(&self, limits: &Limits) -> Settings {
        Settings {
            stop_at_empties: self.position.empties().checked_sub(1),
            ignore_claims: true,
            limits: limits.clone(),
            ..Settings::default()
        }
    }

    /// `out` is scratch space.
    pub(super) fn meets(&self, program: &Program, context: RunContext, out: &mut Trace) -> PositionMatch {
        if !self.fits(program.rules) {
            return PositionMatch::Missed;
        }
        let mut watch = self.watch();
        run_program(program, &[], context, out, &mut watch);
        match out.ending {
            _ if watch.observer.is_reached() => PositionMatch::Reached,
            Ending::Refused if out.position.empties() > self.position.empties() => PositionMatch::Unknown,
            _ => PositionMatch::Missed,
        }
    }
}

/// Watches a game for the position, and for the move that follows.
pub(crate) struct PositionWatcher<'a> {
    through: &'a Through,
    /// A bit for each image that the game's position is.
    matches: u8,
    /// Turned as the position is. Of replies that its symmetry makes alike, the first in reading order.
    pub reply: Option<Move>,
}

impl PositionWatcher<'_> {
    pub fn is_reached(&self) -> bool {
        self.matches != 0
    }

    fn compare(&mut self, position: &Position) {
        for (bit, ([x, o], _)) in self.through.images.iter().enumerate() {
            self.matches |=
                u8::from(x == position.pieces(Player::X) && o == position.pieces(Player::O)) << bit;
        }
    }

    fn note_reply(&mut self, played: Move) {
        let matching = self.through.images.iter().enumerate().filter(|(bit, _)| self.matches >> bit & 1 == 1);
        self.reply = matching.map(|(_, (_, back))| back.apply(played, self.through.position.rules())).min();
    }
}

impl Observer for PositionWatcher<'_> {
    #[inline(always)]
    fn see(&mut self, event: Event, state: &impl State, _: usize) {
        match event {
            _ if self.reply.is_some() => {}
            Event::Moved(played) if self.is_reached() => self.note_reply(played),
            Event::Started | Event::Moved(_)
                if state.counts() == self.through.counts
                    && state.mover() == self.through.position.mover() =>
            {
                self.compare(&state.position())
            }
            _ => {}
        }
    }
}
