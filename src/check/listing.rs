//! A line for each game and case, with or without its status.

use crate::archive::Tally;
use crate::formats::ReadGame;
use crate::game::{Fault, GameRun, Test, branch_path, excuse_text, game_name, status_name};
use crate::interpreter::Visit;
use crate::language::Program;
use crate::text::{Places, counted, printable, shortened};

fn test_line(game: &ReadGame, program: Option<&Program>, case: Option<u32>, places: &Places) -> String {
    let source = &game.source;
    let line = game.line_of(case, places).map_or_else(String::new, |line| format!(":{line}"));
    let mut name = game_name(source, program);
    if let Some(program) = program
        && case.is_some()
    {
        name += &format!(", case {}", branch_path(program, case));
    }
    printable(&format!("{}{line}: {name}", source.file)).into_owned()
}

impl Visit<'_, '_> {
    /// A line for the game and for each of its cases, as `--list` prints them, and the faults that keep it
    /// from being read. It is not run.
    pub fn listing(&self) -> (String, Vec<Fault>) {
        let game = self.game;
        let faults = game.program.err().map_or_else(Vec::new, |fault| Fault::all_in_game(game, fault));
        if game.is_unread_file() {
            return (String::new(), faults);
        }
        let places = Places::default();
        let mut lines = test_line(game, game.program.ok(), None, &places);
        if let Some(result) = game.program.ok().and_then(|program| program.tags.get("result")) {
            lines += &format!(": {}", printable(&shortened(result)));
        }
        lines.push('\n');
        for (case, _) in game.program.into_iter().flat_map(Program::cases) {
            lines += &test_line(game, game.program.ok(), Some(case), &places);
            lines.push('\n');
        }
        (lines, faults)
    }
}

impl GameRun<'_> {
    /// A line for the game and for each of its cases, with its status and any reason that it is known to fail.
    pub fn status_lines(&self) -> String {
        let line = |test: Test| {
            let status = if test.case.is_none() { self.outcome() } else { test.outcome() };
            let name = test_line(&self.game, self.program(), test.case, &self.trace.places);
            let excuse = test.excuse.map_or_else(String::new, |xfail| format!(" ({})", excuse_text(xfail)));
            format!("{:<10}{name}{excuse}\n", status_name(status))
        };
        self.tests().into_iter().map(line).collect()
    }
}

impl Tally {
    /// How many games and cases there are, for a run that has only listed them.
    pub fn listing_summary(&self) -> String {
        match self.cases.all {
            0 => counted(self.games, "game"),
            cases => format!("{}, {}", counted(self.games, "game"), counted(cases, "case")),
        }
    }
}
