//! Finds a program's *support files*: the other files of the same pupil that the program may
//! import, include or be linked with.

use std::sync::LazyLock;

use contest_run::Language;
use contest_run::tokens::Syntax;
use regex_lite::Regex;

use crate::file::{Content, UploadedFile};

const IMPORT_KEYWORDS: [&str; 5] = ["import", "from", "include", "uses", "mod"];

/// A header or a module that is copied next to a program before the program is built.
#[derive(Hash)]
pub struct SupportFile<'a> {
    /// The path relative to the program's folder.
    pub name: String,
    pub bytes: &'a [u8],
}

/// Returns every file that `program` might use: the pupil's headers, and the pupil's sources in the
/// same language in the program's folder or below. Only the build shows which are really used.
pub fn candidates_for<'a>(
    program: &UploadedFile,
    pupil_files: &[&'a UploadedFile],
) -> Vec<SupportFile<'a>> {
    let Some((language, source)) = program.source() else { return Vec::new() };
    let folder = program.path.trim_end_matches(|c| c != '/');
    // A Java source in a package may use packages in other folders. Those go under `outer/`.
    let is_java_package = language.name == "Java" && declares_package(source);
    let mut found: Vec<SupportFile> = Vec::new();
    for (index, file) in pupil_files.iter().enumerate() {
        if file.path == program.path {
            continue;
        }
        let (bytes, is_header) = match &file.content {
            Content::Source(file_language, bytes) if can_use(language, file_language) => {
                (bytes, false)
            }
            Content::Header(bytes) if language.syntax != Syntax::Python => (bytes, true),
            _ => continue,
        };
        let name = match file.path.strip_prefix(folder) {
            Some(name) => name.to_string(),
            None if is_java_package => format!("outer/{index}/{}", file.name()),
            None if is_header => relative_path(folder, &file.path),
            None => continue,
        };
        // If a platform renamed the file, the program still imports it by its original name.
        if let Some(original) = name_before_upload(&name)
            && found.iter().all(|earlier| earlier.name != original)
        {
            found.push(SupportFile { name: original, bytes });
        }
        found.push(SupportFile { name, bytes });
    }
    found
}

fn declares_package(source: &[u8]) -> bool {
    const KEYWORD: &[u8] = b"package ";
    source.windows(KEYWORD.len()).any(|window| window == KEYWORD)
}

/// Whether a program in the language `program` can use a source in the language `module`.
fn can_use(program: &Language, module: &Language) -> bool {
    module.name == program.name || module.name == "C" && program.name == "C++"
}

/// Returns `path` relative to `folder`, as an `#include "../calc.h"` would write it.
fn relative_path(folder: &str, path: &str) -> String {
    let from: Vec<&str> = folder.split_inclusive('/').collect();
    let to: Vec<&str> = path.split_inclusive('/').collect();
    let shared = from.iter().zip(&to).take_while(|(left, right)| left == right).count();
    "../".repeat(from.len() - shared) + &to[shared..].concat()
}

/// If a platform renamed the file, returns the name that the pupil gave it. Google Forms appends
/// the pupil's name (`calc - Dina Kim.py`), and Canvas prepends it (`kimdina_11_5001_calc.py`).
fn name_before_upload(name: &str) -> Option<String> {
    static ADDED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"^[^/_]+_(?:LATE_)?\d+_\d+_| - [^/]*(\.\w+)$").expect("it is valid")
    });
    if !name.contains(['_', '-']) {
        return None;
    }
    let original = ADDED.replace(name, "$1");
    if original != name && !original.starts_with('.') { Some(original.into()) } else { None }
}

/// The name by which another source would import or include this file, in lower case.
pub fn module_name(file: &UploadedFile) -> String {
    let name = name_before_upload(file.name()).unwrap_or(file.name().into());
    let is_package = name == "__init__.py";
    let module = if is_package { file.path.rsplit('/').nth(1) } else { name.split('.').next() };
    module.unwrap_or_default().to_lowercase()
}

/// Returns the names of the modules that `source` may import or include, in lower case. This is a
/// rough scan that takes the words of each import line, so it may return extra words.
pub fn imported_names(source: &UploadedFile) -> Vec<String> {
    let text = source.text();
    let mut names = Vec::new();
    // Java needs no import for a class in the same folder.
    if source.language().is_some_and(|language| language.name == "Java") {
        let classes = identifiers(&text).filter(|word| word.starts_with(char::is_uppercase));
        names.extend(classes.map(str::to_lowercase).filter(|name| *name != module_name(source)));
    }
    for line in text.to_lowercase().lines() {
        let mut words = identifiers(line);
        let keyword = words.next().unwrap_or_default();
        let is_pascal_include = keyword == "i" && line.contains("{$");
        if IMPORT_KEYWORDS.contains(&keyword) || is_pascal_include || line.contains("require(") {
            // Stop at `import` in `from calc import add`, since `add` is not a module. Go on in
            // `from . import calc`, since `calc` is.
            let modules = words.take_while(|&word| word != "import" || line.contains("from . "));
            names.extend(modules.map(String::from));
        }
    }
    names
}

fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
