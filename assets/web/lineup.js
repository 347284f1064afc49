// The form that seats a game: the designer's own, or a playtest.

import { picture } from "./cards.js";
import { h, redraw, submitted, valueOf } from "./dom.js";
import { say } from "./words.js";

export const BOTS = ["search", "greedy", "random"];
const SEATS = { least: 2, most: 6 };

/**
 * @typedef {object} Lineup
 * @property {{ faction: string, name: string, bot: string | null }[]} seats
 * @property {string | null} neutral Empty for none, and `null` for the project's.
 * @property {string} seed
 * @property {boolean} isEmpty
 * @property {number} pace
 */

/**
 * @param {string} label
 * @param {Props} props
 * @param {[value: string, name: string][]} options
 */
export function choice(label, props, options) {
  return h(
    "label",
    null,
    label,
    h(
      "select",
      props,
      options.map(([value, name]) => h("option", { key: value, value }, name)),
    ),
  );
}

/**
 * Makes a form that remembers its seats.
 * @param {boolean} isPlaytest
 * @param {(lineup: Lineup) => Promise<Reply | null>} start
 */
export function lineupForm(isPlaytest, start) {
  /** @type {{ faction: string, bot: string }[]} */
  const seats = [
    { faction: "", bot: "" },
    { faction: "", bot: "" },
  ];
  let fault = "";
  let isBusy = false;

  return (/** @type {Gallery} */ gallery) => {
    const playable = gallery.factions.filter((faction) => !faction.isNeutral);
    for (const seat of seats.filter(({ faction }) => !playable.some(({ id }) => id === faction))) {
      seat.faction = (playable.find(({ id }) => seats.every(({ faction }) => faction !== id)) ?? playable[0])?.id ?? "";
    }
    /** @type {(factions: Faction[]) => [string, string][]} */
    const named = (factions) => factions.map(({ id, name }) => [id, id.includes(":") ? `${name} (${id})` : name]);
    /** @type {(change: (value: string) => unknown) => (event: Event) => void} */
    const changing = (change) => (event) => {
      change(valueOf(event));
      redraw();
    };
    const onsubmit = submitted(async (field) => {
      if (isBusy) return;
      isBusy = true;
      const reply = await start({
        seats: seats.map(({ faction, bot }, at) => ({ faction, name: field(`name-${at}`), bot: bot || null })),
        neutral: field("neutral") === (gallery.neutral ?? "") ? null : field("neutral"),
        seed: field("seed"),
        isEmpty: field("empty") !== "",
        pace: Number(field("pace")),
      });
      [isBusy, fault] = [false, reply?.isFault ? reply.text : ""];
      redraw();
    });
    const seatView = (/** @type {(typeof seats)[number]} */ seat, /** @type {number} */ at) => {
      const faction = playable.find(({ id }) => id === seat.faction);
      /** @type {[string, string][]} */
      const bots = BOTS.map((bot) => [bot, say(`bot-${bot}`)]);
      return h(
        "fieldset.seat",
        { style: { "--side": faction?.colour ?? "" } },
        h("legend", null, say("seat", { n: at + 1 })),
        faction && picture(faction.face),
        h(
          ".fields",
          null,
          choice(
            say("faction"),
            { value: seat.faction, onchange: changing((id) => (seat.faction = id)) },
            named(playable),
          ),
          isPlaytest &&
            choice(say("played-by"), { value: seat.bot, onchange: changing((bot) => (seat.bot = bot)) }, [
              ["", say("person")],
              ...bots,
            ]),
          isPlaytest &&
            !seat.bot &&
            h("label", null, say("name"), h("input", { name: `name-${at}`, maxlength: 40, autocomplete: "off" })),
        ),
      );
    };
    const neutrals = named([...gallery.factions].sort((a, b) => Number(b.isNeutral) - Number(a.isNeutral)));
    return h(
      "form.lineup",
      { onsubmit },
      h(".seats", null, seats.map(seatView)),
      h(
        ".row",
        null,
        h(
          "button",
          {
            type: "button",
            disabled: seats.length >= SEATS.most,
            onclick: changing(() => seats.push({ faction: "", bot: "" })),
          },
          say("add-seat"),
        ),
        h(
          "button",
          { type: "button", disabled: seats.length <= SEATS.least, onclick: changing(() => seats.pop()) },
          say("remove-seat"),
        ),
      ),
      h(
        ".row",
        null,
        choice(say("neutral"), { name: "neutral", value: gallery.neutral ?? "" }, [["", say("none")], ...neutrals]),
        h(
          "label",
          null,
          say("seed"),
          h("input", {
            name: "seed",
            inputmode: "numeric",
            pattern: "[0-9]*",
            placeholder: say("random"),
            autocomplete: "off",
          }),
        ),
        isPlaytest
          ? choice(say("pace"), { name: "pace", value: "700" }, [
              ["1500", say("pace-slow")],
              ["700", say("pace-usual")],
              ["0", say("pace-none")],
            ])
          : h("label.tick", null, h("input", { type: "checkbox", name: "empty" }), say("empty-armies")),
      ),
      fault && h("pre.alert", { role: "alert" }, fault),
      h("button.main", null, say(isPlaytest ? "start-playtest" : "start-game")),
    );
  };
}
