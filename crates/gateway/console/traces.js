// The traces that were sent to the gateway, and the tree of each.

import { api, query } from "./api.js";
import { badge, card, empty, h, heading, number, select, shown, time } from "./dom.js";
import { marked } from "./findings.js";

const PAGE = 50;
/** Browsers give up on markup that nests much deeper. */
const MAX_NESTING = 40;
const VERDICTS = { vulnerable: "block", "no breach": "allow", "not scannable": "warn", incomplete: "warn" };
const OUTCOMES = { materialized: "block", mitigated: "redact", attempted: "warn" };

export async function traces({ params: { verdict, before }, signal }) {
  const { data } = await api(`admin/traces${query({ verdict, before })}`, { signal });
  const choose = ({ target }) => (location.hash = `#/traces${query({ verdict: target.selectedIndex && target.value })}`);
  const top = heading("Traces", select("Result", [["any", "Any result"], ...Object.keys(VERDICTS).map((name) => [name, name])], verdict, choose));
  if (!data.length) return [top, empty("No traces. Point an OpenTelemetry exporter at this gateway's ", h("code", "/v1/traces"), ".")];
  const row = (trace) =>
    h(
      "tr",
      h("td.when", h("a", { href: `#/traces/${trace.id}` }, time(trace.time))),
      h("td", badge(VERDICTS[trace.verdict], trace.verdict)),
      h("td.clip", shown(trace.name)),
      h("td.clip.muted.wide", shown(trace.reason ?? "")),
      h("td.number.muted.wide", number(trace.spans)),
    );
  const columns = [h("th.when", "Time"), h("th.action", "Result"), h("th", "Name"), h("th.wide", "Worst finding"), h("th.number.wide", "Spans")];
  const older = data.length === PAGE && h("a.button", { href: `#/traces${query({ verdict, before: data.at(-1).id })}` }, "Older");
  return [top, h("div.card.flush", h("table", h("thead", h("tr", columns)), h("tbody", data.map(row)))), h("div.pager", older)];
}

/** The tree, and the element of each span. */
function tree({ tree: nodes = [], findings }) {
  const found = Map.groupBy(findings, (finding) => finding.span_id);
  const leaks = new Set(findings.filter((finding) => finding.outcome === "materialized").flatMap((finding) => finding.path));
  const [open, elements] = [[h("div.tree")], new Map()];
  for (const { span_id: id, depth, kind, name, fields } of nodes) {
    const badges = (found.get(id) ?? []).map((finding) => [" ", badge(OUTCOMES[finding.outcome], finding.vulnerability)]);
    const element = h(
      leaks.has(id) ? "details.span.leak" : "details.span",
      { open: depth === 0 },
      h("summary", h("span.kind", kind), " ", h("strong", shown(name)), " ", h("code.muted", shown(id)), badges),
      Object.entries(fields).map(([title, text]) => h("div.field", h("h3", title), marked(text))),
    );
    open.length = Math.min(depth, MAX_NESTING) + 1;
    open.at(-1).append(element);
    open.push(element);
    elements.set(id, element);
  }
  return [open[0], elements];
}

function unfold(element) {
  for (let each = element; each; each = each.parentElement?.closest("details")) each.open = true;
}

export async function trace({ id, signal }) {
  const report = await api(`admin/traces/${encodeURIComponent(id)}`, { signal });
  const [root, elements] = tree(report);
  report.findings.flatMap((finding) => finding.path).forEach((span) => unfold(elements.get(span)));
  const link = (span, at) => {
    const summary = elements.get(span).firstChild;
    const onclick = () => {
      unfold(elements.get(span));
      summary.focus();
    };
    return [at > 0 && "→", h("button.quiet", { onclick }, summary.querySelector("strong").textContent)];
  };
  const item = ({ outcome, reason, vulnerability, type, path }) =>
    h("li.finding", h("div", badge(OUTCOMES[outcome], outcome), " ", h("strong", shown(reason))), h("div.muted", h("code", `${vulnerability}/${type}`), " ·", path.map(link)));
  const verdict = report.vulnerable === null ? report.status.replace("_", " ") : report.vulnerable ? "vulnerable" : "no breach";
  const notes = [...report.notes, report.not_assessed.length > 0 && `Not assessed without a judge: ${report.not_assessed.join(", ")}.`];
  return [
    heading(["Trace", badge(VERDICTS[verdict], verdict), h("span.subtitle", shown(report.trace_id))]),
    report.errors.map((error) => h("p.problem", shown(error))),
    report.findings.length > 0 && card("Findings", h("ul.findings", report.findings.map(item))),
    card(`${number(report.spans)} spans`, root),
    h("ul.notes", notes.filter(Boolean).map((note) => h("li", note))),
  ];
}
