//! For the commands that work on exactly one game.

use super::Failure;
use super::session::{Page, Session};
use crate::fault::Status;
use crate::runner::Game;

/// Shows the game's faults, and gives its status and what `make` made of it.
pub(super) fn only_game<T: Send>(
    session: &Session,
    make: impl Fn(&Game) -> Option<T> + Sync,
) -> Result<(Option<T>, Status), Failure> {
    let work = |game: &Game, page: &mut Page<Vec<Option<T>>>| {
        page.extra.push(make(game));
        session.finish(game, page);
    };
    let mut made = Vec::new();
    let tally = session.run(work, |some| {
        made.extend(some);
        match made.len() {
            0 | 1 => Ok(()),
            _ => Err(Failure("the input has more than one game; choose one with --game N".to_owned())),
        }
    })?;
    Ok((made.pop().flatten(), tally.status()))
}
