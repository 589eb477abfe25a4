//! Games drawn as their players know them: in SVG, in a web page and on a colour terminal.

mod board;
mod diagram;
mod film;
mod html;
mod look;
mod story;
mod terminal;
mod words;

pub(crate) use diagram::{Extras, diagram};
pub(crate) use film::Film;
pub(crate) use html::{VIEWER_HTML, VIEWER_SCRIPT, VIEWER_STYLE, replay_page};
pub(crate) use story::{Moment, Story};
pub(crate) use terminal::terminal_board;
pub(crate) use words::{side_name, state_of_play};
