// Taking a seat in a game. A worker cannot wait for a move, so each move plays the game again from its
// start, with the same seed and one more line of input.
import { button, html } from "../player/elements";
import type { Job, Result } from "./engine";
import { Remote } from "./remote";
import { messagesOf, note, preformatted, textField } from "./widgets";

const WAITING = /Your move \((.*)\): \n?You leave the game unfinished\.\n$/;
const MOST_BUTTONS = 24;

/** The options in a prompt such as `1..3, 7`, if they are few and are all there. */
function optionsOf(prompt: string): string[] {
  const options = prompt.split(/, (?![^[]*\])/).flatMap(part => {
    const [, from, to] = /^(-?\d{1,9})\.\.(-?\d{1,9})$/.exec(part) ?? [];
    const length = Math.min(Number(to) - Number(from), MOST_BUTTONS) + 1;
    return from ? Array.from({ length }, (_, index) => String(Number(from) + index)) : [part];
  });
  return options.length > MOST_BUTTONS || prompt.includes("...") ? [] : options;
}

/** What the last line of a game comes to for one seat: words, and points for the score. */
function outcomeOf(ending: string, seat: string): [string, number] {
  const [, , verb, amount = "0", below = "1"] = [...ending.matchAll(/player (\d+) (wins|loses) (\d+(?:\.\d+)?)(?:\/(\d+))?/gi)].find(match => match[1] === seat) ?? [];
  const size = below === "1" ? amount : `${amount}/${below}`;
  if (verb) return [`You ${verb === "wins" ? "win" : "lose"} ${size}.`, (verb === "wins" ? 1 : -1) * Number(amount) / Number(below)];
  if (!/\blives?\.$/.test(ending) || !/^(Nobody|Everybody|Players? \d)/.test(ending)) return [ending, 0];
  const lives = ending.startsWith("Everybody") || [...ending.matchAll(/(\d+)(?:(?:\.\.| to )(\d+))?/g)]
    .some(([, first, last = first]) => Number(first) <= Number(seat) && Number(seat) <= Number(last));
  return lives ? ["You live.", 1] : ["You are out.", 0];
}

/** It has an engine of its own, so that a game goes on whatever else is run. */
export class Seat {
  readonly element: HTMLElement;
  private readonly engine = new Remote();
  private readonly story = html("div", { class: "prose", "aria-live": "polite" });
  private readonly choices = html("div", { class: "controls" });
  private readonly starter = button("New game", () => this.begin());
  private readonly form: HTMLElement;
  private readonly seat: HTMLInputElement;
  private readonly move: HTMLInputElement;
  private game: Job;
  private typed = "";
  private hands = 0;
  private score = 0;

  /** With a seat, the game begins at once. */
  constructor(private readonly job: Job, seat: string | undefined, share: (seat: string) => void) {
    let seatLabel, moveLabel;
    [seatLabel, this.seat] = textField("Your seat", seat ?? "1");
    [moveLabel, this.move] = textField("Your move", "");
    this.game = job;
    this.form = html("form", { hidden: "" }, this.choices, html("p", { class: "controls" }, moveLabel,
      html("button", { class: "main" }, "Move"), button("Hint", () => void this.play("hint"))));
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

  leave(): void {
    this.engine.close();
  }

  private begin(): void {
    const { job } = this, seed = job.bindings.some(binding => /^seed\b/.test(binding)) ? [] : [`seed=${Math.floor(Math.random() * 1e9)}`];
    this.engine.stop();
    this.game = { ...job, bindings: [...job.bindings, ...seed], controls: { ...job.controls, as: this.seat.value.trim() } };
    this.story.replaceChildren(note("Solving the game…"));
    void this.play();
  }

  /** Nothing, if a new game has begun meanwhile. */
  private async run(job: Job): Promise<Result | undefined> {
    const { game } = this;
    const result = await this.engine.run(job).catch((error: Error) => ({ status: 3, output: "", messages: error.message }));
    return game === this.game ? result : undefined;
  }

  private async play(line?: string): Promise<void> {
    if (this.engine.isBusy) return;
    const input = line === undefined ? "" : `${this.typed}${line}\n`, result = await this.run({ ...this.game, input });
    if (!result) return;
    this.typed = input;
    const prompt = WAITING.exec(result.output)?.[1], hadFocus = this.element.contains(document.activeElement);
    const told = result.output.replace(WAITING, "Your move ($1):").replace(/ Type a move, .*/, "").replace(/Type one of them, .*/g, "");
    this.story.replaceChildren(...preformatted(told), ...messagesOf(result));
    this.choices.replaceChildren(...(prompt ? optionsOf(prompt) : []).map(option => button(option, () => void this.play(option))));
    this.form.hidden = prompt === undefined;
    this.move.value = "";
    if (prompt === undefined && result.status === 0) this.end(result.output.trim().split("\n").at(-1) ?? "");
    if (hadFocus) (prompt === undefined ? this.starter : this.choices.querySelector("button") ?? this.move).focus();
  }

  private end(ending: string): void {
    const { as: seat = "", ...controls } = this.game.controls, [words, points] = outcomeOf(ending, seat), why = html("div");
    this.score += points;
    this.hands++;
    this.story.append(html("p", { class: "outcome" }, words),
      note(`After ${this.hands} ${this.hands > 1 ? "games" : "game"}, your score is ${Number(this.score.toFixed(3))}. `,
        button("How would the solver play?", () => void this.run({ ...this.game, verb: "explain", controls })
          .then(result => why.replaceChildren(...result ? [...preformatted(result.output), ...messagesOf(result)] : [])))), why);
  }
}
