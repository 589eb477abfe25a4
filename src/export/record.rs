//! A game that has been run, as the writers ask about it.

use crate::fault::Unfit;
use crate::interpret::{Ending, Event, Replay, Timeline};
use crate::program::{Program, RecordedResult};
use crate::rules::{Move, Outcome, Player, Rules, State};

/// Every event, for the formats with variations, and the positions, for pinning them with claims.
pub(crate) type Recording = (Option<Vec<Event>>, Option<Timeline>);

pub(crate) struct Record<'a> {
    pub program: &'a Program,
    pub replay: &'a Replay,
    pub recording: &'a Recording,
    /// The game's own text, if it is a script that has not been changed.
    pub script: Option<&'a str>,
}

impl Record<'_> {
    pub(super) fn rules(&self) -> Rules {
        self.program.rules
    }

    /// The script as its author wrote it, unless the game was cut short.
    pub(super) fn own_text(&self) -> Option<&str> {
        self.script.filter(|_| self.replay.ending == Ending::Complete)
    }

    /// The winner that an unchecked result such as `B+R` or `-64.00:t` names.
    pub(super) fn winner_by_forfeit(&self) -> Option<Player> {
        match self.program.tags.get("result")?.trim().as_bytes() {
            [b'B' | b'b', b'+', ..] | [b'+', .., b':', _] => Some(Player::X),
            [b'W' | b'w', b'+', ..] | [b'-', .., b':', _] => Some(Player::O),
            _ => None,
        }
    }

    pub(super) fn require_usual_start(&self) -> Result<(), Unfit> {
        match self.program.setup {
            Some(_) => Err(Unfit::SetUp),
            None => Ok(()),
        }
    }

    pub(super) fn require_standard_reversi(&self) -> Result<(), Unfit> {
        match self.rules() {
            Rules::REVERSI => Ok(()),
            rules => Err(Unfit::NotStandardReversi(rules)),
        }
    }

    /// The title and the tags, but for the result, which each format words in its own way.
    pub(super) fn tags(&self) -> impl Iterator<Item = (&str, &str)> {
        let title = self.program.title.as_deref().map(|title| ("title", title));
        let tags = self.program.tags.iter().map(|tag| (tag.name, tag.value));
        title
            .into_iter()
            .chain(tags.filter(move |&(name, _)| name != "result" && (name != "title" || title.is_none())))
    }

    /// The main line without the passes that a later move implies.
    pub(super) fn moves_without_passes(&self) -> impl Iterator<Item = Move> {
        let count = self.replay.plies.len();
        let moves = self.replay.moves().enumerate();
        moves
            .filter(move |&(index, played)| played != Move::Pass || index + 1 == count)
            .map(|(_, played)| played)
    }

    /// Who resigned in the main line.
    pub(super) fn resigned(&self) -> Option<Player> {
        self.replay.position.resigner()
    }

    pub(super) fn is_played_out(&self) -> bool {
        self.replay.is_over && self.resigned().is_none()
    }

    /// Whether a reader would accept this result for the game.
    pub(super) fn bears_out(&self, result: RecordedResult) -> bool {
        !self.is_played_out() || result.agrees_with(&self.replay.position, self.program.komi())
    }

    /// The recorded result. WTHOR stores only Black's score, so White's may need putting right.
    pub(super) fn recorded_result(&self) -> Option<String> {
        let written = self.program.tags.get("result")?;
        match RecordedResult::parse(written) {
            Some(result) if !self.bears_out(result) => self.result_on_the_board(),
            _ => Some(written.to_owned()),
        }
    }

    /// The recorded result, or else the game's own.
    pub(super) fn result(&self) -> Option<String> {
        self.recorded_result().or_else(|| self.result_on_the_board())
    }

    fn result_on_the_board(&self) -> Option<String> {
        let position = &self.replay.position;
        Some(match (position.scores().filter(|_| self.is_played_out()), position.outcome()?) {
            // One disc to none would read as a winner, which under `anti` it is not.
            (Some([black, white]), _) if black + white > 1 => format!("{black}-{white}"),
            (_, Outcome::Won(Player::X)) => "1-0".to_owned(),
            (_, Outcome::Won(Player::O)) => "0-1".to_owned(),
            (_, Outcome::Draw) => "1/2-1/2".to_owned(),
        })
    }

    /// The result as Black's margin less the komi, if it gives one or the board does.
    pub(super) fn margin(&self) -> Option<f64> {
        let lead = |[black, white]: [u32; 2]| f64::from(black) - f64::from(white);
        let lead = match RecordedResult::parse(&self.result()?)? {
            RecordedResult::Margin(margin) => return Some(margin),
            RecordedResult::Score(scores) => lead(scores),
            _ => lead(self.replay.position.scores().filter(|_| self.is_played_out())?),
        };
        let (komi, signs) =
            (self.program.komi(), if self.rules().is_anti() { [-1.0, 1.0] } else { [1.0, -1.0] });
        // Adding zero turns -0 into 0.
        let mut margins = signs.into_iter().map(|sign| sign * lead - komi + 0.0);
        margins.find(|&margin| self.bears_out(RecordedResult::Margin(margin)))
    }
}
