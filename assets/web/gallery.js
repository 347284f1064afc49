// Each faction's cards, as they would be printed now.

import { enlargeCard, picture, plainCard } from "./cards.js";
import { classes, h } from "./dom.js";
import { say } from "./words.js";

/**
 * The face that each card had when it was first shown, by language, so that an edit stands out.
 * @type {Map<string, string>}
 */
const firstFaces = new Map();

/**
 * @param {Gallery} gallery
 * @param {string} id The faction on show.
 */
export function galleryView({ factions, faces, faults }, id) {
  const shown = factions.find((faction) => faction.id === id) ?? factions[0];
  const tab = (/** @type {Faction} */ faction) =>
    h(
      "a.faction",
      {
        key: faction.id,
        href: `#cards/${encodeURIComponent(faction.id)}`,
        "aria-current": faction === shown && "page",
        style: { "--side": faction.colour },
      },
      faction.name,
    );
  const card = (/** @type {{ face: string, word: string, count?: number }} */ { face, word, count }) => {
    const known = `${document.documentElement.lang} ${word} ${count === undefined}`;
    if (!firstFaces.has(known)) firstFaces.set(known, face);
    const isEdited = firstFaces.get(known) !== face;
    return h(
      "li",
      { key: face, class: classes({ edited: isEdited }) },
      h(
        "button.face",
        { type: "button", onclick: () => enlargeCard({ faces }, plainCard(face)) },
        picture(face, faces[face]?.name),
      ),
      h(
        "span.hint",
        null,
        h("code", null, word),
        count !== undefined && ` ×${count}`,
        isEdited && h("b", null, ` ${say("edited")}`),
      ),
    );
  };
  return h(
    ".page.gallery",
    null,
    h("nav.row", { "aria-label": say("faction") }, factions.map(tab)),
    faults && h("pre.alert", { role: "alert" }, faults),
    shown && h("ul.prints", null, [{ face: shown.face, word: shown.id }, ...shown.cards].map(card)),
  );
}
