// Building the page. A string only ever becomes a text node.

export const ACTIONS = ["allow", "warn", "redact", "review", "block"];

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value || value === 0) element.setAttribute(name, value);
  }
  return put(element, children);
}

/** Replaces what `element` holds. Children that are false or missing are left out. */
export function put(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat(Infinity)) if (child || child === 0) element.append(child);
  return element;
}

/** An element such as `h("a.quiet", {href}, "text")`; the attributes may be left out. */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const attributes = rest[0]?.constructor === Object ? rest.shift() : {};
  return fill(document.createElement(tag), { class: classes.join(" "), ...attributes }, rest);
}

export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// Joiners and variation selectors are part of many scripts and emoji, so they count only beside ASCII.
const UNSEEN = /((?:[^\P{Cc}\t\n\r]|[^\P{Cf}\u200c\u200d]|(?<=[\0-\x7f])[\u200c\u200d])+)/u;

/** Someone's text, with the characters named that would hide or reorder some of it. */
export function shown(text) {
  const name = (run) => {
    const points = [...run];
    return points.length > 1 ? `${points.length} hidden characters` : `U+${run.codePointAt(0).toString(16).toUpperCase().padStart(4, "0")}`;
  };
  return text.split(UNSEEN).map((piece, at) => (at % 2 ? h("span.unseen", name(piece)) : piece));
}

export const badge = (action, label = action) => h(`span.badge.${action}`, label);

/** A record's final action, which in monitor mode was not taken. */
export function finalAction({ final_action: action, mode }) {
  return badge(action, mode === "monitor" && ACTIONS.indexOf(action) > 1 ? `would ${action}` : action);
}

export const card = (title, ...children) => h("section.card", h("h2", title), children);
export const heading = (title, ...tools) => h("div.heading", h("h1", { tabindex: -1 }, title), tools);
export const empty = (...children) => h("p.empty", children);
export const problem = (error) => h("p.problem", { role: "alert" }, error.message || "Sign in again.");

export function select(label, options, value, onchange) {
  const option = ([key, text]) => h("option", { value: key, selected: key === value }, text);
  return h("select", { "aria-label": label, onchange }, options.map(option));
}

export const number = (value) => value.toLocaleString();
export const sum = (values) => values.reduce((a, b) => a + b, 0);
export const time = (iso) => new Date(iso).toLocaleString([], { dateStyle: "medium", timeStyle: "medium" });

export function duration(ms) {
  const [value, unit] = ms >= 1000 ? [ms / 1000, "s"] : [ms, "ms"];
  return `${value.toLocaleString([], { maximumSignificantDigits: 2 })} ${unit}`;
}

/** Calls `work` once typing has paused. */
export function paused(work, ms) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(work, ms);
  };
}
