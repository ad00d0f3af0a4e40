//! Recognises *litter* in an upload: files that tools, editors or the system made, and that are not
//! a pupil's work. A `folder` parameter is the folder or archive that `path` is relative to.

use contest_files::{Folder, is_litter};

/// The name of the file in which we list the contents of a results folder. A folder with this file
/// is our own earlier output, and not a pupil's work.
pub const RESULTS_LIST: &str = ".contest-grade";
/// Folders of installed libraries. They hold thousands of third-party files, so we do not descend
/// into them.
const LIBRARY_FOLDERS: [&str; 2] = ["site-packages", "node_modules"];
/// Files and folders that build tools make, with sources that no pupil wrote.
const MADE_BY_TOOLS: [&str; 10] = [
    "CMakeFiles",
    "CMakeLists.txt",
    "CMakeCache.txt",
    "obj",
    "pch.cpp",
    "stdafx.cpp",
    "AssemblyInfo.cs",
    "CMakeCCompilerId.c",
    "CMakeCXXCompilerId.cpp",
    "pyvenv.cfg",
];
/// Folders in which editors keep old copies of a pupil's own sources.
const BACKUP_FOLDERS: [&str; 2] = ["__history", "backup"];
/// The subfolders that belong to a Python virtual environment. Only these are litter, and not the
/// whole environment, since pupils often keep their programs beside them.
const VENV_FOLDERS: [&str; 7] = ["bin", "etc", "include", "lib", "lib64", "scripts", "share"];

/// Whether to include `path` when reading the upload. A library folder and its direct children are
/// included, so that the results can show the folder as skipped. Anything deeper is not.
pub fn should_list(path: &str) -> bool {
    !path.rsplit('/').skip(2).any(|name| LIBRARY_FOLDERS.contains(&name))
}

/// The start of `path` up to the outermost file or folder that a tool made, if there is one.
pub fn prefix_made_by_tool<'a>(path: &'a str, folder: &Folder) -> Option<&'a str> {
    prefixes(path).find(|prefix| is_made_by_tool(prefix, folder))
}

/// Whether the path leads through a hidden folder or an editor's backups, or to a hidden file.
pub fn is_hidden(path: &str, folder: &Folder) -> bool {
    prefixes(path).any(|prefix| {
        let name = last_name(prefix);
        BACKUP_FOLDERS.contains(&name) || is_litter(name) && !is_venv(prefix, folder)
    })
}

fn is_made_by_tool(path: &str, folder: &Folder) -> bool {
    let name = last_name(path);
    let parent = path.strip_suffix(name).unwrap_or_default().trim_end_matches('/');
    LIBRARY_FOLDERS.contains(&name)
        || MADE_BY_TOOLS.contains(&name)
        || name.starts_with("cmake-build-")
        || VENV_FOLDERS.contains(&&*name.to_lowercase()) && is_venv(parent, folder)
        || folder.find(&format!("{path}/{RESULTS_LIST}")).is_some()
}

fn is_venv(path: &str, folder: &Folder) -> bool {
    ["venv", ".venv"].contains(&last_name(path))
        || folder.find(&format!("{path}/pyvenv.cfg")).is_some()
}

/// For `a/b/c`, gives `a`, `a/b` and `a/b/c`.
fn prefixes(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end]).chain([path])
}

fn last_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}
