// Starts the playground, and gives its links and buttons their meanings.

import { undo } from "@codemirror/commands";
import { download } from "../../src/host/results/saving.js";
import { compileCore } from "./core.ts";
import { type Offer, byId, say, someOf } from "./dom.ts";
import { goToLine } from "./editor.ts";
import { Files } from "./files.ts";
import { Folder } from "./folder.ts";
import { revealResults, startLayout } from "./layout.ts";
import { packed, unpacked } from "./link.ts";
import {
  hideManual,
  isManualInTheWay,
  nameFor,
  showExamples,
  showManual,
} from "./manual.ts";
import { migrate } from "./migration.ts";
import { folderOf, isPlain, isScript, nameOf, seenFrom } from "./paths.ts";
import type { Script } from "./protocol.ts";
import { OpenScript } from "./script.ts";
import * as starters from "./starters.ts";
import welcome from "./welcome.grid";
import { Workbench } from "./workbench.ts";

const WELCOME: Script = { path: "welcome.grid", text: welcome };

const compiled = compileCore();
const folder = new Folder();
await folder.load();
await migrate(folder).catch(() =>
  say("Some files that you had stored could not be read."),
);
const first = (await OpenScript.last(folder)) ?? new OpenScript(folder, WELCOME);
const workbench = new Workbench(folder, first);

function show(script: OpenScript): void {
  workbench.open(script);
  byId<HTMLDialogElement>("examples").close();
  if (isManualInTheWay()) hideManual();
}

/** The script gets a file once it is changed. */
function open(script: Script): void {
  show(new OpenScript(folder, script));
}

/** The script gets a file at once, as the visitor could not easily find it again. */
function openAndKeep(script: Script): void {
  open(script);
  revealResults();
  void workbench.script.save();
}

async function openFile(path: string): Promise<void> {
  const script = await OpenScript.of(folder, path);
  if (script) show(script);
  else say(`${path} is not a script. Save it as plain text in UTF-8, and add it again.`);
}

async function openExample(path: string): Promise<void> {
  const asked = EXAMPLE_FILES.includes(path) ? fetch(`${path}?${BUILD}`) : undefined;
  const response = await asked?.catch(() => undefined);
  if (response?.ok) open({ path, text: await response.text() });
  else say("That example did not load.");
}

function openLink(code: string): void {
  try {
    openAndKeep(unpacked(code));
  } catch {
    say("This link is damaged, or was cut short. Ask for it again.");
  }
}

function openManual(place: string): Promise<void> {
  byId<HTMLDialogElement>("examples").close();
  return showManual(place, async (text) => {
    await started;
    return workbench.assistant.highlights(text);
  });
}

/** Follows `#script=…`, `#example=…` or `#manual=…`, which may have ended a sentence. */
async function follow(hash: string): Promise<void> {
  const [, kind, value] = /^#(\w+)=(.*?)[.,;:!?)]*$/.exec(hash) ?? [];
  if (kind === "script") openLink(value);
  if (kind === "example") await openExample(value);
  if (kind === "manual") {
    // So that the browser's Back leads to the page before, and not off the site.
    history.pushState({ manual: value }, "");
    await openManual(value);
  }
}

async function followAddress(): Promise<void> {
  const { hash, pathname, search } = location;
  // A reload must give the script as it is by then, and not the link's again.
  history.replaceState(history.state, "", pathname + search);
  await follow(hash);
}

async function copyLink(): Promise<void> {
  const link = `${location.href.split("#")[0]}#script=${packed(workbench.script)}`;
  const lacking = [...(workbench.runner?.filesRead ?? [])];
  const caveat =
    lacking.length > 0
      ? ` It does not carry ${someOf(lacking)}, which the receiver will need too.`
      : "";
  try {
    await navigator.clipboard.writeText(link);
    say(`The link to this script is copied.${caveat}`);
  } catch {
    prompt(`Copy this link.${caveat}`, link);
  }
}

async function rename(): Promise<void> {
  const field = byId<HTMLInputElement>("name");
  const old = workbench.script.path;
  const typed = field.value.trim().normalize();
  const path = folderOf(old) + (isScript(typed) ? typed : `${typed}.grid`);
  field.value = nameOf(old);
  if (path === old) return;
  if (!isPlain(path) || typed.includes("/")) {
    say("A name cannot be empty, start with a point, or have a slash in it.");
  } else if (folder.files.has(path) || EXAMPLE_FILES.includes(path)) {
    say(`${nameOf(path)} exists already. Choose another name.`);
  } else {
    await workbench.script.rename(path);
    say(`The script is kept as ${workbench.script.path}.`);
  }
}

function introduce(path: string): [string, Offer[]] {
  const here = folderOf(workbench.script.path);
  const isHidden = folder.files.has(here + path) || EXAMPLE_FILES.includes(here + path);
  // A file at the top is found by its name, unless one of that name lies beside the script.
  const file = starters.quoted(
    folderOf(path) === "" && !isHidden ? path : seenFrom(here, path),
  );
  const advice = (code: string): string => `To use this file here, write ${code}.`;

  if (isScript(path)) {
    return [advice(`use ${file}`), [{ label: "Open it", action: () => openFile(path) }]];
  }
  if (starters.PHOTOGRAPH.test(path)) {
    const action = (): void => openAndKeep(starters.readingOf(path));
    return [advice(`scan(${file})`), [{ label: "Read its picture", action }]];
  }
  if (starters.SPREADSHEET.test(path)) {
    const action = async (): Promise<void> => {
      await started;
      const { core } = workbench.assistant;
      if (core) openAndKeep(await starters.catalogueOf(path, core, folder.blobs));
    };
    return [advice(`table(read(${file}))`), [{ label: "Make a catalogue", action }]];
  }
  return [advice(`read(${file})`), []];
}

function onPaste(event: ClipboardEvent): void {
  const line = starters.asArchiveLine(event.clipboardData?.getData("text/plain") ?? "");
  if (!line) return;
  const { editor, script } = workbench;
  const before = editor.state.doc;
  // By then the editor has taken the text, if it was pasted there.
  setTimeout(() => {
    const after = editor.state.doc;
    const action = (): void => {
      if (script === workbench.script && editor.state.doc === after && after !== before)
        undo(editor);
      openAndKeep(starters.pictureOf(line));
    };
    say("That is a line from the archive.", { label: "Show its picture", action });
  });
}

async function onRemoved(paths: string[]): Promise<() => void> {
  const { path } = workbench.script;
  if (!paths.includes(path)) return () => {};
  show((await OpenScript.latest(folder)) ?? new OpenScript(folder, WELCOME));
  return () => void openFile(path);
}

function onClick(event: MouseEvent): void {
  const target = event.target as Element;
  const link = target.closest<HTMLAnchorElement>('a[href^="#"]');
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    void follow(link.hash);
  }

  const trial = target.closest(".try");
  if (trial) {
    open({ path: nameFor(trial), text: trial.previousElementSibling?.textContent ?? "" });
    revealResults();
  }

  const place = target.closest<HTMLElement>(".place [data-line]")?.dataset;
  if (place?.file === nameOf(workbench.script.path))
    goToLine(workbench.editor, Number(place.line));
}

async function start(): Promise<void> {
  try {
    const [module] = await Promise.all([compiled, followAddress()]);
    workbench.start(module);
  } catch (error) {
    const words = `gridlang did not load (${error}). Check the connection, and reload.`;
    workbench.view.setStatus({ state: "error", words });
  }
}

startLayout();
new Files(folder, {
  openPath: () => workbench.script.path,
  open: openFile,
  introduce,
  onRemoved,
});
addEventListener("click", onClick);
addEventListener("paste", onPaste, true);
addEventListener("hashchange", followAddress);
addEventListener("popstate", ({ state }) =>
  state?.manual ? openManual(state.manual) : hideManual(),
);
byId("new").onclick = () => {
  open({ path: "untitled.grid", text: "" });
  workbench.editor.focus();
};
byId("name").onchange = rename;
byId("show-examples").onclick = showExamples;
byId("save").onclick = () =>
  download(workbench.script.path, new Blob([workbench.script.text]));
byId("copy-link").onclick = copyLink;
byId("tidy").onclick = () => workbench.assistant.tidy();
byId("close-manual").onclick = hideManual;
byId("manual").onkeydown = ({ key }) => {
  if (key === "Escape") hideManual();
};

const started = start();
