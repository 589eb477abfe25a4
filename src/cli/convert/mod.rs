//! `plyscript convert`

mod target;

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::path::PathBuf;

use clap::{Args, ValueEnum};

use self::target::{Target, companion_path, has_extension};
use super::input::{InputOptions, format_among};
use super::session::{FaultOptions, Page, Session};
use super::{Failure, Outcome, console};
use crate::fault::{Fault, FaultCode, Status, counted};
use crate::formats::{Archive, Entry, Format, Losses, Record, Unfit, Writer};
use crate::interpret::{Replay, replay};
use crate::repair::repairs;
use crate::report::{game_name, printable};
use crate::rules::Rules;
use crate::runner::Game;
use crate::sameness::{Fingerprint, fingerprint};
use crate::source::extension;

#[derive(Args)]
pub(super) struct Convert {
    /// The format to write; the extension of -o implies one
    #[arg(long, value_name = "FORMAT", value_parser = format_among(Format::all().filter(|&format| format != Format::Psq)))]
    to: Option<Format>,
    /// Write to FILE, not to standard output; a name ending in .gz is compressed
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Drop, and list, each game that repeats an earlier one
    #[arg(long, value_name = "BY", num_args = 0..=1, require_equals = true, default_missing_value = "game")]
    unique: Option<Sameness>,
    /// Leave out the games with a fault, and write the rest
    #[arg(long)]
    skip_invalid: bool,
    /// Mend an illegal game where exactly one repair is offered, and list each
    #[arg(long)]
    apply_repairs: bool,
    /// In a script, add claims that pin the legal moves, the score and the final board
    #[arg(long)]
    with_claims: bool,
    #[command(flatten)]
    input: InputOptions,
    #[command(flatten)]
    faults: FaultOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Sameness {
    /// The same players, event, date and moves, under any symmetry of the start
    Game,
    /// The same moves alone
    Moves,
}

/// Some neighbouring games, written.
#[derive(Default)]
struct Batch {
    /// Under `--unique`, each with its fingerprint and its name.
    entries: Vec<(Entry, Option<(Fingerprint, String)>)>,
    repairs: Vec<String>,
    /// Files that could not be read to their end, which may hold any number of games.
    unread: u64,
    losses: Losses,
}

impl Convert {
    pub fn execute(self) -> Outcome {
        let path = self.output.filter(|path| path.as_os_str() != "-");
        let name = path.as_ref().map(|path| path.to_string_lossy());
        let format = (self.to.or_else(|| Format::of_file(name.as_ref()?))).ok_or_else(|| {
            Failure("say what to write: give --to FORMAT, or -o with a known extension".to_owned())
        })?;
        refuse_misuse(format, path.as_ref(), self.with_claims)
            .map_err(|message| Failure(message.to_owned()))?;
        let mut plan = self.input.plan()?;
        plan.settings.journal = true;
        plan.settings.ignore_claims = true;
        let job = Job {
            writer: Writer {
                format,
                rules: plan.rules.unwrap_or(Rules::REVERSI),
                with_claims: self.with_claims,
            },
            unique: self.unique,
            apply_repairs: self.apply_repairs,
            session: Session::new(plan, self.faults),
        };
        let mut target = Target::new(path.as_deref())?;
        let mut archive = Archive::new(format, name.as_ref().and_then(|name| extension(name)).as_deref());
        let (mut losses, mut first_seen) = (Losses::default(), HashMap::new());
        let (mut written, mut repeats, mut repaired, mut unread) = (0, 0, 0, 0);
        let take = |batch: Batch| {
            losses.add(batch.losses);
            unread += batch.unread;
            repaired += batch.repairs.len() as u64;
            batch.repairs.iter().for_each(|repair| console::note(&printable(repair)));
            for (entry, identity) in batch.entries {
                match identity.map(|(print, name)| (first_seen.entry(print), name)) {
                    Some((Occupied(first), name)) => {
                        console::note(&printable(&format!("dropped {name}: the same as {}", first.get())));
                        repeats += 1;
                        continue;
                    }
                    Some((Vacant(place), name)) => drop(place.insert(name)),
                    None => {}
                }
                target.write(|out| archive.add(entry, out))?;
                written += 1;
            }
            Ok(())
        };
        let tally = job.session.run(|game, page| job.work(game, page), take)?;
        let left_out = tally.games - written - repeats;
        if written == 0 || left_out > 0 && !self.skip_invalid {
            let advice = if written > 0 { "; --skip-invalid writes the rest" } else { "" };
            console::note(&format!(
                "nothing was written: {} of {} cannot be converted{advice}",
                crate::fault::grouped(left_out),
                counted(tally.games, "game")
            ));
            return Ok(tally.status());
        }
        let companions = target.write(|out| archive.finish(out, &mut losses))?;
        target.commit(companions)?;
        if !losses.is_empty() {
            console::note(&printable(&format!(
                "dropped, because {} cannot hold them: {losses}",
                format.name()
            )));
        }
        let mut summary = format!("wrote {}", counted(written, "game"));
        summary.extend(name.map(|name| format!(" to {}", printable(&name))));
        for (count, done, noun) in [
            (repaired, "repaired", "game"),
            (repeats, "dropped", "repeat"),
            (left_out - unread, "left out", "faulty game"),
            (unread, "could not read all of", "file"),
        ] {
            summary.extend((count > 0).then(|| format!("; {done} {}", counted(count, noun))));
        }
        console::note(&summary);
        Ok(if unread > 0 { Status::Invalid } else { Status::Ok })
    }
}

fn refuse_misuse(format: Format, path: Option<&PathBuf>, with_claims: bool) -> Result<(), &'static str> {
    let is_shared = |path: &PathBuf| {
        let names = companion_path(path, "jou");
        names
            .file_stem()
            .is_some_and(|stem| stem.eq_ignore_ascii_case("wthor") || stem.eq_ignore_ascii_case("wth"))
    };
    match (format, path) {
        (Format::Psq, _) => Err("psq files can be read but not written"),
        _ if with_claims && format != Format::Script => Err("--with-claims needs --to script"),
        (_, Some(path)) if has_extension(path, "zip") => {
            Err("zip files can be read but not written; end the name in .gz to compress")
        }
        (Format::Wthor, None) => Err("WTHOR is three files, so it needs -o NAME.wtb"),
        (Format::Wthor, Some(path)) if is_shared(path) => {
            Err("that name would replace the name files that other years share; choose another")
        }
        (Format::Wthor, Some(path)) if has_extension(path, "jou") || has_extension(path, "trn") => {
            Err("that is the extension of a name file; use -o NAME.wtb")
        }
        _ => Ok(()),
    }
}

/// What is done with each game, on any thread.
struct Job {
    writer: Writer,
    unique: Option<Sameness>,
    apply_repairs: bool,
    session: Session,
}

impl Job {
    fn work(&self, game: &Game, page: &mut Page<Batch>) {
        if let (true, Some(program), [fault]) = (self.apply_repairs, game.program, &game.replay.faults[..])
            && let [repair] = &repairs(fault, program, game.replay)[..]
        {
            let (program, mut mended) = (repair.applied_to(program), Replay::new());
            replay(&program, &[], self.session.plan.tools(), &mut mended);
            if mended.faults.is_empty() {
                page.extra.repairs.push(format!("repaired {}: {}", full_name(game), repair.summary()));
                return self.write(&Game { program: Some(&program), replay: &mended, ..*game }, None, page);
            }
        }
        self.write(game, game.source.text.filter(|_| game.format == Some(Format::Script)), page);
    }

    fn write(&self, game: &Game, script: Option<&str>, page: &mut Page<Batch>) {
        let Some((program, replay)) = game.played().filter(|(_, replay)| replay.faults.is_empty()) else {
            page.extra.unread += u64::from(game.format.is_none());
            return self.session.finish(game, page);
        };
        match self.writer.entry(&Record { program, replay, script }, &mut page.extra.losses) {
            Ok(entry) => {
                let tags = self.unique.map(|sameness| match sameness {
                    Sameness::Game => &["black", "white", "event", "date"][..],
                    Sameness::Moves => &[],
                });
                page.extra
                    .entries
                    .push((entry, tags.map(|tags| (fingerprint(program, replay, tags), full_name(game)))));
                self.session.finish(game, page);
            }
            Err(Unfit { reason, advice }) => {
                let message = format!("{} cannot hold this game: {reason}", self.writer.format.name());
                let fault = Fault::stated(FaultCode::Unwritable, program.header, message).help(advice);
                self.session.finish_as(game, fault.code().status(), page);
                self.session.show(game, &[fault], page);
            }
        }
    }
}

fn full_name(game: &Game) -> String {
    format!("{}, {}", game.source.file, game_name(game))
}
