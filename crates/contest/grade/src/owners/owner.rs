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

/// People are given by their index.
#[derive(Clone)]
pub enum Owner {
    Known(usize),
    Unclear(Unclear),
}

impl Owner {
    pub fn known(&self) -> Option<usize> {
        match self {
            Owner::Known(person) => Some(*person),
            Owner::Unclear(_) => None,
        }
    }

    pub fn ask(why: Why, candidates: Vec<usize>, group: Group) -> Owner {
        Owner::Unclear(Unclear { why, candidates, group })
    }
}

/// Files for which this is equal share one question.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Unclear {
    pub why: Why,
    /// The people whose file it may be.
    pub candidates: Vec<usize>,
    pub group: Group,
}

impl Unclear {
    /// There is one only if a single person is likely. Where one name seems to stand for two people,
    /// at least one of them is somebody else.
    pub fn suggestion(&self) -> Option<usize> {
        match self.candidates[..] {
            [person] if !matches!(self.why, Why::Namesakes | Why::FolderHoldsTwo) => Some(person),
            _ => None,
        }
    }
}

/// What the files of one question have in common.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Group {
    /// The whole path of a folder, with a slash after it.
    Folder(String),
    /// The words of a name in the files' own names.
    Spelling(String),
    /// The path of one file, whose answer says nothing of any other.
    File(String),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Why {
    /// Each step is a class, a problem or a word such as "main".
    NoName,
    /// It does not fit the coach's `--layout`.
    OutsideLayout,
    /// No step names a pupil on the list.
    NotListed,
    /// It fits several pupils, or names one and has another's surname.
    SeveralPupils,
    /// The list has its pupil in another class.
    OtherClass,
    /// Its name stands in two classes, or with two numbers from a platform.
    Namesakes,
    /// Its name's words lie within another name.
    WithinAnotherName,
    /// Its name may be another spelling of a pupil's, or hers with more words after it.
    NearAnotherName,
    /// It lies in a folder that also holds another pupil's name.
    FolderHoldsAnother,
    /// Its folder has two programs for one problem, under names that share no word.
    FolderHoldsTwo,
    /// The letter beside its name may be a problem's label or an initial.
    LetterMayBeInitial,
    /// It lies loose, under a name that no other file has.
    LooseFile,
}
