//! From a source file to the command that runs it.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail, ensure};

use super::process;
use contest_problem::Limits;

/// The program and its arguments, or the compiler's messages.
pub type Compiled = Result<Vec<OsString>, String>;

/// Whatever is made goes into `folder`.
pub fn compile(source: &Path, folder: &Path, limits: Limits) -> Result<Compiled> {
    ensure!(source.is_file(), "{} is not a file", source.display());
    let source = &std::path::absolute(source)?;
    let extension = source.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let (compiler, before, after): (_, &[&str], &[&str]) = match &*extension {
        "rs" => ("rustc", &["-O", "--edition=2021", "--crate-name=solution"], &[]),
        "c" if source.extension().is_some_and(|c| c == "c") => {
            ("cc", &["-O2", "-DONLINE_JUDGE"], &["-lm"])
        }
        "c" | "cc" | "cpp" | "cxx" => {
            ("c++", &["-O2", "-std=gnu++20", "-DONLINE_JUDGE", "-xc++"], &[])
        }
        "java" => return java(source, folder, limits),
        "py" => return python(source, folder),
        _ => bail!(
            "cannot tell the language of {}\n  \
             help: use .rs, .c, .cpp, .java or .py, or put any command after `--`",
            source.display()
        ),
    };
    let binary = folder.join(format!("solution{EXE_SUFFIX}"));
    let mut command = Command::new(compiler);
    command.args(before).arg(source).args(after).arg("-o").arg(&binary);
    Ok(run_tool(command, folder)?.map(|_| vec![binary.into()]))
}

/// What the tool printed, or its complaints.
fn run_tool(mut command: Command, folder: &Path) -> Result<Result<String, String>> {
    set_environment(&mut command, folder);
    let finished = process::run(command, "", None, process::GENEROUS)?;
    Ok(match finished.broke {
        Some(limit) => Err(format!("The compiler was stopped: {}.\n{}", limit, finished.stderr)),
        None if finished.status.success() => Ok(finished.stdout),
        None => Err(finished.stderr + &finished.stdout),
    })
}

pub fn set_environment(command: &mut Command, temporary_folder: &Path) {
    // What a killed program leaves behind then goes away with our folder.
    command.env("TMPDIR", temporary_folder);
    // Printing a backtrace would count against the limits.
    command.env_remove("RUST_BACKTRACE");
    // Java cannot open a path with letters beyond its locale.
    if cfg!(target_os = "linux") {
        command.env("LC_ALL", "C.UTF-8");
    }
}

fn python(source: &Path, folder: &Path) -> Result<Compiled> {
    // The interpreter names itself, which saves going through a launcher on every test.
    const CHECK: &str = "import sys; sys.tracebacklimit = 0; \
        compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec'); print(sys.executable)";
    let mut command = Command::new(if cfg!(windows) { "python" } else { "python3" });
    command.args(["-Xutf8", "-c", CHECK]).arg(source);
    let interpreter = run_tool(command, folder)?;
    Ok(interpreter.map(|path| vec![path.trim_end().into(), "-B".into(), source.into()]))
}

fn java(source: &Path, folder: &Path, limits: Limits) -> Result<Compiled> {
    let bytes = fs::read(source).with_context(|| format!("cannot read {}", source.display()))?;
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}');
    let (public, main) = java_classes(text);
    // A public class must be in a file of its own name, whatever the user called theirs.
    let copy = folder.join(format!("{public}.java"));
    fs::write(&copy, text)?;
    let mut command = Command::new("javac");
    command.args(["-J-XX:-UsePerfData", "-encoding", "UTF-8", "-d"]).arg(folder).arg(copy);
    let heap = format!("-Xmx{}m", (limits.memory >> 20).max(16));
    let options = ["java", "-XX:-UsePerfData", "-XX:+UseSerialGC", "-Xss64m", &heap, "-cp"];
    let run = options.map(OsString::from).into_iter().chain([folder.into(), main.into()]);
    Ok(run_tool(command, folder)?.map(|_| run.collect()))
}

/// The name of the public class, and the full name of the class that holds `main`.
fn java_classes(source: &str) -> (String, String) {
    let (mut package, mut public, mut main, mut class) = (String::new(), None, None, "Main");
    let mut depth = 0;
    let code = without_comments_and_strings(source);
    for statement in code.split_inclusive(['{', '}', ';']) {
        let is_name = |c: char| c.is_alphanumeric() || "_$.".contains(c);
        let words: Vec<&str> = statement.split(|c| !is_name(c)).filter(|w| !w.is_empty()).collect();
        for pair in words.windows(2) {
            match (depth, pair[0], pair[1]) {
                (0, "package", name) => package = format!("{name}."),
                (0, "class" | "enum" | "interface" | "record", name) => {
                    class = name;
                    public = public.or(words.contains(&"public").then_some(name));
                }
                (1, "void", "main") if main.is_none() || public == Some(class) => {
                    main = Some(class)
                }
                _ => {}
            }
        }
        depth += i32::from(statement.ends_with('{')) - i32::from(statement.ends_with('}'));
    }
    let public = public.unwrap_or("Main");
    (public.to_string(), package + main.unwrap_or(public))
}

fn without_comments_and_strings(mut source: &str) -> String {
    let mut code = String::new();
    while let Some(c) = source.chars().next() {
        let pairs = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        let Some((open, close)) = pairs.into_iter().find(|(open, _)| source.starts_with(open))
        else {
            code.push(c);
            source = &source[c.len_utf8()..];
            continue;
        };
        let mut inside = source[open.len()..].chars();
        while !inside.as_str().starts_with(close) {
            match inside.next() {
                Some('\\') if open == close => drop(inside.next()),
                Some(_) => {}
                None => return code,
            }
        }
        code.push(' ');
        source = &inside.as_str()[close.len()..];
    }
    code
}

#[test]
fn java_classes_are_found_among_decoys() {
    let source = r#"
        package school.b7; // public class Comment {
        class Helper { char c = '{'; String s = "\" public class Text {"; }
        /* void main */ public final class Решение { public static class Inner {} }
        class Start { public static void main(String[] args) {} }"#;
    assert_eq!(java_classes(source), ("Решение".into(), "school.b7.Start".into()));
}
