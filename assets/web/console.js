// The prompt's command line. Every click of the designer's goes through it, as a command.

import { afterDrawing, classes, find, h, redraw, submitted } from "./dom.js";
import { post } from "./server.js";
import { say } from "./words.js";

const MOST_KEPT = 200;
/** The milliseconds after which a command can be stopped. */
const LONG = 400;

/** @type {(Reply & { line: string })[]} */
let exchanges = [];
/** @type {string[]} */
const typed = [];
let recalled = 0;
/** @type {string[]} */
let candidates = [];
let slowCommands = 0;

/**
 * Runs a command, and leaves no trace in the console.
 * @param {string} line
 * @param {string} [ticket] With one, it is obeyed only in that position.
 * @returns {Promise<Reply | null>} `null` if the position has passed.
 */
export async function ask(line, ticket) {
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = true;
    slowCommands += 1;
    redraw();
  }, LONG);
  const response = await post("command", { line, ticket });
  clearTimeout(timer);
  if (isSlow) slowCommands -= 1;
  if (response?.status === 409) return null;
  return response?.ok ? response.json() : { text: response ? await response.text() : say("offline"), isFault: true };
}

/**
 * Runs a command, and shows it with its reply.
 * @param {string} line
 * @param {{ ticket?: string, isQuiet?: boolean }} [how] The table shows what a quiet one did.
 */
export async function run(line, { ticket, isQuiet = false } = {}) {
  const reply = await ask(line, ticket);
  if (reply) {
    const text = isQuiet && !reply.isFault ? "" : reply.text;
    exchanges = [...exchanges.slice(-MOST_KEPT), { ...reply, text, line }];
    afterDrawing(showLast);
  }
  redraw();
  return reply;
}

/** Only the console scrolls: on a narrow screen, the page would leave the table at every click. */
function showLast() {
  const [scroller, last] = [find(".console .scroll"), find(".console .exchange:last-child")];
  if (scroller && last) scroller.scrollTop += last.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
}

/**
 * @param {HTMLInputElement} input
 * @param {string} line
 */
async function complete(input, line) {
  const response = await post("complete", { line });
  if (!response?.ok || !input.value.startsWith(line)) return;
  /** @type {{ before: string, words: string[], after: string }} */
  const { before, words, after } = await response.json();
  const shared = words.reduce((common, word) => {
    const differs = [...common].findIndex((letter, at) => letter !== [...word][at]);
    return differs < 0 ? common : [...common].slice(0, differs).join("");
  }, words[0] ?? "");
  const whole = before + shared + (words.length === 1 && !/[.=]$/.test(shared) ? after : "");
  if (words.length > 0 && whole.length >= line.length) input.setRangeText(whole, 0, line.length, "end");
  candidates = words.length > 1 ? words : [];
  redraw();
}

/** @param {KeyboardEvent} event */
function onkeydown(event) {
  const input = event.target;
  if (!(input instanceof HTMLInputElement)) return;
  // On an empty line Tab moves on, so that the keyboard is never trapped.
  if (event.key === "Tab" && !event.shiftKey && input.value !== "") {
    event.preventDefault();
    complete(input, input.value.slice(0, input.selectionStart ?? undefined));
  } else if (event.key === "ArrowUp" || event.key === "ArrowDown") {
    event.preventDefault();
    recalled = Math.max(0, Math.min(typed.length, recalled + (event.key === "ArrowUp" ? -1 : 1)));
    input.value = typed[recalled] ?? "";
  } else if (event.key === "Escape") {
    [input.value, candidates] = ["", []];
    redraw();
  }
}

/** @param {ClipboardEvent} event */
async function onpaste(event) {
  const lines = (event.clipboardData?.getData("text") ?? "").trim().split(/\r?\n/);
  if (lines.length < 2) return;
  event.preventDefault();
  for (const line of lines.filter((each) => each.trim() !== "")) {
    if ((await run(line))?.isFault) break;
  }
}

/** @param {string} heading What is asked, as at the prompt. */
export function consoleView(heading) {
  const onsubmit = submitted((field, form) => {
    const line = field("line");
    if (line === "") return;
    if (typed.at(-1) !== line) typed.push(line);
    [recalled, candidates] = [typed.length, []];
    form.reset();
    run(line);
  });
  const field = {
    name: "line",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    placeholder: say("command-hint"),
  };
  return h(
    "section.console",
    { "aria-label": say("command") },
    exchanges.length > 0 &&
      h(
        ".scroll",
        { tabindex: "0", role: "log", "aria-label": say("command") },
        exchanges.map(({ line, text, isFault }) =>
          h("pre.exchange", { class: classes({ fault: isFault }) }, h("b", null, `> ${line}\n`), text),
        ),
      ),
    h("p.candidates", { role: "status" }, candidates.join("  ")),
    h(
      "form",
      { onsubmit },
      h("span.prompt", null, `${heading} >`),
      h("input", { ...field, "aria-label": say("command"), onkeydown, onpaste }),
      slowCommands > 0 && h("button.danger", { type: "button", onclick: () => post("stop", {}) }, say("stop")),
    ),
  );
}
