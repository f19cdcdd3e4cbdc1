// An engine in a worker, as the page sees it. Stopping it ends the worker, and the next call starts another.
import type { Example, Job, News, Result, Sources, Verdict, Word } from "./engine";

export type Call = { method: "run"; job: Job } | { method: "check"; sources: Sources } | { method: "examples" | "words" };
export type Reply = { result: unknown } | News | { failure: keyof typeof FAILURES };

/** What a call is rejected with when it has been stopped. */
export class Stopped extends Error {
  /** What the call had written by then: its output, and its messages. */
  constructor(readonly texts: string[]) {
    super("Stopped.");
  }
}

export const FAILURES = {
  download: "The engine could not be downloaded. Check the connection, and reload the page.",
  z3: "Z3, which proofs need, could not be downloaded, or this browser would not give it 2 GB of shared memory.",
  run: "The engine could not go on, and has probably run out of memory.",
};

export class Remote {
  private worker: Worker | undefined;
  private texts = ["", ""];
  private readonly waiting: { resolve(result: unknown): void; reject(reason: Error): void }[] = [];

  constructor(private readonly tell: (progress: string) => void = () => undefined) {}

  get isBusy(): boolean {
    return this.waiting.length > 0;
  }

  run(job: Job): Promise<Result> {
    return this.call({ method: "run", job });
  }

  check(sources: Sources): Promise<Verdict> {
    return this.call({ method: "check", sources });
  }

  examples(): Promise<Example[]> {
    return this.call({ method: "examples" });
  }

  words(): Promise<Word[]> {
    return this.call({ method: "words" });
  }

  stop(reason: Error = new Stopped(this.texts)): void {
    if (!this.isBusy) return;
    this.worker?.terminate();
    this.worker = undefined;
    this.texts = ["", ""];
    for (const waiter of this.waiting.splice(0)) waiter.reject(reason);
  }

  private call<Answer>(call: Call): Promise<Answer> {
    this.worker ??= this.start();
    this.worker.postMessage(call);
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject }));
  }

  private start(): Worker {
    const worker = new Worker("worker.js", { type: "module" });
    worker.onerror = () => this.stop(new Error(FAILURES.download));
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.worker) return;
      if ("progress" in data) {
        this.tell(data.progress);
      } else if ("text" in data) {
        this.texts[data.stream] += data.text;
      } else if ("failure" in data) {
        this.stop(new Error(FAILURES[data.failure]));
      } else {
        this.texts = ["", ""];
        this.waiting.shift()?.resolve(data.result);
      }
    };
    return worker;
  }
}
