//! Decides which files a confined (sandboxed) process may read, and which folders are hidden from
//! it. `os/confine.rs` enforces these rules.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::os;
use crate::request::Confinement;

/// The paths that every confined process may read, as compilers, runtimes and libraries need them.
const SYSTEM_PATHS: [&str; 22] = [
    "/bin",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc",
    "/lib",
    "/lib32",
    "/lib64",
    // Only parts of `/proc`: the command line of another process would tell where the tests lie.
    "/proc/cgroups",
    "/proc/cpuinfo",
    "/proc/filesystems",
    "/proc/loadavg",
    "/proc/meminfo",
    "/proc/self",
    "/proc/stat",
    "/proc/sys",
    "/proc/uptime",
    "/sbin",
    "/sys/devices/system",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
    "/usr",
];

/// Keeps compilers and programs away from the tests, the pupils' work and the user's own files.
pub struct Sandbox {
    /// The paths to protect: the secrets, the home folder and the system's temporary folder. We
    /// never grant access to a toolchain's folder that contains one of these paths.
    private: Vec<PathBuf>,
    /// The canonical paths of the pupils' work, the tests and the results, if they exist.
    secrets: Vec<PathBuf>,
}

impl Sandbox {
    /// Creates a sandbox that protects `secrets`: the paths of the pupils' work, the tests and the
    /// results. Fails if the system cannot confine a process, or if a path to protect lies under
    /// one of the system paths that every process may read.
    pub fn new(secrets: &[&Path]) -> Result<Sandbox> {
        os::check_confinement()?;
        let mut private: Vec<PathBuf> = secrets.iter().map(PathBuf::from).collect();
        private.extend(std::env::home_dir());
        private.push(std::env::temp_dir());
        let private: Vec<PathBuf> =
            private.iter().filter_map(|path| nearest_existing(path)).collect();
        if let Some(path) = private.iter().find(|path| is_system_path(path)) {
            bail!(tr!("in-system-folder", path = path.display()));
        }
        let secrets = secrets.iter().filter_map(|path| path.canonicalize().ok()).collect();
        Ok(Sandbox { private, secrets })
    }

    /// Whether `text` holds the path of the tests, the pupils' work or the results.
    pub fn names_a_secret(&self, text: &str) -> bool {
        self.secrets.iter().any(|path| text.contains(&*path.to_string_lossy()))
    }

    /// The rules for a compiler that may read the system's files and `readable`.
    pub(crate) fn for_compiler(&self, readable: &[PathBuf]) -> Confinement {
        Confinement { readable: with_system_paths(readable), hidden: Vec::new(), is_compiler: true }
    }

    /// The rules for a program that may read the system's files and `readable`. The secret folders
    /// are also hidden where possible, so that the program cannot even see the sizes of files.
    pub(crate) fn for_program(&self, readable: &[PathBuf]) -> Confinement {
        let hidden = self.secrets.iter().filter(|path| can_hide(path, readable)).cloned().collect();
        Confinement { readable: with_system_paths(readable), hidden, is_compiler: false }
    }

    /// Returns the path to make readable so that `tool` can run. That is normally its installation
    /// folder, such as `/opt/go` for `/opt/go/bin/go`. If that folder contains a private path, this
    /// falls back to `bin`, and then to the executable alone.
    pub(crate) fn toolchain_of(&self, tool: &Path) -> PathBuf {
        let tool = tool.canonicalize().unwrap_or(tool.into());
        let is_in_bin = tool.parent().is_some_and(|folder| folder.ends_with("bin"));
        let levels_up = if is_in_bin { 2 } else { 1 };
        let candidates = tool.ancestors().take(levels_up + 1);
        let outermost = candidates.filter(|path| self.may_be_readable(path)).last();
        outermost.unwrap_or(&tool).into()
    }

    /// Whether it is safe to make `folder` readable, because it contains no private path. `folder`
    /// must be canonical.
    pub(crate) fn may_be_readable(&self, folder: &Path) -> bool {
        !self.private.iter().any(|path| path.starts_with(folder))
    }
}

/// The real path of `path` or of its nearest ancestor that exists. The folder for the results may
/// not have been created yet.
fn nearest_existing(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.ancestors().find_map(|ancestor| ancestor.canonicalize().ok())
}

fn is_system_path(path: &Path) -> bool {
    SYSTEM_PATHS.iter().any(|system_path| path.starts_with(system_path))
}

fn with_system_paths(paths: &[PathBuf]) -> Vec<PathBuf> {
    SYSTEM_PATHS.iter().map(PathBuf::from).chain(paths.iter().cloned()).collect()
}

/// Whether `secret` is a folder that we can hide without also hiding something that the program
/// needs: a `readable` path or the temporary folder.
fn can_hide(secret: &Path, readable: &[PathBuf]) -> bool {
    let is_inside = |path: &PathBuf| path.canonicalize().is_ok_and(|real| real.starts_with(secret));
    secret.is_dir() && !readable.iter().any(is_inside) && !is_inside(&std::env::temp_dir())
}

#[test]
fn a_toolchain_in_the_home_folder_does_not_open_the_home_folder() {
    let sandbox = Sandbox { private: vec!["/no/home".into()], secrets: Vec::new() };
    let toolchain = |tool| sandbox.toolchain_of(Path::new(tool));
    assert_eq!(toolchain("/no/home/.tools/go/bin/go"), Path::new("/no/home/.tools/go"));
    assert_eq!(toolchain("/no/home/bin/go"), Path::new("/no/home/bin"));
    assert_eq!(toolchain("/no/home/go"), Path::new("/no/home/go"));
}
