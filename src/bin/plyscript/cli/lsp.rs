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
    /// Some editors add this too. The server ends anyway when its input does
    #[arg(long = "clientProcessId", value_name = "ID", hide = true)]
    client_process_id: Option<String>,
}

impl Lsp {
    pub fn execute(self) -> CommandResult {
        let was_shut_down = crate::lsp::serve(io::stdin(), io::BufWriter::new(io::stdout().lock()))
            .map_err(|error| Failure(format!("the language server stopped: {}", reason(&error))))?;
        Ok(if was_shut_down { Status::Ok } else { Status::Failed })
    }
}
