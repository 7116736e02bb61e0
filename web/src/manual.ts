// The manual beside the script. site/manual.js makes its pages from docs/.

import { byId, element, say } from "./dom.ts";

let opener: Element | null = null;
/** Where the reader was when they left each page. */
const scrolled = new Map<string, number>();
let shownPage = "";

/** A hint that names `gridlang doc` gets a link instead, as the page has no terminal. */
export function linkToReference(hints: Element): void {
  for (const code of hints.querySelectorAll("code")) {
    const [found, topic = ""] = /^gridlang doc(?: (\w+))?$/.exec(code.textContent) ?? [];
    const href = `#manual=reference/${topic}`;
    if (found) code.replaceWith(element("a", { href }, "the reference"));
  }
}

/** `place` is a page's name, and perhaps a slash and a heading's anchor. */
export async function showManual(place: string): Promise<void> {
  const [page, anchor] = place.split("/");
  const html = await fetchPage(page);
  if (html === undefined) return say("That page of the manual did not load.");

  if (byId("manual").hidden) opener = document.activeElement;
  else scrolled.set(shownPage, byId("page").scrollTop);
  shownPage = page;
  byId("manual").hidden = false;
  byId("page").innerHTML = html;

  const headings = [...byId("page").querySelectorAll<HTMLElement>("h1, h2, h3")];
  const options = headings.map(({ id, textContent }) =>
    element("option", { value: id }, textContent ?? ""),
  );
  const contents = byId<HTMLSelectElement>("contents");
  contents.replaceChildren(...options);
  contents.onchange = () => byId(contents.value).scrollIntoView();

  const heading = headings.find(({ id }) => id === `heading-${anchor}`) ?? headings[0];
  contents.value = heading.id;
  heading.tabIndex = -1;
  heading.focus();
  if (anchor) heading.scrollIntoView();
  else byId("page").scrollTop = scrolled.get(page) ?? 0;
}

export function hideManual(): void {
  if (byId("manual").hidden) return;
  scrolled.set(shownPage, byId("page").scrollTop);
  byId("manual").hidden = true;
  if (opener instanceof HTMLElement) opener.focus();
}

/** Whether the manual hides the script, as it does on a narrow screen. */
export function isManualInTheWay(): boolean {
  return getComputedStyle(byId("manual")).position === "fixed";
}

async function fetchPage(page: string): Promise<string | undefined> {
  // The name may come from a link, and the page is shown as HTML.
  if (!MANUAL_PAGES.includes(page)) return undefined;
  const response = await fetch(`manual/${page}.html?${BUILD}`).catch(() => undefined);
  return response?.ok ? response.text() : undefined;
}
