// Finds where added files belong. One that the folder has already is most likely a correction.
//
// An *item* is a file or a folder as it was dropped. Its *home* is the folder that it goes into.

import { choose, someOf } from "./dom.ts";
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

const TOP = "";

/** Asks the visitor wherever there is doubt. It never settles if they give no answer. */
export async function placed(
  arrivals: Arrival[],
  around: Surroundings,
): Promise<Change[]> {
  const added = new Set(arrivals.map(({ path }) => path));
  const withNamesakes = homesWithNamesakes(added, around.paths);
  const withNamesakesInUse = homesWithNamesakes(added, around.inUse);
  const likeliestHomes = (item: string): string[] => {
    const all = withNamesakes.get(item) ?? new Set([TOP]);
    const nearest = [around.here, TOP].find((home) => all.has(home));
    return [
      ...(withNamesakesInUse.get(item) ?? (nearest === undefined ? all : [nearest])),
    ];
  };

  const homeOf = new Map<string, string>();
  const doubts = new Map<string, { homes: string[]; items: Set<string> }>();
  for (const { path, isLoose } of arrivals) {
    const item = topOf(path);
    const homes = likeliestHomes(item);
    // A folder says where it belongs, so it goes inside another only if the visitor agrees.
    if (homes.length === 1 && (isLoose || homes[0] === TOP)) {
      homeOf.set(item, homes[0]);
    } else {
      // Items that have the same choice share one question.
      const items = doubts.get(homes.join("\n"))?.items ?? new Set();
      doubts.set(homes.join("\n"), { homes, items: items.add(item) });
    }
  }
  for (const { homes, items } of doubts.values()) {
    const home = await askForHome([...items], homes);
    for (const item of items) homeOf.set(item, home);
  }
  return arrivals.map(({ path, bytes }) => ({
    path: homeOf.get(topOf(path)) + path,
    bytes,
  }));
}

/** For each item, the homes in which it would replace one of the `paths`. */
function homesWithNamesakes(
  added: Set<string>,
  paths: string[],
): Map<string, Set<string>> {
  const homes = new Map<string, Set<string>>();
  for (const path of paths) {
    // Where both "a.txt" and "p/a.txt" are added, only the second is meant for "p/a.txt".
    const slashes = added.has(path) ? [] : [...path.matchAll(/\//g)];
    for (const start of [0, ...slashes.map(({ index }) => index + 1)]) {
      const [home, rest] = [path.slice(0, start), path.slice(start)];
      if (!added.has(rest)) continue;
      const item = topOf(rest);
      homes.set(item, (homes.get(item) ?? new Set<string>()).add(home));
    }
  }
  return homes;
}

function askForHome(items: string[], homes: string[]): Promise<string> {
  const label = (home: string): string => {
    if (home === TOP) return "Put at the top";
    return `Replace in ${home}`;
  };
  const question = `Nothing is added until you choose a place for ${someOf(items)}.`;
  return choose(question, [...new Set([...homes, TOP])], label);
}
