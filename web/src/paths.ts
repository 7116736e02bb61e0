// The paths of files. A folder is empty or ends in a slash.

export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

/** The path's first folder, with its slash, or else the file itself. */
export function topOf(path: string): string {
  return path.replace(/\/.*/, "/");
}

/** The name, without its extension. */
export function stemOf(path: string): string {
  return nameOf(path).replace(/\.[^.]*$/, "");
}

export function isScript(path: string): boolean {
  return /\.grid$/i.test(path);
}

/** Whether each part is a name, so that the path means the same on any system. */
export function isPlain(path: string): boolean {
  return path.split("/").every((part) => /^[^.\\\p{Cc}][^\\\p{Cc}]*$/u.test(part));
}

/** `path` has a `..` only at its start. */
export function joined(folder: string, path: string): string {
  const parent = folder.replace(/[^/]+\/$/, "");
  const leadsUp = path.startsWith("../") && parent !== folder;
  return leadsUp ? joined(parent, path.slice("../".length)) : folder + path;
}

/** How a script in the folder names the file. */
export function seenFrom(folder: string, path: string): string {
  if (path.startsWith(folder)) return path.slice(folder.length);
  return `../${seenFrom(folderOf(folder.slice(0, -1)), path)}`;
}

/** The path itself, and then "name 2.grid", "name 3.grid" and so on. */
export function* alternatives(path: string): Generator<string, never> {
  yield path;
  const extension = nameOf(path).slice(stemOf(path).length);
  const start = folderOf(path) + stemOf(path);
  for (let number = 2; ; number++) yield `${start} ${number}${extension}`;
}
