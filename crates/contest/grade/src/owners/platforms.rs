//! Describes how learning platforms and online judges name the files in their downloads.

use crate::words::is_number;

/// A submission's ID in Yandex.Contest has at least this many digits.
const MIN_RUN_ID_DIGITS: usize = 5;

/// For each platform: a text that all its paths contain, as a quick first check, and a regular
/// expression for a path without extensions.
///
/// The groups `pupil` and `id` identify the owner, and `account` is a name that needs further
/// checks. Unnamed groups capture noise, which `naming.rs` blanks out of the path. It also replaces
/// `LABEL` with a pattern for any problem's letter or name.
pub const PLATFORMS: [(&str, &str); 7] = [
    // Moodle: `Дина Ким_1001_assignsubmission_file/A.py`
    ("_assignsubmission_", r"(?P<pupil>[^/]+?)_(?P<id>\d+)(_assignsubmission_[a-z]*)"),
    // A quiz in Canvas: `kimdina11_question_700_5001_A.py`
    ("_question_", r"(?P<pupil>[^/]+?)(?P<id>\d+)(_question_\d+_\d+_)"),
    // Canvas: `kimdina_11_5001_A.py`
    ("_", r"(?P<pupil>[^/]+?)(_LATE)?_(?P<id>\d+)(_\d{4,}_)"),
    // Yandex.Contest: `Ким Дина-134186110/A-165183026-python3-OK.py`
    ("-", r"(?P<pupil>[^/]+)-(?P<id>\d{5,})/[^/]+?(-\d{5,}-[^/]*)$"),
    // ejudge, with the problem in the name: `000123-kim-A-20260101.cpp`
    ("-", r"((?:\d+-)?\d{4,}-)(?P<pupil>[^/]+)-(?:LABEL)(-[^/]*)?$"),
    // ejudge by default: `A/12-000001-Ким%20Дина-20260101100000.py`
    ("-", r"((?:\d+-)?\d{6}-)(?P<pupil>[^/]+?)(-\d{14})?$"),
    // Google's forms: `A - Дина Ким.py`
    (" - ", r"[^/]* - (?P<account>[^/]+)"),
];

/// Returns the extension for a source that Yandex.Contest saved without one. The file's `name` has
/// the compiler after the submission's ID, so `A-165183026-python3-OK` gives `py`.
pub fn extension_by_compiler(name: &str) -> Option<&'static str> {
    const COMPILERS: [(&str, &str); 12] = [
        ("python", "py"),
        ("pypy", "py"),
        ("pascal", "pas"),
        ("fpc", "pas"),
        ("delphi", "pas"),
        ("java", "java"),
        ("cpp", "cpp"),
        ("++", "cpp"),
        ("gcc", "cpp"),
        ("clang", "cpp"),
        ("sharp", "cs"),
        ("rust", "rs"),
    ];
    let is_run_id = |part: &str| part.len() >= MIN_RUN_ID_DIGITS && is_number(part);
    let mut from_run_id = name.split('-').skip(1).skip_while(|part| !is_run_id(part));
    let compiler = from_run_id.nth(1)?.to_lowercase();
    COMPILERS.iter().find(|(word, _)| compiler.contains(word)).map(|&(_, extension)| extension)
}
