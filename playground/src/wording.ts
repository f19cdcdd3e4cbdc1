// The engine's messages speak of a command line. These are the same in the page's terms.

/** The boxes that stand for flags. No other flag can be given here. */
const BOXES = /--(show|where)\b/g;

export function forThePage(messages: string): string {
  return messages
    .replace(/^<--(show|where)>:\d+:\d+: /gm, "In the $1 box: ")
    .replace(/^<binding>:\d+:\d+: /gm, "In a param's box, or the with box: ")
    .replace(/^countout: /gm, "")
    .replace(/^(help|note): .*/gm, line => /--[a-z]/.test(line.replace(BOXES, "")) ? "\0" : line)
    .replace(/\0\n?/g, "")
    .replace(BOXES, "the $1 box")
    .replace(/,? (?:and )?[^,;\n]* with --all\b|(, which|;) --all lists( them)?/g, "");
}
