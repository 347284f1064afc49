// Seating people and bots, handing out links, and looking after the games.

import { closeDialog, showDialog } from "./dialog.js";
import { afterDrawing, classes, find, h, redraw, valueOf } from "./dom.js";
import { BOTS, lineupForm } from "./lineup.js";
import { address, post } from "./server.js";
import { say } from "./words.js";

let copied = "";

/**
 * @param {string} path
 * @param {unknown} body
 * @returns {Promise<Reply>}
 */
async function send(path, body) {
  const response = await post(path, body);
  return response?.ok ? response.json() : { text: say("offline"), isFault: true };
}

const form = lineupForm(true, async (lineup) => {
  const reply = await send("playtests", lineup);
  if (!reply.isFault) closeDialog();
  return reply;
});

/**
 * @param {string} name
 * @param {Record<string, unknown>} action
 */
async function manage(name, action) {
  const reply = await send("playtest", { name, ...action });
  if (reply.isFault) showDialog(name, () => h("pre.alert", { role: "alert" }, reply.text));
}

/** @param {{ playtest: string, text: string }} trouble */
export function troubleView({ playtest, text }) {
  return h(
    ".alert",
    { key: playtest, role: "alert" },
    h("b", null, say("trouble", { name: playtest })),
    h("pre", null, text),
    h("button", { type: "button", onclick: () => manage(playtest, { action: "resume" }) }, say("resume")),
  );
}

/** @param {string} link */
async function copy(link) {
  // A page that is not on this computer, and has no HTTPS, may only select it.
  const input = [...document.querySelectorAll("input")].find((each) => each.value === link);
  input?.select();
  copied = await (navigator.clipboard?.writeText(link).then(
    () => link,
    () => "",
  ) ?? "");
  redraw();
}

/**
 * @param {Playtest} playtest
 * @param {Place} place
 * @param {string} colour
 */
function placeView({ name, isOver, seats }, place, colour) {
  const isAwaited = place.isAsked && !(place.bot && seats.some((it) => it.isAsked && !it.bot));
  const who = (!place.bot && place.name) || place.faction;
  const label = say("qr", { name: who });
  const code = h("img", { src: address("qr", { playtest: name, seat: place.seat }), alt: label });
  const state = isOver
    ? [say("score", { n: place.score ?? "?" }), place.isWinner && say("winner")]
    : [place.bot ? say("bot") : say(place.isHere ? "here" : "away"), isAwaited && say("thinking")];
  const onchange = (/** @type {Event} */ event) =>
    manage(name, { action: "hand-over", seat: place.seat, bot: valueOf(event) || null });
  const bots = [...new Set([...BOTS, place.bot ?? "search"])];
  return h(
    "li.place-card",
    { style: { "--side": colour } },
    h(
      "header",
      null,
      h("span.chip", null, place.label),
      h("span.names", null, h("b", null, who), h("small", null, who !== place.faction && place.faction)),
      h(
        "span.presence",
        { class: classes({ here: !isOver && !place.bot && place.isHere }) },
        state.filter(Boolean).join(" · "),
      ),
    ),
    !place.bot &&
      !isOver &&
      h(
        ".invitation",
        null,
        h("button.qr", { type: "button", onclick: () => showDialog(label, () => h(".qr.large", null, code)) }, code),
        h(
          ".fields",
          null,
          h("input", { readonly: true, value: place.link, "aria-label": say("link", { name: who }) }),
          h(
            ".row",
            null,
            h(
              "button.main",
              { type: "button", onclick: () => copy(place.link) },
              say(copied === place.link ? "copied" : "copy"),
            ),
            h("a.button", { href: place.link, target: "_blank", rel: "noopener" }, say("open")),
          ),
        ),
      ),
    !isOver &&
      h(
        "label",
        null,
        say("played-by"),
        h(
          "select",
          { value: place.bot ?? "", onchange },
          h("option", { value: "" }, say("person")),
          bots.map((bot) => h("option", { value: bot }, BOTS.includes(bot) ? say(`bot-${bot}`) : bot)),
        ),
      ),
  );
}

/** @param {Playtest} playtest */
function close({ name }) {
  const onclick = () => {
    closeDialog();
    manage(name, { action: "close" });
  };
  showDialog(name, () => [
    h("p", null, say("close-about")),
    h("button.danger", { type: "button", onclick }, say("close-playtest")),
  ]);
}

/**
 * @param {Playtest} playtest
 * @param {Gallery} gallery
 */
function playtestView(playtest, gallery) {
  const { name, seats, comments, file } = playtest;
  const colour = (/** @type {Place} */ place) =>
    gallery.factions.find(({ id }) => id === place.factionId)?.colour ?? "";
  return h(
    "section.panel",
    { key: name, "aria-label": name },
    h(
      "header.row",
      null,
      h("h2", null, name),
      h(
        "span.hint",
        null,
        playtest.isOver ? say("finished") : say("round", { n: playtest.round, total: playtest.rounds }),
      ),
      h(
        ".row.end",
        null,
        h("a.button", { href: `#watch/${encodeURIComponent(name)}` }, say("watch")),
        h("button", { type: "button", onclick: () => close(playtest) }, say("close-playtest")),
      ),
    ),
    h(
      "ul.places",
      null,
      seats.map((place) => placeView(playtest, place, colour(place))),
    ),
    comments.length > 0 &&
      h(
        "ul.remarks",
        { "aria-label": say("comments") },
        comments.map(({ seat, round, text }) =>
          h(
            "li",
            null,
            h("b", null, seats[seat]?.name || seats[seat]?.label),
            h("small", null, say("round-short", { n: round })),
            text,
          ),
        ),
      ),
    file && h("p.hint", null, say("kept-as"), " ", h("code", null, file)),
  );
}

/**
 * @param {DesignerState} state
 * @param {Gallery} gallery
 */
export function playtestsView({ playtests, isLocal }, gallery) {
  const open = () => {
    afterDrawing(() => find("dialog select")?.focus());
    showDialog(say("new-playtest"), () => form(gallery));
  };
  return h(
    ".page",
    null,
    playtests.length === 0
      ? h("section.panel", null, h("h2", null, say("new-playtest")), h("p", null, say("playtest-about")), form(gallery))
      : h(".row", null, h("button.main", { type: "button", onclick: open }, say("new-playtest"))),
    isLocal && h("p.hint", null, say("only-local")),
    playtests.map((playtest) => playtestView(playtest, gallery)),
  );
}
