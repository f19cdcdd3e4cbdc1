// The Chromium that is on the path, or that CHROMIUM names; or with FIREFOX, the Firefox that it names.
import { execSync } from "node:child_process";
import { chromium, firefox } from "playwright-core";

export const browser = await (process.env.FIREFOX ? firefox.launch({ channel: "moz-firefox", executablePath: process.env.FIREFOX }) : chromium.launch({
  executablePath: process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim(),
  args: ["--disable-gpu", "--disable-quic"],
}));
