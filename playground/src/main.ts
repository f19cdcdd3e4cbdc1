// The page: it holds the present work, and passes each change on to be saved, checked and run.
import { StreamLanguage } from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { button, byId, html } from "../player/elements";
import { Desk, type Draft } from "./drafts";
import { Editor } from "./editor";
import type { Example, Word } from "./engine";
import { Gallery } from "./gallery";
import { ruleLanguage } from "./language";
import { readFragment, writeFragment } from "./link";
import { openMyWork, saveFiles } from "./my-work";
import { QuestionForm } from "./question";
import { Remote, Stopped } from "./remote";
import { Results } from "./results";
import { FIRST_LUA } from "./strategies";
import { beginTour } from "./tour";
import { tabs, textField } from "./widgets";
import { fileName, jobOf, LUA_FILE, newWork, readWork, sourcesOf, type Work } from "./work";

const PAUSE_MILLISECONDS = 350;
const FIRST_EXAMPLE = "josephus";
const BLANK = "param n = 10\n\nline of n\nrepeat down to 1 {\n    remove first\n    reverse\n}\n";
const VIEW_NAMES = {
  animation: "Animation", picture: "Picture", guess: "Guess", derive: "Derive", prove: "Prove", find: "Find", explain: "Explain", play: "Play a seat",
};

function notify(text: string, ...more: Node[]): void {
  byId("notice").replaceChildren(html("span", {}, text), ...more, button("Close", () => {
    byId("notice").replaceChildren();
    byId("share").focus();
  }));
}

class Playground {
  private work = newWork("", "");
  private timer: number | undefined;
  /** The messages that are underlined, of all the runs of the present work. */
  private mistakes = "";
  private readonly desk = new Desk();
  private readonly tester = new Remote();
  private readonly ruleEditor: Editor;
  private readonly luaEditor: Editor;
  private readonly form = new QuestionForm(changes => this.change(changes(this.work)));
  private readonly results = new Results({
    work: () => this.work, markLine: line => this.ruleEditor.markLine(line), underline: messages => this.underline(messages),
    open: work => this.open(work), share: seat => void this.share({ ...this.work, view: "play", seat }),
  });
  private readonly markView = tabs(byId("view-tabs"), VIEW_NAMES, view => {
    this.work = { ...this.work, view };
    this.desk.note(this.work);
    void this.update(true);
  });

  /** The checker is an engine of its own, so that mistakes are found while a rule runs. */
  constructor(private readonly checker: Remote, private readonly examples: Example[], words: Word[]) {
    this.ruleEditor = new Editor(byId("rule-editor"), "Rule", ruleLanguage(words), rule => this.change({ rule }));
    this.luaEditor = new Editor(byId("lua-editor"), "Lua", StreamLanguage.define(lua), text => this.change({ lua: text }));
    const markSource = tabs(byId("source-tabs"), { rule: "Rule", lua: LUA_FILE }, chosen => {
      markSource(chosen);
      for (const name of ["rule", "lua"]) byId(`${name}-editor`).hidden = name !== chosen;
    });
    markSource("rule");
    byId("question").addEventListener("submit", event => {
      event.preventDefault();
      void this.update();
    });
    document.addEventListener("keydown", event => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      // Firefox would press the button that has the focus, and so make a move.
      event.preventDefault();
      if (!byId("view").contains(document.activeElement)) void this.update();
    });
    this.listenToHeader();
    window.addEventListener("hashchange", () => void this.arrive());
    window.addEventListener("storage", () => this.desk.secure());
    window.addEventListener("popstate", ({ state }) => {
      const draft = state as Draft | null, work = readWork(draft?.work);
      if (draft && work && !location.hash) this.replace(work, draft);
    });
  }

  private listenToHeader(): void {
    const open = (work: Work, draft?: Draft): void => this.open(work, draft), gallery = new Gallery(this.examples, open);
    const actions = {
      "new": () => {
        open(newWork("mine", BLANK));
        this.ruleEditor.focus();
      },
      "mine": () => openMyWork(this.work, open),
      "browse": () => gallery.open(),
      "begin-tour": () => beginTour(open),
      "read": () => void import("./manual").then(({ openManual }) => openManual(open)).catch(() => notify("The manual could not be downloaded.")),
      "share": () => void this.share(this.work),
    };
    for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  }

  /** Opens the link, if there is one; or else the work of last time, or the first example. */
  async arrive(): Promise<void> {
    const linked = location.hash ? await readFragment(location.hash).catch((error: Error) => notify(error.message)) : undefined;
    history.replaceState(null, "", location.pathname + location.search);
    const last = this.desk.resume(), first = this.examples.find(({ name }) => name === FIRST_EXAMPLE);
    document.body.classList.toggle("linked", Boolean(linked));
    if (linked) return this.replace(linked);
    if (!last) this.desk.open(newWork(FIRST_EXAMPLE, first?.text ?? ""));
    this.display(this.desk.current?.work ?? this.work);
  }

  /** Back returns to the work before. */
  private open(work: Work, draft?: Draft): void {
    history.pushState(null, "");
    this.replace(work, draft);
  }

  private replace(work: Work, draft?: Draft): void {
    const fate = this.desk.secure(), before = this.desk.current;
    byId("notice").replaceChildren();
    if (fate === "kept" && work.seat === undefined) notify("What you had before is kept under My work.");
    if (fate === "lost" && before) {
      notify("What you had before is not stored in this browser.", button("Save it as a file", () => saveFiles(before.work)),
        button("Go back to it", () => this.open(before.work, before)));
    }
    this.desk.open(work, draft);
    this.display(work);
  }

  private display(work: Work): void {
    const [label, name] = textField("Name", work.name);
    this.work = work;
    name.addEventListener("input", () => this.change({ name: name.value }));
    byId("title").replaceChildren(label);
    document.body.classList.toggle("pupil", work.seat !== undefined);
    if (work.seat !== undefined) {
      notify(`You are playing ${work.name || "a game"}.`, button("Leave the seat", () => this.open({ ...work, seat: undefined })));
    }
    byId("source-tabs").querySelector("button")?.click();
    this.ruleEditor.open(work.rule);
    this.luaEditor.open(work.lua || FIRST_LUA);
    this.form.open(work);
    void this.update();
  }

  private change(changes: Partial<Work>): void {
    this.work = { ...this.work, ...changes };
    const { work } = this;
    if (!this.desk.save(work)) notify("This browser will not keep your work.", button("Save it as a file", () => saveFiles(this.work)));
    this.rememberForBack();
    this.results.clear();
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => void this.update(), PAUSE_MILLISECONDS);
  }

  private rememberForBack(): void {
    try {
      history.replaceState(this.desk.current, "");
    } catch {
      // Some browsers refuse this while one types quickly. It is done again at the next pause.
    }
  }

  private underline(messages: string): void {
    if (!this.mistakes.includes(messages)) this.mistakes += messages;
    this.ruleEditor.underline(this.mistakes, fileName(this.work, ".rule"));
    this.luaEditor.underline(this.mistakes, LUA_FILE);
  }

  private async update(keepsAnswer = false): Promise<void> {
    clearTimeout(this.timer);
    const { work } = this;
    this.rememberForBack();
    this.markView(work.view);
    this.results.clear(keepsAnswer);
    this.checker.stop();
    const verdict = await this.checker.check(sourcesOf(work))
      .catch((error: Error) => error instanceof Stopped ? undefined : { messages: error.message, description: undefined });
    if (!verdict || work !== this.work) return;
    const { messages, description } = verdict;
    this.mistakes = keepsAnswer ? this.mistakes : "";
    this.underline(messages);
    if (!description) return this.results.refuse(messages);
    this.form.showParams(description, work);
    const params = work.params.filter(([name]) => description.params.some(([known]) => known === name));
    await this.results.show({ ...work, params }, description);
    if (!keepsAnswer && work === this.work) await this.markFailures(work);
  }

  /** The `expect` lines of an example are known to pass, and some take long. */
  private async markFailures(work: Work): Promise<void> {
    this.tester.stop();
    if (!/^\s*expect\b/im.test(work.rule) || this.examples.some(({ text }) => text === work.rule)) return;
    const result = await this.tester.run(jobOf({ ...work, params: [], with: "" }, "test", false)).catch(() => undefined);
    if (result && work.rule === this.work.rule) this.underline(result.messages);
  }

  private async share(work: Work): Promise<void> {
    const link = new URL(await writeFragment(work), location.href).href, [label, input] = textField("Link", link);
    const copied = await Promise.resolve().then(() => navigator.clipboard.writeText(link)).then(() => true, () => false);
    const holds = work.seat === undefined ? "It holds the rule, its Lua and the question." : "It opens in that seat, with the answer hidden.";
    notify(copied ? `The link is copied. ${holds}` : "Copy this link.", label);
    input.select();
  }
}

const checker = new Remote();
Promise.all([checker.examples(), checker.words()])
  .then(([examples, words]) => new Playground(checker, examples, words).arrive())
  .catch((error: Error) => {
    byId("progress").textContent = "";
    notify(error.message);
  });
