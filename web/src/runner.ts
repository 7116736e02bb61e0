// Runs the script whenever it changes, and shows the results as they come.

import type { Status, View } from "../../src/host/results/view.js";
import { Abandoned, type Core } from "./core.ts";
import { byId, download } from "./dom.ts";
import { Downloads } from "./downloads.ts";
import { linkToReference } from "./manual.ts";
import type { Ending, Inputs, News, Question } from "./protocol.ts";

/** An outdated run gets this long to end, which is cheaper than a new worker. */
const GRACE_MILLISECONDS = 100;
/** After a slow run has been abandoned, the next waits for such a pause in the typing. */
const PAUSE_MILLISECONDS = 250;
/** A run that takes longer says so. */
const NOTICEABLE_MILLISECONDS = 300;

const RUNNING: Status = { state: "running", words: "Running…" };
const STOPPED: Status = { state: "stopped", words: "Stopped." };

export class Runner {
  #core: Core;
  #view: View;
  #inputs: () => Inputs;
  #onEnding: (ending: Ending) => void;
  #downloads = new Downloads(() => this.#stem());
  #isBusy = false;
  /** Whether the script has changed since the work under way began. */
  #isOutdated = false;
  #graceTimer?: number;
  #pauseTimer?: number;

  constructor(
    core: Core,
    view: View,
    inputs: () => Inputs,
    onEnding: (ending: Ending) => void,
  ) {
    this.#core = core;
    this.#view = view;
    this.#inputs = inputs;
    this.#onEnding = onEnding;
    byId("run").onclick = () => this.toggle();
    byId("report-html").onclick = () => this.#report("html");
    byId("report-pdf").onclick = () => this.#report("pdf");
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

  /** Stops the work under way, or else runs the script. */
  toggle(): void {
    if (!this.#isBusy) return this.refresh();
    this.#isOutdated = false;
    this.#core.restart();
  }

  #stem(): string {
    return this.#inputs().script.name.replace(/\.grid$/, "");
  }

  #runAfterPause(): void {
    clearTimeout(this.#pauseTimer);
    this.#pauseTimer = setTimeout(() => {
      this.#pauseTimer = undefined;
      this.refresh();
    }, PAUSE_MILLISECONDS);
  }

  async #run(): Promise<void> {
    let fresh = 0;
    this.#view.setExtent(0);
    this.#downloads.begin();
    const ending = await this.#work({ kind: "run" }, (news) => {
      if (news.kind === "result") {
        this.#downloads.noteResult(this.#view.setResult(news.index, news.html));
        fresh = news.index + 1;
      }
      if (news.kind === "file") this.#downloads.addFile(news.path, news.content);
      if (news.kind === "printed") this.#downloads.setPrinted(news.content);
    });
    if (ending === "outdated") return;

    const isGood = ending !== "unfinished" && ending.status.state !== "error";
    this.#downloads.end(isGood && ending.hasVerdicts);
    if (isGood) this.#view.setExtent(fresh, fresh);
    if (ending !== "unfinished") this.#onEnding(ending);
  }

  /** A report has remarks and no emits, so it takes a run of its own. */
  async #report(extension: string): Promise<void> {
    if (this.#isBusy) return;
    const path = `${this.#stem()}-report.${extension}`;
    await this.#work({ kind: "report", path }, (news) => {
      if (news.kind === "file") download(news.path, news.content);
    });
  }

  /** Shows how the work stands and how it ends. If it is outdated, starts the next run. */
  async #work(
    question: Extract<Question, { kind: "run" | "report" }>,
    onNews: (news: News) => void,
  ): Promise<Ending | "unfinished" | "outdated"> {
    this.#isBusy = true;
    const announcer = setTimeout(() => this.#show(RUNNING, ""), NOTICEABLE_MILLISECONDS);
    const outcome = await this.#core
      .ask(question, this.#inputs(), (news) => {
        if (this.#isOutdated) return;
        if (news.kind === "status") this.#show(news.status, "");
        else onNews(news);
      })
      .catch((error: Error) => error);
    clearTimeout(announcer);
    clearTimeout(this.#graceTimer);
    this.#isBusy = false;

    if (this.#isOutdated) {
      this.#isOutdated = false;
      if (outcome instanceof Abandoned) this.#runAfterPause();
      else void this.#run();
      return "outdated";
    }

    this.#view.results.ariaBusy = "false";
    if (outcome instanceof Error) {
      const isStopped = outcome instanceof Abandoned;
      this.#show(isStopped ? STOPPED : { state: "error", words: outcome.message }, "");
      return "unfinished";
    }
    this.#show(outcome.status, outcome.notices);
    return outcome;
  }

  #show(status: Status, notices: string): void {
    this.#view.setStatus(status);
    this.#view.setNotices(notices);
    linkToReference(this.#view.part(".notices"));
    byId("run").textContent = status.state === "running" ? "Stop" : "Run";
  }
}
