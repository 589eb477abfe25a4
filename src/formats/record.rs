//! A game that has been run, as the writers ask about it.

use super::wthor::NameFiles;
use super::{Loss, Losses};
use crate::interpret::{Ending, Event, Timeline, Trace};
use crate::language::{Action, Forfeit, Program, RecordedResult, Tag, Unfit};
use crate::rules::{Move, Outcome, Passing, Player, Rules, State};
use crate::text::Span;

/// Every event, for the formats with variations, and the positions, for pinning them with claims.
pub(crate) type Recording = (Option<Vec<Event>>, Option<Timeline>);

pub(crate) struct Record<'a> {
    pub program: &'a Program,
    pub trace: &'a Trace,
    pub recording: &'a Recording,
    /// The game's own text, if it is a script.
    pub script: Option<&'a str>,
    /// Whether the program is no longer what that text says.
    pub is_changed: bool,
    /// If it was read from WTHOR, its name files and its bytes there.
    pub wthor: Option<(&'a NameFiles, &'a [u8])>,
}

impl<'a> Record<'a> {
    /// For a game that is printed afresh as a script.
    pub fn of(program: &'a Program, trace: &'a Trace) -> Record<'a> {
        Record { program, trace, recording: &(None, None), script: None, is_changed: true, wthor: None }
    }

    pub(super) fn rules(&self) -> Rules {
        self.program.rules
    }

    /// The script as its author wrote it, unless the game was changed or cut short.
    pub(super) fn own_text(&self) -> Option<&str> {
        self.commented_text().filter(|_| !self.is_changed)
    }

    /// The script whose comments still hold. Those of a game that was cut short may be about what is gone.
    pub fn commented_text(&self) -> Option<&'a str> {
        self.script.filter(|_| self.trace.ending == Ending::Complete)
    }

    /// The win that the recorded result names without its being played out, or else a resignation's.
    pub(super) fn forfeit(&self) -> Option<Forfeit> {
        match self.program.tags.get("result").filter(|result| !RecordedResult::is_none(result)) {
            Some(written) => Forfeit::parse(written),
            None => self.resigned().map(|loser| Forfeit { winner: loser.opponent(), cause: 'R' }),
        }
    }

    pub(super) fn has_notes(&self) -> bool {
        self.program
            .statements
            .iter()
            .any(|statement| matches!(statement.action, Action::Mark(_) | Action::Note(_)))
    }

    pub(super) fn has_labels(&self) -> bool {
        self.program.statements.iter().any(|statement| matches!(statement.action, Action::Label(..)))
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

    /// The title and the tags, but for the result, which each format words in its own way. Only a
    /// script can have an empty one, or a `title` tag that is not the title.
    pub(super) fn tags(&self, losses: &mut Losses) -> Vec<Tag<'_>> {
        let title = self.program.title.as_deref().map(|value| Tag {
            name: "title",
            value,
            span: Span::default(),
            capitals: 0,
        });
        let mut tags = Vec::from_iter(title);
        for tag in self.program.tags.iter() {
            match title {
                Some(title) if tag.name == "title" => losses.note(Loss::Titles, tag.value != title.value),
                _ if tag.name == "result" && !tag.value.is_empty() => {}
                _ => tags.push(tag),
            }
        }
        let is_empty = |tag: &Tag| tag.name.is_empty() || tag.value.is_empty();
        losses.note(Loss::EmptyTags, tags.iter().any(is_empty));
        tags.retain(|tag| !is_empty(tag));
        tags
    }

    /// The main line without the passes that a later move implies.
    pub(super) fn moves_without_passes(&self) -> impl Iterator<Item = Move> {
        let count = self.trace.plies.len();
        let are_chosen = self.rules().passing() == Passing::Allowed;
        let moves = self.trace.moves().enumerate();
        moves
            .filter(move |&(index, played)| played != Move::Pass || are_chosen || index + 1 == count)
            .map(|(_, played)| played)
    }

    /// Who resigned in the main line.
    pub(super) fn resigned(&self) -> Option<Player> {
        self.trace.position.resigner()
    }

    /// Whether a reader would accept this result for the game.
    pub(super) fn bears_out(&self, result: RecordedResult) -> bool {
        !self.trace.is_played_out() || result.agrees_with(&self.trace.position, self.program.komi())
    }

    /// The recorded result. WTHOR stores only Black's score, so White's may need putting right.
    pub(super) fn recorded_result(&self) -> Option<String> {
        let written = self.program.tags.get("result").filter(|written| !written.is_empty())?;
        match RecordedResult::parse(written) {
            Some(result) if !self.bears_out(result) => self.result_on_the_board(),
            _ => Some(written.to_owned()),
        }
    }

    /// The recorded result, or else the game's own.
    pub fn result(&self) -> Option<String> {
        let recorded = self.recorded_result();
        recorded
            .clone()
            .filter(|result| !RecordedResult::is_none(result))
            .or_else(|| self.result_on_the_board())
            .or(recorded)
    }

    fn result_on_the_board(&self) -> Option<String> {
        let position = &self.trace.position;
        let scores = position.scores().filter(|_| self.trace.is_played_out());
        Some(match (scores, self.program.komi().outcome(position)?) {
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
            _ => lead(self.trace.position.scores().filter(|_| self.trace.is_played_out())?),
        };
        let komi = self.program.komi().0;
        let signs = if self.rules().is_anti() { [-1.0, 1.0] } else { [1.0, -1.0] };
        // Adding zero turns -0 into 0.
        let mut margins = signs.into_iter().map(|sign| sign * lead - komi + 0.0);
        margins.find(|&margin| self.bears_out(RecordedResult::Margin(margin)))
    }
}
