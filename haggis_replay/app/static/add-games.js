// The panel that adds games: pasted anywhere on the page, dropped, chosen, or corrected and sent again.
import { fill, h, paragraphs } from "/table/dom.js";
import { gameAddress, go } from "./router.js";
import { poll, request, ServerError } from "./server.js";
import { button, count, toast, waiting } from "./widgets.js";

const NOTHING = { text: "", html: "", problems: [] };

const failure = (problem) => ({ games: [], notes: [], problems: [problem] });

/** The server's reply to an addition, with a failed request as one more problem. */
async function add(path, body, name = "") {
  try {
    return await request(path, body);
  } catch (error) {
    if (!(error instanceof ServerError)) throw error;
    return failure(name && !error.message.includes(name) ? `${name}: ${error.message}` : error.message);
  }
}

/** What happened to the games, in a sentence or two. */
function summary(games) {
  if (games.length === 1) return games[0].message;
  const outcomes = { added: "added", replaced: "replaced by a fuller copy", duplicate: "already in the library" };
  return Object.entries(outcomes)
    .map(([outcome, words]) => [games.filter((game) => game.outcome === outcome).length, words])
    .filter(([n]) => n)
    .map(([n, words]) => `${count(n, "game")} ${words}.`)
    .join(" ");
}

/** Selects a line of a text area, counted from 1, and scrolls to it. */
function selectLine(box, number) {
  const lines = box.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((sum, line) => sum + line.length + 1, 0);
  box.focus();
  box.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  box.scrollTop = (box.scrollHeight * (number - 1)) / lines.length - box.clientHeight / 2;
}

export function addGamesPanel(screen) {
  let draft = screen.saved.draft ?? NOTHING;
  const box = h("textarea", {
    rows: 1, wrap: "off", spellcheck: "false", "aria-label": "A game to add",
    placeholder: "Paste a game here",
    // The HTML no longer matches a text that has been edited.
    oninput: () => keep({ ...draft, text: box.value, html: "" }),
  });
  const picker = h("input", { type: "file", multiple: true, hidden: true, onchange: () => addFiles([...picker.files]) });
  const report = h("div", { class: "problems", role: "alert" });
  const draftButtons = h("div", { class: "buttons" },
    button("Read it", () => addText(draft.text, draft.html), { class: "primary" }),
    button("Clear", () => show(NOTHING)));
  const element = h("section", { class: "panel add-games", "aria-label": "Add a game" },
    report, box, draftButtons, button("Choose files", () => picker.click()), picker);

  function keep(next) {
    draft = next;
    screen.save({ draft });
    draftButtons.hidden = !draft.text && !draft.problems.length;
    draftButtons.firstChild.hidden = !draft.text;
    element.classList.toggle("has-draft", Boolean(draft.text));
  }

  function show(next) {
    keep(next);
    box.value = draft.text;
    const problems = draft.problems.map((problem) => {
      const line = draft.text && draft.problems.length === 1 && problem.match(/\bline (\d+)/);
      return h("p", { class: "error" }, problem, " ", line && button("Show the line", () => selectLine(box, Number(line[1]))));
    });
    const advice = "Correct the text below and read it again, or paste another game.";
    fill(report, problems, paragraphs(problems.length && draft.text ? [advice] : [], "soft"));
  }

  /** Reports the replies. A lone game opens; what could not be read stays, to be corrected. */
  async function finish(replies, source = {}) {
    const [games, problems, notes] = ["games", "problems", "notes"].map((key) => replies.flatMap((reply) => reply[key]));
    const opens = games.length === 1 && !problems.length && !screen.signal.aborted;
    const failed = replies.filter((reply) => reply.problems.length);
    const text = (failed.length === 1 && failed[0].text) || "";
    show(failed.length ? { text, html: "", ...source, problems } : NOTHING);
    box.blur(); // so that the next paste is a new game, not an edit
    if (failed.length) element.scrollIntoView({ block: "nearest" });
    const outcome = opens && games[0].outcome === "added" ? "" : summary(games);
    const message = [outcome, ...new Set(notes)].join(" ").trim();
    if (message) toast(message);
    if (opens) go(gameAddress(games[0].id));
    await poll();
  }

  async function addText(text, html) {
    fill(report, waiting("Reading…"));
    await finish([await add("games", { text, html })], { text, html });
  }

  async function addFiles(files) {
    const replies = [];
    for (const file of files) {
      fill(report, waiting(`Reading ${file.name} (${replies.length + 1} of ${files.length})…`));
      // A dropped folder looks like a file, until it is read.
      const readable = await file.slice(0, 1).arrayBuffer().then(() => true, () => false);
      replies.push(readable
        ? await add(`files?name=${encodeURIComponent(file.name)}`, file, file.name)
        : failure(`${file.name} cannot be opened. If it is a folder, choose the files in it.`));
    }
    picker.value = "";
    if (files.length) await finish(replies);
  }

  /** Adds what was pasted or dropped. The HTML goes too, because its colours are the suits. */
  function receive(event, data) {
    event.preventDefault();
    const [text, html] = [data.getData("text/plain"), data.getData("text/html")];
    // Cells copied from a spreadsheet come with a picture of themselves, as a file.
    if (data.files.length && !html) addFiles([...data.files]);
    else if (text || html) addText(text, html);
  }

  screen.listen(document, "paste", (event) => {
    const replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
    const isEditing = event.target === box ? !replacesAll : event.target.matches?.("input");
    if (!isEditing) receive(event, event.clipboardData);
  });
  screen.listen(document, "dragover", (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    element.classList.add("drop-target");
  });
  screen.listen(document, "dragleave", () => element.classList.remove("drop-target"));
  screen.listen(document, "drop", (event) => {
    element.classList.remove("drop-target");
    if (event.dataTransfer.files.length) receive(event, event.dataTransfer);
  });

  show(draft);
  return { element, addSample: async () => finish([await add("sample", {})]) };
}
