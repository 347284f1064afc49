// The designer's page: their own table, the playtests, and the cards.

import { deskView } from "./desk.js";
import { closeButton, dialog } from "./dialog.js";
import { classes, h, mount, redraw } from "./dom.js";
import { galleryView } from "./gallery.js";
import { playtestsView, troubleView } from "./playtests.js";
import { askAgain, connectionNote, follow, languagePicker } from "./server.js";
import { tableView } from "./table.js";
import { say } from "./words.js";

const TABS = ["table", "playtests", "cards"];

/** @type {DesignerState | null} */
let state = null;
let dismissed = "";

/** What the address asks for, as in `#cards/orcs`. */
function route() {
  const [view = "", name = ""] = location.hash.slice(1).split("/");
  return { view: [...TABS, "watch"].includes(view) ? view : "table", name: decodeURIComponent(name) };
}

/** @param {DesignerState} state */
function content(state) {
  const { view, table, gallery } = state;
  if (view === "table") return deskView(table && "ticket" in table ? table : null, gallery);
  if (view === "watch" && table) return tableView({ ...table, me: null }, { news: say("since-step") });
  if (!gallery) return h(".page", null, h("p", null, say("no-playtest")));
  return view === "cards" ? galleryView(gallery, route().name) : playtestsView(state, gallery);
}

/** @param {DesignerState["notice"]} notice */
function noticeView(notice) {
  const id = JSON.stringify(notice);
  if (!notice || id === dismissed) return null;
  const dismiss = () => {
    dismissed = id;
    redraw();
  };
  return h(
    ".notice",
    { key: id, class: classes({ alert: notice.isFault }), role: notice.isFault ? "alert" : "status" },
    h("pre", { tabindex: "0" }, notice.text),
    closeButton(dismiss),
  );
}

function page() {
  if (!state) return h("main", null, h("h1.loading", null, "Kharnage"), connectionNote());
  const current = state.view === "watch" ? "playtests" : state.view;
  document.title = `${state.troubles.length > 0 ? "⚠ " : ""}${say(`tab-${current}`)} · Kharnage`;
  const tab = (/** @type {string} */ id) =>
    h("a", { href: `#${id}`, "aria-current": id === current && "page" }, say(`tab-${id}`));
  return [
    h(
      "header.top",
      null,
      h("h1", null, "Kharnage"),
      h("nav.tabs", { "aria-label": "Kharnage" }, TABS.map(tab)),
      state.view === "watch" && h("p.title", null, route().name),
      h(".row.end", null, languagePicker()),
    ),
    h(
      "main.designer",
      null,
      h(".alerts", null, connectionNote(), state.troubles.map(troubleView), noticeView(state.notice)),
      content(state),
    ),
    dialog(),
  ];
}

addEventListener("hashchange", () => {
  askAgain();
  redraw();
});
mount(page);
follow(
  (/** @type {DesignerState} */ next) => {
    state = next;
    redraw();
  },
  () => ({ view: route().view, playtest: route().name }),
);
