//! What only the designer's link can do.

use axum::extract::Query;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use qrcode::QrCode;
use qrcode::render::svg;
use serde::Deserialize;
use serde_json::{Value, json};

use super::common::{self, Asking, SVG, State, Visitor, poll};
use crate::engine::Seat;
use crate::front::web::locked_game::off_thread;
use crate::front::web::playtest::NewPlaytest;

pub(super) fn routes() -> Router {
    common::routes("designer.js", &["designer.css"])
        .route("/state", get(state))
        .route("/gallery", get(gallery))
        .route("/command", post(command))
        .route("/complete", post(complete))
        .route("/seek", post(seek))
        .route("/stop", post(stop))
        .route("/game.scenario", get(saved_game))
        .route("/playtests", post(open))
        .route("/playtest", post(manage))
        .route("/qr", get(qr))
}

/// What a page has on show.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Showing {
    /// `table`, `playtests`, `cards`, or `watch` with the name of a playtest.
    view: String,
    playtest: String,
}

async fn look(visitor: &Visitor, asking: &Asking, showing: &Showing) -> Value {
    let app = &visitor.app;
    let reading = || (visitor.reading(asking), visitor.link.clone());
    let (((saved_project, language), link), view) = (reading(), showing.view.clone());
    let mut state = app
        .designer_game
        .read(move |designer_game| {
            let table = (view == "table").then(|| designer_game.scene(&saved_project, &language, &link));
            let has_gallery =
                ["cards", "playtests"].contains(&&*view) || table == Some(Value::Null);
            let gallery = has_gallery.then(|| designer_game.gallery(&saved_project, &language, &link));
            json!({ "view": view, "notice": designer_game.notice(), "table": table, "gallery": gallery })
        })
        .await;
    let base = (showing.view == "playtests").then(|| app.address.for_players());
    let (mut playtests, mut troubles) = (Vec::new(), Vec::new());
    for hosted in app.playtests() {
        let (((saved_project, language), link), links, base) =
            (reading(), hosted.links.clone(), base.clone());
        let is_watched = showing.view == "watch" && showing.playtest == hosted.name;
        let (trouble, summary, scene) = hosted
            .game
            .read(move |playtest| {
                let summary = base.map(|base| playtest.summary(&language, &links, &base));
                let scene =
                    is_watched.then(|| playtest.whole_scene(&saved_project, &language, &link));
                (playtest.trouble(), summary, scene)
            })
            .await;
        troubles.extend(trouble.map(|text| json!({ "playtest": hosted.name, "text": text })));
        playtests.extend(summary);
        if let Some(scene) = scene {
            state["table"] = scene;
        }
    }
    state["playtests"] = playtests.into();
    state["troubles"] = troubles.into();
    state["isLocal"] = (!app.address.is_shared && app.address.public.is_none()).into();
    state
}

async fn state(
    Extension(visitor): Extension<Visitor>,
    Query(asking): Query<Asking>,
    Query(showing): Query<Showing>,
) -> Result<Response, StatusCode> {
    let look = || async {
        let state = look(&visitor, &asking, &showing).await;
        Ok(Some(off_thread(move || State::of(&state)).await))
    };
    poll(&asking, &visitor.app.notifier, look).await
}

async fn gallery(
    Extension(visitor): Extension<Visitor>,
    Query(asking): Query<Asking>,
) -> Json<Value> {
    let ((saved_project, language), link) = (visitor.reading(&asking), visitor.link.clone());
    Json(
        visitor
            .app
            .designer_game
            .read(move |designer_game| designer_game.gallery(&saved_project, &language, &link))
            .await,
    )
}

/// A failure is a reply like any other: the page shows its words.
fn reply(outcome: Result<String, String>) -> Json<Value> {
    let is_fault = outcome.is_err();
    Json(json!({ "text": outcome.unwrap_or_else(|why| why).trim_end(), "isFault": is_fault }))
}

#[derive(Deserialize)]
struct Command {
    line: String,
    /// That of the position in which it was clicked. A line that is typed has none.
    ticket: Option<String>,
}

async fn command(
    Extension(visitor): Extension<Visitor>,
    Json(Command { line, ticket }): Json<Command>,
) -> Result<Json<Value>, StatusCode> {
    let obeyed = visitor.app.designer_game.change(move |designer_game| match ticket {
        Some(ticket) if ticket != designer_game.ticket() => Err(StatusCode::CONFLICT),
        _ => Ok(reply(designer_game.obey(&line).map_err(|failure| failure.to_string()))),
    });
    obeyed.await
}

#[derive(Deserialize)]
struct Seek {
    step: usize,
}

async fn seek(
    Extension(visitor): Extension<Visitor>,
    Json(Seek { step }): Json<Seek>,
) -> Json<Value> {
    let done =
        visitor.app.designer_game.change(move |designer_game| designer_game.seek(step)).await;
    reply(done.map(|()| String::new()).map_err(|failure| failure.to_string()))
}

async fn complete(
    Extension(visitor): Extension<Visitor>,
    Json(command): Json<Command>,
) -> Json<Value> {
    Json(
        visitor
            .app
            .designer_game
            .read(move |designer_game| designer_game.complete(&command.line))
            .await,
    )
}

async fn stop(Extension(visitor): Extension<Visitor>, _: Json<Value>) -> StatusCode {
    visitor.app.cancel.raise();
    StatusCode::NO_CONTENT
}

async fn saved_game(Extension(visitor): Extension<Visitor>) -> Result<Response, StatusCode> {
    let game = visitor.app.designer_game.read(|designer_game| designer_game.saved_game()).await;
    let headers = [(CONTENT_TYPE, "application/octet-stream"), (CONTENT_DISPOSITION, "attachment")];
    Ok((headers, game.ok_or(StatusCode::NOT_FOUND)?).into_response())
}

async fn open(
    Extension(visitor): Extension<Visitor>,
    Json(order): Json<NewPlaytest>,
) -> Json<Value> {
    reply(visitor.app.open(order).await)
}

#[derive(Deserialize)]
struct Managing {
    name: String,
    #[serde(flatten)]
    action: Action,
}

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "kebab-case")]
enum Action {
    HandOver { seat: String, bot: Option<String> },
    Resume,
    Close,
}

async fn manage(
    Extension(Visitor { app, .. }): Extension<Visitor>,
    Json(Managing { name, action }): Json<Managing>,
) -> Json<Value> {
    let Some(hosted) = app.playtest(&name) else {
        return reply(Err(format!("there is no playtest `{name}`")));
    };
    let (game, saved_project) = (&hosted.game, app.saved_project());
    let done = match action {
        Action::HandOver { seat, bot } => game.change(move |it| it.hand_over(&seat, bot)).await,
        Action::Close => app.close(&hosted).await,
        Action::Resume => {
            let today = move || saved_project.project.reopen().map_err(|faults| faults.to_string());
            game.change(move |it| it.resume(&today()?)).await
        }
    };
    reply(done.map(|()| String::new()))
}

#[derive(Deserialize)]
struct Whose {
    playtest: String,
    seat: String,
}

async fn qr(
    Extension(Visitor { app, .. }): Extension<Visitor>,
    Query(Whose { playtest, seat }): Query<Whose>,
) -> Result<Response, StatusCode> {
    let draw = || {
        let key = app.playtest(&playtest)?.links.get(Seat::named(&seat)?.index())?.key.clone();
        let code = QrCode::new(format!("{}{key}/", app.address.for_players())).ok()?;
        Some(code.render::<svg::Color>().build())
    };
    Ok(([(CONTENT_TYPE, SVG)], draw().ok_or(StatusCode::NOT_FOUND)?).into_response())
}
