// The drafts that this browser has kept, and work as files.
import { button, byId, html } from "../player/elements";
import { forgetDraft, listDrafts, type Draft } from "./drafts";
import { download, note, openDialog } from "./widgets";
import { fileName, LUA_FILE, newWork, type Work } from "./work";

const PREVIEW_LINES = 5;

export function saveFiles(work: Work): void {
  download(fileName(work, ".rule"), "text/plain", work.rule);
  if (work.lua.trim()) download(LUA_FILE, "text/plain", work.lua);
}

/** A byte-order mark says which of UTF-8 and UTF-16 it is. */
async function textOf(file: File): Promise<string> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return new TextDecoder({ 0xff: "utf-16le", 0xfe: "utf-16be" }[bytes[0] ?? 0] ?? "utf-8").decode(bytes);
}

/** Lua alone joins the present work. */
async function readFiles(files: File[], present: Work): Promise<Work> {
  const lua = files.find(file => /\.lua$/i.test(file.name)), rule = files.find(file => file !== lua);
  const work = rule ? newWork(rule.name.replace(/\..*/, ""), await textOf(rule)) : present;
  return lua ? { ...work, lua: await textOf(lua) } : work;
}

export function openMyWork(present: Work, open: (work: Work, draft?: Draft) => void): void {
  const picker = html("input", { type: "file", multiple: "", hidden: "" }), saver = button("Save as files", () => saveFiles(present));
  const cardOf = (draft: Draft): HTMLElement => {
    const preview = draft.work.rule.split("\n").filter(line => /^\s*[^#\s]/.test(line)).slice(0, PREVIEW_LINES).join("\n");
    const card = html("article", { class: "card" }, button(draft.work.name || "mine", () => {
      close();
      open(draft.work, draft);
    }), button("Delete", () => {
      if (!confirm("Delete this draft for good?")) return;
      forgetDraft(draft);
      card.remove();
      saver.focus();
    }), html("div", { class: "prose" }, html("pre", {}, preview)), note(`Changed ${new Date(draft.savedAt).toLocaleString()}`));
    return card;
  };
  picker.addEventListener("change", () => void readFiles([...picker.files ?? []], present).then(work => {
    close();
    open(work);
  }));
  const cards = listDrafts().map(cardOf);
  const close = openDialog(byId("work"), [saver, button("Open files", () => picker.click()), picker],
    cards.length ? html("div", { class: "shelf" }, ...cards) : note("There is no draft yet. One begins when you change a rule."));
}
