// A card on the table: its printed face, what has changed, and a way to enlarge it.

import { showDialog } from "./dialog.js";
import { classes, find, h } from "./dom.js";
import { say, sentence } from "./words.js";

let pictureUrl = (/** @type {string} */ face) => `pictures/${face}`;
let hasJustAnswered = false;

// The second half of a double click would fall on the next question.
addEventListener(
  "click",
  (event) => {
    if (event.detail > 1 && hasJustAnswered) event.stopPropagation();
    else hasJustAnswered = false;
  },
  true,
);

// The preview lies over the command line's replies.
addEventListener("input", hidePreview);

/** @param {(face: string) => string} source */
export function usePictures(source) {
  pictureUrl = source;
}

/**
 * @param {string} face
 * @param {string} [alt] Empty where words stand beside it.
 * @param {Props} [props]
 */
export function picture(face, alt = "", props = {}) {
  return h("img", { ...props, src: pictureUrl(face), alt, draggable: "false" });
}

/**
 * A card of which only the face matters.
 * @param {string} face
 * @returns {Card}
 */
export function plainCard(face, copies = 1) {
  return { face, copies, notes: [], isSecret: false, offer: null, refusal: null, word: null, zone: null };
}

/**
 * A handler that gives an answer.
 * @param {Table} table
 * @param {number} offer
 */
export function answering(table, offer) {
  return (/** @type {MouseEvent} */ event) => {
    event.stopPropagation();
    hasJustAnswered = table.frame.question !== null;
    hidePreview();
    table.answer?.(offer);
  };
}

export function preview() {
  return h("img.preview", { alt: "" });
}

function hidePreview() {
  find(".preview")?.classList.remove("shown");
}

/**
 * What makes an element show a card at full size, under the mouse or the keyboard's focus.
 * @param {string} face
 * @returns {Props}
 */
export function previewing(face) {
  const show = (/** @type {Event} */ { target }) => {
    const element = find(".preview");
    if (element?.getAttribute("src") !== pictureUrl(face)) element?.setAttribute("src", pictureUrl(face));
    element?.classList.toggle("beside", target instanceof Element && Boolean(target.closest(".log")));
    element?.classList.add("shown");
  };
  return {
    // A card that comes under a resting mouse is entered too, and its preview would hide the log.
    onpointermove: (event) => event.pointerType === "mouse" && show(event),
    onpointerleave: hidePreview,
    onfocus: (/** @type {Event} */ event) =>
      event.target instanceof Element && event.target.matches(":focus-visible") && show(event),
    onblur: hidePreview,
  };
}

/** @param {Value} value */
function valueInWords({ name, now, printed }) {
  const words = `${sentence(name)} ${now ?? "?"}`;
  return now === printed ? words : say("changed", { value: words, printed });
}

/**
 * @param {Table} table
 * @param {Card} card
 * @param {Value} value
 * @param {"defence" | "icon"} kind
 */
function valueBadge(table, card, value, kind) {
  const change = Math.sign((value.now ?? value.printed) - value.printed);
  const props = {
    class: classes({ raised: change > 0, lowered: change < 0, asks: table.tools }),
    title: valueInWords(value),
  };
  const content = [kind === "icon" && picture(value.face), value.now ?? "?"];
  // The keyboard reaches `why` through the enlarged card, so a value is no stop of its own.
  const onclick =
    table.tools &&
    ((/** @type {MouseEvent} */ event) => {
      event.stopPropagation();
      table.tools?.why(card.word ?? "");
    });
  return h(`span.${kind}.value`, { ...props, "aria-hidden": "true", onclick }, content);
}

/**
 * @param {Table} table
 * @param {Card} card
 * @param {{ stack?: Stack, isLost?: boolean, offer?: number | null, caption?: string }} [more]
 *   `offer` is what a click gives if the card is no answer itself.
 */
export function cardView(table, card, { stack, isLost = false, offer: outer = null, caption = "" } = {}) {
  const name = table.faces[card.face]?.name ?? "";
  const at = table.answer ? (card.offer ?? outer) : null;
  const own = card.offer === null || at === null ? undefined : table.frame.question?.offers[card.offer];
  const label = [
    caption,
    card.copies > 1 ? `${name} ×${card.copies}` : name,
    ...(stack ? [stack.defence, ...stack.icons].map(valueInWords) : []),
    ...card.notes,
    isLost && say("lost"),
    stack?.isNew && say("new"),
    card.isSecret && say("face-down"),
  ]
    .filter(Boolean)
    .join(", ");
  const enlarge = (/** @type {MouseEvent} */ event) => {
    event.preventDefault();
    event.stopPropagation();
    hidePreview();
    enlargeCard(table, card, stack);
  };
  const marks = classes({
    lit: own,
    refused: card.refusal,
    lost: isLost,
    new: stack?.isNew,
    secret: card.isSecret,
    several: card.copies > 1,
  });
  const action = at === null ? label : `${label}. ${say("is-answer")}`;
  const onclick = at === null ? enlarge : answering(table, at);
  return h(
    ".card",
    { key: `${card.face} ${isLost}`, class: marks },
    h(
      "button.face",
      { type: "button", "aria-label": action, onclick, oncontextmenu: enlarge, ...previewing(card.face) },
      picture(card.face),
    ),
    stack && valueBadge(table, card, stack.defence, "defence"),
    stack &&
      h(
        "span.icons",
        null,
        stack.icons.map((icon) => valueBadge(table, card, icon, "icon")),
      ),
    card.copies > 1 && h("span.copies", { "aria-hidden": "true" }, `×${card.copies}`),
    card.notes.length > 0 &&
      h(
        "span.notes",
        { "aria-hidden": "true" },
        card.notes.map((note) => h("span", null, note.split(". ")[0])),
      ),
    stack?.isNew && h("span.ribbon", { "aria-hidden": "true" }, say("new")),
    card.isSecret && h("span.ribbon", { "aria-hidden": "true" }, say("face-down")),
    at !== null && h("button.zoom", { type: "button", "aria-label": say("enlarge", { name }), onclick: enlarge }),
  );
}

/**
 * @param {Pick<Table, "faces" | "tools">} table
 * @param {Card} card
 * @param {Stack} [stack]
 */
export function enlargeCard({ faces, tools }, card, stack) {
  const { name = "", rules = [] } = faces[card.face] ?? {};
  const changed = stack ? [stack.defence, ...stack.icons].filter((it) => it.now !== it.printed) : [];
  const about = tools?.about(card);
  showDialog(name, () =>
    h(
      ".enlarged",
      null,
      picture(card.face, name),
      h(
        ".about",
        null,
        card.refusal && h("p.refusal", null, sentence(card.refusal)),
        changed.map((value) => h("p.change", null, valueInWords(value))),
        card.notes.map((note) => h("p.change", null, sentence(note))),
        rules.map((rule) => h("p", null, sentence(rule))),
        about,
      ),
    ),
  );
}

/** @param {Pick<Pile, "name" | "count">} pile */
export function pileName({ name, count }) {
  return say("pile", { name: sentence(name), n: count });
}

/**
 * Spreads piles out in a dialog.
 * @param {Table} table
 * @param {string} title
 * @param {Omit<Pile, "face">[]} piles
 */
export function spread(table, title, piles) {
  const looking = { ...table, answer: undefined };
  showDialog(title, () =>
    piles.map((pile) => [
      h("h3", null, pileName(pile)),
      pile.cards.length === 0 && pile.count > 0 && h("p.hint", null, say("pile-hidden")),
      pile.cards.length > 0 &&
        h(
          ".spread",
          null,
          pile.cards.map((card) => cardView(looking, card)),
        ),
    ]),
  );
}
