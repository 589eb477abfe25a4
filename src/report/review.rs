//! A reviewed game, as a table and as annotations. Every estimate says that it is one.

use super::table::table;
use super::words::cut_after;
use super::{bounds_clause, counted, grouped};
use crate::analysis::{Criticism, GameReview, PlayerLosses, PlyValue, ReviewedPly, best_known_value};
use crate::export::Annotation;
use crate::program::{Mark, Value, words_of};
use crate::rules::{Player, State};
use crate::search::moves_to_win;
use crate::text::printable;

const TURNED_HERE: &str = " The result turned here.";

pub(crate) fn review_text(review: &GameReview) -> String {
    let has_score = review.end.0.rules().has_score();
    let head = ["Ply", "Move", "Best", "Value", "Played", if has_score { "Loss" } else { "" }, ""]
        .map(String::from)
        .to_vec();
    let plies = review.plies.iter().zip(1..);
    let shown = plies
        .filter(|(ply, _)| if has_score { ply.value.score().is_some() } else { ply.criticism().is_some() });
    let rows: Vec<_> = [head].into_iter().chain(shown.map(|(ply, number)| row(ply, number))).collect();
    let mut text = if rows.len() > 1 { table("><<>>><", &rows) } else { String::new() };
    if review.plies.iter().any(|ply| ply.value.estimate.is_some()) {
        text += "~ marks an estimate, which proves nothing.\n";
    }
    for side in Player::BOTH {
        let PlayerLosses { exact, estimated, .. } = PlayerLosses::of(review, side);
        let exact = exact.map(|discs| format!("{} in the exact plies", counted(discs, "disc")));
        let parts: Vec<_> =
            exact.into_iter().chain(estimated.map(|discs| format!("an estimated ~{discs} before"))).collect();
        text.extend((!parts.is_empty()).then(|| format!("{side} lost {}.\n", parts.join(", and "))));
    }
    let cut = if review.is_cut_off { " The time limit cut the exact search short." } else { "" };
    format!("{text}{}{cut}\n", conclusion(review))
}

fn row(ply: &ReviewedPly, number: usize) -> Vec<String> {
    let rules = ply.position.rules();
    let tilde = |is_estimate| if is_estimate { "~" } else { "" };
    let value = |worth: PlyValue| {
        best_known_value(rules, worth).map(|value| format!("{}{value}", tilde(worth.estimate.is_some())))
    };
    let mark = ply.criticism().and_then(Criticism::mark).map_or("", Mark::as_str);
    let cells = [
        Some(number.to_string()),
        Some(format!("{} {}{mark}", ply.position.mover(), rules.name(ply.played))),
        ply.best
            .filter(|&best| best != ply.played)
            .map(|best| format!("{}{}", tilde(ply.value.estimate.is_some()), rules.name(best))),
        value(ply.value),
        value(ply.worth),
        ply.loss().filter(|&loss| loss > 0).map(|loss| format!("{}{loss}", tilde(!ply.is_exact()))),
        ply.criticism().filter(|_| ply.changes_outcome() || !rules.has_score()).map(|it| verdict(ply, it)),
    ];
    cells.map(Option::unwrap_or_default).to_vec()
}

/// The note on a move. [`mark_of_earlier_note`] must know each form that it has ever had.
fn note(ply: &ReviewedPly, criticism: Criticism) -> String {
    let rules = ply.position.rules();
    let best = ply.best.map(|best| rules.name(best));
    if let (Criticism::LooksWorse(loss), Some(best)) = (criticism, &best) {
        return format!("Estimate, not proved: {best} may be about {loss} discs better.");
    }
    let mut note = format!("This {}", verdict(ply, criticism));
    if let Some(worth) = best_known_value(rules, ply.worth) {
        note += &format!(" ({worth})");
    }
    note.push('.');
    if let Some((best, value)) = best.zip(best_known_value(rules, ply.value)) {
        note += &format!(" Best was {best} ({value}).");
    }
    note
}

/// What a move does, to follow its name.
fn verdict(ply: &ReviewedPly, criticism: Criticism) -> String {
    match criticism {
        Criticism::ChangesOutcome => match (ply.value.outcome(), ply.worth.outcome()) {
            (Some(before), Some(after)) => format!("turns a {before} into a {after}"),
            (Some(Value::Win), None) => "gives away a win".to_owned(),
            _ => "gives away at least a draw".to_owned(),
        },
        Criticism::LosesDiscs(loss) => format!("loses {}", counted(loss.into(), "disc")),
        Criticism::MissesWin => format!("misses a proved win in {}", moves_to_win(ply.value.proved.lower)),
        Criticism::MayMissWin => "is not proved to keep the win".to_owned(),
        Criticism::AllowsWin => format!("leaves {} a proved win", ply.position.mover().opponent()),
        Criticism::LooksWorse(loss) => format!("may lose about {loss} discs"),
    }
}

/// If a line of a note is just as a review wrote it, the mark that came with it. A file has no other sign
/// of who wrote what, and a note that a person has changed or added to is that person's.
pub(crate) fn mark_of_earlier_note(line: &str) -> Option<Option<Mark>> {
    let line = line.strip_suffix(TURNED_HERE).unwrap_or(line);
    // What varies becomes `#`: a value in brackets, and any word with a digit, an outcome or a side.
    let outside_brackets = line.split(" (").map(|part| part.split_once(')').map_or(part, |(_, after)| after));
    let bare: String = outside_brackets.collect();
    let is_variable = |word: &str| {
        word.contains(|digit: char| digit.is_ascii_digit())
            || ["win", "draw", "loss", "pass", "X", "O"].contains(&word)
    };
    let words = bare.split([' ', '.']).filter(|word| !word.is_empty());
    let shape = words.map(|word| if is_variable(word) { "#" } else { word }).collect::<Vec<_>>().join(" ");
    match shape.strip_suffix(" Best was #").unwrap_or(&shape) {
        "Estimate, not proved: # may be about # discs better" => Some(None),
        _ if !has_only_values_in_brackets(line) => None,
        "This turns a # into a #" | "This gives away a #" | "This gives away at least a #" => {
            Some(Some(Mark::Blunder))
        }
        "This loses # disc" | "This loses # discs" => Some(Some(Mark::Mistake)),
        "This misses a proved #" | "This misses a proved # in #" => Some(Some(Mark::Dubious)),
        "This is not proved to keep the #" | "This leaves # a proved #" => Some(None),
        _ => None,
    }
}

/// Whether it has brackets, and each pair holds something like `+4` or `win in 3`.
fn has_only_values_in_brackets(line: &str) -> bool {
    let is_of_a_value =
        |word: &str| word.parse::<i32>().is_ok() || ["win", "draw", "loss", "in"].contains(&word);
    let holds_a_value =
        |part: &str| part.split_once(')').is_some_and(|(value, _)| value.split(' ').all(is_of_a_value));
    line.contains(" (") && line.split(" (").skip(1).all(holds_a_value)
}

/// Where the result turned, as far as that is proved.
pub(crate) fn conclusion(review: &GameReview) -> String {
    let change_at = |number: usize| {
        let ply = &review.plies[number - 1];
        let played = ply.position.rules().name(ply.played);
        format!(
            "at ply {number}: {} {played} {}.",
            ply.position.mover(),
            verdict(ply, Criticism::ChangesOutcome)
        )
    };
    let unproved = review.unproved_plies();
    match (review.turning_point(), review.last_change(), review.plies.get(unproved)) {
        (Some(number), ..) => format!("The result turned {}", change_at(number)),
        (None, Some(number), _) => format!(
            "The last proved change of the result is {} Not every later ply is proved, so it may have changed again.",
            change_at(number)
        ),
        (None, None, Some(first)) => {
            let result =
                bounds_clause(&first.position, first.value.proved, first.value.komi).unwrap_or_default();
            format!(
                "No move changed the result from ply {} on, before which {result} with perfect play.",
                unproved + 1
            )
        }
        (None, None, None) => "Where the result turned is not proved.".to_owned(),
    }
}

/// For a game with so many branches.
pub(crate) fn unreviewed_variations(branches: usize) -> Option<String> {
    (branches > 0).then(|| {
        format!("only the main line is reviewed, and not its {}", counted(branches as u64, "variation"))
    })
}

/// One for each ply.
pub(crate) fn annotations(review: &GameReview) -> Vec<Annotation> {
    let turning_point = review.turning_point();
    let annotation = |(ply, number): (&ReviewedPly, usize)| {
        let Some(criticism) = ply.criticism() else { return Annotation::default() };
        let note = note(ply, criticism) + if turning_point == Some(number) { TURNED_HERE } else { "" };
        Annotation {
            mark: criticism.mark(),
            note: Some(note),
            better_line: ply.better_line.clone(),
            replaces_mark: false,
        }
    };
    review.plies.iter().zip(1..).map(annotation).collect()
}

/// The players of many games, those with the most games first.
pub(crate) fn players_table<'a>(players: impl Iterator<Item = &'a (String, PlayerLosses)>) -> String {
    let mut players: Vec<_> = players.collect();
    players.sort_by_cached_key(|(name, losses)| (std::cmp::Reverse(losses.games), words_of(name)));
    let row = |(name, losses): &&(String, PlayerLosses)| {
        let a_game = |discs: u64| format!("{:.1}", discs as f64 / losses.games as f64);
        vec![
            printable(&cut_after(32, name)).into_owned(),
            grouped(losses.games),
            grouped(losses.results),
            losses.exact.map(grouped).unwrap_or_default(),
            losses.exact.map(a_game).unwrap_or_default(),
            losses.estimated.map(|discs| format!("~{}", a_game(discs))).unwrap_or_default(),
        ]
    };
    let mut rows: Vec<Vec<String>> = players.iter().map(row).collect();
    let headings = ["Player", "Games", "Results lost", "Discs lost", "A game", "Before, estimated"]
        .into_iter()
        .enumerate();
    let head = headings
        .map(|(column, heading)| if rows.iter().any(|row| !row[column].is_empty()) { heading } else { "" });
    rows.insert(0, head.map(String::from).collect());
    table("<>>>>>", &rows)
}
