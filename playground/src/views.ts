// The answer, and each of the views under it.
import { button, html } from "../player/elements";
import { Player } from "../player/player";
import { readRun } from "../player/scenes";
import type { Description, Job, Result } from "./engine";
import { saveFiles } from "./my-work";
import { pictureOf } from "./picture";
import { tableOf } from "./table";
import { messagesOf, note, preformatted, textField } from "./widgets";
import { forThePage } from "./wording";
import { bindingsOf, fileName, jobOf, newWork, type View, type Work } from "./work";

export interface Scope {
  work: Work;
  description: Description;
  /** If the user stops it, the result is what it had found. */
  run(job: Job): Promise<Result>;
  markLine(line: number): void;
  open(work: Work): void;
  /** The seat for this work, with any game that is under way. */
  seat(): HTMLElement;
}

type Maker = (scope: Scope) => Promise<Node[]>;

const asText = (result: Result): Node[] => [...preformatted(result.output), ...messagesOf(result)];
const asProse = (result: Result): HTMLElement => html("div", { class: "prose" }, ...asText(result));

/** A report on a game, or the file's own `show` lines, come as the program writes them. */
export const makeAnswer: Maker = async scope => {
  const { work, description } = scope;
  const showsItself = bindingsOf(work).length === 0 && /^\s*show\b/im.test(work.rule);
  const prints = /^[^#\n]*\bprint\b/im.test(work.rule);
  if (!work.show.trim() && (description.chooses || showsItself || prints)) return asText(await scope.run(jobOf(work, "run", true)));
  const result = await scope.run(jobOf(work, "run", true, { format: "json" }));
  return [...tableOf(result.output), ...messagesOf(result)];
};

const picture: Maker = async scope => {
  const result = await scope.run(jobOf(scope.work, "draw", true, { format: "svg" }));
  return result.output.includes("</svg>") ? pictureOf(result.output, fileName(scope.work, "")) : messagesOf(result);
};

const animation: Maker = async scope => {
  const result = await scope.run(jobOf(scope.work, "draw", false, { format: "html" }));
  if (!result.output.includes("</html>")) return [note("An animation follows one run of up to 400 people. Here is a picture instead."), ...await picture(scope)];
  const run = readRun(new DOMParser().parseFromString(result.output, "text/html"));
  const player: Player = new Player(run, line => setTimeout(() => {
    if (player.element.isConnected) scope.markLine(line);
    else player.pause();
  }));
  player.element.addEventListener("keydown", event => player.takeKey(event));
  player.jump(run.steps.length);
  return [player.element];
};

/** A formula is for every size, so one value for the first param is set aside, unless something is swept. */
function forEverySize({ work, description }: Scope, keepsSweeps: boolean): Work {
  const sweeps = keepsSweeps && bindingsOf(work).some(binding => binding.includes(".."));
  return sweeps ? work : { ...work, params: work.params.filter(([name]) => name !== description.params[0]?.[0]) };
}

const guess: Maker = async scope => [asProse(await scope.run(jobOf(forEverySize(scope, true), "guess", true)))];

const derive: Maker = async scope => [asProse(await scope.run(jobOf(forEverySize(scope, false), "derive", false)))];

const prove: Maker = async scope => {
  const { work } = scope, result = await scope.run(jobOf(newWork(work.name, work.rule), "prove", false));
  return [
    note("Here each claim is run for its first rows, which may refute it. A proof needs Z3, whose build for browsers runs only on a server that is " +
      `set up for it. Save the rule, and with the installed program run: countout prove ${fileName(work, ".rule")} `, button("Save the rule", () => saveFiles(work))),
    asProse({ ...result, status: result.output ? 0 : result.status, output: forThePage(result.output) }),
  ];
};

/** A field, and under it what comes of its value whenever that is entered. */
function asking(label: string, hint: string, action: string, answer: (value: string) => Promise<Node[]>): [HTMLElement, () => Promise<void>] {
  const [field, input] = textField(label, "", hint), results = html("div");
  const form = html("form", { class: "controls" }, field, html("button", {}, action));
  const ask = async (): Promise<void> => {
    results.replaceChildren();
    results.replaceChildren(...await answer(input.value.trim()).catch((error: Error) => preformatted(error.message, true)));
  };
  field.style.flex = "1";
  form.addEventListener("submit", event => {
    event.preventDefault();
    void ask();
  });
  return [html("div", {}, form, results), ask];
}

const find: Maker = scope => Promise.resolve([note("Give the survivors for n = 1, 2, 3 and so on, and get the rules that have them."),
  asking("Terms", "1, 1, 3, 1, 3, 5, 7, 1, 3, 5", "Find rules", async terms => {
    const result = await scope.run({ verb: "find", rule: terms, files: {}, controls: {}, bindings: [] });
    return [...result.output.split("\n\n").flatMap(part => [html("div", { class: "prose" }, ...preformatted(part)),
      ...part.includes("\nexpect") ? [button("Open in the editor", () => scope.open(newWork("found", `${part}\n`)))] : []]), ...messagesOf(result)];
  })[0]]);

const NO_GAME = "No player chooses in this rule. The examples have games, such as beans and kuhn-poker.";

const explain: Maker = async scope => {
  if (!scope.description.isGame) return [note(NO_GAME)];
  const [element, ask] = asking("Which move", "all of them", "Explain it",
    async move => asText(await scope.run(jobOf(scope.work, "explain", false, move ? { move } : {}))));
  await ask();
  return [element];
};

const play: Maker = scope => Promise.resolve([scope.description.isGame ? scope.seat() : note(NO_GAME)]);

export const VIEW_MAKERS: Record<View, Maker> = { animation, picture, guess, derive, prove, find, explain, play };
