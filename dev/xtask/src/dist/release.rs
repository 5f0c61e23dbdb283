//! Release builds that say nothing of the machine that made them.

use crate::ports::cross::{Cross, Std};
use crate::tools;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};
use std::{env, fs};
use xshell::{Shell, cmd};

const PROGRAMS: [&str; 2] = ["codekem", "age-plugin-codekem"];

pub struct Release {
    pub cross: Cross,
    /// This machine's folders, each with what a program calls it. The last that fits counts.
    folders: Vec<(String, &'static str)>,
}

impl Release {
    pub fn new(cross: Cross) -> Result<Self> {
        let home = env::var_os("CARGO_HOME").map(PathBuf::from);
        let home = home.or(env::home_dir().map(|home| home.join(".cargo")));
        let registries = home.context("Cargo has no home")?.join("registry/src");
        // Below it is a folder for each registry, named after its host.
        let sh = &cross.sh;
        cmd!(sh, "cargo fetch --quiet --locked").run()?;
        let mut named = vec![(sh.current_dir(), "codekem"), (cross.dir.clone(), "target")];
        named.push((cross.rust.clone(), "rust"));
        named.extend(sh.read_dir(registries)?.into_iter().map(|folder| (folder, "crates")));

        let mut folders = Vec::new();
        for (folder, name) in named {
            folders.extend(
                [folder.canonicalize()?, folder].map(|it| (it.display().to_string(), name)),
            );
        }
        let flags =
            |flag| Vec::from_iter(folders.iter().map(|(from, to)| format!("{flag}={from}={to}")));
        sh.set_var("CARGO_ENCODED_RUSTFLAGS", flags("--remap-path-prefix").join("\x1f"));
        let quoted = flags("-ffile-prefix-map").into_iter().map(|flag| format!("'{flag}' "));
        sh.set_var("CFLAGS", String::from_iter(quoted));
        sh.set_var("CC_SHELL_ESCAPED_FLAGS", "1");
        sh.set_var("CARGO_PROFILE_RELEASE_STRIP", "symbols");
        Ok(Self { cross, folders })
    }

    pub fn linux_x86_64(sh: &Shell) -> Result<Self> {
        Self::new(Cross::new(sh, "x86_64-unknown-linux-gnu", Std::Installed)?)
    }

    pub fn is_for_windows(&self) -> bool {
        self.cross.target.contains("windows")
    }

    /// Builds the command and the plugin, and copies them into a folder. On Linux they are static.
    pub fn programs(&self, folder: &Path) -> Result<()> {
        let sh = &self.cross.sh;
        tools::program(sh, "readelf", "binutils")?;
        sh.create_dir(folder)?;
        for name in PROGRAMS {
            let build =
                self.cross.cargo("rustc").args(["--release", "-pcodekem-cli", "--bin", name]);
            let mut program = self.cross.built("release").join(name);
            if self.is_for_windows() {
                build.run()?;
                program.set_extension("exe");
            } else {
                // Only the last step is told, so that the wheel can share the others.
                build.args(["--", "-Ctarget-feature=+crt-static"]).run()?;
                let headers = cmd!(sh, "readelf --program-headers --dynamic {program}").read()?;
                ensure!(
                    !headers.contains("INTERP") && !headers.contains("NEEDED"),
                    "{name} is not static"
                );
            }
            sh.copy_file(program, folder)?;
        }
        Ok(())
    }

    /// Fails if a file in this folder, or below it, names a folder of this machine.
    pub fn check_paths(&self, path: &Path) -> Result<()> {
        if path.is_dir() {
            return self.cross.sh.read_dir(path)?.iter().try_for_each(|it| self.check_paths(it));
        }
        let bytes = fs::read(path)?;
        let text = String::from_utf8_lossy(&bytes);
        for (folder, _) in &self.folders {
            ensure!(!text.contains(&format!("{folder}/")), "{} names {folder}", path.display());
        }
        Ok(())
    }
}
