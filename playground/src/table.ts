// Rows of JSON as a table. Only those in sight are parsed and laid out.
import { html } from "../player/elements";
import { shortened } from "./widgets";

const ROW_PIXELS = 24;
const ROWS_IN_SIGHT = 10;
const ROWS_MEASURED = 200;
/** Browsers allow an element to be about twice as tall. */
const MOST_PIXELS = 8_000_000;
const MOST_CELL_CHARACTERS = 2000;

/** JSON.parse would round large numbers, and sort keys that are numbers, so each gets quotes or a mark first. */
function parseRow(line: string): [string, string][] {
  const safe = line.replace(/("(?:[^"\\]|\\.)*")(:?)|-?\d[\d.e+-]*/g,
    (number, text?: string, colon?: string) => !text ? `"${number}"` : colon ? `"_${text.slice(1)}:` : text);
  return Object.entries(JSON.parse(safe) as Record<string, string | string[]>)
    .map(([key, value]) => [key.slice(1), Array.isArray(value) ? value.join(" ") : value]);
}

function oneRow(line: string): HTMLElement[] {
  return parseRow(line).map(([name, value]) => html("dl", { class: "cell" },
    html("dt", {}, name), html("dd", { class: value.length > 120 ? "long" : "" }, shortened(value) || "none")));
}

/** Each of a file's `show` lines has columns of its own, and gets a table. */
export function tablesOf(output: string): HTMLElement[] {
  const lines = output.split("\n").slice(0, -1), tables: HTMLElement[] = [];
  const headOf = (index: number): string => JSON.stringify(parseRow(lines[index] ?? "{}").map(([name]) => name));
  for (let start = 0, end = 1; start < lines.length; start = end++) {
    const head = headOf(start);
    if (headOf(lines.length - 1) === head) end = lines.length;
    while (end < lines.length && headOf(end) === head) end++;
    tables.push(...tableOf(lines.slice(start, end)));
  }
  return tables;
}

function tableOf(lines: string[]): HTMLElement[] {
  const [first = ""] = lines;
  if (lines.length === 1) return oneRow(first);
  const body = html("tbody"), hidden = Math.max(0, lines.length - ROWS_IN_SIGHT);
  // The widths come from rows all the way down, so that the columns do not shift as it scrolls.
  const stride = Math.ceil(lines.length / ROWS_MEASURED), measured = lines.filter((_, index) => (lines.length - 1 - index) % stride === 0).map(parseRow);
  const widthOf = (column: number): number => Math.min(MOST_CELL_CHARACTERS, Math.max(...measured.map(row => row[column]?.[1].length ?? 0)));
  const table = html("table", { "aria-rowcount": lines.length + 1 }, html("thead", {}, html("tr", {},
    ...parseRow(first).map(([name], column) => html("th", { scope: "col", style: `min-width: calc(${widthOf(column)}ch + 1.6rem)` }, name)))), body);
  const travel = Math.min(hidden * ROW_PIXELS, MOST_PIXELS);
  const track = html("div", { style: `height: ${travel + (lines.length - hidden + 1) * ROW_PIXELS}px` }, table);
  const pane = html("div", { class: "rows", tabindex: 0, role: "region", "aria-label": "The rows" }, track);
  const fill = (): void => {
    const start = Math.round(hidden * Math.min(1, pane.scrollTop / Math.max(1, pane.scrollHeight - pane.clientHeight)));
    body.replaceChildren(...lines.slice(start, start + ROWS_IN_SIGHT).map((line, index) =>
      html("tr", { "aria-rowindex": start + index + 2 },
        ...parseRow(line).map(([, value]) => html("td", {}, shortened(value, MOST_CELL_CHARACTERS))))));
  };
  pane.addEventListener("scroll", fill);
  fill();
  return [pane, html("p", { class: "order" }, `${lines.length.toLocaleString("en")} rows`)];
}
