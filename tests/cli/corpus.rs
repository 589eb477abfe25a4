//! Real archives, which are not part of the project. They are looked for in `../shared/corpus`.

use serde_json::Value;

use crate::support::{Folder, pipe, run};

fn corpus(name: &str) -> String {
    format!("{}/../shared/corpus/{name}", env!("CARGO_MANIFEST_DIR"))
}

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
fn the_true_move_is_offered_for_95_in_100_mistyped_games() {
    let games = run(&["run", &corpus("wthor/WTH_2005.wtb"), "--json", "--game", "1-1300"]).games();
    let mut state = 1u64;
    let mut random = |below: usize| {
        state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (state >> 33) as usize % below
    };
    let (mut script, mut truths) = (String::new(), Vec::new());
    for game in &games {
        let mut moves: Vec<&str> = game["moves"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_str)
            .filter(|&name| name != "pass")
            .collect();
        let (index, slip) =
            (random(moves.len()), format!("{}{}", char::from(b'a' + random(8) as u8), 1 + random(8)));
        truths.push(std::mem::replace(&mut moves[index], &slip).to_owned());
        script += &format!("game reversi; tag result {}; {}\n", game["tags"]["result"], moves.concat());
    }
    let checked = pipe(&["check", "-", "--from", "script", "--json"], script).games();
    let failing = checked.iter().zip(truths).filter(|(game, _)| game["status"] == "failed").take(1000);
    let is_offered = |(game, truth): (&Value, String)| {
        game["faults"][0]["repairs"]
            .as_array()
            .is_some_and(|repairs| repairs.iter().any(|repair| repair["to"] == *truth))
    };
    let offered: Vec<bool> = failing.map(is_offered).collect();
    let hits = offered.iter().filter(|&&hit| hit).count();
    println!("the true move was offered for {hits} of {} games", offered.len());
    assert!(offered.len() == 1000 && hits >= 950);
}
