// Small helpers for the page. None of them reads text as HTML.

export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  return document.getElementById(id) as T;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** Sets what stands between backquotes as code. */
export function withCode(text: string): (Node | string)[] {
  const parts = text.split("`");
  if (parts.length % 2 === 0) return [text];
  return parts.map((part, index) => (index % 2 ? element("code", {}, part) : part));
}

export function download(path: string, content: Blob): void {
  const LONG_ENOUGH_MILLISECONDS = 60_000;
  // Under this type, no browser would show the file as a page of this site.
  const href = URL.createObjectURL(
    content.slice(0, undefined, "application/octet-stream"),
  );
  element("a", { href, download: path.split("/").pop() }).click();
  setTimeout(() => URL.revokeObjectURL(href), LONG_ENOUGH_MILLISECONDS);
}

let messageTimer: number | undefined;

/** Shows a passing message, which a screen reader says too. */
export function say(message: string): void {
  const MILLISECONDS_SHOWN = 8000;
  byId("message").textContent = message;
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => byId("message").replaceChildren(), MILLISECONDS_SHOWN);
}
