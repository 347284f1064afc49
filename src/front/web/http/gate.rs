//! What every request must pass: its host, its origin, its key, its rate and its size.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Router;
use axum::body::Body;
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{Method, Request, StatusCode};
use axum::response::{IntoResponse, Redirect, Response};
use hyper::body::Incoming;
use hyper::service::Service;
use hyper_util::service::TowerToHyperService;

use super::common::Visitor;
use super::seat::Seated;
use super::{designer, seat};
use crate::front::web::app::App;
use crate::language::say;

/// For the head of a request to arrive, and then for its body.
pub(super) const PATIENCE: Duration = Duration::from_secs(15);
const MAX_BODY: usize = 16 << 10;

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; \
         font-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    // The key is in the address.
    ("referrer-policy", "same-origin"),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-robots-tag", "noindex"),
];

pub(super) struct Gate {
    app: Arc<App>,
    designer: TowerToHyperService<Router>,
    seat: TowerToHyperService<Router>,
}

type Barred = (StatusCode, String);

fn barred(status: StatusCode, why: &str) -> Barred {
    (status, format!("{why}\n"))
}

impl Gate {
    pub fn new(app: Arc<App>) -> Gate {
        let [designer, seat] = [designer::routes(), seat::routes()].map(TowerToHyperService::new);
        Gate { app, designer, seat }
    }

    pub async fn answer(&self, request: Request<Incoming>) -> Result<Response, Infallible> {
        let mut response = self.admit(request).await.into_response();
        let headers = response.headers_mut();
        for (name, value) in HEADERS {
            headers.insert(HeaderName::from_static(name), HeaderValue::from_static(value));
        }
        headers.entry(header::CACHE_CONTROL).or_insert(HeaderValue::from_static("no-store"));
        Ok(response)
    }

    fn check_site(&self, request: &Request<Incoming>) -> Result<(), Barred> {
        let text = |name| request.headers().get(name).map(|it| it.to_str().unwrap_or_default());
        let (address, host) = (&self.app.address, text(header::HOST).unwrap_or_default());
        if !address.has_host(host) {
            let why = "This server does not answer to that name. Behind a tunnel or a proxy, start \
                       it with `kharnage serve --url ADDRESS`.";
            return Err(barred(StatusCode::FORBIDDEN, why));
        }
        if text(header::ORIGIN).is_some_and(|origin| !address.has_origin(origin, host)) {
            let why = "The request comes from another site. If that is your tunnel or proxy, start \
                       with `kharnage serve --url ADDRESS`.";
            return Err(barred(StatusCode::FORBIDDEN, why));
        }
        Ok(())
    }

    fn unknown(&self, request: &Request<Incoming>) -> Barred {
        let wanted = request.headers().get(header::ACCEPT_LANGUAGE).and_then(|it| it.to_str().ok());
        let first = wanted.and_then(|all| all.split([',', ';']).next()).unwrap_or_default();
        barred(
            StatusCode::NOT_FOUND,
            &say!(self.app.saved_project().language("", first), "page-no-link"),
        )
    }

    async fn admit(&self, request: Request<Incoming>) -> Result<Response, Barred> {
        self.check_site(&request)?;
        let app = &self.app;
        let path = app.address.within(request.uri().path()).trim_start_matches('/');
        let (key, rest) = path.split_at(path.find('/').unwrap_or(path.len()));
        let seated = app.seat_of(key).map(|(hosted, seat)| Seated { hosted, seat });
        let link = match &seated {
            Some(Seated { hosted, seat }) => hosted.links[seat.index()].clone(),
            None if app.designer.has_key(key) => app.designer.clone(),
            None => return Err(self.unknown(&request)),
        };
        let was_here = link.is_here();
        let place = link.requests.try_acquire().ok().filter(|_| link.admit(Instant::now()));
        let _place = place.ok_or(barred(StatusCode::TOO_MANY_REQUESTS, "Too many requests."))?;
        if !was_here {
            app.notifier.send_replace(());
        }
        if rest.is_empty() {
            // The page names its files from its own folder.
            return Ok(Redirect::temporary(&format!("{key}/")).into_response());
        }
        let uri = format!("{rest}?{}", request.uri().query().unwrap_or_default()).parse();
        let uri = uri.map_err(|_| self.unknown(&request))?;

        let (mut head, body) = request.into_parts();
        let body = tokio::time::timeout(PATIENCE, axum::body::to_bytes(Body::new(body), MAX_BODY));
        let body = body.await.map_err(|_| barred(StatusCode::REQUEST_TIMEOUT, "Too slow."))?;
        let body = body.map_err(|_| barred(StatusCode::PAYLOAD_TOO_LARGE, "That is too long."))?;
        head.uri = uri;
        head.extensions.insert(Visitor { app: app.clone(), link: link.clone() });
        let routes = if seated.is_some() { &self.seat } else { &self.designer };
        seated.map(|seated| head.extensions.insert(seated));
        let is_change = head.method == Method::POST;
        let response = routes.call(Request::from_parts(head, Body::from(body)));
        let Ok(response) = match is_change {
            // It is carried out to its end, even if the browser leaves meanwhile.
            true => (tokio::spawn(response).await)
                .map_err(|_| barred(StatusCode::INTERNAL_SERVER_ERROR, "That went wrong."))?,
            false => response.await,
        };
        Ok(response)
    }
}
