//! Whose a file is, or why that has to be asked.

/// Somebody whom a class list or a path names.
#[derive(Clone)]
pub struct Person {
    pub name: String,
    pub class: Option<String>,
    /// A platform's number for them, where only that tells two namesakes apart.
    pub id: Option<String>,
}

impl Person {
    pub fn new(name: &str, class: Option<String>) -> Person {
        Person { name: name.into(), class, id: None }
    }
}

/// Whose a file is. A person is given by their index.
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

    pub fn ask(why: WhyUnclear, candidates: Vec<usize>, scope: QuestionScope) -> Owner {
        Owner::Unclear(UnclearOwner { why, candidates, scope })
    }
}

/// The question about whose a file is. Files for which all of it is equal are asked about together.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct UnclearOwner {
    pub why: WhyUnclear,
    /// The people whose file it may be.
    pub candidates: Vec<usize>,
    pub scope: QuestionScope,
}

impl UnclearOwner {
    /// The person to suggest, if just one is likely. Nobody is suggested where one name seems to
    /// stand for two people, since that would be wrong for at least one of them.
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
    /// The words of a person's name that stands in each file's name.
    Spelling(String),
    /// The path of one file, whose answer says nothing of any other.
    File(String),
}

/// Why a path does not settle whose its file is.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum WhyUnclear {
    /// Each step is a class, a problem or a word such as "main".
    NoName,
    /// The path does not fit the coach's `--layout`.
    OutsideLayout,
    /// No step names a pupil on the list.
    NotListed,
    /// The path fits several pupils, or names one and has another's surname.
    SeveralPupils,
    /// The list has the named pupil in another class.
    OtherClass,
    /// The name stands in two classes, or with two numbers from a platform.
    Namesakes,
    /// The name's words lie within another name.
    WithinAnotherName,
    /// The name may be another spelling of a pupil's, or hers with more words after it.
    NearAnotherName,
    /// The file lies in a folder that also holds another pupil's name.
    FolderHoldsAnother,
    /// The folder has two programs for one problem, under names that share no word.
    FolderHoldsTwo,
    /// The letter beside the name may be a problem's label or an initial.
    LetterMayBeInitial,
    /// The file lies in no pupil's folder, under a name that no other file has.
    LooseFile,
}
