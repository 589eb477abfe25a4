//! Files that cannot be read, and games that cannot be written.

use super::{Description, say};
use crate::fault::{FileFlaw, ReadError, Unfit, WthorFlaw};
use crate::formats::wthor::{GAME_BYTES, HEADER_BYTES};
use crate::program::BRANCH_DEPTH_LIMIT;
use crate::program::WrittenDate;
use crate::report::{counted, quoted, reason};
use crate::rules::Rules;

pub(crate) const NAME_THE_ENCODING: &str = "name the file's encoding with `--encoding LABEL`";
pub(super) const ENCODING_LABELS: &str =
    "Windows writes `windows-1252` in western Europe and America, `shift_jis` in Japan and `gbk` in China";

pub(super) fn describe_file(flaw: &FileFlaw) -> Description {
    match flaw {
        FileFlaw::Unreadable { error, is_rest: true } => {
            say(format!("cannot read the rest of this file: {}", read_error_text(error)))
        }
        FileFlaw::Unreadable { error, .. } => {
            say(format!("cannot read this file: {}", read_error_text(error)))
        }
        FileFlaw::UnreadableNames { file, error } => {
            say(format!("cannot read the name file {file}: {}", read_error_text(error)))
        }
        FileFlaw::EmptyFolder => say("this folder holds no game files")
            .advising("a folder is searched for known extensions; name any other file itself"),
        FileFlaw::NoGame => say("there is no game here"),
        FileFlaw::Undecodable(encoding) => {
            say(format!("these bytes are not {encoding}; {NAME_THE_ENCODING}")).advising(ENCODING_LABELS)
        }
        FileFlaw::UnmarkedUtf16 => say("this looks like UTF-16 with no byte order mark")
            .advising("save it as UTF-8, or give `--encoding utf-16le` or `utf-16be`"),
        FileFlaw::Binary => say("this is a binary file, and not a WTHOR archive")
            .advising("`--from FORMAT` overrides this guess"),
        FileFlaw::GameTooLong { limit } => {
            say(format!("this game has more than {} MiB of text, the limit for one game", limit >> 20))
        }
        FileFlaw::TooDeep => say(format!("branches nest more than {BRANCH_DEPTH_LIMIT} deep here")),
    }
}

pub(crate) fn read_error_text(error: &ReadError) -> String {
    match error {
        ReadError::System(error) => reason(error),
        ReadError::LinkLoop => "the link leads back to a folder above it".to_owned(),
        ReadError::NothingKnownInZip => "the zip file holds no file with a known extension".to_owned(),
        ReadError::RepeatedZipMember => {
            "the zip file has two members of one name; unpack it, and rename one of them".to_owned()
        }
        ReadError::ZipsTooDeep { limit } => format!("zip files lie more than {limit} deep here"),
        ReadError::InnerZipTooLarge { limit } => {
            format!("this packed zip file has more than {} MiB; unpack it first", limit >> 20)
        }
        ReadError::EndlessGame { game, limit } => {
            format!("game {game} has no end within {} MiB", limit >> 20)
        }
        ReadError::EndlessFiller { limit } => {
            format!("it goes on for more than {} MiB with no game", limit >> 20)
        }
    }
}

pub(super) fn describe_wthor(flaw: &WthorFlaw) -> Description {
    match flaw {
        WthorFlaw::ShortHeader => {
            say(format!("this file is too short for a WTHOR header, which has {HEADER_BYTES} bytes"))
        }
        WthorFlaw::TenByTen => say("10x10 WTHOR files are not supported"),
        WthorFlaw::Solitaire => say("WTHOR solitaire files are not supported"),
        WthorFlaw::NameFile => say("this is a WTHOR name file, which holds no games; give the .wtb file"),
        WthorFlaw::NotWthor => say("this is not a WTHOR archive: its header gives no 8x8 board"),
        WthorFlaw::CutGame { bytes } => {
            say(format!("the file is cut off: this game has {bytes} of its {GAME_BYTES} bytes"))
        }
        WthorFlaw::Gap(number) => say(format!("move {number} is a zero byte, yet more moves follow it")),
        WthorFlaw::WrongCount { promised, found } => say(format!(
            "{}: the header promises {}, and there are {found}",
            if found < promised { "the file is cut off" } else { "the header is wrong" },
            counted(*promised, "game")
        )),
    }
}

pub(super) fn describe_unfit(format: &str, unfit: &Unfit) -> Description {
    let only = |rules: &Rules, held: &str| format!("it is {rules}, and the format holds only {held}");
    let why = match unfit {
        Unfit::OtherRules { rules, assumed } => format!("it is {rules}, and would be read back as {assumed}"),
        Unfit::NotStandardReversi(rules) => only(rules, &Rules::REVERSI.to_string()),
        Unfit::NotSquareReversi(rules) => only(rules, "Reversi on a square board"),
        Unfit::NotReversi(rules) => only(rules, "Reversi"),
        Unfit::NotPlainReversiOrGomoku(rules) => {
            only(rules, "Reversi, gomoku and renju, with no option but `exact`")
        }
        Unfit::SetUp => "it starts from a set-up position".to_owned(),
        Unfit::EmptyBoard => "it starts from an empty board".to_owned(),
        Unfit::TwoDigitColumns => "its columns do not all have one digit".to_owned(),
        Unfit::NoMoves => "it has no moves".to_owned(),
        Unfit::ReadOnlyFormat => "it can only be read".to_owned(),
        Unfit::NoResult => "it is unfinished and has no result, and every game needs a score".to_owned(),
        Unfit::DecidedByKomi => "its komi decides who won, and the format has none".to_owned(),
        Unfit::OtherYear { date, year } => {
            format!("it is dated {}, and the archive holds the games of {year}", quoted(date))
        }
    };
    say(format!("{format} cannot hold this game: {why}")).advising(match unfit {
        Unfit::OtherRules { rules, .. } => {
            format!("give --rules \"{rules}\" now and when reading it, or use --to script")
        }
        Unfit::NoResult => {
            "give it a result, such as 34-30 or 1-0, or leave it out with --skip-invalid".to_owned()
        }
        Unfit::OtherYear { date, .. } if WrittenDate::read(date).is_none() => {
            "write its date with the whole year first, as in `2024-03-05`".to_owned()
        }
        Unfit::OtherYear { .. } => {
            "add it to the archive of its own year, or leave it out with --skip-invalid".to_owned()
        }
        _ => "a script holds any game: use --to script".to_owned(),
    })
}
