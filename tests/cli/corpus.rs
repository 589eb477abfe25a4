//! Real archives, which are not part of the project. They are looked for in `../shared/corpus`.

use crate::support::{Folder, corpus, run};

#[test]
#[ignore = "needs the corpus"]
fn every_archive_is_legal_and_agrees_with_its_results() {
    let counts = [
        ("wthor", "137,548"),
        ("wthor-logistello", "37,709"),
        ("transcript", "10,870"),
        ("csv", "25,657"),
        ("pgn", "9,362"),
        ("ggf", "16"),
        ("gomoku", "2"),
        ("obf", "398"),
    ];
    for (name, count) in counts {
        run(&["check", &corpus(name), "--skip", "search"]).exits(0).says(&format!(": {count} ok"));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn each_wthor_year_survives_a_trip_through_every_format() {
    let files =
        std::fs::read_dir(corpus("wthor")).unwrap().map(|entry| entry.unwrap().path().display().to_string());
    let years: Vec<String> = files.filter(|file| file.to_lowercase().ends_with(".wtb")).collect();
    assert!(years.len() > 40);
    let travel = |year: &String| {
        let (folder, mut from) = (Folder::new(), year.as_str());
        for to in ["1.game", "2.pgn", "3.ggf", "4.sgf", "5.csv", "6.wtb"] {
            folder.run(&["convert", from, "-o", to]).exits(0);
            from = to;
        }
        // GGF has no place for the theoretical score.
        let records = |file| {
            let pgn = folder.run(&["convert", file, "--to", "pgn"]).exits(0).out;
            pgn.lines()
                .filter(|line| !line.starts_with("[Theoretical"))
                .map(str::to_owned)
                .collect::<Vec<_>>()
        };
        let (before, after) = (records(year.as_str()), records("6.wtb"));
        assert_eq!(before.iter().zip(&after).find(|(before, after)| before != after), None, "{year}");
        assert_eq!(before.len(), after.len(), "{year}");
    };
    std::thread::scope(|scope| {
        for share in years.chunks(8) {
            scope.spawn(|| share.iter().for_each(travel));
        }
    });
}

#[test]
#[ignore = "needs the corpus"]
fn gomocup_games_are_judged_by_the_rule_of_their_event() {
    let games = run(&["check", &corpus("gomocup/standard15.zip"), "--json"]).games();
    let faults: Vec<_> = games.iter().filter_map(|game| game["faults"][0]["code"].as_str()).collect();
    assert_eq!((games.len(), faults), (2496, vec!["occupied"]));
}

#[test]
#[ignore = "needs the corpus"]
fn gomocups_renju_games_have_their_judges_results() {
    let rows = run(&["stats", &corpus("gomocup/renju15.zip"), "--by", "event", "--json"]).games();
    let total = |key: &str| rows.iter().map(|row| row[key].as_u64().unwrap()).sum::<u64>();
    assert_eq!(["x", "draws", "o", "unknown"].map(total), [1950, 69, 1965, 0]);
}

#[test]
#[ignore = "needs the corpus"]
fn games_that_are_added_to_a_year_get_the_federations_numbers_and_theoretical_scores() {
    let folder = Folder::new();
    for name in ["WTH_2025.wtb", "WTH.JOU", "WTH.TRN"] {
        folder.write(name, std::fs::read(corpus(&format!("wthor/{name}"))).unwrap());
    }
    let before = ["WTH_2025.wtb", "WTH.JOU"].map(|name| folder.bytes(name));
    // GGF has no place for a theoretical score, so these must be solved again.
    folder.run(&["convert", "WTH_2025.wtb", "--game", "1-3", "-o", "new.ggf"]).exits(0);
    folder
        .run(&["convert", "WTH_2025.wtb", "new.ggf", "-o", "WTH_2025.wtb"])
        .exits(0)
        .says("solving 3 games at 24");
    let old_games = &before[0][16..];
    assert!(folder.bytes("WTH_2025.wtb")[16..] == [old_games, &old_games[..3 * 68]].concat());
    assert!(folder.bytes("WTH.JOU") == before[1] && folder.bytes("WTH_2025.jou")[16..] == before[1][16..]);
}
