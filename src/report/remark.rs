//! What a reader dropped or had to guess.

use super::{counted, quoted};
use crate::archive::Remarked;
use crate::program::Remark;

pub(crate) fn located_remark(Remarked { file, game, remark, count }: &Remarked) -> String {
    let place = game.map_or_else(|| file.clone(), |number| format!("{file}, game {number}"));
    let example = if *count == 1 { place.clone() } else { format!("such as {place}") };
    match remark {
        Remark::UnknownFile => {
            format!(
                "passed over {} of no known extension ({example}); to read one, name it",
                counted(*count, "file")
            )
        }
        Remark::NothingToCompare(tag) => {
            format!("left out {} with no {} to compare ({example})", counted(*count, "game"), quoted(tag))
        }
        _ => format!("{place}: {}", remark_text(remark)),
    }
}

pub(crate) fn remark_text(remark: &Remark) -> String {
    match remark {
        Remark::NoNames { players, events } => {
            let (files, tags) = match (players, events) {
                (true, true) => ("WTHOR.JOU or WTHOR.TRN", "players or event"),
                (true, false) => ("WTHOR.JOU", "players"),
                (false, _) => ("WTHOR.TRN", "event"),
            };
            format!("with no {files} beside it, its games name no {tags}")
        }
        Remark::IllegalBeforePosition => {
            "it has an illegal move before it could reach the position, so it is not selected".to_owned()
        }
        Remark::StaleNames(file) => {
            format!(
                "{file} was written for other games than these, so the names may be wrong; convert them again"
            )
        }
        Remark::OtherRules { given, used } => {
            format!("the file says that this is {used}, so it is not read as {given}")
        }
        Remark::UnknownRules { written, used } => {
            format!(
                "the rules {} are not among those that plyscript judges, so this is read as {used}",
                quoted(written)
            )
        }
        Remark::NoSuchRow { attribute, id } => {
            let result = if attribute == "rule" { "this is read as renju" } else { "the number is its name" };
            format!(
                "no table before the games has a readable row for {attribute} {}, so {result}",
                quoted(id)
            )
        }
        Remark::RepeatedTag(name) => {
            format!("the tag {} has more than one value, and the last is kept", quoted(name))
        }
        Remark::UncheckedResult(result) => {
            format!("the result {} is no score, margin or winner, so it is not checked", quoted(result))
        }
        Remark::UnreadableKomi(komi) => {
            format!(
                "the komi {} is not a number such as `4.5`, so the winner is named without it",
                quoted(komi)
            )
        }
        Remark::TitleLikeAMove(title) => {
            format!("{} is read as the title, but may be a mistyped move", quoted(title))
        }
        Remark::TitleLikeAScore(title) => {
            format!("{} is read as the title, and is not checked as a result", quoted(title))
        }
        Remark::UnknownProperty(name) => {
            format!("the property {} is not known, and is passed over", quoted(name))
        }
        Remark::GameInVariation => {
            "a variation has its own players or result, which only give its branch a title".to_owned()
        }
        Remark::TrailingText(text) => format!("{} follows the last move, and is passed over", quoted(text)),
        Remark::BoardAsTag(name) => {
            format!(
                "the boards in column {} are read as a tag; to start from them, call it `start`",
                quoted(name)
            )
        }
        Remark::NoRule => "it names no rule, so it is read as free-style gomoku; \
                           `--rules renju` or `--rules 'gomoku exact'` may give another answer"
            .to_owned(),
        Remark::NumberWithoutName { tag, number } => {
            format!("its {tag} has the number {number}, which is beyond the name file, so it has no name")
        }
        Remark::UnknownFile => "its extension is not known".to_owned(),
        Remark::NothingToCompare(tag) => format!("it has no {} to compare", quoted(tag)),
    }
}
