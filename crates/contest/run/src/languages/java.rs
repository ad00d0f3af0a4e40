//! Defines the language Java, which we build with `javac` and run on a JVM whose heap size is the
//! memory limit.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::Result;
use contest_files::encoding;
use contest_problem::Fault;

use super::java_classes::{ClassNames, has_top_level_main};
use crate::build_failure::{BuildFailure, BuildResult};
use crate::build_job::BuildJob;
use crate::language::Language;
use crate::pattern::holds;
use crate::request::TraceSignal;
use crate::runnable::Runnable;
use crate::scratch;
use crate::tokens::{Syntax, tokens};
use crate::tool::{self, Tool};

pub static JAVA: Language = Language {
    name: "Java",
    extension: "java",
    hello_program: "class Main { public static void main(String[] a) { System.out.println(7); } }\n",
    tool: Tool {
        names: &["javac"],
        package: "default-jdk-headless",
        version_arguments: &["-J-XX:-UsePerfData", "--version"],
    },
    build,
    build_together: Some(build_together),
    draft_millis: 800,
    flush: "System.out.flush();",
    supports_graders: true,
    // Frames in the standard library look like `java.base/java.util...`, so skip any with a slash.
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
    needs_newer_compiler,
    ..Language::DEFAULTS
};

/// The memory of the JVM itself, beside the heap and the stack.
const JVM_BYTES: u64 = 256 << 20;
/// The JVM may exceed the memory limit by `UNWINDING_FACTOR * limit`, because unwinding an
/// overflowed stack takes several times the stack's size.
const UNWINDING_FACTOR: u64 = 8;
const MIN_HEAP_MEGABYTES: u64 = 16;
/// The JVM refuses a larger stack.
const MAX_STACK_MEGABYTES: u64 = 1024;
/// These words follow the last thread in the JVM's thread dump.
const THREAD_DUMP_END: &str = "JNI global ref";

/// The text of a whole program.
struct JavaProgram<'a> {
    text: &'a str,
    /// A package to put the program into. When many drafts (edited copies of one source) are
    /// compiled together, each gets its own package, so that their class names do not clash.
    package: Option<String>,
}

/// Returns the key of a translated message if `source` has `main` outside any class, and the
/// compiler is too old for that.
fn needs_newer_compiler(source: &str, messages: &str) -> Option<&'static str> {
    if has_top_level_main(source) && holds(messages, "class, interface|preview feature") {
        Some("needs-java-25")
    } else {
        None
    }
}

fn build(job: &BuildJob) -> Result<BuildResult<Runnable>> {
    let (text, _) = encoding::decode(&job.read_source()?);
    // The source needs a `main`, unless a grader (the problem's code that calls it) supplies one.
    if job.grader.is_none() && tokens(Syntax::C, &text).all(|token| token.text != "main") {
        return Ok(Err(BuildFailure::NoMainProgram));
    }
    let result = compile(job, &[JavaProgram { text: &text, package: None }])?;
    Ok(result.map(|mut runnables| runnables.remove(0)))
}

fn build_together(job: &BuildJob, drafts: &[(usize, &str)]) -> Result<BuildResult<Vec<Runnable>>> {
    let programs: Vec<JavaProgram> = drafts
        .iter()
        .map(|&(number, text)| JavaProgram { text, package: Some(format!("draft{number}")) })
        .collect();
    compile(job, &programs)
}

/// Builds all `programs` with one run of the compiler.
fn compile(job: &BuildJob, programs: &[JavaProgram]) -> Result<BuildResult<Vec<Runnable>>> {
    let javac = job.find_tool(&JAVA.tool)?;
    let java = job.find_tool(&Tool { names: &["java"], ..JAVA.tool })?;

    let mut sources = job.extra_sources.clone();
    let mut runnables = Vec::new();
    for program in programs {
        let (source, main_class) = write_source(job, program)?;
        if job.is_jury_program {
            // `JuryStart` wraps the `main` of a jury program, such as a checker, so that the exit
            // code after an uncaught exception does not look like a verdict.
            sources.push(job.write("JuryStart.java", include_str!("JuryStart.java"))?);
        }
        runnables.push(runnable(job, &java, &source, main_class));
        sources.push(source);
    }

    let flags = "-J-XX:-UsePerfData -J-XX:+UseSerialGC -encoding UTF-8 -d .";
    let mut command = tool::command(&javac, flags, &[]);
    if programs.len() > 1 {
        // Without these flags the compiler names only the first few programs that do not build.
        command.extend(["-Xmaxerrs", "1000", "-XDshould-stop.ifError=FLOW"].map(Into::into));
    }
    command.extend(["-sourcepath".into(), source_path(job, programs[0].text)?]);
    command.extend(sources.into_iter().map(Into::into));
    Ok(job.run_command(command, &[])?.map(|_| runnables))
}

/// Writes a program into the job's folder, and returns the file's path and the class to start.
fn write_source(job: &BuildJob, program: &JavaProgram) -> Result<(PathBuf, String)> {
    let text = match &program.package {
        Some(package) => format!("package {package}; {}", program.text),
        None => program.text.to_string(),
    };
    let mut classes =
        if has_top_level_main(&text) { ClassNames::implicit() } else { ClassNames::of(&text) };
    if let Some(grader) = job.grader_main() {
        classes.main = ClassNames::of(&String::from_utf8_lossy(&std::fs::read(grader)?)).main;
        // With a grader, `job.source` is our own copy, in a folder that `javac` searches. Remove
        // it, or `javac` would expect it to define a class named after the file.
        std::fs::remove_file(job.source)?;
    }
    // Java requires the file to be named after its public class, whatever the user named it.
    let package_folder = job.folder.join(program.package.as_deref().unwrap_or(""));
    let path = package_folder.join(format!("{}.java", classes.public));
    scratch::write(&path, &text.into())?;
    Ok((path, classes.main))
}

fn runnable(job: &BuildJob, java: &Path, source: &Path, main_class: String) -> Runnable {
    // With the heap capped at the memory limit, the JVM collects garbage instead of exceeding the
    // limit. A large array must fit in the old generation, so `NewRatio=5` gives that generation
    // five sixths of the heap.
    let heap_megabytes = job.limits.megabytes().max(MIN_HEAP_MEGABYTES);
    let stack_megabytes = heap_megabytes.min(MAX_STACK_MEGABYTES);
    let flags = format!(
        "-XX:-UsePerfData -XX:+UseSerialGC -XX:NewRatio=5 \
        -Xmx{heap_megabytes}m -Xss{stack_megabytes}m -DONLINE_JUDGE=true"
    );
    let mut command = tool::command(java, &flags, &[&"-cp", &job.folder]);
    if job.is_jury_program {
        command.push("JuryStart".into());
    }
    command.push(main_class.into());
    Runnable {
        command,
        runtime_memory: UNWINDING_FACTOR * job.limits.memory + JVM_BYTES,
        trace_signal: Some(TraceSignal::QuitAndContinue { end_marker: THREAD_DUMP_END }),
        ..Runnable::new(source, &[])
    }
}

/// The folders in which the compiler looks for the program's other classes.
fn source_path(job: &BuildJob, text: &str) -> Result<OsString> {
    let mut folders = vec![job.include_folder()];
    if job.sandbox.is_none() && job.grader.is_none() {
        // Add the root of the source tree. A file in the package `a.b` lies two folders below it.
        let package_depth = ClassNames::of(text).main.matches('.').count();
        folders.extend(job.home.ancestors().nth(package_depth));
    }
    Ok(std::env::join_paths(folders)?)
}
