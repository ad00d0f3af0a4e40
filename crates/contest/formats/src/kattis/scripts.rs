//! Lets Kattis call a folder's checker and validators, through `build` and `run` scripts.

use anyhow::Result;
use contest_problem::{JuryProgram, Protocol};

use crate::export::package::Entries;
use crate::export::sources::{language_of, needed_files};

const START: &str = "#!/bin/sh\nhere=$(dirname \"$0\")\n";

/// The fourth argument, if there is one, is what the test is worth.
const RULING: &str = r#"
# The part is in points, or is empty for all of them.
accept() {
    [ -z "$part" ] || [ -n "$4" ] || exit 43
    [ -z "$4" ] || echo "${part:-$4}" > "$3/score.txt"
    exit 42
}
part=
cat > "$3/output"
"#;

const TESTLIB: &str = r#"program "$1" "$3/output" "$2" 2> "$3/judgemessage.txt"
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

const CMS: &str = r#"share=$(program "$1" "$2" "$3/output" 2> "$3/judgemessage.txt") || exit 1
part=$(echo "$share" | awk -v most="${4:-1}" '$1 + 0 < 1 { print $1 * most } { exit }')
[ "$part" != 0 ] || exit 43
accept "$@"
"#;

/// The files of a helper in `folder`, with a script that runs `ending` once `program` is defined.
fn wrapped(jury_program: &JuryProgram, folder: &str, ending: &str) -> Result<Entries> {
    let mut files = needed_files(jury_program)?;
    if jury_program.main != "run" {
        let file = shlex::try_quote(&jury_program.main)?;
        let stem = shlex::try_quote(jury_program.main.rsplit_once('.').unwrap_or_default().0)?;
        let [build, run] = language_of(&jury_program.main)?.commands.map(|command| {
            let command = command.replace("HERE", "\"$here\"");
            if command.contains("FILE") {
                command.replace("FILE", &file)
            } else {
                command.replace("STEM", &stem)
            }
        });
        files.insert("build".into(), format!("{START}cd \"$here\" || exit\n{build}\n").into());
        files
            .insert("run".into(), format!("{START}program() {{ {run} \"$@\"; }}\n{ending}").into());
    }
    Ok(files.into_iter().map(|(name, bytes)| (format!("{folder}/{name}"), bytes)).collect())
}

pub fn output_validator(checker: &JuryProgram, protocol: Protocol) -> Result<Entries> {
    let ending = match protocol {
        Protocol::Testlib(_) => [RULING, TESTLIB].concat(),
        Protocol::Cms | Protocol::Dmoj => [RULING, CMS].concat(),
        Protocol::Kattis { .. } => "program \"$@\"\n".into(),
    };
    wrapped(checker, "output_validators/checker", &ending)
}

pub fn input_validator(validator: &JuryProgram, number: usize) -> Result<Entries> {
    wrapped(
        validator,
        &format!("input_validators/validator{number}"),
        "program && exit 42\nexit 43\n",
    )
}
