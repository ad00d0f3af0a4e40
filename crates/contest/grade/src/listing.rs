//! Implements `--list`, which shows each program's pupil and problem as read from its path, without
//! running anything.

use contest_texts::columns;

use crate::class::Class;
use crate::fates::imported_files;
use crate::owners::Owner;
use crate::questions::why_text;
use crate::submission::Submission;
use crate::tasks::Task;

/// Shown in place of a pupil or a problem that the path does not determine.
const UNKNOWN: &str = "?";

impl Class {
    /// Returns a text table with a row for each program, and a row for each pupil who has no
    /// program.
    pub fn listing(mut self, tasks: &[Task]) -> String {
        // Grading checks after judging whether a folder holds several pupils' work. Run the same
        // check here, with no judging results and with the tasks that the paths name.
        let no_marks = vec![None; self.submissions.len()];
        let imported = imported_files(&self, &no_marks);
        let named_tasks: Vec<_> = self.submissions.iter().map(Submission::only_task).collect();
        self.ask_about_shared_folders(|file| {
            if imported.contains(&file) { None } else { named_tasks[file] }
        });

        let rows = self.listing_rows(tasks);
        let mut text = columns(&rows, &[]);
        if rows.iter().flatten().any(|cell| cell == UNKNOWN) {
            text += &format!("{}\n", tr!("list-legend"));
        }
        text
    }

    fn listing_rows(&self, tasks: &[Task]) -> Vec<Vec<String>> {
        let mut rows = Vec::new();
        let files_by_pupil = self.files_by_pupil();
        for pupil in self.rows() {
            let name = &self.pupils[pupil].name;
            let submissions = files_by_pupil[pupil].iter().map(|&file| &self.submissions[file]);
            let programs: Vec<_> =
                submissions.filter(|submission| submission.is_to_be_judged()).collect();
            if programs.is_empty() {
                rows.push(vec![name.clone(), "-".into(), "-".into()]);
            }
            rows.extend(programs.into_iter().map(|program| self.listing_row(name, program, tasks)));
        }
        for submission in &self.submissions {
            if submission.pupil().is_none() && submission.is_to_be_judged() {
                rows.push(self.listing_row(UNKNOWN, submission, tasks));
            }
        }
        rows
    }

    /// Returns the cells for one program: pupil, problem, path, and remarks on anything that is
    /// unclear.
    fn listing_row(&self, name: &str, program: &Submission, tasks: &[Task]) -> Vec<String> {
        let mut suggested = Vec::new();
        let mut remarks = Vec::new();
        if let Owner::Unclear(unclear) = &program.reading.owner {
            suggested.extend(unclear.suggestion().map(|pupil| &*self.pupils[pupil].name));
            remarks.push(why_text(unclear.why));
        }
        if program.only_task().is_none() {
            suggested.extend(program.reading.task_by_position.map(|task| &*tasks[task].title));
        }
        if !suggested.is_empty() {
            remarks.insert(0, tr!("suggested", answer = suggested.join(" | ")));
        }
        let problem = program.only_task().map_or(UNKNOWN, |task| &tasks[task].title);
        vec![name.into(), problem.into(), program.shown_path.clone(), remarks.join(" ")]
    }
}
