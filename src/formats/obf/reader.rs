//! Bare positions, from an OBF file, a text file, a table's cell or `--position`: a board in any of its
//! usual spellings, the side to move, and then perhaps moves, values or a title.

use super::column_letters;
use super::lines::{self, cell_count, heading, is_cells, labelled_row, lines_of, side_in, side_in_caption};
use super::mail::{MOST_CAPTION_LINES, is_caption, tidied};
use crate::formats::moves::whole_move;
use crate::formats::transcript;
use crate::language::{BoardFlaw, Cells, Claim, Expectation, Program, RawFault, RecordFlaw, arrange};
use crate::rules::{Passing, Player, Position, Rules, Size, Variant};
use crate::search::Value;
use crate::text::{Span, is_space};

/// Whether a text that starts so is one of boards.
pub(crate) fn starts_with_a_board(text: &str, given: Option<Rules>) -> bool {
    let text = &*tidied(text);
    let lines: Vec<&str> = lines_of(text).take(3).collect();
    let rules = given.unwrap_or(Rules::REVERSI);
    let has_pieces = |line: &str| line.chars().any(|cell| Cells::meaning(cell).flatten().is_some());
    let is_row = |line: &&str| lines::leading_cells(line) == usize::from(rules.columns());
    let diagram =
        &lines[usize::from(lines.first().is_some_and(|first| heading(first).is_some())).min(lines.len())..];
    match (diagram, &lines[..]) {
        ([letters, row, ..], _) if column_letters(letters).is_some() => {
            labelled_row(row).is_some_and(|(_, cells)| is_cells(cells))
        }
        (_, [line, ..])
            if lines::leading_cells(line) >= (rules.size().area() as usize * 3 / 4).clamp(9, 48) =>
        {
            has_pieces(line)
        }
        _ => {
            lines.len() == 3
                && lines.iter().all(is_row)
                && text.lines().take(rules.rows().into()).any(has_pieces)
        }
    }
}

/// Whether a text starts with a few lines of words, and then a board.
pub(crate) fn starts_with_a_caption(text: &str, given: Option<Rules>) -> bool {
    let text = &*tidied(text);
    let lines: Vec<&str> = lines_of(text).take(MOST_CAPTION_LINES + 1).collect();
    let board = lines.iter().position(|line| !is_caption(line)).filter(|&first| first > 0);
    board.is_some_and(|first| starts_with_a_board(&text[Span::of(lines[first], text).range().start..], given))
}

/// With no rules `given`, the board's size decides the game.
pub(crate) fn read(text: &str, given: Option<Rules>, program: &mut Program) -> Result<(), RawFault> {
    let text = &*tidied(text);
    let mut captions: Vec<&str> = lines_of(text).take_while(|line| is_caption(line)).collect();
    // Words with no board below them are a board that is badly mistyped.
    let start = lines_of(text).nth(captions.len()).map_or(0, |first| Span::of(first, text).range().start);
    captions.retain(|_| start > 0);
    let board = Board::find(&text[start..], text, given)?;
    program.reset(board.rules);
    program.has_comments = text.contains(['%', '#']);

    let side = captions.iter().find_map(|line| side_in_caption(line));
    if side.is_some() && board.side.is_some() && side != board.side {
        return Err(RecordFlaw::TwoSidesToMove.at(Span::of(captions[0], text)));
    }
    // A caption that only names the side is no title.
    captions.retain(|line| side_in_caption(line).is_none() || line.split_whitespace().count() > 3);
    program.title = (!captions.is_empty()).then(|| captions.join(" "));
    board.add_to(program, side, text)
}

/// A board that has been found in a text, and not yet checked.
pub(crate) struct Board<'a> {
    pub rules: Rules,
    cells: Cells<'a>,
    span: Span,
    side: Option<Player>,
    /// What follows the side on its line, and the later lines.
    rest: Vec<&'a str>,
    /// Where it takes several lines, one more may be its title.
    is_spread: bool,
}

impl<'a> Board<'a> {
    /// `part` is a slice of `text`.
    pub fn find(part: &'a str, text: &'a str, given: Option<Rules>) -> Result<Board<'a>, RawFault> {
        let lines: Vec<&str> = lines_of(part).collect();
        let mut board = match &lines[..] {
            [title, letters, rest @ ..]
                if let Some((rules, columns)) = heading(title).zip(column_letters(letters)) =>
            {
                Board::of_diagram(columns, rest, letters, text, Some(rules))?
            }
            [letters, rest @ ..] if let Some(columns) = column_letters(letters) => {
                Board::of_diagram(columns, rest, letters, text, given)?
            }
            _ => Board::of_cells(&lines, part, text, given)?,
        };
        board.rest.retain(|line| !line.trim().is_empty());
        if board.side.is_none()
            && let Some((side, after)) = board.rest.first().and_then(|line| side_in(line))
        {
            board.is_spread |= lines.len() > 1;
            board.side = side;
            board.rest[0] = after;
        }
        Ok(board)
    }

    fn of_diagram(
        columns: u8,
        lines: &[&'a str],
        letters: &str,
        text: &'a str,
        given: Option<Rules>,
    ) -> Result<Board<'a>, RawFault> {
        let mut rows: Vec<(u8, &str)> = lines.iter().map_while(|line| labelled_row(line)).collect();
        let span =
            Span::of(letters, text).through(Span::of(lines[..rows.len()].last().unwrap_or(&letters), text));
        let rules = rules_for(usize::from(columns) * rows.len(), given, span)?;
        let rest =
            lines[rows.len()..].iter().copied().skip_while(|line| column_letters(line).is_some()).collect();
        rows.sort_by_key(|&(number, _)| rules.numbered_square(0, number).row);
        if let Some((_, (_, row))) = (0..).zip(&rows).find(|&(row, &(number, _))| {
            rules.row_number(row) != number && rows.len() == usize::from(rules.rows())
        }) {
            return Err(RecordFlaw::RowLabels(rules.rows()).at(Span::of(row, text)));
        }
        Ok(Board {
            rules,
            cells: Cells::in_rows(rows.into_iter().map(|(_, row)| row), text),
            span,
            side: None,
            rest,
            is_spread: true,
        })
    }

    fn of_cells(
        lines: &[&'a str],
        part: &'a str,
        text: &'a str,
        given: Option<Rules>,
    ) -> Result<Board<'a>, RawFault> {
        let (ggs_side, first) =
            lines.first().map_or((None, &part[..0]), |first| lines::without_ggs_size(first));
        let given = given.or(ggs_side.and_then(|side| Rules::sized(Variant::Reversi, Size::square(side))));
        let area = given.map(|rules| rules.size().area() as usize);
        let is_whole = |count| area.map_or(count == 64 || count == 9, |area| count == area);
        let mut rows = Vec::new();
        let mut count = 0;
        let mut rest = Vec::new();
        for line in [first].into_iter().chain(lines.iter().skip(1).copied()) {
            let (cells, after) = line.split_at(lines::cells_length(line));
            let is_done = !rest.is_empty()
                || count > area.unwrap_or(64)
                || is_whole(count) && !rows.is_empty() && cell_count(cells) != 1;
            if is_done || cells.is_empty() && !rows.is_empty() {
                rest.push(line);
                continue;
            }
            rows.push(cells);
            count += cell_count(cells);
            rest.extend(Some(after).filter(|after| !after.trim().is_empty()));
        }
        let span = Span::of(rows[0], text).through(Span::of(rows[rows.len() - 1], text));
        let is_spread = rows.len() > 1;
        let last = rows.pop().unwrap_or(first).trim_end_matches(Cells::is_gap);
        let (cells, letter) = last.split_at(last.char_indices().last().map_or(0, |(at, _)| at));
        // A board one cell short must not borrow its side for the last cell.
        let stands_apart = cells.is_empty() && is_spread
            || cells.ends_with(Cells::is_gap)
                && last.split(Cells::is_gap).any(|word| word.chars().count() > 1);
        let side = letter
            .chars()
            .next()
            .and_then(Cells::meaning)
            .flatten()
            .filter(|_| stands_apart || count > 0 && is_whole(count - 1));
        rows.push(if side.is_some() { cells } else { last });
        count -= usize::from(side.is_some());
        if let Some(fault) = rest.first().filter(|_| !is_whole(count)).and_then(|after| bad_cell(after, text))
        {
            return Err(fault);
        }
        let rules = rules_for(count, given, span)?;
        let cells = match rows.iter().filter(|row| cell_count(row) > 0).count() == usize::from(rules.rows()) {
            true => Cells::in_rows(rows.into_iter(), text),
            false => Cells::in_one_run(rows.into_iter(), text),
        };
        Ok(Board { rules, cells, span, side, rest, is_spread })
    }

    /// Sets `program` up, and adds what follows the board. `side` counts if the board gives none.
    pub fn add_to(&self, program: &mut Program, side: Option<Player>, text: &str) -> Result<(), RawFault> {
        let rules = self.rules;
        let pieces = self.cells.pieces(self.rules, self.span)?;
        // Nobody is to move in a game that is over.
        let is_over = || Position::arranged(rules, pieces, Player::X).is_over();
        let side = match self.side.or(side) {
            None if rules.passing() != Passing::WhenStuck => None,
            None if is_over() => Some(Player::X),
            side => Some(side.ok_or_else(|| RecordFlaw::NoSideToMove.at(self.span))?),
        };
        program.setup = Some((arrange(rules, pieces, side, self.span)?, self.span));
        for (index, line) in self.rest.iter().enumerate() {
            let may_be_title = self.is_spread
                && index + 1 == self.rest.len()
                && text[..Span::of(line, text).range().start]
                    .trim_end_matches(is_space)
                    .ends_with(['\n', '\r']);
            let before = program.statements.len();
            let mut parts =
                line.split(';').map(|part| part.trim_matches(|mark| is_space(mark) || mark == ']'));
            match parts.try_for_each(|part| add_part(part, text, program)) {
                Err(_)
                    if may_be_title
                        && program.statements.len() == before
                        && !lines::is_mostly_cells(line) =>
                {
                    program.title = Some(
                        program
                            .title
                            .take()
                            .map_or_else(|| (*line).to_owned(), |caption| format!("{caption} {line}")),
                    )
                }
                added => added?,
            }
        }
        Ok(())
    }
}

fn rules_for(cells: usize, given: Option<Rules>, span: Span) -> Result<Rules, RawFault> {
    match (given, cells) {
        (Some(rules), _) => Ok(rules),
        (None, 64) => Ok(Rules::REVERSI),
        (None, 9) => Ok(Rules::usual(Variant::TicTacToe)),
        (None, _) => Err(RecordFlaw::UnknownCellCount(cells).at(span)),
    }
}

/// The character that keeps the first word of `rest` from being more cells, if it is nearly that.
fn bad_cell(rest: &str, text: &str) -> Option<RawFault> {
    let word = rest
        .split([' ', ';'])
        .find(|word| !word.is_empty())
        .filter(|word| lines::is_mostly_cells(word) || word.chars().count() == 1)?;
    let (at, cell) =
        word.char_indices().find(|&(_, cell)| Cells::meaning(cell).is_none() && !Cells::is_gap(cell))?;
    let written = &word[at..at + cell.len_utf8()];
    Some(
        RawFault::lookalike_in(written, text)
            .unwrap_or_else(|| BoardFlaw::NotACell(cell).at(Span::of(written, text)).into()),
    )
}

/// Moves, a move and its value, or the position's value.
fn add_part(part: &str, text: &str, program: &mut Program) -> Result<(), RawFault> {
    let span = Span::of(part, text);
    let rules = program.rules;
    let malformed = || RecordFlaw::NotAMoveAndValue(part.to_owned()).at(span);
    let (after, margin) = match part.split_once(':').map(|(written, margin)| (written.trim(), margin.trim()))
    {
        Some(("--", "-127")) => return Ok(()),
        Some((written, margin)) => (
            Some(whole_move(written, rules).ok_or_else(malformed)?),
            margin.parse().map_err(|_| malformed())?,
        ),
        None if let Some(margin) = part.parse().ok().filter(|_| rules.has_score()) => (None, margin),
        None => return transcript::read_transcript(part, text, program),
    };
    if after.is_some_and(|target| target.is_off_board(rules)) || !rules.has_score() {
        return Err(RecordFlaw::ImpossibleValue { written: part.to_owned(), rules }.at(span));
    }
    program.lists_values = true;
    program.push_expectation(
        Expectation::that(Claim::Value { side: None, after, value: Value::Margin(margin) }),
        span,
    );
    Ok(())
}
