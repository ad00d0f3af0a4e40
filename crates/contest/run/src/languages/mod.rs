//! The languages that we can build, and how the name of a file chooses among them.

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

/// The built-in languages. PyPy is not listed, as it is only chosen in place of Python.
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

/// The language of `file`, by its extension. A user-defined language comes before a built-in one.
pub fn of(file: &Path, prefer_pypy: bool) -> Option<&'static Language> {
    own::with_extension(&extension_of(file)?).or_else(|| built_in(file, prefer_pypy))
}

/// The extension of `file` in lower case, without the `.txt` that Notepad adds after it.
pub fn extension_of(file: &Path) -> Option<String> {
    let name = file.file_name()?.to_string_lossy();
    let (_stem, extensions) = name.split_once('.')?;
    let extension = extensions.rsplit('.').find(|part| !part.eq_ignore_ascii_case("txt"))?;
    // Compilers take a capital C for C++, and so do we.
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
