// Keeps the page of `gridlang watch` up to date, by long polling.

import { View } from "../../host/results/view.js";

/**
 * @typedef {object} News
 * @property {number} version
 * @property {string} title
 * @property {import("../../host/results/view.js").Result[]} results
 * @property {number} fresh
 * @property {string} notices
 * @property {import("../../host/results/view.js").Status} status
 */

const RETRY_MILLISECONDS = 500;
/** The command answers within a second, unless it is suspended. */
const SILENCE_MILLISECONDS = 4000;

const view = new View(/** @type {HTMLElement} */ (document.querySelector("main")));
const heading = /** @type {HTMLElement} */ (document.querySelector("h1"));

/** @param {News} news */
function show(news) {
  if (heading.textContent !== news.title) {
    heading.textContent = news.title;
    document.title = news.title;
  }
  view.setResults(news.results, news.fresh);
  view.setNotices(news.notices);
  view.setStatus(news.status);
}

let version = Number(view.root.dataset.version);
for (;;) {
  const words = "gridlang watch does not answer. If it is suspended, resume it.";
  const alarm = setTimeout(
    () => view.setStatus({ state: "stopped", words }),
    SILENCE_MILLISECONDS,
  );
  try {
    const response = await fetch(`/news?${version}`);
    /** @type {News} */
    const news = await response.json();
    show(news);
    version = news.version;
  } catch {
    view.setStatus({
      state: "stopped",
      words: `${document.title} is no longer watched. Start gridlang watch again.`,
    });
    await new Promise((resume) => setTimeout(resume, RETRY_MILLISECONDS));
  }
  clearTimeout(alarm);
}
