// Keeping work in the browser. Opening something saves nothing; the first change to it begins a new draft.
// So no draft is ever overwritten by other work.
import { isSameWork, readWork, type Work } from "./work";

export interface Draft { key: string; savedAt: number; work: Work }

const PREFIX = "countout.v1.draft.";
const THIS_TAB = "countout.v1.tab";

function read(storage: () => Storage, key: string): Draft | undefined {
  try {
    const draft = JSON.parse(storage().getItem(key) ?? "") as Draft, work = readWork(draft.work);
    return work && { ...draft, work };
  } catch {
    return undefined;
  }
}

/** The latest comes first. */
export function listDrafts(): Draft[] {
  try {
    return Object.keys(localStorage).filter(key => key.startsWith(PREFIX))
      .flatMap(key => read(() => localStorage, key) ?? []).sort((a, b) => b.savedAt - a.savedAt);
  } catch {
    return [];
  }
}

export function forgetDraft(draft: Draft): void {
  localStorage.removeItem(draft.key);
}

export class Desk {
  private draft = read(() => sessionStorage, THIS_TAB);

  /** What this tab had before a reload, or else the latest draft. */
  resume(): Work | undefined {
    this.draft ??= listDrafts()[0];
    this.secure();
    return this.draft?.work;
  }

  get current(): Draft | undefined {
    return this.draft;
  }

  /** Sees that the present work is in storage, if it is the user's own. One that another tab has changed is saved
   * apart. One that has been deleted stays so. */
  secure(): "untouched" | "kept" | "lost" {
    const { draft } = this;
    if (!draft?.key) return "untouched";
    if (listDrafts().some(({ work }) => isSameWork(work, draft.work))) return "kept";
    return read(() => localStorage, draft.key) && this.save(draft.work) ? "kept" : "lost";
  }

  open(work: Work, draft?: Draft): void {
    this.keep(draft ?? { key: "", savedAt: 0, work }, false);
  }

  /** For a change that is worth keeping only over a reload. */
  note(work: Work): void {
    this.open(work, this.draft && { ...this.draft, work });
  }

  /** Returns whether the browser allowed it. If another tab has changed the draft, this one begins a new one. */
  save(work: Work): boolean {
    const { key = "", savedAt = 0 } = this.draft ?? {};
    const isOurs = key !== "" && read(() => localStorage, key)?.savedAt === savedAt;
    return this.keep({ key: isOurs ? key : `${PREFIX}${Date.now()}${Math.random()}`, savedAt: Math.max(Date.now(), savedAt + 1), work }, true);
  }

  private keep(draft: Draft, lasts: boolean): boolean {
    this.draft = draft;
    try {
      sessionStorage.setItem(THIS_TAB, JSON.stringify(draft));
    } catch {
      // A reload then opens the latest draft.
    }
    try {
      if (lasts) localStorage.setItem(draft.key, JSON.stringify(draft));
      return true;
    } catch {
      return false;
    }
  }
}
