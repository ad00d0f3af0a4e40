//! The report for a terminal, printed part by part as it becomes known.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use contest_diagnose::{Evidence, Report};
use contest_judge::Summary;
use contest_problem::{Test, TestName, Verdict};
use contest_report::{Section, Wording};
use contest_run::interrupt;
use contest_texts::{Lang, columns, excerpt, printable};

use super::save;
use crate::options::Options;
use crate::terminal::{self, BAD, BOLD, GOOD};

/// How long to look for a small change, unless the user says otherwise.
const SEARCH_SECONDS: f64 = 20.0;

#[derive(clap::Args)]
pub struct Showing {
    #[arg(long)]
    pub reveal: bool,
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    #[arg(long)]
    json: bool,
}

impl Showing {
    /// JSON is for programs, so its sentences are always in English.
    pub fn lang(&self, asked_for: Lang) -> Lang {
        if self.json { Lang::En } else { asked_for }
    }
}

pub struct Screen<'a> {
    pub wording: Wording,
    showing: &'a Showing,
    has_verdict: AtomicBool,
}

impl<'a> Screen<'a> {
    pub fn new(mut wording: Wording, showing: &'a Showing) -> Self {
        wording.reveals = showing.reveal;
        Screen { wording, showing, has_verdict: AtomicBool::new(false) }
    }

    fn print(&self, text: &str) -> Result<()> {
        if self.showing.json { Ok(()) } else { terminal::print(text) }
    }

    pub fn lines(&self, text: &str) -> Result<()> {
        self.print(&terminal::wrap(text, 0))
    }

    fn headline(&self, verdict: Verdict, test: Option<&TestName>) -> Result<()> {
        if self.has_verdict.swap(true, Ordering::Relaxed) {
            return Ok(());
        }
        let words = printable(&self.wording.verdict(verdict, test));
        self.print(&format!("{}: {words}\n", paint(verdict)))
    }

    pub fn first_failure(&self, test: &Test, verdict: Verdict) {
        // If this cannot be printed, neither can the table, which reports that.
        let _ = self.headline(verdict, Some(&test.full_name()));
    }

    pub fn verdict(&self, summary: &Summary) -> Result<()> {
        self.headline(summary.verdict, summary.failed_test.as_ref())
    }

    pub fn table(&self, summary: &Summary) -> Result<()> {
        let mut rows = Vec::new();
        for group in &summary.groups {
            let [name, passed, points, remark] = self.wording.group(group);
            let verdict = paint(group.first_failure.unwrap_or(Verdict::Accepted));
            let last = if remark.is_empty() { verdict } else { remark };
            rows.push(vec![format!("  {name}"), passed, points, last]);
        }
        let title = printable(&self.wording.title(summary.limits));
        let figures = self.wording.figures(summary).join("\n");
        self.print(&format!("\n{title}\n{}{figures}\n", columns(&rows, &[1, 2])))
    }

    /// Runs the steps that come after the verdict, and shows each as it ends.
    pub fn diagnose(&self, evidence: &Evidence, options: &Options) -> Result<Report> {
        let diagnosis = evidence.explain(evidence.files_needed()?)?;
        let mut report = Report { summary: evidence.results.summary.clone(), diagnosis };
        let mut sections = self.wording.failure(&report)?;
        let diagnosis = &mut report.diagnosis;
        if let (None, Some(failure)) = (&self.showing.save, &diagnosis.failure) {
            let input = failure.test.input.start()?;
            if excerpt(&input).trim_end() != input.trim_end() || input.contains('\u{fffd}') {
                sections.push(self.wording.data("heading-save", save::command(Path::new("."))));
            }
        }
        self.sections(sections)?;
        diagnosis.inspection = evidence.inspect(diagnosis)?;
        self.sections(self.wording.findings(diagnosis))?;
        evidence.search(diagnosis, options.search(SEARCH_SECONDS))?;
        self.sections(self.wording.small_change(diagnosis).into_iter().collect())?;
        Ok(report)
    }

    /// For a failure that only a random test found. `extra` is where the problem takes more tests.
    pub fn tests_miss_it(&self, extra: Option<&Path>) -> Result<()> {
        let note = say!(self.wording.texts, "note-tests-miss-it");
        let mut sections =
            vec![Section { is_prose: true, ..self.wording.data("heading-note", note) }];
        if let (Some(folder), None) = (extra, &self.showing.save) {
            sections.push(self.wording.data("heading-add-test", save::command(folder)));
        }
        self.sections(sections)
    }

    pub fn not_compiled(&self, name: &str, summary: Summary) -> Result<bool> {
        self.verdict(&summary)?;
        let report = Report::from(summary);
        self.sections(self.wording.failure(&report)?)?;
        self.finish(name, &report, None)
    }

    /// Prints the JSON and saves the failing input, if those were asked for. It returns whether
    /// the program was accepted.
    pub fn finish(&self, name: &str, report: &Report, caveat: Option<String>) -> Result<bool> {
        interrupt::check()?;
        if self.showing.json {
            terminal::print(&self.wording.json(name, report, caveat)?)?;
        }
        if let (Some(folder), Some(failure)) = (&self.showing.save, &report.diagnosis.failure) {
            save::save(folder, name, &failure.test, self.wording.has_answers)?;
        }
        Ok(report.summary.verdict == Verdict::Accepted)
    }

    pub fn sections(&self, sections: Vec<Section>) -> Result<()> {
        let mut text = String::from(if sections.is_empty() { "" } else { "\n" });
        for Section { heading, body, is_prose } in sections {
            text += &format!("{BOLD}{heading}{BOLD:#}\n");
            let body = if is_prose { terminal::wrap(&body, 4) } else { body };
            for line in printable(&body.replace('\t', "    ")).lines() {
                text += format!("    {line}").trim_end();
                text += "\n";
            }
        }
        self.print(&text)
    }
}

fn paint(verdict: Verdict) -> String {
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    format!("{style}{verdict}{style:#}")
}
