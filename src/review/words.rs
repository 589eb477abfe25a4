//! A reviewed game as a table. Every estimate says that it is one.

use super::players::PlayerLosses;
use super::reviewed_ply::{Criticism, ReviewedPly, best_known_value};
use super::{GameReview, PlyValue};
use crate::language::Mark;
use crate::rules::{Player, SideNames, State, Wording};
use crate::search::{Value, bounds_clause, moves_to_win};
use crate::text::{counted, table};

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
    format!("{text}{}{cut}\n", conclusion(review, SideNames::LETTERS))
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
        ply.criticism()
            .filter(|_| ply.changes_outcome() || !rules.has_score())
            .map(|it| verdict(ply, it, SideNames::LETTERS)),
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
            "at ply {number}: {} {played} {}.",
            sides.name(ply.position.mover()),
            verdict(ply, Criticism::ChangesOutcome, sides)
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
                bounds_clause(&first.position, first.value.proved, Wording { komi: first.value.komi, sides })
                    .unwrap_or_default();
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
