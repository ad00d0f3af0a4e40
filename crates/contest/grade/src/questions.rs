//! Gathers the files that are asked about into as few questions as can be, each with its suggestion.

use std::collections::HashMap;

use contest_files::Entry;

use crate::fates::{Fate, Reason, task_of};
use crate::file::Version;
use crate::mark::Mark;
use crate::owners::{Group, Owner, Unclear, Why};
use crate::standings::Standings;
use crate::work::{Suggestion, Work};

/// A longer list of files or names is cut short in a question's text.
const MAX_LISTED: usize = 5;
/// Compilers and editors leave these beside a source, and pupils try their programs on the last three.
const BY_PRODUCTS: &str = "exe o obj ppu class pyc pdb dll bak sln vcxproj csproj filters user cbp \
    depend layout lpi lps iml in out ans";

/// One row for `decisions.csv`, in the language of the command.
pub struct Question {
    /// The whole path of a file, or of a folder with a slash after it.
    pub file: String,
    /// What is asked, and why.
    pub text: String,
    /// Each file that the answer will hold for, as the results show it.
    pub(crate) files: Vec<String>,
    pub(crate) versions: Vec<Version>,
    /// The cells of the pupil, the problem and the points, as we would fill them in.
    pub(crate) suggested: [String; 3],
}

impl Question {
    /// Whether we have an answer to offer.
    pub fn has_suggestion(&self) -> bool {
        self.suggested.iter().any(|cell| !cell.is_empty())
    }

    /// The cells that we would fill in, as one text.
    pub fn suggestion(&self) -> String {
        let cells: Vec<&str> =
            self.suggested.iter().map(String::as_str).filter(|cell| !cell.is_empty()).collect();
        cells.join(" | ")
    }
}

/// What makes several files one question.
#[derive(PartialEq, Eq, Hash)]
enum Topic<'a> {
    Owner(&'a Unclear),
    UnusedFilesOf(usize),
    File(usize),
}

impl Standings<'_> {
    /// All that only the coach can settle, in the order of the files.
    pub fn questions(&self) -> Vec<Question> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        let mut by_topic = HashMap::new();
        for (index, work) in self.class.work.iter().enumerate() {
            let topic = match (&work.reading.owner, self.reasons(index)) {
                (_, []) => continue,
                (Owner::Unclear(unclear), _) => Topic::Owner(unclear),
                (Owner::Known(pupil), [Reason::Unused]) => Topic::UnusedFilesOf(*pupil),
                (Owner::Known(_), _) => Topic::File(index),
            };
            let group = *by_topic.entry(topic).or_insert(groups.len());
            if group == groups.len() {
                groups.push(Vec::new());
            }
            groups[group].push(index);
        }
        groups.iter().flat_map(|files| self.questions_about(files)).collect()
    }

    fn reasons(&self, index: usize) -> &[Reason] {
        match &self.account.fates[index] {
            Fate::Asked(reasons) => reasons,
            _ => &[],
        }
    }

    /// One question for all the files, and one more for each whose problem is unclear too.
    fn questions_about(&self, files: &[usize]) -> Vec<Question> {
        let first = &self.class.work[files[0]];
        let mut questions = Vec::new();
        let mut others = files;
        if let Some(folder) = self.whole_folder(files) {
            let suggestion = Suggestion { task: None, ..self.suggestion(files[0]) };
            questions.push(self.question(folder, files, &self.reasons(files[0])[..1], &suggestion));
        } else {
            let mut suggestion = self.suggestion(files[0]);
            suggestion.is_not_work = files.iter().all(|&index| self.suggestion(index).is_not_work);
            questions.push(self.question(
                &first.file.path,
                files,
                self.reasons(files[0]),
                &suggestion,
            ));
            others = &files[1..];
        }
        for &index in others {
            if let [Reason::Whose(_), rest @ ..] = self.reasons(index)
                && !rest.is_empty()
            {
                let suggestion = Suggestion { pupil: None, ..self.suggestion(index) };
                questions.push(self.question(
                    &self.class.work[index].file.path,
                    &[index],
                    rest,
                    &suggestion,
                ));
            }
        }
        questions
    }

    /// The folder that several files are asked about by, if it holds no other program.
    fn whole_folder(&self, files: &[usize]) -> Option<&str> {
        let Owner::Unclear(Unclear { group: Group::Folder(folder), .. }) =
            &self.class.work[files[0]].reading.owner
        else {
            return None;
        };
        let is_other = |(index, work): (usize, &Work)| {
            work.file.path.starts_with(folder) && work.is_to_be_judged() && !files.contains(&index)
        };
        if files.len() > 1 && !self.class.work.iter().enumerate().any(is_other) {
            Some(folder)
        } else {
            None
        }
    }

    fn question(
        &self,
        file: &str,
        files: &[usize],
        reasons: &[Reason],
        suggestion: &Suggestion,
    ) -> Question {
        let work = |&index: &usize| &self.class.work[index];
        let paths: Vec<String> = files.iter().map(|index| work(index).shown_path.clone()).collect();
        let mut sentences: Vec<String> =
            reasons.iter().map(|reason| self.sentence(files[0], reason)).collect();
        if files.len() > 1 {
            sentences.push(tr!(
                "ask-for-files",
                count = files.len(),
                files = short_list(&paths, ", ")
            ));
        }
        Question {
            file: file.into(),
            text: sentences.join(" "),
            files: paths,
            versions: files.iter().map(|index| work(index).file.version()).collect(),
            suggested: self.cells(suggestion),
        }
    }

    fn cells(&self, suggestion: &Suggestion) -> [String; 3] {
        if suggestion.is_not_work {
            return ["-".into(), String::new(), String::new()];
        }
        let pupil = suggestion.pupil.map(|pupil| self.class.pupils[pupil].name.clone());
        let task = suggestion.task.map(|task| self.tasks[task].title.clone());
        [pupil, task, suggestion.points.map(|points| points.to_string())]
            .map(Option::unwrap_or_default)
    }

    fn sentence(&self, index: usize, reason: &Reason) -> String {
        let work = &self.class.work[index];
        match reason {
            Reason::Whose(why) => {
                let mut text = tr!("ask-whose", why = why_text(*why));
                if let Owner::Unclear(unclear) = &work.reading.owner
                    && unclear.candidates.len() > 1
                {
                    let names: Vec<String> = unclear
                        .candidates
                        .iter()
                        .map(|&pupil| self.class.pupils[pupil].name.clone())
                        .collect();
                    text =
                        format!("{text} {}", tr!("ask-perhaps", names = short_list(&names, " / ")));
                }
                text
            }
            Reason::WhichProblem => tr!("ask-which"),
            Reason::PassesAnother(other) => {
                let named = task_of(work, self.marks[index].as_ref()).unwrap_or_default();
                tr!(
                    "ask-other-problem",
                    named = self.tasks[named].title,
                    other = self.tasks[*other].title
                )
            }
            Reason::NotJudged(fault) => {
                let mut reason = fault.to_string();
                if let Some(judged) = self.judged(index) {
                    reason = judged.with_own_name(&reason, work.file.name());
                }
                tr!("ask-points", reason = reason.lines().next().unwrap_or_default())
            }
            Reason::Unused => {
                let titles: Vec<&str> = self
                    .empty_tasks(work)
                    .into_iter()
                    .map(|task| &*self.tasks[task].title)
                    .collect();
                tr!("ask-unused", problems = titles.join(", "))
            }
            Reason::Changed => tr!("ask-again"),
        }
    }

    /// The columns in which the file's pupil has no attempt.
    fn empty_tasks(&self, work: &Work) -> Vec<usize> {
        let Some(pupil) = work.pupil() else { return Vec::new() };
        let is_empty = |&task: &usize| {
            !self.account.best.contains_key(&(pupil, task))
                && !self.class.by_hand.contains_key(&(pupil, task))
        };
        self.account.columns.iter().copied().filter(is_empty).collect()
    }

    fn suggestion(&self, index: usize) -> Suggestion {
        let work = &self.class.work[index];
        let known_task = task_of(work, self.marks[index].as_ref());
        let mut suggestion = Suggestion::default();
        for reason in self.reasons(index) {
            match reason {
                Reason::Whose(_) => {
                    if let Owner::Unclear(unclear) = &work.reading.owner {
                        suggestion.pupil = work
                            .answer
                            .outdated
                            .as_ref()
                            .and_then(|answer| answer.pupil)
                            .or(unclear.suggestion());
                    }
                    // The samples have found its problem, which the coach may as well see.
                    if work.only_task().is_none() && suggestion.pupil.is_some() {
                        suggestion.task = known_task;
                    }
                }
                Reason::WhichProblem => suggestion.task = self.likeliest_task(index),
                Reason::PassesAnother(other) => suggestion.task = Some(*other),
                Reason::NotJudged(fault) if fault.may_be_pupils() => {
                    suggestion.task =
                        if known_task.is_none() { self.likeliest_task(index) } else { None };
                    if known_task.or(suggestion.task).is_some() {
                        suggestion.points = Some(0.0);
                    }
                }
                Reason::NotJudged(_) => {}
                Reason::Unused => suggestion.is_not_work = is_by_product(&work.file.entry),
                Reason::Changed => {
                    let earlier = work.answer.outdated.clone().unwrap_or_default();
                    suggestion.pupil = earlier.pupil.or(work.pupil());
                    suggestion.task = if earlier.points.is_none() {
                        earlier.task.or(known_task)
                    } else {
                        known_task
                    };
                }
            }
        }
        suggestion
    }

    /// The task at the file's place, or else the only one that it may be for and that lacks an attempt.
    fn likeliest_task(&self, index: usize) -> Option<usize> {
        let work = &self.class.work[index];
        let mut candidates = self.empty_tasks(work);
        candidates.retain(|task| work.tasks().contains(task));
        if let Some(Mark::Unclear { passed }) = &self.marks[index]
            && !passed.is_empty()
        {
            candidates.retain(|task| passed.contains(task));
        }
        work.reading.task_by_place.or(if let [task] = candidates[..] { Some(task) } else { None })
    }
}

fn is_by_product(entry: &Entry) -> bool {
    let is_test = ["input.txt", "output.txt"].contains(&&*entry.name().to_lowercase());
    is_test || BY_PRODUCTS.split_whitespace().any(|extension| extension == entry.extension())
}

fn short_list(items: &[String], separator: &str) -> String {
    let more = if items.len() > MAX_LISTED { " …" } else { "" };
    items[..items.len().min(MAX_LISTED)].join(separator) + more
}

/// In a few words, why it is not clear whose a file is.
pub fn why_text(why: Why) -> String {
    match why {
        Why::NoName => tr!("whose-no-name"),
        Why::OutsideLayout => tr!("whose-outside-layout"),
        Why::NotListed => tr!("whose-not-listed"),
        Why::SeveralPupils => tr!("whose-several"),
        Why::OtherClass => tr!("whose-other-class"),
        Why::Namesakes => tr!("whose-namesakes"),
        Why::WithinAnotherName => tr!("whose-within-another"),
        Why::NearAnotherName => tr!("whose-near-another"),
        Why::FolderHoldsAnother => tr!("whose-holds-another"),
        Why::FolderHoldsTwo => tr!("whose-holds-two"),
        Why::LetterMayBeInitial => tr!("whose-initial"),
        Why::LooseFile => tr!("whose-loose"),
    }
}
