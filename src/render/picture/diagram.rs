//! A game's last position as an SVG file.

use super::board::{Board, SVG_ATTRIBUTES};
use super::words::escaped;
use super::{Story, side_name, state_of_play};
use crate::report::printable;
use crate::rules::{Player, State};

const PADDING: u32 = 12;
const LINE_HEIGHT: u32 = 22;
/// Enough for the longest caption.
const LEAST_WIDTH: u32 = 360;

#[derive(Clone, Copy)]
pub(crate) struct Extras {
    pub numbers: bool,
    pub legal_moves: bool,
    /// Each disc in the colour that it was played in, as in a printed record.
    pub as_played: bool,
}

pub(crate) fn diagram(story: &Story, extras: Extras) -> String {
    let position = &story.end().position;
    let board = Board::of(position.rules());
    let width = (board.width() + 2 * PADDING).max(LEAST_WIDTH);
    let (mut body, mut y) = (String::new(), PADDING);
    for (index, heading) in story.headings.iter().enumerate() {
        body += &text_line(heading, width, &mut y, index == 0);
    }
    y += if story.headings.is_empty() { 0 } else { PADDING / 2 };
    let (left, background, pieces) =
        ((width - board.width()) / 2, board.background(), pieces(&board, story, extras));
    body += &format!("<g transform=\"translate({left} {y})\">\n{background}{pieces}</g>\n");
    y += board.height() + PADDING / 2;
    let state = state_of_play(story.end());
    body += &text_line(&state, width, &mut y, false);
    if position.rules().is_reversi() && !position.is_over() {
        let [x, o] = Player::BOTH
            .map(|side| format!("{} {}", side_name(position.rules(), side), position.count(side)));
        body += &text_line(&format!("{x}, {o}"), width, &mut y, false);
    }
    let height = y + PADDING / 2;
    let title = escaped(&[&story.headings[..], &[position.rules().to_string(), state]].concat().join(". "));
    format!(
        r##"<svg {SVG_ATTRIBUTES} width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{title}</title>
<rect width="{width}" height="{height}" rx="14" fill="#fff"/>
{body}</svg>
"##
    )
}

fn pieces(board: &Board, story: &Story, extras: Extras) -> String {
    let end = story.end();
    let (winning_line, played): (_, Vec<_>) = (end.winning_line(), story.placements().collect());
    let legal: Vec<_> = end.position.placements().filter(|_| extras.legal_moves).collect();
    let mut drawn = String::new();
    for square in end.position.rules().size().squares() {
        let first_owner = || story.moments.iter().find_map(|moment| moment.position.cell(square));
        let owner = if extras.as_played { first_owner() } else { end.position.cell(square) };
        let piece = owner.map(|side| format!("piece-{side}"));
        let marks = [
            (legal.contains(&square), "legal"),
            (winning_line.contains(&square), "won"),
            (
                end.last_placed == Some(square) && winning_line.is_empty(),
                if extras.numbers { "ring" } else { "last" },
            ),
        ];
        let marks = marks.into_iter().filter_map(|(applies, shape)| applies.then_some(shape));
        let mut shapes: String =
            piece.as_deref().into_iter().chain(marks).map(|id| format!(r##"<use href="#{id}"/>"##)).collect();
        let order = played.iter().position(|&at| at == square).filter(|_| extras.numbers);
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
    let text = escaped(&shortened(&printable(text), width - 2 * PADDING));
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
