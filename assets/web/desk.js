// The designer's own game: the table, with every secret and the tools to change it.

import { cardView, plainCard } from "./cards.js";
import { ask, consoleView, run } from "./console.js";
import { closeDialog, showDialog } from "./dialog.js";
import { h, redraw, submitted, valueOf } from "./dom.js";
import { choice, lineupForm } from "./lineup.js";
import { address, post } from "./server.js";
import { tableView } from "./table.js";
import { timeline } from "./timeline.js";
import { say } from "./words.js";

/** @type {DeskScene | null} */
let scene = null;
/**
 * The step that the timeline has been moved to, until the game is there.
 * @type {number | null}
 */
let wanted = null;
let isSeeking = false;

/** @returns {Promise<Gallery>} */
async function fetchGallery() {
  return (await fetch(address("gallery"))).json();
}

const newGameForm = lineupForm(false, async ({ seats, neutral, seed, isEmpty }) => {
  const flags = [seed && `--seed ${seed}`, isEmpty && "--empty", neutral !== null && `--set neutral=${neutral}`];
  const reply = await run(["new", ...seats.map((seat) => seat.faction), ...flags].filter(Boolean).join(" "), {
    isQuiet: true,
  });
  if (!reply?.isFault) closeDialog();
  return reply;
});

/** @param {string} line A click's command, which is meant for the position on show. */
function click(line) {
  return run(line, { ticket: scene?.ticket, isQuiet: true });
}

/** @param {number} step */
async function go(step) {
  wanted = step;
  redraw();
  if (isSeeking) return;
  isSeeking = true;
  // A slider that is dragged gives many steps, and only the last matters.
  for (let sent = null; sent !== wanted;) {
    sent = wanted;
    await post("seek", { step: sent });
  }
  isSeeking = false;
  if (scene?.timeline.at === wanted) wanted = null;
}

/**
 * Makes a place in a dialog for the reply to the commands that it runs.
 * @param {boolean} closes Whether a command that works closes the dialog.
 */
function outcome(closes) {
  /** @type {Reply | null} */
  let shown = null;
  return {
    /** @param {string} line */
    async run(line) {
      const reply = await run(line, { ticket: scene?.ticket, isQuiet: closes });
      shown = reply && { ...reply, text: reply.text || `> ${line}` };
      if (closes && reply && !reply.isFault) closeDialog();
      redraw();
    },
    view: () => h(".outcome", { role: "status" }, shown && h("pre", { class: shown.isFault && "alert" }, shown.text)),
  };
}

/**
 * A field, and a button that runs a command which ends in what was typed.
 * @param {string} label
 * @param {Props} field
 * @param {(typed: string) => void} use
 */
function lineForm(label, field, use, button = say("apply")) {
  return h(
    "form.row",
    { onsubmit: submitted((value) => use(value("typed"))) },
    h("label", null, label, h("input", { name: "typed", required: true, autocomplete: "off", ...field })),
    h("button", null, button),
  );
}

/** @param {string} query */
async function why(query) {
  const reply = await ask(`why ${query}`);
  showDialog(`why ${query}`, () => h("pre.why", { tabindex: "0" }, reply?.text));
}

/** @param {Card} card */
function about({ word, zone, refusal }) {
  if (!word) return null;
  const edit = async (/** @type {string} */ line) => {
    const reply = await click(line);
    if (reply?.isFault) showDialog(line, () => h("pre.alert", null, reply.text));
    else closeDialog();
  };
  const isRefusedKill = refusal && scene?.frame.question?.kind === "kill";
  return h(
    ".tools",
    null,
    h(
      ".row",
      null,
      h("button", { type: "button", onclick: () => why(word) }, h("code", null, `why ${word}`)),
      isRefusedKill &&
        h("button", { type: "button", onclick: () => why(`kill ${word}`) }, h("code", null, `why kill ${word}`)),
      zone && h("button.danger", { type: "button", onclick: () => edit(`remove ${zone} ${word}`) }, say("remove")),
    ),
    zone?.endsWith(".army") &&
      lineForm(say("give"), { placeholder: "shield 2" }, (ability) => edit(`give ${word} ${ability}`)),
  );
}

/** @param {Side} side */
async function editSide({ seat, label, faction: name, tokens, domination }) {
  const gallery = await fetchGallery();
  const [adding, acting] = [outcome(false), outcome(true)];
  let [zone, from] = ["army", (gallery.factions.find((it) => it.name === name) ?? gallery.factions[0])?.id];
  showDialog(say("edit-side", { seat: label }), () => {
    if (!scene) return null;
    const cards = gallery.factions.find(({ id }) => id === from)?.cards ?? [];
    const zones = [...new Set(["army", ...cards.flatMap((card) => card.zones)])];
    if (!zones.includes(zone)) zone = "army";
    const shown = cards.filter((card) => card.zones.includes(zone));
    const answer = (/** @type {number} */ at) => adding.run(`add ${seat}.${zone} ${shown[at]?.word}`);
    const table = { ...scene, frame: { ...scene.frame, question: null }, faces: gallery.faces, me: null, answer };
    /** @type {(change: (value: string) => void) => (event: Event) => void} */
    const changing = (change) => (event) => {
      change(valueOf(event));
      redraw();
    };
    return h(
      ".editor",
      null,
      h(
        ".row",
        null,
        lineForm(say("domination"), { type: "number", value: domination }, (n) =>
          adding.run(`set ${seat}.domination ${n}`),
        ),
        lineForm(say("tokens"), { type: "number", value: tokens }, (n) => adding.run(`set ${seat}.tokens ${n}`)),
        lineForm(say("do"), { placeholder: "assault 3" }, (action) => acting.run(`do ${seat} ${action}`)),
      ),
      h(
        ".row",
        null,
        choice(
          say("add-to"),
          { value: zone, onchange: changing((it) => (zone = it)) },
          zones.map((it) => [it, `${seat}.${it}`]),
        ),
        choice(
          say("faction"),
          { value: from, onchange: changing((it) => (from = it)) },
          gallery.factions.map((it) => [it.id, it.name]),
        ),
        h("button.danger", { type: "button", onclick: () => adding.run(`set ${seat}.${zone}`) }, say("clear-zone")),
      ),
      adding.view(),
      acting.view(),
      h(
        ".spread",
        null,
        shown.map((card, at) => cardView(table, plainCard(card.face), { offer: at })),
      ),
    );
  });
}

function pin() {
  const pinning = outcome(false);
  showDialog(say("pin"), () => [
    h("p", null, say("pin-about")),
    lineForm(
      say("name"),
      { placeholder: "dwarves/shield_holds", autofocus: true },
      (name) => pinning.run(`pin ${name}`),
      say("pin"),
    ),
    pinning.view(),
  ]);
}

async function newGame() {
  const gallery = await fetchGallery();
  showDialog(say("new-game"), () => newGameForm(gallery));
}

/** @param {DeskScene} scene */
function toolbar({ timeline: { at, steps }, frame }) {
  const auto = (/** @type {string} */ span) =>
    h(
      "button",
      {
        type: "button",
        disabled: frame.isOver,
        onclick: () => click(["auto", span, "--bot greedy"].filter(Boolean).join(" ")),
      },
      say(`auto-${span || "answer"}`),
    );
  return h(
    ".toolbar",
    null,
    h("button", { type: "button", onclick: newGame }, say("new-game")),
    timeline(wanted ?? at, steps, go),
    h(
      ".joined",
      { role: "group", "aria-label": say("auto") },
      h("span", null, say("auto")),
      ["", "turn", "round", "game"].map(auto),
    ),
    h("button", { type: "button", onclick: pin }, say("pin")),
    h("a.button", { href: "game.scenario", download: "game.scenario" }, say("save")),
  );
}

/**
 * @param {DeskScene | null} next
 * @param {Gallery | null} gallery It comes if there is no game.
 */
export function deskView(next, gallery) {
  if (next !== scene && !isSeeking) wanted = null;
  scene = next;
  if (!next) {
    return h(
      ".page",
      null,
      h("section.panel", null, h("h2", null, say("new-game")), gallery && newGameForm(gallery)),
      consoleView("kharnage"),
    );
  }
  const answer = (/** @type {number} */ at) => click(next.frame.question?.offers[at]?.line ?? "");
  const table = { ...next, me: next.frame.question?.seat ?? null, answer, tools: { why, editSide, about } };
  return [toolbar(next), tableView(table, { news: say("since-step"), aside: consoleView(next.heading) })];
}
