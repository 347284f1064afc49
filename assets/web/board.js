// The armies around the hill, with cards as large as the window allows.

import { cardView, picture, pileName, spread } from "./cards.js";
import { showDialog } from "./dialog.js";
import { afterDrawing, classes, find, h } from "./dom.js";
import { groupsOf, seatChip, sideView } from "./side.js";
import { nameOf, say } from "./words.js";

/** In pixels. `table.css` has the same numbers. */
const GAP = 8;
const LINE_PADDING = 14;
const EMPTY_LINE = 26;
const LINE_NAME = 22;
const CARD_WIDTHS = { least: 44, most: 150 };
/** How much larger one army's cards may be than another's. */
const MOST_UNEVEN = 1.6;
const CARD_SHAPE = 88 / 63;

export function isNarrow() {
  return matchMedia("(max-width: 900px)").matches;
}

/** @param {Table} table */
export function board(table) {
  const seated = table.frame.sides.filter((side) => side.seat !== "neutral");
  const first = Math.max(
    0,
    seated.findIndex((side) => side.seat === table.me && table.sitters.length > 0),
  );
  // Clockwise from the viewer: up the near wing, and down the far one.
  const ring = [...seated.slice(first), ...seated.slice(0, first)];
  const near = isNarrow() ? 1 : Math.floor(ring.length / 2);
  const wing = (/** @type {string} */ name, /** @type {Side[]} */ sides) =>
    h(
      `.${name}.wing`,
      { "data-sides": sides.length },
      sides.map((side) => sideView(table, side)),
    );
  const parts = [wing("near", ring.slice(0, near).reverse()), hill(table), wing("far", ring.slice(near))];
  afterDrawing(() => fit(table.frame));
  return h(".board", { "data-seats": ring.length }, isNarrow() ? parts.reverse() : parts);
}

/**
 * The largest cards at which an army fits, in any number of rows.
 * @param {HTMLElement} army
 * @param {number[]} sizes How many cards each line has.
 */
function widest(army, sizes) {
  const widthWith = (/** @type {number} */ rows) => {
    const columns = sizes.reduce((sum, size) => sum + Math.ceil(size / rows), 0);
    const spare = sizes.reduce((sum, size) => sum + (size > 0 ? LINE_PADDING - GAP : EMPTY_LINE), 0);
    const across = (army.offsetWidth - spare - GAP) / Math.max(columns, 1) - GAP;
    return Math.min(across, ((army.offsetHeight - LINE_NAME) / rows - GAP) / CARD_SHAPE);
  };
  return Math.max(...[1, 2, 3, 4, 5, 6, 7, 8].map(widthWith));
}

/**
 * Gives each army the largest cards at which it fits.
 * @param {Frame} frame
 */
function fit(frame) {
  const armies = frame.sides.flatMap((side) => {
    const element = find(`.wing [data-seat="${side.seat}"] .army`);
    if (!element) return [];
    const groups = groupsOf(frame, side);
    const withLost = widest(
      element,
      groups.map((group) => group.size),
    );
    const without = widest(
      element,
      groups.map((group) => group.size - group.lost.length),
    );
    // The destroyed must not push the living out of sight.
    const isCrowded = withLost < CARD_WIDTHS.least && side.army.length > 0 && !isNarrow();
    element.toggleAttribute("data-crowded", isCrowded);
    return [{ element, best: isCrowded ? without : withLost }];
  });
  const smallest = Math.max(CARD_WIDTHS.least, Math.min(...armies.map((army) => army.best)));
  for (const { element, best } of armies) {
    const width = Math.max(CARD_WIDTHS.least, Math.min(best, smallest * MOST_UNEVEN, CARD_WIDTHS.most));
    const rows = Math.floor((element.offsetHeight - LINE_NAME + 1) / (Math.floor(width) * CARD_SHAPE + GAP));
    element.style.setProperty("--fit", `${Math.floor(width)}px`);
    element.style.setProperty("--rows", String(Math.max(1, rows)));
  }
}

/** @param {Table} table */
function hill(table) {
  const { frame } = table;
  const seated = frame.sides.filter((side) => side.seat !== "neutral");
  const best = Math.max(...seated.map((side) => side.score ?? 0));
  const leaders = seated.filter((side) => side.score === best);
  const flag = leaders.length === 1 ? leaders[0]?.colour : undefined;
  const fallen = frame.fallen.reduce((sum, card) => sum + card.copies, 0);
  const dead = { name: say("fallen"), count: fallen, cards: frame.fallen };
  const title = pileName(dead);
  const neutral = frame.sides.find((side) => side.seat === "neutral");
  const rounds = Array.from({ length: Math.min(frame.rounds, 12) }, (_, at) =>
    h("i", { class: classes({ past: at + 1 < frame.round || frame.isOver, now: at + 1 === frame.round }) }),
  );
  const house = () => showDialog(say("house"), () => frame.house.map((rule) => h("p", null, rule)));
  return h(
    "section.hill",
    { "aria-label": say("hill"), class: classes({ shared: neutral }) },
    h(
      ".summit",
      null,
      h("h2.round", null, say("round", { n: frame.round, total: frame.rounds }), h("span.pips", null, rounds)),
      h(
        "button.mound",
        { type: "button", title, "aria-label": title, onclick: () => spread(table, say("hill"), [dead]) },
        h("span.flag", { style: { "--flag": flag ?? "" } }),
        h("span.fallen", null, picture(frame.emblems.token), fallen),
      ),
    ),
    h(".orders", null, attackView(table), battleCards(table, seated)),
    frame.house.length > 0 && h("button.house.quiet", { type: "button", onclick: house }, say("house")),
    neutral && sideView(table, neutral),
  );
}

/** @param {Table} table */
export function attackView({ frame, tools }) {
  if (!frame.attack) return h(".attack.none");
  const { face, kind, attacker, target, points, text } = frame.attack;
  const chip = (/** @type {string | null} */ seat) => frame.sides.filter((side) => side.seat === seat).map(seatChip);
  const props = tools ? { type: "button", onclick: () => tools.why("points") } : { role: "img", "aria-label": text };
  return h(
    tools ? "button.attack" : ".attack",
    { ...props, title: text },
    picture(face),
    h("b", { key: String(points) }, points),
    h("span.aim", null, h("small", null, kind), h("span", null, chip(attacker), target && ["→", chip(target)])),
  );
}

/**
 * This round's Battle cards, in the order of the turns once they are revealed.
 * @param {Table} table
 * @param {Side[]} seated
 */
function battleCards(table, seated) {
  const { order, isOver } = table.frame;
  const inTurn = [...seated].sort((a, b) => order.indexOf(a.seat) - order.indexOf(b.seat));
  return (
    !isOver &&
    h(
      "ol.battles",
      { "aria-label": say("battle-cards") },
      inTurn.map((side) =>
        h(
          "li",
          { key: side.seat, class: classes({ active: side.isActive }), style: { "--side": side.colour } },
          side.battle ? cardView(table, side.battle, { caption: nameOf(table, side) }) : h(".slot"),
          h(
            "span.whose",
            null,
            seatChip(side),
            side.initiative !== null && h("b", { title: say("initiative") }, side.initiative),
          ),
        ),
      ),
    )
  );
}
