// Keeps the page of `gridlang watch` up to date, by long polling.

import { View } from "../../host/results/view.js";

/**
 * @typedef {object} News
 * @property {number} version
 * @property {string} title
 * @property {[number, string][]} changed The index and the HTML of each new result.
 * @property {number} fresh
 * @property {number} total
 * @property {string} notices
 * @property {import("../../host/results/view.js").Status} status
 */

const RETRY_MILLISECONDS = 500;

const view = new View(/** @type {HTMLElement} */ (document.querySelector("main")));
const heading = /** @type {HTMLElement} */ (document.querySelector("h1"));

/** @param {News} news */
function show(news) {
  if (heading.textContent !== news.title) {
    heading.textContent = news.title;
    document.title = news.title;
  }
  for (const [index, html] of news.changed) view.setResult(index, html);
  view.setNotices(news.notices);
  view.setStatus(news.status);
  view.setExtent(news.fresh, news.total);
}

let version = Number(view.root.dataset.version);
for (;;) {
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
}
