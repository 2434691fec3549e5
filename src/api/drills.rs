//! The library's drills.

use messages::Error;
use serde::Deserialize;

use super::{Api, Lane, Reply, Request};
use crate::library::DrillRequest;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Try {
    moves: Vec<String>,
    #[serde(default)]
    hinted: bool,
}

pub fn read_try(request: &Request) -> Result<DrillRequest, Error> {
    let Try { moves, hinted } = request.json()?;
    Ok(DrillRequest { hinted, ..DrillRequest::new(&request.id, moves) })
}

pub fn list(api: &Api, _: Request) -> Result<Reply, Error> {
    Reply::json(&api.library.drills()?)
}

pub fn stock(api: &Api, request: Request) -> Result<Reply, Error> {
    Reply::json(&api.library.stock(request.level(api)?)?)
}

pub fn answer(_: &Api, request: Request) -> Result<Reply, Error> {
    let attempt = read_try(&request)?;
    Reply::later(Lane::Positions, move |api, monitor| {
        api.library.try_drill(&attempt, &api.reviewer(Lane::Positions)?, monitor)
    })
}
