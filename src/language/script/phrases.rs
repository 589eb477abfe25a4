//! Writes claims, moves and strings as a script does. `printer` puts them together into a game.

use crate::language::{Claim, EngineClaim, Expectation, Pattern, Target};
use crate::rules::{Move, Outcome, Player, Rules, Square};
use crate::search::Goal;

pub(crate) fn string_literal(text: &str) -> String {
    let escaped = text.replace('\\', r"\\").replace('"', "\\\"").replace("\r\n", "\n");
    format!("\"{}\"", escaped.replace(['\n', '\r'], r"\n"))
}

pub(crate) fn target_text(target: Target, rules: Rules) -> String {
    match target {
        Target::Pass => "pass".to_owned(),
        Target::Column(number) => number.to_string(),
        Target::Pair(square) if target.is_off_board(rules) => {
            let [row, column] = square.signed();
            format!("{row},{column}")
        }
        Target::Square(square) | Target::Pair(square) => rules.name(Move::Place(square)).to_string(),
    }
}

/// The rows of a board from the top, with a space between cells.
pub(super) fn cells_text(pattern: &Pattern, rules: Rules) -> Vec<String> {
    let cell = |square| match pattern.cell(square) {
        Some(owner) => owner.to_string(),
        None => if pattern.unknown.contains(square) { "?" } else { "." }.to_owned(),
    };
    let row =
        |row| (0..rules.columns()).map(|column| cell(Square::new(row, column))).collect::<Vec<_>>().join(" ");
    (0..rules.rows()).map(row).collect()
}

/// What follows `expect`, on one line.
pub(crate) fn expectation_text(expectation: &Expectation, rules: Rules) -> String {
    format!("{}{}", if expectation.negated { "not " } else { "" }, claim_text(&expectation.claim, rules))
}

/// What follows `expect [not]`, on one line.
pub(crate) fn claim_text(claim: &Claim, rules: Rules) -> String {
    let name = |target: &Target| target_text(*target, rules);
    let list = |targets: &[Target]| match targets {
        [] => "none".to_owned(),
        _ => targets.iter().map(name).collect::<Vec<_>>().join(" "),
    };
    let then = |part: Option<String>| part.map_or_else(String::new, |part| format!(" {part}"));
    let side = |side: &Option<Player>| then(side.map(|side| side.to_string()));
    match claim {
        Claim::Winner(Outcome::Won(winner)) => format!("winner {winner}"),
        Claim::Winner(Outcome::Draw) => "draw".to_owned(),
        Claim::Over => "over".to_owned(),
        Claim::Turn(mover) => format!("turn {mover}"),
        Claim::Count([x, o]) => format!("count {x}-{o}"),
        Claim::Score([x, o]) => format!("score {x}-{o}"),
        Claim::Cell(square, owner) => {
            let owner = owner.map_or("empty".to_owned(), |owner| owner.to_string());
            format!("cell {} {owner}", rules.name(Move::Place(*square)))
        }
        Claim::Board(pattern) => format!("board {{ {} }}", cells_text(pattern, rules).join(" / ")),
        Claim::Legal { by, targets } => format!("legal{} {}", side(by), list(targets)),
        Claim::Illegal { by, targets, reason } => {
            format!(
                "illegal{} {}{}",
                side(by),
                list(targets),
                then(reason.map(|why| why.as_str().to_owned()))
            )
        }
        Claim::Moves(targets) => format!("moves {}", list(targets)),
        Claim::Fouls(squares) => {
            format!("fouls {}", list(&squares.iter().copied().map(Target::Square).collect::<Vec<_>>()))
        }
        Claim::Foul(square, kind) => {
            format!("foul {}{}", name(&Target::Square(*square)), then(kind.map(|kind| kind.to_string())))
        }
        Claim::Vcf(length) => length.map_or(Goal::Vcf, Goal::VcfIn).to_string(),
        Claim::Perft { depth, count } => format!("perft {depth} {count}"),
        Claim::Value { side: whose, after, value } => {
            format!("value{}{} {}", side(whose), then(after.as_ref().map(name)), value)
        }
        Claim::Best(targets) => format!("best {}", list(targets)),
        Claim::Winning(targets) => format!("winning {}", list(targets)),
        Claim::Sound(goal) => format!("sound{}", then(goal.map(|goal| goal.to_string()))),
        Claim::Solution { goal, line } => {
            format!("solution{} {}", then(goal.map(|goal| goal.to_string())), list(line))
        }
        Claim::Reachable => "reachable".to_owned(),
        Claim::Engine(EngineClaim::Plays(targets)) => format!("engine plays {}", list(targets)),
        Claim::Engine(EngineClaim::Best) => "engine best".to_owned(),
        Claim::Engine(EngineClaim::Rejects(target)) => format!("engine rejects {}", name(target)),
    }
}
