//! A game's last position as an SVG file.

use super::Scene;
use super::board::{Board, SVG_ATTRIBUTES};
use crate::rules::State;
use crate::text::printable;

const PADDING: u32 = 12;
const LINE_HEIGHT: u32 = 22;
const LEAST_WIDTH: u32 = 360;

/// What [`Replay::svg`](crate::Replay::svg) adds to a diagram. The default is nothing.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct DiagramOptions {
    /// Numbers the pieces in the order they were played.
    pub numbers: bool,
    /// Marks the legal moves.
    pub legal_moves: bool,
    /// Shows each disc in the colour that it was played in, as a printed record does.
    pub as_played: bool,
    /// Black and white, for print.
    pub mono: bool,
    /// Marks Black's fouls in a puzzle too, where they may give the solution away.
    pub fouls: bool,
    /// Leaves out all text but the board's own.
    pub no_caption: bool,
}

pub(crate) fn diagram(scene: &Scene, options: DiagramOptions) -> String {
    let board = scene.board();
    let captions = scene.captions();
    let [headings, shown_captions] =
        [&scene.headings, &captions].map(|lines| if options.no_caption { &[] } else { &lines[..] });
    let width = (board.width() + 2 * PADDING).max(if options.no_caption { 0 } else { LEAST_WIDTH });
    let ink = if scene.mono { "#000" } else { "#24292f" };
    let mut body = String::new();
    let mut y = PADDING;
    for (index, heading) in headings.iter().enumerate() {
        body += &paragraph(heading, width, &mut y, index == 0, ink);
    }
    y += if headings.is_empty() { 0 } else { PADDING / 2 };
    let left = (width - board.width()) / 2;
    let background = board.background();
    let pieces = diagram_pieces(&board, scene, options, scene.is_a_puzzle());
    body += &format!("<g transform=\"translate({left} {y})\">\n{background}{pieces}</g>\n");
    y += board.height() + PADDING / 2;
    body.extend(shown_captions.iter().map(|caption| paragraph(caption, width, &mut y, false, ink)));
    let height = y + PADDING / 2;
    let title = [&scene.headings[..], &[scene.program.rules.to_string()], &captions[..1]].concat().join(". ");
    let title = super::escaped(&title);
    format!(
        r##"<svg {SVG_ATTRIBUTES} width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{title}</title>
<rect width="{width}" height="{height}" rx="14" fill="#fff"/>
{body}</svg>
"##
    )
}

pub(crate) fn diagram_pieces(
    board: &Board,
    scene: &Scene,
    options: DiagramOptions,
    is_a_puzzle: bool,
) -> String {
    let (end, note) = scene.end();
    let winning_line = super::winning_line(&end.position);
    let played: Vec<_> = scene.moments().filter_map(|moment| moment.ply?.1.square()).collect();
    let legal: Vec<_> = end.position.placements().filter(|_| options.legal_moves).collect();
    let mut drawn = String::new();
    for square in end.position.rules().size().squares() {
        let first_owner = || scene.moments().find_map(|moment| moment.position.cell(square));
        let owner = if options.as_played { first_owner() } else { end.position.cell(square) };
        let piece = owner.map(|side| format!("piece-{side}"));
        let marks = [
            (legal.contains(&square), "legal"),
            ((options.fouls || !is_a_puzzle) && end.position.shows_foul_at(square), "foul"),
            (winning_line.contains(&square), "won"),
            (
                end.last_placed == Some(square) && winning_line.is_empty(),
                if options.numbers { "ring" } else { "last" },
            ),
        ];
        let marks = marks.into_iter().filter_map(|(applies, shape)| applies.then_some(shape));
        let mut shapes: String =
            piece.as_deref().into_iter().chain(marks).map(|id| format!(r##"<use href="#{id}"/>"##)).collect();
        let order = played.iter().position(|&at| at == square).filter(|_| options.numbers);
        match note.labels.iter().find(|&&(labelled, _)| labelled == square) {
            Some((_, text)) => shapes += &label(text),
            None => shapes
                .extend(owner.zip(order).map(|(side, index)| board.look.number(side.index(), index + 1))),
        }
        if !shapes.is_empty() {
            drawn += &format!("<g {}>{shapes}</g>\n", board.placing(square));
        }
    }
    drawn
}

/// Dark letters with a light edge show on any square and any piece. `board.js` draws them in the same way.
fn label(text: &str) -> String {
    let text = short_label(text);
    let size = if text.chars().count() > 2 { 38 } else { 62 };
    // A quote could be taken for the start of a shape's name, when a sheet renames those.
    let text = super::escaped(&text).replace('"', "&quot;").replace('#', "&#35;");
    format!(
        r##"<text y="{}" font-size="{size}" font-weight="700" fill="#111" stroke="#fff" stroke-width="16" stroke-linejoin="round" paint-order="stroke">{text}</text>"##,
        size * 7 / 20
    )
}

/// As much of a label as a square has room for.
pub(super) fn short_label(text: &str) -> String {
    let text = printable(text);
    if text.chars().count() <= 4 { text.to_string() } else { text.chars().take(3).chain(['…']).collect() }
}

/// Centred lines below `y`, which it advances.
fn paragraph(text: &str, width: u32, y: &mut u32, is_bold: bool, ink: &str) -> String {
    let x = width / 2;
    let weight = if is_bold { "bold" } else { "normal" };
    let line = |line: String| {
        *y += LINE_HEIGHT;
        let baseline = *y - 6;
        let line = super::escaped(&line);
        format!(
            "<text x=\"{x}\" y=\"{baseline}\" font-size=\"14\" font-weight=\"{weight}\" fill=\"{ink}\">{line}</text>\n"
        )
    };
    wrapped(&printable(text), width - 2 * PADDING, is_bold).into_iter().map(line).collect()
}

/// SVG does not wrap text, and the viewer picks the font, so widths are those of a wide one.
fn wrapped(text: &str, room: u32, is_bold: bool) -> Vec<String> {
    let width = |letter: char| match letter {
        ' ' | '.' | ',' | ':' | 'i' | 'j' | 'l' => 5,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '\u{400}'..='\u{42f}' | '\u{2014}'.. => 15,
        _ if letter.is_uppercase() || !letter.is_ascii() => 11,
        _ => 9,
    } + u32::from(is_bold);
    let mut lines = Vec::new();
    let mut rest = text.trim();
    loop {
        let mut used = 0;
        let overflows = |&(_, letter): &(usize, char)| {
            used += width(letter);
            used > room
        };
        let Some((limit, _)) = rest.char_indices().find(overflows) else { break };
        let (line, more) = rest.split_at(rest[..limit].rfind(' ').unwrap_or(limit));
        lines.push(line.to_owned());
        rest = more.trim_start();
    }
    lines.push(rest.to_owned());
    lines
}
