//! Games with what a job has added to them, as one file.

use super::Review;
use crate::archive::Tally;
use crate::convert::{ConversionReport, Destination, lost_comments_text};
use crate::game::{Game, Replay};
use crate::interpreter::{Error, Notice};

/// Reviewed or solved games that wait to be written.
#[derive(Clone, Debug, Default)]
pub struct AnnotatedGames {
    games: Vec<Game>,

    has_lost_comments: bool,
}

impl AnnotatedGames {
    /// Adds a game, with its marks, notes and better lines.
    pub fn add(&mut self, review: &Review) {
        self.games.push(review.annotated_game());
        self.has_lost_comments |= review.replay.loses_comments();
    }

    /// Adds a game that a job has made from `source`, as [`Solution::game`](crate::Solution::game) does.
    pub fn add_game(&mut self, game: Game, source: &Replay) {
        self.games.push(game);
        self.has_lost_comments |= source.loses_comments();
    }

    /// Whether no game has been added.
    pub fn is_empty(&self) -> bool {
        self.games.is_empty()
    }

    /// All of them as one script.
    pub fn script(&self) -> String {
        self.games.iter().map(Game::text).collect::<Vec<_>>().join("\n")
    }

    /// What the script lacks of the input, which was read with this `tally`.
    pub fn losses(&self, tally: &Tally) -> Option<String> {
        self.loses_comments(tally).then(lost_comments_text)
    }

    /// Writes them. If the run with this `tally` was cancelled or met invalid input, an older file is left
    /// alone, and `notify` is told where they have gone.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(
        &self,
        destination: Destination,
        tally: &Tally,
        notify: impl FnMut(Notice),
    ) -> Result<ConversionReport, Error> {
        let mut report = destination.save(&self.games, tally.status(), notify)?;
        report.note_lost_comments(self.loses_comments(tally));
        Ok(report)
    }

    fn loses_comments(&self, tally: &Tally) -> bool {
        self.has_lost_comments || tally.comments > 0
    }
}
