//! The `plyscript` program: the command line, the page's server and the language server.
//!
//! They parse what they are given, call the library, and print. This is a crate of its own, so the compiler
//! keeps them to what any other program could do with the library.

mod cli;
mod lsp;
mod serve;

use std::process::ExitCode;

use plyscript::Interpreter;

fn main() -> ExitCode {
    // Windows gives the main thread too little stack for a search.
    match std::thread::Builder::new().stack_size(Interpreter::STACK_BYTES).spawn(cli::execute) {
        Ok(thread) => thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(_) => cli::execute(),
    }
}
