//! Writes the questions that the coach answers in `decisions.csv`, such as whose a file is. Files
//! with the same uncertainty share one question, and a question comes with a suggested answer if we
//! have one.

use std::collections::HashMap;

use crate::fates::AskReason;
use crate::file::{FileVersion, JudgingFault};
use crate::owners::{Owner, QuestionScope, UnclearOwner, WhyUnclear};
use crate::standings::Standings;
use crate::submission::Decision;

/// A longer list of files or names is cut short in a question's text.
const MAX_LISTED: usize = 5;

/// One question for the coach, in the user's language. It becomes a row of `decisions.csv`.
pub struct Question {
    /// The whole path of a file, or of a folder with a slash after it.
    pub file: String,
    /// What is asked, and why.
    pub text: String,
    /// Each file that the answer will hold for, as the results show it.
    pub(crate) files: Vec<String>,
    /// Checksums that will show whether each file has changed, indexed like `files`.
    pub(crate) versions: Vec<FileVersion>,
    pub(crate) suggested: SuggestedCells,
}

/// The suggested answer, as the text of the cells in `decisions.csv`. Any cell may be empty.
#[derive(Default)]
pub struct SuggestedCells {
    pub pupil: String,
    pub problem: String,
    pub points: String,
}

impl Question {
    /// Whether we have an answer to offer.
    pub fn has_suggestion(&self) -> bool {
        !self.suggestion().is_empty()
    }

    /// The cells that we would fill in, as one text.
    pub fn suggestion(&self) -> String {
        let SuggestedCells { pupil, problem, points } = &self.suggested;
        let mut cells = vec![pupil.as_str(), problem, points];
        cells.retain(|cell| !cell.is_empty());
        cells.join(" | ")
    }
}

/// Files with an equal topic share one question.
#[derive(PartialEq, Eq, Hash)]
enum Topic<'a> {
    Owner(&'a UnclearOwner),
    /// The skipped files of a pupil who has a task with no attempt.
    UnusedFilesOf {
        pupil: usize,
    },
    File(usize),
}

impl Standings<'_> {
    /// Returns all the open questions, in the order of the files.
    pub fn questions(&self) -> Vec<Question> {
        let mut groups: Vec<Vec<usize>> = Vec::new();
        let mut group_by_topic = HashMap::new();
        for (file, submission) in self.class.submissions.iter().enumerate() {
            let topic = match (&submission.reading.owner, self.ask_reasons(file)) {
                (_, []) => continue,
                (Owner::Unclear(unclear), _) => Topic::Owner(unclear),
                (Owner::Known(pupil), [AskReason::Unused]) => {
                    Topic::UnusedFilesOf { pupil: *pupil }
                }
                (Owner::Known(_), _) => Topic::File(file),
            };
            let group = *group_by_topic.entry(topic).or_insert(groups.len());
            if group == groups.len() {
                groups.push(Vec::new());
            }
            groups[group].push(file);
        }
        groups.iter().flat_map(|files| self.questions_about(files)).collect()
    }

    /// Returns one shared question for `files`, which have the same topic. Adds a separate question
    /// for each file whose problem is unclear as well.
    fn questions_about(&self, files: &[usize]) -> Vec<Question> {
        let reasons = self.ask_reasons(files[0]);
        let mut suggestion = self.suggestion(files[0]);
        let mut questions = Vec::new();
        if let Some(folder) = self.folder_to_ask_about(files) {
            // A question about a folder asks only who owns it, and that is always the first reason.
            suggestion.task = None;
            questions.push(self.question(folder, files, &reasons[..1], &suggestion));
            questions.extend(files.iter().filter_map(|&file| self.question_about_task(file)));
        } else {
            // The shared question is filed under the first file's path, so it also covers that
            // file's problem.
            suggestion.is_not_work = files.iter().all(|&file| self.suggestion(file).is_not_work);
            let path = &self.class.submissions[files[0]].file.path;
            questions.push(self.question(path, files, reasons, &suggestion));
            questions.extend(files[1..].iter().filter_map(|&file| self.question_about_task(file)));
        }
        questions
    }

    /// For a file whose owner is covered by a shared question, returns a question about the file's
    /// problem, if that is unclear too.
    fn question_about_task(&self, file: usize) -> Option<Question> {
        let [AskReason::Whose(_), other_reasons @ ..] = self.ask_reasons(file) else { return None };
        if other_reasons.is_empty() {
            return None;
        }
        let suggestion = Decision { pupil: None, ..self.suggestion(file) };
        let path = &self.class.submissions[file].file.path;
        Some(self.question(path, &[file], other_reasons, &suggestion))
    }

    /// Returns the folder to ask about as a whole: if there are several `files`, their owner is
    /// unclear because of that folder's name, and the folder holds no other program.
    fn folder_to_ask_about(&self, files: &[usize]) -> Option<&str> {
        let Owner::Unclear(unclear) = &self.class.submissions[files[0]].reading.owner else {
            return None;
        };
        let QuestionScope::Folder(folder) = &unclear.scope else { return None };
        if files.len() == 1 {
            return None;
        }
        for (file, submission) in self.class.submissions.iter().enumerate() {
            let is_program_inside =
                submission.file.path.starts_with(folder) && submission.is_to_be_judged();
            if is_program_inside && !files.contains(&file) {
                return None;
            }
        }
        Some(folder)
    }

    fn question(
        &self,
        path: &str,
        files: &[usize],
        reasons: &[AskReason],
        suggestion: &Decision,
    ) -> Question {
        let submissions = &self.class.submissions;
        let shown_paths: Vec<String> =
            files.iter().map(|&file| submissions[file].shown_path.clone()).collect();
        let mut sentences: Vec<String> =
            reasons.iter().map(|reason| self.sentence(files[0], reason)).collect();
        if files.len() > 1 {
            let list = short_list(&shown_paths, ", ");
            sentences.push(tr!("ask-for-files", count = files.len(), files = list));
        }
        Question {
            file: path.into(),
            text: sentences.join(" "),
            files: shown_paths,
            versions: files.iter().map(|&file| submissions[file].file.version()).collect(),
            suggested: self.suggested_cells(suggestion),
        }
    }

    fn suggested_cells(&self, suggestion: &Decision) -> SuggestedCells {
        if suggestion.is_not_work {
            // A dash in the pupil's cell means that the file is not a pupil's work.
            return SuggestedCells { pupil: "-".into(), ..SuggestedCells::default() };
        }
        let pupil = suggestion.pupil.map_or("", |pupil| &self.class.pupils[pupil].name);
        let problem = suggestion.task.map_or("", |task| &self.tasks[task].title);
        let points = suggestion.points.map(|points| points.to_string()).unwrap_or_default();
        SuggestedCells { pupil: pupil.into(), problem: problem.into(), points }
    }

    fn sentence(&self, file: usize, reason: &AskReason) -> String {
        match reason {
            AskReason::Whose(why) => self.ask_whose(file, *why),
            AskReason::WhichProblem => tr!("ask-which"),
            AskReason::PassesAnother(other_task) => {
                let named = &self.tasks[self.task_of(file).unwrap_or_default()].title;
                tr!("ask-other-problem", named, other = self.tasks[*other_task].title)
            }
            AskReason::NotJudged(fault) => self.ask_for_points(file, fault),
            AskReason::Unused => {
                let pupil = self.class.submissions[file].pupil();
                let unattempted_tasks =
                    pupil.map(|pupil| self.unattempted_tasks(pupil)).unwrap_or_default();
                let titles: Vec<&str> =
                    unattempted_tasks.iter().map(|&task| &*self.tasks[task].title).collect();
                tr!("ask-unused", problems = titles.join(", "))
            }
            AskReason::Changed => tr!("ask-again"),
        }
    }

    fn ask_whose(&self, file: usize, why: WhyUnclear) -> String {
        let text = tr!("ask-whose", why = why_text(why));
        let candidates = match &self.class.submissions[file].reading.owner {
            Owner::Unclear(unclear) if unclear.candidates.len() > 1 => &unclear.candidates,
            _ => return text,
        };
        let names: Vec<String> =
            candidates.iter().map(|&pupil| self.class.pupils[pupil].name.clone()).collect();
        format!("{text} {}", tr!("ask-perhaps", names = short_list(&names, " / ")))
    }

    fn ask_for_points(&self, file: usize, fault: &JudgingFault) -> String {
        let mut reason = fault.to_string();
        if let Some(judged) = self.judged(file) {
            reason = judged.with_original_name(&reason, self.class.submissions[file].file.name());
        }
        tr!("ask-points", reason = reason.lines().next().unwrap_or_default())
    }
}

fn short_list(items: &[String], separator: &str) -> String {
    let more = if items.len() > MAX_LISTED { " …" } else { "" };
    items[..items.len().min(MAX_LISTED)].join(separator) + more
}

/// Returns a short translated phrase that says why a file's owner is unclear.
pub fn why_text(why: WhyUnclear) -> String {
    match why {
        WhyUnclear::NoName => tr!("whose-no-name"),
        WhyUnclear::OutsideLayout => tr!("whose-outside-layout"),
        WhyUnclear::NotListed => tr!("whose-not-listed"),
        WhyUnclear::SeveralPupils => tr!("whose-several"),
        WhyUnclear::OtherClass => tr!("whose-other-class"),
        WhyUnclear::Namesakes => tr!("whose-namesakes"),
        WhyUnclear::WithinAnotherName => tr!("whose-within-another"),
        WhyUnclear::NearAnotherName => tr!("whose-near-another"),
        WhyUnclear::FolderHoldsAnother => tr!("whose-holds-another"),
        WhyUnclear::FolderHoldsTwo => tr!("whose-holds-two"),
        WhyUnclear::LetterMayBeInitial => tr!("whose-initial"),
        WhyUnclear::LooseFile => tr!("whose-loose"),
    }
}
