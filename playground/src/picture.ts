// A picture from the engine. As an image, it can run nothing.
import type { PanzoomObject } from "@panzoom/panzoom";
import { button, html } from "../player/elements";

const MOST_ZOOM = 16;
const ARROWS: Record<string, number[]> = { ArrowLeft: [20, 0], ArrowRight: [-20, 0], ArrowUp: [0, 20], ArrowDown: [0, -20] };

export function addressOf(svg: string): string {
  return URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}

/** It fills its panel. Once it is enlarged it can be dragged, or moved with the arrow keys. */
export function pictureOf(svg: string, name: string): HTMLElement[] {
  const src = addressOf(svg), image = html("img", { class: "picture", src, alt: `A picture of ${name}` });
  const frame = html("div", { class: "frame", tabindex: 0, role: "region", "aria-label": "The picture" }, image);
  image.addEventListener("load", () => URL.revokeObjectURL(src));
  let starting: Promise<PanzoomObject> | undefined;
  const use = (action: (zoomer: PanzoomObject) => void): void => {
    starting ??= import("@panzoom/panzoom").then(({ default: Panzoom }) =>
      Panzoom(image, { minScale: 1, maxScale: MOST_ZOOM, step: Math.LN2, contain: "outside", panOnlyWhenZoomed: true }));
    starting.then(action, () => starting = undefined);
  };
  frame.addEventListener("keydown", event => {
    const [x, y] = ARROWS[event.key] ?? [];
    if (x === undefined || y === undefined || !starting) return;
    event.preventDefault();
    use(zoomer => zoomer.pan(x, y, { relative: true }));
  });
  return [html("div", { class: "controls" }, button("Zoom in", () => use(zoomer => zoomer.zoomIn())),
    button("Zoom out", () => use(zoomer => zoomer.zoomOut()))), frame];
}
