//! A game as a script: its own text if it was one, and else a program that is built from what was played.

use std::collections::{HashMap, HashSet};

use crate::formats::Record;
use crate::interpret::{Ending, Timeline};
use crate::language::script::scanner;
use crate::language::{
    Action, Attempt, Branch, BranchKind, Mark, Note, Program, Statement, Tag, Target, Xfail, print_program,
    print_statements,
};
use crate::rules::Move;
use crate::text::Span;

/// What a reviewer changes in a game.
#[derive(Default)]
pub(crate) struct Annotations {
    /// One for each ply, or none at all.
    pub main_line: Vec<Annotation>,
    /// By the index of the move's statement.
    pub in_branches: HashMap<usize, Annotation>,
    /// The branches that are left out, by their numbers.
    pub dropped: HashSet<u32>,
}

/// What a reviewer adds to one ply.
#[derive(Default)]
pub(crate) struct Annotation {
    pub mark: Option<Mark>,
    pub note: Option<String>,
    pub better_line: Vec<Move>,
    /// The game's own mark is an earlier review's, and gives way.
    pub replaces_mark: bool,
}

pub(crate) fn write_script(record: &Record, with_claims: bool) -> String {
    if let Some(text) = record.own_text() {
        return own_text(text, record, with_claims);
    }
    // Claims go between the moves, and a cut may fall on an implied pass, so then every ply is written out.
    // Only a game with nothing but its main line can be rebuilt from its plies.
    let is_plain = record.program.branches.is_empty() && record.program.expectations.is_empty();
    let mut program = match is_plain && (with_claims || record.trace.ending != Ending::Complete) {
        true => record.main_line(),
        false => record.as_played(&Annotations::default()),
    };
    if with_claims {
        program.pin_end(&record.trace.position, record.program.komi());
    }
    print_program(&mut program, record.commented_text())
}

fn own_text(text: &str, record: &Record, with_claims: bool) -> String {
    let text = text.trim().replace("\r\n", "\n");
    let mut lines: Vec<&str> = text.split(['\n', '\r']).collect();
    let claims;
    if with_claims {
        let mut pins = Program::new(record.rules());
        pins.pin_end(&record.trace.position, record.program.komi());
        claims = print_statements(&mut pins);
        // Closing comments lead up to the next game, so the claims go before them.
        let last = lines.iter().rposition(|line| !line.trim().is_empty() && !scanner::is_comment_line(line));
        lines.insert(last.map_or(0, |last| last + 1), claims.trim_end());
    }
    lines.join("\n") + "\n"
}

impl Record<'_> {
    /// A program with the game's title, tags and start, and no move. The `added` tags replace any of their names.
    pub fn heading(&self, added: &[(&str, &str)]) -> Program {
        let Program { rules, ref title, setup, header, .. } = *self.program;
        let mut program = Program { title: title.clone(), setup, header, ..Program::new(rules) };
        for Tag { name, value, .. } in self.program.tags.iter() {
            let is_in_header = name == "title" && Some(value) == title.as_deref();
            if name != "result" && !is_in_header && added.iter().all(|&(new, _)| new != name) {
                program.tags.add(name, value, Span::default());
            }
        }
        let result = self.recorded_result();
        for &(name, value) in result.as_deref().map(|result| ("result", result)).iter().chain(added) {
            program.tags.add(name, value, Span::default());
        }
        program
    }

    /// The statements up to where the game stopped, with the moves of the main line written out, and an
    /// annotation for each ply that has one. They keep their spans, so that comments can find their places.
    pub fn as_played(&self, annotations: &Annotations) -> Program {
        let Record { program: read, trace, .. } = *self;
        let mut program = self.heading(&[]);
        copy_xfails(read, None, &mut program);
        let mut plies_done = 0;
        // Of each branch that is open: where it ends among the statements that were read, and its new number.
        let mut open: Vec<(usize, usize)> = Vec::new();
        // The statements before this are dealt with: a mark that was written with its move, or a dropped branch.
        let mut first_to_do = 0;
        for (index, &Statement { action, span }) in read.statements.iter().enumerate() {
            while let Some((_, branch)) = open.pop_if(|(end, _)| *end <= index) {
                program.close_branch(branch);
            }
            let is_past_the_stop = trace.ending == Ending::Stopped && plies_done == trace.plies.len();
            let is_on_a_played_move =
                || trace.annotations.binary_search_by_key(&index, |&(_, at)| at).is_ok();
            if index < first_to_do || is_past_the_stop && !is_on_a_played_move() {
                continue;
            }
            let made =
                trace.plies[plies_done..].iter().take_while(|ply| ply.statement as usize == index).count();
            let next_mark = read.statements.get(index + 1).and_then(|next| next.action.mark());
            if made > 0 {
                let opens_with_pass = trace.plies[plies_done].played == Move::Pass;
                // A forced pass before a move stays unwritten, as it was. In renju a pass is a choice.
                let implied = usize::from(made > 1 && opens_with_pass && !read.rules.has_fouls());
                // A game that is cut after an implied pass does not make the move that the mark is on.
                let is_written_pass =
                    matches!(action, Action::Play(written) if written.target == Target::Pass);
                let is_cut_in_two = made == 1 && opens_with_pass && !is_written_pass;
                let own_mark = next_mark.filter(|_| !is_cut_in_two);
                for at in plies_done + implied..plies_done + made {
                    push_annotated(
                        &mut program,
                        trace.plies[at].played.into(),
                        own_mark,
                        annotations.main_line.get(at),
                        span,
                    );
                }
                plies_done += made;
                first_to_do = index + 1 + usize::from(own_mark.is_some());
                continue;
            }
            match action {
                Action::Note(text) => program.push_note(&read.notes[text as usize], span),
                Action::Label(square, text) => program.push_label(square, &read.notes[text as usize], span),
                Action::Expect(number) => {
                    program.push_expectation(read.expectations[number as usize].clone(), span)
                }
                Action::Auto(number) => program.push_auto(read.autos[number as usize], span),
                Action::Branch(number) if annotations.dropped.contains(&number) => {
                    first_to_do = read.branches[number as usize].end
                }
                Action::Branch(number) => {
                    let Branch { ref title, ref setup, kind, end, .. } = read.branches[number as usize];
                    let branch = program.open_branch(title.clone(), span);
                    program.branches[branch].kind =
                        if kind == BranchKind::Plain { kind } else { BranchKind::Case };
                    program.branches[branch].setup = setup.clone();
                    open.push((end, branch));
                    copy_xfails(read, Some(number), &mut program);
                }
                Action::Play(attempt) if let Some(annotation) = annotations.in_branches.get(&index) => {
                    push_annotated(&mut program, attempt.target, next_mark, Some(annotation), span);
                    first_to_do = index + 1 + usize::from(next_mark.is_some());
                }
                Action::Play(attempt) => program.push_move(Attempt::bare(attempt.target), span),
                Action::Resign(_) | Action::Mark(_) | Action::Show => program.push(action, span),
            }
        }
        while let Some((_, branch)) = open.pop() {
            program.close_branch(branch);
        }
        program
    }

    /// The main line alone, with the legal moves before each if the positions were recorded for that.
    fn main_line(&self) -> Program {
        let mut program = self.heading(&[]);
        copy_xfails(self.program, None, &mut program);
        let (_, timeline) = self.recording;
        let mut positions = timeline.iter().flat_map(Timeline::positions);
        let mut notes = self.trace.notes(self.program).into_iter().peekable();
        for ply in 0..=self.trace.plies.len() {
            if ply > 0 {
                if let Some(position) = positions.next() {
                    program.pin_moves(&position);
                }
                program.play_all([self.trace.plies[ply - 1].played]);
            }
            if let Some(Note { mark, text, labels, .. }) = notes.next_if(|note| note.ply == ply) {
                push_remarks(&mut program, mark, text.as_deref(), Span::default());
                for (square, text) in labels {
                    program.push_label(square, &text, Span::default());
                }
            }
        }
        if let Some(player) = self.resigned() {
            program.push(Action::Resign(player), Span::default());
        }
        program
    }
}

/// Gives those of one `case` of the program that was `read` to the branch that is open in the new one.
fn copy_xfails(read: &Program, case: Option<u32>, program: &mut Program) {
    let own = read.xfails[read.xfails_of(case)].iter();
    program.xfails.extend(own.map(|xfail| Xfail { case: program.open_branch, ..xfail.clone() }));
}

fn push_annotated(
    program: &mut Program,
    played: Target,
    own_mark: Option<Mark>,
    annotation: Option<&Annotation>,
    span: Span,
) {
    let blank = Annotation::default();
    let Annotation { mark, note, better_line, replaces_mark } = annotation.unwrap_or(&blank);
    if !better_line.is_empty() {
        let branch = program.open_branch(None, span);
        program.play_all(better_line.iter().copied());
        program.close_branch(branch);
    }
    program.push_move(Attempt::bare(played), span);
    push_remarks(program, own_mark.filter(|_| !replaces_mark).or(*mark), note.as_deref(), span);
}

fn push_remarks(program: &mut Program, mark: Option<Mark>, note: Option<&str>, span: Span) {
    if let Some(mark) = mark {
        program.push(Action::Mark(mark), span);
    }
    program.push_note(note.unwrap_or_default(), span);
}
