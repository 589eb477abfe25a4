//! The board in a browser: a page, and the one question that it asks. The server keeps no state.

mod answer;
mod guard;
mod routes;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};

use crate::archive::STACK_BYTES;

/// Questions beyond this many wait their turn, which bounds memory.
const MOST_SEARCHES: usize = 4;

pub(crate) struct Server {
    listener: TcpListener,
    pub address: SocketAddr,
}

impl Server {
    /// Port 0 takes any free one.
    pub fn bind(port: u16) -> io::Result<Server> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        Ok(Server { address: listener.local_addr()?, listener })
    }

    pub fn run(self) -> io::Result<()> {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        runtime.enable_all().max_blocking_threads(MOST_SEARCHES).thread_stack_size(STACK_BYTES);
        runtime.build()?.block_on(async {
            axum::serve(
                tokio::net::TcpListener::from_std(self.listener)?,
                routes::router(self.address.port()),
            )
            .await
        })
    }
}
