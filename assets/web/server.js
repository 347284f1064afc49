// Talking to the server. Every address is relative, so any tunnel or path prefix works.
//
// A page asks for its state, and the reply is held until that changes. Unlike a stream, this passes
// every proxy.

import { h, redraw, valueOf } from "./dom.js";
import { languages, say, useWords } from "./words.js";

/** In milliseconds. */
const RETRY = 1000;
const HIDDEN_PAUSE = 3000;
const PATIENCE = 40_000;
const LANGUAGE = "kharnage-language";

/** @type {"up" | "down" | "gone"} */
let connection = "up";
let chosen = stored();
/** Ends the wait that is under way. */
let waiting = new AbortController();

function stored() {
  try {
    return localStorage.getItem(LANGUAGE) ?? "";
  } catch {
    return "";
  }
}

/** @param {typeof connection} now */
function note(now) {
  if (now === connection) return;
  connection = now;
  redraw();
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} [signal] Ends it early.
 */
function pause(milliseconds, signal) {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    signal?.addEventListener("abort", resolve);
  });
}

/**
 * @param {string} path
 * @param {Record<string, string>} [values]
 */
export function address(path, values = {}) {
  return `${path}?${new URLSearchParams({ lang: chosen, browser: navigator.language, ...values })}`;
}

/**
 * `null` if the server cannot be reached.
 * @param {string} path
 * @param {unknown} body
 */
export async function post(path, body) {
  const request = { method: "POST", headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, request).catch(() => null);
  // These come from a proxy that cannot reach it, or from its limit on requests.
  return response && [429, 502, 503, 504].includes(response.status) ? null : response;
}

/**
 * Sends until it arrives. It is only for a request that the server will not obey twice.
 * @param {string} path
 * @param {unknown} body
 */
export async function deliver(path, body) {
  for (;;) {
    const response = await post(path, body);
    if (response) return response;
    note("down");
    await pause(RETRY);
  }
}

/** Asks for the state again at once, as what is asked for has changed. */
export function askAgain() {
  waiting.abort();
}

/**
 * Gives `take` each state, for as long as the link works.
 * @template State
 * @param {(state: State) => void} take
 * @param {() => Record<string, string>} [showing] What to ask for.
 */
export async function follow(take, showing = () => ({})) {
  let seen = "";
  /** @type {string | null} */
  let wordsIn = null;
  // A browser keeps only six connections to a server, so a page that is out of sight holds none.
  document.addEventListener("visibilitychange", askAgain);
  addEventListener("online", askAgain);
  while (connection !== "gone") {
    const own = (waiting = new AbortController());
    const timer = setTimeout(() => own.abort(), PATIENCE);
    const get = async (/** @type {string} */ url) => {
      const response = await fetch(url, { signal: own.signal });
      if (response.status === 404 && response.headers.has("x-robots-tag")) note("gone");
      if (!response.ok) throw new Error(response.statusText);
      return response.status === 204 ? null : response.json();
    };
    try {
      if (wordsIn !== chosen) {
        /** @type {string} */
        const asked = chosen;
        useWords(await get(address("words")));
        [wordsIn, seen] = [asked, ""];
      }
      const wait = String(!document.hidden && connection === "up");
      /** @type {{ tag: string, state: State } | null} */
      const reply = await get(address("state", { ...showing(), seen, wait }));
      note("up");
      if (reply) {
        seen = reply.tag;
        take(reply.state);
      }
      if (document.hidden) await pause(HIDDEN_PAUSE, own.signal);
    } catch {
      if (!own.signal.aborted && !isGone()) note("down");
      if (!own.signal.aborted) await pause(RETRY, own.signal);
    }
    clearTimeout(timer);
  }
}

function isGone() {
  return connection === "gone";
}

export function connectionNote() {
  return connection !== "up" && h("p.alert", { role: "alert" }, say(isGone() ? "no-link" : "offline"));
}

export function languagePicker() {
  const { current, choices } = languages();
  const onchange = (/** @type {Event} */ event) => {
    chosen = valueOf(event);
    try {
      localStorage.setItem(LANGUAGE, chosen);
    } catch {
      // The choice then lasts as long as the page.
    }
    askAgain();
  };
  return h(
    "select.language",
    { "aria-label": say("language"), value: current, onchange },
    choices.map(({ code, name }) => h("option", { value: code, lang: code }, name)),
  );
}
