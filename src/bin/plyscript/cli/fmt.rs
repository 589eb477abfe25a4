//! `plyscript fmt`

use std::io;
use std::path::{Path, PathBuf};

use clap::Args;
use plyscript::wording::{counted, printable};
use plyscript::{Interpreter, Notice, Rewrite, Status};

use super::diff::diff;
use super::input::with_encoding;
use super::reporter::{FaultOptions, Reporter};
use super::{CommandResult, Failure, console, interrupt};

#[derive(Args)]
pub(super) struct Fmt {
    /// Scripts, folders of .game files, or - to format standard input to standard output
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Change nothing: show the diff, and exit with 1 if there is one
    #[arg(long)]
    check: bool,
    /// The encoding of scripts with no byte order mark, in which they are written back [default: UTF-8]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<String>,
    #[command(flatten)]
    faults: FaultOptions,
}

impl Fmt {
    pub fn execute(self) -> CommandResult {
        let interpreter = with_encoding(Interpreter::new(), self.encoding.as_deref())?;
        let mut files = 0;
        let mut untidy = 0;
        let mut invalid = 0;
        for file in self.paths.iter().flat_map(|path| Rewrite::scripts_at(path)) {
            files += 1;
            match file.map_err(Failure::from).and_then(|path| self.format(&interpreter, &path)) {
                Ok(Some(is_changed)) => untidy += u64::from(is_changed),
                Ok(None) => invalid += 1,
                Err(failure) => {
                    failure.show();
                    invalid += 1;
                }
            }
        }
        let done = if self.check { "to format" } else { "formatted" };
        let mut summary = format!("{}: {untidy} {done}", counted(files, "file"));
        if invalid > 0 {
            summary += &format!(", {invalid} left alone because of a fault");
        }
        console::note(&summary);
        Ok(match (invalid, untidy) {
            (1.., _) => Status::Invalid,
            (0, 1..) if self.check => Status::Failed,
            _ => Status::Ok,
        })
    }

    /// Whether the layout changes, or `None` after showing the faults of an invalid script.
    fn format(&self, interpreter: &Interpreter, path: &Path) -> Result<Option<bool>, Failure> {
        let is_piped = console::is_dash(path);
        let formatted =
            if is_piped { interpreter.formatted("-", io::stdin()) } else { interpreter.formatted_file(path) };
        let rewrite = match formatted {
            Ok(rewrite) => rewrite,
            Err(error) if error.faults().is_empty() => return Err(error.into()),
            Err(error) => {
                let reporter = Reporter::new(self.faults, None);
                for fault in error.faults() {
                    reporter.take(Notice::Fault(fault.clone()));
                }
                reporter.take(Notice::EndOfInput);
                return Ok(None);
            }
        };
        let name = rewrite.file();
        let before = rewrite.before();
        let after = rewrite.after();
        match (self.check, is_piped) {
            (false, true) => console::print_text(rewrite.bytes()),
            _ if before == after => {}
            (true, _) => console::print(diff(name, before, after, console::stdout_has_colour()).as_bytes()),
            (false, false) => {
                interrupt::watch();
                rewrite.save()?;
                console::note(&format!("formatted {}", printable(name)));
            }
        }
        Ok(Some(before != after))
    }
}
