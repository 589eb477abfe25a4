//! A game's last position as an SVG file.

use super::Scene;
use super::board::{Board, SVG_ATTRIBUTES};
use crate::report::{disc_counts, side_name, state_of_play};
use crate::rules::State;
use crate::text::printable;

const PADDING: u32 = 12;
const LINE_HEIGHT: u32 = 22;
/// Enough for the longest caption.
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
}

pub(crate) fn diagram(scene: &Scene, options: DiagramOptions) -> String {
    let position = &scene.end().position;
    let board = Board::of(position.rules());
    let width = (board.width() + 2 * PADDING).max(LEAST_WIDTH);
    let (mut body, mut y) = (String::new(), PADDING);
    for (index, heading) in scene.headings.iter().enumerate() {
        body += &text_line(heading, width, &mut y, index == 0);
    }
    y += if scene.headings.is_empty() { 0 } else { PADDING / 2 };
    let (left, background, pieces) =
        ((width - board.width()) / 2, board.background(), pieces(&board, scene, options));
    body += &format!("<g transform=\"translate({left} {y})\">\n{background}{pieces}</g>\n");
    y += board.height() + PADDING / 2;
    let state = state_of_play(scene.end());
    body += &text_line(&state, width, &mut y, false);
    if let Some(counts) = disc_counts(position, |side| side_name(position.rules(), side).to_owned()) {
        body += &text_line(&counts, width, &mut y, false);
    }
    let height = y + PADDING / 2;
    let title =
        super::escaped(&[&scene.headings[..], &[position.rules().to_string(), state]].concat().join(". "));
    format!(
        r##"<svg {SVG_ATTRIBUTES} width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{title}</title>
<rect width="{width}" height="{height}" rx="14" fill="#fff"/>
{body}</svg>
"##
    )
}

fn pieces(board: &Board, scene: &Scene, options: DiagramOptions) -> String {
    let end = scene.end();
    let (winning_line, played): (_, Vec<_>) = (
        super::winning_line(&end.position),
        scene.moments.iter().filter_map(|moment| moment.ply?.1.square()).collect(),
    );
    let legal: Vec<_> = end.position.placements().filter(|_| options.legal_moves).collect();
    let mut drawn = String::new();
    for square in end.position.rules().size().squares() {
        let first_owner = || scene.moments.iter().find_map(|moment| moment.position.cell(square));
        let owner = if options.as_played { first_owner() } else { end.position.cell(square) };
        let piece = owner.map(|side| format!("piece-{side}"));
        let marks = [
            (legal.contains(&square), "legal"),
            (end.position.shows_foul_at(square), "foul"),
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
        shapes.extend(owner.zip(order).map(|(side, index)| board.look.number(side.index(), index + 1)));
        if !shapes.is_empty() {
            drawn += &format!("<g {}>{shapes}</g>\n", board.placing(square));
        }
    }
    drawn
}

/// A centred line below `y`, which it advances.
fn text_line(text: &str, width: u32, y: &mut u32, is_bold: bool) -> String {
    *y += LINE_HEIGHT;
    let (x, baseline, weight) = (width / 2, *y - 6, if is_bold { "bold" } else { "normal" });
    let text = super::escaped(&shortened(&printable(text), width - 2 * PADDING));
    format!(
        "<text x=\"{x}\" y=\"{baseline}\" font-size=\"14\" font-weight=\"{weight}\" fill=\"#24292f\">{text}</text>\n"
    )
}

/// SVG does not wrap text, and the viewer picks the font, so widths are estimates.
fn shortened(text: &str, room: u32) -> String {
    let mut used = 0;
    let overflow = text.char_indices().find(|&(_, letter)| {
        used += match letter {
            'm' | 'w' | 'M' | 'W' | '\u{2e80}'.. => 14,
            _ if letter.is_uppercase() => 10,
            _ => 7,
        };
        used > room - 14
    });
    overflow.map_or_else(|| text.to_owned(), |(cut, _)| format!("{}…", &text[..cut]))
}
