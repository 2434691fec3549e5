//! The server's library loses nothing: not to a second window, a second server or a damaged file.

use std::fs;

use tempfile::{TempDir, tempdir};

use crate::served::Served;
use crate::strict::{Value, json};

const QUICK: &[&str] = &["--nodes", "300"];
const MISSED_MATE: &str = "position sfen 4k4/9/4P4/9/9/9/9/9/4K4 b G2r2b 1 moves 5i5h";

fn start() -> (Served, TempDir) {
    let library = tempdir().unwrap();
    (Served::start(library.path(), QUICK), library)
}

fn review(server: &Served, game: &str) -> Value {
    server.post(&format!("{game}/review"), "").json()["review"].clone()
}

/// Adds a game with one drill, and gives the paths of both.
fn drilled(server: &Served) -> (String, String) {
    let game = server.add(MISSED_MATE);
    review(server, &game);
    (game, format!("/api/drills/{}", drill(server)["id"].text()))
}

fn drill(server: &Served) -> Value {
    server.get("/api/drills").json()["drills"][0].clone()
}

#[test]
fn an_ending_whose_cause_is_not_recorded_stays_so() {
    let (server, _library) = start();
    let ended =
        |end| server.add(&format!(r#"{{"moves":"7g7f 3c3d","end":"{end}","winner":"white"}}"#));
    let (unknown, resigned) = (ended("other"), ended("resign"));
    assert_eq!(
        server.get(&unknown).json()["result"]["en"],
        "White won in 2 moves (cause not recorded)"
    );
    assert_eq!(review(&server, &unknown)["moments"], json!([]));
    assert_eq!(review(&server, &resigned)["moments"][0]["kind"], "early_resignation");
    assert_eq!((ended("other"), ended("resign")), (unknown, resigned));
}

#[test]
fn every_branch_is_shown_with_its_comments() {
    let (server, _library) = start();
    let mut record = "1 ７六歩(77)\n2 ３四歩(33)\n\n変化：2手\n2 ８四歩(83)\n*outer\n3 ６八銀(79)\n\n変化：3手\n3 ２六歩(27)\n*inner\n".to_owned();
    record.extend(
        "１２４５６７９"
            .chars()
            .zip([1, 2, 4, 5, 6, 7, 9])
            .map(|(wide, file)| format!("\n変化：2手\n2 {wide}四歩({file}3)\n")),
    );
    let game = server.get(&server.add(&record)).json();
    let branches = game["frames"][1]["branches"].items();
    assert_eq!((branches.len(), &branches[0][0]["comments"]), (8, &json!(["outer"])));
    assert_eq!(branches[0][0]["branches"][0][0]["comments"], json!(["inner"]));
    assert!(!game.has("omitted"));
}

#[test]
fn branches_nested_too_deeply_are_counted() {
    let (server, _library) = start();
    let mut position = shogi::Position::start();
    let mut game = shogi::Game::new(position.clone());
    (0..42).fold(shogi::Game::ROOT, |node, ply| {
        let moves = position.legal_moves().to_vec();
        let chosen = moves[1 + ply % (moves.len() - 1)];
        game.add(node, shogi::Step::Move(moves[0]));
        position.play(chosen);
        game.add(node, shogi::Step::Move(chosen))
    });
    let record =
        String::from_utf8(records::Writer::new(records::Format::Kifu).write(&game).bytes).unwrap();
    assert!(
        server.get(&server.add(&record)).json()["omitted"]["en"]
            .text()
            .starts_with("1 branch is not shown")
    );
}

#[test]
fn a_downloaded_review_says_what_it_lost_and_comes_back_as_the_same_game() {
    let (server, _library) = start();
    let game = server.add("先手：𠮷田\n▲７六歩 △３四歩 ▲３三角成 △同　角");
    review(&server, &game);
    for (format, loses) in [("kif", true), ("kifu", false)] {
        let download = server.get(&format!("{game}/review?format={format}"));
        assert_eq!(download.head.contains("Shift%5FJIS"), loses, "{}", download.head);
        let added = server.send("POST /api/games", &[], &download.bytes()).json();
        assert!(
            game.ends_with(added["games"][0]["id"].text()) && added["new_games"] == 0,
            "{added}"
        );
    }
    let kifu = server.get(&format!("{game}/review?format=kifu")).text();
    server.send(&format!("DELETE {game}"), &[], b"").json();
    assert!(!server.get(&server.add(&kifu)).text().contains("評価値"));
}

#[test]
fn a_solved_drill_stays_solved_until_its_game_is_deleted() {
    let (server, _library) = start();
    let (game, path) = drilled(&server);
    assert_eq!(server.post(&path, json!({"moves": ["G*5b"]})).json()["solved"], true);
    assert_eq!(server.post(&path, json!({"moves": []})).json()["solved"], true);
    server.send(&format!("DELETE {game}"), &[], b"").json();
    drilled(&server);
    assert!(drill(&server)["tries"] == 0 && drill(&server)["solved"] == false);
}

#[test]
fn two_servers_on_one_library_keep_every_try() {
    let (first, library) = start();
    let (second, (_, path)) = (Served::start(library.path(), QUICK), drilled(&first));
    std::thread::scope(|scope| {
        for server in [&first, &second] {
            scope.spawn(|| {
                (0..40).for_each(|_| drop(server.post(&path, json!({"moves": []})).json()))
            });
        }
    });
    assert_eq!(drill(&second)["tries"], 80);
}

#[test]
fn damaged_progress_and_reviews_are_set_aside_with_a_word() {
    let (server, library) = start();
    let (game, path) = drilled(&server);
    server.post(&path, json!({"moves": []})).json();
    let id = game.rsplit('/').next().unwrap();
    for file in ["drills.progress".to_owned(), format!("games/{id}.auto.review")] {
        let file = library.path().join(file);
        fs::write(&file, &fs::read(&file).unwrap()[..30]).unwrap();
    }
    let drills = server.get("/api/drills").json();
    let note = drills["notes"][0]["en"].text();
    let kept = note.split(" as ").nth(1).unwrap().split(", ").next().unwrap();
    assert_eq!((fs::read(kept).unwrap().len(), drills["drills"].items().len()), (30, 1));
    assert_eq!(server.get("/api/drills").json()["notes"], json!([]));

    let events: Vec<_> = server.post(&format!("{game}/review"), "").collect();
    assert!(events[0]["notice"]["en"].text().contains(".damaged"));
    assert_eq!(events.last().unwrap()["review"]["entries"].items().len(), 2);
}

#[test]
fn a_stale_window_changes_nothing_and_a_replaced_game_is_kept() {
    let (server, _library) = start();
    for (kind, moves) in [("shogi", ["7g7f", "2g2f"]), ("ayo", ["A", "B"])] {
        let act = |request| server.post(&format!("/api/play/{kind}"), request);
        let version = |request| act(request).json()["game"]["version"].clone();
        let first = version(json!({"action": "new", "version": ""}));
        let second = version(json!({"action": "new", "version": first}));
        assert_eq!(act(json!({"action": "move", "move": moves[0], "version": first})).status, 409);
        let one_way = version(json!({"action": "move", "move": moves[0], "version": second}));
        version(json!({"action": "undo"}));
        let other_way = version(json!({"action": "move", "move": moves[1]}));
        assert_eq!(act(json!({"action": "reply", "version": one_way})).status, 409);
        assert_eq!(act(json!({"action": "new", "version": ""})).status, 409);
        let started = act(json!({"action": "new", "version": other_way})).json();
        assert!(started["notice"]["en"].text().starts_with("The last game is kept"));
    }
    assert_eq!(server.get("/api/games").json()["games"][0]["result"]["en"], "Up to move 1");
    assert_eq!(server.get("/api/games").json()["ayo_games"][0]["south"], "You");
}

#[test]
fn an_opening_and_a_castle_that_clash_are_refused() {
    let (server, _library) = start();
    let start = |opening, castle| {
        server.post(
            "/api/play/shogi",
            json!({"action": "new", "settings": {"opening": opening, "castle": castle}}),
        )
    };
    assert!(
        matches!(start("yagura", "mino").refusal(), (400, why) if why.contains("do not go together"))
    );
    assert_eq!(start("fourth-file", "mino").status, 200);
}

#[test]
fn the_token_outlives_a_restart_and_belongs_to_its_library() {
    let (library, other) = (tempdir().unwrap(), tempdir().unwrap());
    let link =
        |library: &TempDir| Served::start(library.path(), &["--lan", "127.0.0.1"]).path.clone();
    assert_eq!(link(&library), link(&library));
    assert_ne!(link(&library), link(&other));
}

#[test]
fn a_live_game_announces_every_ending_and_a_mate_on_its_way() {
    let library = tempdir().unwrap();
    let file = library.path().join("live.kif");
    let headline = |record: &str| {
        fs::write(&file, format!("{record}\n")).unwrap();
        let server =
            Served::start(library.path(), &["--nodes", "300", "--follow", file.to_str().unwrap()]);
        let event = server.get("/api/live").find(|event| event.has("headline")).unwrap();
        event["headline"]["ja"].text().to_owned()
    };
    for ending in ["持将棋", "中断", "千日手", "投了"] {
        let told = headline(&format!("1 ７六歩(77)\n2 {ending}"));
        assert!(told.contains(ending), "{told}");
    }
    assert!(headline("3sks3/4+B4/4S4/9/9/9/9/9/K8 w S 2").contains("後手玉は詰みを免れません"));
    assert!(headline("手合割：二枚落ち\n1 ６二銀(71)").starts_with("下手"));
}
