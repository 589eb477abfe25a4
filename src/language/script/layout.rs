//! The one layout of `fmt`: a statement to a line, two spaces to a branch, comments where they were.
//! A case that was written on one line stays on one.

use super::Region;
use super::grammar::{Rule, Token, each_step};
use super::scanner::{closing_brace, is_comment_line, split_at_first};
use crate::language::RawFault;
use crate::text::{is_space, line_ends};

const INDENT: &str = "  ";

/// The text must be a valid script. It keeps the kind of line end that it starts with.
pub(crate) fn laid_out(text: &str) -> Result<String, RawFault> {
    let mut formatter = Formatter::default();
    let mut previous_end = 0;
    each_step(text, 0, |step| {
        let start = step.span().range().start;
        let gap = &text[previous_end..start];
        previous_end = start + step.text().len();
        formatter.add(step, line_ends(gap), text);
    })
    .map_err(|malformed| malformed.fault)?;
    let line_end = match text.find(['\n', '\r']).map(|at| &text[at..]) {
        Some(rest) if rest.starts_with("\r\n") => "\r\n",
        Some(rest) if rest.starts_with('\r') => "\r",
        _ => "\n",
    };
    formatter.settle();
    Ok(formatter.settled.replace('\n', line_end))
}

#[derive(Default)]
struct Formatter {
    settled: String,
    /// The last statement and the comments after it, which may still change.
    lines: Vec<String>,
    depth: usize,
    /// A branch has been opened, and holds nothing yet.
    is_fresh: bool,
    /// The depth outside the case that is being kept on one line, if one is.
    one_line_from: Option<usize>,
}

impl Formatter {
    fn add(&mut self, step: Token, line_ends_before: usize, text: &str) {
        let rule = step.rule();
        if let (Rule::comment, 0, Some(line)) = (rule, line_ends_before, self.lines.last_mut()) {
            return line.extend([" ", step.text()]);
        }
        if line_ends_before > 1 && !self.lines.is_empty() && !self.is_fresh && rule != Rule::branch_end {
            self.lines.push(String::new());
        }
        self.is_fresh = rule == Rule::branch_start;
        match rule {
            Rule::comment => self.line(step.text()),
            Rule::game => {
                self.set_game_apart();
                self.line(&tidied(step.text()));
            }
            Rule::tag => {
                let parts: Vec<&str> = step.parts().skip(1).map(|part| part.text()).collect();
                self.line(&format!("tag {}", parts.join(" ")));
            }
            Rule::branch_start => {
                self.line(&format!("{} {{", tidied(step.text().trim_end_matches('{'))));
                if self.one_line_from.is_none() && is_one_line_case(&text[step.span().range().start..]) {
                    self.one_line_from = Some(self.depth);
                }
                self.depth += 1;
            }
            Rule::branch_end => {
                self.depth = self.depth.saturating_sub(1);
                self.line("}");
                self.one_line_from = self.one_line_from.filter(|&outer| outer < self.depth);
            }
            Rule::position | Rule::position_and_turn | Rule::expect_board => self.board(step, text),
            _ => self.line(&tidied(step.text())),
        }
    }

    /// A blank line goes before a game, and before the comments that lead up to it.
    fn set_game_apart(&mut self) {
        if let Some(last) =
            self.lines.iter().rposition(|line| line.starts_with(INDENT) || !is_comment_line(line))
            && !self.lines[last].is_empty()
        {
            self.lines.insert(last + 1, String::new());
        }
    }

    /// A board that was written on one line stays on one.
    fn board(&mut self, step: Token, text: &str) {
        let whole = step.span().range();
        let parts: Vec<Token> = step.parts().collect();
        let at = |rule| parts.iter().find(|part| part.rule() == rule).map(|part| part.span().range().start);
        let open = at(Rule::open_brace).unwrap_or(whole.start);
        let close = at(Rule::close_brace).unwrap_or(whole.end - 1);
        let head = tidied(&text[whole.start..open]);
        let inner = &text[open + 1..close];
        let tail = tidied(&text[close..whole.end].replacen('}', "} ", 1));
        let is_one_line = !inner.contains(['\n', '\r']);
        let tidy = |row: &str| match at(Rule::cells) {
            None => tidied(&row.replace(';', "; ")).replace(" ;", ";"),
            Some(_) if is_one_line && !row.contains('/') => row.replace(is_space, "").to_ascii_uppercase(),
            Some(_) => {
                let marks = row.chars().filter(|&mark| !is_space(mark));
                marks.map(|mark| mark.to_ascii_uppercase().to_string()).collect::<Vec<_>>().join(" ")
            }
        };
        if is_one_line {
            return self.line(&joined([head.as_str(), "{", &tidy(inner), &tail]));
        }
        self.line(&format!("{head} {{"));
        for (index, row) in inner.split(['\n', '\r']).enumerate() {
            let (row, comment) = split_at_first(Region::Comment, row);
            let row = joined([tidy(row).as_str(), comment.trim_end_matches(is_space)]);
            match self.lines.last_mut() {
                Some(opening) if index == 0 && is_comment_line(&row) => opening.extend([" ", &row]),
                _ if row.is_empty() => {}
                _ => self.line(&format!("{INDENT}{row}")),
            }
        }
        self.line(&tail);
    }

    fn line(&mut self, line: &str) {
        if let (Some(_), Some(case)) = (self.one_line_from, self.lines.last_mut()) {
            let gap = match (case.ends_with('{'), line == "}") {
                (true, true) => "",
                (false, false) => "; ",
                _ => " ",
            };
            return case.extend([gap, line]);
        }
        if !is_comment_line(line) {
            self.settle();
        }
        self.lines.push(INDENT.repeat(self.depth) + line);
    }

    fn settle(&mut self) {
        self.lines.drain(..).for_each(|line| self.settled.extend([&line, "\n"]));
    }
}

/// Single spaces, keywords and squares in lower case, players in upper. A title is left alone.
fn tidied(statement: &str) -> String {
    let is_blank = |mark: char| is_space(mark) || mark == '\n' || mark == '\r';
    let (words, title) = split_at_first(Region::String, statement);
    let cased = |word: &str| match word.to_ascii_lowercase() {
        player if matches!(player.as_str(), "x" | "o" | "b" | "w") => player.to_ascii_uppercase(),
        word => word,
    };
    let words: Vec<String> = words.split(is_blank).filter(|word| !word.is_empty()).map(cased).collect();
    joined([words.join(" ").replace(" ,", ",").as_str(), title.trim_end_matches(is_blank)])
}

fn joined<const N: usize>(parts: [&str; N]) -> String {
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" ")
}

/// Whether `rest` of a script begins with a case that closes on the same line.
fn is_one_line_case(rest: &str) -> bool {
    rest.get(..4).is_some_and(|word| word.eq_ignore_ascii_case("case"))
        && closing_brace(rest).is_some_and(|end| !rest[..end].contains(['\n', '\r']))
}
