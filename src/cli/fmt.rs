//! `plyscript fmt`

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use clap::Args;

use super::diff::diff;
use super::replace::replace;
use super::session::{FaultOptions, Page, Session};
use super::{Failure, Outcome, console};
use crate::fault::{Status, counted, reason};
use crate::formats::Format;
use crate::report::{describe, printable};
use crate::runner::{Game, Plan};
use crate::script::laid_out;
use crate::source::{Editable, Input, decode, encode_like, files_in};

#[derive(Args)]
pub(super) struct Fmt {
    /// Scripts, folders of .game files, or - to format standard input to standard output
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Change nothing: show the diff, and exit with 1 if there is one
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    faults: FaultOptions,
}

enum Verdict {
    Tidy,
    Untidy,
    Invalid,
}

impl Fmt {
    pub fn execute(self) -> Outcome {
        let (mut files, mut untidy, mut invalid) = (0, 0, 0);
        for file in self.paths.iter().flat_map(|path| scripts_at(path)) {
            files += 1;
            match file.and_then(|path| self.format(&path)) {
                Ok(Verdict::Tidy) => {}
                Ok(Verdict::Untidy) => untidy += 1,
                Ok(Verdict::Invalid) => invalid += 1,
                Err(failure) => {
                    failure.show();
                    invalid += 1;
                }
            }
        }
        let done = if self.check { "to format" } else { "formatted" };
        let mut summary = format!("{}: {untidy} {done}", counted(files, "file"));
        summary.extend((invalid > 0).then(|| format!(", {invalid} left alone because of a fault")));
        console::note(&summary);
        Ok(match (invalid, untidy) {
            (1.., _) => Status::Invalid,
            (0, 1..) if self.check => Status::Failed,
            _ => Status::Ok,
        })
    }

    fn format(&self, path: &Path) -> Result<Verdict, Failure> {
        let (name, is_piped) = (path.display().to_string(), path.as_os_str() == "-");
        let refuse = |why: &str| Failure(format!("cannot format {name}: {why}"));
        let is_packed = name.to_ascii_lowercase().ends_with(".gz");
        if is_packed || Format::of_file(&name).is_some_and(|format| format != Format::Script) {
            return Err(refuse("it is not a plain script"));
        }
        let mut bytes = Vec::new();
        let read = if is_piped {
            io::stdin().read_to_end(&mut bytes)
        } else {
            std::fs::File::open(path).and_then(|mut file| file.read_to_end(&mut bytes))
        };
        read.map_err(|error| refuse(&reason(&error)))?;
        let file = Editable::of(&bytes).ok_or_else(|| refuse("it is not valid UTF-16"))?;
        let input = Input::Bytes { name: name.clone(), bytes, format: Some(Format::Script) };
        let Some(old) = self.valid_text(input)? else { return Ok(Verdict::Invalid) };
        let new = laid_out(&old).map_err(|fault| refuse(&describe(&fault, None).message))?;
        // Where the games differ in encoding, only UTF-8 holds them all.
        let is_mixed = old != decode(&file.body);
        let body = if is_mixed { new.as_bytes().into() } else { encode_like(&new, &file.body) };
        let written = file.with_body(&body);
        match (self.check, is_piped) {
            (false, true) => console::print_text(&written),
            _ if new == old => {}
            (true, _) => {
                let colour = console::has_colour(&io::stdout());
                console::print(diff(&name, &old, &new, colour).as_bytes(), Status::Failed);
            }
            (false, false) => {
                replace(path, &written)?;
                console::note(&format!("formatted {}", printable(&name)));
            }
        }
        Ok(if new == old { Verdict::Tidy } else { Verdict::Untidy })
    }

    /// The script, with each game decoded as a run decodes it. If a game is invalid, shows why instead.
    fn valid_text(&self, input: Input) -> Result<Option<String>, Failure> {
        let mut plan = Plan::of(input);
        plan.only_read();
        let session = Session::new(plan, self.faults);
        let work = |game: &Game, page: &mut Page<String>| {
            page.extra.extend(game.source.text);
            if game.program.is_some() { session.count_as_ok(game, page) } else { session.finish(game, page) }
        };
        let mut text = String::new();
        let tally = session.run(work, |games| {
            text += &games;
            Ok(())
        })?;
        Ok((tally.invalid == 0).then_some(text))
    }
}

fn scripts_at(path: &Path) -> Vec<Result<PathBuf, Failure>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let unreadable =
        |(path, error): (PathBuf, _)| Failure(format!("cannot read {}: {}", path.display(), reason(&error)));
    let is_script = |name: &str| name.to_ascii_lowercase().ends_with(".game");
    let files: Vec<_> = files_in(path, is_script).map(|file| file.map_err(unreadable)).collect();
    if files.is_empty() {
        vec![Err(Failure(format!("{} holds no .game file", path.display())))]
    } else {
        files
    }
}
