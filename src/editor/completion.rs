//! What can be typed at a point of a game.

use super::place::position_after;
use crate::game::names;
use crate::language::{Region, Scanner, can_follow, keywords, unsuited};
use crate::rules::{Move, Player, Position, Rules, State, Variant};

/// Something that can be typed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Offer {
    /// A move or a square.
    Move(String),
    /// A word of the language.
    Keyword(String),
}

/// `before` is the game up to the cursor. Gives where the word at the cursor starts, and what it may be.
pub fn complete(before: &str) -> (usize, Vec<Offer>) {
    let mut scanner = Scanner::default();
    let mut statement_start = 0;
    for (at, byte) in before.bytes().enumerate() {
        if scanner.take(byte) == Region::Code && b"\n\r;{}".contains(&byte) {
            statement_start = at + 1;
        }
    }
    let word_start = before.trim_end_matches(|last: char| last.is_ascii_alphanumeric() || last == '-').len();
    let earlier = &before[..statement_start];
    let statement = before[statement_start..word_start].trim_start();
    let words: Vec<String> = statement.split_whitespace().map(str::to_ascii_lowercase).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let keywords_only =
        |all: Vec<&str>| all.into_iter().map(|word| Offer::Keyword(word.to_owned())).collect();
    let offers = match words[..] {
        _ if scanner != Scanner::InCode => Vec::new(),
        ["game"] => keywords_only(Variant::NAMES.map(|(name, _)| name).to_vec()),
        ["game", name, ..] => {
            let usual = |option: &&str| {
                format!("{name} {option}{}", if *option == "line" { " 3" } else { "" })
                    .parse::<Rules>()
                    .is_ok()
            };
            keywords_only(["anti", "line", "exact"].into_iter().filter(usual).collect())
        }
        ["tag", ..] => Vec::new(),
        _ => in_statement(earlier, statement, &words),
    };
    (word_start, offers)
}

fn in_statement(earlier: &str, statement: &str, words: &[&str]) -> Vec<Offer> {
    let position = position_after(earlier).map(|(position, _)| position);
    let suits = |word: &str| position.is_none_or(|position| unsuited(word, position.rules()).is_none());
    let keywords = keywords().chain(Player::BOTH.map(|side| side.letter().to_owned()));
    let keywords = keywords.filter(|word| suits(word) && can_follow(statement, word)).map(Offer::Keyword);
    let moves = position
        .filter(|_| can_follow(statement, "a1"))
        .and_then(|position| moves(position, earlier, statement, words));
    let moves =
        position.zip(moves).map_or_else(Vec::new, |(position, moves)| names(position.rules(), &moves));
    moves.into_iter().map(Offer::Move).chain(keywords).collect()
}

/// `position` is the one before the statement.
fn moves(position: Position, earlier: &str, statement: &str, words: &[&str]) -> Option<Vec<Move>> {
    let after = |moves: &str| position_after(&format!("{earlier}\n{moves}")).map(|(position, _)| position);
    let named = words.last().and_then(|word| Player::named(word));
    let position = match words {
        ["expect", ..] if words.iter().any(|word| ["illegal", "cell", "rejects"].contains(word)) => {
            let squares = position.rules().size().squares().map(Move::Place);
            let suits = |&played: &Move| {
                words.contains(&"cell") || position.play(played).is_err() != words.contains(&"not")
            };
            return Some(squares.filter(suits).collect());
        }
        ["expect", ..] if words.iter().any(|word| word.starts_with("foul")) => {
            return Some(position.fouls().into_iter().map(Move::Place).collect());
        }
        ["expect", ..] if words.contains(&"solution") => {
            let goal_end = words.iter().position(|&word| word == "in").map(|at| at + 1);
            let goal_end = goal_end.or_else(|| {
                words.iter().rposition(|word| ["solution", "win", "vcf", "draw", "best"].contains(word))
            })?;
            after(&words.get(goal_end + 1..)?.join(" "))?
        }
        ["expect", ..] => position,
        _ if named.is_some() => position,
        _ => after(statement)?,
    };
    // A forced pass need not be written.
    let choices = [Some(position), position.passed()]
        .into_iter()
        .flatten()
        .filter(|at| named.is_none_or(|side| side == at.mover()));
    let chosen_pass = |at: Position| (at.can_place() && at.after_pass().is_some()).then_some(Move::Pass);
    Some(choices.flat_map(|at| at.legal_moves().into_iter().chain(chosen_pass(at))).collect())
}
