//! `stats`, against a count that knows nothing of plyscript's symmetries or selection.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{Folder, SHORTEST, random_games, run};

type Board = Vec<Vec<char>>;
/// Games, X's wins, draws and O's wins.
type Rows = BTreeMap<Option<String>, [u64; 4]>;

fn board_of(step: &Value) -> Board {
    step["board"].as_array().unwrap().iter().map(|row| row.as_str().unwrap().chars().collect()).collect()
}

fn turned(board: &Board, way: usize) -> Board {
    let mut board = board.clone();
    if way & 1 == 1 {
        board.iter_mut().for_each(|row| row.reverse());
    }
    if way & 2 == 2 {
        board.reverse();
    }
    match way & 4 {
        0 => board,
        _ => (0..board[0].len()).map(|column| board.iter().map(|row| row[column]).collect()).collect(),
    }
}

fn naive_count(games: &[Value], (wanted, turn): (&Board, &Value), ways: usize, counts_down: bool) -> Rows {
    let mut rows = Rows::new();
    for game in games {
        let steps = game["steps"].as_array().unwrap();
        let ways_at = |at: usize| {
            (0..ways).filter(move |&way| {
                steps[at]["turn"] == *turn && turned(&board_of(&steps[at]), way) == *wanted
            })
        };
        let Some(at) = (0..steps.len()).find(|&at| ways_at(at).next().is_some()) else { continue };
        let reply = steps.get(at + 1).map(|next| {
            let new_piece = |way| {
                let after = turned(&board_of(next), way).concat();
                wanted.concat().iter().zip(after).position(|(&before, after)| before == '.' && after != '.')
            };
            ways_at(at).filter_map(new_piece).min().map_or("pass".to_owned(), |cell| {
                let (row, column) = (cell / wanted[0].len(), cell % wanted[0].len());
                format!(
                    "{}{}",
                    char::from(b'a' + column as u8),
                    if counts_down { row + 1 } else { wanted.len() - row }
                )
            })
        });
        let row = rows.entry(reply).or_default();
        row[0] += 1;
        row[1 + ["X", "draw", "O"].iter().position(|winner| game["winner"] == *winner).unwrap()] += 1;
    }
    rows
}

#[test]
fn counts_agree_with_a_naive_count_in_every_family_and_under_every_symmetry() {
    let families = [
        ("reversi", 8),
        ("reversi 4", 8),
        ("reversi 10x4", 4),
        ("tictactoe", 8),
        ("gomoku 4x3 line 3", 4),
        ("connect4 4x3 line 3", 2),
    ];
    for (rules, ways) in families {
        let folder = Folder::with("all.game", random_games(rules, 60));
        let games = folder.run(&["run", "--steps", "--json", "all.game"]).games();
        let steps = |game: usize| games[game]["steps"].as_array().unwrap();
        let passes = (0..60).flat_map(|game| steps(game).windows(2)).find(|pair| pair[1]["move"] == "pass");
        for step in [0, 1, 2, 4].map(|ply| &steps(ply)[ply]).into_iter().chain(passes.into_iter().flatten()) {
            for board in (0..ways).map(|way| turned(&board_of(step), way)) {
                let cells: Vec<String> = board.iter().map(|row| row.iter().collect()).collect();
                let through = format!("{} {}", cells.concat(), step["turn"].as_str().unwrap());
                let ran = folder
                    .run(&["stats", "all.game", "--json", "--rules", rules, "--through", &through])
                    .exits(0);
                let row = |row: &Value| {
                    (
                        row["key"].as_str().map(String::from),
                        ["games", "x", "draws", "o"].map(|key| row[key].as_u64().unwrap()),
                    )
                };
                let expected =
                    naive_count(&games, (&board, &step["turn"]), ways, rules.starts_with("reversi"));
                assert_eq!(ran.games().iter().map(row).collect::<Rows>(), expected, "{rules}: {through}");
            }
        }
    }
}

fn club() -> Folder {
    let rows = [
        "Ada Roe,Bo,,{SHORTEST}",
        "Bo,\"roe, ADA\",20-44,f5d6",
        "Bo,Ada Roe,B+R,d3c5f6",
        "Cy,Bo,*,f5f6",
        "Cy,Bo,32-32,f5",
    ];
    Folder::with(
        "club.csv",
        format!("black,white,result,moves\n{}\n", rows.join("\n").replace("{SHORTEST}", SHORTEST)),
    )
}

fn rows(folder: &Folder, options: &[&str]) -> Vec<Value> {
    folder.run(&[&["stats", "club.csv", "--json"], options].concat()).exits(0).games()
}

#[test]
fn a_game_that_was_not_played_out_has_its_recorded_result() {
    let expected = [
        json!({"key": "d6", "games": 3, "x": 2, "draws": 0, "o": 1, "unknown": 0, "margin": 20.0}),
        json!({"key": "f6", "games": 1, "x": 0, "draws": 0, "o": 0, "unknown": 1, "margin": null}),
        json!({"key": null, "games": 1, "x": 0, "draws": 1, "o": 0, "unknown": 0, "margin": 0.0}),
    ];
    assert_eq!(rows(&club(), &["--through", "f5"]), expected);
}

#[test]
fn a_players_record_is_from_that_players_side() {
    let folder = club();
    let white = &rows(&folder, &["--player", "ada roe", "--by", "colour"])[0];
    assert_eq!(
        ["key", "games", "won", "lost"].map(|key| &white[key]),
        [&json!("white"), &json!(2), &json!(1), &json!(1)]
    );
    folder
        .run(&["stats", "club.csv", "--player", "ada roe", "--by", "colour"])
        .says("white 2 1 0 1 50% +24.0");
    folder.run(&["stats", "club.csv", "--by", "colour"]).exits(2).says("--player");
}

#[test]
fn a_game_has_the_deepest_opening_that_it_passes_through() {
    let folder = club();
    folder.write("names.txt", "f5d6c3 Deep\nf5d6 Shallow\nc4e3 Repeated\n");
    let keys = |options: &[&str]| {
        rows(&folder, options)
            .iter()
            .map(|row| format!("{} {}", row["key"], row["games"]))
            .collect::<Vec<_>>()
    };
    assert_eq!(
        keys(&["--by", "opening", "--openings", "names.txt"]),
        ["\"Shallow\" 2", "null 2", "\"Deep\" 1"]
    );
    assert_eq!(keys(&["--by", "Black"]), ["\"Bo\" 2", "\"Cy\" 2", "\"Ada Roe\" 1"]);
    folder.run(&["stats", "club.csv", "--by", "blak"]).says("did you mean `black`");
    folder.write("names.txt", "f5f5 Wrong\n");
    folder.run(&["stats", "club.csv", "--openings", "names.txt"]).exits(2).says("names.txt:1:3");
}

#[test]
fn a_faulty_game_is_reported_and_counted() {
    let script = "game reversi; f5 d6 c3 a1\ngame reversi; f5 f5\ngame reversi; f5 d6 a1\ngame reversi; f5 f6 a1\ngame what";
    let ran = run(&["stats", "-e", script, "--through", "f5 d6", "--json"]).exits(2);
    assert_eq!(
        ran.games(),
        [json!({"key": "c3", "games": 1, "x": 0, "draws": 0, "o": 0, "unknown": 1, "margin": null})]
    );
    ran.says("occupied").says("4 games: 0 ok, 3 failed, 1 invalid").says("3 games not in the table");
}

#[test]
fn standings_give_each_player_the_points_of_both_colours() {
    let folder = club();
    let standing = |row: &Value| format!("{} {} of {}", row["key"], row["points"], row["games"]);
    let standings = |options: &[&str]| rows(&folder, options).iter().map(standing).collect::<Vec<_>>();
    assert_eq!(
        standings(&["--by", "player"]),
        ["\"Ada Roe\" 2.0 of 3", "\"Bo\" 1.5 of 5", "\"Cy\" 0.5 of 2"]
    );
    assert_eq!(
        standings(&["--by", "opponent", "--player", "bo"]),
        ["\"Ada Roe\" 1.0 of 3", "\"Cy\" 0.5 of 2"]
    );
    assert_eq!(
        standings(&["--by", "opponent", "--player", "bo", "--colour", "black"]),
        ["\"Ada Roe\" 1.0 of 2"]
    );
    folder.run(&["stats", "club.csv", "--by", "opponent"]).exits(2).says("--player");
    folder
        .run(&["stats", "club.csv", "--player", "Cy", "--colour", "white"])
        .exits(2)
        .says("never has that colour");
}

#[test]
fn numbers_and_dates_sort_in_their_own_order() {
    let table =
        "round,date,moves\n10,5 March 2024,f5\n9,2023-12-31,f5\n?,2024-01-02,f5\n10,5 March 2024,f5\n";
    let folder = Folder::with("club.csv", table);
    let keys = |by| rows(&folder, &["--by", by]).iter().map(|row| row["key"].clone()).collect::<Vec<_>>();
    assert_eq!(keys("round"), ["9", "10", "?"]);
    assert_eq!(keys("date"), ["2023-12-31", "2024-01-02", "5 March 2024"]);
    assert_eq!(keys("year"), ["2023", "2024"]);
}

#[test]
fn a_tree_is_a_table_or_a_game_with_branches() {
    let folder = club();
    let tree = rows(&folder, &["--through", "f5", "--depth", "2", "--min-games", "1"]);
    let lines: Vec<String> = tree.iter().map(|row| format!("{} {}", row["line"], row["games"])).collect();
    let expected = [
        r#"["d6"] 3"#,
        r#"["d6","c3"] 1"#,
        r#"["d6","c5"] 1"#,
        r#"["d6"] 1"#,
        r#"["f6"] 1"#,
        r#"["f6"] 1"#,
        "[] 1",
    ];
    assert_eq!(lines, expected);
    for file in ["tree.game", "tree.pgn", "tree.sgf"] {
        folder.run(&["stats", "club.csv", "--depth", "3", "-o", file]).exits(0);
        let game = folder.run(&["run", "--json", file]).exits(0).games().remove(0);
        assert_eq!(
            game["notes"][2]["text"],
            "3 games: X won 2, drew 0, lost 1 and scored 67%, with a mean margin of +20.0."
        );
    }
    folder.run(&["stats", "tree.game", "--depth", "1", "-o", "tree.game"]).exits(2).says("input");
    folder
        .run(&["stats", "club.csv", "--depth", "2", "--through", "f5 f4"])
        .exits(2)
        .says("none reaches the position");
}

#[test]
fn run_names_the_opening_and_a_list_shows_the_result() {
    let folder = club();
    folder.write("names.txt", "f5d6 Perpendicular\n");
    let run = |option| {
        folder.run(&["run", "club.csv", "--game", "3,4", "--openings", "names.txt", option]).exits(0)
    };
    assert_eq!(
        run("--json").games().iter().map(|game| &game["opening"]).collect::<Vec<_>>(),
        [&json!("Perpendicular"), &Value::Null]
    );
    run("--one-line").says("Opening: Perpendicular");
    folder.run(&["check", "club.csv", "--list"]).says("Cy v Bo: 32-32");
}
