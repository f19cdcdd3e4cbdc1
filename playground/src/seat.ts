// Taking a seat in a game. A worker cannot wait for a move, so each move walks through the solved game again
// from its start, with the same hand and one more line of input.
import { button, html } from "../player/elements";
import type { Job, Result } from "./engine";
import { Stopped } from "./remote";
import { elementsOf, partsOf, reportOf } from "./report";
import { messagesOf, note, textField } from "./widgets";

/** What a game has come to for the seat: words, and points for the score. */
function outcomeOf([kind, amount = "0"]: string[]): [string, number] {
  if (kind === "lives") return amount === "1" ? ["You live.", 1] : ["You are out.", 0];
  const [above, below = "1"] = amount.split("/"), points = Number(above) / Number(below);
  return [points > 0 ? `You win ${amount}.` : points < 0 ? `You lose ${amount.slice(1)}.` : "You get nothing.", points];
}

export class Seat {
  readonly element: HTMLElement;
  private readonly story = html("div", { class: "report", "aria-live": "polite" });
  private readonly choices = html("div", { class: "controls choices" });
  private readonly starter = button("New game", () => this.begin(), { class: "main" });
  private readonly form: HTMLElement;
  private readonly seat: HTMLInputElement;
  private readonly move: HTMLInputElement;
  private game: Job;
  private typed = "";
  private isBusy = false;
  private hands = 0;
  private score = 0;

  /** With a seat, the game begins at once. */
  constructor(private readonly job: Job, private readonly engine: (job: Job) => Promise<Result>, seat: string | undefined, share: (seat: string) => void) {
    let seatLabel, moveLabel;
    [seatLabel, this.seat] = textField("Your seat", seat ?? "1");
    [moveLabel, this.move] = textField("Your move", "");
    this.game = job;
    this.form = html("form", { hidden: "" }, this.choices, html("p", { class: "controls" }, moveLabel,
      html("button", {}, "Move"), button("Hint", () => void this.play("hint"))));
    this.form.addEventListener("submit", event => {
      event.preventDefault();
      void this.play(this.move.value);
    });
    const sitting = html("form", { class: "controls" }, seatLabel, this.starter,
      button("Copy a pupil's link", () => share(this.seat.value.trim()), { class: "for-teacher" }));
    sitting.addEventListener("submit", event => {
      event.preventDefault();
      this.begin();
    });
    seatLabel.classList.add("for-teacher");
    this.element = html("div", {}, sitting, this.story, this.form);
    if (seat) this.begin();
  }

  /** A seed that the user has given deals the same hand each time. */
  private begin(): void {
    const { job } = this, hand = job.bindings.some(binding => /^seed\b/.test(binding)) ? 1 : 1 + Math.floor(Math.random() * 1e9);
    this.game = { ...job, controls: { ...job.controls, as: this.seat.value.trim(), hand: String(hand) } };
    this.story.replaceChildren(note("Solving the game…"));
    this.isBusy = false;
    void this.play();
  }

  /** Nothing, if a new game has begun meanwhile. */
  private async run(job: Job): Promise<Result | undefined> {
    const { game } = this;
    this.isBusy = true;
    const result = await this.engine(job).catch((error: Error) => ({ status: error instanceof Stopped ? 0 : 3, output: "", messages: error.message }));
    this.isBusy &&= game !== this.game;
    return game === this.game ? result : undefined;
  }

  private async play(line?: string): Promise<void> {
    if (this.isBusy) return;
    const input = line === undefined ? "" : `${this.typed}${line}\n`, result = await this.run({ ...this.game, input });
    if (!result) return;
    if (!result.output && line !== undefined) return this.story.append(...messagesOf(result));
    this.typed = input;
    const parts = partsOf(result.output), last = parts.at(-1), [[all] = [], ...options] = last?.options ?? [];
    const hadFocus = this.element.contains(document.activeElement);
    this.story.replaceChildren(...elementsOf(parts), ...messagesOf(result));
    this.choices.replaceChildren(...options.map(([option = ""]) => button(option, () => void this.play(option))));
    this.form.hidden = all === undefined;
    this.move.value = "";
    this.move.placeholder = all ?? "";
    if (last && all === undefined && result.status === 0) this.end(last.result?.[0]);
    if (hadFocus) (all === undefined ? this.starter : this.choices.querySelector("button") ?? this.move).focus();
  }

  private end(outcome: string[] | undefined): void {
    const why = html("div"), [words, points] = outcome ? outcomeOf(outcome) : ["", 0];
    const explain = (): void => void this.run({ ...this.job, verb: "explain" }).then(result => why.replaceChildren(...result ? reportOf(result) : []));
    this.score += points;
    this.hands++;
    this.story.append(html("p", { class: "outcome" }, words),
      note(`After ${this.hands} ${this.hands > 1 ? "games" : "game"}, your score is ${Number(this.score.toFixed(3))}. `,
        button("How would the solver play?", explain)), why);
  }
}
