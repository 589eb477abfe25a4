//! A child process that can neither block us nor fill our memory, whatever it does.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::rules::Size;

const LONGEST_COMPLAINT: u64 = 4096;
/// Every position of a game on the largest board, with its legal moves, is a third of this.
const LONGEST_LINE: u64 = 8 << 20;
const LAST_WORDS_KEPT: usize = 5;
/// How long a process is given to end by itself.
const GRACE: Duration = Duration::from_millis(500);

/// The process groups that an interrupt must stop: the terminal's own signal does not reach them.
static RUNNING: Mutex<Vec<u32>> = Mutex::new(Vec::new());

/// How a protocol's session starts and ends, and how its lines do.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Framing {
    pub greeting: Option<&'static str>,
    pub farewell: Option<&'static str>,
    /// It is sent CRLF, and may answer with CR alone.
    pub uses_returns: bool,
}

impl Framing {
    pub const PLAIN: Framing = Framing { greeting: None, farewell: None, uses_returns: false };
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum History {
    Fresh,
    /// It has a game on a board of this size.
    Started(Size),
    /// It cannot be given another game.
    Spent,
}

#[derive(Debug)]
pub(super) struct Process {
    child: Child,
    pub framing: Framing,
    /// What a protocol needs to know of the earlier dialogues.
    pub history: History,
    input: Sender<String>,
    output: Receiver<String>,
    last_words: Arc<Mutex<VecDeque<String>>>,
}

impl Process {
    pub fn start(words: &[String], framing: Framing) -> io::Result<Process> {
        let (program, arguments) =
            words.split_first().ok_or_else(|| io::Error::other("the command is empty"))?;
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // In a group of its own, a wrapper script is stopped together with what it started.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut running = locked(&RUNNING);
        let mut child = command.spawn()?;
        running.push(child.id());
        drop(running);
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut stdin, stdout), stderr) = pipes.ok_or_else(|| io::Error::other("it has no pipes"))?;
        let (input, to_write) = channel::<String>();
        let (read, output) = sync_channel(2);
        let stdout: Box<dyn Read + Send> =
            if framing.uses_returns { Box::new(ReturnsAsLineEnds(stdout)) } else { Box::new(stdout) };
        let last_words = Arc::new(Mutex::new(VecDeque::new()));
        let kept = Arc::clone(&last_words);
        thread::spawn(move || to_write.iter().try_for_each(|line| stdin.write_all(line.as_bytes())));
        thread::spawn(move || lines(stdout, LONGEST_LINE).try_for_each(|line| read.send(line)));
        thread::spawn(move || {
            for line in lines(stderr, LONGEST_COMPLAINT) {
                let mut kept = locked(&kept);
                if kept.len() == LAST_WORDS_KEPT {
                    kept.pop_front();
                }
                kept.push_back(line);
            }
        });
        let process = Process { child, framing, history: History::Fresh, input, output, last_words };
        if let Some(line) = framing.greeting {
            process.write_line(line);
        }
        Ok(process)
    }

    /// A process that has gone shows it by not answering.
    pub fn write_line(&self, line: &str) {
        let _ = self.input.send([line, if self.framing.uses_returns { "\r\n" } else { "\n" }].concat());
    }

    pub fn read_line(&self, deadline: Option<Instant>) -> Result<String, RecvTimeoutError> {
        match deadline.map(|deadline| deadline.checked_duration_since(Instant::now())) {
            Some(left) => self.output.recv_timeout(left.ok_or(RecvTimeoutError::Timeout)?),
            None => Ok(self.output.recv()?),
        }
    }

    /// The last lines of its standard error.
    pub fn last_words(&self) -> Vec<String> {
        locked(&self.last_words).iter().cloned().collect()
    }

    pub fn wait_briefly(&mut self) -> Option<ExitStatus> {
        let started = Instant::now();
        while started.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(2));
            if let Some(status) = self.child.try_wait().ok()? {
                return Some(status);
            }
        }
        None
    }

    /// Asks it to end, and stops it if it does not.
    pub fn end(&mut self) {
        if let Some(line) = self.framing.farewell {
            self.write_line(line);
        }
        // This closes its standard input.
        self.input = channel().0;
        self.wait_briefly();
        self.kill();
        let _ = self.child.wait();
    }

    pub fn kill(&mut self) {
        let mut running = locked(&RUNNING);
        if let Some(index) = running.iter().position(|&id| id == self.child.id()) {
            kill_group(running.swap_remove(index));
        }
        let _ = self.child.kill();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// For a program that is about to exit without dropping its engines. While the result lives, no more start.
pub(crate) fn stop_all() -> impl Sized {
    let mut running = locked(&RUNNING);
    running.drain(..).for_each(kill_group);
    running
}

#[cfg(unix)]
fn kill_group(id: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = i32::try_from(id).ok().and_then(Pid::from_raw) {
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill_group(_: u32) {}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn lines(pipe: impl Read, longest: u64) -> impl Iterator<Item = String> {
    let mut pipe = BufReader::new(pipe);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        pipe.by_ref().take(longest).read_until(b'\n', &mut line).ok().filter(|&length| length > 0)?;
        Some(String::from_utf8_lossy(&line).trim().to_owned())
    })
}

struct ReturnsAsLineEnds<R>(R);

impl<R: Read> Read for ReturnsAsLineEnds<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        buffer[..length].iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        Ok(length)
    }
}
