//! What the page can ask the search: a hint, each move's value, and a review.

use serde::{Deserialize, Serialize};

use super::{Page, PageText};
use crate::interpret::Timeline;
use crate::language::Program;
use crate::play::BuiltInPlayer;
use crate::rules::{Komi, Move, Position, SideNames, State, Wording};
use crate::search::{
    Bounds, Score, Strategy, Valuation, Value, bounds_clause, estimate, exact_value, line_text, outcome_value,
};
use crate::solve::SolveOptions;

/// More labels than this that all say the same would only hide the board.
const MOST_ALIKE: usize = 24;

/// A question for [`Page::analyse`](crate::Page::analyse).
#[derive(Deserialize)]
pub struct AnalysisRequest {
    #[serde(flatten)]
    subject: PageText,
    kind: Kind,
    /// From the game's start to the position in view.
    moves: Vec<String>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Hint,
    Values,
    Review,
}

#[derive(Default, Serialize)]
pub(super) struct Analysis {
    message: String,
    labels: Vec<Label>,
    graph: Option<String>,
    plies: Vec<Comment>,
}

#[derive(Serialize)]
struct Label {
    square: String,
    text: String,
    kind: &'static str,
}

#[derive(Serialize)]
struct Comment {
    mark: Option<&'static str>,
    note: Option<String>,
}

pub(super) fn analyse(page: &Page, AnalysisRequest { subject, kind, moves }: &AnalysisRequest) -> Analysis {
    let document = subject.open(&page.interpreter.clone().ignore_claims());
    let play = |position: Position, name: &String| {
        position.play(position.rules().square(name).map_or(Move::Pass, Move::Place)).ok()
    };
    let game = document.game.as_ref().filter(|_| document.is_legal());
    let position = game.and_then(|game| moves.iter().try_fold(game.timeline.positions().next()?, play));
    let Some((game, position)) = game.zip(position) else {
        return Analysis { message: "Mend the text first.".to_owned(), ..Analysis::default() };
    };
    let komi = game.run.get().program().map(Program::komi).unwrap_or_default();
    let sides = SideNames::of(position.rules(), false);
    match kind {
        Kind::Hint => hint(&page.interpreter.valuation(&position, komi, &SolveOptions::default()).0, sides),
        Kind::Values => values(
            &page
                .interpreter
                .valuation(&position, komi, &SolveOptions { every_move: true, ..SolveOptions::default() })
                .0,
            sides,
        ),
        Kind::Review => review(page, &game.timeline, komi, sides),
    }
}

fn hint(valuation: &Valuation, sides: SideNames) -> Analysis {
    let Valuation { position, komi, bounds, line, guess, .. } = valuation;
    let good_move = line.first().or(valuation.winning_line().first()).copied();
    let proved = good_move.zip(bounds_clause(position, *bounds, Wording { komi: *komi, sides }));
    let strong = || BuiltInPlayer::new(Strategy::Strong, 0).choose(position);
    let likely = || guess.map(|guess| guess.likely_move).or_else(strong);
    let Some(played) = proved.as_ref().map(|&(best, _)| best).or_else(likely) else {
        return Analysis::default();
    };
    let square = position.rules().name(played).to_string();
    let message = match proved {
        Some((_, result)) if line.is_empty() => {
            format!("{square} wins: {result}, as in {}.", line_text(position, &valuation.winning_line()))
        }
        Some((_, result)) => format!("{square} is best: {result}."),
        None => format!("Try {square}. It is not proved best."),
    };
    Analysis {
        message,
        labels: vec![Label { square, text: "★".to_owned(), kind: "best" }],
        ..Analysis::default()
    }
}

fn values(Valuation { position, komi, bounds, moves, .. }: &Valuation, sides: SideNames) -> Analysis {
    let rules = position.rules();
    let label = |(&played, &worth): (&Move, &Bounds)| {
        let (text, kind) = match (worth.exact(), outcome_value(worth, position.mover(), *komi)) {
            (Some(score), _) => {
                (short(exact_value(rules, score)), if bounds.exact() == Some(score) { "best" } else { "" })
            }
            (None, Some(outcome)) => (short(outcome), ""),
            (None, None) => (
                guess(position, played, worth)
                    .map_or("?".to_owned(), |margin| format!("≈{}", Value::Margin(margin.into()))),
                "unproved",
            ),
        };
        Label { square: rules.name(played).to_string(), text, kind }
    };
    let mut labels: Vec<Label> = moves.iter().flatten().map(label).collect();
    let mut message = match rules.has_score() {
        true => format!("Final margins for {}.", sides.name(position.mover())),
        false => format!("For {}: W3 wins in 3, L3 loses in 3, = draws.", sides.name(position.mover())),
    };
    let alike = |text: &str| labels.iter().filter(|label| label.text == text).count();
    let commonest = labels.iter().map(|label| label.text.clone()).max_by_key(|text| alike(text));
    if let Some(text) = commonest.filter(|text| alike(text) > MOST_ALIKE) {
        labels.retain(|label| label.text != text);
        message += &format!(" Unmarked moves are {}.", if text == "?" { "undecided" } else { &text });
    }
    for (sign, meaning) in [('≈', " ≈ is an estimate."), ('?', " ? is undecided.")] {
        message.extend(labels.iter().any(|label| label.text.starts_with(sign)).then_some(meaning));
    }
    Analysis { message, labels, ..Analysis::default() }
}

fn guess(position: &Position, played: Move, proved: Bounds) -> Option<Score> {
    Some((-estimate(&position.play(played).ok()?)?.margin).clamp(proved.lower, proved.upper))
}

/// Small enough for a square.
fn short(value: Value) -> String {
    match value {
        Value::Win => "W".to_owned(),
        Value::Draw => "=".to_owned(),
        Value::Loss => "L".to_owned(),
        Value::WinIn(moves) => format!("W{moves}"),
        Value::LossIn(moves) => format!("L{moves}"),
        Value::Margin(_) => value.to_string(),
    }
}

fn review(_page: &Page, _timeline: &Timeline, _komi: Komi, _sides: SideNames) -> Analysis {
    Analysis::default()
}
