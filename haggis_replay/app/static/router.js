// Shows the screen that the address names. The browser's history keeps each screen's own data.
import { h } from "/table/dom.js";
import { onPoll, outage, request, ServerError, state } from "./server.js";
import { button, emptyState, linkButton, waiting } from "./widgets.js";

const main = document.getElementById("screen");
let routes = [];
let current = null;

/** One visit to a screen. Its requests and listeners end when the user leaves. */
class Screen {
  #visit = new AbortController();
  signal = this.#visit.signal;

  constructor(key) {
    this.key = key;
  }

  get(path) {
    return request(path, undefined, this.signal);
  }

  post(path, body = {}) {
    return request(path, body, this.signal);
  }

  show(title, ...children) {
    document.title = `${title} · Haggis`;
    main.replaceChildren(h("div", {}, children));
  }

  /** What `save` kept for this history entry, so that Back and reload find the screen as it was. */
  get saved() {
    return history.state ?? {};
  }

  save(data) {
    if (!this.signal.aborted) history.replaceState({ ...this.saved, ...data }, "");
  }

  /** Runs `load` now, and again whenever the games, their coaching or the user change. */
  async keepFresh(load) {
    const version = () => `${state.revision} ${state.me}`;
    let loaded = version();
    let busy = false;
    await load();
    onPoll(async () => {
      if (busy || outage || loaded === version()) return;
      [busy, loaded] = [true, version()];
      await load().finally(() => (busy = false));
    }, this.signal);
  }

  listen(target, type, listener) {
    target.addEventListener(type, listener, { signal: this.signal });
  }

  /** Binds keys, as in `{ u: takeBack }`, except while the user types or answers a dialog. */
  keys(actions) {
    this.listen(document, "keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
      if (event.target.closest("input, textarea, select, dialog") || !Object.hasOwn(actions, event.key)) return;
      event.preventDefault();
      actions[event.key]();
    });
  }

  leave() {
    this.#visit.abort();
  }
}

/** The address of a screen: `address("game", id)` is "#/game/ID". */
export const address = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;

/** The address of a game, at a move if one is given. */
export const gameAddress = (id, round, move) => address("game", id, round ? `r${round}m${move}` : "");

/** Opens a screen, with `saved` as its saved data. */
export function go(hash, saved = null) {
  history.pushState(saved, "", hash);
  route();
}

async function route() {
  const hash = location.hash.slice(1) || "/";
  const { pattern, section, open } = routes.find((each) => each.pattern.test(hash));
  const [key, ...parts] = hash.match(pattern);
  if (key === current?.key) return; // the game viewer follows the rest of its address itself
  current?.leave();
  const screen = (current = new Screen(key));
  for (const tab of document.querySelectorAll("#tabs a")) {
    if (tab.dataset.section === section) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
  main.replaceChildren(waiting("Loading…"));
  main.focus({ preventScroll: true });
  try {
    await open(screen, ...parts.map((part) => part && decodeURIComponent(part)));
    scrollTo(0, screen.saved.scroll ?? 0);
  } catch (error) {
    if (screen.signal.aborted) return;
    screen.show("Not shown", emptyState("This cannot be shown", error.message, button("Go back", () => history.back()), linkButton("#/", "Your games")));
    if (!(error instanceof ServerError || error instanceof URIError)) throw error;
  }
}

/** Follows the address from now on. The first route whose pattern matches opens, given its groups. */
export function startRouter(table) {
  routes = table;
  history.scrollRestoration = "manual"; // a screen is empty until its data arrives
  addEventListener("hashchange", route);
  addEventListener("click", (event) => event.target.closest("a") && current.save({ scroll: scrollY }));
  route();
}
