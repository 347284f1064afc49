// What has happened, with the latest marked.

import { enlargeCard, picture, plainCard, previewing } from "./cards.js";
import { afterDrawing, classes, find, glideTo, h } from "./dom.js";
import { withSeats } from "./side.js";
import { say, sentence } from "./words.js";

const MOST_DEPTH = 8;

let shownLast = "";

/**
 * @param {Table} table
 * @param {string} news What to call the lines that are new.
 */
export function logView(table, news) {
  const { log, frame } = table;
  const firstNew = log.findIndex((line) => line.isNew);
  const last = `${log.length} ${log.at(-1)?.text}`;
  if (last !== shownLast) afterDrawing(scrollToEnd);
  shownLast = last;
  const item = (/** @type {Line} */ line, /** @type {number} */ at) => {
    const { face } = line;
    const colour = frame.sides.find((side) => side.seat === line.seat)?.colour ?? "";
    const style = { "--depth": Math.min(line.depth, MOST_DEPTH), "--side": colour };
    const onclick = face && (() => enlargeCard(table, plainCard(face)));
    return h(
      "li.event",
      { class: classes({ [`is-${line.kind}`]: true, new: line.isNew }), style },
      at === firstNew && at > 0 && h("span.since", null, news),
      face && onclick && picture(face, "", { onclick, loading: "lazy", ...previewing(face) }),
      h("span.text", null, line.kind === "command" ? line.text : withSeats(table, sentence(line.text))),
    );
  };
  return h(
    "section.log",
    { "aria-label": say("log") },
    h("h2", null, say("log")),
    h(".scroll", { tabindex: "0", role: "group", "aria-label": say("log") }, h("ol", null, log.map(item))),
  );
}

function scrollToEnd() {
  const element = find(".log .scroll");
  // It is laid out from the bottom, so that it stays at its end when its size changes.
  element?.scrollTo({ top: 0 });
}

/**
 * The latest lines, for a screen on which the log is out of sight.
 * @param {Table} table
 */
export function latest(table) {
  const lines = table.log.filter((line) => line.isNew && line.kind !== "command").slice(-2);
  const onclick = () => glideTo(".log", "start");
  return (
    lines.length > 0 &&
    h(
      "button.latest",
      { type: "button", onclick },
      lines.map((line) => h("span", null, withSeats(table, sentence(line.text)))),
    )
  );
}
