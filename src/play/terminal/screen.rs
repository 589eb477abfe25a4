//! What `play` prints, in the classic dialogue or for a terminal.

use anstyle::{AnsiColor, Style};

use super::Terminal;
use crate::language::{Audience, FaultCode, describe};
use crate::picture::{disc_counts, side_name, state_of_play, terminal_board};
use crate::play::{LiveGame, Objection, Seat};
use crate::rules::{Illegal, Move, Outcome, Player, Position, SideNames, State};
use crate::text::printable;

const PLAIN_PROMPT: &str = "Next Move: ";

/// How a game looks in a terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Look {
    /// The bare board and the prompt `Next Move: `, which a program can follow.
    #[default]
    Plain,
    /// Coordinates, the legal moves and each side's name.
    Rich {
        /// Whether the terminal shows colours.
        colour: bool,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Screen<'a> {
    pub look: Look,
    pub terminal: &'a dyn Terminal,
}

impl Screen<'_> {
    pub fn say(self, text: &str) {
        self.terminal.say(text);
    }
    pub fn welcome(self, position: &Position, seats: [Seat; 2]) {
        if self.look != Look::Plain {
            let [x, o] = Player::BOTH
                .map(|side| format!("{}: {}", side_label(position, side), seats[side.index()].name()));
            self.say(&format!(
                "{}. {x}, {o}.",
                self.painted(Style::new().bold(), &position.rules().to_string())
            ));
            if seats.contains(&Seat::Human) {
                self.say("Type a move, or undo, hint, save FILE, quit or help.");
            }
        }
    }

    pub fn board(self, game: &LiveGame, is_first: bool) {
        let Look::Rich { colour } = self.look else { return self.plain_board(game, is_first) };
        let moment = game.moment();
        let position = game.position();
        let mut line = self.painted(
            Style::new().bold(),
            &state_of_play(&moment, game.program.komi(), SideNames::of(position.rules(), false)),
        );
        line.extend(
            disc_counts(position, |side| side_label(position, side)).map(|counts| format!("  {counts}")),
        );
        self.say(&format!("\n{}\n\n{line}", terminal_board(&moment, colour)));
    }

    fn plain_board(self, game: &LiveGame, is_first: bool) {
        let position = game.position();
        if !is_first {
            self.say("---");
        }
        for row in position.rows() {
            self.say(&row.chars().map(String::from).collect::<Vec<_>>().join(" "));
        }
        match game.program.komi().outcome(position) {
            Some(Outcome::Won(winner)) => self.say(&format!("Game Over, {winner} Won")),
            Some(Outcome::Draw) => self.say("Game Over, Draw"),
            None => {}
        }
    }

    pub fn prompt(self, position: &Position) -> String {
        match (self.look, position.turn()) {
            (Look::Plain, _) => PLAIN_PROMPT.to_owned(),
            (_, Some(side)) => format!("{}> ", side_name(position.rules(), side)),
            (_, None) => "> ".to_owned(),
        }
    }

    /// Tells of a move that nobody typed.
    pub fn announce(self, position: &Position, played: Move) {
        let mover = position.mover();
        let name = self.move_name(position, played);
        match (self.look, played) {
            (Look::Plain, Move::Pass) if !position.can_place() => {
                self.say(&format!("{mover} has no move and passes"))
            }
            (Look::Plain, _) => self.say(&format!("{PLAIN_PROMPT}{name}")),
            // The next board's caption tells of it.
            (_, Move::Pass) => {}
            _ => self.say(&format!("{} plays {name}.", side_name(position.rules(), mover))),
        }
    }

    pub fn move_name(self, position: &Position, played: Move) -> String {
        match played.square() {
            Some(square) if position.rules().discs_fall() => (square.column + 1).to_string(),
            Some(square) if self.look == Look::Plain => format!("{},{}", square.row, square.column),
            _ => position.rules().name(played).to_string(),
        }
    }

    pub fn ask_for_a_move(self, position: &Position) {
        self.say(&match position.legal_moves().first() {
            Some(&example) => format!("Type a move, such as {}, or help", self.move_name(position, example)),
            None => "The game is over. Type undo, save FILE or quit".to_owned(),
        });
    }

    pub fn object(self, entry: &str, objection: &Objection) {
        if self.look == Look::Plain && objection.fault.code() == FaultCode::Illegal(Illegal::Occupied) {
            return self.say("Sorry, that cell's taken");
        }
        let before = entry.get(..objection.offset).unwrap_or(entry);
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        let place = match before.matches('\n').count() {
            0 if column == 1 => String::new(),
            0 => format!("column {column}: "),
            lines => format!("line {}, column {column}: ", lines + 1),
        };
        let description = describe(&objection.fault, objection.program.as_deref(), Audience::CommandLine);
        self.complain(&format!("{place}{}", description.message));
        for help in description.help_lines(Audience::CommandLine) {
            self.say(&format!("  {}", printable(&help)));
        }
    }

    pub fn complain(self, message: &str) {
        self.say(&self.painted(AnsiColor::BrightRed.on_default(), &printable(message)));
    }

    fn painted(self, style: Style, text: &str) -> String {
        if self.look == (Look::Rich { colour: true }) {
            format!("{style}{text}{style:#}")
        } else {
            text.to_owned()
        }
    }
}

/// Scripts and messages call a side by its letter, so the letter is shown too.
fn side_label(position: &Position, side: Player) -> String {
    match side_name(position.rules(), side) {
        name if name == side.letter() => name.to_owned(),
        name => format!("{name} ({side})"),
    }
}
