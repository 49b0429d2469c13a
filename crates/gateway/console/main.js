// Signing in, and choosing the page.

import { api, SignedOut, token } from "./api.js";
import { h, problem, put } from "./dom.js";
import { overview } from "./overview.js";
import { playground } from "./playground.js";
import { request } from "./request.js";
import { requests } from "./requests.js";
import { reviews } from "./reviews.js";
import { trace, traces } from "./traces.js";

const PAGES = { "": overview, requests, reviews, traces, playground };
const byId = (id) => document.getElementById(id);
const main = document.querySelector("main");
let visit = new AbortController();

function signIn(wasRefused) {
  const field = h("input", { id: "token", type: "password", autocomplete: "off", required: true, pattern: "[ -~]+" });
  const onsubmit = (event) => {
    event.preventDefault();
    token.set(field.value.trim());
    show();
  };
  put(
    main,
    h(
      "form.card.sign-in",
      { onsubmit },
      h("h1", "Sign in"),
      h("p.muted", "Open the link that ", h("code", "gatewright serve"), " printed, or enter the admin token."),
      wasRefused && problem(new Error("That is not this gateway's token.")),
      h("label", { for: "token" }, "Admin token"),
      field,
      h("button.primary", "Sign in"),
    ),
  );
  field.focus();
}

async function countWaiting() {
  const { length } = (await api("reviews")).data;
  Object.assign(byId("waiting"), { textContent: length, hidden: !length });
}

async function show() {
  if (location.hash.startsWith("#token=")) {
    token.set(decodeURIComponent(location.hash.slice("#token=".length)));
    history.replaceState(null, "", "#/");
  }
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [path, search] = location.hash.slice(2).split("?");
  const [name, id] = path.split("/");
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#/${name}` ? "page" : null;
  byId("leave").hidden = !token.get();
  if (!token.get()) return signIn(false);
  try {
    const policies = (await api("admin/policies", { signal })).data;
    byId("mode").hidden = !policies.some((policy) => policy.mode === "monitor");
    const page = id ? (name === "traces" ? trace : request) : Object.hasOwn(PAGES, name) ? PAGES[name] : overview;
    const params = Object.fromEntries(new URLSearchParams(search));
    const [content] = await Promise.all([page({ id, params, policies, signal, countWaiting }), countWaiting()]);
    signal.throwIfAborted();
    put(main, content);
    document.title = `${main.querySelector("h1").firstChild.textContent} · Gatewright`;
    (main.querySelector("textarea") ?? main.querySelector("h1")).focus();
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof SignedOut)) return put(main, problem(error));
    token.clear();
    byId("leave").hidden = true;
    signIn(true);
  }
}

function setTheme(theme) {
  document.documentElement.dataset.theme = theme;
  byId("theme").textContent = theme === "dark" ? "Light theme" : "Dark theme";
}

setTheme(localStorage.getItem("theme") ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light"));
byId("theme").addEventListener("click", () => {
  setTheme(document.documentElement.dataset.theme === "dark" ? "light" : "dark");
  localStorage.setItem("theme", document.documentElement.dataset.theme);
});
byId("leave").addEventListener("click", () => {
  token.clear();
  show();
});
addEventListener("hashchange", show);
show();
