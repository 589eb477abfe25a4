//! The script that shows a bug, and the file that it is added to.

use std::fs;
use std::path::Path;

use super::symptom::Symptom;
use crate::archive::Input;
use crate::engine::Trial;
use crate::formats::{Content, Format, has_extension, is_packed};
use crate::game::Game;
use crate::interpreter::{Error, ErrorKind, Interpreter, OutputFile, Script};
use crate::language::script::scanner;
use crate::language::{BranchKind, Claim, Program};
use crate::rules::Komi;
use crate::text::{Editable, Span};

/// Games that send the `earlier` trials and then `trial`, and pin where that leads. Only the lines of one game
/// are sure to reach one process in order, so there is a second game only where the board changes.
pub(super) fn scenario_of(earlier: &[Trial], trial: &Trial, symptom: Option<Symptom>) -> Vec<Game> {
    let trials: Vec<&Trial> = earlier.iter().chain([trial]).collect();
    let groups: Vec<_> = trials.chunk_by(|one, other| one.start.rules() == other.start.rules()).collect();
    let game = |(index, group): (usize, &&[&Trial])| {
        let (&last, before) = group.split_last().expect("a group is never empty");
        let is_last = index + 1 == groups.len();
        let title = match symptom {
            _ if !is_last => {
                "Found by hunt: the next game needs this one before it, so run them with --jobs 1".to_owned()
            }
            Some(symptom) => format!("Found by hunt: {symptom}"),
            None => "Found by hunt".to_owned(),
        };
        let mut program = Program { title: Some(title), ..Program::new(last.start.rules()) };
        program.set_up(last.start, Span::default());
        for (number, line) in (1..).zip(before) {
            let branch = program.open_branch(Some(format!("earlier game {number}")), Span::default());
            if line.start != last.start {
                program.branches[branch].kind = BranchKind::Case;
                program.branches[branch].setup = Some(Box::new((line.start, Span::default())));
            }
            program.play_all(line.moves.iter().copied());
            claim_illegal_move(&mut program, line);
            program.close_branch(branch);
        }
        program.play_all(last.moves.iter().copied());
        program.pin_end(&last.end(), Komi::default());
        claim_illegal_move(&mut program, last);
        Game::built("scenario", program, None)
    };
    groups.iter().enumerate().map(game).collect()
}

fn claim_illegal_move(program: &mut Program, trial: &Trial) {
    if let Some((target, reason)) = trial.illegal {
        program.expect(Claim::Illegal { by: None, targets: vec![target], reason: Some(reason) });
    }
}

/// A file that a hunt's scenario may be written to, or added to.
#[derive(derive_more::Debug)]
pub struct ScenarioFile {
    file: OutputFile,
    /// The script that it holds already.
    #[debug(skip)]
    old: Option<Editable>,
    games: Vec<Game>,
}

impl Interpreter {
    /// Decides, before a hunt, whether its scenario may go to `path`. A script that is there is added to.
    ///
    /// # Errors
    /// If it cannot be written. Unless `force` is set, also if it holds anything but a valid script.
    pub fn scenario_file(&self, path: &Path, force: bool) -> Result<ScenarioFile, Error> {
        let name = path.to_string_lossy();
        let is_named_as_script = Format::of_file(&name).is_none_or(|format| format == Format::Script);
        let may_be_script = path.is_file() && is_named_as_script && !is_packed(path);
        let bytes = if may_be_script { fs::read(path).unwrap_or_default() } else { Vec::new() };
        let old = Editable::of(&bytes, None).ok().filter(|old| !old.text.is_empty());
        let games = old.as_ref().map(|old| {
            match old.text.lines().all(|line| line.trim().is_empty() || scanner::is_comment_line(line)) {
                true => Ok(Vec::new()),
                false => Script::from_bytes(&name, old.text.as_bytes(), Format::Script)
                    .map(|script| script.games().to_vec()),
            }
        });
        let admit = |content| self.output_file(&Input::default(), path, content, force);
        match games {
            Some(Ok(games)) => Ok(ScenarioFile { file: admit(Content::Edit(&bytes))?, old, games }),
            Some(Err(fault)) if !force && has_extension(path, "game") => {
                let message = format!(
                    "cannot add to {name}, as it has an invalid game; fix that, or replace it with --force"
                );
                Err(Error::new(ErrorKind::Refused, message).because_of(vec![fault]))
            }
            _ => Ok(ScenarioFile { file: admit(Content::Scenario)?, old: None, games: Vec::new() }),
        }
    }
}

impl ScenarioFile {
    /// Where it is.
    pub fn path(&self) -> &Path {
        self.file.path()
    }

    /// The games that it holds already, for [`HuntOptions::known`](crate::HuntOptions::known).
    pub fn games(&self) -> &[Game] {
        &self.games
    }

    /// Writes the file with `scenario` at its end, in its own encoding and kind of line end.
    ///
    /// # Errors
    /// If the system refuses, or the file has changed since it was read.
    pub fn add(&self, scenario: &str) -> Result<(), Error> {
        let Some(old) = &self.old else { return self.file.write(scenario.as_bytes()) };
        let gap = if old.text.ends_with(['\n', '\r']) { "\n" } else { "\n\n" };
        let line_end = if old.text.contains("\r\n") { "\r\n" } else { "\n" };
        let text = old.text.clone() + &[gap, scenario].concat().replace('\n', line_end);
        self.file.write(&old.with_text(&text).expect("a byte order mark names an encoding of all Unicode"))
    }
}
