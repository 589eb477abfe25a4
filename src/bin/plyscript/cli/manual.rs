//! `plyscript completions` and `plyscript man`, both made from the definitions of the options.

use std::path::{Path, PathBuf};

use clap::{Args, CommandFactory};
use clap_complete::Shell;
use plyscript::wording::reason;
use plyscript::{Input, Interpreter, Status};

use super::{Arguments, CommandResult, Failure, console};

#[derive(Args)]
pub(super) struct Completions {
    /// The shell to complete in
    shell: Shell,
}

impl Completions {
    pub fn execute(self) -> CommandResult {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Arguments::command(), "plyscript", &mut script);
        console::print(&script);
        Ok(Status::Ok)
    }
}

#[derive(Args)]
pub(super) struct Man {
    /// Write a page for each command into this folder; without it, print the main page
    folder: Option<PathBuf>,
    /// Replace a page's file even if it holds something else
    #[arg(long)]
    force: bool,
}

impl Man {
    pub fn execute(self) -> CommandResult {
        match self.folder {
            Some(folder) => write_pages(&folder, self.force)?,
            None => console::print(&rendered(&clap_mangen::Man::new(Arguments::command()))),
        }
        Ok(Status::Ok)
    }
}

/// No page is written unless all of them may be.
fn write_pages(folder: &Path, force: bool) -> Result<(), Failure> {
    std::fs::create_dir_all(folder)
        .map_err(|error| Failure(format!("cannot write {}: {}", folder.display(), reason(&error))))?;
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    let interpreter = Interpreter::new();
    let mut pages = Vec::new();
    for command in program.get_subcommands().chain([&program]) {
        let page = clap_mangen::Man::new(command.clone());
        let file = interpreter.report_file(&Input::default(), &folder.join(page.get_filename()), force)?;
        pages.push((file, page));
    }
    for (file, page) in pages {
        file.write(&rendered(&page))?;
    }
    Ok(())
}

fn rendered(page: &clap_mangen::Man) -> Vec<u8> {
    let mut text = Vec::new();
    page.render(&mut text).expect("writing to memory cannot fail");
    text
}
