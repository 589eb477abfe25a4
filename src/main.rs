//! The `plyscript` program.

fn main() -> std::process::ExitCode {
    plyscript::cli::main()
}
