//! A game's main line and its branches, as moments with what is said of them.

use crate::interpret::{Event, Moment, Timeline, Trace};
use crate::language::{Note, Program};
use crate::rules::State;

/// Bounds the size of a page. Branches that start after so many moves of others are left out. The start of a
/// branch counts as a move.
pub(crate) const MOST_BRANCH_MOVES: usize = 10_000;

pub(super) struct Line {
    /// Among the program's branches. The main line has none.
    pub number: Option<u32>,
    pub title: Option<String>,
    /// The index of the line that it leaves, and the ply there. The main line has none.
    pub fork: Option<(usize, usize)>,
    /// The first is where it starts.
    pub moments: Vec<(Moment, Note)>,
}

impl Line {
    fn last_ply(&self) -> usize {
        self.fork.map_or(0, |(_, ply)| ply) + self.moments.len() - 1
    }
}

/// The main line first, and whether any branch was left out.
pub(super) fn lines(program: &Program, trace: &Trace, timeline: &Timeline) -> (Vec<Line>, bool) {
    let mut moments: Vec<_> = timeline.moments().into_iter().map(|moment| (moment, Note::blank(0))).collect();
    for note in trace.notes(program) {
        let ply = note.ply;
        moments[ply].1 = note;
    }
    let starts: Vec<_> = timeline.positions().collect();
    let mut lines = vec![Line { number: None, title: None, fork: None, moments }];
    let mut open = Vec::new();
    let mut moves = 0;
    for (main_ply, event) in timeline.asides(program) {
        let current = open.last().copied().unwrap_or(0);
        let line = &mut lines[current];
        let (at, ply) =
            if current == 0 { (main_ply, main_ply) } else { (line.moments.len() - 1, line.last_ply()) };
        let (moment, note) = &mut line.moments[at];
        match event {
            Event::BranchOpened(_) if moves > MOST_BRANCH_MOVES => return (lines, true),
            Event::BranchOpened(branch) => {
                // The main line's last moment may show a resignation that came after the branch.
                let position = if current == 0 { starts[at] } else { moment.position };
                let moments = vec![(Moment { position, ..*moment }, Note::blank(0))];
                let title = program.branches[branch as usize].title.clone();
                open.push(lines.len());
                lines.push(Line { number: Some(branch), title, fork: Some((current, ply)), moments });
                moves += 1;
            }
            Event::BranchClosed => drop(open.pop()),
            Event::Moved(played) => {
                let next = moment.after(played);
                line.moments.extend(next.map(|next| (next, Note::blank(0))));
                moves += 1;
            }
            Event::Resigned(player) => moment.position = moment.position.resigned(player),
            Event::Annotated(action) => note.add(action, program),
            Event::Started | Event::Claimed(..) | Event::Shown => {}
        }
    }
    (lines, program.branches.iter().any(|branch| branch.setup.is_some()))
}
