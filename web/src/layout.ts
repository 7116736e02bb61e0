// The divider between the panes, the choice of a pane on a phone, and the menus.

import { byId } from "./dom.ts";

/** Of the width, in percent. */
const [LEAST_SHARE, MOST_SHARE, STEP] = [15, 85, 5];

function setShare(share: number): void {
  const kept = Math.round(Math.min(Math.max(share, LEAST_SHARE), MOST_SHARE));
  byId("panes").style.setProperty("--share", `${kept}%`);
  byId("divider").ariaValueNow = String(kept);
}

function showPanes(choice: string): void {
  document.body.dataset.panes = choice;
  for (const button of byId("pane-choice").querySelectorAll("button")) {
    button.ariaPressed = String(button.value === choice);
  }
}

/** On a phone, the script may have had the whole screen. */
export function revealResults(): void {
  if (document.body.dataset.panes === "script") showPanes("both");
}

function closeMenus(except?: Element | null): void {
  for (const menu of document.querySelectorAll<HTMLDetailsElement>(".menu")) {
    if (menu !== except) menu.open = false;
  }
}

export function startLayout(): void {
  const divider = byId("divider");
  divider.onpointerdown = ({ pointerId }) => divider.setPointerCapture(pointerId);
  divider.onpointermove = ({ pointerId, clientX }) => {
    const { left, width } = byId("panes").getBoundingClientRect();
    if (divider.hasPointerCapture(pointerId)) setShare((100 * (clientX - left)) / width);
  };
  divider.onkeydown = ({ key }) => {
    const step = { ArrowLeft: -STEP, ArrowRight: STEP }[key];
    if (step) setShare(Number(divider.ariaValueNow) + step);
  };

  for (const button of byId("pane-choice").querySelectorAll("button")) {
    button.onclick = () => showPanes(button.value);
  }

  addEventListener("click", (event) => {
    const target = event.target as Element;
    const isDone = target.closest("button:not(.keeps-menu)");
    closeMenus(isDone ? null : target.closest(".menu"));
  });
  addEventListener("keydown", ({ key }) => {
    if (key !== "Escape") return;
    document.activeElement?.closest(".menu")?.querySelector("summary")?.focus();
    closeMenus();
  });
}
