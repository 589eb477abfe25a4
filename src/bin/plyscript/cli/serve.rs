//! `plyscript serve`

use clap::Args;
use plyscript::Status;
use plyscript::wording::reason;

use super::{CommandResult, Failure, console};
use crate::serve::Server;

#[derive(Args)]
pub(super) struct Serve {
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(short, long, default_value_t = 8064)]
    port: u16,
}

impl Serve {
    pub fn execute(self) -> CommandResult {
        let server = Server::bind(self.port).map_err(|error| {
            Failure(format!(
                "cannot listen on 127.0.0.1:{}: {}; --port N picks another",
                self.port,
                reason(&error)
            ))
        })?;
        console::print(format!("http://{}/\n", server.address).as_bytes());
        console::note("Open that address in a browser. Ctrl-C stops the server.");
        server.run().map_err(|error| Failure(format!("the server stopped: {}", reason(&error))))?;
        Ok(Status::Ok)
    }
}
