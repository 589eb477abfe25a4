//! A reviewed game as a table. Every estimate says that it is one.

use super::PlyValue;
use super::players::PlayerLosses;
use super::reviewed_line::ReviewedLine;
use super::reviewed_ply::{Criticism, ReviewedPly, best_known_value};
use super::search::GameReview;
use crate::language::Mark;
use crate::rules::{Move, Player, SideNames, State, Wording};
use crate::search::{Value, bounds_clause, moves_to_win};
use crate::text::{counted, table};

pub(super) const ESTIMATES: &str = "~ marks an estimate, which proves nothing.\n";

pub(super) fn review_text(review: &GameReview) -> String {
    let has_score = review.end.0.rules().has_score();

    let plies = review.plies.iter().zip(1..);
    let shown = plies
        .filter(|(ply, _)| if has_score { ply.value.score().is_some() } else { ply.criticism().is_some() });
    let rows: Vec<_> =
        shown.map(|(ply, plies)| row(ply, review.number_after(plies), String::new())).collect();
    let mut text = if rows.is_empty() { String::new() } else { moves_table(rows, has_score, "") };
    if review.plies.iter().any(|ply| ply.value.estimate.is_some()) {
        text += ESTIMATES;
    }
    for side in Player::BOTH {
        let PlayerLosses { exact, estimated, .. } = PlayerLosses::of(review, side);
        let exact = exact.map(|discs| format!("{} in the exact plies", counted(discs, "disc")));
        let parts: Vec<_> =
            exact.into_iter().chain(estimated.map(|discs| format!("an estimated ~{discs} before"))).collect();
        text.extend((!parts.is_empty()).then(|| format!("{side} lost {}.\n", parts.join(", and "))));
    }
    let cut = if review.is_cut_off { " The time limit cut the exact search short." } else { "" };
    format!("{text}{}{cut}\n", conclusion(review, SideNames::LETTERS))
}

/// The moves of the variations that something can be said against.
pub(super) fn variations_text(variations: &[ReviewedLine]) -> String {
    let Some(first) = variations.first() else { return String::new() };
    let has_score = first.review.end.0.rules().has_score();
    let mut rows = Vec::new();
    for line in variations {
        for (index, ply) in line.review.plies.iter().enumerate().filter(|(_, ply)| ply.criticism().is_some())
        {
            rows.push(row(ply, line.review.number_after(index + 1), line.moves_before(index)));
        }
    }
    let found = variations_found(variations.len() as u64, rows.len() as u64);
    if rows.is_empty() {
        format!("{found}.\n")
    } else {
        format!("{found}:\n{}", moves_table(rows, has_score, "After"))
    }
}

pub(super) fn variations_found(variations: u64, doubtful: u64) -> String {
    let found = if doubtful == 0 { "no move".to_owned() } else { counted(doubtful, "move") };
    format!("In {} the review finds fault with {found}", counted(variations, "branch"))
}

/// Puts the headings above some of [`row`]. `place` is that of the last column, which says where each move is.
pub(super) fn moves_table(mut rows: Vec<Vec<String>>, has_score: bool, place: &str) -> String {
    let loss = if has_score { "Loss" } else { "" };
    rows.insert(0, ["No.", "Move", "Best", "Value", "Played", loss, "", place].map(String::from).to_vec());
    table("><<>>><<", &rows)
}

/// `number` is the move's on a score sheet, where a pass has none.
pub(super) fn row(ply: &ReviewedPly, number: usize, place: String) -> Vec<String> {
    let rules = ply.position.rules();
    let tilde = |is_estimate| if is_estimate { "~" } else { "" };
    let value = |worth: PlyValue| {
        best_known_value(rules, worth).map(|value| format!("{}{value}", tilde(worth.estimate.is_some())))
    };
    let mark = ply.criticism().and_then(Criticism::mark).map_or("", Mark::as_str);
    let cells = [
        ply.played.square().map(|_| number.to_string()),
        Some(format!("{} {}{mark}", ply.position.mover(), rules.name(ply.played))),
        ply.best
            .filter(|&best| best != ply.played)
            .map(|best| format!("{}{}", tilde(ply.value.estimate.is_some()), rules.name(best))),
        value(ply.value),
        value(ply.worth),
        ply.loss().filter(|&loss| loss > 0).map(|loss| format!("{}{loss}", tilde(!ply.is_exact()))),
        ply.criticism()
            .filter(|_| ply.changes_outcome() || !rules.has_score())
            .map(|it| verdict(ply, it, SideNames::LETTERS)),
        Some(place),
    ];
    cells.map(Option::unwrap_or_default).to_vec()
}

/// What a move does, to follow its name.
pub(super) fn verdict(ply: &ReviewedPly, criticism: Criticism, sides: SideNames) -> String {
    match criticism {
        Criticism::ChangesOutcome => match (ply.value.outcome(), ply.worth.outcome()) {
            (Some(before), Some(after)) => format!("turns a {before} into a {after}"),
            (Some(Value::Win), None) => "gives away a win".to_owned(),
            _ => "gives away at least a draw".to_owned(),
        },
        Criticism::LosesDiscs(loss) => format!("loses {}", counted(loss.into(), "disc")),
        Criticism::MissesWin => format!("misses a proved win in {}", moves_to_win(ply.value.proved.lower)),
        Criticism::MayMissWin => "is not proved to keep the win".to_owned(),
        Criticism::AllowsWin => {
            format!("leaves {} a proved win", sides.name(ply.position.mover().opponent()))
        }
        Criticism::LooksWorse(loss) => format!("may lose about {loss} discs"),
    }
}

/// Where the result turned, as far as that is proved.
pub(crate) fn conclusion(review: &GameReview, sides: SideNames) -> String {
    let change_at = |number: usize| {
        let ply = &review.plies[number - 1];
        let played = ply.position.rules().name(ply.played);
        format!(
            "{} move {}: {} {played} {}.",
            if ply.played == Move::Pass { "after" } else { "at" },
            review.number_after(number),
            sides.name(ply.position.mover()),
            verdict(ply, Criticism::ChangesOutcome, sides)
        )
    };
    let unproved = review.unproved_plies();
    match (review.turning_point(), review.last_change(), review.plies.get(unproved)) {
        (Some(number), ..) => format!("The result turned {}", change_at(number)),
        (None, Some(number), _) => format!(
            "The last proved change of the result is {} Not every later move is proved, so it may have changed again.",
            change_at(number)
        ),
        (None, None, Some(first)) => {
            let result =
                bounds_clause(&first.position, first.value.proved, Wording { komi: first.value.komi, sides })
                    .unwrap_or_default();
            format!(
                "No move changed the result from move {} on, before which {result} with perfect play.",
                review.number_after(unproved) + 1
            )
        }
        (None, None, None) => "Where the result turned is not proved.".to_owned(),
    }
}
