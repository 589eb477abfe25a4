//! Tags, then numbered moves with their variations.

use crate::formats::variations::{Variation, main_line};
use crate::formats::{Loss, Losses, Record};
use crate::language::{Date, Mark, RecordedResult, Tag, Unfit};
use crate::rules::{Player, Position, Rules, State, Variant};
use crate::text::{Span, blank_length};

const LINE_WIDTH: usize = 79;

/// The tags whose spelling has more than its first capital.
const SPELLINGS: &str = "BlackElo BlackRatingDiff BlackTeam BlackTitle BlackType ECO EventDate PlyCount TimeControl UTCDate \
                         UTCTime WhiteElo WhiteRatingDiff WhiteTeam WhiteTitle WhiteType";

pub(crate) fn write(record: &Record, losses: &mut Losses) -> Result<String, Unfit> {
    if record.rules().variant() != Variant::Reversi {
        return Err(Unfit::NotReversi(record.rules()));
    }
    losses.script_parts(record);
    losses.note(Loss::Labels, record.has_labels());
    let result = record.result().unwrap_or_else(|| "*".to_owned());
    let mut tags = record.tags(losses);
    tags.push(Tag { name: "result", value: &result, span: Span::default(), capitals: 0 });
    // A game that has been cut short must not promise the moves that it had before.
    let plies = record.trace.plies.len();
    let ply_count = plies.to_string();
    for tag in tags.iter_mut().filter(|tag| tag.name == "plycount" && !record.trace.is_played_out()) {
        if tag.value.trim().parse().is_ok_and(|promised: usize| promised > plies) {
            tag.value = &ply_count;
        }
    }
    let usual_order = ["event", "site", "date", "round", "black", "white", "result"];
    tags.sort_by_key(|tag| {
        usual_order.iter().position(|&usual| usual == tag.name).unwrap_or(usual_order.len())
    });
    let mut text = String::new();
    let setup = record.program.setup.map(|(start, _)| start);
    for tag in tags {
        // These would be read back as a start or as another game.
        if tag.name == "fen"
            || tag.name == "setup"
            || tag.name == "gametype" && tag.value.trim_start().starts_with("61")
        {
            losses.tag(tag.name);
            continue;
        }
        let date = (tag.name == "date").then(|| losses.date(tag.value)).flatten().map(date_text);
        let value =
            losses.one_line(date.as_deref().unwrap_or(tag.value)).replace('\\', "\\\\").replace('"', "\\\"");
        text += &format!("[{} \"{value}\"]\n", spelling(&tag));
    }
    text.extend(setup.map(|start| format!("[SetUp \"1\"]\n[FEN \"{}\"]\n", fen(&start))));
    let line = main_line(record, losses);
    let mut moves = Movetext { text: text + "\n", width: 0, rules: record.rules(), losses };
    moves.line(&line, usize::from(record.program.start().mover() == Player::O), "");
    let can_close =
        matches!(RecordedResult::parse(&result), Some(RecordedResult::Score(_) | RecordedResult::Winner(_)))
            && result.bytes().all(|byte| byte.is_ascii_graphic());
    moves.word(if can_close { &result } else { "*" });
    Ok(moves.text + "\n")
}

fn spelling(tag: &Tag) -> String {
    let known = SPELLINGS.split(' ').find(|known| known.eq_ignore_ascii_case(tag.name));
    let has_own_case = tag.capitals.count_ones() < tag.name.len() as u32 || tag.name.len() <= 3;
    known.map_or_else(
        || Tag { capitals: if has_own_case { tag.capitals | 1 } else { 1 }, ..*tag }.spelling(),
        str::to_owned,
    )
}

fn date_text(Date { year, month, day }: Date) -> String {
    let [month, day] =
        [month, day].map(|part| if part == 0 { "??".to_owned() } else { format!("{part:02}") });
    format!("{year}.{month}.{day}")
}

fn fen(start: &Position) -> String {
    let row = |cells: String| {
        let runs = cells.as_bytes().chunk_by(|one, next| one == next && *one == b'.');
        runs.map(|run| match run[0] {
            b'X' => "p".to_owned(),
            b'O' => "P".to_owned(),
            _ => run.len().to_string(),
        })
        .collect::<String>()
    };
    let mut rows: Vec<String> = start.rows().map(row).collect();
    rows.reverse();
    format!("{} {} - - 0 1", rows.join("/"), if start.mover() == Player::X { 'b' } else { 'w' })
}

struct Movetext<'a> {
    losses: &'a mut Losses,
    text: String,
    width: usize,
    rules: Rules,
}

impl Movetext<'_> {
    /// Writes a line that comes after `written` moves, with `opening` before its first word.
    fn line(&mut self, line: &Variation, mut written: usize, mut opening: &str) {
        let nodes = &line.nodes;
        let mut is_resumed = true;
        if let Some(note) = &line.opening.text {
            self.comment(std::mem::take(&mut opening), note);
        }
        for (index, node) in nodes.iter().enumerate() {
            if line.is_implied_pass(index, self.rules) {
                continue;
            }
            let opening = std::mem::take(&mut opening);
            let number = written / 2 + 1;
            let name = self.rules.name(node.played);
            self.word(&match (written % 2, is_resumed) {
                (0, _) => format!("{opening}{number}. {name}"),
                (_, true) => format!("{opening}{number}... {name}"),
                _ => name.to_string(),
            });
            let sign = node.said.mark.map_or("", Mark::as_str);
            self.text += sign;
            self.width += sign.len();
            if let Some(note) = &node.said.text {
                self.comment("", note);
            }
            for alternative in &node.alternatives {
                self.line(alternative, written, "(");
                self.text.push(')');
                self.width += 1;
            }
            is_resumed = !node.alternatives.is_empty() || node.said.text.is_some();
            written += 1;
        }
    }

    /// Nothing can escape a `}`, and readers take a line that starts with `[` or `%` for something else.
    fn comment(&mut self, opening: &str, note: &str) {
        let mut text = String::new();
        let mut lines = note.split('\n');
        text.extend(lines.next());
        for line in lines {
            let is_misread = line[blank_length(line.as_bytes())..].starts_with(['[', '%']);
            self.losses.note(Loss::LineBreaksInNotes, is_misread);
            text.extend([if is_misread { " " } else { "\n" }, line]);
        }
        if text.contains('}') {
            self.losses.note(Loss::BracesInNotes, true);
            text = text.replace('{', "(").replace('}', ")");
        }
        self.word(&format!("{opening}{{{text}}}"));
    }

    fn word(&mut self, word: &str) {
        if self.width + 1 + word.len() > LINE_WIDTH {
            self.text.push('\n');
            self.width = 0;
        } else if self.width > 0 {
            self.text.push(' ');
            self.width += 1;
        }
        self.text += word;
        self.width += word.len();
    }
}
