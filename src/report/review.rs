//! A reviewed game, as a table and as annotations. Every estimate says that it is one.

use super::table::table;
use super::words::cut_after;
use super::{bounds_clause, counted, grouped};
use crate::analysis::{GameReview, PlayerLosses, ReviewedPly, Worth, best_known_value, outcome_value};
use crate::export::Annotation;
use crate::program::{Mark, Value};
use crate::rules::{Player, State};
use crate::text::printable;

/// An estimated loss below this is within the error of the estimates.
const NOTABLE_LOSS: u32 = 6;

pub(crate) fn review_text(review: &GameReview) -> String {
    let has_score = review.end.0.rules().has_score();
    let head = ["Ply", "Move", "Best", "Value", "Played", if has_score { "Loss" } else { "" }, ""]
        .map(String::from)
        .to_vec();
    let plies = review.plies.iter().zip(1..);
    let shown =
        plies.filter(|(ply, _)| if has_score { ply.value.score().is_some() } else { remark(ply).is_some() });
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
    format!("{text}{}\n", conclusion(review))
}

fn row(ply: &ReviewedPly, number: usize) -> Vec<String> {
    let rules = ply.position.rules();
    let tilde = |is_estimate| if is_estimate { "~" } else { "" };
    let value = |worth: Worth| {
        best_known_value(rules, worth).map(|value| format!("{}{value}", tilde(worth.estimate.is_some())))
    };
    let mark = remark(ply).and_then(|(mark, _)| mark).map_or("", Mark::as_str);
    let cells = [
        Some(number.to_string()),
        Some(format!("{} {}{mark}", ply.position.mover(), rules.name(ply.played))),
        ply.best
            .filter(|&best| best != ply.played)
            .map(|best| format!("{}{}", tilde(ply.value.estimate.is_some()), rules.name(best))),
        value(ply.value),
        value(ply.worth),
        ply.loss().filter(|&loss| loss > 0).map(|loss| format!("{}{loss}", tilde(!ply.is_exact()))),
        (ply.changes_outcome() || !rules.has_score()).then(|| verdict(ply)),
    ];
    cells.map(Option::unwrap_or_default).to_vec()
}

/// What there is to say of a move. Only what is proved gets a mark.
fn remark(ply: &ReviewedPly) -> Option<(Option<Mark>, String)> {
    let rules = ply.position.rules();
    let best = ply.best.map(|best| rules.name(best).to_string());
    let [value, worth] =
        [ply.value, ply.worth].map(|it| best_known_value(rules, it).map(|value| value.to_string()));
    let instead = best
        .as_ref()
        .zip(value)
        .map_or_else(String::new, |(best, value)| format!(" Best was {best} ({value})."));
    let said = |mark, words: String| {
        let worth = worth.as_ref().map_or_else(String::new, |worth| format!(" ({worth})"));
        Some((mark, format!("This {words}{worth}.{instead}")))
    };
    match ply.loss() {
        _ if ply.changes_outcome() => said(Some(Mark::Blunder), verdict(ply)),
        Some(loss @ 1..) if ply.is_exact() => {
            said(Some(Mark::Mistake), format!("loses {}", counted(loss.into(), "disc")))
        }
        Some(loss @ NOTABLE_LOSS..) => {
            Some((None, format!("Estimate, not proved: {} may be about {loss} discs better.", best?)))
        }
        _ if rules.has_score() => None,
        // In a line game one of the two may be open, so the move is not proved worse.
        _ if ply.value.proved.lower > 0 && ply.worth.proved.lower <= 0 => {
            said(Some(Mark::Dubious), verdict(ply))
        }
        _ if ply.worth.proved.upper < 0 && ply.value.proved.upper >= 0 => said(None, verdict(ply)),
        _ => None,
    }
}

/// What a move did to the outcome, as far as that is proved.
fn verdict(ply: &ReviewedPly) -> String {
    match (outcome_value(ply.value.proved), outcome_value(ply.worth.proved)) {
        (Some(before), Some(after)) => format!("turns a {before} into a {after}"),
        (Some(Value::Win), None) if ply.changes_outcome() => "gives away a win".to_owned(),
        (Some(Value::Win), None) => "misses a proved win".to_owned(),
        _ => format!("leaves {} a proved win", ply.position.mover().opponent()),
    }
}

fn conclusion(review: &GameReview) -> String {
    let cut = if review.is_cut_off { " The time limit cut the exact search short." } else { "" };
    let plies = &review.plies;
    let exact_from = plies.len() - plies.iter().rev().take_while(|ply| ply.is_exact()).count();
    let said = match (review.turning_point(), plies.get(exact_from)) {
        (Some(number), _) => {
            let ply = &plies[number - 1];
            let played = ply.position.rules().name(ply.played);
            format!("The result turned at ply {number}: {} {played} {}.", ply.position.mover(), verdict(ply))
        }
        (None, Some(first)) => {
            let result = bounds_clause(&first.position, first.value.proved).unwrap_or_default();
            format!(
                "No move changed the result from ply {} on, before which {result} with perfect play.",
                exact_from + 1
            )
        }
        (None, None) => "Where the result turned is not proved.".to_owned(),
    };
    said + cut
}

/// One for each ply.
pub(crate) fn annotations(review: &GameReview) -> Vec<Annotation> {
    let annotation = |(ply, number): (&ReviewedPly, usize)| {
        let Some((mark, mut note)) = remark(ply) else { return Annotation::default() };
        note.extend((review.turning_point() == Some(number)).then_some(" The result turned here."));
        Annotation { mark, note: Some(note), better_line: ply.better_line.clone() }
    };
    review.plies.iter().zip(1..).map(annotation).collect()
}

/// The players of many games, those with the most games first.
pub(crate) fn players_table<'a>(players: impl Iterator<Item = &'a (String, PlayerLosses)>) -> String {
    let mut players: Vec<_> = players.collect();
    players.sort_by_key(|(_, losses)| std::cmp::Reverse(losses.games));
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
