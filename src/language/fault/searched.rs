//! What a search found, as a clause that can follow "expected CLAIM, but".

use super::description::say;
use super::{Advice, Description, Known, SearchEvidence, SortedMoves, Support, ValueProof};
use crate::language::target_text;
use crate::rules::{Move, Position, Wording};
use crate::search::{
    Goal, Reach, bounds_clause, goal_clause, goal_words, goal_words_given, line_text, move_list,
    obstacle_clause,
};
use crate::text::{counted, grouped};

/// `position` is where the claim was made.
pub(super) fn describe_search(
    evidence: &SearchEvidence,
    position: &Position,
    wording: Wording,
) -> Description {
    let rules = position.rules();
    let (message, help) = match evidence {
        SearchEvidence::CutOff { by_nodes, known } => return cut_off(*by_nodes, known.as_ref(), wording),
        SearchEvidence::Perft(found, shares) => {
            let shares: Vec<_> =
                shares.iter().map(|&(first, count)| format!("{} {count}", rules.name(first))).collect();
            let help = (!shares.is_empty()).then(|| format!("by first move: {}", shares.join(", ")));
            (format!("the number of such sequences is {}", grouped(*found)), help)
        }
        SearchEvidence::Reach(reach) => return reachability(reach, position, wording),
        SearchEvidence::Value { position, bounds, whose, exact, proof } => {
            let result =
                bounds_clause(position, *bounds, wording).unwrap_or_else(|| "that is not so".to_owned());
            let exact = exact.map_or_else(String::new, |exact| {
                format!("the value for {} is `{exact}`: ", wording.name(*whose))
            });
            let help = proof.as_ref().map(|proof| match proof {
                ValueProof::PerfectPlay(line) => format!("perfect play: {}", rules.names(line, " ")),
                ValueProof::WinningLine(line) => format!("a winning line: {}", line_text(position, line)),
                ValueProof::Move(best) => format!("the move that shows it: {}", rules.name(*best)),
            });
            (exact + &result, help)
        }
        SearchEvidence::Fours(line) => {
            let found = goal_clause(position, line.bounds, Some(Goal::Vcf), wording)
                .unwrap_or_else(|| "that is not so".to_owned());
            (
                found,
                (!line.moves.is_empty()).then(|| format!("the shortest: {}", rules.names(&line.moves, " "))),
            )
        }
        SearchEvidence::Moves(moves, support) => {
            (meeting_clause(moves), support_text(support.as_ref(), moves, wording))
        }
        SearchEvidence::Orders(moves) => (meeting_clause(moves) + ", all by the same stones", None),
        SearchEvidence::NoMoveBy(solver) => {
            (format!("the line has no move by {}", wording.name(*solver)), None)
        }
        SearchEvidence::OnlyMoves { solver, goal } => (
            format!(
                "each of {}'s moves is the only one to {}{}",
                wording.name(*solver),
                goal_words(rules, *goal),
                if goal.is_some_and(Goal::is_by_fours) {
                    ", if another order of the same stones is not counted"
                } else {
                    ""
                }
            ),
            None,
        ),
        SearchEvidence::Flaw { earlier, played, moves, support } => {
            let is_key = earlier.iter().all(|&played| played == Move::Pass);
            let place = if is_key { String::new() } else { format!("after {}, ", rules.names(earlier, " ")) };
            let help = support_text(support.as_ref(), moves, wording);
            (
                place + &flaw_clause(*played, moves, is_key),
                help.map(|line| if is_key { line } else { format!("from there, {line}") }),
            )
        }
    };
    Description { message, help: Vec::from_iter(help.map(Advice::Plain)), ..Description::default() }
}

fn cut_off(by_nodes: bool, known: Option<&Known>, wording: Wording) -> Description {
    let known = known.and_then(|known| match known {
        Known::Bounds(position, bounds) => bounds_clause(position, *bounds, wording),
        Known::Fours(position, bounds) => goal_clause(position, *bounds, Some(Goal::Vcf), wording),
        Known::Moves(moves) => Some(meeting_clause(moves)),
    });
    let so_far = known.map_or_else(String::new, |known| format!("; so far, {known}"));
    if by_nodes {
        return say(format!("the node limit cut the search off{so_far}"));
    }
    say(format!("the time limit cut the search off{so_far}")).advising(Advice::MoreTime)
}

fn reachability(reach: &Reach, position: &Position, wording: Wording) -> Description {
    match reach {
        Reach::Proved(game) if game.is_empty() => say("this is the normal start"),
        Reach::Proved(game) => say(format!("a game of {} reaches it", counted(game.len() as u64, "move")))
            .advising(format!("that game: {}", position.rules().names(game, " "))),
        Reach::Disproved(obstacle) => say(obstacle_clause(position, *obstacle, wording.sides)),
        Reach::Unknown => say("no game was found that reaches it, and nothing rules one out").advising(
            "the moves that lead to a position prove it at once: write them in place of `position`",
        ),
    }
}

/// `only a1 can win`, `a1 and b1 can win`, `no move can win`.
fn meeting_clause(SortedMoves { position, sorted, goal }: &SortedMoves) -> String {
    let rules = position.rules();
    let words = goal_words_given(rules, *goal, &sorted.meeting);
    let moves = move_list(rules, &sorted.meeting);
    let open = counted(sorted.open.len() as u64, "move");
    match (sorted.meeting.len(), sorted.open.is_empty()) {
        (0, true) => format!("no move can {words}"),
        (0, false) => format!("no move is known to {words}, with {open} undecided"),
        (1, true) => format!("only {moves} can {words}"),
        (_, true) => format!("{moves} can {words}"),
        (_, false) => format!("{moves} can {words}, with {open} undecided"),
    }
}

fn flaw_clause(played: Move, SortedMoves { position, sorted, goal }: &SortedMoves, is_key: bool) -> String {
    let rules = position.rules();
    let others: Vec<Move> = sorted.meeting.iter().copied().filter(|&other| other != played).collect();
    let words = goal_words_given(rules, *goal, &sorted.meeting);
    let listed = move_list(rules, &others);
    if sorted.open.contains(&played) {
        return format!("{listed} can {words}, whether or not {} can", rules.name(played));
    } else if !sorted.failing.contains(&played) {
        return format!("{listed} can also {words} ({})", if is_key { "a cook" } else { "a dual" });
    }
    let instead = match (others.is_empty(), sorted.open.is_empty()) {
        (true, true) => ", and no move can".to_owned(),
        (true, false) => String::new(),
        (false, _) => format!("; {listed} can"),
    };
    format!("{} does not {words}{instead}", rules.name(played))
}

fn support_text(
    support: Option<&Support>,
    SortedMoves { position, goal, .. }: &SortedMoves,
    wording: Wording,
) -> Option<String> {
    let (line, result) = match support? {
        Support::NotLegal(target) => {
            return Some(format!("{} is not a legal move", target_text(*target, position.rules())));
        }
        Support::GoodLine(line) => (line, goal_clause(position, line.bounds, *goal, wording)?),
        Support::Refutation(line) => (
            line,
            goal_clause(position, line.bounds, *goal, wording).unwrap_or_else(|| "it falls short".to_owned()),
        ),
    };
    Some(format!("after {}, {result}", position.rules().names(&line.moves, " ")))
}
