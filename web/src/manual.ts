// The manual beside the script. site/manual.js makes its pages from docs/.

import { byId, element, say } from "./dom.ts";
import type { Range } from "./protocol.ts";

type Highlighter = (text: string) => Promise<[Range, string][]>;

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
export async function showManual(place: string, highlights: Highlighter): Promise<void> {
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
  if (page === "tutorial" && !anchor && !scrolled.has(page)) {
    byId("page").querySelector(".try")?.scrollIntoView({ block: "nearest" });
  }
  void colour(highlights);
}

/** One script at a time, so that the editor's own questions get their turns. */
async function colour(highlights: Highlighter): Promise<void> {
  for (const code of byId("page").querySelectorAll("code.language-grid")) {
    const text = code.textContent;
    const parts: (Node | string)[] = [];
    let done = 0;
    for (const [[from, to], name] of await highlights(text)) {
      parts.push(
        text.slice(done, from),
        element("span", { className: `is-${name}` }, text.slice(from, to)),
      );
      done = to;
    }
    if (!code.isConnected) return;
    code.replaceChildren(...parts, text.slice(done));
  }
}

/** A name for the script above a “Try it”, from the heading above that. */
export function nameFor(button: Element): string {
  let above = button.previousElementSibling;
  while (above && !above.id.startsWith("heading-")) above = above.previousElementSibling;
  return `${above?.id.slice("heading-".length) || "example"}.grid`;
}

/** Shows the examples by their pictures. */
export async function showExamples(): Promise<void> {
  const html = await fetchPage("examples");
  if (html === undefined) return say("The examples did not load.");
  byId("example-list").innerHTML = html;
  byId<HTMLDialogElement>("examples").showModal();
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
