//! Whether writing over an input keeps all that it held. The gate for writes asks before it allows that.

use std::ops::ControlFlow;
use std::path::Path;

use super::converter::{ConvertedGame, Converter};
use super::duplicates::{Fingerprint, Originals};
use crate::archive::{Input, Selection};
use crate::formats::{ExistingArchive, Format, Loss, Losses, Shortfall, WriteRefusal};
use crate::game::{Fault, full_name};
use crate::interpret::Ending;
use crate::interpreter::{Interpreter, Visit};
use crate::language::Status;

/// What an input holds that the games which are added to it must respect.
#[derive(Default)]
pub(super) struct Holdings {
    /// If repeats are dropped, its own games, which stay in preference to any copy of them.
    pub originals: Originals,
    pub archive: Option<ExistingArchive>,
    /// Some game has moves that an `auto` statement makes.
    pub has_auto: bool,
}

/// What became of some of its games when they were written as a trial.
#[derive(Default)]
struct Trial {
    games: u64,
    faulty: u64,
    is_cut_short: bool,
    is_in_other_format: bool,
    has_auto: bool,
    /// Of all that was written.
    checksum: u64,
    losses: Losses,
    fingerprints: Vec<(Fingerprint, String)>,
    archive: Option<ExistingArchive>,
}

impl Interpreter {
    /// Writes the games of the file `path`, which is one of `input`, to nowhere, and finds out whether they
    /// come through whole. A game with a fault is lost only if the run `leaves_faulty_games_out`.
    pub(super) fn holdings_of(
        &self,
        path: &Path,
        input: &Input,
        converter: &Converter,
        leaves_faulty_games_out: bool,
    ) -> Result<Holdings, WriteRefusal> {
        let format = input.paths().find(|&(named, _)| named == path).and_then(|(_, format)| format);
        let file = || format.into_iter().fold(Input::from(path), Input::format);
        let all = self.trial(file(), converter);
        let written = converter.writer.format;
        let held = if self.plan.selection.takes_every_game() { all.games } else { self.count_games(file()) };
        match held.saturating_sub(all.games) {
            unselected @ 1.. => Err(Shortfall::Unselected(unselected).into()),
            _ if all.faulty > 0 && leaves_faulty_games_out => Err(Shortfall::Faulty(all.faulty).into()),
            _ if all.is_cut_short => Err(Shortfall::CutShort.into()),
            _ if !all.losses.is_empty() => Err(Shortfall::Parts(written, all.losses).into()),
            // What WTHOR drops of names and years shows only when the whole archive is written.
            _ if written == Format::Wthor && all.is_in_other_format => Err(Shortfall::Everything.into()),
            _ if self.garbles(file(), converter, &all) => Err(WriteRefusal::WouldGarble),
            _ => {
                let mut originals = Originals::default();
                for (fingerprint, name) in all.fingerprints {
                    originals.keep(&fingerprint, name);
                }
                Ok(Holdings { originals, archive: all.archive, has_auto: all.has_auto })
            }
        }
    }

    fn trial(&self, file: Input, converter: &Converter) -> Trial {
        let mut all = Trial::default();
        self.clone().ignore_claims().scan_batches(
            file,
            |visit, part: &mut Trial| part.add(converter, visit),
            |part, progress| {
                all.merge(part);
                all.losses.note(Loss::Comments, progress.has_comments);
                all.losses.note(Loss::UnknownParts, progress.remarks.iter().any(|it| it.remark.drops_text()));
                ControlFlow::Continue(())
            },
        );
        all
    }

    /// An encoding that was named for the sake of another input is applied to this one too. That garbles it
    /// if it reads just as well without, and gives other text than in the trial `as_asked`.
    fn garbles(&self, file: Input, converter: &Converter, as_asked: &Trial) -> bool {
        let mut plain = self.clone();
        plain.plan.reading.encoding.take().is_some() && {
            let by_itself = plain.trial(file, converter);
            by_itself.faulty <= as_asked.faulty && by_itself.checksum != as_asked.checksum
        }
    }

    /// The first game of `input` that the converter's format cannot hold.
    pub(super) fn first_unfit(&self, input: Input, converter: &Converter) -> Option<Fault> {
        self.clone().ignore_claims().find_map(input, |Visit { game, runner, .. }| {
            converter.convert(game, runner, &mut Losses::default(), |_, converted| match converted {
                ConvertedGame::Unfit(fault) => Some(Fault::in_game(game, &fault)),
                _ => None,
            })
        })
    }

    /// How many games an input has, selected or not.
    fn count_games(&self, input: Input) -> u64 {
        let every_game = self.clone().select(Selection::new());
        let tally = every_game.scan(input, |_, ()| Some(Status::Ok), drop, ControlFlow::Continue);
        tally.map_or(0, |tally| tally.games)
    }
}

impl Trial {
    fn merge(&mut self, part: Trial) {
        self.games += part.games;
        self.faulty += part.faulty;
        self.is_cut_short |= part.is_cut_short;
        self.is_in_other_format |= part.is_in_other_format;
        self.has_auto |= part.has_auto;
        self.checksum = self.checksum.wrapping_add(part.checksum);
        self.losses += part.losses;
        self.fingerprints.extend(part.fingerprints);
        self.archive = self.archive.or(part.archive);
    }

    fn add(&mut self, converter: &Converter, Visit { game, runner, .. }: Visit) {
        self.games += 1;
        self.has_auto |= game.program.is_ok_and(|program| !program.autos.is_empty());
        self.is_in_other_format |= game.format.is_some_and(|format| format != converter.writer.format);
        if self.archive.is_none()
            && game.format == Some(Format::Wthor)
            && let Ok(program) = game.program
        {
            self.archive = Some(ExistingArchive::of(program));
        }
        converter.convert(game, runner, &mut self.losses, |run, converted| match converted {
            ConvertedGame::Written { entry, fingerprint, .. } => {
                self.checksum = self.checksum.wrapping_add(entry.checksum());
                self.is_cut_short |= run.trace.ending == Ending::Stopped;
                self.fingerprints.extend(fingerprint.map(|fingerprint| (*fingerprint, full_name(game))));
            }
            ConvertedGame::Faulty | ConvertedGame::Unfit(_) => self.faulty += 1,
        });
    }
}
