//! `plyscript completions` and `plyscript man`, both made from the definitions of the options.

use std::path::PathBuf;

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Arguments, CommandResult, console};
use crate::export::WriteFailure;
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
        console::print(&script, Status::Ok);
        Ok(Status::Ok)
    }
}

#[derive(Args)]
pub(super) struct Man {
    /// Write a page for each command into this folder; without it, print the main page
    folder: Option<PathBuf>,
}

impl Man {
    pub fn execute(self) -> CommandResult {
        match self.folder {
            Some(folder) => std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(Arguments::command(), &folder))
                .map_err(|error| WriteFailure::of(Some(&folder), error))?,
            None => {
                let mut page = Vec::new();
                let _ = clap_mangen::Man::new(Arguments::command()).render(&mut page);
                console::print(&page, Status::Ok);
            }
        }
        Ok(Status::Ok)
    }
}
