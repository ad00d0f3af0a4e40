//! Pairs input files with their answers.
//!
//! Two files form a pair if their paths differ only in the words that give each file's *role*,
//! which is input or answer. Examples are `1.in` and `1.ans`, `in/1.txt` and `out/1.txt`, or `01`
//! and `01.a`.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use contest_files::{Data, Entry, natural_order};
use contest_problem::{Input, PlannedTest, Test, TestKind};

/// Whether a file is the input or the answer of a test, according to a word in its path.
///
/// All variants but `Input` are answers, listed from the most trusted to the least. If an input has
/// two answers, the more trusted one wins: an `.out` beside an `.ans` is probably the output of
/// some program.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum FileRole {
    Input,
    Answer,
    /// An answer that is known only by a short extension, such as `.a`.
    AbbreviatedAnswer,
    Output,
    /// The extension `.o`, which object files have too.
    AbbreviatedOutput,
}

impl FileRole {
    /// The role that the lowercase `word` indicates, wherever it appears in a path.
    fn of_word(word: &str) -> Option<FileRole> {
        match word {
            "in" | "inp" | "input" | "inputs" => Some(FileRole::Input),
            "ans" | "answer" | "answers" | "expected" => Some(FileRole::Answer),
            "out" | "outp" | "output" | "outputs" => Some(FileRole::Output),
            _ => None,
        }
    }

    /// The role that the lowercase `extension` indicates. Some words have a role only as
    /// extensions.
    fn of_extension(extension: &str) -> Option<FileRole> {
        match extension {
            "dat" | "i" => Some(FileRole::Input),
            "a" | "sol" | "res" | "ok" => Some(FileRole::AbbreviatedAnswer),
            "o" => Some(FileRole::AbbreviatedOutput),
            _ => FileRole::of_word(extension),
        }
    }
}

/// Files in these folders are never tests, though they may be copies of tests or programs' outputs.
const NON_TEST_FOLDERS: [&str; 6] =
    ["solutions", "submissions", "statement", "statements", "problem_statement", "attachments"];

/// The files of one test.
pub struct Pair {
    /// The input's path, without its extension.
    pub name: String,
    /// The folders in the input's path, from the outermost. Folders such as `input`, which only
    /// give the file's role, are omitted.
    pub folders: Vec<String>,
    pub input: Entry,
    pub answer: Option<Entry>,
}

impl Pair {
    /// Builds a test from these files. If the answer is missing, the problem's reference solution
    /// produces it later.
    pub fn to_test(&self, kind: TestKind, name: &str) -> Result<PlannedTest> {
        let answer = self.answer.as_ref().map(Data::of).transpose()?;
        Ok(Test::of(kind, name, Input::Given(Data::of(&self.input)?), answer))
    }
}

/// What [`find`] does with an input that has no answer.
#[derive(Clone, Copy, PartialEq)]
pub enum LoneInputs {
    Keep,
    Refuse,
}

/// Returns the tests among `files`, in natural order (9 before 10). An answer that has no input is
/// an error.
pub fn find<'a>(
    files: impl Iterator<Item = &'a Entry>,
    lone_inputs: LoneInputs,
) -> Result<Vec<Pair>> {
    let mut pairs = Vec::new();
    let unpaired = files.filter_map(TestFile::new).collect();
    // Pair by the strict key first, so that the loose key only applies to the files left over.
    let unpaired = pair_up(unpaired, TestFile::strict_key, &mut pairs)?;
    let unpaired = pair_up(unpaired, TestFile::loose_key, &mut pairs)?;
    for file in unpaired.iter().filter(|file| file.looks_like_a_test()) {
        if file.is_answer() {
            bail!(tr!("test-has-no-input", file = file.entry.path));
        }
        if lone_inputs == LoneInputs::Refuse {
            bail!(tr!("test-has-no-answer", file = file.entry.path));
        }
        pairs.push(file.paired_with(None));
    }
    pairs.sort_by_cached_key(|pair| natural_order(&pair.name));
    Ok(pairs)
}

/// Pairs each input with the answer that has the same key, and adds the result to `pairs`. Returns
/// the files that stay unpaired.
fn pair_up<'a>(
    files: Vec<TestFile<'a>>,
    key_of: fn(&TestFile<'a>) -> String,
    pairs: &mut Vec<Pair>,
) -> Result<Vec<TestFile<'a>>> {
    let mut files_by_key: BTreeMap<String, Vec<TestFile>> = BTreeMap::new();
    for file in files {
        files_by_key.entry(key_of(&file)).or_default().push(file);
    }
    let mut unpaired = Vec::new();
    for mut candidates in files_by_key.into_values() {
        // A file with no role, such as `01`, serves as the input only if no file has the input
        // role.
        if candidates.iter().any(|file| file.role() == Some(FileRole::Input)) {
            unpaired.extend(candidates.extract_if(.., |file| file.role().is_none()));
        }
        // The input now comes first, and then the answers from the most trusted to the least.
        candidates.sort_by_key(TestFile::role);
        let input = &candidates[0];
        match candidates.iter().find(|file| file.is_answer()) {
            Some(answer) if !input.is_answer() => {
                refuse_repeated_role(&candidates)?;
                pairs.push(input.paired_with(Some(answer.entry)));
            }
            _ => unpaired.extend(candidates),
        }
    }
    Ok(unpaired)
}

/// Fails if two of `files`, which belong to one test, have the same role. `files` must be sorted by
/// role.
fn refuse_repeated_role(files: &[TestFile]) -> Result<()> {
    for [first, second] in files.array_windows() {
        if first.role() == second.role() {
            bail!(tr!("test-twice", one = first.entry.path, other = second.entry.path));
        }
    }
    Ok(())
}

/// Whether the path of `entry` clearly marks it as an input or an answer.
pub fn looks_like_a_test(entry: &Entry) -> bool {
    TestFile::new(entry).is_some_and(|file| file.looks_like_a_test())
}

/// Whether `path` lies in a folder such as `solutions`, whose files are never the problem's tests.
pub fn is_in_non_test_folder(path: &str) -> bool {
    let Some((folders, _)) = path.rsplit_once('/') else { return false };
    folders.split('/').any(|folder| NON_TEST_FOLDERS.contains(&folder.to_lowercase().as_str()))
}

/// A run of letters, a run of digits, or any other single character of a path.
struct PathToken {
    text: String,
    role: Option<FileRole>,
}

impl PathToken {
    fn is_separator(&self) -> bool {
        !self.text.starts_with(char::is_alphanumeric)
    }
}

fn tokenize(path: &str) -> Vec<PathToken> {
    let characters: Vec<char> = path.chars().collect();
    let are_one_token = |a: &char, b: &char| {
        (a.is_alphabetic() && b.is_alphabetic()) || (a.is_numeric() && b.is_numeric())
    };
    let mut tokens = Vec::new();
    for run in characters.chunk_by(are_one_token) {
        let text: String = run.iter().collect();
        tokens.push(PathToken { role: FileRole::of_word(&text), text });
    }
    tokens
}

/// The token after the last dot of the file's name, or `None` if the name has no dot.
fn extension_token(tokens: &mut [PathToken]) -> Option<&mut PathToken> {
    let index = tokens.iter().rposition(|token| token.text == "." || token.text == "/")?;
    if tokens[index].text == "." { tokens.get_mut(index + 1) } else { None }
}

/// A file that may be an input or an answer.
struct TestFile<'a> {
    entry: &'a Entry,
    /// The file's path in lower case, without a final `.txt`.
    tokens: Vec<PathToken>,
}

impl<'a> TestFile<'a> {
    /// Returns `None` if the extension shows that the file is neither an input nor an answer.
    fn new(entry: &'a Entry) -> Option<TestFile<'a>> {
        let path = entry.path.to_lowercase();
        let is_txt = path.ends_with(".txt");
        let mut tokens = tokenize(path.strip_suffix(".txt").unwrap_or(&path));
        if let Some(extension) = extension_token(&mut tokens) {
            extension.role = FileRole::of_extension(&extension.text);
            // A test file ends in `.txt`, a role or a number. Other extensions belong to sources,
            // pictures or documents.
            let suits_a_test =
                is_txt || extension.role.is_some() || extension.text.starts_with(char::is_numeric);
            if !suits_a_test {
                return None;
            }
        }
        Some(TestFile { entry, tokens })
    }

    /// The last word of the path that has a role decides the file's role.
    fn role(&self) -> Option<FileRole> {
        self.tokens.iter().rev().find_map(|token| token.role)
    }

    fn is_answer(&self) -> bool {
        self.role().is_some_and(|role| role != FileRole::Input)
    }

    /// A key for pairing: the path without the word that decides the role, and without one
    /// separator beside that word. So `1.in` and `1.ans` both give `1`.
    fn strict_key(&self) -> String {
        let mut tokens: Vec<&PathToken> = self.tokens.iter().collect();
        if let Some(role_index) = tokens.iter().rposition(|token| token.role.is_some()) {
            tokens.remove(role_index);
            // Take the token before the role word, or after it if that word started the path.
            let neighbour = role_index.saturating_sub(1);
            if tokens.get(neighbour).is_some_and(|token| token.is_separator()) {
                tokens.remove(neighbour);
            }
        }
        join_tokens(tokens.into_iter())
    }

    /// A more tolerant key: the path without any separators or role words. So `in/1.in` and
    /// `out/1.out` both give `1`.
    fn loose_key(&self) -> String {
        join_tokens(
            self.tokens.iter().filter(|token| token.role.is_none() && !token.is_separator()),
        )
    }

    /// Whether the file is clearly part of a test: its name is a number, or its path gives it a
    /// role. The roles of `a.out` and `*.o` do not count, because compilers write such files.
    fn looks_like_a_test(&self) -> bool {
        let is_compiled = self.entry.name() == "a.out" || self.entry.extension() == "o";
        let stem = self.entry.name().split('.').next().unwrap_or_default();
        let is_numbered = !stem.is_empty() && stem.bytes().all(|byte| byte.is_ascii_digit());
        is_numbered || (self.role().is_some() && !is_compiled)
    }

    /// Builds the pair whose input is this file.
    fn paired_with(&self, answer: Option<&Entry>) -> Pair {
        let mut folders = self.entry.parts();
        folders.pop();
        folders.retain(|folder| FileRole::of_word(&folder.to_lowercase()).is_none());
        let mut name = self.entry.path.as_str();
        for extension in [".txt", ".in", ".dat"] {
            name = name.strip_suffix(extension).unwrap_or(name);
        }
        Pair {
            name: name.into(),
            folders: folders.into_iter().map(String::from).collect(),
            input: self.entry.clone(),
            answer: answer.cloned(),
        }
    }
}

fn join_tokens<'a>(tokens: impl Iterator<Item = &'a PathToken>) -> String {
    let texts: Vec<&str> = tokens.map(|token| token.text.as_str()).collect();
    texts.join(" ")
}
