//! Questions about one position, which a record's moves lead to.

use messages::Error;

use super::{Api, Lane, Reply, Request};
use crate::trial::{Baseline, TrialRequest};
use crate::view::BoardView;

pub fn describe(_: &Api, request: Request) -> Result<Reply, Error> {
    let record = request.legal_record()?;
    Reply::json(&match request.text("move") {
        Some(usi) => BoardView::after(&record, usi)?,
        None => BoardView::new(&record),
    })
}

pub fn judge(api: &Api, request: Request) -> Result<Reply, Error> {
    let level = Some(request.level(api)?);
    let line = request.text("line").unwrap_or_default().split_whitespace().map(String::from);
    let baseline = request
        .text("win_rate")
        .map(|rate| Baseline::new(rate.parse().unwrap_or(f64::NAN), line.collect()));
    Reply::later(Lane::Positions, move |api, monitor| {
        let record = request.legal_record()?;
        let trial = TrialRequest { level, baseline, ..TrialRequest::last_move(&record)? };
        api.library.try_move(&trial, &api.reviewer(Lane::Positions)?, monitor)
    })
}
