// What the gateway did over the last hour, day, week or month.

import { api, query } from "./api.js";
import { bars, lines } from "./charts.js";
import { ACTIONS, card, duration, empty, h, heading, number, put, sum } from "./dom.js";

const CLOCK = { hour: "2-digit", minute: "2-digit" };
/** Each range's name, and how its steps are labelled. A day runs from midnight in UTC. */
const RANGES = {
  hour: ["Hour", CLOCK],
  day: ["Day", CLOCK],
  week: ["Week", { weekday: "short", ...CLOCK }],
  month: ["Month", { day: "numeric", month: "short", timeZone: "UTC" }],
};
const PAST = { allow: "Allowed", warn: "Warned", redact: "Redacted", review: "Held for review", block: "Blocked" };
const TOP_RULES = 8;

const count = (step) => sum(Object.values(step.actions));

/** The day, unless all of it happened in the last hour. */
async function load(range, signal) {
  const get = async (range) => ({ range, ...(await api(`admin/overview${query({ range })}`, { signal })) });
  if (Object.hasOwn(RANGES, range)) return get(range);
  const [hour, day] = await Promise.all([get("hour"), get("day")]);
  return count(day.total) > 0 && count(hour.total) >= count(day.total) ? hour : day;
}

export async function overview({ params, policies, signal }) {
  const { range, steps, total, rules } = await load(params.range, signal);
  const tab = ([key, [name]]) => h("a", { href: `#/?range=${key}`, "aria-current": key === range && "true" }, name);
  const top = heading("Overview", h("div.tabs", Object.entries(RANGES).map(tab)));
  if (!count(total)) return [top, empty(`No requests in the last ${range}. Point an SDK at this gateway, or try the `, h("a", { href: "#/playground" }, "playground"), ".")];

  const labels = steps.map((step) => new Date(step.start).toLocaleString([], RANGES[range][1]));
  const isMonitored = policies.some((policy) => policy.mode === "monitor");
  return [
    top,
    isMonitored && h("p.note", "A policy in monitor mode changes nothing. Its requests count under the action that it would have taken."),
    tiles(total),
    actionChart(steps, labels),
    h("div.columns", card("Top rules", topRules(rules)), latencyChart(steps, labels)),
  ];
}

function tiles(total) {
  const tile = (action, label, value, note) =>
    h("a.card.tile", { href: `#/requests${query({ action })}` }, h("span", { class: action ? `key ${action}` : "muted" }, label), h("strong", number(value)), h("span.muted", note));
  const share = (value) => (value / count(total)).toLocaleString([], { style: "percent", maximumSignificantDigits: 2 });
  return h(
    "div.tiles",
    tile("", "Requests", count(total), `median scan ${duration(total.scanning_ms[0])}`),
    ACTIONS.slice(1).map((action) => tile(action, PAST[action], total.actions[action] ?? 0, share(total.actions[action] ?? 0))),
  );
}

function actionChart(steps, labels) {
  const chart = h("div");
  const toggle = ({ currentTarget: button }) => {
    button.ariaPressed = button.ariaPressed === "false";
    draw();
  };
  const buttons = ACTIONS.map((action) => h(`button.quiet.key.${action}`, { "aria-pressed": "true", onclick: toggle }, action));
  const draw = () => {
    const chosen = ACTIONS.filter((_, at) => buttons[at].ariaPressed === "true");
    put(chart, bars("Requests by action", labels, chosen.map((action) => [action, steps.map((step) => step.actions[action] ?? 0)])));
  };
  draw();
  return card(["Actions over time", h("span.legend", buttons)], chart);
}

function topRules(rules) {
  if (!rules.length) return empty("Nothing was found.");
  const row = ([rule, requests]) =>
    h("li", h("a", { href: `#/requests${query({ rule })}` }, h("code", rule), h("span", number(requests)), h("progress", { value: requests, max: rules[0][1], "aria-hidden": "true" })));
  return h("ol.ranking", rules.slice(0, TOP_RULES).map(row));
}

function latencyChart(steps, labels) {
  const series = [
    ["Whole request", "total", steps.map((step) => step.total_ms?.[0])],
    ["95th percentile", "total tail", steps.map((step) => step.total_ms?.[1])],
    ["Scanning", "scanning", steps.map((step) => step.scanning_ms?.[0])],
    ["95th percentile", "scanning tail", steps.map((step) => step.scanning_ms?.[1])],
  ];
  const legend = h("span.legend", series.map(([name, kind]) => h("span", { class: `key ${kind}` }, name.replace("th percentile", "%"))));
  return card(["Median latency", legend], lines("Latency", labels, series, duration));
}
