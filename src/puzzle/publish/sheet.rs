//! Many games as diagrams to print, with the puzzles' solutions on a later page.

use super::Exhibit;
use super::words::{foul_sentence, puzzle_outcome, puzzle_task};
use crate::game::Game;
use crate::interpreter::Interpreter;
use crate::language::Program;
use crate::picture::{
    Board, DiagramOptions, SVG_ATTRIBUTES, Scene, diagram_pieces, escaped, page, unusual_rules,
};
use crate::puzzle::mine::MOST_GRADE;
use crate::rules::{Move, SideNames};
use crate::search::SolutionTree;

impl Scene<'_> {
    pub(super) fn grade(&self) -> Option<u8> {
        self.program.tags.get("grade")?.trim().parse().ok().filter(|grade| (1..=MOST_GRADE).contains(grade))
    }
}

impl Exhibit {
    /// An HTML file of diagrams to print, with the solutions on a later page. A game that is no sound
    /// puzzle gets its usual caption, and no solution.
    pub fn sheet(exhibits: &[Exhibit], title: &str, options: DiagramOptions) -> String {
        let figures: String =
            exhibits.iter().zip(1..).map(|(game, number)| figure(game, number, options)).collect();
        let solutions: String =
            exhibits.iter().zip(1..).filter_map(|(game, number)| solution(game, number, options)).collect();
        let mut body = format!("<h1>{}</h1>\n<main>\n{figures}</main>\n", escaped(title));
        if !solutions.is_empty() {
            body += &format!(
                "<section id=\"solutions\">\n<h2>Solutions</h2>\n<ol>\n{solutions}</ol>\n</section>\n"
            );
        }
        page(title, include_str!("web/sheet.css"), &body)
    }
}

fn figure(exhibit: &Exhibit, number: usize, options: DiagramOptions) -> String {
    let scene = &exhibit.replay.scene().in_mono(options.mono);
    let puzzle = exhibit.is_sound().then_some(&exhibit.puzzle);
    let board = scene.board();
    let pieces = diagram_pieces(&board, scene, options, puzzle.is_some() || scene.is_a_puzzle());
    let drawing = picture(&board, &pieces, &format!("d{number}"), &format!("Diagram {number}"));
    if options.no_caption {
        return format!("<figure>\n{drawing}\n<figcaption><h3>{number}.</h3></figcaption>\n</figure>\n");
    }
    let task = |judged| {
        [puzzle_task(judged, scene.names())].into_iter().chain(unusual_rules(scene.program.rules)).collect()
    };
    let captions: Vec<String> = puzzle.map_or_else(|| scene.captions(), task);
    let stars = scene.grade().filter(|_| puzzle.is_some()).map_or_else(String::new, |grade| {
        let full = "★".repeat(grade.into());
        let empty = "☆".repeat((MOST_GRADE - grade).into());
        format!("<span class=\"grade\" role=\"img\" aria-label=\"grade {grade}\">{full}{empty}</span>")
    });
    let headings = Some(scene.headings.join(" · ")).filter(|headings| !headings.is_empty());
    let note = scene.end().1.text.iter().flat_map(|note| note.lines());
    let small = captions[1..].iter().chain(&headings).map(String::as_str).chain(note);
    let small: String = small.map(|line| format!("<p>{}</p>", escaped(line))).collect();
    let first = escaped(&captions[0]);
    format!(
        "<figure>\n{drawing}\n<figcaption><h3><span>{number}. {first}</span>{stars}</h3>{small}</figcaption>\n</figure>\n"
    )
}

/// A board with its pieces. Each picture's shapes need names of their own in one page, which start with `prefix`.
fn picture(board: &Board, pieces: &str, prefix: &str, label: &str) -> String {
    let own_names = |drawing: String, before: &&str| drawing.replace(before, &format!("{before}{prefix}-"));
    let drawing = ["id=\"", "href=\"#", "url(#"].iter().fold(board.background() + pieces, own_names);
    let width = board.width();
    let height = board.height();
    format!(
        r#"<svg {SVG_ATTRIBUTES} viewBox="0 0 {width} {height}" role="img" aria-label="{label}">{drawing}</svg>"#
    )
}

fn solution(exhibit: &Exhibit, number: usize, options: DiagramOptions) -> Option<String> {
    let judged = exhibit.is_sound().then_some(&exhibit.puzzle)?;
    let scene = exhibit.replay.scene().in_mono(options.mono);
    let tree = judged.solution.as_ref()?;
    let rules = scene.program.rules;
    let names = scene.names();
    let line = tree.main_line();
    let mut text = numbered_moves(tree, names) + ". ";
    text.extend(foul_sentence(&tree.end(), names).map(|sentence| sentence + " "));
    text += &puzzle_outcome(judged, names);
    let others: Vec<Move> =
        judged.study.solutions.iter().copied().filter(|&other| other != line[0]).collect();
    if !others.is_empty() {
        text +=
            &format!(" The same stones can also be played starting with {}.", rules.names(&others, " or "));
    }
    let is_right =
        |played: &&str| judged.study.solutions.iter().any(|&right| rules.name(right).to_string() == *played);
    if let Some(played) = scene.program.tags.get("played").filter(|played| !is_right(played)) {
        text += &format!(" <i>{} played {}.</i>", names.name(tree.side()), escaped(played));
    }
    // In Reversi the discs change colour, so a numbered diagram would show little.
    let diagram = (!rules.has_score()).then(|| {
        let mut program = Program::standing_at(&tree.start());
        program.play_all(line);
        let replay = Interpreter::new().replay(&Game::built("solution", program, None));
        let options = DiagramOptions { numbers: true, mono: options.mono, ..DiagramOptions::default() };
        let board = scene.board();
        let pieces = diagram_pieces(&board, &replay.scene(), options, true);
        picture(&board, &pieces, &format!("s{number}"), &format!("Solution {number}"))
    });
    Some(format!("<li value=\"{number}\"><p>{text}</p>{}</li>\n", diagram.unwrap_or_default()))
}

/// `1. Black h8!, 2. White i9`, with the numbers that a diagram has. So a pass takes none.
fn numbered_moves(tree: &SolutionTree, names: SideNames) -> String {
    let rules = tree.start().rules();
    let sides = [tree.side(), tree.side().opponent()].map(|side| names.name(side));
    let mut number = 0;
    let word = |(played, side): (Move, &str)| {
        number += usize::from(played != Move::Pass);
        match (played, number) {
            (Move::Pass, _) => format!("{side}&nbsp;passes"),
            (_, 1) => format!("<b>1.&nbsp;{side}&nbsp;{}!</b>", rules.name(played)),
            _ => format!("{number}.&nbsp;{side}&nbsp;{}", rules.name(played)),
        }
    };
    tree.main_line().into_iter().zip(sides.into_iter().cycle()).map(word).collect::<Vec<_>>().join(", ")
}
