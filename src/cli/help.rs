//! The commands `completions` and `man`. Both come from the definition of the arguments.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use super::arguments::Arguments;
use super::ending::Ending;
use super::session::Session;

/// Leaves room for the indent that `man` adds on a terminal of 80 columns.
const MANUAL_WIDTH: usize = 72;

pub fn completions(session: &Session, shell: Shell) -> Ending {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "gridlang", &mut script);
    session.console.result(|out| out.write_all(&script))?;
    Ok(0)
}

pub fn manual(session: &Session) -> Ending {
    session.console.result(write_manual)?;
    Ok(0)
}

/// One page of roff, with a section for each command.
fn write_manual(out: &mut dyn Write) -> io::Result<()> {
    let command = Arguments::command();
    let page = clap_mangen::Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    page.render_options_section(out)?;

    for subcommand in command.get_subcommands() {
        write_section(subcommand, out)?;
    }

    writeln!(out, ".SH EXAMPLES\n.nf")?;
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    for line in examples.lines().skip(1) {
        writeln!(out, "\\&{line}")?;
    }
    Ok(())
}

/// A command's `--help`, line for line.
fn write_section(command: &clap::Command, out: &mut dyn Write) -> io::Result<()> {
    let name = command.get_name();
    let help = command
        .clone()
        .bin_name(format!("gridlang {name}"))
        .disable_help_flag(true)
        .term_width(MANUAL_WIDTH)
        .render_help()
        .to_string();

    writeln!(out, ".SH \"GRIDLANG {}\"\n.nf", name.to_uppercase())?;
    for line in help.lines() {
        let escaped = line.replace('\\', "\\e").replace('-', "\\-");
        writeln!(out, "\\&{escaped}")?;
    }
    writeln!(out, ".fi")
}
