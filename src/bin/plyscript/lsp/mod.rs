//! The language server. `plyscript::editor` has the answers, and this is the protocol around them.
//!
//! Each game of a file is judged alone, and only when its text has changed.

mod actions;
mod background;
mod client;
mod document;
mod outline;
mod positions;
mod server;
mod tokens;
mod transport;

use std::io::{self, BufReader, Read, Write};
use std::sync::mpsc::channel;
use std::thread;

use self::background::{Background, Searched};
use self::server::Server;
use self::transport::{Message, Refusal};

enum Event {
    Received(Result<Message, Refusal>),
    Searched(Searched),
    HungUp,
}

/// Serves one editor. Returns whether that ended it in good order.
pub(crate) fn serve(input: impl Read + Send + 'static, output: impl Write) -> io::Result<bool> {
    let (sender, events) = channel();
    let mut server = Server::new(output, Background::start(sender.clone())?);
    thread::spawn(move || {
        let mut input = BufReader::new(input);
        let messages = std::iter::from_fn(|| transport::read(&mut input).ok()).map(Event::Received);
        let _ = messages.chain([Event::HungUp]).try_for_each(|event| sender.send(event));
    });
    // Edits that have queued up are judged together.
    while let Ok(first) = events.recv() {
        for event in std::iter::once(first).chain(events.try_iter()) {
            match event {
                Event::Received(Ok(message)) if message.method.as_deref() == Some("exit") => {
                    return Ok(server.is_shut_down());
                }
                Event::Received(message) => server.receive(message)?,
                Event::Searched(searched) => server.take(searched),
                Event::HungUp => return Ok(server.is_shut_down()),
            }
        }
        server.publish()?;
    }
    Ok(false)
}
