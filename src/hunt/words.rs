//! What a hunt covered.

use super::{FeatureKind, HuntOutcome};
use crate::text::counted;

pub(crate) fn hunt_summary(findings: &HuntOutcome) -> String {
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

fn kind_name(kind: FeatureKind) -> &'static str {
    match kind {
        FeatureKind::WipeOut => "wipe-outs",
        FeatureKind::Draw => "draws",
        FeatureKind::LastCellWin => "wins on the last cell",
        FeatureKind::EarlyEnd => "ends with empty squares",
        FeatureKind::PassesInARow => "passes in a row",
        FeatureKind::Pass => "passes",
        FeatureKind::FalseThree => "double threes that are no foul",
        FeatureKind::NearFoul => "other near fouls",
        FeatureKind::Foul => "fouls",
        FeatureKind::Overline => "overlines",
        FeatureKind::WinningLine => "winning lines",
        FeatureKind::Flip => "flips",
    }
}
