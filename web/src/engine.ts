// Gives each request a worker of its own, so that a crash or a spent heap ends with it.

import type { Scenes } from "../../src/picture/page/scene.js";
import type { Answer, Finding, Guess, Message, Refusal, Request } from "./protocol.ts";

/** The bundle of `worker.ts`, put in by the build. */
declare const WORKER: string;

export type Answered = Answer & { scenes: Scenes; files: File[] };
export type Outcome = Answered | Refusal;
type Job = Omit<Request, "module" | "signal">;

const script = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
const newAddress = () => URL.createObjectURL(new Blob(["."], { type: "text/plain" }));
const control = newAddress();
const compiled = compile();

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let place = 0; place < bytes.length; place++) bytes[place] = letters.charCodeAt(place);
  return bytes;
}

async function compile(): Promise<WebAssembly.Module> {
  const packed = new Blob([fromBase64(document.getElementById("module")?.textContent ?? "")]);
  const unpacked = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

/** What stands for the library's error when the module itself fails. */
function refusal(sentence: string): Refusal {
  const place = { file: null, suggestion: null, settings: [] };
  const error: Finding = { severity: "error", kind: "internal", sentence, clause: "", ...place };
  return { type: "refusal", table: null, error };
}

/** Runs one request at a time. A new one ends the old, whose promise then never settles. */
export class Engine {
  private worker: Worker | null = null;
  private going = "";

  guess(files: File[]): Promise<Guess[] | Refusal> {
    return new Promise((resolve) =>
      this.start({ arguments: null, files, controls: {}, archive: null }, (message) => {
        if (message.type === "guesses") resolve(message.guesses);
        if (message.type === "crash") resolve(refusal(message.message));
      }),
    );
  }

  /** `printed` names the file that takes standard output, if that is the result. */
  run(job: Job, printed: string | null, show: (text: string) => void) {
    const files: File[] = [];
    return new Promise<Outcome>((resolve) =>
      this.start(job, (message) => {
        if (message.type === "progress") show(message.text);
        const name = message.type === "file" ? (message.name ?? printed) : null;
        if (name) files.push(new File([message.bytes], name));
        if (message.type === "crash") resolve(refusal(message.message));
        if (message.type === "refusal") resolve(message);
        if (message.type === "answer") {
          const scenes: Scenes = JSON.parse(new TextDecoder().decode(message.bytes));
          resolve({ ...message, scenes, files });
        }
      }),
    );
  }

  /** Asks for the best plan so far. */
  stop(): void {
    this.worker?.postMessage("stop");
    URL.revokeObjectURL(this.going);
  }

  /** Ends the request with no answer. */
  abandon(): void {
    this.stop();
    this.worker?.terminate();
    this.worker = null;
  }

  private start(job: Job, take: (message: Message) => void): void {
    this.abandon();
    const worker = new Worker(script);
    this.worker = worker;
    this.going = newAddress();
    const receive = (message: Message) => {
      if (this.worker !== worker) return;
      if (message.type !== "progress" && message.type !== "file") this.abandon();
      take(message);
    };
    const fail = (cause: unknown) => {
      const message = `this browser cannot run the page (${cause}); try a recent Firefox, Chrome or Safari`;
      receive({ type: "crash", message, bytes: new Uint8Array() });
    };
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = (event) => fail(event.message);
    const signal: Request["signal"] = [this.going, control];
    compiled
      .then((module) => worker.postMessage({ module, signal, ...job } satisfies Request))
      .catch(fail);
  }
}
