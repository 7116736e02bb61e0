// Starts the playground, and gives its links and buttons their meanings.

import { download } from "../../src/host/results/saving.js";
import { compileCore } from "./core.ts";
import { byId, say, someOf } from "./dom.ts";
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
import { Offers } from "./offers.ts";
import { folderOf, isPlain, isScript, nameOf } from "./paths.ts";
import type { Script } from "./protocol.ts";
import { OpenScript } from "./script.ts";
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
  void workbench.script.keep();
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

/** Opens `#script=…`, `#example=…` or `#manual=…`, which may have ended a sentence. */
async function visit(hash: string): Promise<void> {
  const [, kind, value] = /^#(\w+)=(.*?)[.,;:!?)]*$/.exec(hash) ?? [];
  if (kind === "script") openLink(value);
  if (kind === "example") await openExample(value);
  if (kind === "manual") {
    // So that the browser's Back leads to the page before, and not off the site.
    history.pushState({ manual: value }, "");
    await openManual(value);
  }
}

async function visitAddress(): Promise<void> {
  const { hash, pathname, search } = location;
  // A reload must give the script as it is by then, and not the link's again.
  history.replaceState(history.state, "", pathname + search);
  await visit(hash);
}

async function copyLink(): Promise<void> {
  const link = `${location.href.split("#")[0]}#script=${packed(workbench.script)}`;
  const lacking = workbench.filesInUse();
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
    const kept = workbench.script.path;
    if (folder.isStored(kept)) say(`The script is kept as ${kept}.`);
  }
}

async function openAnother(): Promise<void> {
  show((await OpenScript.latest(folder)) ?? new OpenScript(folder, WELCOME));
}

function onClick(event: MouseEvent): void {
  const target = event.target as Element;
  const link = target.closest<HTMLAnchorElement>('a[href^="#"]');
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    void visit(link.hash);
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
    const [module] = await Promise.all([compiled, visitAddress()]);
    workbench.start(module);
  } catch (error) {
    const words = `gridlang did not load (${error}). Check the connection, and reload.`;
    workbench.view.setStatus({ state: "error", words });
  }
}

startLayout();
const started = start();
const offers = new Offers({ folder, workbench, started, openFile, openAndKeep });
new Files(folder, {
  openPath: () => workbench.script.path,
  open: openFile,
  filesInUse: () => workbench.filesInUse(),
  introduce: (path) => offers.introduce(path),
  openAnother,
});
addEventListener("click", onClick);
addEventListener("hashchange", visitAddress);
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
