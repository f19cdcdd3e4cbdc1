// The inputs for a rule's params, and for the question. Each explains itself when it has the focus.
import { button, byId } from "../player/elements";
import type { Description } from "./engine";
import { seatMenus } from "./strategies";
import { textField } from "./widgets";
import type { Work } from "./work";

const ASKED = {
  show: ["columns, such as survivor, order", "What to work out. Each expression is a column, as in survivor, last_out, order[1]."],
  where: ["a condition", "Only the rows in which this is true are kept, as in survivor == 1."],
  with: ["NAME=VALUE", "Further bindings, such as seed=7 or player1=random."],
} as const;
const PARAM_HELP = "A value, or an expression such as 10^18. A range such as 1..100 or 2..20 by 2 gives a row for each value.";

function explain(input: HTMLInputElement, help: string): void {
  input.setAttribute("aria-describedby", "explanation");
  input.addEventListener("focus", () => byId("explanation").textContent = help);
}

export class QuestionForm {
  /** The params that have inputs, as JSON. */
  private shown = "";
  private withInput: HTMLInputElement | undefined;

  constructor(private readonly change: (changes: (work: Work) => Partial<Work>) => void) {}

  open(work: Work): void {
    this.shown = "";
    for (const id of ["params", "seats"]) byId(id).replaceChildren();
    byId("explanation").textContent = PARAM_HELP;
    byId("asking").replaceChildren(...(["show", "where", "with"] as const).map(part => {
      const [label, input] = textField(part, work[part], ASKED[part][0]);
      input.addEventListener("input", () => this.change(() => ({ [part]: input.value })));
      explain(input, ASKED[part][1]);
      this.withInput = input;
      return label;
    }));
  }

  private paramField(name: string, own: string, work: Work, names: string[]): HTMLElement {
    const [label, input] = textField(name, new Map(work.params).get(name) ?? own, own);
    const overrides = (): boolean => label.classList.toggle("changed", !["", own].includes(input.value.trim()));
    const take = (): void => this.change(latest => {
      const given = new Map(latest.params).set(name, input.value.trim());
      if (!overrides()) given.delete(name);
      return { params: names.flatMap(known => [...given].filter(([other]) => other === known)) };
    });
    input.setAttribute("aria-label", name);
    label.append(button("Reset", () => {
      input.value = own;
      input.focus();
      take();
    }, { "aria-label": `Reset ${name}`, title: `This box overrides the rule, which says ${own}` }));
    input.addEventListener("input", take);
    explain(input, `The rule says ${name} = ${own}, and this box overrides it. ${PARAM_HELP}`);
    overrides();
    return label;
  }

  /** Inputs stay as they are while the params do, so that typing in one is not disturbed. */
  showParams(description: Description, work: Work): void {
    const { params } = description, seats = byId("seats");
    if (!seats.contains(document.activeElement)) {
      seats.replaceChildren(...seatMenus(work, description, changes => this.change(latest => {
        const changed = changes(latest);
        if (this.withInput) this.withInput.value = changed.with ?? "";
        return changed;
      })));
    }
    if (this.shown === JSON.stringify(params)) return;
    this.shown = JSON.stringify(params);
    byId("params").replaceChildren(...params.map(([name, own]) => this.paramField(name, own, work, params.map(([known]) => known))));
  }
}
