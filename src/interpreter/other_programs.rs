//! The other programs that an interpreter asks: an engine, and the user's own implementation of the rules.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use super::Interpreter;
use crate::engine::{Engine, Framing, Implementation, Protocol, Subject, SubjectKind};

impl Interpreter {
    /// Compares every position of every game that is run with your own implementation's, and puts the claims
    /// about legal moves to it.
    ///
    /// ```
    /// use plyscript::{Declined, FaultCode, Implementation, Interpreter, Move, Position, Seen};
    ///
    /// struct NeverEnds;
    ///
    /// impl Implementation for NeverEnds {
    ///     fn play(&self, _: &Position, moves: &[Move], states: &mut Vec<Seen>) -> Result<(), Declined> {
    ///         let mut seen = Seen::default();
    ///         seen.outcome = Some(None);
    ///         states.resize(moves.len() + 1, seen);
    ///         Ok(())
    ///     }
    /// }
    ///
    /// let report = Interpreter::new().against(NeverEnds).check("games/examples/shortest.game");
    /// assert_eq!(report.faults()[0].code(), FaultCode::Disagreement);
    /// ```
    #[must_use]
    pub fn against(self, implementation: impl Implementation + 'static) -> Interpreter {
        self.testing(SubjectKind::Library(AssertUnwindSafe(Box::new(implementation))))
    }

    /// The same for a program that speaks lines of JSON. `command` is split into words as a shell would.
    ///
    /// # Errors
    /// If the program cannot be started.
    pub fn against_program(self, command: &str) -> std::io::Result<Interpreter> {
        Ok(self.testing(SubjectKind::Program(Engine::start(command, Framing::PLAIN)?)))
    }

    /// The same for a function that takes a request of that protocol and gives the reply, both as JSON. This is the way
    /// in for rules in another language. An error fails the game, as a program's crash does.
    ///
    /// ```
    /// let answer = |_: &str| Ok(r#"{"states": [{"turn": "O"}]}"#.to_owned());
    /// let input = plyscript::Input::bytes("start.game", "game tictactoe");
    /// let report = plyscript::Interpreter::new().against_function(answer).check(input);
    /// assert_eq!(report.faults()[0].code(), plyscript::FaultCode::Disagreement);
    /// ```
    #[must_use]
    pub fn against_function(
        self,
        answer: impl Fn(&str) -> Result<String, String> + Send + Sync + 'static,
    ) -> Interpreter {
        self.testing(SubjectKind::Function(AssertUnwindSafe(Box::new(answer))))
    }

    fn testing(mut self, kind: SubjectKind) -> Interpreter {
        self.settings.subject = Some(Arc::new(Subject::new(kind)));
        self
    }

    /// Sends the implementation no illegal move, for one that leaves that check to its caller. plyscript still
    /// judges the `illegal` claims itself.
    #[must_use]
    pub fn skip_illegal(mut self) -> Interpreter {
        self.settings.skip_illegal = true;
        self
    }

    /// Counts the games and cases that the implementation declines as skipped, and not as undecided.
    #[must_use]
    pub fn skip_unsupported(mut self) -> Interpreter {
        self.settings.skip_unsupported = true;
        self
    }

    /// The programs that have been started, each with the option that names it on the command line.
    pub(crate) fn programs(&self) -> impl Iterator<Item = (&'static str, &Engine)> {
        let engine = self.settings.engine.as_ref().map(|(engine, _)| ("--engine", &**engine));
        let subject =
            self.settings.subject.as_deref().and_then(Subject::program).map(|program| ("--against", program));
        engine.into_iter().chain(subject)
    }

    /// Starts a GTP program for the `engine` claims. `command` is split into words as a shell would.
    ///
    /// # Errors
    /// If the program cannot be started.
    pub fn engine(self, command: &str) -> std::io::Result<Interpreter> {
        self.engine_speaking(Protocol::Gtp, command)
    }

    /// The same, in any protocol.
    ///
    /// # Errors
    /// If the program cannot be started.
    pub fn engine_speaking(mut self, protocol: Protocol, command: &str) -> std::io::Result<Interpreter> {
        self.settings.engine =
            Some((Arc::new(Engine::start(command, protocol.spoken().framing())?), protocol));
        Ok(self)
    }

    /// The depth that an NBoard engine is given. The default is enough for perfect play under `engine best`, and else 8.
    #[must_use]
    pub fn engine_depth(mut self, plies: u32) -> Interpreter {
        self.settings.engine_effort.depth = Some(plies);
        self
    }

    /// The time that a Gomocup engine is given for a move, up to half the time limit. The default is a second.
    #[must_use]
    pub fn engine_time(mut self, time: Duration) -> Interpreter {
        self.settings.engine_effort.time = Some(time);
        self
    }

    /// Passes over the claims that need an engine.
    #[must_use]
    pub fn skip_engine(mut self) -> Interpreter {
        self.settings.skip_engine = true;
        self
    }

    /// `--engine` or `--against`, for each such program that has been started and never asked anything.
    /// A run that passes has then not tested it.
    pub fn unasked_programs(&self) -> impl Iterator<Item = &'static str> {
        self.programs().filter(|(_, program)| !program.was_asked()).map(|(option, _)| option)
    }
}
