//! All that a seat's link can do: see that seat's view, answer, and comment.

use std::sync::Arc;

use axum::extract::Query;
use axum::http::StatusCode;
use axum::response::Response;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use serde::Deserialize;

use super::common::{self, Asking, State, Visitor, poll};
use crate::engine::Seat;
use crate::front::web::app::Hosted;
use crate::front::web::playtest::Refusal;

#[derive(Clone)]
pub(super) struct Seated {
    pub hosted: Arc<Hosted>,
    pub seat: Seat,
}

pub(super) fn routes() -> Router {
    common::routes("player.js", &[])
        .route("/state", get(state))
        .route("/answer", post(answer))
        .route("/comment", post(comment))
}

async fn state(
    Extension(visitor): Extension<Visitor>,
    Extension(Seated { hosted, seat }): Extension<Seated>,
    Query(asking): Query<Asking>,
) -> Result<Response, StatusCode> {
    let look = || {
        let ((saved_project, language), link) = (visitor.reading(&asking), visitor.link.clone());
        hosted.game.read(move |playtest| match playtest.is_closed() {
            true => Err(StatusCode::NOT_FOUND),
            false => {
                Ok(playtest.scene(seat, (&saved_project, &language), &link).as_ref().map(State::of))
            }
        })
    };
    poll(&asking, &hosted.game.notifier, look).await
}

fn status(outcome: Result<(), Refusal>) -> StatusCode {
    match outcome {
        Ok(()) => StatusCode::NO_CONTENT,
        Err(Refusal::Stale) => StatusCode::CONFLICT,
        Err(Refusal::TooMuch) => StatusCode::PAYLOAD_TOO_LARGE,
        Err(Refusal::NotKept) => StatusCode::INSUFFICIENT_STORAGE,
    }
}

#[derive(Deserialize)]
struct Answer {
    ticket: String,
    offer: usize,
}

async fn answer(
    Extension(Seated { hosted, seat }): Extension<Seated>,
    Json(Answer { ticket, offer }): Json<Answer>,
) -> StatusCode {
    status(hosted.game.change(move |playtest| playtest.answer(seat, &ticket, offer)).await)
}

#[derive(Deserialize)]
struct Comment {
    number: usize,
    text: String,
}

async fn comment(
    Extension(Seated { hosted, seat }): Extension<Seated>,
    Json(Comment { number, text }): Json<Comment>,
) -> StatusCode {
    status(hosted.game.change(move |playtest| playtest.comment(seat, number, &text)).await)
}
