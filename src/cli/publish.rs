//! `plyscript render --sheet` and `--puzzle`

use std::time::Duration;

use clap::Args;

use super::batch::{Batch, Printout};
use super::input::refusal;
use super::{Failure, console};
use crate::analysis::PuzzleOptions;
use crate::api::{Exhibit, Visit};
use crate::fault::Status;
use crate::picture::DiagramOptions;
use crate::program::Goal;
use crate::report::{counted, full_name};
use crate::text::printable;

/// For finding out whether a diagram that does not claim to be a puzzle is one.
const TIME_FOR_A_DIAGRAM: Duration = Duration::from_secs(1);

#[derive(Args)]
#[command(next_help_heading = "Sets of games")]
pub(super) struct SetOptions {
    /// Lay any number of games out to print, with the solutions on a later page
    #[arg(long, group = "set")]
    pub sheet: bool,
    /// Write a page on which a reader tries each puzzle
    #[arg(long, group = "set")]
    puzzle: bool,
    /// The heading of the set [default: Puzzles, or Diagrams]
    #[arg(long, requires = "set")]
    title: Option<String>,
    /// What each puzzle's move must achieve, as for `puzzle`
    #[arg(long, requires = "set", value_parser = |text: &str| text.parse::<Goal>().map_err(refusal))]
    goal: Option<Goal>,
    /// Do not ask whether a legal game reaches each position
    #[arg(long, requires = "set")]
    composed: bool,
}

/// What a game adds to the set, and what is said of it.
type Prepared = (Option<Exhibit>, Vec<String>);

impl SetOptions {
    pub fn is_wanted(&self) -> bool {
        self.sheet || self.puzzle
    }

    /// No page if no game is fit for it.
    pub fn publish(
        &self,
        batch: Batch,
        options: DiagramOptions,
    ) -> Result<(Option<String>, Status), Failure> {
        let (mut exhibits, mut notes) = (Vec::new(), Vec::new());
        let tally = batch.search(
            |visit, printout| self.prepare(visit, printout),
            |prepared: Vec<Prepared>| {
                for (exhibit, said) in prepared {
                    exhibits.extend(exhibit);
                    notes.extend(said);
                }
            },
        )?;
        notes.iter().for_each(|note| console::note(&format!("note: {}", printable(note))));
        let puzzles = exhibits.iter().filter(|exhibit| exhibit.objection().is_none()).count() as u64;
        let (diagrams, left_out) = (exhibits.len() as u64 - puzzles, tally.games - exhibits.len() as u64);
        let mut summary = counted(puzzles, "puzzle");
        summary.extend((diagrams > 0).then(|| format!(", {}", counted(diagrams, "plain diagram"))));
        summary.extend((left_out > 0).then(|| format!("; {} left out", counted(left_out, "game"))));
        summary.extend(exhibits.is_empty().then_some(", so nothing is written"));
        console::note(&summary);
        let title = self.title.as_deref().unwrap_or(if puzzles > 0 { "Puzzles" } else { "Diagrams" });
        let write = if self.sheet { Exhibit::sheet } else { Exhibit::puzzle_page };
        Ok(((!exhibits.is_empty()).then(|| write(&exhibits, title, options)), tally.status()))
    }

    fn prepare(&self, mut visit: Visit, printout: &mut Printout<Vec<Prepared>>) {
        let replay = visit.replay();
        let run = replay.run();
        if run.played_legally().is_none() {
            return printout.finish(&run, Status::Undecided);
        }
        let must_be_sound = self.puzzle || self.goal.is_some() || replay.claims_a_puzzle();
        let judge =
            if must_be_sound { visit.interpreter } else { &visit.interpreter.hurried(TIME_FOR_A_DIAGRAM) };
        let options = PuzzleOptions {
            goal: self.goal,
            composed: self.composed,
            tries: self.puzzle,
            ..PuzzleOptions::default()
        };
        let exhibit = match judge.exhibit(&replay, &options) {
            Ok(exhibit) => exhibit,
            Err(misfit) => {
                printout.show(misfit);
                return printout.finish(&run, Status::Invalid);
            }
        };
        let objection = exhibit.objection().filter(|_| !replay.position().is_over() || must_be_sound);
        let is_left_out = objection.is_some() && must_be_sound;
        let fate = if is_left_out { "is left out" } else { "gets no solution" };
        let name = full_name(&run.game);
        let remarks = exhibit.puzzle().remarks().into_iter().map(|remark| format!("{name}: {remark}"));
        let said = objection.map(|why| format!("{name} {fate}: {why}")).into_iter().chain(remarks).collect();
        printout.finish(&run, if is_left_out { exhibit.puzzle().status() } else { Status::Ok });
        printout.extra.push(((!is_left_out).then_some(exhibit), said));
    }
}
