// A short tour, from a story to a variant of one's own.
import { button, byId, html } from "../player/elements";
import { newWork, type Work } from "./work";

const CIRCLE = "param n = 7\nparam k = 2\n\ncircle of n\ncount every k\n";
const TURNING = "param n = 7\n\ncircle of n\nrepeat down to 1 {\n    count every 3\n    turn\n}\n";

const STOPS: [string, Work][] = [
  ["Seven people sit in a circle, and every second one leaves. Two lines of the rule say just that. Press Play to watch them go.",
    newWork("tour", CIRCLE)],
  ["A param's box takes a range as well as a number. With 1..64 for n there is a row for each size, and the picture shows a pattern.",
    { ...newWork("tour", CIRCLE), params: [["n", "1..64"]], view: "picture" }],
  ["Guess looks for the formula behind such a pattern, and tests it far out.", { ...newWork("tour", CIRCLE), view: "guess" }],
  ["A loop may do several things. Here the count turns round after each goes. Change the 3, or add a line such as skip 1, and the rule is yours.",
    newWork("my-variant", TURNING)],
];

export function beginTour(open: (work: Work) => void, stop = 0): void {
  const card = byId("tour"), [words, work] = STOPS[stop] ?? [];
  card.hidden = !work;
  if (!work) return byId("begin-tour").focus();
  const onward = button(stop + 1 < STOPS.length ? "Go on" : "Finish", () => beginTour(open, stop + 1), { class: "main" });
  card.replaceChildren(html("p", { role: "status" }, `${stop + 1} of ${STOPS.length}. ${words}`),
    html("div", { class: "controls" }, onward, button("Leave the tour", () => beginTour(open, STOPS.length))));
  open(work);
  onward.focus();
}
