//! What a claim expected, and what was found instead.

use super::Description;
use super::engine::describe_engine;
use super::illegal::{legal_moves_line, marks, refusal_text};
use super::searched::describe_search;
use crate::fault::{Evidence, UnmetClaim};
use crate::program::{Claim, Komi, Pattern, Target};
use crate::report::board::with_article;
use crate::report::{counted, listed, standing};
use crate::rules::{Grid, Move, Player, Position, Square};
use crate::script::{claim_text, target_text};

const CELLS_LISTED: usize = 8;
const LONGEST_CLAIM: usize = 60;

pub(super) fn describe_claim(unmet: &UnmetClaim, komi: Komi) -> Description {
    let (position, claim) = (&unmet.position, &unmet.expectation.claim);
    let rules = position.rules();
    let (mut shown, mut marked, mut help) = (*position, Grid::EMPTY, Vec::new());
    let found = match &unmet.evidence {
        Evidence::Position => found_in(position, claim, komi, &mut marked),
        Evidence::Accepted(target) => {
            marked = marks(*target, position);
            format!("{} is legal", target_text(*target, rules))
        }
        Evidence::Refused(refusal) => {
            (shown, marked) = (refusal.position, marks(refusal.attempt.target, &refusal.position));
            help.extend(legal_moves_line(&shown));
            format!("{} ({})", refusal_text(refusal, komi), refusal.reason.as_str())
        }
        Evidence::Search(evidence) => {
            let found = describe_search(evidence, position, komi);
            help = found.help;
            found.message
        }
        Evidence::Engine(evidence, dialogue) => {
            let found = describe_engine(evidence, dialogue.as_ref(), rules);
            help = found.help;
            found.message
        }
    };
    let expected = expected_text(unmet);
    let (message, label) = if unmet.undecided {
        (format!("{expected} is undecided: {found}"), "undecided".to_owned())
    } else {
        let truth = unmet.correction.as_ref().map(|truth| claim_text(truth, rules));
        let truth = truth.filter(|text| text.len() <= LONGEST_CLAIM && !matches!(claim, Claim::Board(_)));
        let label = truth.map_or("this does not hold".to_owned(), |truth| format!("found `{truth}`"));
        (format!("expected {expected}, but {found}"), label)
    };
    Description { message, label: Some(label), board: Some((shown, marked)), help, ..Description::default() }
}

fn expected_text(unmet: &UnmetClaim) -> String {
    let not = if unmet.expectation.negated { "not " } else { "" };
    match &unmet.expectation.claim {
        Claim::Board(_) if unmet.expectation.negated => "any other board".to_owned(),
        Claim::Board(_) => "the board as written".to_owned(),
        claim => {
            let text = claim_text(claim, unmet.position.rules());
            match text.get(..LONGEST_CLAIM).filter(|_| text.len() > LONGEST_CLAIM) {
                Some(start) => format!("`{not}{start}…`"),
                None => format!("`{not}{text}`"),
            }
        }
    }
}

fn found_in(position: &Position, claim: &Claim, komi: Komi, marked: &mut Grid) -> String {
    match claim {
        Claim::Count(_) => {
            format!("the count is {}-{}", position.count(Player::X), position.count(Player::O))
        }
        Claim::Score(_) => {
            let [x, o] = position.scores().unwrap_or_default();
            let has_bonus = x + o > position.count(Player::X) + position.count(Player::O);
            format!(
                "the score is {x}-{o}{}",
                if has_bonus { ", with the empty squares shared out" } else { "" }
            )
        }
        Claim::Cell(square, _) => {
            marked.insert(*square);
            format!(
                "{} is {}",
                position.rules().name(Move::Place(*square)),
                owner_text(position.cell(*square))
            )
        }
        Claim::Board(pattern) => {
            *marked = pattern.differences(position);
            differences_text(pattern, position)
        }
        Claim::Fouls(_) => match position.fouls().into_iter().map(Move::Place).collect::<Vec<_>>()[..] {
            [] => "X has no fouls".to_owned(),
            [only] => format!("X's only foul is {}", position.rules().name(only)),
            ref fouls => format!("X's fouls are {}", position.rules().names(fouls, " ")),
        },
        &Claim::Foul(square, _) => {
            marked.insert(square);
            let empty = || position.foul_at(square).map_or("no foul".to_owned(), with_article);
            let found = position.cell(square).map_or_else(empty, |owner| format!("occupied by {owner}"));
            format!("{} is {found}", position.rules().name(Move::Place(square)))
        }
        Claim::Moves(targets) if !position.is_over() => moves_text(targets, position),
        _ if position.is_over() => format!("the game is over ({})", standing(position, komi)),
        Claim::Turn(_) => format!("it is {}'s turn", position.turn().unwrap_or(Player::X)),
        _ => format!("the game is not over ({})", standing(position, komi)),
    }
}

fn owner_text(owner: Option<Player>) -> String {
    owner.map_or("empty".to_owned(), |owner| owner.to_string())
}

fn differences_text(pattern: &Pattern, position: &Position) -> String {
    let differing: Vec<Square> = pattern.differences(position).squares().collect();
    let one = |&square: &Square| {
        let name = position.rules().name(Move::Place(square));
        format!("{name} is {}, not {}", owner_text(position.cell(square)), owner_text(pattern.cell(square)))
    };
    let mut cells: Vec<String> = differing.iter().take(CELLS_LISTED).map(one).collect();
    if differing.len() > CELLS_LISTED {
        cells.push(format!("and {} more", differing.len() - CELLS_LISTED));
    }
    match differing.len() {
        0 => "the board matches".to_owned(),
        count => format!("it differs in {}: {}", counted(count as u64, "cell"), cells.join("; ")),
    }
}

fn moves_text(targets: &[Target], position: &Position) -> String {
    let rules = position.rules();
    let legal: Vec<Move> = position.legal_moves().into_iter().collect();
    let is_legal = |target: &&Target| target.resolve(position).is_some_and(|played| legal.contains(&played));
    let extra = targets.iter().filter(|target| !is_legal(target)).map(|&target| target_text(target, rules));
    let is_named = |played: &&Move| targets.iter().any(|target| target.resolve(position) == Some(**played));
    let missing =
        legal.iter().filter(|played| !is_named(played)).map(|&played| rules.name(played).to_string());
    let notes = [
        ("not legal", extra.take(CELLS_LISTED).collect()),
        ("left out", missing.take(CELLS_LISTED).collect()),
    ];
    let notes = notes.iter().filter(|(_, moves): &&(_, Vec<String>)| !moves.is_empty());
    let notes: String = notes.map(|(what, moves)| format!("; {what}: {}", listed(moves, "and"))).collect();
    format!("the legal moves are {}{notes}", rules.names(&legal, " "))
}
