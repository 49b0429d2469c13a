//! Accepting connections, and seeing them out.

use std::{convert::Infallible, sync::Arc, time::Duration};

use axum::{Router, response::IntoResponse};
use hyper::{
    Request,
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    server::graceful::{GracefulShutdown, Watcher},
    service::TowerToHyperService,
};
use tokio::{
    io::{AsyncRead, AsyncWrite},
    net::{TcpListener, TcpStream},
    sync::Semaphore,
    time::{sleep, timeout},
};

use crate::{Gateway, access::browsers, error::Failure, routes};

/// The most bytes of a request's headers.
const MAX_HEAD: usize = 128 << 10;
const HANDSHAKE_TIME: Duration = Duration::from_secs(10);
/// Room for connections that are idle, or are being told that there is no room.
const SPARE_CONNECTIONS: usize = 4096;

pub(crate) async fn serve(gateway: &Arc<Gateway>, listener: TcpListener, shutdown: impl Future<Output = ()>) {
    let (router, graceful) = (routes::router(gateway), GracefulShutdown::new());
    let places = Arc::new(Semaphore::new(gateway.options.max_requests + SPARE_CONNECTIONS));
    let accept = async {
        while let Ok(place) = places.clone().acquire_owned().await {
            match listener.accept().await {
                Ok((socket, _)) => {
                    let connection = connect(gateway.clone(), router.clone(), socket, graceful.watcher());
                    tokio::spawn(async move { (connection.await, place) });
                }
                Err(error) => {
                    tracing::warn!("cannot accept a connection: {error}");
                    sleep(Duration::from_millis(100)).await;
                }
            }
        }
    };
    tokio::select! {
        () = accept => {}
        () = shutdown => {}
    }
    drop(listener);
    graceful.shutdown().await;
}

async fn connect(gateway: Arc<Gateway>, router: Router, socket: TcpStream, watcher: Watcher) {
    // A chunk must not wait for the next one. If an option fails, the connection still works.
    let _ = socket.set_nodelay(true);
    // A client that stops reading must not keep its place for ever.
    #[cfg(target_os = "linux")]
    let _ = socket2::SockRef::from(&socket).set_tcp_user_timeout(Some(gateway.options.client_timeout));
    let tls = gateway.setup.load().tls.clone();
    match tls {
        None => converse(&gateway, router, socket, watcher).await,
        Some(tls) => {
            // Boxed, so that a connection without TLS has no room for it.
            let secured = Box::pin(async {
                if let Ok(Ok(stream)) = timeout(HANDSHAKE_TIME, tls.accept(socket)).await {
                    converse(&gateway, router, stream, watcher).await;
                }
            });
            secured.await;
        }
    }
}

async fn converse(
    gateway: &Gateway,
    router: Router,
    stream: impl AsyncRead + AsyncWrite + Unpin + 'static,
    watcher: Watcher,
) {
    let router = &TowerToHyperService::new(router);
    let respond = |request: Request<Incoming>| async move {
        let Ok(response) = match browsers::check_host(gateway, request.headers()) {
            Ok(()) => router.call(request).await,
            Err(failure) => Ok(failure.into_response()),
        };
        response.extensions().get::<Failure>().inspect(|failure| gateway.observer.see_failure(failure));
        Ok::<_, Infallible>(response)
    };
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(gateway.options.client_timeout).max_buf_size(MAX_HEAD);
    // A connection that breaks is its client's affair; each request on it has left its record.
    let _ = watcher.watch(http.serve_connection(TokioIo::new(stream), service_fn(respond))).await;
}
