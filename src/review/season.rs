//! What many reviews add up to: each player's losses, the phases that they fall in, the worst moves, and the
//! positions in which a mistake recurs.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};
use std::fmt;

use super::Review;
use super::players::{PlayerLosses, players_table};
use super::reviewed_line::ReviewedLine;
use super::reviewed_ply::ReviewedPly;
use super::words::{ESTIMATES, moves_table, row, variations_found};
use crate::game::full_name;
use crate::language::{Name, NameIndex, PLAYER_LETTERS, words_of};
use crate::rules::{Player, State, Symmetry};
use crate::text::{counted, grouped, listed, printable, table};

const PHASES: [&str; 3] = ["Opening", "Middle game", "Ending"];
/// How many of the worst moves and of the recurring mistakes are shown.
const LISTED: usize = 10;
/// How many games are named for one recurring mistake.
const GAMES_NAMED: usize = 5;

/// What many reviews add up to. If their games were selected by player, it is about that player's moves alone.
/// It displays as `plyscript review` prints it.
#[derive(Clone, Debug, Default)]
pub struct ReviewSummary {
    /// Each under the first spelling of the name.
    players: Vec<(String, PlayerLosses)>,
    names: NameIndex,
    phases: [Phase; 3],
    /// The worst first, and no more than are shown.
    worst: Vec<Mistake>,
    /// By the key of the position's canonical form.
    recurring: HashMap<u128, Recurrence>,
    /// Of the games that have a mistake.
    first_file: Option<String>,
    has_several_files: bool,
    variations: u64,
    faults_in_variations: u64,
    has_score: bool,
    has_estimates: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Phase {
    moves: u64,
    mistakes: u64,
    losses: PlayerLosses,
}

#[derive(Clone, Debug)]
struct Mistake {
    /// Whether it changed the result, and the discs that it lost.
    weight: (bool, u32),
    cells: Vec<String>,
}

#[derive(Clone, Debug)]
struct Recurrence {
    /// How many positions with a mistake were met before this one.
    order: usize,
    times: u64,
    /// The moves to it in the first such game. The other moves are turned to match those.
    line: String,
    from_canonical: Symmetry,
    played: BTreeSet<String>,
    best: Option<String>,
    /// The first few, each with its file and its number.
    games: Vec<(String, u64)>,
}

impl ReviewSummary {
    /// Names that [`Selection::player`](crate::Selection::player) takes for the same are one player's. A side
    /// with no name counts as `X` or `O`.
    pub fn add(&mut self, review: &Review) {
        self.has_score |= review.replay.program().rules.has_score();
        self.variations += review.variations().len() as u64;
        for &side in &review.sides {
            self.add_player(review, side);
        }
        for line in &review.lines {
            for (index, ply) in line.review.plies.iter().enumerate() {
                if review.sides.contains(&ply.position.mover()) {
                    self.add_move(review, line, index);
                }
            }
        }
    }

    fn add_player(&mut self, review: &Review, side: Player) {
        let written = review.replay.program().player(side).filter(|name| !words_of(name).is_empty());
        let written = written.unwrap_or(side.letter());
        let place = self.names.find_or_insert(&Name::new(written, PLAYER_LETTERS), self.players.len());
        if place == self.players.len() {
            self.players.push((written.to_owned(), PlayerLosses::default()));
        }
        self.players[place].1.add(PlayerLosses::of(review.main_line(), side));
    }

    fn add_move(&mut self, review: &Review, line: &ReviewedLine, index: usize) {
        let ply = &line.review.plies[index];
        let is_mistake = ply.criticism().is_some_and(|criticism| criticism.mark().is_some());
        self.has_estimates |= ply.value.estimate.is_some();
        if line.branch.is_some() {
            self.faults_in_variations += u64::from(ply.criticism().is_some());
        } else if ply.played.square().is_some() {
            let phase = &mut self.phases[phase_of(ply, index, line.review.plies.len())];
            phase.moves += 1;
            phase.mistakes += u64::from(is_mistake);
            phase.losses.add(PlayerLosses::of_move(ply));
        }
        if !is_mistake {
            return;
        }
        let place = if line.branch.is_some() { ", in a branch" } else { "" };
        let game = printable(&format!("{}{place}", full_name(&review.replay.run().game))).into_owned();
        let cells = row(ply, line.review.number_after(index + 1), game);
        self.worst.push(Mistake { weight: (ply.changes_outcome(), ply.loss().unwrap_or(0)), cells });
        self.worst.sort_by_key(|mistake| Reverse(mistake.weight));
        self.worst.truncate(LISTED);
        if line.branch.is_none() {
            self.add_recurrence(review, line, index);
        }
    }

    fn add_recurrence(&mut self, review: &Review, line: &ReviewedLine, index: usize) {
        let ply = &line.review.plies[index];
        let rules = ply.position.rules();
        let (canonical, to_canonical) = ply.position.canonical();
        let order = self.recurring.len();
        let known = self.recurring.entry(canonical.key()).or_insert_with(|| Recurrence {
            order,
            times: 0,
            line: line.moves_before(index),
            from_canonical: to_canonical.inverse(),
            played: BTreeSet::new(),
            best: ply.best.map(|best| {
                format!("{}{}", if ply.value.estimate.is_some() { "~" } else { "" }, rules.name(best))
            }),
            games: Vec::new(),
        });
        known.times += 1;
        let played = known.from_canonical.apply(to_canonical.apply(ply.played, rules), rules);
        known.played.insert(rules.name(played).to_string());
        let source = review.replay.run().game.source;
        let is_of_first_file = self.first_file.get_or_insert_with(|| source.file.to_owned()) == source.file;
        self.has_several_files |= !is_of_first_file;
        if known.games.len() < GAMES_NAMED {
            known.games.push((printable(source.file).into_owned(), source.number));
        }
    }

    fn phases_table(&self) -> String {
        let games: u64 = self.players.iter().map(|(_, losses)| losses.games).sum();
        let exact = if self.has_score { "Discs a game" } else { "" };
        let estimated = if self.has_estimates { "Estimated a game" } else { "" };
        let mut rows =
            vec![["Phase", "Moves", "Mistakes", "Results lost", exact, estimated].map(String::from).to_vec()];
        for (name, Phase { moves, mistakes, losses }) in PHASES.into_iter().zip(self.phases) {
            let counts = [moves, mistakes, losses.results].map(grouped);
            rows.push([&[name.to_owned()][..], &counts, &losses.discs_a_game(games)].concat());
        }
        table("<>>>>>", &rows)
    }

    fn recurring_table(&self) -> Option<String> {
        let mut recurring: Vec<&Recurrence> =
            self.recurring.values().filter(|known| known.times > 1).collect();
        recurring.sort_by_key(|known| (Reverse(known.times), known.order));
        let game_name = |(file, number): &(String, u64)| {
            if self.has_several_files { format!("{file} {number}") } else { number.to_string() }
        };
        let mut rows = vec![["Times", "Played", "Best", "Games", "After"].map(String::from).to_vec()];
        rows.extend(recurring.iter().take(LISTED).map(|known| {
            let more = if known.times > known.games.len() as u64 { ", …" } else { "" };
            vec![
                grouped(known.times),
                listed(&Vec::from_iter(&known.played), "or"),
                known.best.clone().unwrap_or_default(),
                known.games.iter().map(game_name).collect::<Vec<_>>().join(", ") + more,
                if known.line.is_empty() { "(the start)".to_owned() } else { known.line.clone() },
            ]
        }));
        let more = recurring.len().saturating_sub(LISTED) as u64;
        let more = if more > 0 { format!("and {}\n", counted(more, "more position")) } else { String::new() };
        (!recurring.is_empty()).then(|| table("><<<<", &rows) + &more)
    }
}

/// Reversi goes on until the board is full, so its phases are thirds of the board. Other games are cut into thirds
/// of their own `plies`.
fn phase_of(ply: &ReviewedPly, index: usize, plies: usize) -> usize {
    let rules = ply.position.rules();
    let squares = rules.start().empties() as usize;
    let filled = squares.saturating_sub(ply.position.empties() as usize);
    if rules.has_score() { PHASES.len() * filled / squares } else { PHASES.len() * index / plies }
}

impl fmt::Display for ReviewSummary {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.players.is_empty() {
            return Ok(());
        }
        writeln!(out, "{}\n{}", players_table(self.players.iter()), self.phases_table())?;
        if self.worst.is_empty() {
            writeln!(out, "No move is known to be a mistake.")?;
        } else {
            let rows = self.worst.iter().map(|mistake| mistake.cells.clone()).collect();
            writeln!(out, "The worst moves:\n{}", moves_table(rows, self.has_score, "Game"))?;
            match self.recurring_table() {
                Some(table) => write!(out, "Positions in which a mistake recurs:\n{table}")?,
                None => writeln!(out, "No position has a mistake in more than one game.")?,
            }
        }
        if self.variations > 0 {
            writeln!(out, "{}.", variations_found(self.variations, self.faults_in_variations))?;
        }
        out.write_str(if self.has_estimates { ESTIMATES } else { "" })
    }
}
