// How each example opens: on the view that suits it, and small enough to be answered at once.
import type { Example } from "./engine";
import { newWork, type Work } from "./work";

const OPENINGS: Record<string, Partial<Work>> = {
  "beans": { params: [["players", "4"], ["beans", "20"]], view: "explain" },
  "jourdain": { view: "picture", params: [["back_says", "true"]] },
  "leduc-poker": { params: [["ranks", "2"]] },
  "liars-dice": { params: [["sides", "3"]] },
  "pirates": { params: [["coins", "10"]], view: "explain" },
};

/** These need nothing but a story. */
const EASY = ["josephus", "emperor", "down-under", "there-and-back", "alternating-sweeps", "storm-at-sea", "subtraction", "pirates", "jugs"];

export const isEasy = ({ name }: Example): boolean => EASY.includes(name);

const has = (text: string, words: RegExp): boolean => words.test(text.replace(/#.*/g, ""));

export const isPlayable = ({ text }: Example): boolean => has(text, /\bchooses\b/);

export function openingOf(example: Example): Work {
  const seats = has(example.text, /^(circle|line|bouncing line) of/m);
  return { ...newWork(example.name, example.text), view: seats && !isPlayable(example) ? "animation" : "picture", ...OPENINGS[example.name] };
}
