//! A solved position, for a reader.

use std::cmp::Reverse;
use std::fmt;

use crate::rules::{TextBoard, standing};
use crate::search::{Valuation, bounds_clause, exact_value, line_text};
use crate::text::{counted, section};

pub(crate) fn solution_text(valuation: &Valuation, colour: bool) -> impl fmt::Display {
    let Valuation { position, komi, bounds, line, moves, guess, nodes, time } = valuation;
    let rules = position.rules();
    let undecided = move |bounds| {
        bounds_clause(position, bounds, *komi)
            .map_or_else(|| "undecided".to_owned(), |known| format!("undecided (so far, {known})"))
    };
    fmt::from_fn(move |out| {
        let best = line.first().and_then(|best| best.square());
        writeln!(out, "{}", TextBoard::new(position, colour).marking(best.into_iter().collect()))?;
        if position.is_over() {
            return writeln!(out, "The game is over: {}", standing(position, *komi));
        }
        writeln!(out, "Position:  {}", standing(position, *komi))?;
        match (bounds.exact(), bounds_clause(position, *bounds, *komi)) {
            (Some(score), Some(result)) => {
                writeln!(out, "Value:     {} ({result})", exact_value(rules, score))?
            }
            _ => writeln!(out, "Value:     {}", undecided(*bounds))?,
        }
        if let Some(guess) = guess {
            let margin = guess
                .margin
                .map_or_else(String::new, |margin| format!("about {}, and ", exact_value(rules, margin)));
            writeln!(
                out,
                "Estimate:  {margin}{} is a likely move (not proved)",
                rules.name(guess.likely_move)
            )?;
        }
        if let Some(&best) = line.first() {
            writeln!(out, "Best move: {}", rules.name(best))?;
            writeln!(out, "Main line: {}", line_text(position, line))?;
        }
        let mut moves: Vec<_> = moves.iter().flatten().collect();
        moves.sort_by_key(|(_, bounds)| Reverse((bounds.lower, bounds.upper)));
        let by_value = moves.chunk_by(|(_, one), (_, other)| one == other).map(|equals| {
            let bounds = *equals[0].1;
            let value = bounds
                .exact()
                .map_or_else(|| undecided(bounds), |score| exact_value(rules, score).to_string());
            let played: Vec<_> = equals.iter().map(|&(&played, _)| played).collect();
            format!("{value}: {}", rules.names(&played, " "))
        });
        section(out, "Moves:", by_value.collect())?;
        writeln!(out, "Search:    {} in {:.2} s", counted(*nodes, "node"), time.as_secs_f64())
    })
}

/// For a progress bar.
pub(crate) fn progress_text(Valuation { position, komi, bounds, nodes, .. }: &Valuation) -> String {
    let known = bounds_clause(position, *bounds, *komi).unwrap_or_else(|| "no bound yet".to_owned());
    format!("{}, {known}", counted(*nodes, "node"))
}
