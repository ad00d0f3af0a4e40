//! `--list`: whose each file is and for which problem, with nothing run.

use contest_texts::columns;

use crate::class::Class;
use crate::fates::used_by_others;
use crate::owners::Owner;
use crate::questions::why_text;
use crate::tasks::Task;
use crate::work::Work;

impl Class {
    /// A table with a row for each program, and for each pupil who has none.
    pub fn listing(mut self, tasks: &[Task]) -> String {
        let parts = used_by_others(&self, &vec![None; self.work.len()]);
        let named: Vec<Option<usize>> = self.work.iter().map(Work::only_task).collect();
        self.ask_about_shared_folders(
            |index| if parts.contains(&index) { None } else { named[index] },
        );

        let mut rows = Vec::new();
        let by_pupil = self.work_by_pupil();
        for pupil in self.rows() {
            let name = &self.pupils[pupil].name;
            let programs = by_pupil[pupil]
                .iter()
                .map(|&index| &self.work[index])
                .filter(|work| work.is_to_be_judged());
            let before = rows.len();
            rows.extend(programs.map(|work| self.row(name, work, tasks)));
            if rows.len() == before {
                rows.push(vec![name.clone(), "-".into(), "-".into()]);
            }
        }
        let unclear =
            self.work.iter().filter(|work| work.pupil().is_none() && work.is_to_be_judged());
        rows.extend(unclear.map(|work| self.row("?", work, tasks)));

        let mut text = columns(&rows, &[]);
        if rows.iter().flatten().any(|cell| cell == "?") {
            text += &format!("{}\n", tr!("list-legend"));
        }
        text
    }

    fn row(&self, name: &str, work: &Work, tasks: &[Task]) -> Vec<String> {
        let mut suggested = Vec::new();
        let mut remarks = Vec::new();
        if let Owner::Unclear(unclear) = &work.reading.owner {
            suggested.extend(unclear.suggestion().map(|pupil| &*self.pupils[pupil].name));
            remarks.push(why_text(unclear.why));
        }
        if work.only_task().is_none() {
            suggested.extend(work.reading.task_by_place.map(|task| &*tasks[task].title));
        }
        if !suggested.is_empty() {
            remarks.insert(0, tr!("suggested", answer = suggested.join(" | ")));
        }
        let problem = work.only_task().map_or("?", |task| &tasks[task].title);
        vec![name.into(), problem.into(), work.shown_path.clone(), remarks.join(" ")]
    }
}
