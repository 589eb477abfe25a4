//! `plyscript solve`

use std::cmp::Reverse;
use std::io::{self, Write};
use std::time::Duration;

use clap::Args;
use serde::{Serialize, Serializer};

use super::Outcome;
use super::input::InputOptions;
use super::searching::{self, introduce, names, section};
use super::session::{FaultOptions, Page, json_game};
use crate::fault::{Status, counted};
use crate::interpret::Tools;
use crate::puzzle::{Valuation, bounds_clause, exact_worth, outcome_worth};
use crate::render::standing;
use crate::report::{JsonGame, write_json};
use crate::rules::Position;
use crate::runner::{Game, Tally};
use crate::script::worth_text;
use crate::search::{Bounds, Inquiry, Score};

#[derive(Args)]
pub(super) struct Solve {
    /// Give the value of every legal move
    #[arg(long)]
    all: bool,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    faults: FaultOptions,
}

impl Solve {
    pub fn execute(self) -> Outcome {
        let session = searching::session(self.input, self.faults)?;
        let work = |game: &Game, page: &mut Page| {
            let solved = game
                .played_legally()
                .map(|(_, replay)| Solved::of(replay.position, self.all, session.plan.tools()));
            let is_open = solved.as_ref().is_some_and(|solved| !solved.valuation.is_decided());
            let status = game.status().max(if is_open { Status::Undecided } else { Status::Ok });
            if self.json {
                let mut game = json_game(game);
                game.status = status.as_str();
                write_json(&mut page.out, &Json { game, solution: solved.as_ref().map(Solved::json) });
            } else if let Some(solved) = solved {
                solved.tell(&mut page.out, game, session.colour).expect("writing to memory cannot fail");
            }
            session.finish_as(game, status, page);
        };
        // A position to solve is unfinished by nature.
        searching::run(&session, work, |()| {}, |tally| Tally { unfinished: 0, ..*tally }.to_string())
    }
}

struct Solved {
    position: Position,
    valuation: Valuation,
    nodes: u64,
    time: Duration,
}

impl Solved {
    fn of(position: Position, every_move: bool, tools: Tools) -> Solved {
        let mut inquiry = Inquiry::new(tools.searcher, tools.deadline());
        let valuation = Valuation::of(&mut inquiry, &position, every_move);
        Solved { position, valuation, nodes: inquiry.nodes, time: inquiry.elapsed() }
    }

    fn value(&self, score: Score) -> String {
        worth_text(exact_worth(self.position.rules(), score))
    }

    fn tell(&self, out: &mut Vec<u8>, game: &Game, colour: bool) -> io::Result<()> {
        let (position, Valuation { bounds, line, .. }) = (&self.position, &self.valuation);
        introduce(out, game, position, &line[..line.len().min(1)], colour)?;
        if position.is_over() {
            return writeln!(out, "The game is over: {}\n", standing(position));
        }
        writeln!(out, "Position:  {}", standing(position))?;
        match (bounds.exact(), bounds_clause(position, *bounds)) {
            (Some(score), Some(result)) => writeln!(out, "Value:     {} ({result})", self.value(score))?,
            _ => writeln!(out, "Value:     {}", self.undecided(*bounds))?,
        }
        if let Some(&best) = line.first() {
            writeln!(out, "Best move: {}", position.rules().name(best))?;
            writeln!(out, "Main line: {}", searching::line_text(position, line))?;
        }
        let mut moves: Vec<_> = self.valuation.moves.iter().flatten().collect();
        moves.sort_by_key(|(_, bounds)| Reverse((bounds.lower, bounds.upper)));
        let by_value = moves.chunk_by(|(_, one), (_, other)| one == other).map(|equals| {
            let bounds = *equals[0].1;
            let value = bounds.exact().map_or_else(|| self.undecided(bounds), |score| self.value(score));
            let played: Vec<_> = equals.iter().map(|&(&played, _)| played).collect();
            format!("{value}: {}", position.rules().names(&played, " "))
        });
        section(out, "Moves:", by_value.collect())?;
        writeln!(out, "Search:    {} in {:.2} s\n", counted(self.nodes, "node"), self.time.as_secs_f64())
    }

    fn undecided(&self, bounds: Bounds) -> String {
        let known = bounds_clause(&self.position, bounds);
        known.map_or_else(|| "undecided".to_owned(), |known| format!("undecided (so far, {known})"))
    }

    fn json(&self) -> JsonSolution {
        let (rules, Valuation { bounds, line, moves }) = (self.position.rules(), &self.valuation);
        let exact = |bounds: &Bounds| bounds.exact().map(|score| self.value(score));
        let line = names(rules, line);
        JsonSolution {
            outcome: outcome_worth(*bounds).map(worth_text),
            value: exact(bounds),
            bounds: [bounds.lower, bounds.upper].map(|score| self.value(score)),
            best: line.first().cloned(),
            line,
            nodes: self.nodes,
            seconds: self.time.as_secs_f64(),
            values: moves.as_ref().map(|moves| {
                MoveValues(
                    moves.iter().map(|(&it, worth)| (rules.name(it).to_string(), exact(worth))).collect(),
                )
            }),
        }
    }
}

#[derive(Serialize)]
struct Json<'a> {
    #[serde(flatten)]
    game: JsonGame<'a>,
    #[serde(flatten)]
    solution: Option<JsonSolution>,
}

#[derive(Serialize)]
struct JsonSolution {
    outcome: Option<String>,
    value: Option<String>,
    bounds: [String; 2],
    best: Option<String>,
    line: Vec<String>,
    nodes: u64,
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    values: Option<MoveValues>,
}

/// An object whose keys keep the board's reading order.
struct MoveValues(Vec<(String, Option<String>)>);

impl Serialize for MoveValues {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}
