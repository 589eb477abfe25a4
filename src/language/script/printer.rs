//! The one printer of whole games.

use super::phrases::cells_text;
use super::scanner::{self, Region};
use super::{expectation_text, string_literal, target_text};
use crate::language::{Action, Auto, Claim, Expectation, Mark, Pattern, Program, Statement, Tag, Target};
use crate::rules::{Position, Rules, State};
use crate::text::{Span, is_space};

const MOVES_A_LINE: usize = 20;

/// Prints a game as a script, and points the spans of its header and statements at the new text. No move
/// names its side. If the spans were of a `commented` text, each comment keeps its place among the statements.
pub(crate) fn print_program(program: &mut Program, commented: Option<&str>) -> String {
    let mut printer = Printer::new(program.rules, commented.unwrap_or_default());
    program.has_comments = !printer.comments.is_empty();
    printer.heading(program);
    printer.statements(program);
    printer.finish()
}

/// Only the statements, to follow a game that is already written. Their spans then point into this text.
pub(crate) fn print_statements(program: &mut Program) -> String {
    let mut printer = Printer::new(program.rules, "");
    printer.statements(program);
    printer.finish()
}

struct Printer {
    text: String,
    depth: usize,
    moves_in_line: usize,
    rules: Rules,
    /// Those of the game's own text that are still to be written, the last first.
    comments: Vec<Comment>,
}

struct Comment {
    /// Where it stood in the game's own text.
    offset: usize,
    text: String,
    has_own_line: bool,
}

impl Printer {
    fn new(rules: Rules, commented: &str) -> Printer {
        let mut comments = Vec::new();
        for comment in scanner::parts_in(Region::Comment, commented) {
            let offset = Span::of(comment, commented).range().start;
            let before = commented[..offset].trim_end_matches(is_space);
            let has_own_line = before.is_empty() || before.ends_with(['\n', '\r']);
            comments.push(Comment { offset, text: comment.trim_end().to_owned(), has_own_line });
        }
        comments.reverse();
        Printer { text: String::new(), depth: 0, moves_in_line: 0, rules, comments }
    }

    fn finish(mut self) -> String {
        self.comments_before(usize::MAX);
        self.end_moves();
        self.text
    }

    fn heading(&mut self, program: &mut Program) {
        self.comments_before(program.header.range().start);
        program.header = self.line(&format!("game {}{}", self.rules, spaced_string(&program.title)));
        for Tag { name, value, .. } in program.tags.iter() {
            let is_word =
                !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            let name = if is_word { name.to_owned() } else { string_literal(name) };
            self.line(&format!("tag {name} {}", string_literal(value)));
        }
        self.setup(program.setup.as_mut());
        self.xfails(program, None);
    }

    fn setup(&mut self, setup: Option<&mut (Position, Span)>) {
        if let Some((start, span)) = setup {
            *span = self.board("position", &Pattern::of(start), &format!(" turn {}", start.mover()));
        }
    }

    fn xfails(&mut self, program: &mut Program, case: Option<u32>) {
        let own = program.xfails_of(case);
        for xfail in &mut program.xfails[own] {
            let against = if xfail.against { " against" } else { "" };
            xfail.span = self.line(&format!("xfail{against}{}", spaced_string(&xfail.reason)));
        }
    }

    fn statements(&mut self, program: &mut Program) {
        let mut ends_of_branches = Vec::new();
        for index in 0..=program.statements.len() {
            while ends_of_branches.pop_if(|end| *end <= index).is_some() {
                self.depth -= 1;
                self.line("}");
            }
            let Some(&Statement { action, span }) = program.statements.get(index) else { break };
            self.comments_before(span.range().start);
            let span = self.statement(program, action);
            program.statements[index].span = span;
            if let Action::Branch(number) = action {
                program.branches[number as usize].span = span;
                ends_of_branches.push(program.branches[number as usize].end);
                self.depth += 1;
                self.setup(program.branches[number as usize].setup.as_deref_mut());
                self.xfails(program, Some(number));
            }
        }
    }

    fn statement(&mut self, program: &Program, action: Action) -> Span {
        match action {
            Action::Play(attempt) => self.play(&target_text(attempt.target, self.rules)),
            Action::Mark(mark) => self.mark(mark),
            Action::Resign(player) => self.line(&format!("{player} resigns")),
            Action::Note(text) => {
                self.line(&format!("note {}", string_literal(&program.notes[text as usize])))
            }
            Action::Label(square, text) => self.line(&format!(
                "label {} {}",
                target_text(Target::Square(square), self.rules),
                string_literal(&program.notes[text as usize])
            )),
            Action::Show => self.line("show"),
            Action::Branch(number) => {
                let branch = &program.branches[number as usize];
                let keyword = if branch.is_case() { "case" } else { "branch" };
                self.line(&format!("{keyword}{} {{", spaced_string(&branch.title)))
            }
            Action::Expect(number) => match &program.expectations[number as usize] {
                Expectation { claim: Claim::Board(pattern), negated: false, .. } => {
                    self.board("expect board", pattern, "")
                }
                expectation => self.line(&format!("expect {}", expectation_text(expectation, self.rules))),
            },
            Action::Auto(number) => {
                let Auto { players: [x, o], plies, seed } = program.autos[number as usize];
                let plies = plies.map_or_else(String::new, |plies| format!(" for {plies}"));
                self.line(&format!("auto {} {}{plies} seed {seed}", x.name(), o.name()))
            }
        }
    }

    /// Writes the comments that stood before this offset of the game's own text.
    fn comments_before(&mut self, offset: usize) {
        let mut follows_a_comment = false;
        while let Some(comment) = self.comments.pop_if(|comment| comment.offset < offset) {
            self.end_moves();
            if comment.has_own_line || follows_a_comment || self.text.is_empty() {
                self.line(&comment.text);
            } else {
                self.text.pop();
                self.text += &format!(" {}\n", comment.text);
            }
            follows_a_comment = true;
        }
    }

    fn board(&mut self, before: &str, cells: &Pattern, after: &str) -> Span {
        let first = self.line(&format!("{before} {{"));
        for row in cells_text(cells, self.rules) {
            self.line(&format!("  {row}"));
        }
        first.through(self.line(&format!("}}{after}")))
    }

    fn play(&mut self, name: &str) -> Span {
        if self.moves_in_line == MOVES_A_LINE {
            self.end_moves();
        }
        self.text += &if self.moves_in_line == 0 { "  ".repeat(self.depth) } else { " ".to_owned() };
        self.moves_in_line += 1;
        self.add(name)
    }

    /// A mark takes the place of any that the move has already.
    fn mark(&mut self, mark: Mark) -> Span {
        if self.moves_in_line == 0 {
            return self.add("");
        }
        self.text.truncate(self.text.trim_end_matches(['!', '?']).len());
        self.add(mark.as_str())
    }

    fn end_moves(&mut self) {
        if std::mem::take(&mut self.moves_in_line) > 0 {
            self.text.push('\n');
        }
    }

    fn line(&mut self, line: &str) -> Span {
        self.end_moves();
        self.text += &"  ".repeat(self.depth);
        let span = self.add(line);
        self.text.push('\n');
        span
    }

    fn add(&mut self, text: &str) -> Span {
        self.text += text;
        Span::new(self.text.len() - text.len(), self.text.len())
    }
}

/// A title or a reason after a space, if there is one.
fn spaced_string(text: &Option<String>) -> String {
    text.as_deref().map_or_else(String::new, |text| format!(" {}", string_literal(text)))
}
