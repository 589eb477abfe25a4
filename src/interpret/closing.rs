//! The claims of `--expect`, which every game gets at its end.

use crate::language::{Action, Expectation, Problem, Program, RawFault, parse_claim};
use crate::rules::Rules;
use crate::text::Span;

pub(crate) struct ClosingClaims<'a> {
    typed: &'a [String],
    /// What a claim means depends on the game, so these are as read for `rules`.
    claims: Vec<(Expectation, Span)>,
    rules: Option<Rules>,
}

impl<'a> ClosingClaims<'a> {
    pub fn of(typed: &'a [String]) -> ClosingClaims<'a> {
        ClosingClaims { typed, claims: Vec::new(), rules: None }
    }

    /// Reads them for this game. They are not in its file, so their faults point at its last statement
    /// that is no claim, since another claim may well be true.
    #[inline]
    pub fn fit_to(&mut self, program: &Program) -> Result<(), RawFault> {
        if self.typed.is_empty() {
            return Ok(());
        }
        let steps =
            program.main_line().filter(|(_, statement)| !matches!(statement.action, Action::Expect(_)));
        let last = steps.last().map(|(_, statement)| statement.span);
        let span = last.or(program.setup.map(|(_, span)| span)).unwrap_or(program.header);
        if self.rules != Some(program.rules) {
            let read = |text: &String| match parse_claim(text, program.rules) {
                Ok(expectation) => Ok((Expectation { value_span: None, ..expectation }, span)),
                Err(fault) => Err(RawFault::new(span, Problem::AddedClaim { written: text.clone(), fault })),
            };
            self.claims = self.typed.iter().map(read).collect::<Result<_, _>>()?;
            self.rules = Some(program.rules);
        }
        self.claims.iter_mut().for_each(|(_, place)| *place = span);
        Ok(())
    }

    pub fn claims(&self) -> &[(Expectation, Span)] {
        &self.claims
    }
}
