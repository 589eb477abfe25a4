//! One game of Othello Quest.

use serde::Deserialize;

use super::splitter::ObjectSplitter;
use crate::formats::moves::{not_a_move, whole_move};
use crate::formats::numbering::plies_written;
use crate::formats::sections::Sections;
use crate::formats::transcript::read_transcript;
use crate::formats::{Opened, Reader};
use crate::language::{Attempt, MoveHint, Program, RawFault, RecordFlaw, Target};
use crate::rules::{Player, Rules, Size, State, Variant};
use crate::text::{Source, Span};

#[derive(Deserialize)]
struct QuestGame<'a> {
    id: Option<String>,
    /// `reversi`, with more letters for the other speeds and for a random start.
    gtype: Option<&'a str>,
    created: Option<String>,
    /// Black comes first.
    #[serde(default)]
    players: Vec<QuestPlayer>,
    position: QuestPosition<'a>,
}

#[derive(Deserialize)]
struct QuestPlayer {
    id: Option<String>,
    name: Option<String>,
    #[serde(rename = "oldR")]
    rating: Option<f64>,
}

#[derive(Deserialize)]
struct QuestPosition<'a> {
    size: Option<u8>,
    /// The moves of a random start.
    #[serde(rename = "startPos")]
    opening: Option<&'a str>,
    moves: Vec<QuestMove<'a>>,
}

#[derive(Deserialize)]
struct QuestMove<'a> {
    /// A square, or `-` for a pass.
    #[serde(rename = "m")]
    written: Option<&'a str>,
    /// How the game ended for the side to move, as in `LOSE:RESIGN`.
    #[serde(rename = "s")]
    status: Option<&'a str>,
    #[serde(rename = "t")]
    milliseconds: Option<f64>,
}

pub(crate) fn starts_like_quest(head: &[u8]) -> bool {
    let has = |key: &[u8]| memchr::memmem::find(head, key).is_some();
    let start = head.iter().find(|byte| !byte.is_ascii_whitespace() && **byte != b'[');
    start == Some(&b'{') && has(b"\"position\"") && has(b"\"moves\"") && (has(b"\"gtype\"") || has(b"\"m\""))
}

pub(crate) fn open() -> Opened {
    let (for_splitter, lists) = Sections::shared();
    Opened::new(ObjectSplitter::new(for_splitter), QuestReader { lists })
}

struct QuestReader {
    lists: Sections<()>,
}

impl Reader for QuestReader {
    fn read(&self, source: &Source, program: &mut Program) -> Result<(), RawFault> {
        let text = source.text.unwrap_or_default();
        let game: QuestGame = serde_json::from_str(text).map_err(|error| malformed(&error, text))?;
        if let Some(other) = game.gtype.filter(|kind| !kind.starts_with("reversi")) {
            return Err(RecordFlaw::NotOthello(other.to_owned()).at(Span::of(other, text)));
        }
        let side = game.position.size.unwrap_or(8);
        let rules = Rules::sized(Variant::Reversi, Size::square(side));
        program.reset(rules.ok_or_else(|| RecordFlaw::GgfSize(side.to_string()).at(Span::new(0, 1)))?);
        add_tags(&game, program);
        if let Some(opening) = game.position.opening {
            read_transcript(opening, text, program)?;
        }
        game.position.moves.iter().try_for_each(|entry| add_entry(entry, text, program))
    }

    fn finish(&self, _games: u64, _bytes: u64) -> Option<RawFault> {
        self.lists.is_open().then(|| RecordFlaw::OpenList.at(Span::default()))
    }
}

fn add_tags(game: &QuestGame, program: &mut Program) {
    let mut add = |name, value: Option<&String>| {
        if let Some(value) = value {
            program.add_tag(name, value, Span::default());
        }
    };
    for (player, [name, rating]) in game.players.iter().zip([["black", "blackelo"], ["white", "whiteelo"]]) {
        add(name, player.name.as_ref().or(player.id.as_ref()));
        add(rating, player.rating.map(|rating| format!("{rating:.0}")).as_ref());
    }
    add("date", game.created.as_ref());
    add("id", game.id.as_ref());
}

fn add_entry(entry: &QuestMove, text: &str, program: &mut Program) -> Result<(), RawFault> {
    program.has_comments |= entry.milliseconds.is_some();
    if let Some(written) = entry.written {
        let target = if written == "-" { Some(Target::Pass) } else { whole_move(written, program.rules) };
        let target = target.ok_or_else(|| not_a_move(written, text, MoveHint::Square))?;
        program.push_move(Attempt::bare(target), Span::of(written, text));
    }
    if let Some(status) = entry.status.filter(|status| status.starts_with("DRAW")) {
        program.tags.add("result", "1/2-1/2", Span::of(status, text));
    }
    if entry.written.is_none() && entry.status.is_none() && entry.milliseconds.is_none() {
        return Err(RecordFlaw::NotQuest("an entry of `moves` has no move `m` and no status `s`".to_owned())
            .at(Span::new(0, 1)));
    }
    // A game that was played out has `SCORE`, which the board shows too.
    if let Some(status) = entry.status
        && let Some((verdict @ ("WIN" | "LOSE"), cause)) = status.split_once(':')
        && program.tags.get("result").is_none()
        && let Some((_, end)) = plies_written(program, usize::MAX)
    {
        let winner = if (end.mover() == Player::X) == (verdict == "WIN") { "B" } else { "W" };
        let how = match cause {
            "RESIGN" => "R",
            "TIMEUP" | "TIMEOUT" => "T",
            _ => "F",
        };
        program.tags.add("result", &format!("{winner}+{how}"), Span::of(status, text));
    }
    Ok(())
}

fn malformed(error: &serde_json::Error, text: &str) -> RawFault {
    if error.is_eof() {
        return RecordFlaw::OpenGame.at(Span::of_character(text, 0));
    }
    let line_start: usize =
        text.split_inclusive('\n').take(error.line().saturating_sub(1)).map(str::len).sum();
    let at = text.floor_char_boundary(line_start + error.column().saturating_sub(1));
    let reason =
        error.to_string().replace(&format!(" at line {} column {}", error.line(), error.column()), "");
    RecordFlaw::NotQuest(reason).at(Span::of_character(text, at))
}
