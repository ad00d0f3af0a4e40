//! Lets Kattis call a folder's checker and validators, through `build` and `run` scripts.

use anyhow::Result;
use contest_problem::{JuryProgram, Protocol};

use crate::export::package::Entries;
use crate::export::sources::{language_of, needed_files};

/// The start of every script.
const SCRIPT_HEADER: &str = "#!/bin/sh\nhere=$(dirname \"$0\")\n";

/// Saves the solution's output to a file, and defines `accept`, which reports a pass to Kattis.
///
/// The script's arguments are the input, the answer, the feedback folder, and in a scored problem
/// the test's points. Kattis takes exit code 42 for accepted, 43 for wrong, and any other for a
/// fault.
const CHECKER_PRELUDE: &str = r#"
# The part is in points, or is empty for all of them.
accept() {
    [ -z "$part" ] || [ -n "$4" ] || exit 43
    [ -z "$4" ] || echo "${part:-$4}" > "$3/score.txt"
    exit 42
}
part=
cat > "$3/output"
"#;

/// Calls a checker in testlib's style, and translates its exit code.
const CALL_TESTLIB_CHECKER: &str = r#"program "$1" "$3/output" "$2" 2> "$3/judgemessage.txt"
code=$?
# The exit code of _pc(n) is n or 50 + n, which may look like any other verdict. What follows
# testlib's own verdict may be a quotation of the output.
part=$(awk -F '[()]' -v code=$code '
    /^(ok|wrong answer|wrong output format)/ { exit }
    /^partially correct/ && ($2 == code || $2 == code - 50) { print $2; exit }' "$3/judgemessage.txt")
case ${part:+part}$code in
    part*) ;;
    0) accept "$@" ;;
    1 | 2 | 4 | 8) exit 43 ;;
    7) part=$(awk '$1 == "points" { print $2 + 0; exit }' "$3/judgemessage.txt") && [ -n "$part" ] || exit 1 ;;
    *) exit 1 ;;
esac
[ "$part" != 0 ] || exit 43
accept "$@"
"#;

/// Calls a checker in CMS's style, and translates the share of the points that it prints.
const CALL_CMS_CHECKER: &str = r#"share=$(program "$1" "$2" "$3/output" 2> "$3/judgemessage.txt") || exit 1
part=$(echo "$share" | awk -v most="${4:-1}" '$1 + 0 < 1 { print $1 * most } { exit }')
[ "$part" != 0 ] || exit 43
accept "$@"
"#;

/// The files of a jury program in `folder`, with scripts to build and run it. The `run` script
/// defines the shell function `program`, and goes on with `ending`.
fn wrapped(jury_program: &JuryProgram, folder: &str, ending: &str) -> Result<Entries> {
    let mut files = needed_files(jury_program)?;
    let main = &jury_program.main;
    // A program whose main file is `run` has its scripts already.
    if main != "run" {
        let (stem, _) = main.rsplit_once('.').unwrap_or_default();
        let quoted_file = shlex::try_quote(main)?;
        let quoted_stem = shlex::try_quote(stem)?;
        let [build, run] = language_of(main)?.commands;
        let build = fill_command(build, &quoted_file, &quoted_stem);
        let run = fill_command(run, &quoted_file, &quoted_stem);
        let build_script = format!("{SCRIPT_HEADER}cd \"$here\" || exit\n{build}\n");
        let run_script = format!("{SCRIPT_HEADER}program() {{ {run} \"$@\"; }}\n{ending}");
        files.insert("build".into(), build_script.into());
        files.insert("run".into(), run_script.into());
    }
    Ok(files.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)).collect())
}

/// Fills in a language's command, which holds either `FILE` or `STEM`. Only one is replaced, since
/// the file's own name might contain the other word.
fn fill_command(command: &str, file: &str, stem: &str) -> String {
    let command = command.replace("HERE", "\"$here\"");
    if command.contains("FILE") {
        command.replace("FILE", file)
    } else {
        command.replace("STEM", stem)
    }
}

/// The files of the package's output validator, which wraps `checker`.
pub fn output_validator(checker: &JuryProgram, protocol: Protocol) -> Result<Entries> {
    let ending = match protocol {
        Protocol::Testlib(_) => [CHECKER_PRELUDE, CALL_TESTLIB_CHECKER].concat(),
        Protocol::Cms | Protocol::Dmoj => [CHECKER_PRELUDE, CALL_CMS_CHECKER].concat(),
        Protocol::Kattis { .. } => "program \"$@\"\n".into(),
    };
    wrapped(checker, "output_validators/checker", &ending)
}

/// The files of an input validator that wraps `validator`, which exits with 0 on a valid input.
pub fn input_validator(validator: &JuryProgram, number: usize) -> Result<Entries> {
    wrapped(
        validator,
        &format!("input_validators/validator{number}"),
        "program && exit 42\nexit 43\n",
    )
}
