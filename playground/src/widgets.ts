// Small parts that several panels use.
import { button, html } from "../player/elements";
import type { Result } from "./engine";
import { forThePage } from "./wording";

const MOST_SHOWN_CHARACTERS = 200_000;

/** A row of tabs, which the arrow keys move along. It returns the function that marks one as chosen. */
export function tabs<Name extends string>(
  parent: HTMLElement, labels: Record<Name, string>, choose: (name: Name) => void,
): (name: Name) => void {
  const names = Object.keys(labels) as Name[];
  const buttons = names.map(name => button(labels[name], () => choose(name), { role: "tab" }));
  parent.setAttribute("role", "tablist");
  parent.append(...buttons);
  parent.addEventListener("keydown", event => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const next = step && buttons.at((buttons.findIndex(tab => tab === event.target) + step) % buttons.length);
    if (!next) return;
    next.focus();
    next.click();
  });
  return chosen => buttons.forEach((tab, index) => {
    tab.setAttribute("aria-selected", String(names[index] === chosen));
    tab.tabIndex = names[index] === chosen ? 0 : -1;
  });
}

export function textField(label: string, value: string, placeholder = ""): [HTMLLabelElement, HTMLInputElement] {
  const input = html("input", { type: "text", value, placeholder, spellcheck: "false", autocapitalize: "off", autocomplete: "off" });
  return [html("label", {}, label, input), input];
}

export function shortened(text: string, most = MOST_SHOWN_CHARACTERS): string {
  return text.length > most ? `${text.slice(0, most)}… (the rest is in the downloads)` : text;
}

export const note = (text: string, ...more: Node[]): HTMLElement => html("p", { class: "order" }, text, ...more);

/** Nothing, if there is no text. */
export function preformatted(text: string, isWrong = false): HTMLElement[] {
  return text ? [html("pre", { tabindex: 0, ...isWrong && { class: "wrong", role: "alert" } }, shortened(text))] : [];
}

export function messagesOf(result: Result): HTMLElement[] {
  return preformatted(forThePage(result.messages), result.status > 0);
}

/** Fills a dialog, under a row of controls that ends with a way out, and opens it. */
export function openDialog(dialog: HTMLElement, controls: Node[], ...body: Node[]): () => void {
  const close = (): void => (dialog as HTMLDialogElement).close();
  dialog.replaceChildren(html("div", { class: "controls" }, ...controls, button("Close", close)), ...body);
  (dialog as HTMLDialogElement).showModal();
  return close;
}

/** Whether a text has every word of a search, in any order and whatever parts them. */
export function matches(text: string, search: string): boolean {
  const plain = text.toLowerCase();
  return search.toLowerCase().split(/[^\p{L}\p{N}]+/u).every(word => plain.includes(word));
}

export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
