//! Works out a table's separator, header and columns from its first rows.

use super::cells::{cells, is_empty_row};
use super::columns::{MOVES_NAMES, SIDE_NAMES, START_NAMES, is_board, meaning_of, moves_in, tag_names};
use crate::formats::ReadOptions;
use crate::language::{RecordFlaw, Tags};
use crate::rules::Rules;
use crate::text::REPLACEMENT;

const ROWS_SAMPLED: usize = 50;

/// What the start of a file says about its table. It has a column of moves, or of boards, or both.
pub(super) struct Layout {
    pub given: Option<Rules>,
    pub separator: u8,
    /// With no header there are none.
    pub names: Vec<String>,
    pub moves_column: Option<usize>,
    pub board_column: Option<usize>,
    pub side_column: Option<usize>,
    /// The name of a column of boards that is not taken for the start.
    pub board_as_tag: Option<String>,
    /// The header, and any title above it.
    pub preamble_bytes: usize,
    /// Whether any text stands above the header.
    pub has_title: bool,
    pub has_undecodable_header: bool,
    /// Whether the header says where the moves are.
    pub is_named: bool,
}

impl Layout {
    pub fn find(head: &[u8], options: &ReadOptions) -> Result<Layout, RecordFlaw> {
        let samples = [b'\t', b';', b','].map(|separator| Sample::of(head, separator, options));
        samples.iter().max_by_key(|sample| sample.weight()).expect("there are three").layout()
    }
}

/// The first rows, as one separator cuts them.
struct Sample<'a> {
    options: &'a ReadOptions,
    separator: u8,
    header: Option<Row<'a>>,
    has_title: bool,
    rows: Vec<Row<'a>>,
}

#[derive(Clone)]
struct Row<'a> {
    cells: Vec<&'a [u8]>,
    /// Where it starts and ends in the file.
    start: usize,
    end: usize,
}

impl<'a> Sample<'a> {
    fn of(head: &'a [u8], separator: u8, options: &'a ReadOptions) -> Sample<'a> {
        let mut rows = Vec::new();
        let mut at = 0;
        while at < head.len() && rows.len() < ROWS_SAMPLED {
            let cells: Vec<_> =
                cells(&head[at..], separator).map(|cell| &head[at + cell.start..at + cell.end]).collect();
            let end = at + cells.iter().map(|cell| cell.len() + 1).sum::<usize>() - 1;
            if !is_empty_row(&head[at..end], separator)
                && !matches!(head[at..], [b'#' | b'%', b' ', ..] | [b'/', b'/', ..])
            {
                rows.push(Row { cells, start: at, end });
            }
            at = end + 1;
        }
        let mut sample = Sample { options, separator, header: None, has_title: false, rows };
        if let Some(index) = sample.header_index() {
            sample.has_title = head[..sample.rows[index].start].iter().any(u8::is_ascii_alphanumeric);
            sample.header = sample.rows.drain(..=index).next_back();
        }
        sample
    }

    fn header_index(&self) -> Option<usize> {
        let rules = self.options.rules_or_usual();
        let holds_a_game = |cell: &&[u8]| moves_in(cell, rules) > 0 || is_board(cell, self.options.rules);
        let first_game = self.rows.iter().position(|row| row.cells.iter().any(holds_a_game));
        let wanted = self.options.column.as_deref().map(Tags::name_for);
        let is_known = |name: String| MOVES_NAMES.contains(&name.as_str()) || Some(name) == wanted;
        // A header may have a heading such as `a1`, and a title above it a year.
        let near = self
            .rows
            .iter()
            .take(first_game.map_or(ROWS_SAMPLED, |first| first + if rules.discs_fall() { 3 } else { 1 }));
        let is_named = |row: &Row| {
            row.cells.iter().filter_map(|cell| meaning_of(cell)).any(is_known)
                && row.cells.iter().all(|cell| moves_in(cell, rules) < 2)
        };
        let named = near.enumerate().filter(|(_, row)| is_named(row));
        let width = first_game.map(|first| self.rows[first].cells.len());
        let misfit = |(_, row): &(usize, &Row)| width.map_or(0, |width| row.cells.len().abs_diff(width));
        named.min_by_key(misfit).map(|(index, _)| index).or_else(|| {
            let game = &self.rows[first_game?];
            let column = (0..game.cells.len())
                .filter(|&at| holds_a_game(&game.cells[at]))
                .max_by_key(|&at| game.cells[at].len())?;
            // A game with a slip in it is not a header: that has a name over the moves, and no square.
            let is_name = |cell: &&[u8]| {
                cell.iter().any(u8::is_ascii_alphabetic)
                    && !cell.windows(2).any(|pair| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit())
            };
            let mut headers = self.rows[..first_game?]
                .iter()
                .enumerate()
                .filter(|(_, row)| row.cells.get(column).is_some_and(is_name));
            // A spreadsheet pads a title to the table's width with blank cells.
            let blanks = |row: &Row| row.cells.iter().filter(|cell| is_empty_row(cell, b' ')).count();
            let rank = |header: &(usize, &Row)| (misfit(header), blanks(header.1));
            Some(if width > Some(1) { headers.min_by_key(rank) } else { headers.next_back() }?.0)
        })
    }

    fn width(&self) -> usize {
        self.header.iter().chain(&self.rows).map(|row| row.cells.len()).max().unwrap_or(0)
    }

    /// How many of a column's cells pass `test`, and how many are not blank.
    fn count(&self, column: usize, test: impl Fn(&[u8]) -> bool) -> (usize, usize) {
        let filled =
            self.rows.iter().filter_map(|row| row.cells.get(column)).filter(|cell| !is_empty_row(cell, b' '));
        filled.fold((0, 0), |(passed, all), cell| (passed + usize::from(test(cell)), all + 1))
    }

    fn moves_count(&self, column: usize) -> (usize, usize) {
        self.count(column, |cell| cell == b"1." || moves_in(cell, self.options.rules_or_usual()) > 0)
    }

    fn holds_boards(&self, column: usize) -> bool {
        let (boards, all) = self.count(column, |cell| is_board(cell, self.options.rules));
        boards > 0 && 2 * boards >= all
    }

    fn name(&self, column: usize) -> Option<String> {
        meaning_of(self.header.as_ref()?.cells.get(column)?)
    }

    fn column_named(&self, wanted: &str) -> Option<usize> {
        (0..self.header.as_ref()?.cells.len()).find(|&column| self.name(column).as_deref() == Some(wanted))
    }

    /// How strongly the rows bear this separator out.
    fn weight(&self) -> impl Ord {
        let is_named = MOVES_NAMES.iter().any(|name| self.column_named(name).is_some());
        let games = |column| {
            self.moves_count(column).0 + self.count(column, |cell| is_board(cell, self.options.rules)).0
        };
        let headings = self.header.as_ref().map_or(0, |header| header.cells.len());
        (is_named, (0..self.width()).map(games).max(), headings)
    }

    fn moves_column(&self) -> Result<Option<usize>, RecordFlaw> {
        let label = |column: usize| self.name(column).unwrap_or_else(|| (column + 1).to_string());
        if let Some(wanted) = &self.options.column {
            let numbered = wanted.parse::<usize>().ok().filter(|number| (1..=self.width()).contains(number));
            let column = self.column_named(&Tags::name_for(wanted)).or(numbered.map(|number| number - 1));
            return column.map(Some).ok_or_else(|| RecordFlaw::NoSuchColumn {
                wanted: wanted.clone(),
                names: (0..self.width()).map(label).collect(),
            });
        }
        let holds_moves = |column: usize, is_named: bool| match self.moves_count(column) {
            (0, _) => false,
            // Many numbers are also columns of Connect Four.
            (games, all) if self.options.rules_or_usual().discs_fall() => 10 * games >= 7 * all,
            (games, all) => is_named || 2 * games >= all,
        };
        let named = || MOVES_NAMES.iter().filter_map(|name| self.column_named(name));
        if let Some(column) = named().find(|&column| holds_moves(column, true)) {
            return Ok(Some(column));
        }
        let has_boards = (0..self.width()).any(|column| self.holds_boards(column));
        match (0..self.width())
            .filter(|&column| holds_moves(column, false) && !self.holds_boards(column))
            .collect::<Vec<_>>()[..]
        {
            // Beside a board, a lone square is more likely its best move than a game.
            _ if has_boards => Ok(None),
            [only] => Ok(Some(only)),
            // Each row then gets a fault where its moves should be.
            [] => named()
                .find(|&column| self.name(column).as_deref() != Some("game"))
                .or((0..self.width()).find(|&column| self.moves_count(column).0 > 0))
                .map(Some)
                .ok_or(RecordFlaw::NoMovesColumn),
            ref several => Err(RecordFlaw::SeveralMovesColumns(several.iter().copied().map(label).collect())),
        }
    }

    fn layout(&self) -> Result<Layout, RecordFlaw> {
        let chosen = self.moves_column()?;
        let moves_column = chosen.filter(|&column| !self.holds_boards(column));
        let is_literal = |column: usize| self.header.is_some() && self.name(column).is_none();
        let boards: Vec<usize> =
            (0..self.width()).filter(|&column| self.holds_boards(column) && !is_literal(column)).collect();
        let is_called = |column: usize, names: &[&str]| {
            self.name(column).is_some_and(|name| names.contains(&name.as_str()))
        };
        let is_final = |column: usize| {
            self.name(column).is_some_and(|name| name.contains("final") || name.starts_with("end"))
        };
        let start = boards.iter().copied().find(|&column| is_called(column, &START_NAMES));
        let first = boards
            .iter()
            .copied()
            .find(|&column| moves_column.is_none_or(|moves| column < moves && !is_final(column)));
        let board_column = chosen.filter(|_| moves_column.is_none()).or(start).or(first);
        if moves_column.or(board_column).is_none() {
            return Err(RecordFlaw::NoMovesColumn);
        }
        let other_board = boards.iter().copied().find(|&column| Some(column) != board_column);
        Ok(Layout {
            given: self.options.rules,
            separator: self.separator,
            names: self
                .header
                .as_ref()
                .map_or_else(Vec::new, |header| tag_names(&header.cells, moves_column)),
            moves_column,
            board_column,
            side_column: board_column.and((0..self.width()).find(|&column| is_called(column, &SIDE_NAMES))),
            board_as_tag: other_board
                .map(|column| self.name(column).unwrap_or_else(|| (column + 1).to_string())),
            preamble_bytes: self.header.as_ref().map_or(0, |header| header.end),
            has_title: self.has_title,
            has_undecodable_header: (self.header.iter().flat_map(|header| &header.cells))
                .any(|heading| String::from_utf8_lossy(heading).contains(REPLACEMENT)),
            is_named: moves_column.is_some_and(|column| is_called(column, &MOVES_NAMES)),
        })
    }
}
