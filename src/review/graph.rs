//! A reviewed game's value, ply by ply. What is proved is solid, and what is estimated is hollow.

use std::fmt::Write;

use super::PlyValue;
use super::reviewed_ply::best_known_value;
use super::search::GameReview;
use crate::picture::side_name;
use crate::rules::{Player, Position, State};

const WIDTH: f32 = 600.0;
const HEIGHT: f32 = 150.0;
/// Room for the scale, and for the legend.
const LEFT: f32 = 100.0;
const FOOT: f32 = 22.0;
const REACH: f32 = (HEIGHT - FOOT) / 2.0 - 8.0;

/// An SVG picture with no user's text in it. Each position is a group with its `data-ply`.
pub(crate) fn graph(review: &GameReview) -> String {
    let rules = review.end.0.rules();
    let points: Vec<(Position, PlyValue)> =
        review.plies.iter().map(|ply| (ply.position, ply.value)).chain([review.end]).collect();
    let most = points.iter().filter_map(lead).map(i16::unsigned_abs).max().unwrap_or(0);
    let scale = if rules.has_score() { most.max(1).next_multiple_of(8) } else { 1 };
    let step = (WIDTH - LEFT) / points.len() as f32;
    let middle = (HEIGHT - FOOT) / 2.0;
    let mut svg =
        format!(r#"<svg viewBox="0 0 {WIDTH} {HEIGHT}" role="img" aria-label="The value after each move">"#);
    for (side, y) in [(Player::X, middle - REACH), (Player::O, middle + REACH)] {
        let by = if rules.has_score() { format!("+{scale}") } else { "wins".to_owned() };
        let _ = write!(
            svg,
            r#"<path class="axis" d="M{LEFT} {y}H{WIDTH}"/><text y="{}">{} {by}</text>"#,
            y + 4.0,
            side_name(rules, side)
        );
    }
    let _ = write!(
        svg,
        r#"<path class="axis" d="M{LEFT} {middle}H{WIDTH}"/><text y="{}">level</text>"#,
        middle + 4.0
    );
    for (ply, point) in points.iter().enumerate() {
        let x = LEFT + step * ply as f32;
        let _ = write!(
            svg,
            r#"<g data-ply="{ply}"><title>{}</title><rect class="column" x="{x:.1}" width="{step:.1}" height="{}"/>"#,
            caption(review.number_after(ply), point),
            HEIGHT - FOOT
        );
        if let Some(lead) = lead(point) {
            let height = (f32::from(lead.abs()) / f32::from(scale) * REACH).max(2.0);
            let top = if lead > 0 {
                middle - height
            } else if lead < 0 {
                middle
            } else {
                middle - 1.0
            };
            let kind = match point.1.estimate {
                Some(_) => "estimated",
                None if review.turning_point() == Some(ply) => "turning",
                None => "proved",
            };
            let _ = write!(
                svg,
                r#"<rect class="{kind}" x="{:.1}" y="{top:.1}" width="{:.1}" height="{height:.1}"/>"#,
                x + 0.15 * step,
                0.7 * step
            );
        }
        svg += "</g>";
    }
    let has_estimates = points.iter().any(|(_, value)| value.estimate.is_some());
    let keys = [
        ("proved", "proved", true),
        ("turning", "the result turned", review.turning_point().is_some()),
        ("estimated", "estimate, not proved", has_estimates),
    ];
    for (index, (kind, words, _)) in keys.into_iter().filter(|&(.., is_used)| is_used).enumerate() {
        let x = [LEFT, LEFT + 100.0, LEFT + 290.0][index];
        let y = HEIGHT - 4.0;
        let _ = write!(
            svg,
            r#"<rect class="{kind}" x="{x}" y="{}" width="10" height="10"/><text x="{}" y="{y}">{words}</text>"#,
            y - 9.0,
            x + 15.0
        );
    }
    svg + "</svg>"
}

/// X's margin, or in a line game the sign of the outcome.
fn lead((position, value): &(Position, PlyValue)) -> Option<i16> {
    let outcome = value.outcome().map(|_| value.proved.lower.signum());
    let own = if position.rules().has_score() { value.score() } else { outcome }?;
    Some(if position.mover() == Player::X { own } else { -own })
}

/// For the position after the move with this `number`.
fn caption(number: usize, (position, value): &(Position, PlyValue)) -> String {
    let rules = position.rules();
    let mover = side_name(rules, position.mover());
    let when = if number == 0 { "At the start".to_owned() } else { format!("After move {number}") };
    match best_known_value(rules, *value) {
        Some(known) if value.estimate.is_some() => {
            format!("{when}: about {known} for {mover}, an estimate")
        }
        Some(known) => format!("{when}: {known} for {mover}, proved"),
        None => format!("{when}: nothing is proved"),
    }
}
