//! What the preview shows at present. A run writes it, and browsers ask what has changed.

use std::time::{SystemTime, UNIX_EPOCH};

use serde_json::json;

use crate::host::results::{Conclusion, Status};
use crate::render::html::{self, escaped};

const VIEW: &str = include_str!("../../host/results/view.html");
const VIEW_STYLE: &str = include_str!("../../host/results/view.css");
/// Wide enough for a page of A4 on its side.
const PAGE_STYLE: &str = "body { max-width: 75rem; margin-top: 1rem; } h1 { margin: 0; }";

pub struct Board {
    title: String,
    /// A counter that rises with every change to the board.
    pub version: u64,
    /// The results of the latest run, followed by any that are left from earlier runs.
    results: Vec<Posted>,
    /// The number of results that are from the latest run.
    fresh: usize,
    notices: String,
    status: Status,
}

struct Posted {
    key: String,
    html: String,
    /// The board's version when this HTML was posted.
    version: u64,
    /// Whether the last run that went well had a result with this key.
    is_good: bool,
}

impl Board {
    pub fn new(title: String) -> Self {
        // Versions start at the clock's time, so that a page left open from an earlier
        // process takes every result of this process as new.
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        Self {
            title,
            version: now.as_micros() as u64,
            results: Vec::new(),
            fresh: 0,
            notices: String::new(),
            status: Status::running(None),
        }
    }

    pub fn begin_run(&mut self) {
        self.version += 1;
        self.fresh = 0;
    }

    pub fn post(&mut self, key: String, html: String) {
        self.version += 1;
        let earlier = self.results[self.fresh..].iter().position(|it| it.key == key);
        let earlier = earlier.map(|index| self.results.remove(self.fresh + index));
        let is_good = earlier.as_ref().is_some_and(|earlier| earlier.is_good);
        let unchanged = earlier.filter(|earlier| earlier.html == html);
        let posted =
            unchanged.unwrap_or(Posted { key, html, version: self.version, is_good });
        self.results.insert(self.fresh, posted);
        self.fresh += 1;
    }

    /// Shows the status of a run that is under way, and clears the last run's errors.
    pub fn announce(&mut self, status: Status) {
        self.version += 1;
        self.notices.clear();
        self.status = status;
    }

    pub fn conclude(&mut self, Conclusion { status, notices }: Conclusion) {
        self.version += 1;
        if notices.is_empty() {
            self.results.truncate(self.fresh);
            self.results.iter_mut().for_each(|posted| posted.is_good = true);
        } else if self.fresh > 0 {
            // What only an earlier failed run has shown would pile up with each save.
            let stale = self.results.split_off(self.fresh);
            self.results.extend(stale.into_iter().filter(|posted| posted.is_good));
        }
        self.notices = notices;
        self.status = status;
    }

    /// The JSON for `live.js`, whose page shows the version `seen`.
    pub fn news(&self, seen: u64) -> String {
        // A later version than ours is another process's, if the clock was set back.
        let is_new = |posted: &Posted| posted.version > seen || seen > self.version;
        let result = |it: &Posted| json!({ "key": it.key, "html": is_new(it).then_some(&it.html) });
        let results: Vec<_> = self.results.iter().map(result).collect();
        let news = json!({
            "version": self.version,
            "title": self.title,
            "results": results,
            "fresh": self.fresh,
            "notices": self.notices,
            "status": self.status.to_json(),
        });
        news.to_string()
    }

    pub fn page(&self) -> String {
        let mut results = String::new();
        for (index, Posted { key, html, .. }) in self.results.iter().enumerate() {
            let class = if index < self.fresh { "" } else { "stale" };
            results += &format!("<div class=\"{class}\" data-key={key}>{html}</div>");
        }
        let view = VIEW
            .replace("<!--status-->", &escaped(&self.status.words))
            .replace("<!--notices-->", &self.notices)
            .replace("<!--results-->", &results);

        let state = self.status.state;
        let version = self.version;
        let body = format!(
            "<main class=view data-state={state} data-version={version}>\n{view}</main>\n\
             <script type=module src=/live.js></script>\n"
        );
        let head =
            html::head(&self.title, Some("en"), &[VIEW_STYLE, PAGE_STYLE].concat());
        format!("{head}<h1>{}</h1>\n{body}</html>\n", escaped(&self.title))
    }
}
