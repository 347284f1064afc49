// The page of one seat at a playtest.

import { dialog, showDialog } from "./dialog.js";
import { h, mount, redraw, submitted } from "./dom.js";
import { connectionNote, deliver, follow, languagePicker } from "./server.js";
import { tableView } from "./table.js";
import { say } from "./words.js";

/** @type {SeatState | null} */
let state = null;
/**
 * The ticket of the question that has been answered, until the server has had its say.
 * @type {string | null}
 */
let answered = null;
let isCommenting = false;

/** @param {number} offer */
async function answer(offer) {
  const ticket = state?.ticket;
  if (!ticket || ticket === answered) return;
  answered = ticket;
  document.body.classList.add("busy");
  const response = await deliver("answer", { ticket, offer });
  // The same question can come again, after a pause. The server takes no answer twice.
  setTimeout(() => answered === ticket && release(), response.ok ? 3000 : 0);
}

function release() {
  answered = null;
  document.body.classList.remove("busy");
}

function comments() {
  const made = state?.comments ?? [];
  const send = submitted(async (field, form) => {
    if (isCommenting) return;
    isCommenting = true;
    const response = await deliver("comment", { number: made.length, text: field("text") });
    isCommenting = false;
    // The first try may have arrived, with only its reply lost.
    if (response.ok || (state?.comments.length ?? 0) > made.length) form.reset();
  });
  return h(
    "form.comments",
    { onsubmit: send },
    made.length > 0 &&
      h(
        "ul",
        null,
        made.map((text) => h("li", null, text)),
      ),
    h("label", null, say("comment-ask"), h("textarea", { name: "text", rows: 3, maxlength: 2000, required: true })),
    h("button.main", null, say("send")),
  );
}

function help() {
  return ["help-round", "help-attack", "help-score", "help-cards", "help-keys"].map((id) => h("p", null, say(id)));
}

/** @param {SeatState} state */
function isReplaced({ frame, sitters, seat }) {
  return !frame.isOver && sitters[frame.sides.findIndex((side) => side.seat === seat)]?.isBot;
}

function page() {
  if (!state) return h("main", null, h("h1.loading", null, "Kharnage"), connectionNote());
  document.title = state.ticket ? `● ${say("your-move")} · Kharnage` : "Kharnage";
  const opener = (/** @type {string} */ id, /** @type {() => Child} */ content) =>
    h("button.quiet", { type: "button", onclick: () => showDialog(say(id), content) }, say(id));
  return [
    h(
      "header.top",
      null,
      h("h1", null, "Kharnage"),
      h(".row.end", null, opener("help", help), opener("comment", comments), languagePicker()),
    ),
    h(
      "main",
      null,
      h(
        ".alerts",
        null,
        connectionNote(),
        state.isPaused && h("p.alert", { role: "alert" }, say("paused")),
        isReplaced(state) && h("p.alert", { role: "alert" }, say("replaced")),
      ),
      tableView({ ...state, me: state.seat, answer }, { news: say("since-answer"), finale: comments() }),
    ),
    dialog(),
  ];
}

mount(page);
follow((/** @type {SeatState} */ next) => {
  state = next;
  if (next.ticket !== answered) release();
  redraw();
});
