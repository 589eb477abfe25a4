//! `plyscript puzzle`

mod json;
mod text;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::time::Duration;

use clap::Args;

use super::Outcome;
use super::input::{InputOptions, refusal, seconds};
use super::searching;
use super::session::{FaultOptions, Page};
use crate::fault::{Fault, FaultCode, Status, counted, grouped};
use crate::interpret::{Replay, Tools};
use crate::puzzle::{Study, Terms, Try, Verdict, history};
use crate::rules::Move;
use crate::runner::{Game, Tally};
use crate::script::parse_goal;
use crate::search::{Deadline, Inquiry};
use crate::syntax::{Action, Claim, Goal, Program};

#[derive(Args)]
pub(super) struct Puzzle {
    #[command(flatten)]
    options: Options,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    faults: FaultOptions,
}

#[derive(Args)]
struct Options {
    /// What the first move must achieve: win, "win in N", draw or best [default: the goal of the game's last
    /// sound or solution claim, else a win in Reversi and the fastest win in line games]
    #[arg(long, value_parser = |text: &str| parse_goal(text).map_err(refusal))]
    goal: Option<Goal>,
    /// Fail a puzzle that has a second way to the goal later in its main line
    #[arg(long)]
    strict: bool,
    /// Do not ask whether a legal game reaches the position
    #[arg(long)]
    composed: bool,
    /// Seconds to look for a game that reaches the position; 0 is no limit
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    reach_limit: Duration,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    /// Add each wrong first move and its refutation to the JSON
    #[arg(long, requires = "json")]
    tries: bool,
}

/// All that is said of one puzzle.
struct Judged {
    goal: Option<Goal>,
    study: Study,
    tries: Option<Vec<Try>>,
}

impl Puzzle {
    pub fn execute(self) -> Outcome {
        let (options, session) = (self.options, searching::session(self.input, self.faults)?);
        let work = |game: &Game, page: &mut Page<Vec<Verdict>>| {
            let judged = game
                .played_legally()
                .map(|(program, replay)| options.judge(program, replay, session.plan.tools()));
            let (judged, misfit) = match judged.transpose() {
                Ok(judged) => (judged, None),
                Err(fault) => (None, Some(fault)),
            };
            let verdict = judged.as_ref().map(|judged| judged.study.verdict);
            let status =
                if misfit.is_some() { Status::Invalid } else { verdict.map_or(Status::Ok, status_of) };
            if options.json {
                json::write(&mut page.out, game, status, misfit.as_slice(), judged.as_ref());
            } else if let Some(judged) = &judged {
                text::write(&mut page.out, game, judged, session.colour)
                    .expect("writing to memory cannot fail");
            }
            page.extra.extend(verdict);
            session.show(game, misfit.as_slice(), page);
            session.finish_as(game, status, page);
        };
        let counts = RefCell::new(BTreeMap::new());
        let count = |verdicts: Vec<Verdict>| {
            verdicts.into_iter().for_each(|verdict| *counts.borrow_mut().entry(verdict).or_default() += 1);
        };
        searching::run(&session, work, count, |tally| summary(tally, &counts.borrow()))
    }
}

impl Options {
    fn judge(&self, program: &Program, replay: &Replay, tools: Tools) -> Result<Judged, Fault> {
        let goal = self.goal.or_else(|| claimed_goal(program));
        if program.rules.is_reversi() && matches!(goal, Some(Goal::WinIn(_))) {
            let fault = Fault::stated(FaultCode::BadClaim, program.header, "Reversi has no goal `win in N`");
            return Err(fault.help("give --goal win, draw or best"));
        }
        let reach = (!self.composed).then(|| {
            let moves: Vec<Move> = replay.moves().collect();
            let deadline = Deadline::after(Some(self.reach_limit).filter(|limit| !limit.is_zero()));
            history(tools.searcher, &program.start(), &moves, &replay.position, deadline)
        });
        let inquiry = &mut Inquiry::new(tools.searcher, tools.deadline());
        let study = Study::of(inquiry, &replay.position, reach, Terms { goal, strict: self.strict });
        let tries = (self.tries || !self.json).then(|| study.tries(inquiry));
        Ok(Judged { goal, study, tries })
    }
}

/// A claim in a branch is about another position, so it does not count.
fn claimed_goal(program: &Program) -> Option<Goal> {
    let goals = program.main_line().filter_map(|(_, statement)| match statement.action {
        Action::Expect(index) => match program.expectations[index as usize].claim {
            Claim::Sound(goal) | Claim::Solution { goal, .. } => Some(goal),
            _ => None,
        },
        _ => None,
    });
    goals.last().flatten()
}

fn status_of(verdict: Verdict) -> Status {
    match verdict {
        Verdict::Sound => Status::Ok,
        Verdict::Undecided => Status::Undecided,
        _ => Status::Failed,
    }
}

fn summary(tally: &Tally, counts: &BTreeMap<Verdict, u64>) -> String {
    let unjudged = tally.games - counts.values().sum::<u64>();
    let parts =
        counts.iter().map(|(verdict, &count)| (count, verdict.name())).chain([(unjudged, "not judged")]);
    let parts =
        parts.filter(|&(count, _)| count > 0).map(|(count, name)| format!("{} {name}", grouped(count)));
    format!("{}: {}", counted(tally.games, "puzzle"), parts.collect::<Vec<_>>().join(", "))
}
