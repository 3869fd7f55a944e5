//! `brushplan install-extension`.

use std::env::{self, consts::EXE_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};

use brushplan_core::Finding;
use brushplan_core::FindingKind::FileAccess;

use super::Disk;
use super::terminal::note;
use crate::job::Files;

const FILES: [(&str, &str); 2] = [
    ("brushplan_sort.py", include_str!("brushplan_sort.py")),
    ("brushplan_sort.inx", include_str!("brushplan_sort.inx")),
];

/// Add sorting to Inkscape's Extensions menu
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  brushplan install-extension
  brushplan install-extension --dir ~/.var/app/org.inkscape.Inkscape/config/inkscape/extensions")]
pub struct Args {
    /// The folder that Inkscape shows under Preferences, System, User extensions [default: the
    /// usual one]
    #[arg(long, value_name = "FOLDER")]
    dir: Option<PathBuf>,
}

/// `launcher` is the file that starts the command, if that is not the running program.
pub fn run(args: &Args, launcher: Option<PathBuf>) -> Result<(), Finding> {
    let extensions = args.dir.clone().or_else(|| Some(profile()?.join("extensions")));
    let unknown = || FileAccess.says("cannot find Inkscape's folder; name it with --dir");
    let folder = extensions.ok_or_else(unknown)?.join("brushplan");
    let cannot =
        |error| FileAccess.says(format!("cannot install there: {error}")).in_file(folder.display());
    fs::create_dir_all(&folder).and_then(|()| copy_command(&folder, launcher)).map_err(cannot)?;
    for (name, text) in FILES {
        Disk::default().write(&folder.join(name), text.as_bytes()).map_err(cannot)?;
    }
    note(&format!(
        "Installed in {}.\nRestart Inkscape, and choose Extensions, brushplan, Sort for Fewest Color Changes.",
        folder.display()
    ));
    Ok(())
}

/// The extension has its own copy, since Inkscape may have another `PATH`, or run in a sandbox.
fn copy_command(folder: &Path, launcher: Option<PathBuf>) -> std::io::Result<()> {
    let copy = tempfile::NamedTempFile::new_in(folder)?.into_temp_path();
    fs::copy(launcher.map_or_else(env::current_exe, Ok)?, &copy)?;
    Ok(copy.persist(folder.join(format!("brushplan{EXE_SUFFIX}")))?)
}

/// Where Inkscape keeps a user's settings.
fn profile() -> Option<PathBuf> {
    let named = |variable| env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from);
    let settings = || match env::consts::OS {
        "windows" => named("APPDATA"),
        "macos" => {
            Some(env::home_dir()?.join("Library/Application Support/org.inkscape.Inkscape/config"))
        }
        _ => named("XDG_CONFIG_HOME").or_else(|| Some(env::home_dir()?.join(".config"))),
    };
    named("INKSCAPE_PROFILE_DIR").or_else(|| Some(settings()?.join("inkscape")))
}
