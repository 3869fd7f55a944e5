// Runs one request in the WebAssembly module.

import { Clock } from "./clock.ts";
import type { Message, Request } from "./protocol.ts";

declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

const PROGRESS_MS = 50;

const clock = new Clock();

/** Holds progress back while it comes faster than it could be read. */
class Outbox {
  private held: Message | null = null;
  private lastSent = 0;

  send(message: Message): void {
    if (message.type === "progress") {
      this.held = message;
      this.flush();
    } else {
      postMessage(message, { transfer: [message.bytes.buffer] });
    }
  }

  flush(): void {
    if (!this.held || performance.now() < this.lastSent + PROGRESS_MS) return;
    postMessage(this.held);
    this.held = null;
    this.lastSent = performance.now();
  }
}

/**
 * Two libraries link to wasm-bindgen: one for encryption, which is never called, and one for the
 * date of a workbook, which is then replaced by a fixed one.
 */
function libraryImports(module: WebAssembly.Module): WebAssembly.Imports {
  const imports: WebAssembly.Imports = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    imports[from] ??= {};
    imports[from][name] = () => {
      if (name.startsWith("__wbg_now_")) return Date.now();
      throw new Error(`the page lacks ${name}`);
    };
  }
  return imports;
}

async function answer(request: Request, outbox: Outbox): Promise<void> {
  const { controls, archive } = request;
  const names = request.files.map((file) => file.name);
  const parts = [
    new Blob([JSON.stringify({ arguments: request.arguments, names, controls, archive })]),
    ...request.files,
  ];
  // Addresses arrive as signed numbers.
  const view = (start: number, length: number) =>
    new Uint8Array(
      (exports.memory as WebAssembly.Memory).buffer as ArrayBuffer,
      start >>> 0,
      length >>> 0,
    );
  const worker = {
    now: clock.asImport(request.signal, () => outbox.flush()),
    part_size: (part: number) => parts[part].size,
    read_part(part: number, start: number) {
      try {
        const bytes = new Uint8Array(new FileReaderSync().readAsArrayBuffer(parts[part]));
        view(start, parts[part].size).set(bytes);
        return true;
      } catch {
        return false;
      }
    },
    post(json: number, jsonLength: number, start: number, length: number) {
      const message = JSON.parse(new TextDecoder().decode(view(json, jsonLength)));
      outbox.send({ ...message, bytes: view(start, length).slice() });
    },
  };
  const imports = { ...libraryImports(request.module), worker };
  const { exports } = await WebAssembly.instantiate(request.module, imports);
  await clock.run(exports.answer as () => void);
}

addEventListener("message", ({ data }: MessageEvent<Request | "stop">) => {
  if (data === "stop") {
    clock.isStopped = true;
    return;
  }
  const outbox = new Outbox();
  answer(data, outbox).catch((error: unknown) => {
    // A panic has been reported already, so this is a full heap or a full stack.
    const message = `this file needs more memory than the browser gives a page (${error}); the brushplan command has more`;
    outbox.send({ type: "crash", message, bytes: new Uint8Array() });
  });
});
