//! Sends one trial after another, until one shows a bug that is not known.

use std::ops::ControlFlow;

use super::coverage::{Candidate, Coverage};
use super::illegal_moves::illegal_moves;
use super::symptom::{KnownBugs, Symptom};
use super::variations::{other_sizes, set_ups};
use super::{HuntOptions, games_to_send};
use crate::engine::{SubjectSession, Trial};
use crate::interpret::Settings;
use crate::interpreter::Notice;
use crate::language::Disagreement;
use crate::rules::Rules;
use crate::search::SeededRng;

/// Each other size, and the set-up positions, get one part in so many of the games.
const SHARE_OF_A_VARIATION: usize = 4;

/// A known crash costs a new process each time, and a known hang the whole time limit.
const MOST_KNOWN_BREAKDOWNS: u64 = 20;

/// What has been sent, and what came of it.
#[derive(Clone, Debug, Default)]
pub(super) struct Totals {
    pub games: u64,
    pub illegal_moves: u64,
    pub coverage: Coverage,
    /// The trials that showed only known bugs.
    pub passed_over: u64,
    /// The illegal moves that were not sent, since the program is known to accept their kind.
    pub withheld: u64,
    /// The other sizes that were tried, and `None` for set-up positions, each with whether it was played.
    pub variations: Vec<(Option<Rules>, bool)>,
}

/// Why a hunt ended before it had sent everything.
pub(super) enum Stop {
    /// The last of these trials shows a new bug. They are all that its process has been sent.
    Found(Vec<Trial>, Disagreement),
    /// The program does not play the game, or never answers.
    Untestable(Disagreement),
    TooManyKnownBreakdowns,
    Cancelled,
}

/// Whether the program took up some trials. If it declined every one, the error is its last answer.
type Reception = Result<(), Box<Disagreement>>;

pub(super) struct Hunter<'a> {
    pub settings: &'a Settings,
    pub session: SubjectSession<'a>,
    pub known: &'a mut KnownBugs,
    pub notify: &'a mut dyn FnMut(Notice),
    pub totals: Totals,
    pub history: Vec<Trial>,
    pub breakdowns: u64,
}

impl Hunter<'_> {
    pub fn hunt(&mut self, rules: Rules, options: &HuntOptions) -> ControlFlow<Stop> {
        let mut rng = SeededRng::new(options.seed);
        let games = games_to_send(rules, options.games, &mut rng);
        if let Err(declined) = self.send_with_illegal_moves(&games, options.games)? {
            return ControlFlow::Break(Stop::Untestable(*declined));
        }
        if options.vary {
            let most = options.games.div_ceil(SHARE_OF_A_VARIATION);
            let reception = self.send(&set_ups(&games, most))?;
            self.totals.variations.push((None, reception.is_ok()));
            for other in other_sizes(rules) {
                // Choosing games takes longer than finding out that none is wanted.
                let start =
                    Candidate { trial: Trial::legal(other.start(), Vec::new()), features: Vec::new() };
                let is_played = self.send(&[start])?.is_ok()
                    && self.send_with_illegal_moves(&games_to_send(other, most, &mut rng), most)?.is_ok();
                self.totals.variations.push((Some(other), is_played));
            }
        }
        ControlFlow::Continue(())
    }

    fn send_with_illegal_moves(&mut self, games: &[Candidate], most: usize) -> ControlFlow<Stop, Reception> {
        let reception = self.send(games)?;
        if reception.is_ok() && !self.settings.skip_illegal {
            let mut trials = illegal_moves(games, most);
            let chosen = trials.len();
            trials.retain(|Candidate { trial, .. }| {
                !trial
                    .illegal
                    .is_some_and(|(_, reason)| self.known.has(Symptom::IllegalMove(reason), &trial.start))
            });
            self.totals.withheld += (chosen - trials.len()) as u64;
            // It plays the game, whatever it makes of these.
            let _ = self.send(&trials)?;
        }
        ControlFlow::Continue(reception)
    }

    fn send(&mut self, candidates: &[Candidate]) -> ControlFlow<Stop, Reception> {
        let mut declined = None;
        let mut has_played = false;
        for (sent, candidate) in (1..).zip(candidates) {
            let trial = &candidate.trial;
            if self.settings.limits.cancel.is_cancelled() {
                return ControlFlow::Break(Stop::Cancelled);
            }
            let comparison = self.session.compare(trial);
            (self.notify)(Notice::Hunting {
                rules: trial.start.rules(),
                sent,
                trials: candidates.len() as u64,
            });
            match comparison.found.first() {
                Some(found @ Disagreement::NeverAnswers(..)) => {
                    return ControlFlow::Break(Stop::Untestable(found.clone()));
                }
                Some(found @ Disagreement::Unsupported(_)) => {
                    declined = Some(Box::new(found.clone()));
                    continue;
                }
                _ => has_played = true,
            }
            if trial.illegal.is_some() {
                self.totals.illegal_moves += 1;
            } else {
                self.totals.games += 1;
            }
            self.history.push(trial.clone());
            if let Some((found, _)) = self.known.first_new(&comparison.found, &trial.start) {
                return ControlFlow::Break(Stop::Found(std::mem::take(&mut self.history), found.clone()));
            }
            self.totals.coverage.add(candidate, &comparison);
            self.pass_over(&comparison.found)?;
        }
        ControlFlow::Continue(declined.filter(|_| !has_played).map_or(Ok(()), Err))
    }

    fn pass_over(&mut self, found: &[Disagreement]) -> ControlFlow<Stop> {
        self.totals.passed_over += u64::from(!found.is_empty());
        for disagreement in found {
            self.known.note_guise(disagreement);
        }
        if found.iter().any(|found| found.bad_answer().is_some()) {
            self.history.clear();
            self.breakdowns += 1;
        }
        if self.breakdowns > MOST_KNOWN_BREAKDOWNS {
            ControlFlow::Break(Stop::TooManyKnownBreakdowns)
        } else {
            ControlFlow::Continue(())
        }
    }
}
