//! Turns the steps of one game into a [`Program`].

use super::board::layout;
use super::claims::expectation;
use super::grammar::{Malformed, Rule, Token, Tokens, each_step};
use super::header::rules_of;
use super::moves::{Digits, each_move, one_move};
use super::recover::{keyword_of, statement_length};
use crate::language::fault::ScriptFlaw;
use crate::language::{
    Action, Attempt, Auto, BRANCH_DEPTH_LIMIT, BranchKind, Expectation, FileFlaw, Program, RawFault, Xfail,
    arrange,
};
use crate::rules::Rules;
use crate::search::Strategy;
use crate::text::Span;

/// A text with more is hardly a script.
const MOST_FAULTS: usize = 1000;

/// Reads the text of one game into `program`, or gives a fault for each statement that is malformed.
pub(crate) fn parse_game(text: &str, program: &mut Program) -> Result<(), RawFault> {
    parse_from(Header::Awaited, text, program)
}

/// The same for the statements that would follow a `game` line.
pub(crate) fn parse_statements(text: &str, rules: Rules, program: &mut Program) -> Result<(), RawFault> {
    program.reset(rules);
    parse_from(Header::Read, text, program)
}

fn parse_from(header: Header, text: &str, program: &mut Program) -> Result<(), RawFault> {
    let mut reader = Reader {
        program,
        header,
        has_comments: false,
        open_branches: Vec::new(),
        last_note: None,
        has_lost_braces: false,
        faults: Vec::new(),
    };
    let mut base = 0;
    while reader.faults.len() < MOST_FAULTS
        && let Err(Malformed { fault, rest }) = each_step(text, base, |step| reader.take(step))
    {
        let skipped = &rest[..statement_length(rest)];
        base = text.len() - rest.len() + skipped.len();
        reader.skip(skipped, fault);
    }
    reader.finish()
}

#[derive(Clone, Copy, PartialEq)]
enum Header {
    Awaited,
    Read,
    /// Without the rules only the grammar can judge a statement.
    Faulty,
}

struct Reader<'a> {
    program: &'a mut Program,
    header: Header,
    /// Kept here, because the header resets the program.
    has_comments: bool,
    open_branches: Vec<(usize, Span)>,
    /// The text of the last statement, if that was a `note`.
    last_note: Option<String>,
    /// A brace was in a statement that has been dropped, so the others need not pair up.
    has_lost_braces: bool,
    faults: Vec<RawFault>,
}

impl Reader<'_> {
    fn take(&mut self, step: Token) {
        let rule = step.rule();
        if self.header != Header::Faulty
            && self.faults.len() < MOST_FAULTS
            && let Err(fault) = self.step(step)
        {
            self.faults.push(fault);
            // Past the depth limit every deeper branch would be a fault too.
            if self.header == Header::Awaited || matches!(rule, Rule::game | Rule::branch_start) {
                self.header = Header::Faulty;
            }
        }
    }

    fn skip(&mut self, statement: &str, fault: RawFault) {
        self.faults.push(fault);
        self.has_lost_braces |= statement.matches('{').count() != statement.matches('}').count();
        if self.header == Header::Awaited || keyword_of(statement) == Some("game") {
            self.header = Header::Faulty;
        }
    }

    fn finish(mut self) -> Result<(), RawFault> {
        self.program.has_comments |= self.has_comments;
        self.program.xfails.sort_by_key(|xfail| xfail.case);
        match (self.header, self.open_branches.last()) {
            (Header::Awaited, _) => self.faults.push(ScriptFlaw::NoGame.at(Span::default())),
            (Header::Read, Some(&(_, brace))) if !self.has_lost_braces => {
                self.faults.push(ScriptFlaw::OpenBranch.at(brace))
            }
            _ => {}
        }
        self.faults.truncate(MOST_FAULTS);
        RawFault::of_all(self.faults).map_or(Ok(()), Err)
    }

    fn step(&mut self, step: Token) -> Result<(), RawFault> {
        let span = step.span();
        let rules = self.program.rules;
        let note = if step.rule() == Rule::comment { None } else { self.last_note.take() };
        match step.rule() {
            Rule::comment => self.has_comments = true,
            Rule::game if self.header == Header::Awaited => self.header(step.parts(), span)?,
            Rule::game => return Err(ScriptFlaw::GameMidLine.at(span)),
            _ if self.header == Header::Awaited => {
                return Err(ScriptFlaw::BeforeAnyGame.at(span));
            }
            Rule::moves => each_move(&step, rules, Digits::EachAColumn, |target, span| {
                self.program.push_move(Attempt::bare(target), span);
                self.mark(&step.game()[span.range().end..], step.game());
                Ok(())
            })?,
            Rule::named_move => {
                let mut parts = step.parts();
                let player = parts.required();
                let written = parts.required();
                let attempt = Attempt { by: Some(player.player()), target: one_move(&written, rules)? };
                self.program.push_move(attempt, player.span().through(span));
                self.mark(
                    written.text().trim_start_matches(|letter| !matches!(letter, '!' | '?')),
                    written.game(),
                );
            }
            Rule::expect | Rule::expect_board => {
                self.program
                    .push_expectation(Expectation { note, ..expectation(step.parts(), rules, span)? }, span);
            }
            Rule::resignation => self.program.push(Action::Resign(step.parts().required().player()), span),
            Rule::note => {
                let text = step.parts().last().expect("a note has its text").unquoted();
                self.program.push_note(&text, span);
                self.last_note = Some(text);
            }
            Rule::label => self.label(step.parts(), span)?,
            Rule::tag => self.tag(step.parts(), span),
            Rule::position | Rule::position_and_turn => self.position(step.parts(), span)?,
            Rule::branch_start => self.open_branch(step.parts(), span)?,
            Rule::branch_end => match self.open_branches.pop() {
                Some((branch, _)) => self.program.close_branch(branch),
                None if self.has_lost_braces => {}
                None => return Err(ScriptFlaw::StrayBrace.at(span)),
            },
            Rule::xfail => self.xfail(step.parts(), span),
            Rule::auto => self.auto(step.parts(), span)?,
            _ => self.program.push(Action::Show, span),
        }
        Ok(())
    }

    /// Adds any mark that `rest` of the `game` begins with.
    #[inline]
    fn mark(&mut self, rest: &str, game: &str) {
        if let length @ 1.. = rest.bytes().take_while(|byte| matches!(byte, b'!' | b'?')).count() {
            self.program.push_sign(&rest[..length], Span::of(&rest[..length], game));
        }
    }

    fn header(&mut self, mut parts: Tokens, span: Span) -> Result<(), RawFault> {
        parts.required();
        let words: Vec<Token> = std::iter::from_fn(|| parts.take_if(Rule::word)).collect();
        self.program.reset(rules_of(&words, span)?);
        self.program.title = parts.next().map(|title| title.unquoted());
        self.program.header = span;
        self.header = Header::Read;
        Ok(())
    }

    fn tag(&mut self, mut parts: Tokens, span: Span) {
        parts.required();
        let name = parts.required();
        let value = parts.required();
        self.program.tags.add(&name.unquoted(), &value.unquoted(), span);
    }

    fn label(&mut self, mut parts: Tokens, span: Span) -> Result<(), RawFault> {
        parts.required();
        let written = parts.required();
        let size = self.program.rules.size();
        let square = one_move(&written, self.program.rules)?.square().filter(|&square| size.contains(square));
        let square = square.ok_or_else(|| ScriptFlaw::LabelWithoutSquare(size).at(written.span()))?;
        self.program.push_label(square, &parts.required().unquoted(), span);
        Ok(())
    }

    /// It begins the game, or the case that is open.
    fn position(&mut self, mut parts: Tokens, span: Span) -> Result<(), RawFault> {
        let case = self.program.open_branch;
        let is_taken = match case.map(|case| &self.program.branches[case as usize]) {
            Some(branch) => !branch.is_case() || branch.setup.is_some(),
            None => self.program.setup.is_some(),
        };
        let may_come_before =
            |action| matches!(action, Action::Expect(_) | Action::Show | Action::Note(_) | Action::Label(..));
        let mut earlier = self.program.statements.iter().rev().map(|statement| statement.action);
        if is_taken || earlier.find(|&action| !may_come_before(action)) != case.map(Action::Branch) {
            return Err(ScriptFlaw::LatePosition.at(span));
        }
        parts.required();
        let rules = self.program.rules;
        let (pattern, _) = layout(&mut parts, rules, false)?;
        let turn = parts.last().map(|player| player.player());
        let setup = (arrange(rules, pattern.pieces, turn, span)?, span);
        match case {
            Some(case) => self.program.branches[case as usize].setup = Some(Box::new(setup)),
            None => self.program.setup = Some(setup),
        }
        Ok(())
    }

    fn open_branch(&mut self, mut parts: Tokens, span: Span) -> Result<(), RawFault> {
        if self.open_branches.len() == BRANCH_DEPTH_LIMIT {
            return Err(FileFlaw::TooDeep.at(span));
        }
        let is_case = parts.required().rule() == Rule::case_word;
        let title = parts.take_if(Rule::string).map(|title| title.unquoted());
        let branch = self.program.open_branch(title, span);
        if is_case {
            self.program.branches[branch].kind = BranchKind::Case;
        }
        self.open_branches.push((branch, parts.required().span()));
        Ok(())
    }

    fn xfail(&mut self, mut parts: Tokens, span: Span) {
        parts.required();
        let case = self.program.case_around(self.program.open_branch);
        let against = parts.take_if(Rule::against_word).is_some();
        let reason = parts.next().map(|reason| reason.unquoted());
        self.program.xfails.push(Xfail { case, against, reason, span });
    }

    fn auto(&mut self, mut parts: Tokens, span: Span) -> Result<(), RawFault> {
        parts.required();
        let players = [parts.required(), parts.required()].map(|name| {
            Strategy::named(&name.text().to_ascii_lowercase()).expect("the grammar lists the same players")
        });
        let mut number_after = |keyword| {
            let Some(number) = parts.take_if(keyword).map(|_| parts.required()) else { return Ok(None) };
            let too_large = |_| ScriptFlaw::NumberTooLarge(number.text().to_owned()).at(number.span());
            number.text().parse().map(Some).map_err(too_large)
        };
        let plies = number_after(Rule::for_word)?;
        let seed = number_after(Rule::seed_word)?.unwrap_or(0);
        self.program.push_auto(Auto { players, plies, seed }, span);
        Ok(())
    }
}
