// Findings: marked in their text, and listed with the policy lines that would allow them.

import { ACTIONS, badge, h, shown } from "./dom.js";

/** A longer passage makes a poor pattern. */
const LONGEST_PHRASE = 300;
/** An allowed phrase may reach 128 bytes past its finding, which is this many characters of any script. */
const REACH = 42;
/** These are about the text around a passage, or about no passage at all. */
const NO_PHRASE = ["secret", "pii", "hidden_text", "data_flow", "tool_policy"];

/** `text` with each finding's `shown` stretch marked, in code points. Where they overlap, the strongest counts. */
export function marked(text, findings = []) {
  const points = [...text];
  const placed = findings.filter((finding) => finding.shown).sort((a, b) => ACTIONS.indexOf(b.action) - ACTIONS.indexOf(a.action));
  const cuts = [...new Set([0, points.length, ...placed.flatMap((finding) => finding.shown)])].sort((a, b) => a - b);
  const piece = (end, at) => {
    const content = shown(points.slice(cuts[at], end).join(""));
    const finding = placed.find((finding) => finding.shown[0] <= cuts[at] && end <= finding.shown[1]);
    return finding ? h(`mark.${finding.action}`, { title: finding.reason }, content) : content;
  };
  return h("pre.text", cuts.slice(1).map(piece));
}

// JSON is YAML too, but YAML has no room for some characters that JSON leaves as they are.
const quoted = (text) => JSON.stringify(text).replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);
const key = (name) => (/^[a-z][\w-]*$/i.test(name) ? name : quoted(name));

/** The stretch of `points` from `start` to `end`, with the rest of its sentence if that is near. */
function sentence(points, [start, end]) {
  const [before, found, after] = [[Math.max(start - REACH, 0), start], [start, end], [end, end + REACH]].map((range) => points.slice(...range).join(""));
  const rest = /[.!?。\n]$/.test(found) ? "" : after.match(/^.*?(?:[.!?](?=\s)|。|$)/m)[0];
  return (before.split(/[.!?]\s|[。\n]/).at(-1) + found + rest).trim();
}

/** Each way to allow `finding`, narrowest first: what it does, and its lines. */
function remedies(finding, text) {
  const lines = (setting) => `scanners:\n  ${key(finding.scanner)}:\n    ${setting}`;
  const passage = finding.shown ? sentence([...text], finding.shown) : "";
  const isPhrase = passage && passage.length <= LONGEST_PHRASE && !passage.includes("[redacted-") && !NO_PHRASE.includes(finding.category);
  const pattern = passage.replace(/[\\.+*?()|[\]{}^$]/g, "\\$&");
  return [
    isPhrase && ["Allow this wording", lines(`allow: [${quoted(pattern)}]`)],
    finding.category !== "constitution" && finding.scanner !== "gate" && ["Switch the rule off", lines(`rules: {${key(finding.rule)}: allow}`)],
  ].filter(Boolean);
}

function remedy([title, lines]) {
  // There is no clipboard without HTTPS or loopback.
  const onclick = ({ target }) => navigator.clipboard.writeText(lines).then(() => (target.textContent = "Copied"));
  return h("figure.remedy", h("figcaption", title, navigator.clipboard && h("button.quiet", { onclick }, "Copy")), h("pre", lines));
}

/** One finding in `text`. Its policy lines are folded away unless `isOpen`. */
export function findingItem(finding, text, isOpen) {
  const { action, reason, scanner, rule, score, path, cwe, line, fix, decoded } = finding;
  const facts = [`score ${score.toFixed(2)}`, cwe, line && `line ${line}`, path && `argument ${path}`].filter(Boolean);
  const ways = remedies(finding, text);
  return h(
    "li.finding",
    h("div", badge(action), " ", h("strong", shown(reason))),
    h("div.muted", h("code", `${scanner}/${rule}`), " · ", shown(facts.join(" · "))),
    fix && h("div", "Fix: ", fix),
    decoded && h("div", "It reads: ", h("q", shown(decoded))),
    ways.length > 0 && h("details", { open: isOpen }, h("summary", "Policy lines that would allow it"), h("div.remedies", ways.map(remedy))),
  );
}
