//! The routes that every link has, and how a page waits for a change.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::{Path, Query};
use axum::http::StatusCode;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::get;
use axum::{Extension, Json, Router};
use maud::html;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout_at};

use crate::base::stable_hash;
use crate::front::web::app::App;
use crate::front::web::link::Link;
use crate::front::web::locked_game::{Notifier, off_thread};
use crate::front::web::saved_project::SavedProject;
use crate::front::web::{assets, scene};
use crate::language::{Language, say};

/// Less than proxies wait for a reply.
const LONGEST_WAIT: Duration = Duration::from_secs(25);
pub(super) const SVG: &str = "image/svg+xml";
/// A picture's id changes when it does.
const FOR_GOOD: &str = "private, max-age=31536000, immutable";

/// Whoever has made a request.
#[derive(Clone)]
pub(super) struct Visitor {
    pub app: Arc<App>,
    pub link: Arc<Link>,
}

/// What a page says of itself as it asks.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Asking {
    /// The language that its reader has chosen, and their browser's.
    lang: String,
    browser: String,
    /// The tag of the state that it has.
    seen: String,
    /// Whether to wait until that changes.
    wait: bool,
}

impl Visitor {
    pub fn reading(&self, asking: &Asking) -> (Arc<SavedProject>, Arc<Language>) {
        let saved_project = self.app.saved_project();
        let language = saved_project.language(&asking.lang, &asking.browser).clone();
        (saved_project, language)
    }
}

/// The link's own page runs `script`, and has `more_styles` after those of the table.
pub(super) fn routes(script: &str, more_styles: &[&str]) -> Router {
    let head = html! {
        link rel="icon" href="assets/icon.svg";
        @for sheet in assets::SHEETS.iter().chain(more_styles) {
            link rel="stylesheet" href={ "assets/" (sheet) };
        }
        script type="module" src={ "assets/" (script) } {}
    };
    let page = ([(CACHE_CONTROL, "no-store")], Html(assets::page("en", "Kharnage", head)));
    Router::new()
        .route("/", get(page))
        .route("/assets/{name}", get(asset))
        .route("/pictures/{id}", get(picture))
        .route("/words", get(words))
}

async fn asset(Path(name): Path<String>) -> Result<Response, StatusCode> {
    let (kind, bytes) = assets::find(&name).ok_or(StatusCode::NOT_FOUND)?;
    let keeping = if name == assets::FONT { "private, max-age=604800" } else { "no-store" };
    Ok(([(CONTENT_TYPE, kind), (CACHE_CONTROL, keeping)], bytes).into_response())
}

async fn picture(
    Extension(visitor): Extension<Visitor>,
    Path(id): Path<String>,
) -> Result<Response, StatusCode> {
    let picture = visitor.link.picture(&id).ok_or(StatusCode::NOT_FOUND)?;
    let svg = off_thread(move || picture.svg().to_owned()).await;
    Ok(([(CONTENT_TYPE, SVG), (CACHE_CONTROL, FOR_GOOD)], svg).into_response())
}

async fn words(
    Extension(visitor): Extension<Visitor>,
    Query(asking): Query<Asking>,
) -> Json<Value> {
    let (saved_project, language) = visitor.reading(&asking);
    let choice = |each: &Arc<Language>| {
        let (code, name) = (each.code().to_string(), say!(each, "page-language-name"));
        let is_untranslated =
            code != "en" && name == say!(saved_project.languages[0], "page-language-name");
        json!({ "name": if is_untranslated { &code } else { &name }, "code": code })
    };
    let mut words = scene::words(&language);
    words["choices"] = saved_project.languages.iter().map(choice).collect();
    Json(words)
}

/// A state, ready to be sent.
pub(super) struct State {
    json: String,
    /// It follows from the state alone. A count of changes would tell of hidden ones.
    tag: String,
}

impl State {
    pub fn of(value: &Value) -> State {
        let json = value.to_string();
        State { tag: format!("{:016x}", stable_hash(json.bytes())), json }
    }
}

/// Replies as soon as the state is not the one that the page has seen. `look` gives `None` while
/// there is nothing to show, and is called again whenever `notifier` tells of a change.
pub(super) async fn poll<F: Future<Output = Result<Option<State>, StatusCode>>>(
    asking: &Asking,
    notifier: &Notifier,
    look: impl Fn() -> F,
) -> Result<Response, StatusCode> {
    let (mut changes, deadline) = (notifier.subscribe(), Instant::now() + LONGEST_WAIT);
    loop {
        if let Some(State { json, tag }) = look().await?.filter(|state| state.tag != asking.seen) {
            let body = format!(r#"{{"tag":"{tag}","state":{json}}}"#);
            return Ok(([(CONTENT_TYPE, "application/json")], body).into_response());
        }
        if !asking.wait || !matches!(timeout_at(deadline, changes.changed()).await, Ok(Ok(()))) {
            return Ok(StatusCode::NO_CONTENT.into_response());
        }
    }
}
