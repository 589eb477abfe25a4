//! The command line. Each command has a file with its options, which turns them into library calls and
//! their results into output. `input` has the options that they share, and `game_loop` prints game after game.

mod check;
mod console;
mod convert;
mod game_loop;

mod diff;
mod fmt;
mod help;
mod hunt;
mod input;
mod interrupt;
mod lsp;
mod manual;
mod mine;
mod place;
mod play;
mod progress;

mod puzzle;
mod render;
mod reporter;
mod review;
mod run;
mod selection;
mod serve;
mod solutions;
mod solve;
mod stats;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use plyscript::wording::printable;
use plyscript::{Error, Fault, Status};

const AFTER_HELP: &str = "\
Example:
  plyscript run -e 'game reversi 8; X 2,3; O 2,2; expect turn X'

Exit codes:
  0  everything held
  1  an illegal move, a failed claim, a wrong recorded result, a disagreement or an unsound puzzle
  2  bad usage, an unreadable or invalid game, nothing selected, a refusal to write, or no answer
  3  nothing failed, but something is undecided

`plyscript COMMAND --help` has examples and every option. In the manual, start with docs/guide.md.";

/// Replay, check and solve board games: Reversi, tic-tac-toe, gomoku, renju and Connect Four.
#[derive(Parser)]
#[command(name = "plyscript", version, after_help = AFTER_HELP, max_term_width = 110)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Replay games, and print each final board, score and result
    ///
    /// A game may come from a script, from a file of recorded games in any format, or from -e. Every move,
    /// claim and recorded result is checked on the way.
    #[command(after_help = "Examples:
  plyscript run games/examples/shortest.game
  plyscript run -e 'game reversi; f5 d6 c3' --steps
  plyscript run WTH_2005.wtb --game 7 --ply 20")]
    Run(run::Run),
    /// Check archives and run scenarios, and print only faults and a summary
    ///
    /// A fault is an illegal move, a claim that does not hold, a wrong recorded result, or text that cannot
    /// be read. With --against, every position is also compared with your own implementation of the rules.
    #[command(visible_alias = "test")]
    #[command(after_help = "Examples:
  plyscript check archive/ --expect over
  plyscript test scenarios/ --junit report.xml
  plyscript test scenarios/ --update
  plyscript test scenarios/ --against 'python3 adapter.py'
  plyscript test scenarios/ --engine './my-engine --gtp'
  plyscript test ffo.obf --engine 'edax -nboard' --protocol nboard --expect 'engine best'")]
    Check(check::Check),
    /// Count results by reply, opening, player or tag, or as a tree of openings
    ///
    /// Without --by, there is a row for each move that was played from the --through position, or else from
    /// the start. Score and margin are X's, or with --player that player's.
    #[command(after_help = "Examples:
  plyscript stats archive/ --through 'f5 d6 c3 d3 c4'
  plyscript stats archive/ --player 'Ada Roe' --colour white --depth 10 -o roe.html
  plyscript stats club.pgn --by player
  plyscript stats archive/ --where 'date>=2000' --by opening --openings openings.txt")]
    Stats(stats::Stats),
    /// Compare each move of a game with the best one, and find where the result turned
    ///
    /// The end of a game is solved exactly. Earlier values in 8x8 Reversi are estimates, which are marked
    /// with ~. For several games it prints a summary of each player's mistakes.
    #[command(after_help = "Examples:
  plyscript review WTH_2005.wtb --game 1
  plyscript review WTH_2005.wtb --game 1 -o review.html
  plyscript review club.pgn --player 'Ada Roe' -o reviewed.pgn
  plyscript review club.pgn -o club.html --title 'Club night'")]
    Review(review::Review),
    /// Find a rule that your own program gets wrong, and write a scenario that shows it
    ///
    /// It sends your program games that reach rare cases, and then illegal moves. It stops at the first
    /// disagreement, and shortens that game. docs/against.md describes the adapter that you need.
    #[command(after_help = "Examples:
  plyscript hunt --rules connect4 --against 'python3 adapter.py' -o bugs.game
  plyscript hunt --against 'python3 adapter.py' --vary --skip illegal")]
    Hunt(hunt::Hunt),
    /// Write games in another format
    ///
    /// Every move and recorded result is checked first, and after a fault nothing is written. It lists
    /// whatever the format cannot hold. To add games to an archive, name it as an input and as -o.
    #[command(after_help = "Examples:
  plyscript convert WTH_2005.wtb --where black=Tastet -o tastet.pgn
  plyscript convert a.pgn b.ggf --unique --apply-repairs -o all.wtb
  plyscript convert WTH_2005.wtb --game 1 --to script --with-claims")]
    Convert(convert::Convert),
    /// Format scripts, keeping their comments
    #[command(after_help = "Examples:
  plyscript fmt scenarios/
  plyscript fmt --check scenarios/")]
    Fmt(fmt::Fmt),
    /// Find the exact value, a best move and the main line of each game's last position
    ///
    /// A value is for the side to move. If the time limit comes first, the answer is undecided and the exit
    /// code is 3.
    #[command(after_help = "Examples:
  plyscript solve WTH_2005.wtb --game 1 --empties 20
  plyscript solve -e 'game tictactoe; b2 b1' --all
  plyscript solve games/puzzles/renju.game --outcome -o solved.sgf")]
    Solve(solve::Solve),
    /// Say whether each game's last position is a sound puzzle, and why
    ///
    /// A puzzle is sound if exactly one first move meets its goal, and cooked if several do. A dual is a
    /// second way to the goal later in the solution.
    #[command(after_help = "Examples:
  plyscript puzzle games/puzzles/faulty.game
  plyscript puzzle WTH_2005.wtb --game 1-20 --empties 10 --goal win")]
    Puzzle(puzzle::Puzzle),
    /// Find graded, sound puzzles that the players of an archive missed
    ///
    /// The result is a script with a game for each puzzle, which `render --sheet` and `render --puzzle` can
    /// publish. Grades run from 1, the easiest, to 5.
    #[command(after_help = "Examples:
  plyscript mine WTH_2005.wtb --top 20 -o set.game
  plyscript mine renju.zip --range 4-6 --grade 3-5 -o set.game")]
    Mine(mine::Mine),
    /// Draw a diagram, a replay, a sheet of puzzles to print or a page to try them on
    ///
    /// An SVG file is a diagram of one game's last position. An HTML file replays any number of games, and
    /// needs no server.
    #[command(after_help = "Examples:
  plyscript render WTH_2005.wtb --game 1 --ply 20 --numbers -o opening.svg
  plyscript render games/examples/shortest.game -o replay.html
  plyscript render set.game --sheet --mono -o sheet.html
  plyscript render set.game --puzzle -o try.html")]
    Render(render::Render),
    /// Play a game in the terminal, against a person or a built-in player
    ///
    /// At the prompt, type a move, or undo, hint, resign, save, help or quit.
    #[command(after_help = "Examples:
  plyscript play
  plyscript play reversi 6 --o greedy --save mine.game
  plyscript play WTH_2005.wtb --game 1 --ply 40 --o strong")]
    Play(play::Play),
    /// Play and step through games in a browser
    #[command(after_help = "Examples:
  plyscript serve
  plyscript serve --port 9000")]
    Serve(serve::Serve),
    /// Serve an editor over the Language Server Protocol, on standard input and output
    #[command(after_help = "Examples:
  plyscript lsp")]
    Lsp(lsp::Lsp),
    /// Print a completion script for a shell
    #[command(after_help = "Examples:
  plyscript completions bash > ~/.local/share/bash-completion/completions/plyscript")]
    Completions(manual::Completions),
    /// Write the man pages
    #[command(after_help = "Examples:
  plyscript man | man -l -
  plyscript man ~/.local/share/man/man1")]
    Man(manual::Man),
}

/// Why a command could not do its work at all.
pub(super) struct Failure(String);

impl Failure {
    /// Draws the fault in an option's value that is the cause.
    fn after(fault: &Fault, message: &str) -> Failure {
        console::note(&fault.draw(console::has_colour(&std::io::stderr())));
        Failure(message.to_owned())
    }

    /// Draws the first fault of the input that is the cause, if one is.
    fn with_cause(error: Error) -> Failure {
        match error.faults() {
            [fault, ..] => Failure::after(fault, &error.to_string()),
            [] => error.into(),
        }
    }

    fn show(&self) {
        console::note(&format!("error: {}", printable(&self.0)));
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure(error.to_string())
    }
}

pub(super) type CommandResult = Result<Status, Failure>;

/// Runs the command that the process was started with.
pub fn execute() -> ExitCode {
    // Windows' shells leave wildcards to the program.
    #[cfg(windows)]
    let words = wild::args_os();
    #[cfg(not(windows))]
    let words = std::env::args_os();
    let words: Vec<_> = words.collect();
    let matches = help::grouped(Arguments::command()).try_get_matches_from(&words);
    let matches = matches.unwrap_or_else(|error| help::with_hint_for_a_file(error, &words).exit());
    let outcome = match Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()).command {
        Command::Run(command) => command.execute(),
        Command::Check(command) => command.execute(),
        Command::Stats(command) => command.execute(),
        Command::Review(command) => command.execute(),
        Command::Hunt(command) => command.execute(),
        Command::Convert(command) => command.execute(),
        Command::Fmt(command) => command.execute(),
        Command::Completions(command) => command.execute(),
        Command::Man(command) => command.execute(),
        Command::Solve(command) => command.execute(),
        Command::Puzzle(command) => command.execute(),
        Command::Mine(command) => command.execute(),
        Command::Render(command) => command.execute(),
        Command::Play(command) => command.execute(),
        Command::Lsp(command) => command.execute(),
        Command::Serve(command) => command.execute(),
    };
    let status = outcome.unwrap_or_else(|failure| {
        failure.show();
        Status::Invalid
    });
    ExitCode::from(status.exit_code())
}
