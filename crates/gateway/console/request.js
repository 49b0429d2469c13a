// One request, as the timeline of its checkpoints.

import { api } from "./api.js";
import { badge, duration, finalAction, h, heading, shown, sum, time } from "./dom.js";
import { findingItem, marked } from "./findings.js";

const REPAIRS = { masked: "with its values masked", passage_removed: "without the offending passage", replaced: "as a notice of removal" };

const step = (tone, title, aside, ...content) => h(`li.step.${tone}`, h("h2", title, aside), content);
const labelled = (label, content) => h("div", h("h3", label), content);

function notes(checkpoint, isMonitored) {
  const { repairs = [], scanners = [], not_scanned: unread, review, earlier_repairs: earlier, more_findings: more } = checkpoint;
  const went = isMonitored ? "would have gone" : "went";
  return [
    ...scanners.filter(({ error }) => error).map(({ name, error }) => `The scanner ${name} failed: ${error}`),
    ...scanners.flatMap(({ name, checks = [] }) => checks.map((check) => `${name}/${check.name}: ${check.result.replaceAll("_", " ")}. ${check.reason ?? ""}`)),
    ...repairs.map(({ message, role, kind }) => `Message ${message} (${role}) ${went} to the model ${REPAIRS[kind]}.`),
    earlier && `Older messages repaired as before: ${earlier}.`,
    more && `There were ${more} more findings.`,
    checkpoint.flagged && "The request was flagged for the later checkpoints.",
    checkpoint.terminated_early && (isMonitored ? "The stream would have been stopped here." : "The stream was stopped early."),
    unread && `Not scanned: ${unread.join(", ")}.`,
  ]
    .filter(Boolean)
    .map((note) => h("li", shown(note)))
    .concat(review ? h("li", h("a", { href: "#/reviews?all=true" }, `Review ${review.id}`), ` was ${review.ruling} at the time.`) : []);
}

function checkpointStep(record, title, checkpoint, text, skipped) {
  if (!checkpoint.ran) return step("skipped", title, h("span.muted", skipped));
  const { action, findings, scanners = [] } = checkpoint;
  const ran = scanners.length > 0 && h("span.muted", `${scanners.map(({ name }) => name).join(", ")} · ${duration(sum(scanners.map((each) => each.latency_ms)))}`);
  const events = notes(checkpoint, record.mode === "monitor");
  return step(
    action,
    title,
    [badge(action), ran],
    findings.length > 0 && h("ul.findings", findings.map((finding) => findingItem(finding, text))),
    events.length > 0 && h("ul.notes", events),
  );
}

function promptStep(record) {
  const findings = [...record.policy_check.findings, ...record.pre_gen.findings];
  const points = [...record.prompt];
  const message = ({ message, role, shown: [start, end] }) => {
    const own = findings.filter((finding) => finding.shown && finding.message === message);
    return labelled(role, marked(points.slice(start, end).join(""), own.map((finding) => ({ ...finding, shown: finding.shown.map((at) => at - start) }))));
  };
  return record.prompt && step("event", "The client sent", "", record.messages?.map(message) ?? marked(record.prompt));
}

function replyStep(record, written) {
  const before = marked(written, [...record.during_gen.findings, ...record.post_gen.findings]);
  const texts =
    record.model_output === undefined
      ? record.final_output && before
      : h("div.columns", labelled("Before: as the model wrote it", before), labelled("After: as the client got it", marked(record.final_output)));
  const calls = (record.tool_calls ?? []).map((call) => labelled(["The model called ", h("code", shown(call.name))], marked(call.arguments)));
  const others = (record.other_outputs ?? []).map((output) => labelled("Another choice", marked(output)));
  const mishap = record.outcome === "client_hung_up" ? "The client hung up." : record.error;
  return step("event", "The reply", "", texts, others, calls, mishap && h("p.problem", shown(mishap)));
}

export async function request({ id, signal }) {
  const record = await api(`admin/records/${encodeURIComponent(decodeURIComponent(id))}`, { signal });
  const written = record.model_output ?? record.final_output;
  const facts = { Time: time(record.time), Client: record.client, Model: record.model, Route: record.route, Latency: duration(record.latency_ms), Id: record.request_id };
  return [
    heading(["Request", finalAction(record), record.reason && h("span.subtitle", shown(record.reason))]),
    h("dl.card.facts", Object.entries(facts).map(([name, value]) => value && h("div", h("dt", name), h("dd", shown(value))))),
    h(
      "ol.timeline",
      promptStep(record),
      checkpointStep(record, "Policy check", record.policy_check, record.prompt, "not reached"),
      checkpointStep(record, "Pre-gen", record.pre_gen, record.prompt, "not reached"),
      checkpointStep(record, "During-gen", record.during_gen, written, record.post_gen.ran ? "not streamed" : "not reached"),
      checkpointStep(record, "Post-gen", record.post_gen, written, "not reached"),
      replyStep(record, written),
    ),
    h("p.muted", "Secrets and personal data are redacted in the record, whatever the client and the model saw."),
  ];
}
