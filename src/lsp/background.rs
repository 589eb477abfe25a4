//! The one thread that judges what needs search.

use std::io;
use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use super::Event;
use super::findings::Findings;
use crate::archive::STACK_BYTES;
use crate::interpret::{RunContext, Settings};
use crate::search::{Cancel, Limits, Searcher};

const CLAIM_TIME: Duration = Duration::from_secs(2);
const SEARCH_MEMORY: usize = 56 << 20;

pub(super) struct Searched {
    pub uri: String,
    pub text: Arc<str>,
    pub findings: Findings,
}

pub(super) struct Background(Sender<(String, Vec<Arc<str>>, Cancel)>);

impl Background {
    pub fn start(events: Sender<Event>) -> io::Result<Background> {
        let (sender, tasks) = channel::<(String, Vec<Arc<str>>, Cancel)>();
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            let searcher = Searcher::new(SEARCH_MEMORY).with_spare_threads(0);
            for (uri, games, cancel) in tasks {
                let limits = Limits { time: Some(CLAIM_TIME), nodes: None, cancel };
                let context = RunContext {
                    settings: &Settings { skip_engine: true, limits, ..Settings::default() },
                    searcher: &searcher,
                };
                for text in games.into_iter().take_while(|_| !context.is_cancelled()) {
                    let findings = Findings::searched(&text, context);
                    if !context.is_cancelled() {
                        let _ = events.send(Event::Searched(Searched { uri: uri.clone(), text, findings }));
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
