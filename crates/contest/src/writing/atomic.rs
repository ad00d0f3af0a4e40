//! Writes a set of files so that either all of them appear or none does, and overwrites only the
//! files that the caller allows.
//!
//! The files are first written to staging folders (temporary folders beside their targets), and
//! then renamed into place. If a rename fails, the earlier renames are undone.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use contest_run::interrupt;
use tempfile::TempDir;

/// The contents of files, keyed by path. The map is sorted, so files are always handled in the same
/// order.
pub type FileContents = BTreeMap<PathBuf, Vec<u8>>;

/// The name, inside a staging folder, of the file or folder that is waiting to be put in place.
const STAGED_NEW: &str = "new";
/// The name, inside a staging folder, of the file that has been taken out of the way.
const STAGED_OLD: &str = "old";

/// A file that is to be created.
struct NewFile<'a> {
    path: &'a Path,
    bytes: &'a [u8],
}

/// A move into or out of a staging folder.
struct StagedMove {
    from: PathBuf,
    to: PathBuf,
    /// Dropping the staging folder deletes whatever is left in it.
    _staging: TempDir,
}

/// Removes the files in `replaced` and writes `files`. A file that already holds the right bytes is
/// left alone, and any other file in the way is an error.
pub fn write(files: &FileContents, replaced: &BTreeSet<PathBuf>) -> Result<()> {
    check(files, replaced)?;
    let new_files = group_by_new_root(files, replaced)?;

    // From here on Ctrl-C only sets a flag, so that it cannot stop us between two renames. The flag
    // is checked once, just before the first rename.
    interrupt::catch()?;
    let mut moves = Vec::new();
    for path in replaced {
        moves.push(stage_removal(path).with_context(|| cannot_write(path))?);
    }
    for (root, files) in new_files {
        moves.push(stage_creation(root, &files).with_context(|| cannot_write(root))?);
    }
    interrupt::check()?;
    move_all_or_none(moves)?;
    for path in replaced {
        // Remove the parent folders that are now empty. `remove_dir` fails at the first non-empty
        // one, which ends the loop.
        let _ = path.ancestors().skip(1).try_for_each(fs::remove_dir);
    }
    Ok(())
}

/// Groups the files to be written by their root: the topmost missing folder above the file, or the
/// file itself if its folder exists. One rename then puts a whole group in place. Files that exist
/// and are not in `replaced` are skipped.
fn group_by_new_root<'a>(
    files: &'a FileContents,
    replaced: &BTreeSet<PathBuf>,
) -> Result<BTreeMap<&'a Path, Vec<NewFile<'a>>>> {
    let mut groups: BTreeMap<&Path, Vec<NewFile>> = BTreeMap::new();
    for (path, bytes) in files {
        let root = match topmost_missing(path)? {
            Some(missing) => missing,
            None if replaced.contains(path) => path,
            None => continue,
        };
        groups.entry(root).or_default().push(NewFile { path, bytes });
    }
    Ok(groups)
}

/// Creates a temporary folder beside `path`, because a rename works only within one file system.
fn staging_folder(path: &Path) -> Result<TempDir> {
    Ok(tempfile::tempdir_in(path.parent().unwrap_or(path))?)
}

/// Plans to move `path` into a staging folder, where it is deleted later but can still be restored.
fn stage_removal(path: &Path) -> Result<StagedMove> {
    let staging = staging_folder(path)?;
    Ok(StagedMove { from: path.into(), to: staging.path().join(STAGED_OLD), _staging: staging })
}

/// Writes `files` to a staging folder, laid out as they will be under `root`.
fn stage_creation(root: &Path, files: &[NewFile]) -> Result<StagedMove> {
    let staging = staging_folder(root)?;
    let staged_root = staging.path().join(STAGED_NEW);
    for file in files {
        let mut staged_path = staged_root.clone();
        for component in file.path.strip_prefix(root)? {
            ensure!(component != "..", tr!("path-through-nothing"));
            staged_path.push(component);
        }
        fs::create_dir_all(staged_path.parent().unwrap_or(staging.path()))?;
        fs::write(staged_path, file.bytes)?;
    }
    Ok(StagedMove { from: staged_root, to: root.into(), _staging: staging })
}

/// Makes the moves in order. If one fails, the earlier ones are undone.
fn move_all_or_none(moves: Vec<StagedMove>) -> Result<()> {
    for (index, current) in moves.iter().enumerate() {
        if let Err(error) = fs::rename(&current.from, &current.to) {
            for earlier in moves[..index].iter().rev() {
                let _ = fs::rename(&earlier.to, &earlier.from);
            }
            return Err(error).with_context(|| cannot_write(&current.to));
        }
    }
    Ok(())
}

/// Fails if one of `files` would overwrite something that is not in `replaced`.
pub fn check(files: &FileContents, replaced: &BTreeSet<PathBuf>) -> Result<()> {
    for (path, bytes) in files {
        ensure!(
            replaced.contains(path) || topmost_missing(path)?.is_some() || holds(path, bytes),
            tr!("file-in-the-way", path = path.display())
        );
    }
    Ok(())
}

/// Returns the translated error message for a failure to write `path`.
pub fn cannot_write(path: &Path) -> String {
    tr!("cannot-write", path = path.display())
}

/// Whether `path` is a file with exactly these bytes.
pub fn holds(path: &Path, bytes: &[u8]) -> bool {
    path.is_file() && fs::read(path).is_ok_and(|old| old == bytes)
}

/// The shortest prefix of `path` that does not exist, or `None` if the path itself exists.
pub fn topmost_missing(path: &Path) -> Result<Option<&Path>> {
    let mut missing = None;
    for ancestor in path.ancestors().filter(|ancestor| !ancestor.as_os_str().is_empty()) {
        // A link counts as being there even if it points nowhere.
        match ancestor.symlink_metadata() {
            Ok(_) => break,
            Err(error) if error.kind() == ErrorKind::NotFound => missing = Some(ancestor),
            Err(error) => return Err(error).with_context(|| cannot_write(path)),
        }
    }
    Ok(missing)
}

#[cfg(test)]
mod tests {
    use super::*;

    const NESTED_FILES: &[(&str, &str)] = &[("a/b/c", "1"), ("a/d", "2"), ("e", "3")];

    fn folder_with_a_users_file() -> TempDir {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("mine"), "keep").unwrap();
        folder
    }

    fn files(folder: &Path, entries: &[(&str, &str)]) -> FileContents {
        entries.iter().map(|(name, text)| (folder.join(name), text.as_bytes().to_vec())).collect()
    }

    fn names(folder: &Path) -> Vec<String> {
        let entries = fs::read_dir(folder).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    #[test]
    fn new_files_go_beside_existing_ones() {
        let folder = folder_with_a_users_file();
        let files = files(folder.path(), NESTED_FILES);
        write(&files, &BTreeSet::new()).unwrap();
        assert_eq!(names(folder.path()), ["a", "e", "mine"]);
        assert!(files.iter().all(|(path, bytes)| fs::read(path).unwrap() == *bytes));
    }

    #[test]
    fn writing_the_same_files_again_changes_nothing() {
        let folder = folder_with_a_users_file();
        let files = files(folder.path(), NESTED_FILES);
        write(&files, &BTreeSet::new()).unwrap();
        write(&files, &BTreeSet::new()).unwrap();
        assert_eq!(names(folder.path()), ["a", "e", "mine"]);
        assert!(files.iter().all(|(path, bytes)| fs::read(path).unwrap() == *bytes));
    }

    #[test]
    fn any_failure_writes_nothing() {
        let folder = folder_with_a_users_file();
        let too_long = format!("z/{}", "z".repeat(5000));
        for (bad_path, reason) in [
            ("mine", "mine exists"),
            ("mine/below", "cannot write"),
            ("z/../mine", "does not exist"),
            (&too_long, "cannot write"),
        ] {
            let error =
                write(&files(folder.path(), &[("a/b", "1"), (bad_path, "2")]), &BTreeSet::new());
            assert!(format!("{:#}", error.unwrap_err()).contains(reason), "{bad_path}");
            assert_eq!(names(folder.path()), ["mine"]);
            assert_eq!(fs::read(folder.path().join("mine")).unwrap(), b"keep");
        }
    }
}
