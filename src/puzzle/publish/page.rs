//! Puzzles as data for `web/puzzle.js`, which knows no rules. Its types mirror these.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Exhibit;
use super::answers::{Answers, Stage};
use super::words::{foul_sentence, no_four, puzzle_outcome, puzzle_task, wrong_try};
use crate::picture::{
    DiagramOptions, Scene, VIEWER_STYLE, escaped, foul_indexes, index_of, label_indexes, page,
    printable_lines, script, unusual_rules, viewer_cells, viewer_modules, winning_indexes,
};
use crate::puzzle::judge::Puzzle;
use crate::rules::{Move, Position, State};

#[derive(Default, Serialize)]
struct PuzzlesData {
    /// An SVG picture for each game.
    boards: BTreeMap<String, String>,
    puzzles: Vec<PuzzleData>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PuzzleData {
    rules: String,
    variant: &'static str,
    columns: u8,
    rows: u8,
    discs_fall: bool,
    sides: [&'static str; 2],
    solver: usize,
    task: String,
    outcome: String,
    grade: Option<u8>,
    headings: Vec<String>,
    note: Option<String>,
    /// Unless they are the usual ones.
    rules_note: Option<String>,
    labels: Vec<(usize, String)>,
    cells: String,
    last: Option<usize>,
    /// The first is the puzzle itself.
    stages: Vec<StageData>,
    /// What wrong tries are told. Many share one.
    reasons: Vec<String>,
    /// What any other empty square is told, if such a move is legal.
    otherwise: Option<String>,
}

/// The page works the pieces out from the moves that lead here.
#[derive(Serialize)]
struct StageData {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fouls: Vec<usize>,
    /// The main line's first.
    right: Vec<RightData>,
    /// Each with the index of its reason.
    wrong: Vec<(usize, Vec<Step>)>,
    /// The moves that could not be decided.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    open: Vec<usize>,
}

#[derive(Serialize)]
struct RightData {
    line: Vec<Step>,
    next: Option<usize>,
    /// If the game is then over: what there is to say of that, which may be nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<String>,
}

/// A move, by what it changes.
#[derive(Serialize)]
struct Step {
    /// None for a pass.
    at: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    flips: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    won: Vec<usize>,
}

impl Exhibit {
    /// An HTML file in which a reader tries the sound puzzles, offline. Of the options only `mono` and
    /// `fouls` count.
    pub fn puzzle_page(exhibits: &[Exhibit], title: &str, options: DiagramOptions) -> String {
        let mut data = PuzzlesData::default();
        for exhibit in exhibits {
            // Only a sound puzzle has answers.
            let Some(answers) = &exhibit.answers else { continue };
            let scene = exhibit.replay.scene().in_mono(options.mono);
            data.boards.insert(scene.program.rules.to_string(), scene.board().blank());
            data.puzzles.push(puzzle(&scene, &exhibit.puzzle, answers, options));
        }
        let modules = viewer_modules(&["dom.js", "board.js", "picking.js"]).chain([
            include_str!("web/answers.js"),
            include_str!("web/progress.js"),
            include_str!("web/puzzle.js"),
        ]);
        let body = include_str!("web/puzzle.html");
        let script = script(modules, "new PuzzlePage", &data);
        let style = [VIEWER_STYLE, include_str!("web/puzzle.css")].concat();
        page(title, &style, &format!("<h1>{}</h1>\n{body}{script}", escaped(title)))
    }
}

fn puzzle(scene: &Scene, judged: &Puzzle, answers: &Answers, options: DiagramOptions) -> PuzzleData {
    let rules = scene.program.rules;
    let names = scene.names();
    let (end, note) = scene.end();
    let mut reasons = Vec::new();
    let stage = |stage @ Stage { position, right, wrong, open, .. }: &Stage| StageData {
        fouls: if options.fouls { foul_indexes(position) } else { Vec::new() },
        open: open.iter().filter_map(|played| Some(index_of(played.square()?, rules))).collect(),
        right: right
            .iter()
            .map(|right| RightData {
                line: steps(position, &right.line),
                next: right.next,
                ending: right.end.is_over().then(|| foul_sentence(&right.end, names).unwrap_or_default()),
            })
            .collect(),
        wrong: Vec::from_iter(wrong.iter().map(|tried| {
            let reason = wrong_try(stage, tried, judged.study.komi, names);
            let known = reasons.iter().position(|known| *known == reason);
            reasons.extend(known.is_none().then_some(reason));
            (
                known.unwrap_or(reasons.len() - 1),
                steps(position, &[&[tried.played], &tried.refutation[..]].concat()),
            )
        })),
    };
    PuzzleData {
        stages: answers.stages.iter().map(stage).collect(),
        reasons,
        otherwise: judged.is_by_fours().then(|| no_four(&judged.study.position, names)),
        cells: viewer_cells(&judged.study.position),
        rules_note: unusual_rules(rules),
        labels: label_indexes(note, rules),
        rules: rules.to_string(),
        variant: rules.variant().name(),
        columns: rules.columns(),
        rows: rules.rows(),
        discs_fall: rules.discs_fall(),
        sides: names.0,
        solver: judged.study.position.mover().index(),
        task: puzzle_task(judged, names),
        outcome: puzzle_outcome(judged, names),
        grade: scene.grade(),
        headings: scene.headings.iter().map(|heading| printable_lines(heading)).collect(),
        note: note.text.as_deref().map(printable_lines),
        last: end.last_placed.map(|square| index_of(square, rules)),
    }
}

fn steps(start: &Position, line: &[Move]) -> Vec<Step> {
    let step = |position: &mut Position, &played: &Move| {
        let mover = position.mover();
        let before = std::mem::replace(position, position.play(played).ok()?);
        let flips = *position.pieces(mover) & *before.pieces(mover.opponent());
        let index = |square| index_of(square, start.rules());
        Some(Step {
            at: played.square().map(index),
            flips: flips.squares().map(index).collect(),
            won: winning_indexes(position),
        })
    };
    line.iter().scan(*start, step).collect()
}
