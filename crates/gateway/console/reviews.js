// What waits for a person.

import { api, query } from "./api.js";
import { badge, empty, h, heading, problem, put, shown, time } from "./dom.js";
import { marked } from "./findings.js";

const TONES = { pending: "review", approved: "allow", used: "allow", denied: "block", expired: "skipped" };

function item(review, countWaiting) {
  const element = h("li.card.held", { tabindex: -1 });
  const decide = (decision) => async () => {
    try {
      draw(await api(`reviews/${encodeURIComponent(review.id)}/${decision}`, { body: {} }));
      element.focus();
      await countWaiting();
    } catch (error) {
      element.append(problem(error));
    }
  };
  const draw = ({ id, status, reason, summary, request_id: request, time: held, expires }) => {
    const isOpen = !["used", "expired"].includes(status);
    put(
      element,
      h("h2", badge(TONES[status], status), shown(reason)),
      marked(summary),
      h(
        "div.decision",
        h("span.muted", `Held ${time(held)}${isOpen ? `, lapses ${time(expires)}` : ""} · `, h("code", id), request && [" · ", h("a", { href: `#/requests/${encodeURIComponent(request)}` }, "Its request")]),
        isOpen && status !== "denied" && h("button", { onclick: decide("deny") }, "Deny"),
        isOpen && status !== "approved" && h("button.primary", { onclick: decide("approve") }, "Approve once"),
      ),
    );
  };
  draw(review);
  return element;
}

export async function reviews({ params: { all }, signal, countWaiting }) {
  const { data } = await api(`reviews${query({ all })}`, { signal });
  const tabs = h("div.tabs", h("a", { href: "#/reviews", "aria-current": !all && "true" }, "Waiting"), h("a", { href: "#/reviews?all=true", "aria-current": all && "true" }, "All"));
  if (!data.length) return [heading("Reviews", tabs), empty("Nothing waits for a decision.")];
  return [
    heading("Reviews", tabs),
    h("p.note", "An approval lets exactly this through, once, when the same client tries again."),
    h("ul.stack", data.reverse().map((review) => item(review, countWaiting))),
  ];
}
