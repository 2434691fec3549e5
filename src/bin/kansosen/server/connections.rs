//! Accepting connections, and closing those that stall.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

/// How long a request's head may take to arrive, and then its body.
pub const PATIENCE: Duration = Duration::from_secs(10);
/// Each may hold a body, so this bounds the memory. Further connections wait their turn.
const CONNECTIONS: usize = 256;
/// After a failure to accept, such as having too many files open.
const PAUSE: Duration = Duration::from_millis(100);

/// The address of ours that a connection came to.
#[derive(Clone, Copy)]
pub struct Reached(pub SocketAddr);

pub async fn serve(listener: TcpListener, router: Router) {
    let places = Arc::new(Semaphore::new(CONNECTIONS));
    while let Ok(place) = places.clone().acquire_owned().await {
        let accepted = listener.accept().await.and_then(|(it, _)| Ok((it.local_addr()?, it)));
        let Ok((reached, stream)) = accepted else {
            tokio::time::sleep(PAUSE).await;
            continue;
        };
        // A feed's short lines should not wait to be joined. It works without, only later.
        let _ = stream.set_nodelay(true);
        let router = TowerToHyperService::new(router.clone());
        let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
            request.extensions_mut().insert(Reached(reached));
            router.call(request)
        });
        tokio::spawn(async move {
            let mut http = http1::Builder::new();
            http.timer(TokioTimer::new()).header_read_timeout(PATIENCE);
            // A connection that fails concerns only its client.
            let _ = http.serve_connection(TokioIo::new(stream), service).await;
            drop(place);
        });
    }
}
