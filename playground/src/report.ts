// A report, from the parts that the library gives as lines of JSON.
import { html } from "../player/elements";
import type { Result } from "./engine";
import { treeOf } from "./tree";
import { messagesOf, preformatted, shortened } from "./widgets";
import { forThePage } from "./wording";

type Rows = string[][];
export type Part = Partial<Record<"text" | "heading" | "code" | "address" | "formula" | "math" | "display", string>
  & Record<"table" | "matrix" | "tree" | "options" | "result", Rows>>;

/** A run that was stopped may end within a line. */
export const partsOf = (output: string): Part[] => output.split("\n").slice(0, -1).map(line => JSON.parse(line) as Part);

const LONGEST_UNWRAPPED = 20;

const isNumber = (cell: string): boolean => /^-?[\d./]*$/.test(cell);

/** A column with nothing in it is left out. A first cell `*` marks the option that is taken. */
function gridOf([head = [], ...rows]: Rows, isMatrix: boolean): HTMLElement {
  const columns = head.map((_, column) => column).filter(column => rows.some(row => row[column]?.trim()));
  const sides = columns.map(column => rows.every(row => isNumber(row[column] ?? "")) ? "number" : "");
  const cellsOf = (row: string[], isHead: boolean): HTMLElement[] => columns.map((column, index) => {
    const text = row[column] ?? "", side = { class: `${sides[index]} ${text.length > LONGEST_UNWRAPPED ? "long" : "short"}` };
    if (isHead) return html(text.trim() ? "th" : "td", { ...side, scope: "col" }, text);
    if (isMatrix && column === 0) return html("th", { scope: "row" }, text);
    return html("td", side, column === 0 && text === "*" ? html("span", { role: "img", "aria-label": "taken" }, "▶") : text);
  });
  return html("div", { class: "grid", tabindex: 0 }, html("table", { class: isMatrix ? "matrix" : "" },
    html("thead", {}, html("tr", {}, ...cellsOf(head, true))),
    html("tbody", {}, ...rows.map(row => html("tr", { class: row[0] === "*" ? "taken" : "" }, ...cellsOf(row, false))))));
}

/** It shows its source until KaTeX has come. */
function formulaOf(source: string, kind: "math" | "display" | "formula"): HTMLElement {
  const element = kind === "math" ? html("span", {}, source) : html("div", { class: "formula", tabindex: 0 }, source);
  import("./mathematics").then(({ latexOf, typeset }) => typeset(kind === "formula" ? latexOf(source) : source, element, kind !== "math"), () => undefined);
  return element;
}

function blocksOf(part: Part): HTMLElement[] {
  if (part.heading) return [html("h2", {}, part.heading.trim().replace(/[:.]$/, ""))];
  if (part.code?.endsWith("\n")) return preformatted(part.code.replace(/^ {4}/gm, ""));
  if (part.formula) return part.formula.trimEnd().split("\n").map(line => formulaOf(line, "formula"));
  if (part.display) return [formulaOf(part.display, "display")];
  if (part.tree) return treeOf(part.tree.slice(1));
  const rows = part.table ?? part.matrix;
  return rows ? [gridOf(rows, rows === part.matrix)] : [];
}

/** Each line of the text is a paragraph. */
export function elementsOf(parts: Part[]): HTMLElement[] {
  const elements: HTMLElement[] = [];
  let paragraph: HTMLElement | undefined, follows = "";
  const add = (content: Node | string): void => {
    if (!paragraph) elements.push(paragraph = html("p", { class: follows }));
    paragraph.append(content);
    follows = "";
  };
  for (const part of parts) {
    const blocks = blocksOf(part);
    elements.push(...blocks);
    if (blocks.length) paragraph = undefined;
    else if (part.math) add(formulaOf(part.math, "math"));
    else if (part.code) add(html("code", {}, part.code));
    else if (part.address) add(html("a", { href: part.address, target: "_blank", rel: "noreferrer" }, "Look these up in the OEIS"));
    shortened(forThePage(part.text ?? "")).split("\n").forEach((line, index, lines) => {
      if (index > 0) paragraph = undefined;
      if (index > 0 && index < lines.length - 1 && !line) follows = "apart";
      if (line.trim() || line && paragraph) line.split("`").forEach((piece, at) => add(at % 2 ? html("code", {}, piece) : piece));
    });
  }
  return elements;
}

export const reportOf = (result: Result): HTMLElement[] => [html("div", { class: "report" }, ...elementsOf(partsOf(result.output))), ...messagesOf(result)];
