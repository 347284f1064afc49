// The page that `kharnage replay` writes. It holds every position, and asks for nothing.

import { usePictures } from "./cards.js";
import { dialog } from "./dialog.js";
import { find, h, isTaken, mount, redraw } from "./dom.js";
import { scoresButton } from "./finale.js";
import { tableView } from "./table.js";
import { timeline } from "./timeline.js";
import { say, useWords } from "./words.js";

/** The milliseconds that a step is shown as the game plays. */
const PACE = 1100;

/** @type {Film} */
const film = JSON.parse(find("#film")?.textContent ?? "");
const last = film.steps.length - 1;
const urls = new Map(
  Object.entries(film.pictures).map(([face, svg]) => [
    face,
    URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" })),
  ]),
);
let at = 0;
let timer = 0;

/** @param {number} step */
function show(step) {
  at = Math.max(0, Math.min(last, step));
  if (at === last) stop();
  redraw();
}

function stop() {
  clearInterval(timer);
  timer = 0;
}

/** @param {number} step */
function go(step) {
  stop();
  show(step);
}

function toggle() {
  if (timer) return go(at);
  timer = setInterval(() => show(at + 1), PACE);
  show(at === last ? 0 : at + 1);
}

function page() {
  const step = film.steps[at];
  if (!step) return null;
  const part = (/** @type {number} */ index) => JSON.parse(film.parts[index] ?? "");
  /** @type {Frame} */
  const frame = { ...step.frame, sides: step.frame.sides.map(part), fallen: part(step.frame.fallen) };
  const [start, news, end] = step.log;
  const log = film.log.slice(start, end).map((line, index) => ({ ...line, isNew: start + index >= news }));
  const dock = h(
    "section.dock.film",
    { "aria-label": say("timeline") },
    h("button.main", { type: "button", onclick: toggle }, say(timer ? "pause" : "play")),
    timeline(
      at,
      film.steps.map((each) => each.line),
      go,
    ),
    h("code", null, step.line),
    scoresButton(frame),
  );
  return [
    h("header.top", null, h("h1", null, "Kharnage"), h("p.title", null, film.title)),
    h(
      "main",
      null,
      h(".alerts", null, at === last && film.stop && h("pre.alert", { role: "alert" }, film.stop)),
      tableView({ frame, log, faces: film.faces, sitters: film.sitters, me: null }, { news: say("since-step"), dock }),
    ),
    dialog(),
  ];
}

addEventListener("keydown", (event) => {
  const to = new Map([
    ["ArrowLeft", at - 1],
    ["ArrowRight", at + 1],
    ["Home", 0],
    ["End", last],
  ]).get(event.key);
  if (to === undefined || isTaken(event)) return;
  event.preventDefault();
  go(to);
});
useWords(film.words);
usePictures((face) => urls.get(face) ?? "");
mount(page);
