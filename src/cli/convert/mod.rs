//! `plyscript convert`

mod job;
mod target;

use std::collections::HashMap;
use std::collections::hash_map::Entry::{Occupied, Vacant};
use std::path::PathBuf;

use clap::Args;

use self::job::{Batch, Job, Sameness};
use self::target::{Target, companion_path, has_extension};
use super::input::{InputOptions, format_among};
use super::session::{FaultOptions, Session};
use super::{Failure, Outcome, console};
use crate::fault::{Status, counted, grouped};
use crate::formats::{Archive, Format, Losses, Writer};
use crate::report::printable;
use crate::rules::Rules;
use crate::source::extension;

#[derive(Args)]
pub(super) struct Convert {
    /// The format to write; the extension of -o implies one
    #[arg(long, value_name = "FORMAT", ignore_case = true)]
    #[arg(value_parser = format_among(Format::all().filter(|&format| format != Format::Psq)))]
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
                grouped(left_out),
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
