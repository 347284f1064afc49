// The whole table, as a player, the designer and a replay all have it.

import { board, isNarrow } from "./board.js";
import { preview } from "./cards.js";
import { dock, offerOfKey, status } from "./dock.js";
import { afterDrawing, classes, find, glideTo, h, isTaken } from "./dom.js";
import { finale, kharnage, scoresButton } from "./finale.js";
import { latest, logView } from "./log.js";

/** @type {Table | null} */
let shown = null;
let lastQuestion = "";

addEventListener("keydown", (event) => {
  // On a French keyboard the digits need Shift, so the key's place counts.
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1];
  const question = shown?.frame.question;
  if (!digit || !question || event.repeat || isTaken(event) || !find(".play")) return;
  const offer = offerOfKey(question, digit);
  if (offer !== null) shown?.answer?.(offer);
});

/**
 * Brings the keyboard, and on a phone the army that it is about, to a new question.
 * @param {Table} table
 */
function attend({ frame }) {
  const focus = document.activeElement;
  if (focus === document.body || focus?.closest(".board, .dock")) find(".question")?.focus({ preventScroll: true });
  if (isNarrow() && frame.question?.kind === "kill") glideTo(".side.targeted", "nearest");
  if (isNarrow() && frame.question?.kind === "play") glideTo(".near .side", "nearest");
}

/**
 * @param {Table} table
 * @param {{ news: string, dock?: Child, aside?: Child, finale?: Child }} parts
 *   `news` names the new lines of the log. `dock` takes the place of the question.
 */
export function tableView(table, parts) {
  const { frame } = table;
  shown = table;
  const question = JSON.stringify([frame.question, table.log.length]);
  if (frame.question && question !== lastQuestion) afterDrawing(() => attend(table));
  lastQuestion = question;
  const cry = kharnage(table);
  const told = table.log
    .filter((line) => line.isNew)
    .slice(-4)
    .map((line) => `${line.text}. `);
  return h(
    ".play",
    { class: classes({ shaken: cry }) },
    h(".field", null, finale(table, parts.finale), board(table)),
    h(".foot", null, latest(table), parts.dock ?? dock(table, scoresButton(frame))),
    h(".aside", null, logView(table, parts.news), parts.aside),
    h("p.unseen", { role: "status" }, told, status(table)),
    preview(),
    cry,
  );
}
