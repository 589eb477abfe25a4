//! Reads what follows `expect`, and refuses claims that could only be typing slips.

use std::str::FromStr;

use super::board::layout;
use super::grammar::{Rule, Token, Tokens, parse};
use super::moves::{Digits, each_move, one_move};
use crate::fault::{ClaimFlaw, Fault, ScriptFlaw};
use crate::program::{Claim, EngineClaim, Expectation, Goal, Target, Value, ValueSpan};
use crate::rules::{Illegal, Outcome, Player, Rules, Scoring};
use crate::text::{Span, is_space};

/// Reads a claim as `--expect` gives it.
pub(crate) fn parse_claim(text: &str, rules: Rules) -> Result<Expectation, Fault> {
    expectation(parse(Rule::claim_alone, text, 0)?, rules, Span::new(0, text.len()))
}

/// Checks as much of a claim as can be checked without knowing its game.
pub(crate) fn check_claim_syntax(text: &str) -> Result<(), Fault> {
    parse(Rule::claim_alone, text, 0).map(drop)
}

/// Reads a goal as `--goal` gives it.
pub(crate) fn parse_goal(text: &str) -> Result<Goal, Fault> {
    let mut parts = parse(Rule::goal_alone, text, 0)?;
    Ok(goal(&mut parts)?.expect("the grammar requires a goal here"))
}

pub(super) fn expectation(mut parts: Tokens, rules: Rules, span: Span) -> Result<Expectation, Fault> {
    parts.take_if(Rule::expect_word);
    let negated = parts.take_if(Rule::not_word).is_some();
    let mut reader = Reader { parts, rules, span, value_span: None };
    let claim = reader.claim()?;
    Ok(Expectation { negated, claim, value_span: reader.value_span })
}

struct Reader<'a> {
    parts: Tokens<'a>,
    rules: Rules,
    span: Span,
    value_span: Option<ValueSpan>,
}

impl<'a> Reader<'a> {
    fn claim(&mut self) -> Result<Claim, Fault> {
        let keyword = self.parts.required();
        Ok(match keyword.rule() {
            Rule::turn_word => Claim::Turn(self.value().player()),
            Rule::winner_word => Claim::Winner(player_in(&self.value()).map_or(Outcome::Draw, Outcome::Won)),
            Rule::draw_word => {
                self.value_span = Some(ValueSpan::WholeClaim(keyword.span()));
                Claim::Winner(Outcome::Draw)
            }
            Rule::over_word => Claim::Over,
            Rule::count_word => Claim::Count(self.tally()?),
            Rule::score_word if self.rules.has_score() => Claim::Score(self.tally()?),
            Rule::score_word => return Err(ClaimFlaw::NoScore(self.rules.variant()).at(self.span)),
            Rule::cell_word => self.cell()?,
            Rule::board_word => {
                let (pattern, span) = layout(&mut self.parts, self.rules, true).map_err(Fault::in_claim)?;
                self.value_span = Some(ValueSpan::AfterKeyword(span));
                Claim::Board(Box::new(pattern))
            }
            Rule::legal_word => Claim::Legal { by: self.side(), targets: self.moves()? },
            Rule::illegal_word => self.illegal()?,
            Rule::moves_word => Claim::Moves(self.moves()?),
            Rule::perft_word => {
                Claim::Perft { depth: number(&self.parts.required())?, count: number(&self.value())? }
            }
            Rule::value_word => {
                let side = self.side();
                let after =
                    self.parts.take_if(Rule::one_move).map(|token| self.on_board(&token)).transpose()?;
                Claim::Value { side, after, value: self.claimed_value()? }
            }
            Rule::best_word => Claim::Best(self.moves()?),
            Rule::winning_word => Claim::Winning(self.moves()?),
            Rule::sound_word => Claim::Sound(self.goal()?),
            Rule::solution_word => Claim::Solution { goal: self.goal()?, line: self.moves()? },
            Rule::reachable_word => Claim::Reachable,
            _ => Claim::Engine(self.engine()?),
        })
    }

    /// The next token, which is the part of the claim that `--update` may rewrite.
    fn value(&mut self) -> Token<'a> {
        let token = self.parts.required();
        self.value_span = Some(ValueSpan::AfterKeyword(token.span()));
        token
    }

    fn side(&mut self) -> Option<Player> {
        self.parts.take_if(Rule::player).map(|token| token.player())
    }

    fn tally(&mut self) -> Result<[u64; 2], Fault> {
        let token = self.value();
        let (x, o) = token.text().split_once('-').expect("the grammar requires a dash here");
        let read = |digits: &str| digits.trim_matches(is_space).parse().map_err(|_| too_large(&token));
        Ok([read(x)?, read(o)?])
    }

    fn cell(&mut self) -> Result<Claim, Fault> {
        let token = self.parts.required();
        match self.on_board(&token)? {
            Target::Square(square) | Target::Pair(square) => {
                Ok(Claim::Cell(square, player_in(&self.value())))
            }
            _ => Err(ClaimFlaw::CellWithoutSquare.at(token.span())),
        }
    }

    fn illegal(&mut self) -> Result<Claim, Fault> {
        let (by, written) = (self.side(), self.parts.required());
        let named = self.parts.next().filter(|reason| reason.rule() != Rule::EOI);
        self.value_span = named.as_ref().map(|word| ValueSpan::AfterKeyword(word.span()));
        let reason = named.and_then(|word| {
            Illegal::ALL.into_iter().find(|reason| word.text().eq_ignore_ascii_case(reason.as_str()))
        });
        Ok(Claim::Illegal { by, targets: self.targets(&written, reason == Some(Illegal::OffBoard))?, reason })
    }

    fn engine(&mut self) -> Result<EngineClaim, Fault> {
        Ok(match self.parts.required().rule() {
            Rule::plays_word => EngineClaim::Plays(self.moves()?),
            Rule::best_word => EngineClaim::Best,
            _ => {
                let token = self.parts.required();
                EngineClaim::Rejects(self.on_board(&token)?)
            }
        })
    }

    fn moves(&mut self) -> Result<Vec<Target>, Fault> {
        let token = self.value();
        if token.rule() == Rule::none_word { Ok(Vec::new()) } else { self.targets(&token, false) }
    }

    fn targets(&self, token: &Token, may_be_off_board: bool) -> Result<Vec<Target>, Fault> {
        let mut targets = Vec::new();
        let digits = if may_be_off_board { Digits::OneColumn } else { Digits::EachAColumn };
        each_move(token, self.rules, digits, |target, _| {
            targets.push(target);
            if may_be_off_board { Ok(()) } else { self.check_on_board(target, token) }
        })?;
        if targets.is_empty() {
            return Err(ScriptFlaw::OnlyAMoveNumber.at(token.span()));
        }
        Ok(targets)
    }

    fn on_board(&self, token: &Token) -> Result<Target, Fault> {
        let target = one_move(token, self.rules)?;
        self.check_on_board(target, token).map(|()| target)
    }

    fn check_on_board(&self, target: Target, token: &Token) -> Result<(), Fault> {
        if !target.is_off_board(self.rules) {
            return Ok(());
        }
        Err(ClaimFlaw::OffBoard { written: token.text().to_owned(), size: self.rules.size() }.at(self.span))
    }

    fn claimed_value(&mut self) -> Result<Value, Fault> {
        let first = self.value();
        if first.rule() == Rule::margin {
            if !self.rules.has_score() {
                return Err(ClaimFlaw::NoMargin(self.rules.variant()).at(self.span));
            }
            return number(&first).map(Value::Margin);
        }
        let distance = distance(&mut self.parts)?;
        if let Some((_, span)) = distance {
            self.value_span = Some(ValueSpan::AfterKeyword(first.span().through(span)));
            self.check_has_distance()?;
        }
        Ok(match (first.rule(), distance) {
            (Rule::win_word, None) => Value::Win,
            (Rule::win_word, Some((moves, _))) => Value::WinIn(moves),
            (Rule::loss_word, None) => Value::Loss,
            (Rule::loss_word, Some((moves, _))) => Value::LossIn(moves),
            _ => Value::Draw,
        })
    }

    fn goal(&mut self) -> Result<Option<Goal>, Fault> {
        let goal = goal(&mut self.parts)?;
        if let Some(Goal::WinIn(_)) = goal {
            self.check_has_distance()?;
        }
        Ok(goal)
    }

    fn check_has_distance(&self) -> Result<(), Fault> {
        match self.rules.scoring() {
            Scoring::Margin => Err(ClaimFlaw::NoDistance(self.rules.variant()).at(self.span)),
            Scoring::Distance => Ok(()),
        }
    }
}

fn goal(parts: &mut Tokens) -> Result<Option<Goal>, Fault> {
    if parts.take_if(Rule::win_word).is_some() {
        return Ok(Some(distance(parts)?.map_or(Goal::Win, |(moves, _)| Goal::WinIn(moves))));
    }
    let draw = parts.take_if(Rule::draw_word).map(|_| Goal::Draw);
    Ok(draw.or_else(|| parts.take_if(Rule::best_word).map(|_| Goal::Best)))
}

/// The `in N` of `win in N`.
fn distance(parts: &mut Tokens) -> Result<Option<(u32, Span)>, Fault> {
    let moves = parts.take_if(Rule::in_word).map(|_| parts.required());
    moves.map(|token| Ok((number(&token)?, token.span()))).transpose()
}

fn player_in(token: &Token) -> Option<Player> {
    (token.rule() == Rule::player).then(|| token.player())
}

fn number<T: FromStr>(token: &Token) -> Result<T, Fault> {
    token.text().parse().map_err(|_| too_large(token))
}

fn too_large(token: &Token) -> Fault {
    ClaimFlaw::TooLarge(token.text().to_owned()).at(token.span())
}
