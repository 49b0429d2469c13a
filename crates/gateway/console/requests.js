// The searchable list of requests.

import { api, query } from "./api.js";
import { ACTIONS, duration, finalAction, h, heading, paused, problem, put, select, shown, time } from "./dom.js";

const PAGE = 50;
const MISHAPS = { upstream_error: "The upstream failed", client_hung_up: "The client hung up" };

function row(record) {
  return h(
    "tr",
    h("td.when", h("a", { href: `#/requests/${encodeURIComponent(record.request_id)}` }, time(record.time))),
    h("td", finalAction(record)),
    h("td.clip", h("bdi", shown(record.prompt))),
    h("td.clip.muted.wide", shown(MISHAPS[record.outcome] ?? record.reason)),
    h("td.clip.muted.wide", shown([record.client, record.model].filter(Boolean).join(" · "))),
    h("td.number.muted.wide", duration(record.latency_ms)),
  );
}

export async function requests({ params, signal }) {
  const [body, status, pager] = [h("tbody"), h("p.muted", { role: "status" }), h("div.pager")];
  let search = new AbortController();

  // The gateway reads for a fixed time and says where to go on, so a rare word may take many calls.
  async function load() {
    search.abort();
    search = new AbortController();
    const stop = AbortSignal.any([signal, search.signal]);
    const { text, action, rule } = params;
    const found = [];
    let next = params.before;
    put(pager);
    try {
      do {
        const page = await api(`admin/records${query({ text, action, rule, before: next })}`, { signal: stop });
        found.push(...page.data);
        next = page.next;
        put(body, found.map(row));
        put(status, next && found.length < PAGE ? "Searching older requests…" : found.length ? "" : "No request matches.");
      } while (next && found.length < PAGE);
      const link = (label, before) => h("a.button", { href: `#/requests${query({ text, action, rule, before })}` }, label);
      put(pager, params.before && link("Newest"), next && link("Older", next));
    } catch (error) {
      if (!stop.aborted) put(status, problem(error));
    }
  }

  const change = () => {
    if (signal.aborted) return;
    Object.assign(params, { text: words.value, action: actions.value, before: "" });
    history.replaceState(null, "", `#/requests${query(params)}`);
    load();
  };
  const words = h("input", { type: "search", "aria-label": "Search", placeholder: "Search texts, rules, clients or an id", value: params.text, oninput: paused(change, 200) });
  const actions = select("Action", [["", "Any action"], ...ACTIONS.map((action) => [action, action])], params.action, change);
  actions.options[0].value = "";
  const rule = params.rule && h("a.button", { href: `#/requests${query({ ...params, rule: "", before: "" })}`, title: "Show every rule" }, h("code", params.rule), " ✕");
  const columns = [h("th.when", "Time"), h("th.action", "Action"), h("th", "Prompt"), h("th.reason.wide", "Reason"), h("th.client.wide", "Client and model"), h("th.number.wide", "Latency")];
  load();
  return [heading("Requests", rule, words, actions), h("div.card.flush", h("table", h("thead", h("tr", columns)), body)), status, pager];
}
