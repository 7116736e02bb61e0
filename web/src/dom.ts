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

/** A user's own text, between double quotes, or else code between backquotes. */
const QUOTED_OR_CODE = /(["“”](?:\\.|[^"“”])*["“”]?|`[^`]*`)/;

/** Sets what stands between backquotes as code. A user's own text keeps its backquotes. */
export function withCode(text: string): (Node | string)[] {
  return text.split(QUOTED_OR_CODE).map((part, index) => {
    const isCode = index % 2 === 1 && part.startsWith("`");
    return isCode ? element("code", {}, part.slice(1, -1)) : part;
  });
}

/** A button beside a message. */
export interface Offer {
  label: string;
  action(): unknown;
}

let messageTimer: number | undefined;

/** Shows a message, which a screen reader says too. One with an offer stays until it is closed. */
export function say(message: string, ...offers: Offer[]): void {
  const MILLISECONDS_SHOWN = 8000;
  const close = (): void => byId("message").replaceChildren();
  const button = ({ label, action }: Offer): HTMLElement =>
    element("button", { onclick: () => (close(), action()) }, label);
  const closer = element(
    "button",
    { onclick: close, ariaLabel: "Close the message" },
    "×",
  );
  byId("message").replaceChildren(
    element("span", {}, message),
    ...offers.map(button),
    closer,
  );

  clearTimeout(messageTimer);
  if (offers.length === 0) messageTimer = setTimeout(close, MILLISECONDS_SHOWN);
}

/** Puts a question, with a button for each answer. It never settles if none is pressed. */
export function choose<T>(
  question: string,
  answers: T[],
  label: (answer: T) => string,
): Promise<T> {
  return new Promise((settle) => {
    const offer = (answer: T): Offer => ({
      label: label(answer),
      action: () => settle(answer),
    });
    say(question, ...answers.map(offer));
  });
}

/** Such as "a, b and 3 more". */
export function someOf(names: string[]): string {
  const MOST_NAMED = 6;
  const rest = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  return new Intl.ListFormat("en-GB").format([...names.slice(0, MOST_NAMED), ...rest]);
}
