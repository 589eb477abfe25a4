//! Tags, then numbered moves with their variations.

use super::tree::{self, Node};
use super::{Losses, Record};
use crate::fault::Unfit;
use crate::program::RecordedResult;
use crate::rules::{Move, Rules, Variant};

const LINE_WIDTH: usize = 79;

pub(super) fn write(record: &Record, losses: &mut Losses) -> Result<String, Unfit> {
    if record.rules().variant() != Variant::Reversi {
        return Err(Unfit::NotReversi(record.rules()));
    }
    losses.script_parts(record);
    let result = record.result().unwrap_or_else(|| "*".to_owned());
    let mut tags: Vec<(&str, &str)> = record.tags().chain([("result", result.as_str())]).collect();
    let usual_order = ["event", "site", "date", "round", "black", "white", "result"];
    tags.sort_by_key(|(name, _)| {
        usual_order.iter().position(|usual| usual == name).unwrap_or(usual_order.len())
    });
    let mut text = String::new();
    for (name, value) in tags {
        let mut letters = name.chars();
        let name: String =
            letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect();
        let value = losses.one_line(value).replace('\\', "\\\\").replace('"', "\\\"");
        text += &format!("[{name} \"{value}\"]\n");
    }
    let mut moves = Movetext { text, width: 0, rules: record.rules() };
    moves.text.push('\n');
    moves.line(&tree::main_line(record, losses), 0, "");
    let can_close =
        matches!(RecordedResult::parse(&result), Some(RecordedResult::Score(_) | RecordedResult::Winner(_)))
            && result.bytes().all(|byte| byte.is_ascii_graphic());
    moves.word(if can_close { &result } else { "*" });
    Ok(moves.text + "\n")
}

struct Movetext {
    text: String,
    width: usize,
    rules: Rules,
}

impl Movetext {
    /// Writes a line that comes after `written` moves, with `opening` before its first word.
    fn line(&mut self, nodes: &[Node], mut written: usize, mut opening: &str) {
        let mut is_resumed = true;
        for (index, node) in nodes.iter().enumerate() {
            // A variation must have a move to replace, and a last pass is implied by nothing.
            if node.played == Move::Pass
                && node.alternatives.is_empty()
                && index > 0
                && index + 1 < nodes.len()
            {
                continue;
            }
            let (opening, number, name) =
                (std::mem::take(&mut opening), written / 2 + 1, self.rules.name(node.played));
            self.word(&match (written % 2, is_resumed) {
                (0, _) => format!("{opening}{number}. {name}"),
                (_, true) => format!("{opening}{number}... {name}"),
                _ => name.to_string(),
            });
            for alternative in &node.alternatives {
                self.line(alternative, written, "(");
                self.text.push(')');
                self.width += 1;
            }
            is_resumed = !node.alternatives.is_empty();
            written += 1;
        }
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
