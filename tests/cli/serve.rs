//! The server without a browser. tests/browser drives its page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::{Value, json};

use crate::support::{PLYSCRIPT, Random, run};

pub struct Server {
    process: Child,
    address: String,
}

impl Server {
    pub fn start() -> Server {
        let mut command = Command::new(PLYSCRIPT);
        let mut process = command
            .args(["serve", "--port", "0"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let url = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Server { process, address: url.trim_start_matches("http://").trim_end_matches('/').to_owned() }
    }

    fn send(&self, request: &str, headers: &str, body: &str) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let length = body.len();
        let head =
            format!("{request} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}");
        // A refusal may come, and the connection be reset, before all is sent.
        let _ =
            stream.write_all(format!("{head}\r\nContent-Type: application/json\r\n\r\n{body}").as_bytes());
        let mut reply = String::new();
        let _ = stream.read_to_string(&mut reply);
        (reply[9..12].parse().unwrap(), reply.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn post(&self, path: &str, body: &str) -> Value {
        let (status, body) = self.send(&format!("POST {path}"), &self.host(), body);
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    fn host(&self) -> String {
        format!("Host: {}", self.address)
    }

    /// Presses Hint or Values, with the position after `moves` in view.
    pub fn analyse(&self, text: &str, kind: &str, moves: &[String]) -> Value {
        let question = json!({"text": text, "game": 1, "kind": kind, "moves": moves}).to_string();
        self.post("/analyse", &question)
    }

    pub fn ask(&self, text: &str, game: u64, action: Value) -> Value {
        let question = json!({"text": text, "game": game, "action": action}).to_string();
        self.post("/answer", &question)
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

fn move_at(ply: usize, written: &str) -> Value {
    json!({"kind": "move", "at": {"branch": null, "ply": ply}, "written": written})
}

#[test]
fn only_its_own_page_is_answered() {
    let server = Server::start();
    let (host, port) = (server.host(), server.address.strip_prefix("127.0.0.1:").unwrap());
    for (headers, status) in [
        (host.clone(), 200),
        (format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}"), 200),
        (format!("Host: other.example:{port}"), 403),
        (format!("Host: localhost.other.example:{port}"), 403),
        (format!("{host}\r\nOrigin: http://other.example"), 403),
        (format!("{host}\r\nOrigin: http://localhost"), 403),
        (format!("{host}\r\nOrigin: null"), 403),
    ] {
        assert_eq!(server.send("GET /", &headers, "").0, status, "{headers}");
        assert_eq!(
            server.send("POST /answer", &headers, r#"{"text": "f5", "game": 1}"#).0,
            status,
            "{headers}"
        );
    }
    run(&["serve", "--port", port]).exits(2).says("--port N picks another");
}

#[test]
fn bad_requests_are_refused_and_no_file_is_read() {
    let server = Server::start();
    let status = |request, body: &str| server.send(request, &server.host(), body).0;
    assert_eq!(status("POST /answer", &" ".repeat((1 << 20) + 1)), 413);
    assert_eq!(status("POST /answer", "{"), 400);
    assert_eq!(status("POST /answer", r#"{"text": "f5", "game": 0}"#), 422);
    assert_eq!(status("GET /Cargo.toml", ""), 404);
    let answer = server.ask("games/examples/shortest.game", 1, Value::Null);
    assert_eq!((&answer["film"], &answer["faults"][0]["code"]), (&Value::Null, &json!("syntax")));
}

#[test]
fn a_search_that_would_never_end_is_cut_short() {
    let server = Server::start();
    let answer = server.ask("game reversi; expect perft 40 1", 1, Value::Null);
    assert_eq!(answer["faults"][0]["code"], "undecided");
    let endless = format!("game reversi\n{}", "branch { auto strong strong }\n".repeat(20_000));
    let answer = server.ask(&endless, 1, move_at(0, "f5"));
    assert_eq!((&answer["text"], &answer["isPlayable"]), (&Value::Null, &json!(false)));
    assert!(answer["notice"].as_str().unwrap().contains("takes too long"));
}

#[test]
fn a_fault_is_placed_as_a_browser_counts() {
    let text = "game gomoku \"é\"\ngame reversi \"😀\"\nf5 a1";
    let answer = Server::start().ask(text, 2, Value::Null);
    let [start, end] = ["start", "end"].map(|edge| answer["faults"][0][edge].as_u64().unwrap() as usize);
    assert_eq!(String::from_utf16(&text.encode_utf16().collect::<Vec<_>>()[start..end]).unwrap(), "a1");
    assert_eq!((&answer["starts"], &answer["isPlayable"]), (&json!([0, 16]), &json!(false)));
}

#[test]
fn a_move_from_an_earlier_position_starts_a_branch() {
    let server = Server::start();
    assert_eq!(
        server.ask("f5d6c3", 1, move_at(1, "f4"))["text"],
        "game reversi 8\nf5\nbranch { f4 }\nd6 c3\n"
    );
    let refused = server.ask("f5d6c3", 1, move_at(1, "a1"));
    assert_eq!(
        (&refused["text"], &refused["notice"]),
        (&Value::Null, &json!("White cannot play a1: it flips no discs"))
    );
}

#[test]
fn a_request_that_is_half_sent_is_dropped() {
    let server = Server::start();
    let head = format!("POST /answer HTTP/1.1\r\n{}\r\n", server.host());
    let halves = [head.clone(), format!("{head}Content-Length: 100\r\n\r\n{{")].map(|half| {
        let mut stream = TcpStream::connect(&server.address).unwrap();
        stream.write_all(half.as_bytes()).unwrap();
        stream.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        stream
    });
    let replies = halves.map(|stream| std::io::read_to_string(stream).unwrap());
    assert!(replies[1].starts_with("HTTP/1.1 408"), "{replies:?}");
}

#[test]
fn a_busy_server_does_not_blame_a_short_script() {
    let (server, slow) = (Server::start(), format!("game reversi{}", "; expect value 0".repeat(9)));
    std::thread::scope(|scope| {
        let busy = [(); 8].map(|()| scope.spawn(|| server.ask(&slow, 1, Value::Null)));
        std::thread::sleep(Duration::from_millis(300));
        assert_eq!(server.ask("game reversi; f5", 1, Value::Null)["notice"], Value::Null);
        assert!(busy.into_iter().all(|thread| thread.join().unwrap()["notice"].is_string()));
    });
}

#[test]
fn the_page_calls_the_sides_by_their_colours_and_leaves_a_users_words_alone() {
    let server = Server::start();
    let fault = |text: &str| server.ask(text, 1, Value::Null)["faults"][0].clone();
    let mismatch = fault("game reversi; tag result 0-64; e6f4e3f6g5d6e7f5c5");
    assert_eq!(
        mismatch["help"][0],
        "Black has 13 discs and White has 0; a result gives Black's score first, or Black's margin"
    );
    let excused = fault("game reversi; xfail \"a bug of X here\"; f5");
    assert!(excused["message"].as_str().unwrap().contains("(a bug of X here)"), "{excused}");
    let foul = fault("game renju; h8 a1 i8 a3 j6 a5 j7 a7 j8 a9");
    assert_eq!(foul["help"][0], "a foul loses at once, even if the players went on");
}

/// Every line of a film from the start, with the main line first.
fn lines_of(film: &Value) -> Vec<Vec<String>> {
    let moves = |frames: &Value| {
        frames.as_array().unwrap()[1..]
            .iter()
            .map(|frame| frame["played"].as_str().unwrap().to_owned())
            .collect::<Vec<_>>()
    };
    let mut lines = vec![moves(&film["frames"])];
    for branch in film["branches"].as_array().unwrap() {
        let before =
            &lines[branch["parent"].as_u64().unwrap() as usize][..branch["ply"].as_u64().unwrap() as usize];
        lines.push([before, &moves(&branch["frames"])].concat());
    }
    lines
}

#[test]
fn a_move_anywhere_in_the_tree_adds_itself_and_changes_no_other_line() {
    let (server, mut random) = (Server::start(), Random(30));
    let starts = [
        "game reversi 4 # a { comment\nb1; branch \"a } title\" { a1! # more }\n}\nnote \"{\"; c1 d1 # last",
        "game connect4 4x4; 1 2; case \"own\" { position { ..../..../..../X... }; 2 }; branch { 3; expect turn O }; 4",
        "game renju 5\r\na1 pass\r\nbranch {\r\n  branch { c3 }\r\n}\r\nb2\r\n",
    ];
    let mut added = 0;
    for start in starts {
        let mut answer = server.ask(start, 1, Value::Null);
        let mut text = start.to_owned();
        for _ in 0..60 {
            let before = lines_of(&answer["film"]);
            let line = random.below(before.len());
            let data = line.checked_sub(1).map(|index| &answer["film"]["branches"][index]);
            let fork = data.map_or(0, |branch| branch["ply"].as_u64().unwrap() as usize);
            let ply = (fork + random.below(2 * (before[line].len() - fork) + 1)).min(before[line].len());
            let at = json!({"branch": data.map(|branch| &branch["number"]), "ply": ply});
            let next = server.ask(
                &text,
                1,
                json!({"kind": "proceed", "at": at, "seats": ["random", "random"], "seed": added}),
            );
            let Some(longer) = next["text"].as_str() else {
                assert_eq!(next["notice"], "the game is over", "{at} in {text}");
                continue;
            };
            let mut after = lines_of(&next["film"]);
            let branches = next["film"]["branches"].as_array().unwrap();
            let new = after.remove(
                branches
                    .iter()
                    .position(|branch| branch["number"] == next["branch"])
                    .map_or(0, |index| index + 1),
            );
            assert!(new.len() > ply && new[..ply] == before[line][..ply], "{at} in {text} gave {longer}");
            let others =
                before.iter().enumerate().filter(|&(index, moves)| index != line || ply < moves.len());
            assert_eq!(
                after,
                others.map(|(_, moves)| moves.clone()).collect::<Vec<_>>(),
                "{at} in {text} gave {longer}"
            );
            assert_eq!(
                (longer.matches('#').count(), &next["faults"]),
                (start.matches('#').count(), &json!([])),
                "{longer}"
            );
            (text, added) = (longer.to_owned(), added + 1);
            answer = next;
        }
    }
    assert!(added > 120, "{added}");
}

#[test]
fn only_a_few_archives_are_held_and_a_large_upload_is_refused_unread() {
    let server = Server::start();
    let open = || server.post("/open", "{\"files\": [[\"a.txt\", 10]]}\nf5d6\nf5f6\n")["archive"].clone();
    let is_held = |archive: &Value| {
        server.post("/browse", &json!({"archive": archive, "kind": "game", "index": 9}).to_string())["archive"]
            == *archive
    };
    let [first, second, third] = [open(), open(), open()];
    assert!(is_held(&first));
    let fourth = open();
    assert_eq!([&first, &second, &third, &fourth].map(is_held), [true, false, true, true]);
    assert!(server.post("/open", "{\"files\": [[\"a.txt\", 99]]}\nf5")["archive"].is_null());

    let mut stream = TcpStream::connect(&server.address).unwrap();
    let head = format!("POST /open HTTP/1.1\r\n{}\r\nContent-Length: {}\r\n\r\n", server.host(), 66 << 20);
    stream.write_all(head.as_bytes()).unwrap();
    assert!(BufReader::new(stream).lines().next().unwrap().unwrap().contains("413"));
}
