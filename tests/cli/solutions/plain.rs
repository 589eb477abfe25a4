//! A plain checker of wins in five in a row. It shares the rules with plyscript, and none of its searches.

use std::collections::{BTreeSet, HashSet};

use plyscript::{Move, Outcome, Player, Position, Square};

const SIDE: i32 = 15;
/// The longest win by fours that a reader of a proof is asked to find.
const MOST_FOURS: usize = 8;

/// The empty squares of each five in a row that has `stones` of this side and none of the other.
fn gaps(position: &Position, side: Player, stones: usize) -> BTreeSet<Square> {
    let is_on_board = |(row, column)| (0..SIDE).contains(&row) && (0..SIDE).contains(&column);
    let square = |(row, column): (i32, i32)| Square::new(row as u8, column as u8);
    let mut gaps = BTreeSet::new();
    for stone in squares().filter(|&stone| position.cell(stone) == Some(side)) {
        for (down, across) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
            // The first stone of such a five has at most all its gaps before it.
            for before in 0..=5 - stones as i32 {
                let at = |step: i32| {
                    (
                        i32::from(stone.row()) + (step - before) * down,
                        i32::from(stone.column()) + (step - before) * across,
                    )
                };
                if !is_on_board(at(0)) || !is_on_board(at(4)) {
                    continue;
                }
                let five = [0, 1, 2, 3, 4].map(|step| square(at(step)));
                let count = |owner| five.iter().filter(|&&square| position.cell(square) == owner).count();
                if count(Some(side)) == stones && count(None) == 5 - stones {
                    gaps.extend(five.into_iter().filter(|&square| position.cell(square).is_none()));
                }
            }
        }
    }
    gaps
}

fn squares() -> impl Iterator<Item = Square> {
    (0..SIDE as u8).flat_map(|row| (0..SIDE as u8).map(move |column| Square::new(row, column)))
}

fn placed(position: &Position, square: Square) -> Position {
    position.play(Move::Place(square)).unwrap()
}

fn has_won(position: &Position, side: Player) -> bool {
    position.outcome() == Some(Outcome::Won(side))
}

/// Whether `side` has won, or is to move and can make five.
fn wins_at_once(position: &Position, side: Player) -> bool {
    let makes_five = |square| has_won(&placed(position, square), side);
    has_won(position, side) || !position.is_over() && gaps(position, side, 4).into_iter().any(makes_five)
}

/// Each four of the side to move, with the position after its block, or `None` if no reply stops the five.
fn fours(position: &Position, is_allowed: &dyn Fn(&Square) -> bool) -> Vec<(Square, Option<Position>)> {
    let attacker = position.turn().unwrap();
    let mut fours = Vec::new();
    for square in gaps(position, attacker, 3).into_iter().filter(is_allowed) {
        let after = placed(position, square);
        if after.is_over() {
            continue;
        }
        let mut replies = &gaps(&after, attacker, 4) | &gaps(&after, attacker.opponent(), 4);
        // Any other reply is like every other, so one stands for them all.
        let mut others = squares().filter(|&other| after.cell(other).is_none());
        let idle = others.find(|other| !replies.contains(other) && !placed(&after, *other).is_over());
        if idle.is_some_and(|idle| !wins_at_once(&placed(&after, idle), attacker)) {
            continue;
        }
        replies.retain(|&reply| !wins_at_once(&placed(&after, reply), attacker));
        match replies.iter().map(|&reply| placed(&after, reply)).collect::<Vec<_>>()[..] {
            [] => fours.push((square, None)),
            [blocked] if !blocked.is_over() => fours.push((square, Some(blocked))),
            _ => {}
        }
    }
    fours
}

/// The fours of a win within `moves`, the last first.
fn win_within(
    position: &Position,
    moves: usize,
    is_allowed: &dyn Fn(&Square) -> bool,
    seen: &mut HashSet<Position>,
) -> Option<Vec<Square>> {
    if wins_at_once(position, position.turn().unwrap()) {
        return Some(Vec::new());
    } else if moves < 2 || !seen.insert(*position) {
        return None;
    }
    fours(position, is_allowed).into_iter().find_map(|(square, blocked)| {
        let rest =
            blocked.map_or(Some(Vec::new()), |blocked| win_within(&blocked, moves - 1, is_allowed, seen))?;
        Some([rest, vec![square]].concat())
    })
}

/// Most defences lose to the same fours as an earlier one, so the squares of `earlier` wins are tried first.
fn wins_by_fours(position: &Position, earlier: &mut Vec<Vec<Square>>) -> bool {
    let search = |moves, is_allowed: &dyn Fn(&Square) -> bool| {
        win_within(position, moves, is_allowed, &mut HashSet::new())
    };
    if earlier.iter().any(|squares| search(MOST_FOURS, &|square| squares.contains(square)).is_some()) {
        return true;
    }
    let found = (1..=MOST_FOURS).find_map(|moves| search(moves, &|_| true));
    found.map(|squares| earlier.push(squares)).is_some()
}

/// Every order of stones by which the side to move wins by fours within `moves`. The five is not listed.
pub fn winning_orders(position: &Position, moves: usize) -> Vec<Vec<Square>> {
    let mut orders = Vec::new();
    for (square, blocked) in fours(position, &|_| true).into_iter().filter(|_| moves > 1) {
        let rests = blocked.map_or(vec![Vec::new()], |blocked| winning_orders(&blocked, moves - 1));
        orders.extend(rests.into_iter().map(|rest| [vec![square], rest].concat()));
    }
    orders
}

/// The moves that may follow one point of a game, each by its name.
#[derive(Clone, Debug, Default)]
pub struct Tree(pub Vec<(String, Tree)>);

impl Tree {
    /// Reads what follows the note that says what is proved.
    pub fn of_script(script: &str) -> Tree {
        let lines = script.lines().skip_while(|line| !line.starts_with("note \"Proved"));
        let lines = lines.filter(|line| !line.trim().starts_with("note"));
        Tree::read(&mut lines.flat_map(str::split_whitespace).filter(|&word| word != "branch"))
    }

    fn read<'a>(words: &mut impl Iterator<Item = &'a str>) -> Tree {
        let mut answers = Vec::new();
        loop {
            match words.next() {
                Some("{") => answers.extend(Tree::read(words).0),
                None | Some("}") => return Tree(answers),
                Some(name) => {
                    answers.push((name.to_owned(), Tree::read(words)));
                    return Tree(answers);
                }
            }
        }
    }

    /// Whether it proves that `attacker` wins: every defence is in it, or loses to fours.
    pub fn proves(&self, position: &Position, attacker: Player) -> bool {
        if position.is_over() || self.0.is_empty() {
            return self.0.is_empty() && has_won(position, attacker);
        }
        let mut listed = 0;
        let mut earlier_wins = Vec::new();
        let moves: HashSet<Move> = position.legal_moves().into_iter().chain([Move::Pass]).collect();
        let all_hold = moves.into_iter().all(|played| {
            let Ok(after) = position.play(played) else { return true };
            let name = position.rules().name(played).to_string();
            match self.0.iter().find(|(other, _)| *other == name) {
                Some((_, rest)) => {
                    listed += 1;
                    rest.proves(&after, attacker)
                }
                None if position.turn() == Some(attacker) => true,
                None if after.is_over() => has_won(&after, attacker),
                None => wins_by_fours(&after, &mut earlier_wins),
            }
        });
        all_hold && listed == self.0.len()
    }

    /// The tree without one defence, at the first turn of its main line that has several.
    pub fn without_a_branch(mut self) -> Option<Tree> {
        if self.0.len() > 1 {
            self.0.remove(0);
            return Some(self);
        }
        let (name, rest) = self.0.pop()?;
        Some(Tree(vec![(name, rest.without_a_branch()?)]))
    }
}
