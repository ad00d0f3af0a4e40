use std::path::Path;

use anyhow::Result;
use contest_files::encoding;
use contest_problem::Fault;

use crate::advice::holds;
use crate::build_job::{BuildJob, Built, Compiled};
use crate::language::Language;
use crate::request::TraceSignal;
use crate::scratch;
use crate::tokens::{Syntax, tokens};
use crate::tool::{Tool, command};

pub static JAVA: Language = Language {
    name: "Java",
    extension: "java",
    hello: "class Main { public static void main(String[] a) { System.out.println(7); } }\n",
    tool: Tool {
        names: &["javac"],
        package: "default-jdk-headless",
        question: &["-J-XX:-UsePerfData", "--version"],
    },
    build,
    build_together: Some(build_together),
    draft_millis: 800,
    flush: "System.out.flush();",
    takes_graders: true,
    // The library's own frames have a module's name and a slash before them.
    line_pattern: r"\tat [^/(]*\(FILE:(\d+)\)",
    faults: &[
        ("StackOverflowError", Fault::StackOverflow),
        ("OutOfMemoryError", Fault::Memory),
        ("IndexOutOfBoundsException", Fault::Index),
        ("/ by zero", Fault::DivisionByZero),
        ("NumberFormatException", Fault::Conversion),
        ("InputMismatchException", Fault::Conversion),
        ("Scanner.throwFor", Fault::InputEnded),
        ("No line found", Fault::InputEnded),
        ("NoSuchElementException", Fault::Empty),
        ("NullPointerException", Fault::Null),
        ("FileNotFoundException", Fault::MissingFile),
        ("NoSuchFileException", Fault::MissingFile),
    ],
    needs_newer_compiler: |source, messages| {
        let is_too_new =
            has_no_class(source) && holds(messages, "class, interface|preview feature");
        is_too_new.then_some("needs-java-25")
    },
    ..Language::BASE
};

const JVM_MEMORY: u64 = 256 << 20;

fn build(job: &BuildJob) -> Result<Compiled> {
    let (text, _) = encoding::decode(&job.read_source()?);
    if job.grader.is_none() && tokens(Syntax::C, &text).all(|token| token.text != "main") {
        return Ok(Err(tr!("is-a-unit")));
    }
    Ok(compile(job, &[(None, &text)])?.map(|mut all| all.remove(0)))
}

fn build_together(job: &BuildJob, versions: &[(usize, &str)]) -> Result<Compiled<Vec<Built>>> {
    let packed = |&(number, text)| (Some(format!("draft{number}")), text);
    compile(job, &versions.iter().map(packed).collect::<Vec<_>>())
}

/// Each text is a whole program, which may be put into a package of ours.
fn compile(job: &BuildJob, texts: &[(Option<String>, &str)]) -> Result<Compiled<Vec<Built>>> {
    let javac = job.tool(&JAVA.tool)?;
    let java = job.tool(&Tool { names: &["java"], ..JAVA.tool })?;

    // The heap is the limit, so garbage is collected and not charged. One array has to fit in
    // the old generation, and a ratio of 5 gives that five sixths. Java takes no stack over 1 GB.
    let megabytes = job.limits.megabytes().max(16);
    let options = format!(
        "-XX:-UsePerfData -XX:+UseSerialGC -XX:NewRatio=5 -Xmx{megabytes}m -Xss{}m -DONLINE_JUDGE=true -cp",
        megabytes.min(1024)
    );
    let mut sources = job.parts.clone();
    let mut all = Vec::new();
    for (package, text) in texts {
        let header = package.as_ref().map_or(String::new(), |name| format!("package {name}; "));
        let text = header + text;
        let (public, mut main) =
            if has_no_class(&text) { ("Main".into(), "Main".into()) } else { classes(&text) };
        if let Some(grader) = job.grader_main() {
            main = classes(&String::from_utf8_lossy(&std::fs::read(grader)?)).1;
            // The compiler would take this copy for a class of the same name.
            std::fs::remove_file(job.source)?;
        }
        // A public class must be in a file of its own name, whatever the user called theirs.
        let name = Path::new(package.as_deref().unwrap_or("")).join(format!("{public}.java"));
        let source = job.folder.join(name);
        scratch::write(&source, &text.into())?;
        let mut built = Built::new(&source, &[&java]);

        built.command.extend(options.split(' ').map(Into::into));
        built.command.push(job.folder.into());
        if job.is_jury_program {
            sources.push(job.write("JuryStart.java", include_str!("JuryStart.java"))?);
            built.command.push("JuryStart".into());
        }
        built.command.push(main.into());
        built.trace_signal = Some(TraceSignal::Quit(Some("JNI global ref")));
        // Unwinding an overflowed stack takes the JVM several times the stack's size.
        built.runtime_memory = 8 * job.limits.memory + JVM_MEMORY;
        sources.push(source);
        all.push(built);
    }
    let flags = "-J-XX:-UsePerfData -J-XX:+UseSerialGC -encoding UTF-8 -d .";
    let mut arguments = command(&javac, flags, &[]);
    if texts.len() > 1 {
        // Otherwise it names only the first few programs that do not build.
        arguments.extend(["-Xmaxerrs", "1000", "-XDshould-stop.ifError=FLOW"].map(Into::into));
    }
    // A package's folder lies as deep below the root of the sources as its name is long.
    let depth = classes(texts[0].1).1.matches('.').count();
    let root =
        job.home.ancestors().nth(depth).filter(|_| job.sandbox.is_none() && job.grader.is_none());
    let roots = [job.neighbours()].into_iter().chain(root);
    arguments.extend(["-sourcepath".into(), std::env::join_paths(roots)?]);
    arguments.extend(sources.into_iter().map(Into::into));
    Ok(job.run_with(&[], arguments)?.map(|_| all))
}

/// Since Java 25, `main` may stand outside any class. The file's name is then the class's.
fn has_no_class(source: &str) -> bool {
    let (words, mut depth): (Vec<&str>, i32) =
        (tokens(Syntax::C, source).map(|token| token.text).collect(), 0);
    words.windows(2).any(|pair| {
        depth += i32::from(pair[0] == "{") - i32::from(pair[0] == "}");
        depth == 0 && pair == ["void", "main"]
    })
}

/// The name of the public class, and the binary name of the class that holds `main`.
fn classes(source: &str) -> (String, String) {
    let mut package = String::new();
    let mut public = None;
    let mut main = None;
    // For each open brace, the class that it opened.
    let mut open: Vec<Option<&str>> = Vec::new();
    let code = tokens(Syntax::C, source).filter(|token| !token.is_string()).map(|token| token.text);
    let code = code.collect::<Vec<_>>().join(" ").replace(" . ", ".");
    for statement in code.split_inclusive(['{', '}', ';']) {
        let is_name = |c: char| c.is_alphanumeric() || "_$.".contains(c);
        let words: Vec<&str> = statement.split(|c| !is_name(c)).filter(|w| !w.is_empty()).collect();
        let mut class = None;
        for pair in words.windows(2) {
            match (pair[0], pair[1]) {
                ("package", name) => package = format!("{name}."),
                ("class" | "enum" | "interface" | "record", name) => {
                    class = Some(name);
                    if public.is_none() && open.is_empty() && words.contains(&"public") {
                        public = class;
                    }
                }
                ("void", "main") if words.contains(&"static") || main.is_none() => {
                    let path: Option<Vec<&str>> = open.iter().copied().collect();
                    // Judges start the public class, or else the one called `Main`.
                    let is_main = open == [Some("Main")] && main.as_deref() != public;
                    if let (Some(path), true) =
                        (path, main.is_none() || open == [public] || is_main)
                    {
                        main = Some(path.join("$"));
                    }
                }
                _ => {}
            }
        }
        if statement.ends_with('{') {
            open.push(class);
        } else if statement.ends_with('}') {
            open.pop();
        }
    }
    let public = public.unwrap_or("Main");
    (public.to_string(), package + main.as_deref().unwrap_or(public))
}

#[test]
fn classes_are_found_among_decoys() {
    let source = r#"
        package school.b7; // public class Comment {
        class Helper { char c = '{'; String s = "\" public class Text {"; }
        /* void main */ public final class Решение { public static class Inner {} }
        class Start { public static void main(String[] args) {} }"#;
    assert_eq!(classes(source), ("Решение".into(), "school.b7.Start".into()));
    let nested = "public class Main { void f() { } static class Solver { public static void main(String[] a) {} } }";
    assert_eq!(classes(nested), ("Main".into(), "Main$Solver".into()));
}
