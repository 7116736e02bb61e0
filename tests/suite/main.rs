//! The tests of the command and the library, in one program so that it is linked only once.

mod command;
mod defaults;
mod docs;
mod documents;
mod doubt;
mod drawings;
mod dresses;
mod forms;
mod images;
mod limits;
mod lsp;
#[cfg(target_os = "linux")]
mod memory;
mod mistakes;
mod options;
mod pages;
mod photographs;
mod readers;
mod report;
#[cfg(unix)]
mod safety;
mod scans;
mod scripts;
mod shards;
mod sheets;
#[cfg(target_os = "linux")]
mod stopping;
mod support;
mod tilings;
mod watch;
mod web_pages;
mod writing;
