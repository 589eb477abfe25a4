//! Puts a game's lines of play and its claims to the implementation under test.
//!
//! A line is sent once, when it ends, and that settles the claims about its positions. A claim about moves
//! that the line does not make needs lines of its own, which `claims` chooses.

mod claims;

use std::collections::HashSet;

use self::claims::Suffices;
use super::{Settings, Trace};
use crate::engine::{Compared, SubjectSession, Trial};
use crate::language::{Disagreement, Disagreements, Expectation, Problem, Program, RawFault, Untried};
use crate::rules::Position;
use crate::text::Span;
use claims::{Inquiry, inquiry};

/// How many of the claims that were judged reached the implementation.
#[derive(Clone, Copy, Debug, Default, derive_more::AddAssign)]
pub(crate) struct AskedClaims {
    /// The runs in which there was an implementation to ask.
    pub runs: u64,
    pub asked: u64,
    /// Those of them that are `perft` claims, and were too large to be asked whole.
    pub sampled: u64,
    /// How often an option kept a claim or a line from it, so that a known failure may not have shown.
    pub withheld: u64,
}

pub(super) struct Examiner<'a> {
    program: &'a Program,
    settings: &'a Settings,
    session: SubjectSession<'a>,
    /// The claims about positions of the lines that are open, each with its plies and what would answer it.
    waiting: Vec<(usize, Suffices)>,
    /// Lines that share their first moves share a difference there, which is reported once.
    reported: HashSet<(Span, Option<usize>)>,
    /// The cases, or the game, in which nothing more is sent. A program that hangs is waited for only once.
    abandoned: HashSet<Option<u32>>,
    never_answers: bool,
}

impl<'a> Examiner<'a> {
    /// `None` if there is no implementation under test.
    #[inline]
    pub fn of(program: &'a Program, settings: &'a Settings) -> Option<Box<Examiner<'a>>> {
        let session = settings.subject.as_ref()?.session(settings.limits.time);
        Some(Box::new(Examiner {
            program,
            settings,
            session,
            waiting: Vec::new(),
            reported: HashSet::new(),
            abandoned: HashSet::new(),
            never_answers: false,
        }))
    }

    /// What `end_line` needs to know of the point where a branch opens.
    pub fn claims_waiting(&self) -> usize {
        self.waiting.len()
    }

    /// Sends the line that `trace` holds now, which ends in `branch`, unless that has neither moves nor claims.
    pub fn end_line(&mut self, branch: Option<u32>, is_new: bool, earlier_claims: usize, trace: &mut Trace) {
        let claims = self.waiting.split_off(earlier_claims);
        if is_new || !claims.is_empty() {
            let trial = Trial::legal(self.program.start_of(branch), trace.moves().collect());
            let comparison = self.ask(&trial, branch, None, trace).unwrap_or_default();
            let answered = claims.iter().filter(|&&(plies, answers)| answers(comparison.shown_at(plies)));
            trace.asked.asked += answered.count() as u64;
        }
    }

    /// Takes a claim that holds in `position`, at the end of the line that `trace` holds now.
    pub fn claim(
        &mut self,
        claim: (&Expectation, Span),
        position: &Position,
        branch: Option<u32>,
        trace: &mut Trace,
    ) {
        let here = || Trial::legal(self.program.start_of(branch), trace.moves().collect());
        match inquiry(&claim.0.claim, position, self.program.komi(), here) {
            Inquiry::None => {}
            Inquiry::InTheLine(answers) => self.waiting.push((trace.plies.len(), answers)),
            Inquiry::Trials { trials, .. }
                if self.settings.skip_illegal && trials.iter().any(|trial| trial.illegal.is_some()) =>
            {
                trace.asked.withheld += 1
            }
            Inquiry::Trials { trials, is_answered, is_sample } => {
                let claim_plies = trace.plies.len();
                let mut is_asked = !trials.is_empty();
                for trial in &trials {
                    let Some(comparison) = self.ask(trial, branch, Some(claim), trace) else { return };
                    if let Some(first) = comparison.found.first() {
                        // A difference before the claim's own moves keeps the claim from being asked.
                        trace.asked.asked +=
                            u64::from(first.plies().is_some_and(|plies| plies >= claim_plies));
                        return;
                    }
                    is_asked &= is_answered(trial, claim_plies, &comparison);
                }
                trace.asked.asked += u64::from(is_asked);
                trace.asked.sampled += u64::from(is_asked && is_sample);
            }
        }
    }

    /// Adds a fault if the implementation disagrees. `None` if it was not asked, or has declined.
    fn ask(
        &mut self,
        trial: &Trial,
        branch: Option<u32>,
        claim: Option<(&Expectation, Span)>,
        trace: &mut Trace,
    ) -> Option<Compared> {
        let test = self.program.case_around(branch);
        if self.never_answers {
            trace.declined.insert(test, Untried::NeverAnswers);
            return None;
        }
        if self.abandoned.contains(&test) || self.settings.limits.cancel.is_cancelled() {
            return None;
        }
        let comparison = self.session.compare(trial);
        let Some((first, later)) = comparison.found.split_first() else { return Some(comparison) };
        if first.plies().is_none() {
            self.abandoned.insert(test);
        }
        if let Disagreement::Unsupported(reason) = first
            && self.settings.skip_unsupported
        {
            trace.declined.insert(test, Untried::Unsupported(reason.clone()));
            trace.asked.withheld += 1;
            return None;
        }
        self.never_answers = matches!(first, Disagreement::NeverAnswers(..));
        let found = Disagreements { later: later.to_vec(), ..first.clone().into() };
        let fault = match (claim, first.plies()) {
            (Some((expectation, span)), Some(plies)) if plies > trace.plies.len() => {
                // The message names a refused or an illegal move itself.
                let made = if matches!(first, Disagreement::Differs { .. }) { plies } else { plies - 1 };
                let added_moves = trial.moves[trace.plies.len()..made].to_vec();
                let found = Disagreements { added_moves, note: expectation.note.clone(), ..found };
                RawFault { branch, ..RawFault::new(span, Problem::Disagreement(found)) }
            }
            _ => disagreement_fault(found, self.program, branch, trace),
        };
        if self.reported.insert((fault.span, first.plies())) {
            trace.faults.push(fault);
        }
        if self.never_answers {
            trace.declined.insert(test, Untried::NeverAnswers);
        }
        Some(comparison)
    }
}

/// Puts what was found at the move that led to it, or else at the head of its test. `trace` holds the line,
/// which ends in `branch`.
pub(crate) fn disagreement_fault(
    found: Disagreements,
    program: &Program,
    branch: Option<u32>,
    trace: &Trace,
) -> RawFault {
    let (span, branch) = match found.first.plies() {
        None if matches!(found.first, Disagreement::NeverAnswers(..)) => (program.header, None),
        None => {
            let case = program.case_around(branch);
            (program.head_of(case), case)
        }
        Some(plies) => {
            let span = match plies.checked_sub(1) {
                Some(index) => program.statements[trace.plies[index].statement as usize].span,
                None => program.setup_of(branch).map_or(program.header, |&(_, span)| span),
            };
            let holder = program.outwards(branch).find(|(_, around)| around.span.start <= span.start);
            (span, holder.map(|(index, _)| index))
        }
    };
    RawFault { branch, ..RawFault::new(span, Problem::Disagreement(found)) }
}
