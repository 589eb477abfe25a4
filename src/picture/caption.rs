//! What a board says beside itself.

use crate::interpret::Moment;
use crate::language::{Forfeit, GameResult, Program, RecordedResult};
use crate::rules::{
    GameOption, Komi, Move, Outcome, Player, Position, Rules, SideNames, Size, State, Variant, foul_words,
};
use crate::text::{counted, shortened};

pub(crate) fn side_name(rules: Rules, side: Player) -> &'static str {
    SideNames::of(rules, false).name(side)
}

/// Whose turn it is, who has passed, or the result.
pub(crate) fn state_of_play(moment: &Moment, komi: Komi, names: SideNames) -> String {
    let position = &moment.position;
    let name = |side| names.name(side);
    let mover = name(position.mover());
    if let Some(foul) = foul_words(position) {
        return format!("{} fouls with {foul}. {} wins.", name(Player::X), name(Player::O));
    }
    match (position.resigner(), komi.outcome(position), moment.ply) {
        (Some(loser), ..) => format!("{} resigns. {} wins.", name(loser), name(loser.opponent())),
        _ if position.passes() > 1 => "Both sides pass. A draw.".to_owned(),
        (_, Some(outcome), _) => ending(position, outcome, komi, names),
        _ if !position.can_place() => format!("{mover} has no move and must pass."),
        (.., Some((passer, Move::Pass))) => {
            let why = if position.passes() == 0 { " has no move and" } else { "" };
            format!("{}{why} passes. {mover} to move.", name(passer))
        }
        _ => format!("{mover} to move."),
    }
}

fn ending(end: &Position, outcome: Outcome, komi: Komi, names: SideNames) -> String {
    let Some(scores) = end.scores() else { return outcome_words(outcome, names) + "." };
    let empties = match end.empties() {
        0 => String::new(),
        empties => format!(", counting {}", counted(empties.into(), "empty square")),
    };
    if komi.is_none() {
        let how = if end.rules().is_anti() && outcome != Outcome::Draw { " with fewer discs," } else { "" };
        return format!("{}{how} {}{empties}.", outcome_words(outcome, names), score_words(scores, outcome));
    }
    let [x, o] = scores;
    let [black, white] = names.0;
    let verdict = outcome_words(outcome, names);
    format!("{black} {x}, {white} {o}{empties}. {verdict} with a komi of {komi}.")
}

fn outcome_words(outcome: Outcome, names: SideNames) -> String {
    match outcome {
        Outcome::Won(winner) => format!("{} wins", names.name(winner)),
        Outcome::Draw => "A draw".to_owned(),
    }
}

/// The winner's first.
fn score_words([x, o]: [u32; 2], outcome: Outcome) -> String {
    if outcome == Outcome::Won(Player::O) { format!("{o}–{x}") } else { format!("{x}–{o}") }
}

/// The record's own result, where the last position that is shown does not give it.
pub(crate) fn recorded_result(program: &Program, end: &Position, names: SideNames) -> Option<String> {
    let written = program
        .tags
        .get("result")
        .filter(|written| !written.is_empty() && !RecordedResult::is_none(written))?;
    let forfeit = Forfeit::parse(written);
    let is_played_out = end.is_over() && end.resigner().is_none();
    if is_played_out && program.komi().is_none() && forfeit.is_none() {
        return None;
    }
    let Some(GameResult { outcome, margin }) = program.recorded_result() else {
        return Some(format!("Recorded result: {}", shortened(written)));
    };
    let how = match (forfeit.map(|forfeit| forfeit.cause), RecordedResult::parse(written), margin) {
        (Some('R'), ..) => " by resignation".to_owned(),
        (Some('T'), ..) => " on time".to_owned(),
        (Some(_), ..) => " by forfeit".to_owned(),
        // A score is the board's, so it does not say who won on komi.
        (_, Some(RecordedResult::Score([x, o])), _) if !program.komi().is_none() => {
            return Some(format!(
                "Recorded result: {} {x}, {} {o}, komi {}.",
                names.0[0],
                names.0[1],
                program.komi()
            ));
        }
        (_, Some(RecordedResult::Score(scores)), _) => format!(" {}", score_words(scores, outcome)),
        (.., Some(margin)) if margin != 0.0 => format!(" by {}", margin.abs()),
        _ => String::new(),
    };
    Some(match outcome {
        Outcome::Won(winner) => format!("Recorded result: {} won{how}.", names.name(winner)),
        Outcome::Draw => format!("Recorded result: a draw{how}."),
    })
}

/// For a game whose result was reached off the board, or whose last moves are lost.
pub(crate) fn end_of_record(end: &Position, names: SideNames) -> String {
    let counts = disc_counts(end, |side| names.name(side).to_owned())
        .map_or_else(String::new, |counts| format!(", at {counts}"));
    format!("The recorded moves stop here{counts}.")
}

/// Each side's discs, while a game with a score goes on.
pub(crate) fn disc_counts(position: &Position, name: impl Fn(Player) -> String) -> Option<String> {
    let [x, o] = Player::BOTH.map(|side| format!("{} {}", name(side), position.count(side)));
    (position.rules().has_score() && !position.is_over()).then(|| format!("{x}, {o}"))
}

/// The rules that a reader could not tell from the board.
pub(crate) fn unusual_rules(rules: Rules) -> Option<String> {
    let length = rules.line_length().unwrap_or_default();
    Some(match rules.options()[..] {
        _ if rules.has_fouls() => {
            "Renju: Black may not make a double three, a double four or an overline.".to_owned()
        }
        _ if rules.is_anti() => "Anti-Reversi: the side with fewer discs wins.".to_owned(),
        ref options if options.contains(&GameOption::Exact) => {
            format!("Exactly {length} in a row wins, and more does not.")
        }
        [] if rules.variant() != Variant::TicTacToe || rules.size() == Size::square(3) => return None,
        _ => format!("{length} in a row wins."),
    })
}
