// The catalogue by shelf, each rule with its picture and its story.
import { button, byId, html } from "../player/elements";
import type { Example } from "./engine";
import { isEasy, isPlayable, openingOf } from "./openings";
import { addressOf } from "./picture";
import { Remote } from "./remote";
import { matches, note, openDialog, textField } from "./widgets";
import { jobOf, type Work } from "./work";

/** The paragraphs of the comment at the top of a rule. */
function storyOf(rule: string): HTMLElement[] {
  const comment = /^(#.*\n)*/.exec(rule)?.[0] ?? "";
  return comment.split(/^#\s*\n/m).map(lines => html("p", {}, lines.replace(/^# ?/gm, "")));
}

export class Gallery {
  private readonly shelves = new Map<string, HTMLElement[]>([["classics", []]]);
  private readonly painter = new Remote();
  private close = (): void => undefined;

  constructor(examples: Example[], open: (work: Work) => void) {
    for (const example of examples) {
      const work = openingOf(example), shelf = example.folder || "classics";
      const marks = [...isEasy(example) ? ["easy"] : [], ...isPlayable(example) ? ["playable"] : []];
      const opener = button(example.name, () => {
        this.close();
        open(work);
      });
      this.shelves.set(shelf, [...this.shelves.get(shelf) ?? [], html("article", { class: "card" }, this.thumbnail(work), opener,
        ...marks.flatMap(mark => [" ", html("span", { class: "mark" }, mark)]), ...storyOf(example.text))]);
    }
    byId("gallery").addEventListener("close", () => this.painter.stop());
  }

  /** It is drawn when it comes into sight. */
  private thumbnail(work: Work): HTMLElement {
    const image = html("img", { class: "picture", alt: "" });
    const watcher = new IntersectionObserver(entries => {
      if (!entries.some(entry => entry.isIntersecting)) return;
      this.painter.run(jobOf(work, "draw", true, { format: "svg" })).then(({ output }) => {
        watcher.disconnect();
        if (output) image.src = addressOf(output);
      }, () => undefined);
    });
    watcher.observe(image);
    return image;
  }

  open(): void {
    const [label, search] = textField("Find", ""), list = html("div");
    const fill = (): void => {
      const found = [...this.shelves].flatMap(([shelf, cards]) => {
        const fitting = cards.filter(card => matches(`${shelf} ${card.textContent}`, search.value));
        return fitting.length ? [html("h2", {}, shelf), html("div", { class: "shelf" }, ...fitting)] : [];
      });
      list.replaceChildren(...found.length ? found : [html("div", { role: "status" }, note(`No example has “${search.value}”.`))]);
    };
    search.addEventListener("input", fill);
    search.addEventListener("keydown", event => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      list.querySelector("button")?.click();
    });
    fill();
    this.close = openDialog(byId("gallery"), [label], list);
  }
}
