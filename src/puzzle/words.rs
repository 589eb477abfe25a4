//! A puzzle's verdict and its reasons, for a reader.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::Mend;
use super::judge::Puzzle;
use super::mend::Mends;
use crate::rules::{Move, Position, Scoring, SideNames, State, TextBoard, Wording, standing};
use crate::search::{
    Goal, Reach, Study, Try, Verdict, goal_clause, goal_words, goal_words_given, line_text, loss_in,
    main_line_text, move_list, obstacle_clause,
};
use crate::text::{counted, grouped, printable, section};

const TRIES_NAMED: usize = 12;

/// How many lines of tries and of duals, and how many mends, the short text has.
const SHORT_LIST: usize = 3;
const MENDS_LISTED: usize = 12;

pub(super) fn write_puzzle(out: &mut fmt::Formatter, judged: &Puzzle, colour: bool) -> fmt::Result {
    let study = &judged.study;
    let position = &judged.study.position;
    let rules = position.rules();
    let solutions = study.solutions.iter().filter_map(|played| played.square());
    writeln!(out, "{}", TextBoard::new(position, colour).marking(solutions.collect()))?;
    if !position.is_over() {
        let mover = position.mover();
        let goal = goal_words(rules, judged.goal);

        let pass =
            if judged.opens_with_pass { format!("{} passes; ", mover.opponent()) } else { String::new() };
        writeln!(out, "Puzzle:    {pass}{mover} to play and {goal}")?;
    }
    writeln!(out, "Verdict:   {}: {}", study.verdict.as_str(), reason(judged))?;
    if let Some(result) =
        study.bounds.and_then(|bounds| goal_clause(position, bounds, judged.goal, study.komi))
    {
        writeln!(out, "Value:     {result}")?;
    }
    if let Some(line) = judged.solution.as_ref().and_then(main_line_text) {
        writeln!(out, "Main line: {line}")?;
    }
    let list = |lines, most| if judged.is_verbose { lines } else { first_of(lines, most) };
    section(out, "Duals:", list(duals(study), SHORT_LIST))?;
    section(out, "Tries:", list(tries(judged), SHORT_LIST))?;
    if let Some(Mends { found, undecided }) = &judged.mends {
        let line = |mend: &Mend| {
            let value =
                mend.new_value.and_then(|value| goal_clause(position, value, judged.goal, study.komi));
            let value = value.map_or_else(String::new, |value| format!(" (now {value})"));
            format!("{mend}, and the solution is {}{value}", rules.names(mend.solutions(), " or "))
        };
        let mut lines = list(found.iter().map(line).collect(), MENDS_LISTED);
        lines.extend(found.is_empty().then(|| "none was found".to_owned()));
        lines.extend((*undecided > 0).then(|| {
            format!(
                "{} could not be decided by a short search within the time limit",
                counted(*undecided, "change")
            )
        }));
        section(out, "Mends:", lines)?;
    }
    let remarks = judged.remarks();
    section(out, "Remarks:", remarks.iter().map(|remark| printable(remark).into_owned()).collect())?;
    match &study.reach {
        Some(Reach::Proved(game)) if game.is_empty() => writeln!(out, "Reachable: yes, it is the start")?,
        Some(Reach::Proved(_)) if !judged.is_verbose => writeln!(out, "Reachable: yes")?,
        Some(Reach::Proved(game)) => writeln!(out, "Reachable: yes, by {}", rules.names(game, " "))?,
        Some(Reach::Unknown) => {
            writeln!(out, "Reachable: unknown: no game was found in time, and nothing rules one out")?;
        }
        Some(Reach::Disproved(_)) => writeln!(out, "Reachable: no; --composed judges it all the same")?,
        None => {}
    }
    Ok(())
}

/// A list that is one line too long is shown whole, as the line that says so would take the same room.
fn first_of(mut lines: Vec<String>, most: usize) -> Vec<String> {
    if lines.len() > most + 1 {
        lines[most] = format!("and {} more; --verbose shows them all", lines.len() - most);
        lines.truncate(most + 1);
    }
    lines
}

/// The verdict and what is known of the value, as the note before a solution.
pub(super) fn verdict_note(judged @ Puzzle { study, goal, .. }: &Puzzle) -> String {
    let value = study.bounds.and_then(|bounds| goal_clause(&study.position, bounds, *goal, study.komi));
    let value = value.map_or_else(String::new, |value| format!(" Proved: {value}."));
    format!("Verdict: {}: {}.{value}", study.verdict.as_str(), reason(judged))
}

pub(super) fn reason(Puzzle { study, goal, .. }: &Puzzle) -> String {
    let rules = study.position.rules();
    let words = goal_words_given(rules, *goal, &study.solutions);
    let solutions = move_list(rules, &study.solutions);
    let open = counted(study.open.len() as u64, "move");
    match (study.verdict, &study.reach) {
        (_, Some(Reach::Disproved(obstacle))) => {
            obstacle_clause(&study.position, *obstacle, SideNames::LETTERS)
        }
        (Verdict::Over, _) => standing(&study.position, study.komi),
        (Verdict::NoSolution, _) => format!("no move can {words}"),
        (Verdict::Cooked, _) if study.open.is_empty() => format!("{solutions} can {words}"),
        (Verdict::Dual, _) if study.solutions.len() > 1 => {
            format!("{solutions} can {words}, with the same stones in another order")
        }
        (Verdict::Sound, _) if study.solutions.len() > 1 => {
            format!("one set of stones can {words}, and any of {solutions} can start it")
        }
        (Verdict::Dual, _) => format!("only {solutions} can {words}, but a later move is not the only one"),
        (Verdict::Sound, _) => format!("only {solutions} can {words}"),
        _ if study.open.is_empty() && study.solutions.len() > 1 => {
            format!("{solutions} can {words}, and there was no time to compare their stones")
        }
        _ if study.open.is_empty() => format!("only {solutions} can {words}, but a dual is not ruled out"),
        _ if study.solutions.is_empty() => format!("the search was cut off with {open} undecided"),
        _ => format!("{solutions} can {words}; the search was cut off with {open} undecided"),
    }
}

fn duals(study: &Study) -> Vec<String> {
    let rules = study.position.rules();
    let found = study.duals.iter().map(|dual| {
        let before = rules.names(&study.line[..dual.index], " ");
        let played = study.line[dual.index];
        let place = if dual.index == 0 { "at the start".to_owned() } else { format!("after {before}") };
        format!("{place}: {} as well as {}", move_list(rules, &dual.others), rules.name(played))
    });
    let was_sought = study.verdict != Verdict::Cooked && !study.solutions.is_empty() && study.open.is_empty();
    let remark = match (study.has_all_duals, study.duals.is_empty()) {
        (true, true) => Some("none"),
        (false, _) if was_sought => Some("the search for them was cut off"),
        _ => None,
    };
    found.chain(remark.map(str::to_owned)).collect()
}

/// The nearest misses come first, and those of unknown worth last. Tries that fail alike share a line.
fn tries(judged: &Puzzle) -> Vec<String> {
    let mut tries: Vec<&Try> = judged.tries.iter().flatten().collect();
    tries.sort_by_key(|tried| (Reverse((tried.bounds.exact(), tried.bounds.upper)), &tried.refutation));
    let mut groups: Vec<_> = tries
        .chunk_by(|one, other| (one.bounds, &one.refutation) == (other.bounds, &other.refutation))
        .collect();
    // On an open board most moves fail for one reason.
    let largest = (0..groups.len()).max_by_key(|&index| groups[index].len());
    let rest = largest.filter(|&index| groups[index].len() > TRIES_NAMED).map(|index| groups.remove(index));
    let mut lines = Vec::new();
    for group in groups {
        let moves: Vec<Move> = group.iter().map(|tried| tried.played).collect();
        lines.push(format!(
            "{}? {}",
            judged.position().rules().names(&moves, "? "),
            failure(judged, group[0])
        ));
    }
    lines.extend(rest.map(|group| format!("{} others? {}", group.len(), failure(judged, group[0]))));
    lines
}

fn failure(Puzzle { study, goal, .. }: &Puzzle, tried: &Try) -> String {
    let position = &study.position;
    let result = shortfall(position, tried, *goal, study.komi.into());
    match position.play(tried.played) {
        Ok(after) if !tried.refutation.is_empty() => {
            format!("{result}: {}", line_text(&after, &tried.refutation))
        }
        _ => result,
    }
}

pub(super) fn shortfall(position: &Position, tried: &Try, goal: Option<Goal>, wording: Wording) -> String {
    let mut bounds = tried.bounds;
    // Of a line game's two bounds, only the upper one says why the move falls short.
    if bounds.exact().is_none() && bounds.upper > 0 && position.rules().scoring() == Scoring::Distance {
        bounds.lower = loss_in(1);
    }
    goal_clause(position, bounds, goal, wording).unwrap_or_else(|| "it falls short".to_owned())
}

/// The verdicts of many games. It displays as one line.
#[derive(Clone, Debug, Default)]
pub struct PuzzleSummary {
    verdicts: BTreeMap<Verdict, u64>,
    unjudged: u64,
}

impl PuzzleSummary {
    /// Counts one game. It has no verdict if it could not be judged.
    pub fn add(&mut self, verdict: Option<Verdict>) {
        match verdict {
            Some(verdict) => *self.verdicts.entry(verdict).or_default() += 1,
            None => self.unjudged += 1,
        }
    }
}

impl fmt::Display for PuzzleSummary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let games = self.verdicts.values().sum::<u64>() + self.unjudged;
        let mut parts: Vec<String> = self
            .verdicts
            .iter()
            .map(|(verdict, &count)| format!("{} {}", grouped(count), verdict.as_str()))
            .collect();
        if self.unjudged > 0 {
            parts.push(format!("{} not judged", grouped(self.unjudged)));
        }
        write!(out, "{}: {}", counted(games, "puzzle"), parts.join(", "))
    }
}
