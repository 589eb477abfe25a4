//! The forms that a recorded result takes, and whether one agrees with a finished game.

use crate::rules::{Komi, Outcome, Player, Position, Rules, Scoring, State, final_score};

/// Margins are recorded to two places.
const ROUNDING: f64 = 0.0051;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RecordedResult {
    /// `34-30`, Black first.
    Score([u32; 2]),
    /// All that WTHOR stores.
    BlackScore(u32),
    /// `1-0`, `0-1` or `1/2-1/2`.
    Winner(Outcome),
    /// `+8.5`: Black's margin less the komi.
    Margin(f64),
}

/// Who won a game, and by how much.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GameResult {
    pub outcome: Outcome,
    /// X's lead less the komi, if the game has a score and that is known.
    pub margin: Option<f64>,
}

impl RecordedResult {
    /// Whether this is the result of the game that was played out to `end`.
    #[inline]
    pub fn agrees_with(self, end: &impl State, komi: Komi) -> bool {
        match end.rules().scoring() {
            Scoring::Margin => self.agrees_with_discs(end.rules(), end.counts(), komi),
            Scoring::Distance => Some(self.outcome()) == end.position().outcome(),
        }
    }

    /// `None` for a result that is kept unchecked, such as `*` or `-64:r`.
    #[inline]
    pub fn parse(written: &str) -> Option<RecordedResult> {
        let written = written.trim_ascii();
        match written.as_bytes() {
            b"1-0" => Some(RecordedResult::Winner(Outcome::Won(Player::X))),
            b"0-1" => Some(RecordedResult::Winner(Outcome::Won(Player::O))),
            b"1/2-1/2" | b"\xc2\xbd-\xc2\xbd" => Some(RecordedResult::Winner(Outcome::Draw)),
            [b'+' | b'-', ..] => decimal(written).map(RecordedResult::Margin),
            bytes => match bytes.iter().position(|&byte| byte == b'-') {
                Some(dash) => {
                    let [black, white] =
                        [&written[..dash], &written[dash + 1..]].map(|part| part.trim_ascii().parse().ok());
                    Some(RecordedResult::Score([black?, white?]))
                }
                None => decimal(written).filter(|&margin| margin == 0.0).map(RecordedResult::Margin),
            },
        }
    }

    /// The margin that GGS's players agreed on, as in `+8.00:s`.
    pub fn agreed_margin(written: &str) -> Option<f64> {
        decimal(written.trim().strip_suffix(":s")?)
    }

    /// Whether this is a way to say that there is no result.
    pub fn is_none(written: &str) -> bool {
        ["*", "?", "void", "aborted", "adjourned"]
            .iter()
            .any(|word| word.eq_ignore_ascii_case(written.trim()))
    }

    /// Whether the words mean something, be it checked or not.
    #[inline]
    pub fn is_known(written: &str) -> bool {
        RecordedResult::parse(written).is_some()
            || RecordedResult::is_none(written)
            || Forfeit::parse(written).is_some()
            || RecordedResult::agreed_margin(written).is_some()
    }

    /// The komi that a tag gives, if it is a number.
    pub fn komi(written: &str) -> Option<f64> {
        decimal(&written.trim().replace(',', "."))
    }

    /// Whether a Reversi game that was played out to these counts has this result, however scored.
    #[inline]
    pub fn agrees_with_discs(self, rules: Rules, counts: [u32; 2], komi: Komi) -> bool {
        let margin = |[x, o]: [u32; 2]| f64::from(x) - f64::from(o);
        let agrees = |score: [u32; 2]| match self {
            RecordedResult::Score(recorded) => recorded == score,
            RecordedResult::BlackScore(recorded) => recorded == score[0],
            RecordedResult::Winner(outcome) => {
                let lead = if rules.is_anti() { -margin(score) } else { margin(score) };
                outcome == komi.outcome_of_lead(lead)
            }
            // Programs disagree on whether `anti` turns the margin's sign.
            RecordedResult::Margin(recorded) => {
                [margin(score), if rules.is_anti() { -margin(score) } else { margin(score) }]
                    .iter()
                    .any(|lead| (lead - komi.0 - recorded).abs() <= ROUNDING)
            }
        };
        agrees(final_score(counts, rules.size())) || agrees(empties_split(rules, counts)) || agrees(counts)
    }

    /// Whether it scores a game of Reversi as it stands at `stop`. The French federation does that when a flag falls,
    /// and gives the empty squares to the side that still has time.
    pub fn fits_a_loss_on_time(self, stop: &Position, komi: Komi) -> bool {
        let [x, o] = stop.counts();
        let empty = stop.empties();
        [[x, o], [x + empty, o], [x, o + empty]]
            .into_iter()
            .any(|counts| self.agrees_with_discs(stop.rules(), counts, komi))
    }

    /// What this says of a game under these rules. Under `anti` fewer discs are a lead.
    pub fn meaning(self, rules: Rules, komi: Komi) -> GameResult {
        let sign = if rules.is_anti() { -1.0 } else { 1.0 };
        let margin = match self {
            _ if !rules.has_score() => None,
            RecordedResult::Score([black, white]) => {
                Some(sign * (f64::from(black) - f64::from(white)) - komi.0)
            }
            RecordedResult::BlackScore(black) => Some(2.0 * f64::from(black) - 64.0),
            RecordedResult::Margin(margin) => Some(margin),
            RecordedResult::Winner(_) => None,
        };
        GameResult { outcome: margin.map_or(self.outcome(), outcome_of), margin }
    }

    /// The winner that this names, in a game where more is better.
    pub fn outcome(self) -> Outcome {
        match self {
            RecordedResult::Score([black, white]) => outcome_of(f64::from(black) - f64::from(white)),
            RecordedResult::BlackScore(black) => outcome_of(f64::from(black) - 32.0),
            RecordedResult::Winner(outcome) => outcome,
            RecordedResult::Margin(margin) => outcome_of(margin),
        }
    }
}

/// A win that was not played out: `B+R`, `W+Time` or `-64.00:r`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Forfeit {
    pub winner: Player,
    /// `R` for a resignation, `T` for time and `F` for anything else.
    pub cause: char,
}

impl Forfeit {
    pub fn parse(written: &str) -> Option<Forfeit> {
        let written = written.trim().to_ascii_uppercase();
        let (winner, cause) = match (written.split_once('+'), written.split_once(':')) {
            (_, Some((margin, cause @ ("R" | "T")))) => match outcome_of(decimal(margin)?) {
                Outcome::Won(winner) => (winner, cause),
                Outcome::Draw => return None,
            },
            (Some(("B", cause)), _) => (Player::X, cause),
            (Some(("W", cause)), _) => (Player::O, cause),
            _ => return None,
        };
        let causes = [('R', "RESIGN"), ('T', "TIME"), ('F', "FORFEIT")];
        let (cause, _) = causes.into_iter().find(|(_, word)| !cause.is_empty() && word.starts_with(cause))?;
        Some(Forfeit { winner, cause })
    }
}

fn outcome_of(lead: f64) -> Outcome {
    Outcome::of_margin(i64::from(lead > 0.0) - i64::from(lead < 0.0))
}

/// Logistello's scoring: half the empty squares to each side, and an odd one to the leader.
fn empties_split(rules: Rules, [x, o]: [u32; 2]) -> [u32; 2] {
    let empty = rules.size().area() - x - o;
    [x + empty / 2 + empty % 2 * u32::from(x > o), o + empty / 2 + empty % 2 * u32::from(o > x)]
}

/// Digits with an optional sign and point: `f64`'s own parser would also take `inf` and `1e9`.
fn decimal(written: &str) -> Option<f64> {
    let digits = written.strip_prefix(['+', '-']).unwrap_or(written);
    let is_plain = digits.len() < 30 && digits.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.');
    written.parse().ok().filter(|_| is_plain)
}
