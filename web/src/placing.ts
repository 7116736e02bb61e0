// Finds where added files belong. One that the folder has already is most likely a correction.

import { choose } from "./dom.ts";
import type { Arrival } from "./dropping.ts";
import type { Change } from "./folder.ts";
import { topOf } from "./paths.ts";

export interface Surroundings {
  /** The paths of the visitor's files. */
  paths: string[];
  /** Those that the open script reads. */
  inUse: string[];
  /** The folder of the open script. */
  here: string;
}

/** Asks the visitor wherever there is doubt. It never settles if they give no answer. */
export async function placed(
  arrivals: Arrival[],
  around: Surroundings,
): Promise<Change[]> {
  const added = new Set(arrivals.map(({ path }) => path));
  const homes = homesOfNamesakes(added, around.paths);
  const homesInUse = homesOfNamesakes(added, around.inUse);

  const chosen = new Map<string, string>();
  for (const { path, isLoose } of arrivals) {
    const top = topOf(path);
    if (chosen.has(top)) continue;
    const known = [...(homes.get(top) ?? [""])];
    const near = [around.here, ""].filter((home) => known.includes(home)).slice(0, 1);
    const likeliest = [...(homesInUse.get(top) ?? (near.length > 0 ? near : known))];

    // A folder says where it belongs, so it goes inside another only if the visitor agrees.
    const isClear = likeliest.length === 1 && (isLoose || likeliest[0] === "");
    chosen.set(top, isClear ? likeliest[0] : await askForHome(top, likeliest, known));
  }
  return arrivals.map(({ path, bytes }) => ({
    path: chosen.get(topOf(path)) + path,
    bytes,
  }));
}

/** For each added file or folder, the folders in which one of the `paths` is its namesake. */
function homesOfNamesakes(added: Set<string>, paths: string[]): Map<string, Set<string>> {
  const homes = new Map<string, Set<string>>();
  for (const path of paths) {
    // A file that is itself added again has no other correction.
    const starts = added.has(path) ? [] : [...path.matchAll(/\//g)];
    for (const start of [0, ...starts.map(({ index }) => index + 1)]) {
      const rest = path.slice(start);
      if (!added.has(rest)) continue;
      const found = homes.get(topOf(rest)) ?? new Set();
      homes.set(topOf(rest), found.add(path.slice(0, start)));
    }
  }
  return homes;
}

function askForHome(top: string, likeliest: string[], known: string[]): Promise<string> {
  const label = (home: string): string =>
    known.includes(home) ? `Replace ${home}${top}` : "Add it as new";
  const homes = [...new Set([...likeliest, ""])];
  return choose(`Where does ${top} belong?`, homes, label);
}
