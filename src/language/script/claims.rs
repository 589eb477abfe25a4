//! What follows `expect`: how each claim is read, and how it is printed. Reading also refuses the claims that
//! could only be typing slips.

use std::str::FromStr;

use super::board::layout;
use super::grammar::{Rule, Token, Tokens, parse};
use super::moves::{Digits, each_move, one_move};
use super::phrases::{cells_text, target_text};
use crate::language::fault::ScriptFlaw;
use crate::language::program::ValueSpan;
use crate::language::{Claim, ClaimFlaw, EngineClaim, Expectation, RawFault, Target};
use crate::rules::{Foul, Illegal, Move, Outcome, Player, Rules, Square};
use crate::search::{Goal, Value};
use crate::text::{Span, is_space};

/// Reads a claim as `--expect` gives it.
pub(crate) fn parse_claim(text: &str, rules: Rules) -> Result<Expectation, RawFault> {
    expectation(parse(Rule::claim_alone, text, 0)?, rules, Span::new(0, text.len()))
}

/// Checks as much of a claim as can be checked without knowing its game.
pub(crate) fn check_claim_syntax(text: &str) -> Result<(), RawFault> {
    parse(Rule::claim_alone, text, 0).map(drop)
}

/// Reads a goal as `--goal` gives it.
pub(crate) fn parse_goal(text: &str) -> Result<Goal, RawFault> {
    let mut parts = parse(Rule::goal_alone, text, 0)?;
    Ok(goal(&mut parts)?.expect("the grammar requires a goal here"))
}

pub(super) fn expectation(mut parts: Tokens, rules: Rules, span: Span) -> Result<Expectation, RawFault> {
    parts.take_if(Rule::expect_word);
    let negated = parts.take_if(Rule::not_word).is_some();
    let mut reader = Reader { parts, rules, span, value_span: None };
    let claim = reader.claim()?;
    Ok(Expectation { negated, claim, value_span: reader.value_span, note: None })
}

/// Why the claim that starts with `keyword` means nothing in this game, if it does not.
pub(crate) fn unsuited(keyword: &str, rules: Rules) -> Option<ClaimFlaw> {
    match keyword.to_ascii_lowercase().as_str() {
        "score" if !rules.has_score() => Some(ClaimFlaw::NoScore(rules.variant())),
        "foul" | "fouls" if !rules.has_fouls() => Some(ClaimFlaw::NoFouls(rules.variant())),
        "vcf" if !Goal::Vcf.suits(rules) => Some(ClaimFlaw::NoFours(rules)),
        _ => None,
    }
}

/// What follows `expect`, on one line.
pub(crate) fn expectation_text(expectation: &Expectation, rules: Rules) -> String {
    format!("{}{}", if expectation.negated { "not " } else { "" }, claim_text(&expectation.claim, rules))
}

/// What follows `expect [not]`, on one line.
pub(crate) fn claim_text(claim: &Claim, rules: Rules) -> String {
    let name = |target: &Target| target_text(*target, rules);
    let list = |targets: &[Target]| match targets {
        [] => "none".to_owned(),
        _ => targets.iter().map(name).collect::<Vec<_>>().join(" "),
    };
    let then = |part: Option<String>| part.map_or_else(String::new, |part| format!(" {part}"));
    let side = |side: &Option<Player>| then(side.map(|side| side.to_string()));
    match claim {
        Claim::Winner(Outcome::Won(winner)) => format!("winner {winner}"),
        Claim::Winner(Outcome::Draw) => "draw".to_owned(),
        Claim::Over => "over".to_owned(),
        Claim::Turn(mover) => format!("turn {mover}"),
        Claim::Count([x, o]) => format!("count {x}-{o}"),
        Claim::Score([x, o]) => format!("score {x}-{o}"),
        Claim::Cell(square, owner) => {
            let owner = owner.map_or("empty".to_owned(), |owner| owner.to_string());
            format!("cell {} {owner}", rules.name(Move::Place(*square)))
        }
        Claim::Board(pattern) => format!("board {{ {} }}", cells_text(pattern, rules).join(" / ")),
        Claim::Legal { by, targets } => format!("legal{} {}", side(by), list(targets)),
        Claim::Illegal { by, targets, reason } => {
            format!(
                "illegal{} {}{}",
                side(by),
                list(targets),
                then(reason.map(|why| why.as_str().to_owned()))
            )
        }
        Claim::Moves(targets) => format!("moves {}", list(targets)),
        Claim::Fouls(squares) => {
            format!("fouls {}", list(&squares.iter().copied().map(Target::Square).collect::<Vec<_>>()))
        }
        Claim::Foul(square, kind) => {
            format!("foul {}{}", name(&Target::Square(*square)), then(kind.map(|kind| kind.to_string())))
        }
        Claim::Vcf(length) => length.map_or(Goal::Vcf, Goal::VcfIn).to_string(),
        Claim::Perft { depth, count } => format!("perft {depth} {count}"),
        Claim::Value { side: whose, after, value } => {
            format!("value{}{} {}", side(whose), then(after.as_ref().map(name)), value)
        }
        Claim::Best(targets) => format!("best {}", list(targets)),
        Claim::Winning(targets) => format!("winning {}", list(targets)),
        Claim::Sound(goal) => format!("sound{}", then(goal.map(|goal| goal.to_string()))),
        Claim::Solution { goal, line } => {
            format!("solution{} {}", then(goal.map(|goal| goal.to_string())), list(line))
        }
        Claim::Reachable => "reachable".to_owned(),
        Claim::Engine(EngineClaim::Plays(targets)) => format!("engine plays {}", list(targets)),
        Claim::Engine(EngineClaim::Best) => "engine best".to_owned(),
        Claim::Engine(EngineClaim::Rejects(target)) => format!("engine rejects {}", name(target)),
    }
}

struct Reader<'a> {
    parts: Tokens<'a>,
    rules: Rules,
    span: Span,
    value_span: Option<ValueSpan>,
}

impl<'a> Reader<'a> {
    fn claim(&mut self) -> Result<Claim, RawFault> {
        let keyword = self.parts.required();
        if let Some(flaw) = unsuited(keyword.text(), self.rules) {
            return Err(flaw.at(self.span));
        }
        Ok(match keyword.rule() {
            Rule::turn_word => Claim::Turn(self.value().player()),
            Rule::winner_word => Claim::Winner(player_in(&self.value()).map_or(Outcome::Draw, Outcome::Won)),
            Rule::draw_word => {
                self.value_span = Some(ValueSpan::WholeClaim(keyword.span()));
                Claim::Winner(Outcome::Draw)
            }
            Rule::over_word => Claim::Over,
            Rule::count_word => Claim::Count(self.tally()?),
            Rule::score_word => Claim::Score(self.tally()?),
            Rule::cell_word => Claim::Cell(self.square("cell")?, player_in(&self.value())),
            Rule::board_word => {
                let (pattern, span) =
                    layout(&mut self.parts, self.rules, true).map_err(RawFault::in_claim)?;
                self.value_span = Some(ValueSpan::AfterKeyword(span));
                Claim::Board(Box::new(pattern))
            }
            Rule::legal_word => Claim::Legal { by: self.side(), targets: self.moves()? },
            Rule::illegal_word => self.illegal()?,
            Rule::moves_word => Claim::Moves(self.moves()?),

            Rule::fouls_word => {
                let squares = self.moves()?.into_iter().map(Target::square);
                let without_square = || ClaimFlaw::WithoutSquare("fouls").at(self.span);
                Claim::Fouls(squares.collect::<Option<_>>().ok_or_else(without_square)?)
            }
            Rule::foul_word => Claim::Foul(self.square("foul")?, self.one_of(Foul::ALL, Foul::as_str)),
            Rule::vcf_word => {
                let length = distance(&mut self.parts)?;
                self.value_span = length.map(|(_, span)| ValueSpan::AfterKeyword(span));
                Claim::Vcf(length.map(|(moves, _)| moves))
            }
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

    fn tally(&mut self) -> Result<[u64; 2], RawFault> {
        let token = self.value();
        let (x, o) = token.text().split_once('-').expect("the grammar requires a dash here");
        let read = |digits: &str| digits.trim_matches(is_space).parse().map_err(|_| too_large(&token));
        Ok([read(x)?, read(o)?])
    }

    fn square(&mut self, claim: &'static str) -> Result<Square, RawFault> {
        let token = self.parts.required();
        self.on_board(&token)?.square().ok_or_else(|| ClaimFlaw::WithoutSquare(claim).at(token.span()))
    }

    /// The word that may end the claim.
    fn one_of<T: Copy>(
        &mut self,
        all: impl IntoIterator<Item = T>,
        name: fn(T) -> &'static str,
    ) -> Option<T> {
        let word = self.parts.next().filter(|word| word.rule() != Rule::EOI)?;
        self.value_span = Some(ValueSpan::AfterKeyword(word.span()));
        all.into_iter().find(|&known| word.text().eq_ignore_ascii_case(name(known)))
    }

    fn illegal(&mut self) -> Result<Claim, RawFault> {
        let by = self.side();
        let written = self.parts.required();
        let reason = self.one_of(Illegal::ALL, Illegal::as_str);
        Ok(Claim::Illegal { by, targets: self.targets(&written, reason == Some(Illegal::OffBoard))?, reason })
    }

    fn engine(&mut self) -> Result<EngineClaim, RawFault> {
        Ok(match self.parts.required().rule() {
            Rule::plays_word => EngineClaim::Plays(self.moves()?),
            Rule::best_word => EngineClaim::Best,
            _ => {
                let token = self.parts.required();
                EngineClaim::Rejects(self.on_board(&token)?)
            }
        })
    }

    fn moves(&mut self) -> Result<Vec<Target>, RawFault> {
        let token = self.value();
        if token.rule() == Rule::none_word { Ok(Vec::new()) } else { self.targets(&token, false) }
    }

    fn targets(&self, token: &Token, may_be_off_board: bool) -> Result<Vec<Target>, RawFault> {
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

    fn on_board(&self, token: &Token) -> Result<Target, RawFault> {
        let target = one_move(token, self.rules)?;
        self.check_on_board(target, token).map(|()| target)
    }

    fn check_on_board(&self, target: Target, token: &Token) -> Result<(), RawFault> {
        if !target.is_off_board(self.rules) {
            return Ok(());
        }
        Err(ClaimFlaw::OffBoard { written: token.text().to_owned(), size: self.rules.size() }.at(self.span))
    }

    fn claimed_value(&mut self) -> Result<Value, RawFault> {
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
            self.check_suits(Goal::WinIn(1))?;
        }
        Ok(match (first.rule(), distance) {
            (Rule::win_word, None) => Value::Win,
            (Rule::win_word, Some((moves, _))) => Value::WinIn(moves),
            (Rule::loss_word, None) => Value::Loss,
            (Rule::loss_word, Some((moves, _))) => Value::LossIn(moves),
            _ => Value::Draw,
        })
    }

    fn goal(&mut self) -> Result<Option<Goal>, RawFault> {
        let goal = goal(&mut self.parts)?;
        goal.map_or(Ok(()), |goal| self.check_suits(goal)).map(|()| goal)
    }

    fn check_suits(&self, goal: Goal) -> Result<(), RawFault> {
        match goal {
            _ if goal.suits(self.rules) => Ok(()),
            Goal::WinIn(_) => Err(ClaimFlaw::NoDistance(self.rules.variant()).at(self.span)),
            _ => Err(ClaimFlaw::NoFours(self.rules).at(self.span)),
        }
    }
}

fn goal(parts: &mut Tokens) -> Result<Option<Goal>, RawFault> {
    if parts.take_if(Rule::win_word).is_some() {
        return Ok(Some(distance(parts)?.map_or(Goal::Win, |(moves, _)| Goal::WinIn(moves))));
    }
    if parts.take_if(Rule::vcf_word).is_some() {
        return Ok(Some(distance(parts)?.map_or(Goal::Vcf, |(moves, _)| Goal::VcfIn(moves))));
    }
    let draw = parts.take_if(Rule::draw_word).map(|_| Goal::Draw);
    Ok(draw.or_else(|| parts.take_if(Rule::best_word).map(|_| Goal::Best)))
}

/// The `in N` of `win in N`.
fn distance(parts: &mut Tokens) -> Result<Option<(u32, Span)>, RawFault> {
    let moves = parts.take_if(Rule::in_word).map(|_| parts.required());
    moves.map(|token| Ok((number(&token)?, token.span()))).transpose()
}

fn player_in(token: &Token) -> Option<Player> {
    (token.rule() == Rule::player).then(|| token.player())
}

fn number<T: FromStr>(token: &Token) -> Result<T, RawFault> {
    token.text().parse().map_err(|_| too_large(token))
}

fn too_large(token: &Token) -> RawFault {
    ClaimFlaw::TooLarge(token.text().to_owned()).at(token.span())
}
