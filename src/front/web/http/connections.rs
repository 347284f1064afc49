//! Taking connections, within limits.

use std::convert::Infallible;
use std::io;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpListener;

use super::gate::{Gate, PATIENCE};
use crate::front::web::app::App;
use crate::front::web::link::locked;

/// A process may have only 256 files open on some systems.
const MAX_CONNECTIONS: usize = 200;
/// From one other computer, and from all of them, so that the designer always gets in.
const MAX_FROM_ONE: usize = 40;
const MAX_FROM_OUTSIDE: usize = 160;
const MAX_HEAD: usize = 32 << 10;
/// It is then closed, so that one which reads nothing holds no place for ever. A page opens another.
const LONGEST_CONNECTION: Duration = Duration::from_secs(600);

/// One of the connections that are open.
struct Slot(Arc<Mutex<Vec<IpAddr>>>, IpAddr);

impl Slot {
    fn take(open: &Arc<Mutex<Vec<IpAddr>>>, peer: IpAddr) -> Option<Slot> {
        let mut peers = locked(open);
        let own = peers.iter().filter(|&&each| each == peer).count();
        let outside = peers.iter().filter(|each| !each.is_loopback()).count();
        let has_room = peers.len() < MAX_CONNECTIONS
            && (peer.is_loopback() || own < MAX_FROM_ONE && outside < MAX_FROM_OUTSIDE);
        has_room.then(|| {
            peers.push(peer);
            Slot(open.clone(), peer)
        })
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        let mut peers = locked(&self.0);
        if let Some(at) = peers.iter().position(|&each| each == self.1) {
            peers.swap_remove(at);
        }
    }
}

pub(crate) async fn serve(
    listener: std::net::TcpListener,
    app: Arc<App>,
) -> io::Result<Infallible> {
    listener.set_nonblocking(true)?;
    let listener = TcpListener::from_std(listener)?;
    let (gate, open) = (Arc::new(Gate::new(app)), Arc::default());
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            // The system has run out of something, or the peer has left already.
            tokio::time::sleep(Duration::from_millis(50)).await;
            continue;
        };
        let (Some(slot), gate) = (Slot::take(&open, peer.ip()), gate.clone()) else { continue };
        // Without it a short reply would only be later.
        let _ = stream.set_nodelay(true);
        tokio::spawn(async move {
            let service = service_fn(|request| {
                let gate = gate.clone();
                async move { gate.answer(request).await }
            });
            let mut builder = http1::Builder::new();
            builder.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MAX_HEAD);
            let connection = builder.serve_connection(TokioIo::new(stream), service);
            let mut connection = std::pin::pin!(connection);
            if tokio::time::timeout(LONGEST_CONNECTION, connection.as_mut()).await.is_err() {
                connection.as_mut().graceful_shutdown();
                drop(tokio::time::timeout(LONGEST_CONNECTION, connection).await);
            }
            drop(slot);
        });
    }
}
