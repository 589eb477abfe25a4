//! What a hunt covered.

use super::counted;
use crate::hunt::{Findings, Kind};

/// Of the scenario for what was found.
pub(crate) const HUNT_TITLE: &str = "Found by hunt";

pub(crate) fn hunt_summary(findings: &Findings) -> String {
    let games = counted(findings.games_sent, "game");
    let verdict = match &findings.found {
        None => format!("no disagreement in {games}, which is no proof"),
        Some((moves, found)) if found.plies().is_some() => {
            format!("a disagreement after {games}, shortened to {}", counted(moves.len() as u64, "move"))
        }
        Some(_) => format!("stopped after {games}"),
    };
    let counts = findings.coverage.counts();
    let parts: Vec<String> =
        counts.iter().rev().map(|(&kind, count)| format!("{} {count}", kind_name(kind))).collect();
    if parts.is_empty() { verdict } else { format!("{verdict}\ncases that agreed: {}", parts.join(", ")) }
}

fn kind_name(kind: Kind) -> &'static str {
    match kind {
        Kind::WipeOut => "wipe-outs",
        Kind::Draw => "draws",
        Kind::LastCellWin => "wins on the last cell",
        Kind::EarlyEnd => "ends with empty squares",
        Kind::PassesInARow => "passes in a row",
        Kind::Pass => "passes",
        Kind::FalseThree => "double threes that are no foul",
        Kind::NearFoul => "other near fouls",
        Kind::Foul => "fouls",
        Kind::Overline => "overlines",
        Kind::WinningLine => "winning lines",
        Kind::Flip => "flips",
    }
}
