// Typesetting, with KaTeX.
import katex from "katex";
import { html } from "../player/elements";

document.head.append(html("link", { rel: "stylesheet", href: "mathematics.css" }));

export function typeset(latex: string, element: HTMLElement, displayMode: boolean): void {
  katex.render(latex, element, { displayMode, fleqn: true, throwOnError: false, strict: false, macros: { "\\symbol": "\\char#1 " } });
}

const SIGNS: Record<string, string> = { "<=": "\\le ", ">=": "\\ge ", "%": "\\bmod ", "*": "\\cdot ", "...": "\\dots ", ":": "\\colon ", "log2": "\\log_2 " };
const BRACKETS: Record<string, [string, string]> = { "^(": ["^{", "}"], "floor(": ["\\lfloor ", "\\rfloor "], "ceiling(": ["\\lceil ", "\\rceil "], "(": ["(", ")"] };
const TOKENS = /\^\(|floor\(|ceiling\(|\^\w+|log2|[<>]=|\.{3}| *\b(?!log2|floor\(|ceiling\()[A-Za-z_][A-Za-z_']+\b *|./gu;

/** LaTeX for a line that `guess` writes, such as `a(n) = 2*(n - 2^j) + 1  for j = floor(log2 n)`. */
export function latexOf(line: string): string {
  const closers: string[] = [];
  return line.trim().replace(TOKENS, (token, at: number, whole: string) => {
    const pair = BRACKETS[token];
    if (pair) closers.push(pair[1]);
    if (token === "*" && /^\d\*[a-z(]/.test(whole.slice(at - 1))) return "";
    return pair?.[0] ?? (token === ")" ? closers.pop() ?? token : SIGNS[token] ?? plainly(token));
  });
}

function plainly(token: string): string {
  if (token.startsWith("^")) return `^{${token.slice(1)}}`;
  if (/[A-Za-z_]{2}/.test(token)) return `${token.startsWith("  ") ? "\\quad" : ""}\\text{${token.replaceAll("_", "\\_")}}`;
  return /[#$&_{}\\~]/.test(token) ? `\\char${token.charCodeAt(0)} ` : token;
}
