// What is asked, each answer as a button, and the hand.

import { attackView, isNarrow } from "./board.js";
import { answering, cardView, picture, previewing } from "./cards.js";
import { classes, h, submitted } from "./dom.js";
import { isAwaited, seatChip, withSeats } from "./side.js";
import { listed, nameOf, say, sentence } from "./words.js";

/** More answers than this are a list to pick from. */
const MOST_BUTTONS = 60;

/**
 * The answer that a key gives: 1 to 9 in order, and 0 for `pass`.
 * @param {Question} question
 * @param {string} digit
 */
export function offerOfKey({ offers }, digit) {
  const at = digit === "0" ? offers.findIndex((offer) => offer.isPass) : Number(digit) - 1;
  return offers[at] && offers[at].isPass === (digit === "0") ? at : null;
}

/**
 * @param {Offer} offer
 * @param {number} at
 */
function keyOf(offer, at) {
  return offer.isPass ? "0" : at < 9 ? String(at + 1) : null;
}

/** @param {Table} table */
export function status(table) {
  const { frame } = table;
  const names = (/** @type {(side: Side) => boolean} */ is) =>
    frame.sides.filter(is).map((side) => nameOf(table, side));
  if (frame.question) return sentence(frame.question.text);
  if (frame.isOver) return say("over", { names: listed(names((side) => side.isWinner)) });
  // In a pause, the seat that is asked has no question, and it does not wait for itself.
  const asked = names((side) => isAwaited(table, side) && side.seat !== table.me);
  return asked.length > 0 ? say("waiting-for", { names: listed(asked) }) : say("waiting");
}

/**
 * @param {Table} table
 * @param {Child} more It goes with the answers.
 */
export function dock(table, more) {
  const { question, sides } = table.frame;
  const side = sides.find((each) => each.seat === table.me);
  const hand = side?.hand ?? [];
  const offers = question?.offers ?? [];
  const rest = [...offers.entries()].filter(([at]) => !hand.some((card) => card.offer === at));
  const listable = rest.filter(([, offer]) => !offer.isPass);
  const button = (/** @type {[number, Offer]} */ [at, offer]) => offerButton(table, offer, at);
  const held = hand.map((card) => {
    const offer = card.offer === null ? undefined : offers[card.offer];
    const key = offer && keyOf(offer, card.offer ?? 0);
    const isPicked = side?.battle?.isSecret && side.battle.face === card.face;
    return h(
      ".held",
      { key: card.face, class: classes({ picked: isPicked }) },
      cardView(table, question?.kind === "play" && !offer ? { ...card, refusal: say("not-battle") } : card),
      key && h("kbd", { "aria-hidden": "true" }, key),
    );
  });
  const marks = classes({ asked: question, picking: rest.length < offers.length });
  // On a narrow screen the hill, with the points that are left to spend, is often out of sight.
  const points = question && table.frame.attack && isNarrow() && attackView(table);
  const asked = h("span", null, question ? withSeats(table, status(table)) : status(table));
  return h(
    "section.dock",
    { class: marks, "aria-label": say("your-move"), style: { "--side": side?.colour ?? "" } },
    h(
      ".asking",
      null,
      h("h2.question", { tabindex: "-1" }, question && side && seatChip(side), asked, points),
      h(
        ".answers",
        null,
        h(".offers", null, listable.length > MOST_BUTTONS ? longList(table, listable) : listable.map(button), more),
        rest.filter(([, offer]) => offer.isPass).map(button),
      ),
    ),
    held.length > 0 && h(".hand", { role: "group", "aria-label": say("hand") }, held),
  );
}

/**
 * @param {Table} table
 * @param {Offer} offer
 * @param {number} at
 */
function offerButton(table, offer, at) {
  const key = keyOf(offer, at);
  const kind = table.frame.question?.kind;
  const details = offer.price === null ? offer.details : offer.details.slice(0, 1).map((it) => it.split(", ")[0]);
  const props = {
    type: "button",
    class: classes({ pass: offer.isPass, shout: kind === "shout" && !offer.isPass }),
    "aria-keyshortcuts": key,
    onclick: answering(table, at),
    ...(offer.face ? previewing(offer.face) : {}),
  };
  return h(
    "button.offer",
    props,
    offer.face && picture(offer.face),
    h(
      "span.words",
      null,
      h("b", null, withSeats(table, sentence(offer.label))),
      details.map((line) => h("small", null, line)),
    ),
    key && h("kbd", { "aria-hidden": "true" }, key),
  );
}

/**
 * @param {Table} table
 * @param {[number, Offer][]} offers
 */
function longList(table, offers) {
  return h(
    "form.row",
    { onsubmit: submitted((field) => table.answer?.(Number(field("offer")))) },
    h(
      "select",
      { name: "offer", "aria-label": say("answer") },
      offers.map(([at, offer]) => h("option", { value: at }, offer.label)),
    ),
    h("button.main", null, say("answer")),
  );
}
