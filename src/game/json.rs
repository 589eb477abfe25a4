//! The `--json` output: one object a line. docs/cli.md lists the fields.

use std::io;

use serde::{Serialize, Serializer};

use super::cases::status_name;
use super::{FaultReport, GameRun, Test};
use crate::interpret::{Repair, Slip, Trace};
use crate::language::{Audience, Evidence, Note, Problem, Program, RawFault, Status, UnmetClaim, Xfail};
use crate::rules::{Komi, Move, Outcome, Player, Position, Rules};
use crate::text::is_unsafe;

#[derive(Serialize)]
pub(crate) struct JsonGame<'a> {
    pub file: &'a str,
    pub game: u64,
    line: Option<u64>,
    pub status: &'static str,
    #[serde(flatten)]
    played: Option<Played<'a>>,
    pub faults: Vec<JsonFault<'a>>,
}

#[derive(Serialize)]
struct Played<'a> {
    title: Option<&'a str>,
    rules: String,
    #[serde(serialize_with = "tags_of")]
    tags: &'a Program,
    #[serde(serialize_with = "moves_of")]
    moves: &'a Trace,
    board: Vec<String>,
    turn: Option<&'static str>,
    winner: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    foul: Option<&'static str>,
    count: PerSide,
    score: Option<PerSide>,
    skipped: u32,
    cases: Vec<JsonCase<'a>>,
    known: Vec<JsonKnown<'a>>,
    notes: Vec<Note>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    labels: Vec<JsonLabel>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    remarks: Vec<String>,
}

#[derive(Serialize)]
struct JsonLabel {
    ply: usize,
    square: String,
    text: String,
}

#[derive(Serialize)]
struct JsonCase<'a> {
    title: Option<&'a str>,
    status: &'static str,
}

#[derive(Serialize)]
struct JsonKnown<'a> {
    #[serde(flatten)]
    fault: JsonFault<'a>,
    reason: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(rename_all = "UPPERCASE")]
struct PerSide {
    x: u32,
    o: u32,
}

#[derive(Serialize)]
pub(crate) struct JsonFault<'a> {
    pub code: &'static str,
    pub message: String,
    pub help: Option<String>,
    pub line: Option<u64>,
    pub column: Option<u64>,
    pub offset: u64,
    pub text: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub branches: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub repairs: Vec<JsonRepair>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ply: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    symmetry: Option<String>,
    #[serde(flatten)]
    engine: Option<JsonEngineMove>,
}

#[derive(Serialize)]
struct JsonEngineMove {
    engine_move: String,
    loss: Option<u32>,
}

#[derive(Serialize)]
pub(crate) struct JsonRepair {
    kind: &'static str,
    ply: usize,
    from: Option<String>,
    to: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_ply: Option<usize>,
    singled_out: bool,
}

impl From<Repair> for JsonRepair {
    fn from(Repair { slip, ply, from, to, is_singled_out, .. }: Repair) -> JsonRepair {
        let (kind, other_ply) = match slip {
            Slip::WrongSquare => ("wrong-square", None),
            Slip::LetterForOne => ("letter-for-one", None),
            Slip::Missing | Slip::Unwritten => ("missing", None),
            Slip::Doubled => ("doubled", None),
            Slip::Exchanged(later) => ("exchanged", Some(later)),
            Slip::Turned => ("turned", None),
            Slip::Transposed => ("transposed", None),
        };
        JsonRepair { kind, ply, from, to, other_ply, singled_out: is_singled_out }
    }
}

impl<'a> From<FaultReport<'a>> for JsonFault<'a> {
    fn from(FaultReport { run, fault, origin, repairs, description }: FaultReport<'a>) -> JsonFault<'a> {
        let source = run.game.source;
        JsonFault {
            code: fault.code().as_str(),
            help: description.help_text(),
            message: description.message,
            line: source.text.and(Some(origin.line)),
            column: source.text.and(Some(origin.column)),
            offset: origin.offset,
            text: source.text.and_then(|text| text.get(fault.span.range())),
            suggestion: fault.suggested_edit().map(|edit| edit.text),
            branches: run.program().map_or_else(Vec::new, |program| program.titles_around(fault.branch)),
            repairs: repairs.into_iter().map(JsonRepair::from).collect(),
            ply: fault.ply(),
            symmetry: fault.symmetry.map(|symmetry| symmetry.to_string()),
            engine: engine_move(fault),
        }
    }
}

impl<'a> JsonGame<'a> {
    pub fn of(run: &GameRun<'a>) -> JsonGame<'a> {
        let played = run.played().map(|(program, trace)| {
            let position = &trace.position;
            let case = |test: Test| JsonCase {
                title: program.titles_around(test.case).pop(),
                status: status_name(test.outcome()),
            };
            let known = |(fault, xfail): (_, &'a Xfail)| JsonKnown {
                fault: FaultReport::new(*run, fault, Audience::CommandLine).into(),
                reason: xfail.reason.as_deref(),
            };
            let notes = trace.notes(program);
            let labels = notes.iter().flat_map(|note| {
                note.labels.iter().map(|(square, text)| JsonLabel {
                    ply: note.ply,
                    square: program.rules.name(Move::Place(*square)).to_string(),
                    text: text.clone(),
                })
            });
            Played {
                labels: labels.collect(),
                title: program.title.as_deref(),
                rules: program.rules.to_string(),
                tags: program,
                moves: trace,
                board: position.rows().collect(),
                turn: position.turn().map(Player::letter),
                winner: winner_of(position, program.komi()),
                foul: position.foul().map(|(_, foul)| foul.as_str()),
                count: PerSide { x: position.count(Player::X), o: position.count(Player::O) },
                score: position.scores().map(|[x, o]| PerSide { x, o }),
                skipped: trace.skipped,
                cases: run.cases().map(case).collect(),
                known: run.known_failures().map(known).collect(),
                notes: notes.into_iter().filter(Note::has_words).collect(),
                remarks: program.remarks.iter().map(ToString::to_string).collect(),
            }
        });
        let source = run.game.source;
        let faults = FaultReport::all_of(*run, Audience::CommandLine).map(JsonFault::from).collect();
        JsonGame {
            file: source.file,
            game: source.number,
            line: run.line_of(None),
            status: status_name(run.outcome()),
            played,
            faults,
        }
    }

    pub fn add_remarks(&mut self, remarks: Vec<String>) {
        if let Some(played) = &mut self.played {
            played.remarks.extend(remarks);
        }
    }

    /// The object of a command that has a verdict and fields of its own.
    pub fn with(self, status: Option<Status>, more: Option<impl Serialize>) -> impl Serialize {
        #[derive(Serialize)]
        struct Both<'a, T> {
            #[serde(flatten)]
            game: JsonGame<'a>,
            #[serde(flatten)]
            more: Option<T>,
        }
        Both { game: JsonGame { status: status_name(status), ..self }, more }
    }
}

fn engine_move(fault: &RawFault) -> Option<JsonEngineMove> {
    let Problem::Claim(UnmetClaim { evidence: Evidence::Engine(evidence, _), position, .. }) =
        &*fault.problem
    else {
        return None;
    };
    let (played, loss) = evidence.move_and_loss()?;
    let rules = position.rules();
    Some(JsonEngineMove {
        engine_move: rules.name(played).to_string(),
        loss: loss.filter(|_| rules.has_score()),
    })
}

pub(crate) fn names(rules: Rules, moves: &[Move]) -> Vec<String> {
    moves.iter().map(|&played| rules.name(played).to_string()).collect()
}

fn tags_of<S: Serializer>(program: &&Program, out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(program.tags.iter().map(|tag| (tag.name, tag.value)))
}

fn moves_of<S: Serializer>(trace: &&Trace, out: S) -> Result<S::Ok, S::Error> {
    struct Shown<T>(T);
    impl<T: std::fmt::Display> Serialize for Shown<T> {
        fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
            out.collect_str(&self.0)
        }
    }
    out.collect_seq(trace.moves().map(|played| Shown(trace.position.rules().name(played))))
}

/// Adds `value` to `out` as one line of JSON, with every character escaped that a terminal would act on.
///
/// # Panics
/// If JSON cannot hold the value, which is never so for a type of this library.
pub fn write_json(out: &mut Vec<u8>, value: &impl Serialize) {
    let mut serializer = serde_json::Serializer::with_formatter(&mut *out, TerminalSafe);
    value.serialize(&mut serializer).expect("JSON can hold the value");
    out.push(b'\n');
}

/// JSON allows some characters raw that a terminal would act on.
struct TerminalSafe;

impl serde_json::ser::Formatter for TerminalSafe {
    fn write_string_fragment<W: ?Sized + io::Write>(
        &mut self,
        out: &mut W,
        fragment: &str,
    ) -> io::Result<()> {
        let mut written = 0;
        for (at, character) in fragment.char_indices().filter(|&(_, character)| is_unsafe(character)) {
            write!(out, "{}\\u{:04x}", &fragment[written..at], character as u32)?;
            written = at + character.len_utf8();
        }
        out.write_all(&fragment.as_bytes()[written..])
    }
}

pub(crate) fn winner_of(position: &Position, komi: Komi) -> Option<String> {
    komi.outcome(position).map(|outcome| match outcome {
        Outcome::Won(winner) => winner.to_string(),
        Outcome::Draw => "draw".to_owned(),
    })
}

impl Serialize for GameRun<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        JsonGame::of(self).serialize(out)
    }
}
