//! Ayo's games, reviews and drills in a served library.

use tempfile::tempdir;

use crate::ayo::GAME;
use crate::served::Served;
use crate::strict::json;

#[test]
fn a_game_is_kept_reviewed_and_drilled_and_every_verdict_agrees() {
    let library = tempdir().unwrap();
    let server = Served::start(library.path(), &[]);
    let moves = &GAME[..24];
    let record = format!("[South \"Adé\"]\n{{A friendly}} {moves}");
    let id = server.post("/api/games", &record).json()["ayo_games"][0]["id"].text().to_owned();
    assert_eq!(server.post("/api/games", &record).json()["new_games"], 0);
    let path = format!("/api/ayo/games/{id}");
    let review = server.post(&format!("{path}/review"), "").json()["review"].clone();

    drop(server);
    let server = Served::start(library.path(), &[]);
    assert_eq!(server.get(&path).json()["frames"][0]["comments"], json!(["A friendly"]));
    assert_eq!(server.post(&format!("{path}/review"), "").next().unwrap()["review"], review);
    let drills = server.get("/api/drills").json()["ayo_drills"].clone();
    assert!(!drills.items().is_empty());
    for drill in drills.items() {
        let (ply, path) =
            (drill["ply"].number() as usize, format!("/api/ayo/drills/{}", drill["id"].text()));
        let choices = &review["positions"][ply - 1]["choices"];
        for choice in choices.items().iter().rev() {
            let tried = format!("{}{}", &moves[..ply - 1], choice["move"].text());
            let found =
                server.post("/api/ayo/position", json!({ "game": id, "moves": tried })).json();
            let answer = server.post(&path, json!({ "moves": [choice["move"]] })).json();
            assert_eq!(found["position"]["verdict"]["severity"], choice["severity"]);
            assert_eq!(answer["right"], choice["severity"] == json!(null));
            assert_eq!(answer["sentences"][0], found["position"]["verdict"]["sentence"]);
        }
        let shown = server.post(&path, json!({ "moves": [] })).json();
        assert_eq!(json!([shown["solved"], shown["tries"]]), json!([true, choices.items().len()]));
    }
    assert_eq!(server.send(&format!("DELETE /api/games/{id}"), &[], b"").status, 200);
    assert_eq!(
        (server.get(&path).status, server.get("/api/drills").json()["ayo_drills"].clone()),
        (404, json!([]))
    );
}

#[test]
fn what_cannot_be_read_or_played_is_explained() {
    let library = tempdir().unwrap();
    let server = Served::start(library.path(), &[]);
    let refusal = |path, body: &str| server.post(path, body).refusal().1;
    assert!(refusal("/api/games", "1. F f 2. E a 3. E").contains("move 5: E is not legal"));
    assert!(refusal("/api/games", "9-9-9-9-9-9-9-9-9-9-9-9-0-0-S").contains("108 seeds"));
    assert!(
        refusal("/api/ayo/position", r#"{"moves": "DaEaBbBcBdBeBfE"}"#)
            .contains("all the opponent's seeds")
    );
    assert!(
        refusal("/api/ayo/position", r#"{"moves": "CbDeCbAaAcDfCdAeDfA"}"#)
            .contains("must be given some")
    );
    let slam = server.post("/api/games", "DaEaBbBcBdBeBfE").json();
    assert_eq!(slam["ayo_games"][0]["rules"], "abapa");
    assert!(slam["notes"][0]["en"].text().contains("grand slam"));
}
