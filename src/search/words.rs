//! The search's findings as clauses, for failed claims and for the commands' reports alike.

use super::{Bounds, Goal, Obstacle, Score, SolutionTree, moves_to_win};
use crate::rules::{
    Move, Player, Position, Rules, Scoring, SideNames, State, Wording, foul_words, outcome_with,
};
use crate::text::{counted, listed};

const MOVES_LISTED: usize = 12;

/// `a1, b1 and c1`, cut short if there are many.
pub(crate) fn move_list(rules: Rules, moves: &[Move]) -> String {
    let mut names: Vec<_> = moves.iter().take(MOVES_LISTED).map(|&it| rules.name(it).to_string()).collect();
    if moves.len() > MOVES_LISTED {
        names.push(format!("{} more", moves.len() - MOVES_LISTED));
    }
    listed(&names, "and")
}

/// What a move that meets the goal does, to follow "to play and" or "the only move to".
pub(crate) fn goal_words(rules: Rules, goal: Option<Goal>) -> String {
    match goal {
        None if rules.scoring() == Scoring::Distance => "win fastest".to_owned(),
        None | Some(Goal::Win) => "win".to_owned(),
        Some(Goal::WinIn(moves)) => format!("win in {moves}"),
        Some(Goal::Draw) => "avoid losing".to_owned(),
        Some(Goal::Best) => "get the best result".to_owned(),
        Some(Goal::Vcf) => "win fastest by fours".to_owned(),
        Some(Goal::VcfIn(moves)) => format!("win by fours in {moves}"),
    }
}

/// The same as [`goal_words`], once the moves that meet the goal are known.
pub(crate) fn goal_words_given(rules: Rules, goal: Option<Goal>, meeting: &[Move]) -> String {
    // With no win at all there is no fastest one.
    match goal {
        None if meeting.is_empty() => goal_words(rules, Some(Goal::Win)),
        Some(Goal::Vcf) if meeting.is_empty() => "win by fours".to_owned(),
        _ => goal_words(rules, goal),
    }
}

/// What the mover's bounds say of perfect play: `X wins by 18`, `O wins in 3 to 5`, `it is a draw`.
/// `None` if they say nothing.
pub(crate) fn bounds_clause(
    position: &Position,
    bounds: Bounds,
    wording: impl Into<Wording>,
) -> Option<String> {
    let wording = wording.into();
    if !wording.komi.is_none() {
        return clause_with_komi(position, bounds, wording);
    }
    let mover = position.mover();
    // It is told from the side of whoever is known to be better off.
    let (side, bounds) =
        if bounds.upper <= 0 { (mover.opponent(), bounds.negated()) } else { (mover, bounds) };
    match bounds.exact() {
        Some(0) => Some("it is a draw".to_owned()),
        _ if position.rules().has_score() => {
            margin_clause(wording.name(side), bounds, position.rules().size().area() as Score)
        }
        _ => distance_clause(wording.name(side), wording.name(side.opponent()), bounds),
    }
}

/// The same as [`bounds_clause`], for bounds that were found in pursuit of a goal.
pub(crate) fn goal_clause(
    position: &Position,
    bounds: Bounds,
    goal: Option<Goal>,
    wording: impl Into<Wording>,
) -> Option<String> {
    if !goal.is_some_and(Goal::is_by_fours) {
        return bounds_clause(position, bounds, wording);
    }
    let mover = wording.into().name(position.mover());
    let soonest = moves_to_win(bounds.upper);
    let latest = moves_to_win(bounds.lower);
    Some(match (bounds.lower, bounds.upper) {
        (_, ..=0) => format!("{mover} has no win by fours"),
        (1.., _) if soonest == latest => format!("{mover} wins by fours in {latest}"),
        (1.., _) => format!("{mover} wins by fours in {soonest} to {latest}"),
        _ if soonest > 1 => {
            format!("{mover} has no win by fours within {}", counted(u64::from(soonest) - 1, "move"))
        }
        _ => return None,
    })
}

/// Under komi the side with more discs need not win, so the margin and the outcome are told apart.
fn clause_with_komi(position: &Position, bounds: Bounds, wording: Wording) -> Option<String> {
    let Bounds { lower, upper } = if position.mover() == Player::X { bounds } else { bounds.negated() };
    let area = position.rules().size().area() as Score;
    let margin = match (lower > -area, upper < area) {
        _ if lower == upper => format!("{lower:+}"),
        (true, true) => format!("from {lower:+} to {upper:+}"),
        (true, false) => format!("at least {lower:+}"),
        (false, true) => format!("at most {upper:+}"),
        (false, false) => return None,
    };
    let [worst, best] = [lower, upper].map(|lead| wording.komi.outcome_of_lead(lead.into()));
    let outcome = if worst == best { format!(", so {}", outcome_with(wording, best)) } else { String::new() };
    Some(format!("{}'s margin is {margin}{outcome}", wording.name(Player::X)))
}

fn margin_clause(side: &str, Bounds { lower, upper }: Bounds, area: Score) -> Option<String> {
    Some(match (lower > -area, upper < area) {
        _ if lower == upper => format!("{side} wins by {lower}"),
        (true, true) if lower > 0 => format!("{side} wins by {lower} to {upper}"),
        (true, true) => format!("{side}'s margin is from {lower:+} to {upper:+}"),
        (true, false) if lower > 0 => format!("{side} wins by at least {lower}"),
        (true, false) if lower == 0 => format!("{side} at least draws"),
        (true, false) => format!("{side} loses by at most {}", -lower),
        (false, true) => format!("{side} wins by at most {upper}"),
        (false, false) => return None,
    })
}

fn distance_clause(side: &str, other: &str, Bounds { lower, upper }: Bounds) -> Option<String> {
    let soonest = moves_to_win(upper);
    if lower > 0 {
        return Some(match moves_to_win(lower) {
            0 => format!("{side} has won"),
            // The least score that wins says nothing of how long it takes.
            _ if lower == 1 && soonest > 1 => format!("{side} wins in {soonest} or more"),
            _ if lower == 1 => format!("{side} wins"),
            latest if latest == soonest => format!("{side} wins in {latest}"),
            latest => format!("{side} wins in {soonest} to {latest}"),
        });
    }
    let cannot = |side, soonest: u16| {
        (soonest > 1).then(|| format!("{side} cannot win within {}", counted(u64::from(soonest) - 1, "move")))
    };
    let others =
        if lower == 0 { Some(format!("{other} cannot win")) } else { cannot(other, moves_to_win(lower)) };
    let parts: Vec<String> = [cannot(side, soonest), others].into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join(", and "))
}

/// Why no game reaches the position.
pub(crate) fn obstacle_clause(position: &Position, obstacle: Obstacle, sides: SideNames) -> String {
    let [x, o] = sides.0;
    let count = position.counts().map(|count| count.to_string()).join("-");
    let mover = sides.name(position.mover());
    let name = |square| position.rules().name(Move::Place(square));
    match obstacle {
        Obstacle::Counts => {
            format!("the count is {count}, and {x} must have as many pieces as {o} or one more")
        }
        Obstacle::Turn => {
            format!("at {count} it is {}'s turn, not {mover}'s", sides.name(position.mover().opponent()))
        }
        Obstacle::PlayAfterWin(winner) => format!("play went on after {} had won", sides.name(winner)),
        Obstacle::SeparateLines(winner) => {
            format!("no one move makes all of {}'s lines, so play went on after a win", sides.name(winner))
        }
        Obstacle::Overline => format!("{x} has an overline, so play went on after a foul"),
        Obstacle::EmptyCentre(square) => {
            format!("{} is empty, and the game starts with a disc there", name(square))
        }
        Obstacle::Unplaceable(square) => {
            format!("nothing could have placed the disc on {}: it never had a disc to flip", name(square))
        }
        Obstacle::NoLastMove => format!("no legal move leaves this board with {mover} to move"),
        Obstacle::Exhausted => "every way of taking the moves back is a dead end".to_owned(),
    }
}

/// A line of play from `position`. One that stops before the game's end trails off.
pub(crate) fn line_text(position: &Position, line: &[Move]) -> String {
    let end = line.iter().try_fold(*position, |at, &played| at.play(played));
    position.rules().names(line, " ") + if end.is_ok_and(|end| end.is_over()) { "" } else { " ..." }
}

/// A solution's main line, with the reason if it ends in a foul. `None` if it has no move.
pub(crate) fn main_line_text(solution: &SolutionTree) -> Option<String> {
    let line = Some(solution.main_line()).filter(|line| !line.is_empty())?;
    let foul = foul_clause(&solution.end(), SideNames::LETTERS).map(|clause| format!(" ({clause})"));
    Some(line_text(&solution.start(), &line) + &foul.unwrap_or_default())
}

/// Why the last move of a solution loses, if it is a foul.
pub(crate) fn foul_clause(end: &Position, sides: SideNames) -> Option<String> {
    Some(format!("{}'s only block is a foul: {}", sides.name(Player::X), foul_words(end)?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Komi;
    use crate::rules::Variant::Gomoku;
    use crate::search::{loss_in, win_in};

    #[test]
    fn bounds_are_put_as_what_they_prove() {
        let discs = Rules::REVERSI.start();
        let line = Rules::usual(Gomoku).start();
        let cases = [
            (discs, 18, 18, Some("X wins by 18")),
            (discs, -64, -2, Some("O wins by at least 2")),
            (discs, -4, 10, Some("X's margin is from -4 to +10")),
            (discs, -64, 64, None),
            (line, win_in(7), win_in(5), Some("X wins in 5 to 7")),
            (line, loss_in(2), loss_in(2), Some("O wins in 2")),
            (line, 0, win_in(4), Some("X cannot win within 3 moves, and O cannot win")),
            (line, loss_in(1), win_in(1), None),
        ];
        for (position, lower, upper, text) in cases {
            assert_eq!(bounds_clause(&position, Bounds { lower, upper }, Komi::default()).as_deref(), text);
        }
    }
}
