// The ways in: dropping, choosing, pasting and the examples.

import { fromBase64 } from "./engine.ts";
import { part } from "./screen.ts";
import { Session } from "./session.ts";

/** The files of the examples by name, in base64, put in by the build. */
declare const EXAMPLES: Record<string, string>;

const session = new Session();

function take(files: FileList | File[] | null | undefined, how?: "pasted"): void {
  if (files?.length) session.take([...files], how);
}

function takeText(text: string | undefined): void {
  if (text?.trim()) take([new File([text], "pasted")], "pasted");
}

const chooser = part("file", HTMLInputElement);
chooser.onchange = () => {
  take(chooser.files);
  chooser.value = "";
};
part("choose", HTMLButtonElement).onclick = () => chooser.click();
part("home", HTMLButtonElement).onclick = () => session.close();

const text = part("text", HTMLTextAreaElement);
part("use-text", HTMLButtonElement).onclick = () => takeText(text.value);
addEventListener("paste", (event) => {
  const { target, clipboardData } = event;
  if (target instanceof HTMLInputElement && target.type === "text") return;
  if (target === text && text.value) return;
  // A spreadsheet offers its cells both as text and as a picture.
  const pasted = clipboardData?.getData("text/plain");
  const files = [...(clipboardData?.files ?? [])].filter(({ type }) => type !== "image/png");
  if (files.length) take(files, "pasted");
  else takeText(pasted);
});

addEventListener("dragover", (event) => {
  event.preventDefault();
  document.body.classList.add("dragging");
});
addEventListener("dragleave", () => document.body.classList.remove("dragging"));
addEventListener("drop", (event) => {
  // The browser would otherwise open the file, and run the scripts of a drawing.
  event.preventDefault();
  document.body.classList.remove("dragging");
  take(event.dataTransfer?.files);
});

for (const button of document.querySelectorAll<HTMLButtonElement>("[data-example]")) {
  const name = button.dataset.example ?? "";
  button.onclick = () => take([new File([fromBase64(EXAMPLES[name])], name)]);
}
