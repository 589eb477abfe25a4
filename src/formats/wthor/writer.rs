//! Makes one game's record.

use super::GAME_BYTES;
use super::reader::FIRST_MOVE;
use crate::formats::{Entry, Loss, Losses, Record};
use crate::language::{RecordedResult, Tag, Unfit, WrittenDate, is_unknown};
use crate::rules::{Move, Outcome, Player};

/// Where a record has Black's actual score, and the score that perfect play would have given.
pub(super) const SCORE: usize = 6;
pub(super) const THEORETICAL: usize = 7;

/// `year` is that of the archive that the game is added to, if it has one.
pub(crate) fn write(record: &Record, year: Option<u16>, losses: &mut Losses) -> Result<Entry, Unfit> {
    record.require_standard_reversi()?;
    record.require_usual_start()?;
    let date = record.program.tags.get("date").filter(|date| !is_unknown(date));
    if let Some((date, year)) = date.zip(year)
        && year_in(date) != Some(year)
    {
        return Err(Unfit::OtherYear { date: date.to_owned(), year });
    }
    let score = black_score(record, losses)?;
    let stored_winner = RecordedResult::BlackScore(score.into()).outcome();
    if record.trace.result(record.program).is_some_and(|result| result.outcome != stored_winner)
        && !record.program.komi().is_none()
    {
        return Err(Unfit::DecidedByKomi);
    }
    losses.all_but_main_line(record);
    losses.note(Loss::LastPass, record.trace.moves().last() == Some(Move::Pass));
    let mut bytes = vec![0; GAME_BYTES];
    bytes[SCORE] = score;
    for (byte, square) in bytes[FIRST_MOVE..].iter_mut().zip(record.trace.moves().filter_map(Move::square)) {
        *byte = 10 * (square.row() + 1) + square.column() + 1;
    }
    if let Some((_, read)) = record.wthor {
        bytes[..SCORE].copy_from_slice(&read[..SCORE]);
    }
    let mut tags = Vec::new();
    for Tag { name, value, .. } in record.tags(losses) {
        let kept = match (name, value.parse::<u8>()) {
            ("black" | "white" | "event", _) => Some(value.to_owned()),
            ("date", _) => year_in(value).map(|year| {
                losses.note(Loss::DatesButYear, value.trim_end_matches(['.', '?']) != year.to_string());
                year.to_string()
            }),
            ("theoretical", Ok(score)) => {
                bytes[THEORETICAL] = score;
                Some(String::new())
            }
            ("theoretical_depth", Ok(1..=60)) => Some(value.to_owned()),
            _ => None,
        };
        match kept {
            Some(value) => tags.push((name.to_owned(), value)),
            None => losses.tag(name),
        }
    }
    Ok(Entry { bytes, tags, names: record.wthor.map(|(names, _)| names.clone()) })
}

/// White's is read as the rest of 64, so a score that is made up keeps the margin, or else the winner.
fn black_score(record: &Record, losses: &mut Losses) -> Result<u8, Unfit> {
    let result = record.program.result().map(|(result, _)| result);
    let position = &record.trace.position;
    let written = record.program.tags.get("result").unwrap_or_default();
    let lead = match (result, RecordedResult::agreed_margin(written)) {
        (Some(RecordedResult::BlackScore(black)), _) => return Ok(black as u8),
        _ if record.trace.is_played_out() => {
            if result.is_none() {
                losses.unknown_result(written);
            }
            return Ok(position.score(Player::X).unwrap_or_default() as u8);
        }
        (Some(RecordedResult::Score([black, white])), _) if black.checked_add(white) == Some(64) => {
            return Ok(black as u8);
        }
        (Some(RecordedResult::Score([black, white])), _) => f64::from(black) - f64::from(white),
        (Some(RecordedResult::Margin(margin)), _) | (None, Some(margin)) => margin,
        _ => match result
            .map(RecordedResult::outcome)
            .or(record.forfeit().map(|forfeit| Outcome::Won(forfeit.winner)))
        {
            Some(Outcome::Won(Player::X)) => f64::INFINITY,
            Some(Outcome::Won(Player::O)) => f64::NEG_INFINITY,
            Some(Outcome::Draw) => 0.0,
            None => return Err(Unfit::NoResult),
        },
    };
    let half = (lead.abs() / 2.0).ceil().min(32.0).copysign(lead);
    losses.note(
        Loss::MadeUpScores,
        !matches!(result, Some(RecordedResult::Margin(margin)) if margin == 2.0 * half),
    );
    Ok((32.0 + half) as u8)
}

/// The year of a date, or else of a text such as `spring 2005`.
fn year_in(date: &str) -> Option<u16> {
    let lone_year =
        || date.split(|mark: char| !mark.is_ascii_digit()).find(|digits| digits.len() == 4)?.parse().ok();
    WrittenDate::read(date).map(|written| written.readings[0].year).or_else(lone_year)
}
