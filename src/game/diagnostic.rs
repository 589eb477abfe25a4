//! A fault as miette draws it.

use std::fmt;

use miette::{GraphicalReportHandler, GraphicalTheme, LabeledSpan, Severity, SourceCode};

use super::excerpt::Excerpt;
use crate::language::{Audience, Description, FaultCode};
use crate::rules::TextBoard;
use crate::text::{Span, printable};

/// Holds all that it shows, so it outlives the game's text.
#[derive(Clone, Debug, derive_more::Display)]
#[display("{message}")]
pub(crate) struct Diagnostic {
    code: FaultCode,
    message: String,
    excerpt: Excerpt,
    labels: Vec<LabeledSpan>,
    help: Vec<String>,
}

impl Diagnostic {
    /// A diagnostic with no source to show.
    pub fn new(code: FaultCode, description: &Description, colour: bool) -> Diagnostic {
        let mut help: Vec<String> =
            description.help_lines(Audience::CommandLine).map(|line| printable(&line).into_owned()).collect();
        if let Some((position, marked)) = &description.board {
            help.push(TextBoard::new(position, colour).marking(*marked).with_hints().to_string());
        }
        if description.help.is_empty() && description.board.is_some() {
            help.insert(0, "the board at this point".to_owned());
        }
        let message = printable(&description.message).into_owned();
        Diagnostic { code, message, excerpt: Excerpt::default(), labels: Vec::new(), help }
    }

    /// Shows the labelled parts of `text` under the heading `place`. The first is the fault's own.
    pub fn show(
        &mut self,
        place: &str,
        text: Option<&str>,
        line_of: impl Fn(Span) -> u64,
        labels: impl Iterator<Item = (Span, Option<String>)>,
    ) {
        let Some(text) = text.filter(|text| !text.is_empty()) else {
            self.message = format!("{}: {}", printable(place), self.message);
            return;
        };
        let mut spans = Vec::<Span>::new();
        let mut texts = Vec::new();
        for (span, label) in labels {
            if spans.iter().all(|other| other.end <= span.start || span.end <= other.start) {
                spans.push(span);
                texts.push(label);
            }
        }
        let (excerpt, placed) = Excerpt::new(printable(place).into_owned(), text, line_of, &spans);
        self.excerpt = excerpt;
        let mut labels = texts.into_iter().zip(placed);
        self.labels
            .extend(labels.next().map(|(label, span)| LabeledSpan::new_primary_with_span(label, span)));
        self.labels.extend(labels.map(|(label, span)| LabeledSpan::new_with_span(label, span)));
    }

    pub fn draw(&self, colour: bool) -> String {
        /// Wider than any message: wrapping would break boards, and the searching of logs.
        const WIDTH: usize = 10_000;
        let theme = if colour { GraphicalTheme::unicode() } else { GraphicalTheme::unicode_nocolor() };
        let handler = GraphicalReportHandler::new_themed(theme).with_width(WIDTH).with_links(false);
        let mut text = String::new();
        match handler.without_primary_span_start().render_report(&mut text, self) {
            Ok(()) => text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect(),
            Err(fmt::Error) => format!("{}: {self}\n", self.code.as_str()),
        }
    }
}

impl std::error::Error for Diagnostic {}

impl miette::Diagnostic for Diagnostic {
    fn code(&self) -> Option<Box<dyn fmt::Display + '_>> {
        Some(Box::new(self.code.as_str()))
    }

    fn severity(&self) -> Option<Severity> {
        Some(if self.code == FaultCode::Undecided { Severity::Warning } else { Severity::Error })
    }

    fn help(&self) -> Option<Box<dyn fmt::Display + '_>> {
        (!self.help.is_empty()).then(|| Box::new(self.help.join("\n")) as _)
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&self.excerpt)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        (!self.labels.is_empty()).then(|| Box::new(self.labels.iter().cloned()) as _)
    }
}
