//! The single slips that would explain a faulty record, and whether the evidence singles one out.

mod quality;
mod search;
mod words;

use self::search::Search;
use super::attempt::forced_ending;
use super::{Ending, Trace};
use crate::language::{Action, Attempt, Problem, Program, RawFault, SpanEdit, Statement, target_text};
use crate::rules::{Bitboard, Move, Symmetry};
use crate::text::Span;

pub(crate) use words::{repair_advice, repair_label, repair_summary};

const REPAIRS_OFFERED: usize = 3;
/// So many legal moves in a row, after the board is turned, are no accident.
const MOVES_THAT_SHOW_A_TURN: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Slip {
    WrongSquare,
    Missing,
    Doubled,
    /// Two moves stand in each other's places. This is the later one's ply.
    Exchanged(usize),
    /// The whole game was written with the board turned or mirrored.
    Turned,
    /// A square is written number first.
    Transposed,
    /// A letter stands for the digit 1.
    LetterForOne,
    /// The last moves, which are forced, are not written.
    Unwritten,
}

/// One change after which every move of the record is legal. A missing move has no `from`, and a
/// surplus one no `to`.
#[derive(Clone, Debug)]
pub(crate) struct Repair {
    pub slip: Slip,
    pub ply: usize,
    /// The same move's number on a score sheet, where a pass has none.
    pub number: usize,
    /// That of the later move, if two are exchanged.
    other_number: usize,
    pub from: Option<String>,
    pub to: Option<String>,
    /// Whether the game is then played out, and ends in its recorded result.
    pub confirmed: bool,
    /// Whether it may be made without a person's look.
    pub is_singled_out: bool,
    /// Whether others fit too, and it was preferred for the quality of the play.
    pub is_best_played: bool,
    /// The move to change, or the one that a missing move comes before.
    pub span: Span,
    is_played_out: bool,
    change: Change,
}

/// Moves are counted along the main line, from 0.
#[derive(Clone, Debug)]
enum Change {
    Replace(Vec<(usize, Attempt)>),
    Insert(usize, Attempt),
    Remove(usize),
    Append(Vec<Move>),
    Turn(Symmetry),
}

impl Repair {
    /// The same change to the script `text`, which `program` was read from.
    pub fn edits(&self, program: &Program, text: &str) -> Vec<SpanEdit> {
        let spans: Vec<Span> = program.written_moves().map(|(.., span)| span).collect();
        let name = |attempt: Attempt| target_text(attempt.target, program.rules);
        let named = |attempt: Attempt| {
            attempt.by.map_or_else(|| name(attempt), |by| format!("{by} {}", name(attempt)))
        };
        let edits: Vec<(Span, String)> = match self.change {
            Change::Replace(ref moves) => {
                moves.iter().map(|&(at, attempt)| (spans[at], named(attempt))).collect()
            }
            Change::Remove(at) => vec![(spans[at], String::new())],
            // It mends no fault, so no editor is offered it.
            Change::Append(_) => Vec::new(),
            Change::Insert(at, attempt) => {
                let old = &text[spans[at].range()];
                vec![(
                    spans[at],
                    format!("{}{} {old}", name(attempt), if old.contains(' ') { ";" } else { "" }),
                )]
            }
            Change::Turn(symmetry) => {
                Vec::from_iter(program.statements.iter().filter_map(|statement| match statement.action {
                    Action::Play(attempt) => {
                        Some((statement.span, named(attempt.turned(symmetry, program.rules))))
                    }
                    _ => None,
                }))
            }
        };
        edits.into_iter().map(|(span, text)| SpanEdit { span, text }).collect()
    }

    /// The game with this change made.
    pub fn applied_to(&self, program: &Program) -> Program {
        let indexes: Vec<usize> = program.written_moves().map(|(index, ..)| index).collect();
        let mut repaired = program.clone();
        match self.change {
            Change::Replace(ref moves) => {
                for &(at, attempt) in moves {
                    repaired.statements[indexes[at]].action = Action::Play(attempt);
                }
            }
            Change::Insert(at, attempt) => {
                let added = Statement { action: Action::Play(attempt), span: self.span };
                repaired.statements.insert(indexes[at], added);
                for branch in &mut repaired.branches {
                    branch.end += usize::from(branch.end > indexes[at]);
                }
            }
            Change::Append(ref moves) => {
                repaired.push_moves(moves.iter().map(|&played| (Attempt::bare(played.into()), Span::LAST)))
            }
            Change::Remove(at) => {
                repaired.statements.remove(indexes[at]);
                for branch in &mut repaired.branches {
                    branch.end -= usize::from(branch.end > indexes[at]);
                }
            }
            Change::Turn(symmetry) => repaired.turn_moves(symmetry),
        }
        repaired
    }
}

/// The record that repairs of `fault` apply to. `program` is the game, if it could be read.
pub(crate) fn record_to_repair<'a>(fault: &'a RawFault, program: Option<&'a Program>) -> Option<&'a Program> {
    if let Problem::Mistyped(slip) = &*fault.problem { Some(&slip.mended) } else { program }
}

/// The likeliest repairs for `fault`, if it is the slip that cut the main line short.
pub(crate) fn repairs(fault: &RawFault, record: &Program, trace: &Trace) -> Vec<Repair> {
    if fault.branch.is_some() || fault.symmetry.is_some() {
        return Vec::new();
    }
    let (written, spans): (Vec<_>, Vec<_>) =
        record.written_moves().map(|(_, attempt, span)| (attempt, span)).unzip();
    let is_cut_here = match &*fault.problem {
        // People play on after a foul that nobody claims, so such a record has no slip to repair.
        Problem::Illegal(illegal) if illegal.refusal.position.foul().is_some() => false,
        Problem::Illegal(illegal) => illegal.plies == trace.plies.len(),
        problem => matches!(problem, Problem::Mistyped(_)),
    };
    let has_auto = || record.main_line().any(|(_, statement)| matches!(statement.action, Action::Auto(_)));
    let Some(refused) =
        spans.iter().position(|&span| span == fault.span).filter(|_| is_cut_here && !has_auto())
    else {
        return Vec::new();
    };
    let search = Search::new(record, fault, &written, &spans, refused);
    let (mut found, is_complete) = match Bitboard::of(&record.start()) {
        Some(start) => search.run(start),
        None => search.run(record.start()),
    };
    // Changing the last move of an unfinished game is borne out by nothing. It is offered only as
    // a rival to other repairs, or where no other move is legal.
    let is_guess = |repair: &Repair| {
        !repair.is_played_out && repair.slip == Slip::WrongSquare && Some(&repair.span) == spans.last()
    };
    if found.len() > 1 && found.iter().all(is_guess) {
        return Vec::new();
    }
    let best = found.first().map(|repair| (repair.confirmed, repair.is_played_out));
    found.retain(|repair| Some((repair.confirmed, repair.is_played_out)) == best);
    if let [only] = &mut found[..] {
        let shows_itself = match only.slip {
            Slip::Doubled | Slip::Transposed | Slip::LetterForOne => true,
            Slip::Turned => written.len() >= MOVES_THAT_SHOW_A_TURN,
            _ => false,
        };
        let is_borne_out =
            if record.result().is_some() { only.confirmed } else { only.is_played_out || shows_itself };
        only.is_singled_out = is_borne_out && (is_complete || shows_itself);
    } else if is_complete && let Some(best) = quality::best_played(&found, record, &written) {
        found[..=best].rotate_right(1);
        found[0].is_singled_out = true;
        found[0].is_best_played = true;
    }
    found.truncate(REPAIRS_OFFERED);
    found
}

/// The moves that a faultless game lacks, if they are all forced and its record does not say that it ended sooner.
pub(crate) fn unwritten_ending(record: &Program, trace: &Trace) -> Option<Repair> {
    let (end, forced) = forced_ending(&trace.position).filter(|_| trace.ending == Ending::Complete)?;
    let confirmed = record.result().is_some_and(|(result, _)| result.agrees_with(&end, record.komi()));
    let squares: Vec<Move> = forced.iter().copied().filter(|&played| played != Move::Pass).collect();
    (confirmed || record.recorded_result().is_none()).then(|| Repair {
        slip: Slip::Unwritten,
        ply: trace.plies.len() + 1,
        number: trace.moves().filter_map(Move::square).count() + 1,
        other_number: 0,
        from: None,
        to: Some(record.rules.names(&squares, " ")),
        confirmed,
        is_singled_out: true,
        is_best_played: false,
        span: record.header,
        is_played_out: true,
        change: Change::Append(squares),
    })
}
