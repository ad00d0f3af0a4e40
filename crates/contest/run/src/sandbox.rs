//! Which files a confined program may reach. `os/confine.rs` enforces it.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use crate::os;
use crate::request::Confinement;

/// Compilers, runtimes and libraries look here.
const SYSTEM: [&str; 22] = [
    "/bin",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc",
    "/lib",
    "/lib32",
    "/lib64",
    // Not all of it: the command line of another process would tell where the tests lie.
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

pub struct Sandbox {
    /// No folder that holds one of these is ever opened to a program.
    private: Vec<PathBuf>,
    /// Those among them that hold the work, the tests and the results.
    secret: Vec<PathBuf>,
}

impl Sandbox {
    /// `private` are the places of the class's work, the tests and the results.
    pub fn new(private: &[&Path]) -> Result<Sandbox> {
        os::check_confinement()?;
        let own = [std::env::home_dir(), Some(std::env::temp_dir())].into_iter().flatten();
        // The results may not exist yet.
        let real = |path: PathBuf| {
            std::path::absolute(path).ok()?.ancestors().find_map(|a| a.canonicalize().ok())
        };
        let secret: Vec<_> = private.iter().filter_map(|path| path.canonicalize().ok()).collect();
        let private: Vec<_> =
            private.iter().map(PathBuf::from).chain(own).filter_map(real).collect();
        if let Some(path) =
            private.iter().find(|path| SYSTEM.iter().any(|system| path.starts_with(system)))
        {
            bail!(tr!("in-system-folder", path = path.display()));
        }
        Ok(Sandbox { private, secret })
    }

    /// Whether a text names the place of the tests, the work or the results.
    pub fn names_a_secret(&self, text: &str) -> bool {
        self.secret.iter().any(|path| text.contains(&*path.to_string_lossy()))
    }

    /// The system, and `readable`.
    pub(crate) fn confinement(&self, readable: &[PathBuf], is_compiler: bool) -> Confinement {
        let own = |folder: &&PathBuf| {
            let mut needed = readable.iter().cloned().chain([std::env::temp_dir()]);
            let is_inside =
                |path: PathBuf| path.canonicalize().is_ok_and(|one| one.starts_with(folder));
            !is_compiler && folder.is_dir() && !needed.any(is_inside)
        };
        Confinement {
            hidden: self.secret.iter().filter(own).cloned().collect(),
            readable: SYSTEM.iter().map(PathBuf::from).chain(readable.to_vec()).collect(),
            is_compiler,
        }
    }

    /// The folder that `tool` was installed in, unless private files lie there too.
    pub(crate) fn toolchain_of(&self, tool: &Path) -> PathBuf {
        let tool = tool.canonicalize().unwrap_or(tool.into());
        let levels =
            if tool.parent().is_some_and(|folder| folder.ends_with("bin")) { 2 } else { 1 };
        let open = tool.ancestors().take(levels + 1).filter(|folder| self.may_open(folder));
        open.last().unwrap_or(&tool).into()
    }

    /// Whether no private file lies in `folder`, which must be a path with no links.
    pub(crate) fn may_open(&self, folder: &Path) -> bool {
        !self.private.iter().any(|path| path.starts_with(folder))
    }
}

#[test]
fn a_toolchain_in_the_home_folder_does_not_open_the_home_folder() {
    let sandbox = Sandbox { private: vec!["/no/home".into()], secret: Vec::new() };
    let toolchain = |tool| sandbox.toolchain_of(Path::new(tool));
    assert_eq!(toolchain("/no/home/.tools/go/bin/go"), Path::new("/no/home/.tools/go"));
    assert_eq!(toolchain("/no/home/bin/go"), Path::new("/no/home/bin"));
    assert_eq!(toolchain("/no/home/go"), Path::new("/no/home/go"));
}
