//! Runs a game again under each of its symmetries.

use std::collections::HashSet;

use super::fold::run_once;
use super::{RunContext, Trace};
use crate::language::{Expectation, Program, RawFault};
use crate::text::Span;

/// Adds to `trace`, which is of the game as it is written, the counts and the new faults of the turned games.
#[cold]
pub(super) fn run_turned(
    program: &Program,
    closing: &[(Expectation, Span)],
    context: RunContext,
    trace: &mut Trace,
) {
    // A statement that is simply wrong is wrong under every symmetry, and is reported once.
    let mut reported: HashSet<_> = trace.faults.iter().map(|fault| (fault.span, fault.code())).collect();
    let mut turned = Trace::new();
    for symmetry in program.symmetries().take_while(|_| !context.is_cancelled()) {
        let turn =
            |(claim, span): &(Expectation, Span)| Some((claim.turned(symmetry, program.rules)?, *span));
        let closing: Vec<_> = closing.iter().filter_map(turn).collect();
        run_once(&program.turned(symmetry), Some(symmetry), &closing, context, &mut turned, &mut ());
        let new = turned.faults.drain(..).filter(|fault| reported.insert((fault.span, fault.code())));
        trace.faults.extend(new.map(|fault| RawFault { symmetry: Some(symmetry), ..fault }));
        trace.turned_runs += 1;
        trace.claims += turned.claims;
        trace.skipped += turned.skipped;
        trace.asked += turned.asked;
        trace.engine_score += turned.engine_score;
        trace.declined.append(&mut turned.declined);
        for (case, again) in trace.cases.iter_mut().zip(&turned.cases) {
            case.time += again.time;
        }
    }
}
