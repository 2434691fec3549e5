//! The local server: HTTP in, one of the library's jobs, JSON out. Searches take turns in a work
//! queue, and end when their connection closes.

mod api_error;
mod app;
mod connections;
mod feed;
mod guard;
mod live;
mod routes;
mod tail;
mod token;
mod work_queue;

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;

use app::App;
pub use app::{Options, default_library};
use kansosen::Error;
use messages::error;

const DEFAULT_PORT: u16 = 7676;
const PORTS_TRIED: u16 = 10;
/// One for each work queue, and the rest for short blocking work.
const THREADS: usize = 14;
/// As a main thread has: the opponents search on these threads.
const STACK_BYTES: usize = 8 << 20;

pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    app: App,
}

impl Server {
    pub fn bind(options: Options) -> Result<Self, Error> {
        let (listener, address) =
            listen(options.lan.unwrap_or(Ipv4Addr::LOCALHOST.into()), options.port)?;
        Ok(Self { listener, address, app: App::new(options)? })
    }

    /// What had to be left out of the user's files.
    pub fn notes(&self) -> Vec<kansosen::Note> {
        self.app.api.formations.notes()
    }

    /// The link for this computer's browser, to a path such as `/` or `/overlay`.
    pub fn link(&self, path: &str) -> String {
        let ip = self.address.ip();
        self.link_at(if ip.is_unspecified() { Ipv4Addr::LOCALHOST.into() } else { ip }, path)
    }

    /// The links for other devices, if the server is open to them.
    pub fn lan_links(&self) -> Vec<String> {
        let addresses = match self.address.ip() {
            ip if ip.is_unspecified() => own_addresses(),
            ip => Vec::from_iter(self.app.token.as_ref().map(|_| ip)),
        };
        addresses.into_iter().map(|ip| self.link_at(ip, "/")).collect()
    }

    fn link_at(&self, ip: IpAddr, path: &str) -> String {
        let query = self.app.token.as_ref().map(|token| format!("?token={token}"));
        format!(
            "http://{}{path}{}",
            SocketAddr::new(ip, self.address.port()),
            query.unwrap_or_default()
        )
    }

    /// Serves until the process ends. Whatever is worth keeping is on disk before it is reported.
    pub fn run(self) -> Result<(), Error> {
        let address = self.address;
        self.serve().map_err(|error| cannot_listen(address, &error))
    }

    fn serve(self) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(THREADS)
            .thread_stack_size(STACK_BYTES)
            .build()?;
        self.listener.set_nonblocking(true)?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            connections::serve(listener, routes::router(Arc::new(self.app))).await;
            Ok(())
        })
    }
}

fn listen(ip: IpAddr, port: Option<u16>) -> Result<(TcpListener, SocketAddr), Error> {
    let mut address = SocketAddr::new(ip, port.unwrap_or(DEFAULT_PORT));
    loop {
        let may_go_on = port.is_none() && address.port() < DEFAULT_PORT + PORTS_TRIED;
        match TcpListener::bind(address).and_then(|it| Ok((it.local_addr()?, it))) {
            Ok((address, listener)) => return Ok((listener, address)),
            Err(error) if may_go_on && error.kind() == ErrorKind::AddrInUse => {
                address.set_port(address.port() + 1);
            }
            Err(error) => return Err(cannot_listen(address, &error)),
        }
    }
}

fn cannot_listen(address: SocketAddr, error: &io::Error) -> Error {
    error!(Io, "web.cannot_listen", address = address.to_string(), cause = error.to_string())
}

/// This computer's IPv4 addresses, those typical of a home network first.
fn own_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default();
    let usable = interfaces.iter().filter(|it| !it.is_loopback() && !it.is_link_local());
    let mut addresses: Vec<_> =
        usable.map(if_addrs::Interface::ip).filter(IpAddr::is_ipv4).collect();
    addresses.sort_by_key(|ip| !ip.to_string().starts_with("192.168."));
    addresses
}
