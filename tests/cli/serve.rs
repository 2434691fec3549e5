//! `kansosen serve` and `review --format html`, as a program sees them. `tests/browser` has the page.

use std::fs;
use std::path::Path;

use crate::strict::{Value, json};
use tempfile::tempdir;

use crate::run::kansosen;
use crate::served::Served;

const QUICK: &[&str] = &["--nodes", "300"];
const OPENING: &str = "position startpos moves 7g7f 3c3d 2g2f";
/// Black could drop the gold on 5b, and moves the king.
const MISSED_MATE: &str = "position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G2r2b 1 moves 5i5h";
const MARKUP: &str = "</script><img src=x onerror=alert(1)>";

fn files_in(folder: &Path) -> Vec<std::path::PathBuf> {
    folder.read_dir().unwrap().map(|file| file.unwrap().path()).collect()
}

#[test]
fn a_review_arrives_move_by_move_and_outlives_a_killed_server() {
    let library = tempdir().unwrap();
    let server = Served::start(library.path(), QUICK);
    let game = server.add(OPENING);
    assert_eq!(
        server.get(&game).json()["frames"][1]["text"],
        json!({"en": "▲P-76", "ja": "▲７六歩"})
    );
    assert_eq!(server.get(&format!("{game}/review")).status, 404);
    let events: Vec<_> = server.post(&format!("{game}/review"), "").collect();
    let plies: Vec<_> = events[..4].iter().map(|event| &event["entry"]["ply"]).collect();
    assert_eq!(plies, [1, 2, 3, 4]);
    drop(server);

    let server = Served::start(library.path(), QUICK);
    assert_eq!(server.add(OPENING), game);
    assert_eq!(server.get("/api/games").json()["games"][0]["levels"], json!(["auto"]));
    assert_eq!(server.post(&format!("{game}/review"), "").collect::<Vec<_>>(), events[4..]);
    let kifu = server.get(&format!("{game}/review?format=kifu&lang=ja")).text();
    assert!(kifu.contains("７六歩(77)") && kifu.contains("[Kansosen] 指す前の"), "{kifu}");
    server.send(&format!("DELETE {game}"), &[], b"").json();
    assert!(files_in(&library.path().join("games")).is_empty());
}

#[test]
fn a_draft_is_not_kept_and_a_kept_review_needs_none() {
    let library = tempdir().unwrap();
    let server = Served::start(library.path(), &["--nodes", "8000"]);
    let review = format!("{}/review", server.add(MISSED_MATE));
    let draft = || server.post(&format!("{review}?draft=true"), "").json();
    assert_eq!(draft()["draft"]["entries"][0]["ply"], 1);
    assert_eq!(server.get(&review).status, 404);
    let whole = server.post(&review, "").json();
    assert_eq!(draft(), whole);
}

#[test]
fn twenty_reviews_at_once_each_finish_or_are_told_busy() {
    let library = tempdir().unwrap();
    let server = Served::start(library.path(), QUICK);
    let review = |number| {
        let game = server.add(&format!("先手：{number}\n▲７六歩 △３四歩 ▲２六歩 △８四歩"));
        let answer = server.post(&format!("{game}/review"), "");
        if answer.status == 200 {
            assert_eq!(answer.json()["review"]["entries"].items().len(), 5);
            return;
        }
        assert!(answer.head.contains("retry-after: 5"));
        assert!(matches!(answer.refusal(), (503, reason) if reason.contains("busy")));
    };
    std::thread::scope(|scope| {
        (0..20).for_each(|number| drop(scope.spawn(move || review(number))))
    });
    let games = server.get("/api/games").json()["games"].clone();
    let reviewed = games.items().iter().filter(|game| game["levels"] != json!([]));
    assert!(reviewed.count() >= 8);
}

#[test]
fn closing_a_connection_cancels_its_review_and_frees_its_place() {
    let library = tempdir().unwrap();
    let server = Served::start(library.path(), &["--nodes", "20000"]);
    let example = kansosen(&["convert", "examples/self-play.kif", "--to", "usi"], "").out;
    let (long, short) = (server.add(&example), server.add("position startpos"));
    let review = |game: &str| server.post(&format!("{game}/review"), "");
    let waiting: Vec<_> = (0..8).map(|_| review(&long)).collect();
    assert!(waiting.iter().all(|answer| answer.status == 200));
    assert_eq!(review(&short).status, 503);
    drop(waiting);
    // Reviews take turns, so this one ends only after those have.
    let answer = std::iter::repeat_with(|| review(&short)).find(|answer| answer.status != 503);
    assert!(answer.unwrap().json()["review"].has("entries"));
    assert_eq!(server.get(&format!("{long}/review")).status, 404);
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let library = tempdir().unwrap();
    let server = Served::start(library.path(), QUICK);
    assert!(server.host.starts_with("127.0.0.1:") && server.path == "/");
    let status =
        |header: &str| server.send("POST /api/games", &[header], OPENING.as_bytes()).status;
    for header in [
        "Host: shogi.example",
        "Host: localhost.example",
        "Origin: http://shogi.example",
        "Origin: http://127.0.0.1:1",
        "Origin: null",
        "Sec-Fetch-Site: cross-site",
    ] {
        assert_eq!(status(header), 403, "{header}");
    }
    assert_eq!(server.send("GET /", &["Host: shogi.example"], b"").status, 403);
    assert_eq!(server.get("/api/games").json()["games"], json!([]));
    assert_eq!(status(&format!("Origin: http://{}", server.host)), 200);
}

#[test]
fn on_a_network_every_request_needs_the_printed_token() {
    let libraries = [(); 2].map(|()| tempdir().unwrap());
    let [server, other] =
        libraries.each_ref().map(|it| Served::start(it.path(), &["--lan", "127.0.0.1"]));
    assert_eq!(server.path.strip_prefix("/?token=").unwrap().len(), 32);
    let cut_short = &server.path[..server.path.len() - 1];
    for path in
        ["/", "/overlay", "/assets/main.js", "/api/games", "/?token=", cut_short, &other.path]
    {
        assert_eq!(server.get(path).status, 403, "{path}");
    }
    assert!(
        server.send("GET /", &["Accept: text/html"], b"").text().starts_with("Open the whole link")
    );
    let opened = server.get(&server.path);
    let cookie = opened.head.lines().find_map(|line| line.strip_prefix("set-cookie: ")).unwrap();
    let cookie = format!("Cookie: {}", cookie.split(';').next().unwrap());
    assert_eq!(server.send("GET /api/games", &[&cookie], b"").status, 200);
    assert_eq!(server.send("GET /api/games", &[&cookie, "Host: shogi.example"], b"").status, 403);
}

#[test]
fn bad_requests_are_refused_with_a_reason_and_name_no_file() {
    let library = tempdir().unwrap();
    let (server, record) = (Served::start(library.path(), QUICK), library.path().join("own.usi"));
    fs::write(&record, OPENING).unwrap();
    let shogi = |order: Value| server.post("/api/play/shogi", order);
    for (answer, status, words) in [
        (server.post("/api/games", " ".repeat((2 << 20) + 1)), 413, "2 MiB"),
        (server.post("/api/games", "▲７六歩\n△９九玉\n▲２六歩"), 400, "line 2"),
        (server.post("/api/games", record.display()), 400, "not a shogi record"),
        (server.get("/api/games/..%2Fown"), 404, "not in the library"),
        (server.get("/assets/..%2Fown.usi"), 404, "no such request"),
        (server.get("/api/live"), 404, "--follow"),
        (server.post("/api/verdict", "position startpos moves 7g7e"), 400, "cannot reach"),
        (server.post("/api/verdict?level=dan", OPENING), 400, "3k, 2d"),
        (shogi(json!({"action": "new", "settings": {"engine": "sh"}})), 400, "engine"),
        (shogi(json!({"action": "new", "settings": {"castle": record}})), 400, "castle takes"),
        (shogi(json!({"action": "reply"})), 409, "cannot be done now"),
    ] {
        let refusal = answer.refusal();
        assert!(refusal.0 == status && refusal.1.contains(words), "{refusal:?}");
    }
}

#[test]
fn a_damaged_or_newer_file_is_told_of_and_spoils_no_other() {
    let library = tempdir().unwrap();
    let server = Served::start(library.path(), QUICK);
    server.add(OPENING);
    let file = files_in(&library.path().join("games")).remove(0);
    assert!(fs::read(&file).unwrap().starts_with(b"kansosen library-game 2\n"));
    server.add(MISSED_MATE);
    for (content, words, status) in
        [("3\n{}1234", "update Kansosen", 500), ("1\n{}1234", "damaged", 200)]
    {
        fs::write(&file, format!("kansosen library-game {content}")).unwrap();
        let listed = server.get("/api/games").json();
        assert_eq!(listed["games"].items().len(), 1);
        assert!(listed["notes"][0]["en"].text().contains(words));
        assert_eq!(server.post("/api/games", OPENING).status, status);
    }
}

#[test]
fn drill_progress_and_games_in_progress_outlive_a_killed_server() {
    let library = tempdir().unwrap();
    let server = Served::start(library.path(), QUICK);
    server.post(&format!("{}/review", server.add(MISSED_MATE)), "").json();
    let listed = server.get("/api/drills").json();
    let drill = format!("/api/drills/{}", listed["drills"][0]["id"].text());
    for (mv, outcome) in [("G*4a", "wrong"), ("G*5b", "right")] {
        assert_eq!(server.post(&drill, json!({"moves": [mv]})).json()["outcome"], outcome);
    }
    let games = [("/api/play/shogi", "7g7f"), ("/api/play/ayo", "F")].map(|(path, mv)| {
        server.post(path, json!({"action": "new"})).json();
        assert_eq!(server.post(path, json!({"action": "move", "move": "1a1b"})).status, 400);
        server.post(path, json!({"action": "move", "move": mv, "moves": 0})).json();
        assert_eq!(server.post(path, json!({"action": "reply", "moves": 0})).status, 409);
        (path, server.post(path, json!({"action": "reply"})).json()["game"].clone())
    });
    drop(server);

    let server = Served::start(library.path(), QUICK);
    let drill = server.get("/api/drills").json()["drills"][0].clone();
    assert_eq!((&drill["tries"], &drill["solved"]), (&json!(2), &json!(true)));
    for (path, game) in games {
        assert_eq!(game["frames"].items().len(), 3);
        assert_eq!(server.get(path).json()["game"], game);
        let undone = server.post(path, json!({"action": "undo"})).json();
        assert_eq!(undone["game"]["frames"].items().len(), 1);
    }
}

#[test]
fn an_html_review_is_one_file_for_one_game_in_which_markup_stays_text() {
    let record = format!("先手：{MARKUP}\n▲７六歩\n*{MARKUP}<!--head-->\n△３四歩\n");
    let page = kansosen(&["review", "-", "--format", "html", "--nodes", "300"], &record).out;
    assert!(page.starts_with("<!doctype html>") && page.contains("onerror=alert(1)"));
    assert!(!page.contains("<img") && !page.contains("/assets/"));

    let (folder, two) = (tempdir().unwrap(), format!("{OPENING}\n{MISSED_MATE}\n"));
    let review = |target: &Path| {
        let args =
            ["review", "-", "--format", "html", "--nodes", "300", "-o", target.to_str().unwrap()];
        kansosen(&args, &two)
    };
    assert!(review(&folder.path().join("one.html")).err.contains("holds one game"));
    assert_eq!(review(folder.path()).code, Some(0));
    assert_eq!(files_in(folder.path()).len(), 2);
}
