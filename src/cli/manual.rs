//! `brushplan completions` and `brushplan man`, both made from the arguments' own help.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  brushplan completions bash > ~/.local/share/bash-completion/completions/brushplan")]
pub struct CompletionsArgs {
    /// The shell
    shell: Shell,
}

/// Print the man page
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  brushplan man > ~/.local/share/man/man1/brushplan.1")]
pub struct ManArgs {}

pub fn completions(
    args: &CompletionsArgs,
    mut command: Command,
    out: &mut impl Write,
) -> io::Result<()> {
    // Through memory, since clap_complete panics on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "brushplan", &mut script);
    out.write_all(&script)
}

/// One page, with a section for each command.
pub fn man(command: Command, out: &mut impl Write) -> io::Result<()> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let page = Man::new(command.clone());
    page.render_title(out)?;
    page.render_name_section(out)?;
    page.render_synopsis_section(out)?;
    writeln!(out, ".SH DESCRIPTION")?;
    help_section(out, &mut command)
}

/// A command's help as it stands, and then that of the commands below it.
fn help_section(out: &mut impl Write, command: &mut Command) -> io::Result<()> {
    let help = command.clone().term_width(72).render_long_help().to_string();
    writeln!(out, ".nf")?;
    for line in help.lines() {
        writeln!(out, "\\&{}", line.replace('\\', "\\e").replace('-', "\\-"))?;
    }
    writeln!(out, ".fi")?;
    for below in command.get_subcommands_mut() {
        writeln!(out, ".SH {}", below.get_bin_name().unwrap_or_default().to_uppercase())?;
        help_section(out, below)?;
    }
    Ok(())
}
