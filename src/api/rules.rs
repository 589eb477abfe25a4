use std::str::FromStr;

use super::Fault;
use crate::formats::Format;
use crate::interpret::Replay;
use crate::rules::Rules;
use crate::runner::Game;
use crate::script::parse_rules;
use crate::source::Source;

/// Reads the words after `game`, such as `reversi 6` or `gomoku exact`.
impl FromStr for Rules {
    type Err = Fault;

    fn from_str(text: &str) -> Result<Rules, Fault> {
        parse_rules(text).map_err(|fault| {
            let replay = Replay { faults: vec![fault], ..Replay::new() };
            let source = Source::whole("rules", text);
            Fault::of_invalid(&Game { source, format: Some(Format::Script), program: None, replay: &replay })
        })
    }
}
