// Starts the playground, and gives its links and buttons their meanings.

import { compileCore } from "./core.ts";
import { byId, download, say } from "./dom.ts";
import { discard, drafts, lastDraft, newDraft } from "./drafts.ts";
import { goToLine } from "./editor.ts";
import { Files } from "./files.ts";
import { packed, unpacked } from "./link.ts";
import { hideManual, isManualInTheWay, showManual } from "./manual.ts";
import type { Script } from "./protocol.ts";
import welcome from "./welcome.grid";
import { Workbench } from "./workbench.ts";

const WELCOME: Script = { name: "welcome.grid", folder: "", text: welcome };

const files = new Files(() => workbench.refresh(), openDropped);
const workbench: Workbench = new Workbench(files.all, lastDraft() ?? newDraft(WELCOME));

function open(script: Script): void {
  workbench.open(newDraft(script));
  if (isManualInTheWay()) hideManual();
}

function openFile(path: string, text: string): void {
  const split = path.lastIndexOf("/") + 1;
  open({ name: path.slice(split), folder: path.slice(0, split), text });
}

async function openDropped(path: string): Promise<void> {
  await started;
  const text = await workbench.assistant.decode(path);
  if (text !== null) openFile(path, text);
  else say(`${path} is not a script. Save it as plain text in UTF-8, and add it again.`);
}

async function openExample(path: string): Promise<void> {
  const asked = EXAMPLE_FILES.includes(path) ? fetch(`${path}?${BUILD}`) : undefined;
  const response = await asked?.catch(() => undefined);
  if (response?.ok) openFile(path, await response.text());
  else say("That example did not load.");
}

function openLink(code: string): void {
  try {
    open(unpacked(code));
  } catch {
    say("This link is damaged, or was cut short. Ask for it again.");
  }
}

/** Follows `#script=…`, `#example=…` or `#manual=…`. */
async function follow(hash: string): Promise<void> {
  const [, kind, value] = /^#(\w+)=(.*)/.exec(hash) ?? [];
  if (kind === "script") openLink(value);
  if (kind === "example") await openExample(value);
  if (kind === "manual") {
    // So that the browser's Back leads to the page before, and not off the site.
    history.pushState({ manual: value }, "");
    await showManual(value);
  }
}

async function followAddress(): Promise<void> {
  const { hash, pathname, search } = location;
  // A reload must give the script as it is by then, and not the link's again.
  history.replaceState(history.state, "", pathname + search);
  await follow(hash);
}

async function copyLink(): Promise<void> {
  const link = `${location.href.split("#")[0]}#script=${packed(workbench.draft)}`;
  try {
    await navigator.clipboard.writeText(link);
    const caveat = files.all.size > 0 ? ", but not the files that you added" : "";
    say(`The link is copied. It carries the script${caveat}.`);
  } catch {
    prompt("Copy this link:", link);
  }
}

function discardDraft(): void {
  if (!confirm(`Discard ${workbench.draft.name} for good?`)) return;
  discard(workbench.draft);
  workbench.open(drafts()[0] ?? newDraft(WELCOME));
  workbench.editor.focus();
}

function onClick(event: MouseEvent): void {
  const target = event.target as Element;
  const link = target.closest<HTMLAnchorElement>('a[href^="#"]');
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    void follow(link.hash);
  }

  const example = target.closest(".try")?.previousElementSibling;
  if (example) open({ name: "example.grid", folder: "", text: example.textContent });

  const place = target.closest<HTMLElement>(".place [data-line]")?.dataset;
  if (place?.file === workbench.draft.name)
    goToLine(workbench.editor, Number(place.line));
}

async function start(): Promise<void> {
  try {
    const [module] = await Promise.all([compileCore(), files.restore(), followAddress()]);
    workbench.start(module);
  } catch (error) {
    const words = `gridlang did not load (${error}). Check the connection, and reload.`;
    workbench.view.setStatus({ state: "error", words });
  }
}

addEventListener("click", onClick);
addEventListener("hashchange", followAddress);
addEventListener("popstate", ({ state }) =>
  state?.manual ? showManual(state.manual) : hideManual(),
);
byId("new").onclick = () => {
  open({ name: "my.grid", folder: "", text: "" });
  workbench.editor.focus();
};
byId("drafts").onchange = () => {
  const chosen = drafts().find(
    ({ id }) => id === byId<HTMLSelectElement>("drafts").value,
  );
  if (chosen) workbench.open(chosen);
};
byId("discard").onclick = discardDraft;
byId("save").onclick = () =>
  download(workbench.draft.name, new Blob([workbench.draft.text]));
byId("copy-link").onclick = copyLink;
byId("tidy").onclick = () => workbench.assistant.tidy();
byId("close-manual").onclick = hideManual;
byId("manual").onkeydown = ({ key }) => {
  if (key === "Escape") hideManual();
};

const started = start();
