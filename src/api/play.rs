//! Games against the computer.

use std::sync::{Mutex, MutexGuard, PoisonError};

use messages::Error;

use super::{Api, Lane, Reply, Request};

pub fn shogi_lobby(api: &Api, request: Request) -> Result<Reply, Error> {
    let lang = request.lang(api)?;
    Reply::later(Lane::ShogiPlay, move |api, _| seat(&api.shogi).lobby(&api.library, lang))
}

pub fn ayo_lobby(api: &Api, request: Request) -> Result<Reply, Error> {
    let lang = request.lang(api)?;
    Reply::later(Lane::AyoPlay, move |api, _| seat(&api.ayo).lobby(&api.library, lang))
}

pub fn shogi_action(api: &Api, request: Request) -> Result<Reply, Error> {
    let (lang, action) = (request.lang(api)?, request.json()?);
    Reply::later(Lane::ShogiPlay, move |api, monitor| {
        seat(&api.shogi).act(&api.library, &action, lang, monitor)
    })
}

pub fn ayo_action(api: &Api, request: Request) -> Result<Reply, Error> {
    let (lang, action) = (request.lang(api)?, request.json()?);
    Reply::later(Lane::AyoPlay, move |api, monitor| {
        seat(&api.ayo).act(&api.library, &action, lang, monitor)
    })
}

fn seat<T>(play: &Mutex<T>) -> MutexGuard<'_, T> {
    play.lock().unwrap_or_else(PoisonError::into_inner)
}
