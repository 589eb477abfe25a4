//! `plyscript render`

use std::path::{Path, PathBuf};

use clap::{Args, ValueEnum, ValueHint};
use plyscript::wording::printable;
use plyscript::{
    DiagramOptions, GameReport, Goal, Interpreter, PuzzleSet, Replay, ReplayPage, SetEntry, SetOptions,
    Status, Visit,
};

use super::game_loop::{GameLoop, Printout};
use super::input::{InputOptions, refusal};
use super::reporter::{FaultOptions, Reporter};
use super::{CommandResult, Failure, console, interrupt};

#[derive(Args)]
pub(super) struct Render {
    /// The file to write: NAME.svg or NAME.html [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    output: Option<PathBuf>,
    /// Replace the file even if it is an input or holds something else
    #[arg(long)]
    force: bool,
    /// Draw an svg diagram or an html replay, if the file's name does not say [default: svg]
    #[arg(long, value_name = "KIND", ignore_case = true)]
    to: Option<Kind>,
    /// Number the pieces of a diagram in the order they were played
    #[arg(long)]
    numbers: bool,
    /// Show each Reversi disc in the colour it was played in, as a printed record does
    #[arg(long)]
    as_played: bool,
    /// Mark the legal moves in a diagram
    #[arg(long)]
    legal: bool,
    /// Mark Black's fouls in a puzzle too
    #[arg(long)]
    fouls: bool,
    /// Draw the bare board, with no title or caption
    #[arg(long)]
    no_caption: bool,
    /// Draw in black and white, for print
    #[arg(long)]
    mono: bool,
    #[command(flatten)]
    set: SetArguments,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    faults: FaultOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    Svg,
    Html,
}

#[derive(Args)]
#[command(next_help_heading = "Sets of games")]
struct SetArguments {
    /// Lay any number of games out to print, with the solutions on a later page
    #[arg(long, group = "set")]
    sheet: bool,
    /// Write a page on which a reader tries each puzzle
    #[arg(long, group = "set")]
    puzzle: bool,
    /// The heading of a page of many games [default: their event, Puzzles or Diagrams]
    #[arg(long)]
    title: Option<String>,
    /// What each puzzle's move must achieve, as for `puzzle`
    #[arg(long, requires = "set", value_parser = |text: &str| text.parse::<Goal>().map_err(refusal))]
    goal: Option<Goal>,
    /// Do not ask whether a legal game reaches each position
    #[arg(long, requires = "set")]
    composed: bool,
}

impl Render {
    pub fn execute(self) -> CommandResult {
        let output = console::file_named(&self.output);
        let is_set = self.set.sheet || self.set.puzzle;
        let kind = match (self.to, output) {
            (Some(kind), _) => kind,
            (None, Some(path)) if is_set => kind_of_file(path).map_err(|_| only_html())?,
            (None, Some(path)) => kind_of_file(path)?,
            (None, None) if is_set => Kind::Html,
            (None, None) => Kind::Svg,
        };
        if kind == Kind::Html
            && !self.set.sheet
            && (self.numbers || self.as_played || self.legal || self.no_caption)
        {
            return Err(Failure(
                "--numbers, --as-played, --legal and --no-caption are for SVG diagrams and sheets".to_owned(),
            ));
        } else if kind == Kind::Svg && is_set {
            return Err(only_html());
        } else if kind == Kind::Svg && self.set.title.is_some() {
            return Err(Failure("--title is for HTML; a diagram has its game's title".to_owned()));
        }
        let mut options = DiagramOptions::default();
        options.numbers = self.numbers;
        options.legal_moves = self.legal;
        options.as_played = self.as_played;
        options.mono = self.mono;
        options.fouls = self.fouls;
        options.no_caption = self.no_caption;

        let games = self.input.game_loop(self.faults, Interpreter::ignore_claims)?;
        let admit =
            if kind == Kind::Html && !is_set { Interpreter::page_file } else { Interpreter::report_file };
        let file =
            output.map(|path| admit(&games.interpreter, &games.input, path, self.force)).transpose()?;
        if file.is_some() {
            console::expect_to_write_files();
        }
        let (picture, status) = if is_set {
            self.set.publish(games, options)?
        } else if kind == Kind::Html {
            self.replays(games)?
        } else {
            let game = games.only_game()?;
            (drawable(&game).map(|replay| replay.svg(options)), game.status())
        };
        match (picture, file) {
            (None, _) => {}
            (Some(picture), None) => console::print(picture.as_bytes()),
            (Some(picture), Some(file)) => {
                file.write_result(picture.as_bytes(), status, |notice| {
                    Reporter::new(self.faults, None).take(notice)
                })?;
            }
        }
        Ok(status)
    }

    /// No page if no game is valid.
    fn replays(&self, games: GameLoop) -> Result<(Option<String>, Status), Failure> {
        let mut page = if self.mono { ReplayPage::in_mono() } else { ReplayPage::default() };
        let tally =
            games.each_report(|game| Ok(drawable(&game).map_or(Ok(()), |replay| page.add(replay))?))?;
        if tally.games > 1 {
            console::note(&tally.to_string());
        }
        Ok((page.html(self.set.title.as_deref()), tally.status()))
    }
}

impl SetArguments {
    /// No page if no game is fit for it.
    fn publish(
        &self,
        games: GameLoop,
        diagrams: DiagramOptions,
    ) -> Result<(Option<String>, Status), Failure> {
        let mut options = SetOptions::default();
        options.to_try = self.puzzle;
        options.goal = self.goal;
        options.composed = self.composed;
        let work = |visit: &mut Visit, printout: &mut Printout<Vec<Option<SetEntry>>>| {
            let interpreter = visit.interpreter();
            let report = visit.report().judged_by(|replay| interpreter.set_entry(replay, &options));
            let status = printout.show_faults_of(&report);
            printout.extra.push(report.into_finding());
            status
        };
        let mut set = PuzzleSet::new(options);
        interrupt::cancel_with(games.interpreter.canceller(), interrupt::TIME_TO_REPORT);
        let tally = games.run(work, |entries| {
            for entry in entries {
                set.add(entry);
            }
            Ok(())
        });
        interrupt::end_if_interrupted();
        let tally = tally?;
        for remark in set.remarks() {
            console::note(&format!("note: {}", printable(remark)));
        }
        console::note(&set.to_string());
        Ok((set.html(self.title.as_deref(), diagrams), tally.status()))
    }
}

/// Nothing is drawn of an invalid game.
fn drawable(game: &GameReport) -> Option<&Replay> {
    let replay = game.replay()?;
    if !game.is_played_legally() {
        console::note(match game.status() {
            Status::Undecided => "the game is drawn as far as it was played",
            _ => "the game is drawn as far as the illegal move",
        });
    }
    Some(replay)
}

fn only_html() -> Failure {
    Failure(
        "--sheet and --puzzle write HTML: end the name in .html; a browser can print it as a PDF".to_owned(),
    )
}

fn kind_of_file(path: &Path) -> Result<Kind, Failure> {
    match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("svg") => Ok(Kind::Svg),
        Some("html" | "htm") => Ok(Kind::Html),
        _ => Err(Failure(format!(
            "cannot tell what to draw in {}: end its name in .svg or .html, or give --to",
            path.display()
        ))),
    }
}
