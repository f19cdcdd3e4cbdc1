// A game's tree, whose branches fold.
import { button, html } from "../player/elements";
import { note } from "./widgets";

const OPEN_DEPTH = 4;

/** Each twig has its depth, whether it is played, its kind, its move, what follows, and the letter of its view. */
export function treeOf(twigs: string[][]): HTMLElement[] {
  const root = html("ul"), lists = [root];
  twigs.forEach(([depth, played, kind = "", move, sequel, view], index) => {
    const level = Number(depth), item = html("li", { class: played === "1" ? "played" : "" }), list = html("ul");
    const label = [html("span", { class: `knot ${kind}` }), html("b", {}, move ?? ""), move && sequel ? ": " : "", sequel ?? "", " ",
      ...view ? [html("span", { class: "mark" }, view)] : []];
    const hasBranches = Number(twigs[index + 1]?.[0]) > level;
    item.append(hasBranches ? html("details", level < OPEN_DEPTH ? { open: "" } : {}, html("summary", {}, ...label), list) : html("div", {}, ...label));
    lists[level]?.append(item);
    lists[level + 1] = list;
  });
  let size = 1;
  const zoom = (factor: number): void => {
    size = Math.min(2.5, Math.max(0.5, size * factor));
    root.style.fontSize = `${size}em`;
  };
  const unfold = (isOpen: boolean): void => root.querySelectorAll("details").forEach((branch, index) => branch.open = isOpen || index === 0);
  return [
    html("div", { class: "controls" }, button("Zoom in", () => zoom(1.25)), button("Zoom out", () => zoom(0.8)),
      button("Unfold all", () => unfold(true)), button("Fold all", () => unfold(false))),
    html("div", { class: "frame tree", tabindex: 0, role: "region", "aria-label": "The tree" }, root),
    note("Thick lines are played. A move's worth is to the player who makes it. Choices with the same letter look alike to him."),
  ];
}
