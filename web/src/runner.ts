// Runs the script whenever it changes, and shows the results as they come.

import type { Result, Status, View } from "../../src/host/results/view.js";
import { Abandoned, type Core } from "./core.ts";
import { byId } from "./dom.ts";
import { Downloads } from "./downloads.ts";
import { linkToReference } from "./manual.ts";
import { stemOf } from "./paths.ts";
import type { Ending, Inputs, News, Problem } from "./protocol.ts";

/** An outdated run gets this long to end, which is cheaper than a new worker. */
const GRACE_MILLISECONDS = 100;
/** After a slow run has been abandoned, the next waits for such a pause in the typing. */
const PAUSE_MILLISECONDS = 250;
/** A run that takes longer says so. */
const NOTICEABLE_MILLISECONDS = 300;
/** Results are shown together at this interval, so a quick run changes the page only once. */
const BATCH_MILLISECONDS = 80;

const RUNNING: Status = { state: "running", words: "Running…" };
const STOPPED: Status = { state: "stopped", words: "Stopped." };

interface Listener {
  onNumber(written: string, number: string): void;
  onProblems(problems: Problem[]): void;
}

export class Runner {
  /** The visitor's own files that the latest run has read. */
  filesRead = new Set<string>();
  /** Whether the latest run has reached the end of the script. */
  isWhole = false;
  /** The paths at which the latest run has looked for a file. */
  #sought = new Set<string>();
  /** The paths that have changed since that run began. It sees them as they were. */
  #changed = new Set<string>();
  /** The keys of the results of the last run that was whole. */
  #goodKeys = new Set<string>();
  #core: Core;
  #view: View;
  #inputs: () => Inputs;
  #listener: Listener;
  #downloads = new Downloads(() => stemOf(this.#inputs().script.path));
  /** The results of the run under way. */
  #results: Result[] = [];
  #isBusy = false;
  /** Whether the script has changed since the work under way began. */
  #isOutdated = false;
  #graceTimer?: number;
  #pauseTimer?: number;
  #batchTimer?: number;

  constructor(core: Core, view: View, inputs: () => Inputs, listener: Listener) {
    this.#core = core;
    this.#view = view;
    this.#inputs = inputs;
    this.#listener = listener;
    byId("run").onclick = () => this.toggle();
  }

  /** Takes the results of another script away. */
  clear(): void {
    this.#results = [];
    this.#view.setResults([], 0);
    this.#view.setNotices("");
  }

  refresh(): void {
    this.#view.results.ariaBusy = "true";
    if (this.#pauseTimer !== undefined) {
      this.#runAfterPause();
    } else if (!this.#isBusy) {
      void this.#run();
    } else if (!this.#isOutdated) {
      this.#isOutdated = true;
      this.#graceTimer = setTimeout(() => this.#core.restart(), GRACE_MILLISECONDS);
    }
  }

  /** Runs the script again if it depends on a file that has come, gone or changed. */
  noteChanges(paths: string[]): void {
    for (const path of paths) this.#changed.add(path);
    if (paths.some((path) => this.#sought.has(path))) this.refresh();
  }

  /** Stops the work under way, or else runs the script. */
  toggle(): void {
    if (!this.#isBusy) return this.refresh();
    this.#isOutdated = false;
    this.#core.restart();
  }

  #runAfterPause(): void {
    clearTimeout(this.#pauseTimer);
    this.#pauseTimer = setTimeout(() => {
      this.#pauseTimer = undefined;
      this.refresh();
    }, PAUSE_MILLISECONDS);
  }

  async #run(): Promise<void> {
    this.#results = [];
    this.isWhole = false;
    for (const paths of [this.filesRead, this.#sought, this.#changed]) paths.clear();
    this.#downloads.begin();
    this.#showSoon();

    this.#isBusy = true;
    const announcer = setTimeout(() => this.#show(RUNNING, ""), NOTICEABLE_MILLISECONDS);
    const outcome = await this.#core
      .ask({ kind: "run" }, this.#inputs(), (news) => this.#receive(news))
      .catch((error: Error) => error);
    clearTimeout(announcer);
    clearTimeout(this.#graceTimer);
    this.#isBusy = false;

    if (!this.#isOutdated) return this.#end(outcome);
    this.#isOutdated = false;
    if (!(outcome instanceof Abandoned)) return this.#run();
    // While the typing goes on, what is shown belongs to no script.
    this.#results = [];
    this.#showResults();
    this.#show(RUNNING, "");
    this.#runAfterPause();
  }

  #receive(news: News): void {
    if (this.#isOutdated) return;
    switch (news.kind) {
      case "result":
        this.#results.push(news);
        return this.#showSoon();
      case "file":
        this.#downloads.addFile(news.path, news.content, this.#results.at(-1)?.key);
        return this.#showSoon();
      case "printed":
        return this.#downloads.setPrinted(news.content);
      case "status":
        return this.#show(news.status, "");
      case "number":
        return this.#listener.onNumber(news.written, news.number);
      case "read":
        if (news.found) this.filesRead.add(news.found);
        for (const path of news.sought) this.#sought.add(path);
        if (news.sought.some((path) => this.#changed.has(path))) this.refresh();
    }
  }

  #end(outcome: Ending | Error): void {
    const isWhole = !(outcome instanceof Error) && outcome.status.state !== "error";
    this.isWhole = isWhole;
    if (isWhole) this.#goodKeys = new Set(this.#results.map(({ key }) => key));
    // What only an earlier failed run has shown would otherwise pile up with each keystroke.
    const hasResults = isWhole || this.#results.length > 0;
    this.#showResults((key) => !hasResults || this.#goodKeys.has(key));
    this.#downloads.end(isWhole, isWhole && outcome.hasVerdicts);
    if (outcome instanceof Error) {
      const isStopped = outcome instanceof Abandoned;
      this.#show(isStopped ? STOPPED : { state: "error", words: outcome.message }, "");
    } else {
      this.#show(outcome.status, outcome.notices);
      this.#listener.onProblems(outcome.problems);
    }
    this.#view.results.ariaBusy = "false";
  }

  #showSoon(): void {
    this.#batchTimer ??= setTimeout(() => this.#showResults(), BATCH_MILLISECONDS);
  }

  /** The earlier results that the run has not reached stay, dimmed, if `stays` says so. */
  #showResults(stays = (_key: string): boolean => true): void {
    clearTimeout(this.#batchTimer);
    this.#batchTimer = undefined;
    const fresh = new Set(this.#results.map(({ key }) => key));
    const stale = [...this.#view.byKey().keys()].filter(
      (key) => !fresh.has(key) && stays(key),
    );
    this.#view.setResults(
      [...this.#results, ...stale.map((key) => ({ key }))],
      fresh.size,
    );
    this.#downloads.equip(this.#view.byKey());
  }

  #show(status: Status, notices: string): void {
    this.#view.setStatus(status);
    this.#view.setNotices(notices);
    linkToReference(this.#view.part(".notices"));
    byId("run").textContent = status.state === "running" ? "Stop" : "Run";
  }
}
