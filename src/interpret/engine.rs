//! The `engine` claims.

use super::claims::{Finding, Scene};
use crate::engine::{Dialogue, Reply};
use crate::fault::{Evidence, quoted};
use crate::puzzle::least_score;
use crate::rules::{Move, Player, Position, State};
use crate::script::target_text;
use crate::search::{Inquiry, Sorted};
use crate::syntax::{EngineClaim, Goal, Target};

enum Answer {
    Played(Move),
    Resigned,
    Rejected(bool),
    LacksBoard,
}

pub(super) fn judge_engine(claim: &EngineClaim, scene: &Scene) -> Finding {
    let (position, rules, settings) = (&scene.position, scene.position.rules(), scene.tools.settings);
    let undecided = |reason: &str| Finding::Undecided(Evidence::stated(reason));
    let Some(engine) = &settings.engine else {
        let help = Some(
            "name one with `--engine 'COMMAND'`, or pass over these claims with `--skip engine`".to_owned(),
        );
        return Finding::Undecided(Evidence::Stated { found: "there is no engine to ask".to_owned(), help });
    };
    if scene.program.start() != rules.start() {
        return undecided("GTP cannot set up this game's `position`");
    } else if !rules.is_reversi() || rules.is_anti() || rules.columns() != rules.rows() {
        return undecided(&format!("GTP cannot start a game of {rules}"));
    } else if position.is_over() && !matches!(claim, EngineClaim::Rejects(_)) {
        return Finding::Failed(Evidence::stated("the game is over"));
    }
    let (answer, said) = engine.consult(settings.time_limit, |dialogue| ask(claim, scene, dialogue));
    let evidence =
        |found: String| Evidence::Stated { found, help: Some(said).filter(|said| !said.is_empty()) };
    let (is_true, found) = match (answer, claim) {
        (Err(breakdown), _) => return Finding::Failed(evidence(breakdown)),
        (Ok(Answer::LacksBoard), _) => {
            return Finding::Undecided(evidence(format!("the engine does not play {rules}")));
        }
        (Ok(Answer::Rejected(true)), _) => (true, "the engine refused it".to_owned()),
        (Ok(Answer::Rejected(false)), _) => (false, "the engine accepted it".to_owned()),
        (Ok(Answer::Resigned), _) => (false, "the engine resigned".to_owned()),
        (Ok(Answer::Played(played)), EngineClaim::Plays(targets)) => (
            targets.iter().any(|target| target.resolve(position) == Some(played)),
            format!("the engine played {}", rules.name(played)),
        ),
        (Ok(Answer::Played(played)), _) => match better_than(played, scene) {
            None => return Finding::Undecided(Evidence::out_of_time()),
            Some(None) => (true, format!("the engine played {}, a best move", rules.name(played))),
            Some(Some(best)) => (
                false,
                format!("the engine played {}, and {} is better", rules.name(played), rules.name(best)),
            ),
        },
    };
    Finding::Decided { is_true, evidence: evidence(found), correction: None }
}

fn ask(claim: &EngineClaim, scene: &Scene, dialogue: &mut Dialogue) -> Result<Answer, String> {
    let rules = scene.position.rules();
    // Some engines know one size and not the command.
    if matches!(dialogue.ask(&format!("boardsize {}", rules.rows()))?, Reply::Refused) && rules.rows() != 8 {
        return Ok(Answer::LacksBoard);
    }
    dialogue.require("clear_board")?;
    let mut position = rules.start();
    for ply in scene.plies {
        position = tell(position, ply.played, dialogue)?;
    }
    let &EngineClaim::Rejects(target) = claim else { return ask_for_move(&position, dialogue) };
    if target != Target::Pass && must_pass(&position) {
        position = tell(position, Move::Pass, dialogue)?;
    }
    let reply = dialogue.ask(&format!("play {} {}", colour(&position), target_text(target, rules)))?;
    Ok(Answer::Rejected(matches!(reply, Reply::Refused)))
}

fn tell(position: Position, played: Move, dialogue: &mut Dialogue) -> Result<Position, String> {
    let command = format!("play {} {}", colour(&position), position.rules().name(played));
    // An engine that passes by itself may refuse to be told.
    if matches!(dialogue.ask(&command)?, Reply::Refused) && played != Move::Pass {
        return Err(format!("the engine refused the legal move `{command}`"));
    }
    Ok(position.play(played).unwrap_or(position))
}

fn ask_for_move(position: &Position, dialogue: &mut Dialogue) -> Result<Answer, String> {
    let command = format!("genmove {}", colour(position));
    let reply = match dialogue.ask(&command)? {
        Reply::Accepted(reply) => reply.to_ascii_lowercase(),
        // It has passed already, so it is no longer this side's turn.
        Reply::Refused if must_pass(position) => return Ok(Answer::Played(Move::Pass)),
        Reply::Refused => return Err(format!("the engine refused `{command}`")),
    };
    let played = match reply.as_str() {
        "resign" => return Ok(Answer::Resigned),
        "pass" | "pa" | "ps" => Some(Move::Pass),
        name => position.rules().square(name).map(Move::Place),
    };
    let played = played.ok_or_else(|| {
        format!("the engine answered `{command}` with {}, which is not a move", quoted(&reply))
    })?;
    match position.play(played) {
        Ok(_) => Ok(Answer::Played(played)),
        Err(reason) => Err(format!("the engine played {reply}, which is illegal ({})", reason.as_str())),
    }
}

/// A best move, unless `played` is one. None if time runs out.
fn better_than(played: Move, scene: &Scene) -> Option<Option<Move>> {
    let mut inquiry = Inquiry::new(scene.tools.searcher, scene.tools.deadline());
    let least = least_score(&mut inquiry, &scene.position, Some(Goal::Best)).ok()?;
    let verdict = |sorted: &Sorted| match sorted.meeting.first() {
        _ if sorted.meeting.contains(&played) => Some(None),
        Some(&best) if sorted.failing.contains(&played) => Some(Some(best)),
        _ => None,
    };
    verdict(&inquiry.sort_moves(&scene.position, least, |sorted| verdict(sorted).is_some()))
}

fn must_pass(position: &Position) -> bool {
    position.play(Move::Pass).is_ok()
}

fn colour(position: &Position) -> char {
    if position.mover() == Player::X { 'b' } else { 'w' }
}
