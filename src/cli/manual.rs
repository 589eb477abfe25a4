//! `plyscript completions` and `plyscript man`, both made from the definitions of the options.

use std::path::{Path, PathBuf};

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Arguments, CommandResult, console};
use crate::export::{Content, Gate, WriteFailure};
use crate::fault::Status;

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
            Some(folder) => write_pages(&folder, &Gate { is_forced: self.force, ..Gate::default() })?,
            None => {
                let mut page = Vec::new();
                let _ = clap_mangen::Man::new(Arguments::command()).render(&mut page);
                console::print(&page);
            }
        }
        Ok(Status::Ok)
    }
}

fn write_pages(folder: &Path, gate: &Gate) -> Result<(), WriteFailure> {
    std::fs::create_dir_all(folder).map_err(|error| WriteFailure::of(Some(folder), error))?;
    let mut program = Arguments::command().disable_help_subcommand(true);
    program.build();
    let mut pages = Vec::new();
    for command in program.get_subcommands().chain([&program]) {
        let page = clap_mangen::Man::new(command.clone());
        pages.push((gate.admit(&folder.join(page.get_filename()), Content::Report)?, page));
    }
    for (target, page) in pages {
        let mut file = target.open()?;
        page.render(&mut file).map_err(|error| WriteFailure::of(Some(target.path()), error))?;
        file.commit()?;
    }
    Ok(())
}
