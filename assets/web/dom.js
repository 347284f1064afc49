// Describes a page as plain data, and brings the document into line with it.
//
// Elements are kept from one drawing to the next, so focus, typing and pictures stay. A text only
// ever becomes a text node or an attribute, so no name or comment can become markup.

/**
 * @param {string} selector A tag's name, and any classes after dots.
 * @param {Props | null} [props]
 * @param {...Child} children
 * @returns {Tag}
 */
export function h(selector, props, ...children) {
  const [name = "", ...classes] = selector.split(".");
  const all = [...classes, props?.["class"]].filter(Boolean).join(" ");
  return { name: name || "div", props: { ...props, class: all || null }, children: flat(children) };
}

/**
 * The names whose values are true.
 * @param {Record<string, unknown>} names
 */
export function classes(names) {
  return Object.keys(names)
    .filter((name) => names[name])
    .join(" ");
}

/**
 * @param {Child} child
 * @returns {(Tag | string)[]}
 */
function flat(child) {
  if (Array.isArray(child)) return child.flatMap(flat);
  if (child === null || child === undefined || child === false || child === "") return [];
  return [typeof child === "number" ? String(child) : child];
}

/** @type {WeakMap<Node, { key: string, props: Props }>} */
const drawn = new WeakMap();

/**
 * @param {Element} parent
 * @param {(Tag | string)[]} children
 */
function patch(parent, children) {
  const old = new Map([...parent.childNodes].map((node) => [drawn.get(node)?.key, node]));
  /** @type {Map<string, number>} */
  const uses = new Map();
  const nodes = children.map((child) => {
    const kind = typeof child === "string" ? "" : `${child.name} ${child.props.key ?? firstClass(child)}`;
    uses.set(kind, (uses.get(kind) ?? 0) + 1);
    const key = `${kind} ${uses.get(kind)}`;
    const node = old.get(key) ?? (typeof child === "string" ? new Text() : document.createElement(child.name));
    if (typeof child !== "string" && node instanceof HTMLElement) {
      patch(node, child.children);
      assign(node, drawn.get(node)?.props ?? {}, child.props);
    } else if (node.textContent !== child) {
      node.textContent = String(child);
    }
    drawn.set(node, { key, props: typeof child === "string" ? {} : child.props });
    return node;
  });
  const kept = new Set(nodes);
  for (const node of [...parent.childNodes]) if (!kept.has(node)) node.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/** @param {Tag} tag */
function firstClass(tag) {
  return String(tag.props["class"] ?? "").split(" ")[0];
}

/**
 * @param {HTMLElement} element
 * @param {Props} before
 * @param {Props} after
 */
function assign(element, before, after) {
  for (const name of Object.keys({ ...before, ...after })) {
    const value = after[name];
    if (name === "key" || value === before[name]) continue;
    if (name === "style") {
      for (const each of Object.keys({ ...before.style, ...after.style })) {
        element.style.setProperty(each, String(after.style?.[each] ?? ""));
      }
    } else if (name.startsWith("on")) {
      // A handler that happened to return `false` would cancel the event, such as a click on a form's button.
      const handler = typeof value === "function" ? (/** @type {Event} */ event) => void value(event) : null;
      Reflect.set(element, name, handler);
    } else if (name === "value" || name === "checked") {
      Reflect.set(element, name, value ?? null);
    } else if (value === null || value === undefined || value === false) {
      element.removeAttribute(name);
    } else {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
}

/** @type {() => Child} */
let page = () => null;
/** @type {(() => void)[]} */
let pending = [];

/** @param {() => Child} describe Gives the whole page. */
export function mount(describe) {
  page = describe;
  addEventListener("resize", redraw);
  redraw();
}

export function redraw() {
  patch(document.body, flat(page()));
  const jobs = pending;
  pending = [];
  for (const job of jobs) job();
}

/**
 * Runs a job once the page that is being described is in the document.
 * @param {() => void} job
 */
export function afterDrawing(job) {
  pending.push(job);
}

/** @param {string} selector */
export function find(selector) {
  const found = document.querySelector(selector);
  return found instanceof HTMLElement ? found : null;
}

/**
 * Scrolls to an element, at once for someone who has asked for no motion.
 * @param {string} selector
 * @param {ScrollLogicalPosition} block
 */
export function glideTo(selector, block) {
  const behavior = matchMedia("(prefers-reduced-motion: reduce)").matches ? "instant" : "smooth";
  find(selector)?.scrollIntoView({ block, behavior });
}

/**
 * What is in the field that an event came from.
 * @param {Event} event
 */
export function valueOf({ target }) {
  return target && "value" in target ? String(target.value) : "";
}

/**
 * A handler for a form, which gets each field by its name.
 * @param {(field: (name: string) => string, form: HTMLFormElement) => void} handle
 */
export function submitted(handle) {
  return (/** @type {Event} */ event) => {
    event.preventDefault();
    const form = event.target;
    if (!(form instanceof HTMLFormElement)) return;
    const data = new FormData(form);
    handle((name) => String(data.get(name) ?? "").trim(), form);
  };
}

/**
 * Whether a key is meant for a field, a dialog or the browser.
 * @param {KeyboardEvent} event
 */
export function isTaken({ target, ctrlKey, metaKey, altKey }) {
  const inField = target instanceof Element && target.closest("input, textarea, select, dialog");
  return Boolean(inField) || ctrlKey || metaKey || altKey;
}
