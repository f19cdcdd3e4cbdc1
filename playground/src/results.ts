// Running the work, showing what comes of it, and stopping it. The panels are emptied as soon as the work changes,
// and only a run that began since then may fill them.
import { button, byId } from "../player/elements";
import type { Description, Job, Result } from "./engine";
import { Remote, Stopped } from "./remote";
import { Seat } from "./seat";
import { makeAnswer, VIEW_MAKERS, type Scope } from "./views";
import { download, messagesOf, note, preformatted } from "./widgets";
import { forThePage } from "./wording";
import { fileName, gameJobOf, jobOf, type Work } from "./work";

const DOWNLOADS = [
  { label: "CSV", verb: "run", format: "csv", ending: ".csv", type: "text/csv" },
  { label: "b-file", verb: "run", format: "bfile", ending: ".txt", type: "text/plain" },
  { label: "SVG", verb: "draw", format: "svg", ending: ".svg", type: "image/svg+xml" },
];

/** What the results ask of the rest of the page. */
export interface Page {
  work(): Work;
  markLine(this: void, line: number): void;
  underline(messages: string): void;
  open(this: void, work: Work): void;
  share(this: void, seat: string): void;
}

export class Results {
  private readonly answer = byId("answer");
  private readonly view = byId("view");
  private readonly remarks = byId("remarks");
  private readonly stopper = byId("stop") as HTMLButtonElement;
  private readonly engine = new Remote(text => this.progress = text);
  private readonly exporter = new Remote();
  private progress = "";
  /** Counts the times that the panels were begun afresh. */
  private era = 0;
  private stoppedEra = 0;
  private isAnswered = false;
  /** The work that the remarks on a download are about. */
  private exported: Work | undefined;
  private seat: { key: string; seat: Seat } | undefined;

  constructor(private readonly page: Page) {
    this.stopper.addEventListener("click", () => {
      this.stoppedEra = this.era;
      byId("question").querySelector<HTMLElement>("[type=submit]")?.focus();
      this.engine.stop();
      this.exporter.stop();
    });
    byId("downloads").append(...DOWNLOADS.map(kind =>
      button(kind.label, () => void this.save(kind), { "aria-label": `Download ${kind.label}` })));
  }

  /** With `keepsAnswer`, only the view is to be new. A panel keeps its height until it is filled. */
  clear(keepsAnswer = false): void {
    this.era++;
    this.engine.stop();
    this.page.markLine(0);
    this.isAnswered &&= keepsAnswer;
    if (this.page.work() !== this.exported) this.remarks.replaceChildren();
    for (const panel of this.isAnswered ? [this.view] : [this.answer, this.view]) {
      panel.style.minHeight = `${panel.offsetHeight}px`;
      panel.replaceChildren();
      panel.setAttribute("aria-busy", "true");
    }
  }

  /** For a rule that cannot be run. */
  refuse(messages: string): void {
    this.fill(this.answer, preformatted(forThePage(messages), true));
    this.fill(this.view, []);
    byId("progress").textContent = "";
  }

  /** It follows a `clear`. */
  async show(work: Work, description: Description): Promise<void> {
    const { era, page } = this, hides = work.view === "play" && description.isGame;
    const scope: Scope = { work, description, markLine: page.markLine, open: page.open, run: job => this.run(job), seat: () => this.seatFor(work) };
    const make = async (panel: HTMLElement, maker: typeof makeAnswer): Promise<void> => {
      const nodes = this.stoppedEra === era ? [] : await maker(scope).catch((error: Error) => preformatted(error.message, true));
      if (era === this.era) this.fill(panel, nodes);
    };
    byId("progress").textContent = "";
    if (hides) {
      this.isAnswered = false;
      this.fill(this.answer, [note("The answer is hidden while you play. Any other view shows it.")]);
    } else if (!this.isAnswered) {
      await make(this.answer, makeAnswer);
      if (era !== this.era) return;
      this.isAnswered = this.stoppedEra !== era;
    }
    await make(this.view, VIEW_MAKERS[work.view]);
  }

  /** The same seat serves for as long as the game is the same. */
  private seatFor(work: Work): HTMLElement {
    const job = gameJobOf(work, "play"), key = JSON.stringify([job, work.seat]);
    if (this.seat?.key !== key) this.seat = { key, seat: new Seat(job, move => this.run(move), work.seat, this.page.share) };
    return this.seat.seat.element;
  }

  private fill(panel: HTMLElement, nodes: Node[]): void {
    panel.replaceChildren(...nodes);
    panel.style.minHeight = "";
    panel.removeAttribute("aria-busy");
  }

  private async run(job: Job, engine = this.engine): Promise<Result> {
    const began = performance.now(), line = byId("progress"), { era } = this;
    const seconds = (): string => ((performance.now() - began) / 1000).toFixed(1);
    const ticker = setInterval(() => line.textContent = `Working, ${seconds()} s${this.progress && ": "}${this.progress}`, 250);
    this.progress = "";
    this.stopper.disabled = false;
    try {
      const result = await engine.run(job);
      if (era === this.era && result.status > 0) this.page.underline(result.messages);
      return result;
    } catch (error) {
      if (!(error instanceof Stopped) || era !== this.era || engine !== this.engine) throw error;
      const [output = "", messages = ""] = error.texts;
      return { status: 0, output, messages: `${messages}Stopped.${output || messages ? " That is what had been found so far." : ""}\n` };
    } finally {
      clearInterval(ticker);
      line.textContent = "";
      this.stopper.disabled = !this.engine.isBusy && !this.exporter.isBusy;
    }
  }

  /** A download is of the work as it stands, whether or not that has been answered yet. */
  private async save(kind: typeof DOWNLOADS[number], more: Record<string, string> = {}): Promise<void> {
    const work = this.exported = this.page.work();
    this.remarks.replaceChildren();
    const result = await this.run(jobOf(work, kind.verb, true, { format: kind.format, ...more }), this.exporter)
      .catch((error: Error) => ({ status: 3, output: "", messages: error.message }));
    if (!result.status) return download(fileName(work, kind.ending), kind.type, result.output);
    const choice = button("Join the lists into one sequence", () => void this.save(kind, { flatten: "" }));
    if (!result.messages.includes("--flatten")) return this.remarks.replaceChildren(...messagesOf(result));
    this.remarks.replaceChildren(note("A b-file has one number on each line, and these rows hold lists. ", choice));
    choice.focus();
  }
}
