//! A solved position, for a reader.

use std::cmp::Reverse;
use std::fmt;

use crate::rules::{Move, TextBoard, standing};
use crate::search::{Valuation, bounds_clause, exact_value, main_line_text};
use crate::text::{counted, section};

pub(crate) fn solution_text(valuation: &Valuation, colour: bool) -> impl fmt::Display {
    let Valuation { position, komi, bounds, line, solution, moves, guess, nodes, time, .. } = valuation;
    let rules = position.rules();
    let undecided = move |bounds| {
        bounds_clause(position, bounds, *komi)
            .map_or_else(|| "undecided".to_owned(), |known| format!("undecided (so far, {known})"))
    };
    fmt::from_fn(move |out| {
        let winning_move = valuation.winning_line().first().copied();
        let best = line.first().copied().or(winning_move).and_then(Move::square);
        writeln!(out, "{}", TextBoard::new(position, colour).marking(best.into_iter().collect()))?;
        if position.is_over() {
            return writeln!(out, "The game is over: {}", standing(position, *komi));
        }
        writeln!(out, "Position:  {}", standing(position, *komi))?;
        match (bounds.exact(), bounds_clause(position, *bounds, *komi)) {
            (Some(score), Some(result)) => {
                writeln!(out, "Value:     {} ({result})", exact_value(rules, score))?
            }
            (None, Some(result)) if let Some(outcome) = valuation.outcome() => {
                let rest = if valuation.asks_only_outcome { "" } else { "; the exact value is undecided" };
                writeln!(out, "Value:     {outcome} ({result}){rest}")?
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
        match (line.first(), winning_move) {
            (Some(&best), _) => writeln!(out, "Best move: {}", rules.name(best))?,
            (None, Some(winner)) => writeln!(out, "Wins with: {}", rules.name(winner))?,
            (None, None) => {}
        }
        if let Some(line) = solution.as_ref().and_then(main_line_text) {
            writeln!(out, "Main line: {line}")?;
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
