//! The types that say who owns a file, or why we have to ask the coach who does.

/// Somebody whom a class list or a path names.
#[derive(Clone)]
pub struct Person {
    pub name: String,
    pub class: Option<String>,
    /// The person's ID on a platform such as Moodle. It is set only if needed to tell namesakes
    /// apart.
    pub id: Option<String>,
}

impl Person {
    pub fn new(name: &str, class: Option<String>) -> Person {
        Person { name: name.into(), class, id: None }
    }
}

/// Who owns a file. A person is an index into `Owners::people`.
#[derive(Clone)]
pub enum Owner {
    Known(usize),
    Unclear(UnclearOwner),
}

impl Owner {
    pub fn known(&self) -> Option<usize> {
        match self {
            Owner::Known(person) => Some(*person),
            Owner::Unclear(_) => None,
        }
    }

    /// Returns an unclear owner, which later becomes a question to the coach.
    pub fn ask(why: WhyUnclear, candidates: Vec<usize>, scope: QuestionScope) -> Owner {
        Owner::Unclear(UnclearOwner { why, candidates, scope })
    }
}

/// A question about who owns a file. Files with equal `UnclearOwner`s share one question.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct UnclearOwner {
    pub why: WhyUnclear,
    /// The indices of the people who may own the file.
    pub candidates: Vec<usize>,
    pub scope: QuestionScope,
}

impl UnclearOwner {
    /// Returns the only candidate, to suggest to the coach. Returns `None` if one name seems to
    /// cover two people, since the suggestion would be wrong for at least one of them.
    pub fn suggestion(&self) -> Option<usize> {
        match self.candidates[..] {
            [person] if !matches!(self.why, WhyUnclear::Namesakes | WhyUnclear::FolderHoldsTwo) => {
                Some(person)
            }
            _ => None,
        }
    }
}

/// What the files of one question have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum QuestionScope {
    /// The whole path of a folder, with a slash after it.
    Folder(String),
    /// A person's name, as it is spelled in the name of each file.
    Spelling(String),
    /// The path of a single file, which shares its question with no other.
    File(String),
}

/// Why a path does not show who owns the file.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum WhyUnclear {
    /// Every folder and file name on the path is a class, a problem or a word such as "main".
    NoName,
    /// The path does not fit the coach's `--layout`.
    OutsideLayout,
    /// The path names no pupil on the class list.
    NotListed,
    /// The path fits several pupils, or names one and has another's surname.
    SeveralPupils,
    /// The list has the named pupil in another class.
    OtherClass,
    /// The same name appears in two classes, or with two platform IDs.
    Namesakes,
    /// The name is part of a longer name, as `Иванов` is of `Иванов Пётр`.
    WithinAnotherName,
    /// The name may be another pupil's name, spelled differently or followed by extra words.
    NearAnotherName,
    /// The file's folder has one person's name, but a name further inside seems to be another's.
    FolderHoldsAnother,
    /// The folder has two programs for one problem, under names that share no word.
    FolderHoldsTwo,
    /// The letter beside the name may be either a problem's letter or an initial.
    LetterMayBeInitial,
    /// The file is outside every pupil's folder, and no other file confirms that its name is a
    /// pupil's.
    LooseFile,
}
