// Takes in files that are dropped on the page or chosen, and unpacks a ZIP.

import { byId, say } from "./dom.ts";
import type { Bytes } from "./folder.ts";
import { isPlain } from "./paths.ts";
import { ZipFault, unzipped } from "./zip.ts";

type Found = [path: string, content: Blob];

export interface Arrival {
  path: string;
  bytes: Bytes;
  /** Whether it came by itself, and so says nothing of where it belongs. */
  isLoose: boolean;
}

export function listenForFiles(add: (arrivals: Arrival[]) => Promise<void>): void {
  for (const id of ["add-files", "add-folder"]) {
    const chooser = byId<HTMLInputElement>(`${id}-chooser`);
    byId(id).onclick = () => chooser.click();
    chooser.onchange = async () => {
      const chosen = [...(chooser.files ?? [])];
      const arrivals = await read(
        chosen.map((it) => [it.webkitRelativePath || it.name, it]),
      );
      chooser.value = "";
      await add(arrivals);
    };
  }

  const takeOver = (event: DragEvent): boolean => {
    if (!event.dataTransfer?.types.includes("Files")) return false;
    event.preventDefault();
    event.stopPropagation();
    return true;
  };
  const drop = async (event: DragEvent): Promise<void> => {
    if (!takeOver(event)) return;
    const items = [...(event.dataTransfer?.items ?? [])];
    const found = await Promise.all(items.map(filesOfItem)).catch(() => undefined);
    if (found) await add(await read(found.flat()));
    else say("That folder could not be read, so nothing was added.");
  };
  // Before the editor gets them, which would paste a file's text into the script.
  addEventListener("dragover", takeOver, true);
  addEventListener("drop", drop, true);
}

/** Hidden files are left out. If any other cannot be read, none is added. */
async function read(found: Found[]): Promise<Arrival[]> {
  const arrivals: Arrival[] = [];
  for (const [path, file] of found.filter(([path]) => isPlain(path))) {
    const isLoose = !path.includes("/");
    const isZip = isLoose && /\.zip$/i.test(path);
    try {
      const bytes = new Uint8Array(await file.arrayBuffer());
      for (const [inner, content] of isZip ? unzipped(bytes) : [[path, bytes] as const]) {
        // In a ZIP, some programs write backslashes, and others start each path with "./".
        const own = inner
          .replaceAll("\\", "/")
          .replace(/^\.?\//, "")
          .normalize();
        if (isPlain(own))
          arrivals.push({ path: own, bytes: content, isLoose: isLoose && !isZip });
      }
    } catch (error) {
      const cause = error instanceof ZipFault ? ` ${error.message}` : "";
      say(`${path} could not be read, so nothing was added.${cause}`);
      return [];
    }
  }
  if (arrivals.length === 0 && found.length > 0)
    say("Nothing was added: files whose names start with a point are left out.");
  return arrivals;
}

async function filesOfItem(item: DataTransferItem): Promise<Found[]> {
  const entry = item.webkitGetAsEntry();
  if (entry?.isDirectory) return filesUnder(entry);
  const file = item.getAsFile();
  return file ? [[file.name, file]] : [];
}

async function filesUnder(entry: FileSystemEntry): Promise<Found[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((done, fail) =>
      (entry as FileSystemFileEntry).file(done, fail),
    );
    return [[entry.fullPath.slice(1), file]];
  }

  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Found[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((done, fail) =>
      reader.readEntries(done, fail),
    );
    if (batch.length === 0) return found;
    for (const inner of batch) found.push(...(await filesUnder(inner)));
  }
}
