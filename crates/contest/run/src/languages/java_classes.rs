//! Scans a Java source to find the name that its file must have, and the class to start.

use crate::tokens::{Syntax, brace_depth_change, tokens};

/// The class that judges expect, and that we assume when a source names no public one.
const DEFAULT_CLASS: &str = "Main";

/// The two classes that matter for a build.
pub struct ClassNames {
    /// The public class, after which the file has to be named.
    pub public: String,
    /// The class that holds `main`, in the form that the `java` command takes:
    /// `package.Outer$Inner`.
    pub main: String,
}

impl ClassNames {
    /// The names for a source whose `main` is outside any class. Java wraps such code in an
    /// implicit class that is named after the file.
    pub fn implicit() -> ClassNames {
        ClassNames { public: DEFAULT_CLASS.into(), main: DEFAULT_CLASS.into() }
    }

    /// Finds the names in `source`. The public class defaults to `Main`, and the main class
    /// defaults to the public class.
    pub fn of(source: &str) -> ClassNames {
        let code = bare_code(source);
        let mut scanner = ClassScanner::default();
        for statement in code.split_inclusive(['{', '}', ';']) {
            scanner.read_statement(statement);
        }
        let public = scanner.public_class.unwrap_or(DEFAULT_CLASS);
        let main = scanner.package_prefix + scanner.main_class.as_deref().unwrap_or(public);
        ClassNames { public: public.into(), main }
    }
}

/// Whether `main` stands outside any class, as Java 25 allows.
pub fn has_top_level_main(source: &str) -> bool {
    let words: Vec<&str> = tokens(Syntax::C, source).map(|token| token.text).collect();
    let mut depth = 0;
    for pair in words.windows(2) {
        depth += brace_depth_change(pair[0]);
        if depth == 0 && pair == ["void", "main"] {
            return true;
        }
    }
    false
}

/// The source without comments and strings. Tokens have spaces between them, except around dots.
fn bare_code(source: &str) -> String {
    let code = tokens(Syntax::C, source).filter(|token| !token.is_string());
    let words: Vec<&str> = code.map(|token| token.text).collect();
    words.join(" ").replace(" . ", ".")
}

/// Reads a source one statement at a time, and tracks the package, classes and blocks seen so far.
#[derive(Default)]
struct ClassScanner<'a> {
    /// The package's name and a dot, or nothing.
    package_prefix: String,
    public_class: Option<&'a str>,
    main_class: Option<String>,
    /// One entry for each open brace, outermost first: the class's name if the brace opens a class,
    /// and otherwise `None`.
    open_blocks: Vec<Option<&'a str>>,
}

impl<'a> ClassScanner<'a> {
    /// A statement is the code up to and including the next brace or semicolon.
    fn read_statement(&mut self, statement: &'a str) {
        let is_separator = |c: char| !c.is_alphanumeric() && !"_$.".contains(c);
        let words: Vec<&str> =
            statement.split(is_separator).filter(|word| !word.is_empty()).collect();
        let mut declared_class = None;
        for pair in words.windows(2) {
            match (pair[0], pair[1]) {
                ("package", name) => self.package_prefix = format!("{name}."),
                ("class" | "enum" | "interface" | "record", name) => {
                    declared_class = Some(name);
                    self.note_class(name, words.contains(&"public"));
                }
                ("void", "main") => self.note_main_method(words.contains(&"static")),
                _ => {}
            }
        }
        if statement.ends_with('{') {
            self.open_blocks.push(declared_class);
        } else if statement.ends_with('}') {
            self.open_blocks.pop();
        }
    }

    fn note_class(&mut self, name: &'a str, is_public: bool) {
        if is_public && self.public_class.is_none() && self.open_blocks.is_empty() {
            self.public_class = Some(name);
        }
    }

    /// Records the class around a `main` method. The first `main` wins, unless a static `main`
    /// comes later in a class that judges prefer.
    fn note_main_method(&mut self, is_static: bool) {
        let enclosing_classes: Option<Vec<&str>> = self.open_blocks.iter().copied().collect();
        // Skip a class that is declared inside a method, as `java` cannot start it by name.
        let Some(enclosing_classes) = enclosing_classes else { return };
        if self.main_class.is_none() || (is_static && self.is_in_preferred_class()) {
            self.main_class = Some(enclosing_classes.join("$"));
        }
    }

    /// Whether the scanner is directly inside the class that online judges would start: the public
    /// class, or the class `Main` if the public class has shown no `main` so far.
    fn is_in_preferred_class(&self) -> bool {
        let public_class_has_main = self.main_class.as_deref() == self.public_class;
        self.open_blocks == [self.public_class]
            || (self.open_blocks == [Some(DEFAULT_CLASS)] && !public_class_has_main)
    }
}

#[test]
fn classes_are_found_among_decoys() {
    let source = r#"
        package school.b7; // public class Comment {
        class Helper { char c = '{'; String s = "\" public class Text {"; }
        /* void main */ public final class Решение { public static class Inner {} }
        class Start { public static void main(String[] args) {} }"#;
    let classes = ClassNames::of(source);
    assert_eq!(classes.public, "Решение");
    assert_eq!(classes.main, "school.b7.Start");
}

#[test]
fn main_is_found_in_a_nested_class() {
    let source = "public class Main { void f() { } \
        static class Solver { public static void main(String[] a) {} } }";
    let classes = ClassNames::of(source);
    assert_eq!(classes.public, "Main");
    assert_eq!(classes.main, "Main$Solver");
}
