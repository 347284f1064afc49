// The one dialog, which is drawn again with the page while it is open.

import { afterDrawing, find, h, redraw } from "./dom.js";
import { say } from "./words.js";

/** @type {{ title: string, content: () => Child } | null} */
let open = null;

/**
 * @param {string} title
 * @param {() => Child} content
 */
export function showDialog(title, content) {
  open = { title, content };
  redraw();
}

export function closeDialog() {
  open = null;
  redraw();
}

export function dialog() {
  afterDrawing(() => {
    const element = find("dialog");
    if (!(element instanceof HTMLDialogElement)) return;
    if (!open) element.close();
    else if (!element.open) element.showModal();
    else if (!element.contains(document.activeElement)) find("dialog .close")?.focus();
  });
  /** @type {Props} */
  const props = {
    "aria-label": open?.title,
    oncancel: closeDialog,
    onclick: (event) => event.target === event.currentTarget && closeDialog(),
  };
  return h(
    "dialog",
    props,
    open &&
      h(
        ".sheet",
        { key: open.title },
        h("header", null, h("h2", null, open.title), closeButton(closeDialog)),
        open.content(),
      ),
  );
}

/** @param {() => void} onclick */
export function closeButton(onclick) {
  return h("button.close", { type: "button", "aria-label": say("close"), onclick }, "×");
}
