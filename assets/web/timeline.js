// Stepping back and forth through a game.

import { h, valueOf } from "./dom.js";
import { say } from "./words.js";

/**
 * @param {number} at
 * @param {string[]} steps The command of each.
 * @param {(step: number) => void} go
 */
export function timeline(at, steps, go) {
  const last = steps.length - 1;
  const button = (/** @type {string} */ id, /** @type {number} */ to) => {
    const isOff = to === at || to < 0 || to > last;
    const onclick = () => isOff || go(to);
    // One that is truly disabled would drop the keyboard's focus.
    return h(`button.step.${id}`, {
      type: "button",
      title: say(id),
      "aria-label": say(id),
      "aria-disabled": String(isOff),
      onclick,
    });
  };
  const place = say("step", { n: at, total: last });
  return h(
    ".timeline",
    { role: "group", "aria-label": say("timeline") },
    button("to-start", 0),
    button("step-back", at - 1),
    h("input", {
      type: "range",
      min: 0,
      max: last,
      value: at,
      "aria-label": say("timeline"),
      "aria-valuetext": `${place}: ${steps[at]}`,
      oninput: (/** @type {Event} */ event) => go(Number(valueOf(event))),
    }),
    button("step-on", at + 1),
    button("to-end", last),
    h("span.place", null, `${at} / ${last}`),
  );
}
