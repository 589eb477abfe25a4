//! What a hunt covered.

use super::coverage::FeatureKind;
use super::hunter::Totals;
use super::outcome::Ending;
use super::pin::Pinned;
use crate::rules::Rules;
use crate::text::{counted, grouped};

pub(super) fn hunt_summary(totals: &Totals, ending: &Ending) -> String {
    let mut lines = vec![verdict(totals, ending)];
    let counts = totals.coverage.counts();
    let mut add_list = |heading: &str, items: Vec<String>| {
        lines.extend((!items.is_empty()).then(|| format!("{heading}: {}", items.join(", "))));
    };
    let cases = |is_illegal: bool| {
        let wanted = counts.iter().filter(move |(kind, _)| kind.is_illegal() == is_illegal);
        wanted.map(|(&kind, &count)| format!("{} {}", kind_name(kind), grouped(count)))
    };
    add_list("cases that agreed", cases(false).rev().collect());
    add_list("illegal moves that were refused", cases(true).collect());
    let unshown = totals.coverage.unshown_kinds().into_iter().rev().map(|kind| kind_name(kind).to_owned());
    add_list("not compared, as the answers lack the `board`, `winner` or `turn` there", unshown.collect());
    for (heading, wanted) in [("also tried", true), ("declined", false)] {
        let variations = totals.variations.iter().filter(|&&(_, is_played)| is_played == wanted);
        let name = |(rules, _): &(Option<Rules>, bool)| {
            rules.map_or("set-up positions".to_owned(), |rules| rules.to_string())
        };
        add_list(heading, variations.map(name).collect());
    }
    if totals.passed_over > 0 {
        lines.push(format!(
            "{} showed only the kinds of bug that the file has already; fix those, and hunt again",
            counted(totals.passed_over, "answer")
        ));
    }
    if totals.withheld > 0 {
        lines.push(format!(
            "{} not sent, as the file shows that your program accepts such moves; fix that, and hunt again",
            match totals.withheld {
                1 => "1 illegal move was".to_owned(),
                many => format!("{} illegal moves were", grouped(many)),
            }
        ));
    }

    lines.join("\n")
}

fn verdict(totals: &Totals, ending: &Ending) -> String {
    let mut sent = counted(totals.games, "game");
    if totals.illegal_moves > 0 {
        sent += &format!(" and {}", counted(totals.illegal_moves, "illegal move"));
    }
    match ending {
        Ending::NothingFound if totals.passed_over + totals.withheld > 0 => {
            format!("no new disagreement in {sent}")
        }
        Ending::NothingFound => format!("no disagreement in {sent}, which is no proof"),
        Ending::NothingCompared => format!("no case of the rules could be compared in {sent}"),
        Ending::Found(Pinned { plies, earlier_games: 0, .. }) => {
            format!("a disagreement after {sent}, shortened to {}", counted(*plies as u64, "move"))
        }
        Ending::Found(Pinned { earlier_games, .. }) => format!(
            "a disagreement after {sent}, which needs {} before it; your program may keep state between games",
            counted(*earlier_games as u64, "game")
        ),
        Ending::NotReproducible(_) => format!(
            "a disagreement after {sent} is not reproducible in a fresh process, even with the games before it, \
             so there is no scenario"
        ),
        Ending::Untestable(_) if totals.games == 0 => "nothing was tested".to_owned(),
        Ending::TooManyKnownBreakdowns => {
            format!("stopped after {sent}, as a known bug keeps breaking your program")
        }
        Ending::Untestable(_) | Ending::Cancelled => format!("stopped after {sent}"),
    }
}

fn kind_name(kind: FeatureKind) -> &'static str {
    match kind {
        FeatureKind::WipeOut => "wipe-outs",
        FeatureKind::Draw => "draws",
        FeatureKind::LastCellWin => "wins on the last square",
        FeatureKind::EarlyEnd => "ends with empty squares",
        FeatureKind::PassesInARow => "passes in a row",
        FeatureKind::Pass => "passes",
        FeatureKind::FalseThree => "double threes that are no foul",
        FeatureKind::NearFoul => "other near fouls",
        FeatureKind::Foul => "fouls",
        FeatureKind::Overline => "overlines",
        FeatureKind::WinningLine => "winning lines",
        FeatureKind::Flip => "flips",
        FeatureKind::SetUp => "set-up positions",
        FeatureKind::Occupied => "on occupied squares",
        FeatureKind::NoFlips => "without flips",
        FeatureKind::FullColumn => "in full columns",
        FeatureKind::AfterTheEnd => "after the end",
        FeatureKind::UnforcedPass => "unforced passes",
        FeatureKind::OffBoard => "off the board",
        FeatureKind::Floating => "floating",
    }
}
