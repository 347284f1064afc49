// One side: its banner and score, its army line by line, and its other cards.

import { answering, cardView, enlargeCard, picture, pileName, previewing, spread } from "./cards.js";
import { classes, h } from "./dom.js";
import { nameOf, personAt, say } from "./words.js";

/**
 * The groups of cards of a side, from the hill outward: each line, and then what is laid.
 * @param {Frame} frame
 * @param {Side} side
 */
export function groupsOf(frame, side) {
  const lines = Array.from({ length: frame.lines }, (_, at) => ({
    line: at + 1,
    stacks: side.army.filter((stack) => stack.line === at + 1),
    lost: side.lost.filter((loss) => loss.line === at + 1).map((loss) => loss.card),
    laid: /** @type {Card[]} */ ([]),
  }));
  const groups = side.laid.length > 0 ? [...lines, { line: 0, stacks: [], lost: [], laid: side.laid }] : lines;
  return groups.map((group) => ({ ...group, size: group.stacks.length + group.lost.length + group.laid.length }));
}

/** @param {Side} side */
export function seatChip(side) {
  return h("span.chip", { style: { "--side": side.colour } }, side.seat === "neutral" ? "N" : side.label);
}

/**
 * A bot picks its Battle card at once, so it keeps nobody waiting while a person has yet to pick.
 * @param {Table} table
 * @param {Side} side
 */
export function isAwaited({ frame, sitters }, side) {
  const isBot = (/** @type {Side} */ it) => sitters[frame.sides.indexOf(it)]?.isBot;
  return side.isAsked && !(isBot(side) && frame.sides.some((it) => it.isAsked && !isBot(it)));
}

/**
 * A text with each seat in its faction's colour, and called by the name of the person who has it.
 * @param {Table} table
 * @param {string} text
 */
export function withSeats(table, text) {
  return text.split(/(\b\p{L}+\d\b)/u).map((part) => {
    const side = table.frame.sides.find(({ label }) => label === part);
    if (!side) return part;
    const props = { title: `${part}, ${side.faction}`, style: { "--side": side.colour } };
    return h("b.who", props, h("bdi", null, personAt(table, side) || part));
  });
}

/**
 * @param {Table} table
 * @param {Side} side
 */
export function sideView(table, side) {
  const { frame } = table;
  const offer = table.answer ? side.offer : null;
  const isTargeting = frame.question?.kind === "target";
  const marks = classes({
    active: side.isActive,
    lit: offer !== null,
    targeted: frame.attack?.target === side.seat,
    neutral: side.seat === "neutral",
    bare: side.army.length + side.lost.length + side.laid.length === 0,
  });
  /** @type {Props} */
  const props = { key: side.seat, class: marks, "data-seat": side.seat, style: { "--side": side.colour } };
  if (offer !== null && isTargeting) props.onclick = answering(table, offer);
  const groups = groupsOf(frame, side).map(({ line, stacks, lost, laid, size }) => {
    const name = line > 0 ? say("line", { n: line }) : say("laid");
    return h(
      ".line",
      { key: String(line), class: classes({ empty: size === 0 }), role: "group", "aria-label": name },
      h("span.line-name", { "aria-hidden": "true" }, line > 0 ? line : "◆"),
      h(
        ".cards",
        null,
        stacks.map((stack) => {
          const card = { ...stack.card, refusal: stack.card.refusal ?? side.refusal };
          return cardView(table, card, { stack, offer: isTargeting ? offer : null });
        }),
        lost.map((card) => cardView(table, card, { isLost: true })),
        laid.map((card) => cardView(table, card)),
      ),
    );
  });
  return h(
    "section.side",
    { ...props, "aria-label": `${side.label} ${side.faction}` },
    h("header.plate", null, banner(table, side, offer), tallies(table, side), kit(table, side)),
    traits(side),
    h(".army", null, groups, side.unlisted > 0 && h("p.more", null, say("more", { n: side.unlisted }))),
  );
}

/**
 * @param {Table} table
 * @param {Side} side
 * @param {number | null} offer
 */
function banner(table, side, offer) {
  const sitter = table.sitters[table.frame.sides.indexOf(side)];
  const name = nameOf(table, side);
  const under = [
    name !== side.faction && side.faction,
    sitter?.isBot && say("bot"),
    sitter && side.seat === table.me && say("you"),
  ];
  const enlarge = () => enlargeCard(table, { ...side.banner, refusal: side.refusal });
  const onclick = offer === null ? enlarge : answering(table, offer);
  return h(
    "h2",
    null,
    h(
      "button.banner",
      { type: "button", onclick, ...previewing(side.banner.face) },
      seatChip(side),
      h("span.names", null, h("span.name", { title: name }, name), h("small", null, under.filter(Boolean).join(" · "))),
      isAwaited(table, side) && h("span.thinking", { role: "img", "aria-label": say("thinking") }),
      offer !== null && h("span.unseen", null, say("is-answer")),
    ),
  );
}

/**
 * The side's counters, and the abilities that it has gained.
 * @param {Side} side
 */
function traits({ banner: { notes } }) {
  const items = notes.map((note) => h("li", { title: note }, note.split(". ")[0]));
  return items.length > 0 && h("ul.traits", null, items);
}

/**
 * @param {Table} table
 * @param {Side} side
 */
function tallies({ frame, faces, tools }, side) {
  /** @type {[string, number | null][]} */
  const all = [
    [frame.emblems.score, side.score],
    [frame.emblems.token, side.tokens],
    [frame.emblems.destruction, side.destruction],
  ];
  const shown = all.filter(([, n]) => side.seat !== "neutral" || n !== 0);
  const onclick =
    tools &&
    ((/** @type {MouseEvent} */ event) => {
      event.stopPropagation();
      tools.why(`score ${side.seat}`);
    });
  return h(
    ".tallies",
    null,
    shown.map(([face, n]) => {
      const name = faces[face]?.name ?? "";
      return h(
        tools ? "button.tally" : "span.tally",
        { title: name, onclick },
        picture(face, name),
        h("b", { key: String(n) }, n ?? "?"),
      );
    }),
  );
}

/**
 * The hand and the piles.
 * @param {Table} table
 * @param {Side} side
 */
function kit(table, side) {
  const held = side.hand.reduce((sum, card) => sum + card.copies, 0);
  const hand = { name: say("hand"), count: held, face: side.hand[0]?.face ?? "", cards: side.hand };
  /** @type {(title: string, piles: Pile[], marks: string) => Child} */
  const opener = (title, piles, marks) => {
    const onclick = (/** @type {MouseEvent} */ event) => {
      event.stopPropagation();
      spread(table, title, piles);
    };
    const label = piles.map(pileName).join(", ");
    const props = { key: marks, class: marks, type: "button", title: label, "aria-label": label, onclick };
    return piles[0] && h("button.pile", props, picture(piles[0].face), h("b", null, piles[0].count));
  };
  const edit = (/** @type {MouseEvent} */ event) => {
    event.stopPropagation();
    table.tools?.editSide(side);
  };
  const editLabel = say("edit-side", { seat: side.label });
  return h(
    ".kit",
    null,
    held > 0 && opener(nameOf(table, side), [hand], "fan"),
    opener(say("piles", { seat: side.label }), side.piles, "deep"),
    table.tools && h("button.edit", { type: "button", title: editLabel, "aria-label": editLabel, onclick: edit }, "+"),
  );
}
