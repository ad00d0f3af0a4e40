//! Lists the built-in languages, and finds the language of a file from its extension.

mod c;
mod csharp;
mod gcc;
mod gcc_warnings;
mod go;
mod java;
mod java_classes;
mod javascript;
pub mod own;
mod pascal;
mod precompiled;
mod python;
mod rust;
mod together;

use std::path::Path;

use crate::language::Language;

/// The built-in languages. PyPy is not listed, because only `prefer_pypy` selects it.
pub const ALL: [&Language; 9] = [
    &c::CPP,
    &python::PYTHON,
    &pascal::PASCAL,
    &java::JAVA,
    &c::C,
    &csharp::CSHARP,
    &go::GO,
    &javascript::JAVASCRIPT,
    &rust::RUST,
];

/// Returns the language of `file`, by its extension. A language that the user defined takes
/// precedence over a built-in one. With `prefer_pypy`, PyPy replaces the built-in Python.
pub fn of(file: &Path, prefer_pypy: bool) -> Option<&'static Language> {
    own::with_extension(&extension_of(file)?).or_else(|| built_in(file, prefer_pypy))
}

/// Returns the extension of `file` in lower case. This skips a trailing `.txt`, which Notepad adds
/// on saving, so `a.py.txt` gives `py`.
pub fn extension_of(file: &Path) -> Option<String> {
    let name = file.file_name()?.to_string_lossy();
    let (_stem, extensions) = name.split_once('.')?;
    let extension = extensions.rsplit('.').find(|part| !part.eq_ignore_ascii_case("txt"))?;
    // Compilers treat the extension `.C` as C++, and so do we.
    Some(if extension == "C" { "cpp".to_string() } else { extension.to_lowercase() })
}

/// The built-in language of `file`, by its extension.
pub fn built_in(file: &Path, prefer_pypy: bool) -> Option<&'static Language> {
    let extension = extension_of(file)?;
    let language = ALL.into_iter().find(|language| language.matches_file(&extension))?;
    Some(if prefer_pypy && language.name == python::PYTHON.name { &python::PYPY } else { language })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn language_of(file: &str) -> Option<&'static str> {
        of(Path::new(file), false).map(|language| language.name)
    }

    #[test]
    fn names_are_taken_as_people_save_them() {
        assert_eq!(["a.c++", "A.CPP", "a.C"].map(language_of), [Some("C++"); 3]);
        assert_eq!(["B.py.txt", "v1.2.PY3", "a.Py.TXT"].map(language_of), [Some("Python"); 3]);
    }

    #[test]
    fn other_files_have_no_language() {
        assert_eq!(["py", "notes.txt", "a.py.bak"].map(language_of), [None; 3]);
    }

    #[test]
    fn pypy_can_be_preferred_to_python() {
        assert_eq!(of(Path::new("a.py"), true).unwrap().name, "PyPy");
    }
}
