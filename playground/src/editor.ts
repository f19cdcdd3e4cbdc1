// One file in CodeMirror, with its mistakes underlined and its running line marked.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintKeymap, setDiagnostics, type Diagnostic } from "@codemirror/lint";
import { EditorState, StateEffect, StateField, type Extension, type Text } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers, type DecorationSet } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { forThePage } from "./wording";

const colours = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--keyword)", fontWeight: "600" },
  { tag: [tags.atom, tags.standard(tags.variableName)], color: "var(--builtin)" },
  { tag: [tags.number, tags.string], color: "var(--literal)" },
  { tag: tags.comment, color: "var(--faint)" },
]);

const markRunning = StateEffect.define<number>();
const running = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, change) {
    const line = change.effects.find(effect => effect.is(markRunning))?.value;
    if (line === undefined) return change.docChanged ? Decoration.none : marks;
    const exists = line >= 1 && line <= change.newDoc.lines;
    return Decoration.set(exists ? Decoration.line({ class: "running" }).range(change.newDoc.line(line).from) : []);
  },
  provide: field => EditorView.decorations.from(field),
});

/** A message is its place and its cause, the line, a caret with its tail, and then any help. */
const MESSAGE = /^(.+?):(\d+):(\d+): (error|warning): (.*)\n.*\n *(\^~*)\n((?:(?:note|help): .*\n)*)/gm;

function diagnose(messages: string, file: string, text: Text): Diagnostic[] {
  return [...messages.matchAll(MESSAGE)].flatMap(([, name, number, column, kind, cause = "", caret = "", help = ""]) => {
    if (name !== file || Number(number) > text.lines) return [];
    // A column counts characters, and the editor counts an emoji as two.
    const line = text.line(Number(number)), characters = [...line.text];
    const at = (count: number): number => line.from + characters.slice(0, Math.max(0, count)).join("").length;
    const end = Math.min(Number(column) - 1 + caret.length, characters.length), severity = kind === "error" ? "error" : "warning";
    return [{ from: at(Math.min(Number(column) - 1, end - 1)), to: at(end), severity, message: forThePage(`${cause}\n${help}`).trim() }];
  });
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;

  constructor(parent: HTMLElement, label: string, language: Extension, changed: (text: string) => void) {
    this.extensions = [
      language, lineNumbers(), history(), bracketMatching(), syntaxHighlighting(colours), running, EditorView.lineWrapping,
      // Ctrl+Enter is left for the page, where it runs the rule.
      keymap.of([{ key: "Mod-Enter", run: () => true }, ...defaultKeymap, ...historyKeymap, ...lintKeymap]),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of(update => {
        if (update.docChanged) changed(update.state.doc.toString());
      }),
    ];
    this.view = new EditorView({ parent });
  }

  /** This is no change, and cannot be undone. */
  open(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
  }

  underline(messages: string, file: string): void {
    this.view.dispatch(setDiagnostics(this.view.state, diagnose(messages, file, this.view.state.doc)));
  }

  focus(): void {
    this.view.focus();
  }

  /** 0 marks no line. It scrolls the editor, and never the page. */
  markLine(line: number): void {
    const { view } = this, pane = view.scrollDOM;
    view.dispatch({ effects: markRunning.of(line) });
    if (line < 1 || line > view.state.doc.lines || view.hasFocus) return;
    const { top, bottom } = view.lineBlockAt(view.state.doc.line(line).from);
    if (top < pane.scrollTop || bottom > pane.scrollTop + pane.clientHeight) pane.scrollTop = top - pane.clientHeight / 2;
  }
}
