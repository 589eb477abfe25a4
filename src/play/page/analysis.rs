//! What the page can ask the search about a position: a hint, and each move's value.

use serde::{Deserialize, Serialize};

use super::{Page, PageText};
use crate::game::names;
use crate::interpreter::Interpreter;
use crate::play::BuiltInPlayer;
use crate::rules::{Move, Position, SideNames, State, Wording};
use crate::search::{
    Bounds, Score, SearchSession, Strategy, Valuation, Value, Window, bounds_clause, estimate, exact_value,
    line_text, outcome_value,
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
}

#[derive(Default, Serialize)]
pub(super) struct Analysis {
    message: String,
    labels: Vec<Label>,
    /// The moves of a proved line from the position.
    line: Vec<String>,
}

#[derive(Serialize)]
struct Label {
    square: String,
    text: String,
    kind: &'static str,
}

impl Page {
    /// Gives a hint, or the value of each move.
    pub fn analyse(&self, request: &AnalysisRequest) -> impl Serialize + use<> {
        let AnalysisRequest { subject, kind, moves } = request;
        let Some((position, komi)) = subject.position_after(moves, &self.interpreter) else {
            return Analysis { message: "Fix the text first.".to_owned(), ..Analysis::default() };
        };
        let sides = SideNames::of(position.rules(), false);
        let wording = Wording { komi, sides };
        let forcing = forcing_win(&self.interpreter, &position, wording);
        let valuation = |every_move| {
            let options = SolveOptions { every_move, ..SolveOptions::default() };
            self.interpreter.valuation(&position, komi, &options).0
        };
        match (kind, forcing) {
            (Kind::Hint, Some(win)) => win,
            (Kind::Hint, None) => hint(&valuation(false), sides),
            (Kind::Values, win) => with_win(values(&valuation(true), sides), win),
        }
    }
}

/// In five in a row a win by fours or by threats is found long before the exact value.
fn forcing_win(interpreter: &Interpreter, position: &Position, wording: Wording) -> Option<Analysis> {
    let session = || interpreter.context().search_session();
    let mut by_fours = session();
    by_fours.restrict_to_fours(position.mover());
    let won_line = |mut session: SearchSession, window| {
        let answer = Some(session.solve(position, window)).filter(|answer| answer.bounds.lower > 0)?;
        session.limit_to_explanation();
        Some(session.solution_line(position, answer.best, answer.bounds)).filter(|line| !line.is_empty())
    };
    if !position.rules().is_five_in_a_row() {
        return None;
    }
    let (line, how) = match won_line(by_fours, Window { alpha: 0, ..Window::EXACT }) {
        Some(line) => (line, "fours"),
        None => (won_line(session(), Window::at_least(1))?, "threats"),
    };
    let verdict = format!("wins by {how} for {}", wording.name(position.mover()));
    Some(proved_hint(position, &line, &verdict))
}

/// `verdict` follows the name of the line's first move.
fn proved_hint(position: &Position, line: &[Move], verdict: &str) -> Analysis {
    let names = names(position.rules(), line);
    let message = format!("{} {verdict}. The line is {}.", names[0], line_text(position, line));
    Analysis { message, labels: vec![star(&names[0])], line: names }
}

fn star(square: &str) -> Label {
    Label { square: square.to_owned(), text: "★".to_owned(), kind: "best" }
}

/// Adds a forcing win to values that may have been cut off before they found it.
fn with_win(mut values: Analysis, win: Option<Analysis>) -> Analysis {
    let Some(Analysis { message, line, .. }) = win else { return values };
    values.labels.retain(|label| label.square != line[0] || label.text.starts_with('W'));
    if values.labels.iter().all(|label| label.square != line[0]) {
        values.labels.push(Label { text: "W".to_owned(), ..star(&line[0]) });
    }
    Analysis { message: format!("{message} {}", values.message), labels: values.labels, line }
}

fn hint(valuation: &Valuation, sides: SideNames) -> Analysis {
    let Valuation { position, komi, bounds, line, guess, .. } = valuation;
    let winning_line = valuation.winning_line();
    match bounds_clause(position, *bounds, Wording { komi: *komi, sides }) {
        Some(result) if !line.is_empty() => proved_hint(position, line, &format!("is best: {result}")),
        Some(result) if !winning_line.is_empty() => {
            proved_hint(position, &winning_line, &format!("wins: {result}"))
        }
        _ => {
            let strong = || BuiltInPlayer::new(Strategy::Strong, 0).choose(position);
            let Some(likely) = guess.map(|guess| guess.likely_move).or_else(strong) else {
                return Analysis::default();
            };
            let square = position.rules().name(likely).to_string();
            Analysis {
                message: format!("Try {square}. It is not proved best."),
                labels: vec![star(&square)],
                line: Vec::new(),
            }
        }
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
