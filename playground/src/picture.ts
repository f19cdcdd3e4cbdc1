// A picture from the engine. As an image, it can run nothing.
import { button, html } from "../player/elements";

const MOST_ZOOM = 16;

export function addressOf(svg: string): string {
  return URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
}

/** It fills its panel, and scrolls when it is enlarged. */
export function pictureOf(svg: string, name: string): HTMLElement[] {
  const src = addressOf(svg), image = html("img", { class: "picture", src, alt: `A picture of ${name}` });
  image.addEventListener("load", () => URL.revokeObjectURL(src));
  let zoom = 1;
  const enlarge = (factor: number): void => {
    zoom = Math.min(MOST_ZOOM, Math.max(1, zoom * factor));
    image.style.setProperty("--zoom", String(zoom));
  };
  return [
    html("div", { class: "controls" }, button("Zoom in", () => enlarge(2)), button("Zoom out", () => enlarge(0.5))),
    html("div", { class: "frame", tabindex: 0, role: "region", "aria-label": "The picture" }, image),
  ];
}
