//! `plyscript lsp`

use std::io;

use clap::Args;
use plyscript::Status;
use plyscript::wording::reason;

use super::{CommandResult, Failure};

#[derive(Args)]
pub(super) struct Lsp {
    /// Some editors add this. It changes nothing
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub fn execute(self) -> CommandResult {
        let was_shut_down = crate::lsp::serve(io::stdin(), io::BufWriter::new(io::stdout().lock()))
            .map_err(|error| Failure(format!("the language server stopped: {}", reason(&error))))?;
        Ok(if was_shut_down { Status::Ok } else { Status::Failed })
    }
}
