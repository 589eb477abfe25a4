//! The layout of `--help`. The commands are listed by use, although clap can give them only one heading,
//! and each command's help has its examples before its options.

use std::ffi::OsString;
use std::path::Path;

use clap::Command;
use clap::error::{ContextKind, ContextValue, ErrorKind};
use plyscript::wording::printable;

const GROUPS: [(&str, &[&str]); 5] = [
    ("Recorded games", &["run", "check", "convert", "stats", "review"]),
    ("Scenarios", &["test", "hunt", "fmt", "lsp"]),
    ("Puzzles", &["solve", "puzzle", "mine", "render"]),
    ("Playing", &["play", "serve"]),
    ("Setting up", &["completions", "man"]),
];

pub(super) fn grouped(program: Command) -> Command {
    let heading = *program.get_styles().get_header();
    let literal = *program.get_styles().get_literal();
    let line = |&name: &&str| {
        let command = program.find_subcommand(name).expect("the groups name commands");
        let about = match command.get_name() {
            own if own == name => command.get_about().unwrap_or_default().to_string(),
            own => format!("Run scenarios, on plyscript's rules or on your own program; the same as {own}"),
        };
        format!("  {literal}{name:<11}{literal:#}  {about}\n")
    };
    let groups = GROUPS.map(|(title, names)| {
        format!("{heading}{title}:{heading:#}\n{}\n", names.iter().map(line).collect::<String>())
    });
    let template = format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{}{heading}Options:{heading:#}\n{{options}}{{after-help}}",
        groups.concat()
    );
    program.help_template(template).mut_subcommands(with_examples_first)
}

/// The long description takes the place of the short one, because clap would otherwise spread each option
/// over several lines.
fn with_examples_first(command: Command) -> Command {
    let description = command.get_long_about().or(command.get_about()).cloned().unwrap_or_default();
    command
        .about(description)
        .long_about(None)
        .help_template("{about}\n\n{usage-heading} {usage}{after-help}\n\n{all-args}")
}

/// Someone who gives a file in place of a command is told the commands that read it.
pub(super) fn with_hint_for_a_file(mut error: clap::Error, words: &[OsString]) -> clap::Error {
    let file = words.get(1).map(Path::new).filter(|path| path.exists() || path.extension().is_some());
    if let (ErrorKind::InvalidSubcommand, Some(file)) = (error.kind(), file) {
        let file = file.to_string_lossy();
        let hint = format!(
            "a command comes first, as in `plyscript run {0}` or `plyscript check {0}`",
            printable(&file)
        );
        error.remove(ContextKind::SuggestedSubcommand);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![hint.into()]));
    }
    error
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_command_is_in_a_group() {
        for command in crate::cli::Arguments::command().get_subcommands() {
            assert!(GROUPS.iter().any(|(_, names)| names.contains(&command.get_name())), "{command}");
        }
    }
}
