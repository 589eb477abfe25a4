//! Many games as diagrams to print, with the puzzles' solutions on a later page.

use super::answers::Answers;
use super::words::{puzzle_outcome, puzzle_task};
use crate::picture::{DiagramOptions, SVG_ATTRIBUTES, Scene, diagram_pieces, escaped, page};
use crate::puzzle::judge::JudgedPuzzle;
use crate::puzzle::mine::MOST_GRADE;
use crate::rules::State;

/// A game, with its answers if it is a sound puzzle.
pub(crate) struct Posed<'a> {
    pub scene: Scene<'a>,
    pub puzzle: Option<(&'a JudgedPuzzle, &'a Answers)>,
}

impl Scene<'_> {
    pub(super) fn grade(&self) -> Option<u8> {
        self.program.tags.get("grade")?.trim().parse().ok().filter(|grade| (1..=MOST_GRADE).contains(grade))
    }
}

pub(crate) fn sheet(games: &[Posed], title: &str, options: DiagramOptions) -> String {
    let figures: String = games.iter().zip(1..).map(|(game, number)| figure(game, number, options)).collect();
    let solutions: String =
        games.iter().zip(1..).filter_map(|(game, number)| solution(game, number)).collect();
    let mut body = format!("<h1>{}</h1>\n<main>\n{figures}</main>\n", escaped(title));
    if !solutions.is_empty() {
        body +=
            &format!("<section id=\"solutions\">\n<h2>Solutions</h2>\n<ol>\n{solutions}</ol>\n</section>\n");
    }
    page(title, include_str!("web/sheet.css"), &body)
}

fn figure(Posed { scene, puzzle }: &Posed, number: usize, options: DiagramOptions) -> String {
    let board = scene.board();
    // Each picture's shapes need names of their own in one page.
    let drawing = ["id=\"", "href=\"#", "url(#"]
        .iter()
        .fold(board.background() + &diagram_pieces(&board, scene, options), |drawing, before| {
            drawing.replace(before, &format!("{before}d{number}-"))
        });
    let captions =
        puzzle.map_or_else(|| scene.captions(), |(judged, _)| vec![puzzle_task(judged, scene.names())]);
    let stars = scene.grade().filter(|_| puzzle.is_some()).map_or_else(String::new, |grade| {
        let full = "★".repeat(grade.into());
        let empty = "☆".repeat((MOST_GRADE - grade).into());
        format!("<span class=\"grade\" role=\"img\" aria-label=\"grade {grade}\">{full}{empty}</span>")
    });
    let note = scene.end().1.text.iter().flat_map(|note| note.lines());
    let small = captions[1..].iter().chain(&scene.headings).map(String::as_str).chain(note);
    let small: String = small.map(|line| format!("<p>{}</p>", escaped(line))).collect();
    let width = board.width();
    let height = board.height();
    let first = escaped(&captions[0]);
    format!(
        r#"<figure>
<svg {SVG_ATTRIBUTES} viewBox="0 0 {width} {height}" role="img" aria-label="Diagram {number}">{drawing}</svg>
<figcaption><h3><span>{number}. {first}</span>{stars}</h3>{small}</figcaption>
</figure>
"#
    )
}

fn solution(Posed { scene, puzzle }: &Posed, number: usize) -> Option<String> {
    let (judged, answers) = (*puzzle)?;
    let rules = scene.program.rules;
    let line = answers.main_line();
    let key = rules.name(line[0]);
    let rest = rules.names(&line[1..], " ");
    let mut text =
        format!("<b>{key}!</b> {rest}").trim_end().to_owned() + ". " + &puzzle_outcome(judged, scene.names());
    if let Some(played) = scene.program.tags.get("played").filter(|&played| played != key.to_string()) {
        let solver = scene.names().name(judged.study.position.mover());
        text += &format!(" <i>{solver} played {}.</i>", escaped(played));
    }
    Some(format!("<li value=\"{number}\">{text}</li>\n"))
}
