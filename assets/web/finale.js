// The occasions of a game: a Kharnage, and the end with its score table.

import { isNarrow } from "./board.js";
import { picture } from "./cards.js";
import { closeButton } from "./dialog.js";
import { afterDrawing, classes, find, h, redraw } from "./dom.js";
import { seatChip, withSeats } from "./side.js";
import { listed, nameOf, say } from "./words.js";

/** In milliseconds, as long as the animation in `panels.css`. */
const CRY = 2400;

/** How many there were at the last drawing. One that came before the page opened is no news. */
let kharnages = Infinity;
let cry = "";
let timer = 0;
let wasOver = false;
let isPutAway = false;

/** @param {Table} table */
export function kharnage(table) {
  const { frame, log } = table;
  // A jump along the timeline passes some that are long over.
  const isNews = log.some((line) => line.isNew && line.kind === "kharnage");
  if (frame.kharnages.length > kharnages && isNews) {
    cry = frame.kharnages.at(-1) ?? "";
    clearTimeout(timer);
    timer = setTimeout(() => {
      cry = "";
      redraw();
    }, CRY);
  } else if (frame.kharnages.length < kharnages) {
    cry = "";
  }
  kharnages = frame.kharnages.length;
  const shout = say("kharnage");
  return (
    cry !== "" &&
    h(
      ".kharnage",
      { key: String(kharnages), "aria-hidden": "true" },
      picture(frame.emblems.token),
      h("strong", null, shout),
      h("p", null, withSeats(table, cry.replace(shout, "").trim())),
    )
  );
}

/** @param {boolean} away */
function putAway(away) {
  isPutAway = away;
  redraw();
  find(away ? ".scores-button" : ".finale .close")?.focus();
}

/** @param {Frame} frame */
export function scoresButton(frame) {
  return (
    frame.isOver && h("button.scores-button.main", { type: "button", onclick: () => putAway(false) }, say("scores"))
  );
}

/**
 * What abilities gave or took, without which a row would not add up.
 * @param {Side} side
 */
function otherDomination({ domination, prizes }) {
  return prizes.reduce((rest, [taken]) => rest - taken, domination);
}

/**
 * @param {Table} table
 * @param {Child} more It goes under the scores.
 */
export function finale(table, more) {
  const { frame } = table;
  if (frame.isOver && !wasOver) {
    isPutAway = false;
    afterDrawing(() => find(".finale")?.scrollIntoView({ block: isNarrow() ? "start" : "nearest" }));
  }
  wasOver = frame.isOver;
  if (!frame.isOver || isPutAway) return null;
  const sides = frame.sides.filter((side) => side.seat !== "neutral").sort((a, b) => (b.score ?? 0) - (a.score ?? 0));
  const winners = sides.filter((side) => side.isWinner);
  const rounds = Array.from({ length: Math.max(...sides.map((side) => side.prizes.length)) }, (_, at) => at);
  const heading = (/** @type {Child} */ words) => h("th", { scope: "col" }, words);
  /** @type {(short: string | number, long: string) => Child} */
  const brief = (short, long) => h("th", { scope: "col", title: long, "aria-label": long }, short);
  const roundHeading = (/** @type {number} */ at) => {
    const name = say("round-short", { n: at + 1 });
    return isNarrow() ? brief(at + 1, name) : heading(name);
  };
  const hasOther = sides.some((side) => otherDomination(side) !== 0);
  const signed = new Intl.NumberFormat("en", { signDisplay: "exceptZero" });
  const row = (/** @type {Side} */ side) =>
    h(
      "tr",
      { class: classes({ winner: side.isWinner }) },
      h("th", { scope: "row" }, seatChip(side), nameOf(table, side)),
      rounds.map((at) => h("td", null, side.prizes[at]?.[0], h("small", null, ` (${side.prizes[at]?.[1] ?? 0})`))),
      hasOther && h("td.other", null, signed.format(otherDomination(side))),
      h("td", null, side.tokens),
      h("td.total", null, side.score ?? "?"),
    );
  return h(
    "section.finale",
    { "aria-label": say("scores"), style: { "--side": winners[0]?.colour ?? "" } },
    closeButton(() => putAway(true)),
    picture(frame.emblems.score, "", { class: "crown" }),
    h("h2", null, say("over", { names: listed(winners.map((side) => nameOf(table, side))) })),
    h(
      ".wide",
      { tabindex: "0", role: "group", "aria-label": say("scores") },
      h(
        "table",
        null,
        h(
          "thead",
          null,
          h(
            "tr",
            null,
            heading(say("player")),
            rounds.map(roundHeading),
            hasOther && brief("±", `± ${say("domination")}`),
            heading(picture(frame.emblems.token, table.faces[frame.emblems.token]?.name)),
            heading(table.faces[frame.emblems.score]?.name),
          ),
        ),
        h("tbody", null, sides.map(row)),
      ),
    ),
    h("p.hint", null, say("scores-note"), hasOther && ` ${say("scores-other")}`),
    more,
  );
}
