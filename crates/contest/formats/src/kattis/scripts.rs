//! Wraps a problem's checker and input validators in `build` and `run` shell scripts, which adapt
//! them to the way that Kattis calls such programs.

use anyhow::Result;
use contest_problem::{JuryProgram, Protocol};

use crate::export::package::Entries;
use crate::export::sources::{language_of, needed_files};

/// The start of every script.
const SCRIPT_HEADER: &str = "#!/bin/sh\nhere=$(dirname \"$0\")\n";

/// The first half of a checker's `run` script. It saves the solution's output to a file, and
/// defines `accept`, which reports a pass to Kattis.
///
/// The script's arguments are the input (`$1`), the answer (`$2`), the feedback folder (`$3`), and
/// in a scored problem the test's points (`$4`). The variable `part` holds any partial points. To
/// Kattis, exit code 42 means accepted, 43 means wrong, and any other means that the checker
/// failed.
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

/// The second half for a testlib checker. It calls the checker, and translates the exit code: 0 is
/// accepted, 1, 2, 4 and 8 are wrong, and 7 is partial points.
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

/// The second half for a CMS checker. It calls the checker, which prints a share from 0 to 1, and
/// converts that share to points.
const CALL_CMS_CHECKER: &str = r#"share=$(program "$1" "$2" "$3/output" 2> "$3/judgemessage.txt") || exit 1
part=$(echo "$share" | awk -v most="${4:-1}" '$1 + 0 < 1 { print $1 * most } { exit }')
[ "$part" != 0 ] || exit 43
accept "$@"
"#;

/// Returns the files of `jury_program` under `folder`, with scripts to build and run it. The `run`
/// script defines the shell function `program`, which runs `jury_program`, and then executes
/// `run_body`.
fn wrapped(jury_program: &JuryProgram, folder: &str, run_body: &str) -> Result<Entries> {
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
        let run_script = format!("{SCRIPT_HEADER}program() {{ {run} \"$@\"; }}\n{run_body}");
        files.insert("build".into(), build_script.into());
        files.insert("run".into(), run_script.into());
    }
    Ok(files.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)).collect())
}

/// Replaces the placeholders in a language's `command`. `HERE` becomes the script's folder.
///
/// A command contains either `FILE` or `STEM`. We replace only that placeholder, because the file's
/// own name might contain the other word.
fn fill_command(command: &str, file: &str, stem: &str) -> String {
    let command = command.replace("HERE", "\"$here\"");
    if command.contains("FILE") {
        command.replace("FILE", file)
    } else {
        command.replace("STEM", stem)
    }
}

/// Returns the files of the package's output validator (Kattis's name for a checker), which wraps
/// `checker`.
pub fn output_validator(checker: &JuryProgram, protocol: Protocol) -> Result<Entries> {
    let run_body = match protocol {
        Protocol::Testlib(_) => [CHECKER_PRELUDE, CALL_TESTLIB_CHECKER].concat(),
        Protocol::Cms | Protocol::Dmoj => [CHECKER_PRELUDE, CALL_CMS_CHECKER].concat(),
        Protocol::Kattis { .. } => "program \"$@\"\n".into(),
    };
    wrapped(checker, "output_validators/checker", &run_body)
}

/// The files of an input validator that wraps `validator`, which exits with 0 on a valid input.
pub fn input_validator(validator: &JuryProgram, number: usize) -> Result<Entries> {
    wrapped(
        validator,
        &format!("input_validators/validator{number}"),
        "program && exit 42\nexit 43\n",
    )
}
