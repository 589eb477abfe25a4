//! What a hunt covered, and the scenario for what it found.

use super::counted;
use crate::hunt::{Findings, Kind};
use crate::rules::{Move, Outcome, Rules};

const MOVES_A_LINE: usize = 20;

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
        Kind::Overline => "overlines",
        Kind::WinningLine => "winning lines",
        Kind::Flip => "flips",
    }
}

/// A script that plays `moves`, which are legal, and pins where they lead.
pub(crate) fn hunt_scenario(rules: Rules, moves: &[Move]) -> String {
    let end = moves
        .iter()
        .try_fold(rules.start(), |position, &played| position.play(played))
        .expect("they are legal");
    let mut lines = vec![format!("game {rules} \"Found by hunt\"")];
    lines.extend(moves.chunks(MOVES_A_LINE).map(|moves| rules.names(moves, " ")));
    lines.extend(end.turn().map(|side| format!("expect turn {side}")));
    lines.push(match end.outcome() {
        Some(Outcome::Won(side)) => format!("expect winner {side}"),
        Some(Outcome::Draw) => "expect draw".to_owned(),
        None => format!("expect moves {}", rules.names(&end.legal_moves(), " ")),
    });
    lines.push(format!("expect board {{\n  {}\n}}\n", end.rows().collect::<Vec<_>>().join("\n  ")));
    lines.join("\n")
}
