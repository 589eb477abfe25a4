//! A claim that did not pass.

use super::description::say;
use super::engine::describe_engine;
use super::illegal::{legal_moves_line, marks, refusal_text};
use super::searched::describe_search;
use super::{Description, Dialogue, EngineEvidence, Refusal};
use crate::language::script::claim_text;
use crate::language::{Claim, Expectation, Pattern, Target, target_text};
use crate::rules::{Grid, Move, Player, Position, Square, State, Wording, standing, with_article};
use crate::search::{Bounds, Goal, Reach, Sorted, Value};
use crate::text::{counted, listed};

#[derive(Clone, Debug)]
pub(crate) struct UnmetClaim {
    pub expectation: Expectation,
    pub position: Position,
    /// It was left open rather than refuted.
    pub undecided: bool,
    pub evidence: Evidence,
    /// The same claim with the right value, where `--update` may write that.
    pub correction: Option<Claim>,
}

/// What was found instead.
#[derive(Clone, Debug, derive_more::From)]
pub(crate) enum Evidence {
    /// The position itself shows it.
    Position,
    Accepted(Target),
    Refused(Box<Refusal>),
    #[from(SearchEvidence)]
    Search(Box<SearchEvidence>),
    /// With what was said, if the engine was asked.
    Engine(EngineEvidence, Option<Dialogue>),
}

#[derive(Clone, Debug)]
pub(crate) enum SearchEvidence {
    /// The budget ran out, in nodes or else in time, with so much proved.
    CutOff {
        by_nodes: bool,
        known: Option<Known>,
    },
    /// The count, and its share after each first move.
    Perft(u64, Vec<(Move, u64)>),
    Reach(Reach),
    /// `bounds` are for the side to move in `position`, and `exact` for `whose`.
    Value {
        position: Position,
        bounds: Bounds,
        whose: Player,
        exact: Option<Value>,
        proof: Option<ValueProof>,
    },
    /// What is known of the mover's win by fours, and the shortest if it has one.
    Fours(PlayedLine),
    Moves(SortedMoves, Option<Support>),
    /// A solution's line has no move by the solver.
    NoMoveBy(Player),
    /// The moves that meet the goal start one solution in different orders.
    Orders(SortedMoves),
    /// A solution holds.
    OnlyMoves {
        solver: Player,
        goal: Option<Goal>,
    },
    /// After `earlier`, a solution's move misses the goal or is not the only one to meet it.
    Flaw {
        earlier: Vec<Move>,
        played: Move,
        moves: SortedMoves,
        support: Option<Support>,
    },
}

#[derive(Clone, Debug)]
pub(crate) enum Known {
    Bounds(Position, Bounds),
    /// The same, where only the mover's wins by fours count.
    Fours(Position, Bounds),
    Moves(SortedMoves),
}

/// A position's moves, by whether they meet a goal.
#[derive(Clone, Debug)]
pub(crate) struct SortedMoves {
    pub position: Position,
    pub sorted: Sorted,
    pub goal: Option<Goal>,
}

#[derive(Clone, Debug)]
pub(crate) enum ValueProof {
    PerfectPlay(Vec<Move>),
    /// It need not be the best or the shortest.
    WinningLine(Vec<Move>),
    /// A move that is good enough.
    Move(Move),
}

/// What bears out a sorting of moves.
#[derive(Clone, Debug)]
pub(crate) enum Support {
    GoodLine(PlayedLine),
    Refutation(PlayedLine),
    NotLegal(Target),
}

/// Moves, and what the first is worth to its player.
#[derive(Clone, Debug)]
pub(crate) struct PlayedLine {
    pub moves: Vec<Move>,
    pub bounds: Bounds,
}

const CELLS_LISTED: usize = 8;
const LONGEST_CLAIM: usize = 60;

pub(super) fn describe_claim(unmet: &UnmetClaim, wording: Wording) -> Description {
    let position = &unmet.position;
    let claim = &unmet.expectation.claim;
    let rules = position.rules();
    let mut shown = *position;
    let mut marked = Grid::EMPTY;
    let found = match &unmet.evidence {
        Evidence::Position => say(found_in(unmet, wording, &mut marked)),
        Evidence::Accepted(target) => {
            marked = marks(*target, position);
            say(format!("{} is legal", target_text(*target, rules)))
        }
        Evidence::Refused(refusal) => {
            shown = refusal.position;
            marked = marks(refusal.attempt.target, &shown);
            let found = say(format!("{} ({})", refusal_text(refusal, wording), refusal.reason.as_str()));
            Description { help: Vec::from_iter(legal_moves_line(&shown, wording)), ..found }
        }
        Evidence::Search(evidence) => describe_search(evidence, position, wording),
        Evidence::Engine(evidence, dialogue) => describe_engine(evidence, dialogue.as_ref(), rules),
    };
    let Description { message: found, help, .. } = found;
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

/// What the position shows instead. A claim needs no words of its own here, since its correction says enough.
fn found_in(unmet: &UnmetClaim, wording: Wording, marked: &mut Grid) -> String {
    let position = &unmet.position;
    let black = wording.name(Player::X);
    match &unmet.expectation.claim {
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
                owner_text(position.cell(*square), wording)
            )
        }
        Claim::Board(pattern) => {
            *marked = pattern.differences(position);
            differences_text(pattern, position, wording)
        }
        Claim::Fouls(_) => match position.fouls().into_iter().map(Move::Place).collect::<Vec<_>>()[..] {
            [] => format!("{black} has no fouls"),
            [only] => format!("{black}'s only foul is {}", position.rules().name(only)),
            ref fouls => format!("{black}'s fouls are {}", position.rules().names(fouls, " ")),
        },
        &Claim::Foul(square, _) => {
            marked.insert(square);
            let empty = || position.foul_at(square).map_or("no foul".to_owned(), with_article);
            let found = position
                .cell(square)
                .map_or_else(empty, |owner| format!("occupied by {}", wording.name(owner)));
            format!("{} is {found}", position.rules().name(Move::Place(square)))
        }
        Claim::Moves(targets) if !position.is_over() => moves_text(targets, position),
        Claim::Turn(_) if !position.is_over() => format!("it is {}'s turn", wording.name(position.mover())),
        Claim::Winner(_)
        | Claim::Over
        | Claim::Turn(_)
        | Claim::Moves(_)
        | Claim::Sound(_)
        | Claim::Vcf(_) => {
            let not = if position.is_over() { "" } else { "not " };
            format!("the game is {not}over ({})", standing(position, wording))
        }
        _ => match &unmet.correction {
            Some(truth) => format!("the position has `{}`", claim_text(truth, position.rules())),
            None => "that is not so".to_owned(),
        },
    }
}

fn owner_text(owner: Option<Player>, wording: Wording) -> &'static str {
    owner.map_or("empty", |owner| wording.name(owner))
}

fn differences_text(pattern: &Pattern, position: &Position, wording: Wording) -> String {
    let differing: Vec<Square> = pattern.differences(position).squares().collect();
    let one = |&square: &Square| {
        let name = position.rules().name(Move::Place(square));
        format!(
            "{name} is {}, not {}",
            owner_text(position.cell(square), wording),
            owner_text(pattern.cell(square), wording)
        )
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
    let legal = position.legal_moves();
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
