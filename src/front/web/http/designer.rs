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
use crate::front::web::playtest::Order;
use crate::front::web::room::aside;

pub(super) fn routes() -> Router {
    common::routes("designer.html")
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
    let hall = &visitor.hall;
    let reading = || (visitor.reading(asking), visitor.link.clone());
    let (((shelf, language), link), view) = (reading(), showing.view.clone());
    let mut state = hall
        .desk
        .read(move |desk| {
            let table = (view == "table").then(|| desk.scene(&shelf, &language, &link));
            let has_gallery =
                ["cards", "playtests"].contains(&&*view) || table == Some(Value::Null);
            let gallery = has_gallery.then(|| desk.gallery(&shelf, &language, &link));
            json!({ "view": view, "notice": desk.notice(), "table": table, "gallery": gallery })
        })
        .await;
    let base = (showing.view == "playtests").then(|| hall.address.for_players());
    let (mut playtests, mut troubles) = (Vec::new(), Vec::new());
    for hosted in hall.playtests() {
        let (((shelf, language), link), links, base) =
            (reading(), hosted.links.clone(), base.clone());
        let is_watched = showing.view == "watch" && showing.playtest == hosted.name;
        let (trouble, summary, scene) = hosted
            .room
            .read(move |playtest| {
                let summary = base.map(|base| playtest.summary(&language, &links, &base));
                let scene = is_watched.then(|| playtest.whole_scene(&shelf, &language, &link));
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
    state["isLocal"] = (!hall.address.is_shared && hall.address.public.is_none()).into();
    state
}

async fn state(
    Extension(visitor): Extension<Visitor>,
    Query(asking): Query<Asking>,
    Query(showing): Query<Showing>,
) -> Result<Response, StatusCode> {
    let look = || async {
        let state = look(&visitor, &asking, &showing).await;
        Ok(Some(aside(move || State::of(&state)).await))
    };
    poll(&asking, &visitor.hall.bell, look).await
}

async fn gallery(
    Extension(visitor): Extension<Visitor>,
    Query(asking): Query<Asking>,
) -> Json<Value> {
    let ((shelf, language), link) = (visitor.reading(&asking), visitor.link.clone());
    Json(visitor.hall.desk.read(move |desk| desk.gallery(&shelf, &language, &link)).await)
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
    let obeyed = visitor.hall.desk.change(move |desk| match ticket {
        Some(ticket) if ticket != desk.ticket() => Err(StatusCode::CONFLICT),
        _ => Ok(reply(desk.obey(&line).map_err(|failure| failure.to_string()))),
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
    let done = visitor.hall.desk.change(move |desk| desk.seek(step)).await;
    reply(done.map(|()| String::new()).map_err(|failure| failure.to_string()))
}

async fn complete(
    Extension(visitor): Extension<Visitor>,
    Json(command): Json<Command>,
) -> Json<Value> {
    Json(visitor.hall.desk.read(move |desk| desk.complete(&command.line)).await)
}

async fn stop(Extension(visitor): Extension<Visitor>, _: Json<Value>) -> StatusCode {
    visitor.hall.cancel.raise();
    StatusCode::NO_CONTENT
}

async fn saved_game(Extension(visitor): Extension<Visitor>) -> Result<Response, StatusCode> {
    let game = visitor.hall.desk.read(|desk| desk.saved_game()).await;
    let headers = [(CONTENT_TYPE, "application/octet-stream"), (CONTENT_DISPOSITION, "attachment")];
    Ok((headers, game.ok_or(StatusCode::NOT_FOUND)?).into_response())
}

async fn open(Extension(visitor): Extension<Visitor>, Json(order): Json<Order>) -> Json<Value> {
    reply(visitor.hall.open(order).await)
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
    Extension(Visitor { hall, .. }): Extension<Visitor>,
    Json(Managing { name, action }): Json<Managing>,
) -> Json<Value> {
    let Some(hosted) = hall.playtest(&name) else {
        return reply(Err(format!("there is no playtest `{name}`")));
    };
    let (room, shelf) = (&hosted.room, hall.shelf());
    let done = match action {
        Action::HandOver { seat, bot } => room.change(move |it| it.hand_over(&seat, bot)).await,
        Action::Close => hall.close(&hosted).await,
        Action::Resume => {
            let today = move || shelf.project.reopen().map_err(|faults| faults.to_string());
            room.change(move |it| it.resume(&today()?)).await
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
    Extension(Visitor { hall, .. }): Extension<Visitor>,
    Query(Whose { playtest, seat }): Query<Whose>,
) -> Result<Response, StatusCode> {
    let draw = || {
        let key = hall.playtest(&playtest)?.links.get(Seat::named(&seat)?.index())?.key.clone();
        let code = QrCode::new(format!("{}{key}/", hall.address.for_players())).ok()?;
        Some(code.render::<svg::Color>().build())
    };
    Ok(([(CONTENT_TYPE, SVG)], draw().ok_or(StatusCode::NOT_FOUND)?).into_response())
}
