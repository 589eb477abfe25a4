//! Runs statements over states. Every format and every command goes through here.

use std::ops::{ControlFlow, Range};
use std::time::Instant;

use super::against::Examiner;
use super::attempt::{attempt, forced_ending};
use super::auto::AutoPlayers;
use super::cases::{ReachedCase, apply_xfails};
use super::claims::{ClaimContext, judge};
use super::engine::trusts_listed_values;
use super::placements::play_placements;
use super::symmetries::run_turned;
use super::{Ending, Event, Observer, Ply, RunContext, Trace};
use crate::language::{
    Action, Attempt, Branch, BranchKind, Claim, Expectation, IllegalMove, Problem, Program, RawFault,
    RecordedResult, Refusal, Status, Target,
};
use crate::rules::{Bitboard, Illegal, Move, Outcome, Player, State, Symmetry};
use crate::text::Span;

/// Runs `program` into `out`. The `closing` claims are judged where the main line stops.
pub(crate) fn run_program(
    program: &Program,
    closing: &[(Expectation, Span)],
    context: RunContext,
    out: &mut Trace,
    observer: &mut impl Observer,
) {
    run_once(program, None, closing, context, out, observer);
    if context.settings.symmetries {
        run_turned(program, closing, context, out);
    }
    if !program.xfails.is_empty() {
        apply_xfails(program, context, out);
    }
}

/// `symmetry` is how the program has been turned from the one that was written.
#[inline]
pub(super) fn run_once(
    program: &Program,
    symmetry: Option<Symmetry>,
    closing: &[(Expectation, Span)],
    context: RunContext,
    out: &mut Trace,
    observer: &mut impl Observer,
) {
    let bitboard = match &program.setup {
        None => Bitboard::start(program.rules),
        Some((position, _)) => Bitboard::of(position),
    };
    out.clear();
    let examiner = Examiner::of(program, context.settings);
    out.asked.runs = examiner.is_some().into();
    let trusts_values = program.lists_values && trusts_listed_values(program, closing, context.settings);
    let fold = Fold {
        program,
        symmetry,
        context,
        out,
        observer,
        examiner,
        trusts_values,
        resignation: None,
        branch: None,
    };
    match bitboard {
        Some(state) => fold.game(state, closing),
        None => fold.game(program.start(), closing),
    }
}

struct Fold<'a, O> {
    program: &'a Program,
    symmetry: Option<Symmetry>,
    context: RunContext<'a>,
    /// Its `plies` are a stack: inside a branch they run on through that branch.
    out: &'a mut Trace,
    observer: &'a mut O,
    examiner: Option<Box<Examiner<'a>>>,
    /// The values that the game lists are what an engine is judged by, and are not proved again.
    trusts_values: bool,
    resignation: Option<Span>,
    /// The innermost one that is open.
    branch: Option<u32>,
}

type Flow = ControlFlow<Ending>;

impl<O: Observer> Fold<'_, O> {
    fn game<S: State>(mut self, mut state: S, closing: &[(Expectation, Span)]) {
        let settings = self.context.settings;
        let limited = settings.stop_at_ply.is_some() || settings.stop_at_empties.is_some();
        self.tell(Event::Started, &state);
        let ending = self.line(&mut state, 0..self.program.statements.len(), limited);
        self.out.ending = ending.break_value().unwrap_or(Ending::Complete);
        if self.out.ending == Ending::Stopped {
            self.annotate_last_ply(&state);
        }

        state.write_position(&mut self.out.position);
        self.out.is_over = state.has_ended();
        if let Some((contradiction, span)) = &self.program.contradiction {
            self.fail(*span, Problem::Contradiction(contradiction.clone()));
        }
        if self.out.ending != Ending::Refused {
            if self.out.is_over {
                self.check_result(&state);
            } else if self.out.ending == Ending::Complete
                && let Some(recorded) = self.program.result()
            {
                self.check_forced_result(recorded);
            }
            for (expectation, span) in closing {
                self.expect(&state, expectation, *span);
            }
        }
        if let Some(examiner) = &mut self.examiner {
            examiner.end_line(None, true, 0, self.out);
        }
    }

    /// Runs the statements in `range`. Only the main line is ever `limited`.
    fn line<S: State>(&mut self, state: &mut S, range: Range<usize>, limited: bool) -> Flow {
        let statements = &self.program.statements[..range.end];
        let mut next = range.start;
        self.check_limits(state, limited)?;
        while next < statements.len() {
            // The last ply before a limit takes the long way, which stops there.
            let room = if limited { self.plies_before_limit(state) - 1 } else { statements.len() };
            let run = &statements[..statements.len().min(next.saturating_add(room))];
            next = play_placements(state, run, next, &mut self.out.plies, self.observer);
            let Some(&statement) = statements.get(next) else { break };
            let index = next as u32;
            next += 1;
            let has_had_its_turn = statement.span.start < self.context.settings.judge_from;
            match statement.action {
                Action::Play(written) => self.play(state, written, index, limited)?,
                Action::Resign(player) => self.resign(state, player, statement.span)?,
                Action::Branch(branch) if has_had_its_turn => {
                    next = self.program.branches[branch as usize].end
                }
                Action::Expect(_) | Action::Auto(_) if has_had_its_turn => {}
                Action::Branch(branch) => next = self.branch(state, branch, next),
                Action::Expect(_) if self.context.settings.ignore_claims => {}
                Action::Expect(claim) => {
                    let status =
                        self.expect(state, &self.program.expectations[claim as usize], statement.span);
                    self.tell(Event::Claimed(claim, status), state);
                }
                Action::Auto(auto) => self.auto(state, auto, index, limited)?,
                Action::Show => self.tell(Event::Shown, state),
                Action::Mark(_) | Action::Note(_) | Action::Label(..) => self.annotate(state, index as usize),
            }
        }
        Flow::Continue(())
    }

    fn annotate(&mut self, state: &impl State, statement: usize) {
        self.out.annotations.push((self.out.plies.len(), statement));
        self.tell(Event::Annotated(self.program.statements[statement].action), state);
    }

    /// A game that is cut short keeps what is said of its last move, unless that is only the pass before one.
    #[cold]
    fn annotate_last_ply(&mut self, state: &impl State) {
        let last = self.out.plies.last().map(|ply| (ply.played, ply.statement as usize));
        let is_written = |(played, statement): (Move, usize)| matches!(self.program.statements[statement].action, Action::Play(written) if (written.target == Target::Pass) == (played == Move::Pass));
        if last.is_none_or(is_written) {
            let later = self
                .program
                .main_line()
                .filter(|&(index, _)| last.is_none_or(|(_, statement)| index > statement));
            let until_a_move = later.take_while(|(_, step)| {
                !matches!(step.action, Action::Play(_) | Action::Auto(_) | Action::Resign(_))
            });
            for (index, _) in until_a_move.filter(|(_, step)| step.action.is_annotation()) {
                self.annotate(state, index);
            }
        }
    }

    fn play<S: State>(&mut self, state: &mut S, written: Attempt, statement: u32, limited: bool) -> Flow {
        match attempt(state, written) {
            Ok(accepted) => {
                if let Some(passed) = accepted.passed {
                    self.advance(state, passed, Ply { played: Move::Pass, statement }, limited)?;
                }
                self.advance(state, accepted.state, Ply { played: accepted.played, statement }, limited)
            }
            Err(refusal) => self.refuse(*refusal, self.program.statements[statement as usize].span),
        }
    }

    fn advance<S: State>(&mut self, state: &mut S, next: S, ply: Ply, limited: bool) -> Flow {
        *state = next;
        self.out.plies.push(ply);
        self.tell(Event::Moved(ply.played), state);
        self.check_limits(state, limited)
    }

    fn check_limits<S: State>(&self, state: &S, limited: bool) -> Flow {
        if limited && self.plies_before_limit(state) == 0 {
            Flow::Break(Ending::Stopped)
        } else {
            Flow::Continue(())
        }
    }

    /// At least so many more can be played.
    fn plies_before_limit(&self, state: &impl State) -> usize {
        let settings = self.context.settings;
        let by_ply = settings.stop_at_ply.map(|ply| ply.saturating_sub(self.out.plies.len()));
        let by_empties =
            settings.stop_at_empties.map(|wanted| state.empties().saturating_sub(wanted) as usize);
        by_ply.into_iter().chain(by_empties).min().unwrap_or(usize::MAX)
    }

    #[inline(always)]
    fn tell(&mut self, event: Event, state: &impl State) {
        self.observer.see(event, state, self.out.plies.len());
    }

    #[cold]
    fn refuse(&mut self, refusal: Refusal, span: Span) -> Flow {
        let span_of = |ply: &Ply| self.program.statements[ply.statement as usize].span;
        let cause = match refusal.reason {
            Illegal::GameOver => self.resignation.or_else(|| self.out.plies.last().map(span_of)),
            Illegal::Occupied => {
                let taken = refusal.attempt.target.resolve(&refusal.position);
                self.out.plies.iter().find(|ply| Some(ply.played) == taken).map(span_of)
            }
            _ => None,
        };
        let illegal = IllegalMove { refusal, plies: self.out.plies.len(), cause };
        self.fail(span, Problem::Illegal(illegal));
        Flow::Break(Ending::Refused)
    }

    fn resign<S: State>(&mut self, state: &mut S, player: Player, span: Span) -> Flow {
        if state.has_ended() {
            let attempt = Attempt { by: Some(player), target: Target::Pass };
            let position = state.position();
            return self
                .refuse(Refusal { attempt, reason: Illegal::GameOver, position, implied_pass: false }, span);
        }
        *state = state.resigned(player);
        self.resignation = Some(span);
        self.tell(Event::Resigned(player), state);
        Flow::Continue(())
    }

    /// Runs a branch whose statements start at `first`, and gives the index that follows them.
    fn branch<S: State>(&mut self, state: &S, branch: u32, first: usize) -> usize {
        let Branch { kind, parent, end, ref setup, .. } = self.program.branches[branch as usize];
        let case = self.out.cases.len();
        let passed_over = self.out.passed_over();
        match kind {
            BranchKind::UnselectedCase => return end,
            BranchKind::Case => self.out.cases.push(ReachedCase { branch, ..ReachedCase::default() }),
            BranchKind::Plain => {}
        }
        let started = (kind == BranchKind::Case).then(Instant::now);
        let annotations = self.out.annotations.len();
        let resignation = self.resignation;
        self.branch = Some(branch);
        match setup.as_deref() {
            None => self.side_line(*state, branch, first..end),
            Some(&(position, _)) => {
                let outer_plies = std::mem::take(&mut self.out.plies);
                self.resignation = None;
                self.side_line(position, branch, first..end);
                self.out.plies = outer_plies;
            }
        }
        self.out.annotations.truncate(annotations);
        self.tell(Event::BranchClosed, state);
        self.resignation = resignation;
        self.branch = parent;
        if let Some(started) = started {
            self.out.cases[case].has_skipped_claims = self.out.passed_over() > passed_over;
            self.out.cases[case].time = started.elapsed();
        }
        end
    }

    /// Runs the statements of a branch from `state`, and takes its plies back.
    fn side_line<S: State>(&mut self, mut state: S, branch: u32, statements: Range<usize>) {
        let plies = self.out.plies.len();
        let earlier_claims = self.examiner.as_ref().map_or(0, |examiner| examiner.claims_waiting());
        self.tell(Event::BranchOpened(branch), &state);
        // An illegal move ends only its branch.
        let _ = self.line(&mut state, statements, false);
        if let Some(examiner) = &mut self.examiner {
            let is_new = self.out.plies.len() > plies || self.program.branches[branch as usize].is_case();
            examiner.end_line(self.branch, is_new, earlier_claims, self.out);
        }
        self.out.plies.truncate(plies);
    }

    fn auto<S: State>(&mut self, state: &mut S, auto: u32, statement: u32, limited: bool) -> Flow {
        let auto = &self.program.autos[auto as usize];
        let mut players = AutoPlayers::new(auto, self.context);
        for played in 0..auto.plies.unwrap_or(u64::MAX) {
            if players.is_out_of_time(&state.position()) {
                self.fail(self.program.statements[statement as usize].span, Problem::SlowAuto(played));
                return Flow::Break(Ending::Refused);
            }
            let Some(chosen) = players.choose_turned(&state.position(), self.symmetry) else { break };
            self.play(state, Attempt::bare(chosen.into()), statement, limited)?;
        }
        Flow::Continue(())
    }

    /// Gives how the claim fared, unless it is skipped.
    fn expect<S: State>(&mut self, state: &S, expectation: &Expectation, span: Span) -> Option<Status> {
        let settings = self.context.settings;
        let is_for_engine = matches!(expectation.claim, Claim::Engine(_));
        let needs_search = expectation.claim.needs_search() && !(self.trusts_values && is_for_engine);
        let is_trusted = self.trusts_values && self.program.expectations.contains(expectation);
        if (settings.skip_search && needs_search) || (settings.skip_engine && is_for_engine) || is_trusted {
            self.out.skipped += 1;
            return None;
        }
        self.out.claims += 1;
        let claim_context = ClaimContext {
            program: self.program,
            branch: self.branch,
            trusts_values: self.trusts_values,
            plies: &self.out.plies,
            position: state.position(),
            context: self.context,
        };
        let unmet = judge(expectation, &claim_context, &mut self.out.engine_score);
        if let (None, Some(examiner)) = (&unmet, &mut self.examiner) {
            examiner.claim((expectation, span), &state.position(), self.branch, self.out);
        }
        Some(unmet.map_or(Status::Ok, |unmet| self.fail(span, Problem::Claim(unmet))))
    }

    #[cold]
    fn fail(&mut self, span: Span, problem: Problem) -> Status {
        self.out
            .faults
            .push_mut(RawFault { branch: self.branch, ..RawFault::new(span, problem) })
            .code()
            .status()
    }

    fn check_result<S: State>(&mut self, state: &S) {
        if let Some(loser) = state.resigner() {
            return self.check_resignation(loser);
        }
        let Some((recorded, span)) = self.program.result() else { return };
        if !recorded.agrees_with(state, self.program.komi()) && !self.program.has_judges_result {
            self.fail(span, Problem::WrongResult(self.out.position));
        }
    }

    /// People often leave out the last moves when those are forced.
    #[cold]
    fn check_forced_result(&mut self, (recorded, span): (RecordedResult, Span)) {
        let komi = self.program.komi();
        if let Some((end, forced)) = forced_ending(&self.out.position)
            && !recorded.agrees_with(&end, komi)
            && !recorded.fits_a_loss_on_time(&self.out.position, komi)
        {
            self.fail(span, Problem::WrongForcedResult(end, forced));
        }
    }

    /// The score of a game that was given up is anybody's guess, but its winner is not.
    #[cold]
    fn check_resignation(&mut self, loser: Player) {
        if let Some(recorded) = self.program.recorded_result()
            && let Some(tag) = self.program.tags.find("result")
            && recorded.outcome != Outcome::Won(loser.opponent())
        {
            self.fail(tag.span, Problem::WrongResult(self.out.position));
        }
    }
}
