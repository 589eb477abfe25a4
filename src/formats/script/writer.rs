//! A game as a script: its own text if it was one, and else all that its reader kept.

use crate::formats::Record;
use crate::interpret::{Ending, Timeline, Trace};
use crate::language::script::scanner;
use crate::language::{
    Action, Claim, Expectation, Mark, Note, Program, Region, Tag, Target, expectation_text, string_literal,
    target_text,
};
use crate::rules::{Komi, Move, Outcome, Player, Position, Rules, State};
use crate::text::{Span, is_space};

const MOVES_A_LINE: usize = 20;

/// What a reviewer adds to one ply of the main line.
#[derive(Default)]
pub(crate) struct Annotation {
    pub mark: Option<Mark>,
    pub note: Option<String>,
    pub better_line: Vec<Move>,
    /// The game's own mark is an earlier review's, and gives way.
    pub replaces_mark: bool,
}

/// A game as a script, as far as it was run.
pub(crate) fn as_script(program: &Program, trace: &Trace) -> String {
    write(&Record::of(program, trace), false)
}

/// The same with an annotation for each ply. The game's own marks, notes and branches stay, and so do the
/// comments of its `text`, if it was read from a script.
pub(crate) fn annotated_script(
    program: &Program,
    trace: &Trace,
    text: Option<&str>,
    annotations: &[Annotation],
) -> String {
    let record = Record { script: text, ..Record::of(program, trace) };
    let mut script = ScriptText::new(program.rules);
    script.take_comments(&record);
    script.heading(&record, &[]);
    script.xfails(program, None);
    script.statements(&record, annotations);
    script.comments_before(usize::MAX);
    script.end_moves();
    script.text
}

/// A game's first `plies` moves with more tags, and a claim about where they lead.
pub(crate) fn puzzle_script(
    program: &Program,
    trace: &Trace,
    plies: usize,
    tags: &[(&str, &str)],
    claim: Claim,
) -> String {
    let mut script = ScriptText::new(program.rules);
    script.heading(&Record::of(program, trace), tags);
    trace.moves().take(plies).for_each(|played| script.play_move(played));
    script.line(&format!("expect {}", expectation_text(&Expectation::that(claim), program.rules)));
    script.text
}

/// A script that plays `moves`, which are legal, and pins where they lead.
pub(crate) fn pinned_script(rules: Rules, title: &str, moves: &[Move]) -> String {
    let (mut script, mut position) = (ScriptText::new(rules), rules.start());
    script.line(&format!("game {rules} {}", string_literal(title)));
    for &played in moves {
        script.play_move(played);
        position = position.play(played).expect("the moves are legal");
    }
    script.pin_end(&position, Komi::default());
    script.text
}

pub(crate) fn write(record: &Record, with_claims: bool) -> String {
    let is_whole = record.trace.ending == Ending::Complete;
    let mut script = ScriptText::new(record.rules());
    let mut closing_comments = Vec::new();
    match record.own_text() {
        Some(text) => {
            let text = text.trim().replace("\r\n", "\n");
            let mut lines: Vec<String> = text.split(['\n', '\r']).map(str::to_owned).collect();
            // They lead up to the next game, so any claims go before them.
            let last =
                lines.iter().rposition(|line| !line.trim().is_empty() && !scanner::is_comment_line(line));
            closing_comments = lines.split_off(last.map_or(0, |last| last + 1));
            lines.iter().for_each(|line| script.line(line));
        }
        None => {
            script.take_comments(record);
            script.heading(record, &[]);
            script.xfails(record.program, None);
            if is_whole && !with_claims
                || !record.program.branches.is_empty()
                || !record.program.expectations.is_empty()
            {
                script.statements(record, &[]);
            } else {
                script.moves(record);
            }
            script.comments_before(usize::MAX);
        }
    }
    if with_claims {
        script.pin_end(&record.trace.position, record.program.komi());
    }
    closing_comments.iter().for_each(|line| script.line(line));
    script.end_moves();
    script.text
}

struct ScriptText {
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

impl ScriptText {
    fn new(rules: Rules) -> ScriptText {
        ScriptText { text: String::new(), depth: 0, moves_in_line: 0, rules, comments: Vec::new() }
    }

    fn take_comments(&mut self, record: &Record) {
        let Some(text) = record.commented_text() else { return };
        for comment in scanner::parts_in(Region::Comment, text) {
            let offset = Span::of(comment, text).range().start;
            let before = text[..offset].trim_end_matches(is_space);
            let has_own_line = before.is_empty() || before.ends_with(['\n', '\r']);
            self.comments.push(Comment { offset, text: comment.trim_end().to_owned(), has_own_line });
        }
        self.comments.reverse();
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

    /// The `added` tags replace any of the same name.
    fn heading(&mut self, record: &Record, added: &[(&str, &str)]) {
        let Program { rules, title, setup, .. } = record.program;
        let title = title.as_ref().map_or_else(String::new, |title| format!(" {}", string_literal(title)));
        self.comments_before(record.program.header.range().start);
        self.line(&format!("game {rules}{title}"));
        let result = record.recorded_result();
        let is_in_header =
            |tag: &Tag| tag.name == "title" && Some(tag.value) == record.program.title.as_deref();
        let tags = record
            .program
            .tags
            .iter()
            .filter(|tag| {
                tag.name != "result" && !is_in_header(tag) && added.iter().all(|(name, _)| *name != tag.name)
            })
            .map(|tag| (tag.name, tag.value));
        for (name, value) in
            tags.chain(result.as_deref().map(|result| ("result", result))).chain(added.iter().copied())
        {
            let is_word =
                name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') && !name.is_empty();
            let name = if is_word { name.to_owned() } else { string_literal(name) };
            self.line(&format!("tag {name} {}", string_literal(value)));
        }
        if let Some((start, _)) = setup {
            self.board("position", start, &format!(" turn {}", start.mover()));
        }
    }

    fn xfails(&mut self, program: &Program, case: Option<u32>) {
        for xfail in program.xfails.iter().filter(|xfail| xfail.case == case) {
            let reason = xfail
                .reason
                .as_ref()
                .map_or_else(String::new, |reason| format!(" {}", string_literal(reason)));
            self.line(&format!("xfail{}{reason}", if xfail.against { " against" } else { "" }));
        }
    }

    /// The statements as read, up to where the replay stopped.
    fn statements(&mut self, Record { program, trace, .. }: &Record, annotations: &[Annotation]) {
        let is_cut = trace.ending == Ending::Stopped;
        let mut plies = trace.plies.iter().enumerate().peekable();
        let mut open: Vec<usize> = Vec::new();
        let mut has_written_mark = false;
        for (index, statement) in program.statements.iter().enumerate() {
            self.close_branches(&mut open, index);
            self.comments_before(statement.span.range().start);
            if std::mem::take(&mut has_written_mark) {
                continue;
            }
            let is_move = matches!(statement.action, Action::Play(_) | Action::Auto(_) | Action::Resign(_));
            if is_cut
                && plies.peek().is_none()
                && trace.annotations.binary_search_by_key(&index, |&(_, at)| at).is_err()
            {
                continue;
            }
            if is_move && open.is_empty() {
                let made: Vec<_> =
                    std::iter::from_fn(|| plies.next_if(|(_, ply)| ply.statement as usize == index))
                        .collect();
                if !made.is_empty() {
                    let implied = usize::from(
                        made.len() > 1 && made[0].1.played == Move::Pass && !self.rules.has_fouls(),
                    );
                    // A game that is cut after a pass does not make the move that the mark is on.
                    let is_cut_in_two = made.len() == 1
                        && made[0].1.played == Move::Pass
                        && !matches!(statement.action, Action::Play(written) if written.target == Target::Pass);
                    let next = program.statements.get(index + 1).filter(|_| !is_cut_in_two);
                    let own_mark = next.and_then(|next| next.action.mark());
                    for &(at, ply) in &made[implied..] {
                        self.annotated_move(ply.played, own_mark, annotations.get(at));
                    }
                    has_written_mark = own_mark.is_some();
                    continue;
                }
            }
            match statement.action {
                Action::Play(attempt) => self.play(&target_text(attempt.target, self.rules)),
                Action::Resign(player) => self.line(&format!("{player} resigns")),
                Action::Mark(mark) => self.mark(mark),
                Action::Note(text) => self.note(&program.notes[text as usize]),
                Action::Show => self.line("show"),
                Action::Branch(number) => {
                    let branch = &program.branches[number as usize];
                    let title =
                        branch.title.as_ref().map_or_else(String::new, |title| string_literal(title) + " ");
                    let keyword = if branch.is_case() { "case" } else { "branch" };
                    self.line(&format!("{keyword} {title}{{"));
                    open.push(branch.end);
                    self.depth += 1;
                    self.xfails(program, Some(number));
                }
                Action::Expect(expectation) => {
                    let expectation = &program.expectations[expectation as usize];
                    self.line(&format!("expect {}", expectation_text(expectation, self.rules)));
                }
                Action::Auto(auto) => {
                    let auto = &program.autos[auto as usize];
                    let ([x, o], seed) = (auto.players.map(|player| player.name()), auto.seed);
                    let plies = auto.plies.map_or_else(String::new, |plies| format!(" for {plies}"));
                    self.line(&format!("auto {x} {o}{plies} seed {seed}"));
                }
            }
        }
        self.close_branches(&mut open, usize::MAX);
    }

    fn annotated_move(&mut self, played: Move, own_mark: Option<Mark>, annotation: Option<&Annotation>) {
        let blank = Annotation::default();
        let Annotation { mark, note, better_line, replaces_mark } = annotation.unwrap_or(&blank);
        if !better_line.is_empty() {
            self.line("branch {");
            self.depth += 1;
            better_line.iter().for_each(|&played| self.play_move(played));
            self.end_moves();
            self.depth -= 1;
            self.line("}");
        }
        self.play_move(played);
        own_mark.filter(|_| !replaces_mark).or(*mark).into_iter().for_each(|mark| self.mark(mark));
        note.iter().for_each(|note| self.note(note));
    }

    fn play_move(&mut self, played: Move) {
        self.play(&self.rules.name(played).to_string());
    }

    fn close_branches(&mut self, open: &mut Vec<usize>, index: usize) {
        while open.pop_if(|end| *end <= index).is_some() {
            self.depth -= 1;
            self.line("}");
        }
    }

    /// The main line alone, with the legal moves before each if they are to be pinned.
    fn moves(&mut self, record: &Record) {
        let mut positions = record.recording.1.iter().flat_map(Timeline::positions);
        let mut notes = record.trace.notes(record.program).into_iter().peekable();
        for (ply, played) in [None].into_iter().chain(record.trace.moves().map(Some)).enumerate() {
            if let Some(played) = played {
                positions.next().iter().for_each(|position| self.pin_moves(position));
                self.play_move(played);
            }
            if let Some(Note { mark, text, .. }) = notes.next_if(|note| note.ply == ply) {
                mark.into_iter().for_each(|mark| self.mark(mark));
                text.iter().for_each(|text| self.note(text));
            }
        }
        if let Some(player) = record.resigned() {
            self.line(&format!("{player} resigns"));
        }
    }

    fn pin_moves(&mut self, position: &Position) {
        let legal = position.legal_moves();
        let names = if legal.is_empty() { "none".to_owned() } else { self.rules.names(&legal, " ") };
        self.line(&format!("expect moves {names}"));
    }

    fn pin_end(&mut self, end: &Position, komi: Komi) {
        self.pin_moves(end);
        self.line(&match komi.outcome(end) {
            Some(Outcome::Won(player)) => format!("expect winner {player}"),
            Some(Outcome::Draw) => "expect draw".to_owned(),
            None => format!("expect turn {}", end.mover()),
        });
        self.line(&match end.scores() {
            Some([x, o]) => format!("expect score {x}-{o}"),
            None => format!("expect count {}-{}", end.count(Player::X), end.count(Player::O)),
        });
        self.board("expect board", end, "");
    }

    fn board(&mut self, before: &str, position: &Position, after: &str) {
        self.line(&format!("{before} {{"));
        for row in position.rows() {
            self.line(&row.chars().fold(" ".to_owned(), |line, cell| format!("{line} {cell}")));
        }
        self.line(&format!("}}{after}"));
    }

    fn play(&mut self, name: &str) {
        if self.moves_in_line == MOVES_A_LINE {
            self.end_moves();
        }
        self.text += &if self.moves_in_line == 0 { "  ".repeat(self.depth) } else { " ".to_owned() };
        self.text += name;
        self.moves_in_line += 1;
    }

    fn mark(&mut self, mark: Mark) {
        if self.moves_in_line > 0 {
            self.text.truncate(self.text.trim_end_matches(['!', '?']).len());
            self.text += mark.as_str();
        }
    }

    fn note(&mut self, text: &str) {
        if !text.is_empty() {
            self.line(&format!("note {}", string_literal(text)));
        }
    }

    fn end_moves(&mut self) {
        if std::mem::take(&mut self.moves_in_line) > 0 {
            self.text.push('\n');
        }
    }

    fn line(&mut self, line: &str) {
        self.end_moves();
        self.text.extend(["  ".repeat(self.depth).as_str(), line, "\n"]);
    }
}
