// The manual, from the project's own pages. It is loaded when it is first opened.
import { marked } from "marked";
import { button, byId, html } from "../player/elements";
import { matches, note, openDialog, textField } from "./widgets";
import { newWork, type Work } from "./work";

const PAGES = ["tutorial", "language", "chance", "games", "equilibria", "lua", "exploring", "proofs", "playground", "limits"];

interface Section { page: string; text: string }

async function fetchSections(page: string): Promise<Section[]> {
  const response = await fetch(`${page}.md`);
  if (!response.ok) throw new Error(page);
  return (await response.text()).split(/^(?=## )/m).map(text => ({ page, text }));
}

const anchorOf = (heading: string): string => heading.toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-");

export async function openManual(open: (work: Work) => void): Promise<void> {
  const sections = (await Promise.all(PAGES.map(fetchSections))).flat(), article = html("article", { tabindex: -1 });
  const [label, search] = textField("Search", ""), chooser = html("select", { "aria-label": "Page" }, ...PAGES.map(page => html("option", {}, page)));

  function turnTo(page: string, anchor: string): void {
    chooser.value = page;
    search.value = "";
    fill();
    article.focus({ preventScroll: true });
    const heading = [...article.querySelectorAll("h1, h2, h3")].find(found => !anchor || anchorOf(found.textContent) === anchor);
    heading?.scrollIntoView({ block: "center" });
  }

  /** A link to a page that is not here becomes plain words. */
  function adapt(part: HTMLElement, own: string): void {
    for (const link of part.querySelectorAll("a")) {
      const [, page = own, anchor = ""] = /^(?:([\w-]+)\.md)?(?:#(.*))?$/.exec(link.getAttribute("href") ?? "") ?? ["", ""];
      if (!PAGES.includes(page)) link.replaceWith(...link.childNodes);
      link.addEventListener("click", event => {
        event.preventDefault();
        turnTo(page, anchor);
      });
    }
    for (const wide of part.querySelectorAll("pre")) wide.tabIndex = 0;
    for (const code of part.querySelectorAll("code.language-rule")) {
      code.parentElement?.after(button("Open in the editor", () => {
        close();
        open(newWork(/^# ([\w-]+)\.rule/.exec(code.textContent)?.[1] ?? "mine", code.textContent));
      }));
    }
  }

  function fill(): void {
    const found = sections.filter(({ page, text }) => search.value.trim() ? matches(text, search.value) : page === chooser.value);
    article.replaceChildren(...found.map(({ page, text }) => {
      const part = html("section");
      part.innerHTML = marked.parse(text.replace(/!\[.*\]\(.*\.png\)/g, ""), { async: false });
      adapt(part, page);
      return part;
    }), ...found.length ? [] : [note(`The manual has nothing on “${search.value}”.`)]);
  }

  search.addEventListener("input", fill);
  chooser.addEventListener("change", () => {
    search.value = "";
    fill();
  });
  fill();
  const close = openDialog(byId("manual"), [label, chooser], article);
}
