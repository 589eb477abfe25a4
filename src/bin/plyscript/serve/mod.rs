//! The server of the board in a browser. `Page` in the library has its files and its answers, and this is only HTTP.

mod guard;
mod job;
mod routes;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::time::Duration;

use axum::serve::Listener;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use plyscript::Interpreter;

/// For a request's head, and again for its body.
const TIME_TO_SEND: Duration = Duration::from_secs(5);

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
        runtime.enable_all().thread_stack_size(Interpreter::STACK_BYTES);
        runtime.build()?.block_on(async {
            let mut listener = tokio::net::TcpListener::from_std(self.listener)?;
            let router = routes::router(self.address.port());
            // `axum::serve` has no way to limit the time for a head.
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(TIME_TO_SEND);
            loop {
                let (stream, _) = Listener::accept(&mut listener).await;
                tokio::spawn(
                    http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(router.clone())),
                );
            }
        })
    }
}
