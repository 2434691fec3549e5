//! The games of the library.

use std::io::Cursor;

use messages::Error;

use super::{Api, Json, Reply, Request};
use crate::library::StoredPlayerRequest;
use crate::view::{self, GameView};

pub fn list(api: &Api, _: Request) -> Result<Reply, Error> {
    Reply::json(&api.library.games()?)
}

pub fn add(api: &Api, request: Request) -> Result<Reply, Error> {
    Reply::json(&api.library.add(&request.body[..], &api.formations)?)
}

pub fn show(api: &Api, request: Request) -> Result<Reply, Error> {
    let record = api.library.game(&request.id)?;
    Reply::json(&match request.flag("book")?.unwrap_or(true) {
        true => api.formations.view(&record),
        false => GameView::new(&record.game, &api.formations.recognise_without_book(&record.game)),
    })
}

pub fn record(api: &Api, request: Request) -> Result<Reply, Error> {
    Ok(Reply::Json(Json::field("record", &view::kifu(&api.library.game(&request.id)?.game))))
}

pub fn player(api: &Api, request: Request) -> Result<Reply, Error> {
    let mut wanted = StoredPlayerRequest::new(request.level(api)?);
    wanted.name = request.text("name").map(String::from);
    Reply::json(&api.library.player(&wanted)?)
}

pub fn remove(api: &Api, request: Request) -> Result<Reply, Error> {
    api.library.remove(&request.id)?;
    Reply::json(&serde_json::Map::new())
}

pub fn pack(api: &Api, _: Request) -> Result<Reply, Error> {
    api.library.pack().map(Reply::File)
}

pub fn unpack(api: &Api, request: Request) -> Result<Reply, Error> {
    Reply::json(&api.library.unpack(Cursor::new(request.body))?)
}
