use crate::support::{Folder, PLYSCRIPT, Ran, run};

const SUITE: &str = "games/scenarios/engine";
const OPENS: &str = "game reversi; expect engine plays d3 c4 f5 e6";

fn greedy() -> String {
    format!("sh tests/cli/greedy_engine.sh '{PLYSCRIPT}'")
}

/// An engine that accepts every command, but for what `cases` does.
fn scripted(cases: &str) -> String {
    format!(
        r#"sh -c 'while read -r line; do case $line in {cases} ;; quit) exit ;; *) printf "=\n\n" ;; esac; done'"#
    )
}

fn ask(engine: &str, script: &str) -> Ran {
    run(&["check", "--engine", engine, "-e", script])
}

#[test]
#[ignore = "needs Debian's grhino package"]
fn gtp_rhino_passes_the_suite() {
    run(&["test", SUITE, "--engine", "/usr/games/gtp-rhino"]).exits(0).says("9 ok");
}

#[test]
fn an_engine_that_plays_badly_fails_only_for_that() {
    run(&["test", SUITE, "--engine", &greedy(), "--filter", "knows"]).exits(0);
    run(&["test", SUITE, "--engine", &greedy(), "--filter", "perfectly"]).exits(1).says("is better");
}

#[test]
fn a_breakdown_fails_the_claim_and_shows_the_dialogue() {
    let breakdowns = [
        ("genmove*) echo oops >&2; exit 3", "stopped (exit status: 3)"),
        ("genmove*) yes", "which is not GTP"),
        ("genmove*) yes =", "does not end"),
        (r#"genmove*) printf "= z\n\n""#, "not a move"),
        (r#"genmove*) printf "= a1\n\n""#, "illegal (no-flips)"),
        (r#"play*) printf "? no\n\n""#, "refused the legal move `play b f5`"),
    ];
    for (cases, message) in breakdowns {
        for not in ["", "not"] {
            let script = format!("game reversi; f5; expect {not} engine plays d6");
            ask(&scripted(cases), &script).exits(1).says(message).says("> clear_board");
        }
    }
}

#[test]
fn a_hung_engine_is_stopped_and_started_afresh() {
    let folder = Folder::new();
    let engine =
        scripted(r#"genmove*) if [ -e hung ]; then printf "= d3\n\n"; else touch hung; sleep 600; fi"#);
    let script = format!("{OPENS}\n{OPENS}");
    let ran = folder.run(&["check", "--engine", &engine, "--time-limit", "2", "--jobs", "1", "-e", &script]);
    ran.exits(1).says("within the time limit").says("1 ok, 1 failed");
}

#[test]
fn what_cannot_be_asked_is_undecided() {
    run(&["check", "-e", OPENS]).exits(3).says("--engine");
    ask(&greedy(), "game reversi; position { X a1; O b1 } turn X; expect engine plays c1")
        .exits(3)
        .says("`position`");
    let engine = scripted(r#"boardsize*) printf "? no\n\n""#);
    ask(&engine, "game reversi 6; expect engine best").exits(3).says("does not play reversi 6");
}

#[test]
fn a_command_that_cannot_start_is_bad_usage() {
    ask("./no-such-engine", OPENS).exits(2).says("cannot start the engine");
}
