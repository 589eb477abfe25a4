//! The one thread that judges what needs search.

use std::io;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use plyscript::editor::Markers;
use plyscript::{Cancel, Interpreter};

use super::Event;

const CLAIM_TIME: Duration = Duration::from_secs(2);
const SEARCH_MEMORY: usize = 56 << 20;

pub(super) struct Searched {
    pub uri: String,
    pub text: Arc<str>,
    pub markers: Markers,
}

pub(super) struct Background(Sender<(String, Vec<Arc<str>>, Cancel)>);

impl Background {
    pub fn start(events: Sender<Event>) -> io::Result<Background> {
        let (sender, tasks) = channel::<(String, Vec<Arc<str>>, Cancel)>();
        std::thread::Builder::new().stack_size(Interpreter::STACK_BYTES).spawn(move || {
            let interpreter = Interpreter::new()
                .threads(NonZeroUsize::MIN)
                .memory(SEARCH_MEMORY)
                .time_limit(CLAIM_TIME)
                .skip_engine();
            for (uri, games, cancel) in tasks {
                let interpreter = interpreter.clone().cancelled_by(cancel.clone());
                for text in games.into_iter().take_while(|_| !cancel.is_cancelled()) {
                    let markers = Markers::searched(&text, &interpreter);
                    if !cancel.is_cancelled() {
                        let _ = events.send(Event::Searched(Searched { uri: uri.clone(), text, markers }));
                    }
                }
            }
        })?;
        Ok(Background(sender))
    }

    pub fn search(&self, uri: &str, games: Vec<Arc<str>>, cancel: Cancel) {
        // Without the thread there are still the other faults.
        let _ = self.0.send((uri.to_owned(), games, cancel));
    }
}
