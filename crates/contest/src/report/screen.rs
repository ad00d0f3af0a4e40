//! Prints the report of `judge` or `stress`, part by part as it becomes known.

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

/// How long to look for a small change that fixes the program, unless the user says otherwise.
const DEFAULT_SEARCH_SECONDS: f64 = 20.0;

/// What stands before each line of a section's body.
const INDENT: &str = "    ";

// The options of `judge` and `stress` that say what to report.
#[derive(clap::Args)]
pub struct ReportOptions {
    #[arg(long)]
    pub reveal: bool,
    #[arg(long, value_name = "DIR")]
    save: Option<PathBuf>,
    #[arg(long)]
    json: bool,
}

impl ReportOptions {
    /// The report's language. JSON is for programs, so its sentences are always in English.
    pub fn lang(&self, requested: Lang) -> Lang {
        if self.json { Lang::En } else { requested }
    }
}

/// Shows a report. With `--json` nothing is printed until [`Screen::finish`].
pub struct Screen<'a> {
    /// Turns results into translated text.
    pub wording: Wording,
    report_options: &'a ReportOptions,
    /// The verdict is shown once, by whichever thread learns it first.
    has_shown_verdict: AtomicBool,
}

impl<'a> Screen<'a> {
    pub fn new(mut wording: Wording, report_options: &'a ReportOptions) -> Self {
        wording.reveals_fix = report_options.reveal;
        Screen { wording, report_options, has_shown_verdict: AtomicBool::new(false) }
    }

    fn print(&self, text: &str) -> Result<()> {
        if self.report_options.json { Ok(()) } else { terminal::print(text) }
    }

    /// Shows prose, wrapped to the width of a terminal.
    pub fn show_text(&self, text: &str) -> Result<()> {
        self.print(&terminal::wrap(text, 0))
    }

    /// Shows the line with the verdict and the failed test. Only the first call prints anything.
    fn show_headline(&self, verdict: Verdict, test: Option<&TestName>) -> Result<()> {
        if self.has_shown_verdict.swap(true, Ordering::Relaxed) {
            return Ok(());
        }
        let description = printable(&self.wording.verdict(verdict, test));
        self.print(&format!("{}: {description}\n", in_colour(verdict)))
    }

    /// Shows the verdict as soon as it is known, while other tests may still be running.
    pub fn show_first_failure(&self, test: &Test, verdict: Verdict) {
        // If the headline cannot be printed, printing the table will fail too and report the error.
        let _ = self.show_headline(verdict, Some(&test.full_name()));
    }

    /// Shows the verdict, unless it has been shown already.
    pub fn show_verdict(&self, summary: &Summary) -> Result<()> {
        self.show_headline(summary.verdict, summary.failed_test.as_ref())
    }

    /// Shows a line for each group of tests, and the totals.
    pub fn show_table(&self, summary: &Summary) -> Result<()> {
        let mut rows = Vec::new();
        for group in &summary.groups {
            let [name, passed, points, remark] = self.wording.group(group);
            let verdict = in_colour(group.first_failure.unwrap_or(Verdict::Accepted));
            let status = if remark.is_empty() { verdict } else { remark };
            rows.push(vec![format!("  {name}"), passed, points, status]);
        }
        let title = printable(&self.wording.title(summary.limits));
        let figures = self.wording.figures(summary).join("\n");
        // These are the indices of the columns `passed` and `points`.
        let right_aligned = [1, 2];
        self.print(&format!("\n{title}\n{}{figures}\n", columns(&rows, &right_aligned)))
    }

    /// Diagnoses the program in three steps: explain the failure, look for faulty lines, and search
    /// for a small edit that fixes it. Each step is printed as soon as it ends, since the later
    /// steps are slow.
    pub fn diagnose(&self, evidence: &Evidence, options: &Options) -> Result<Report> {
        // `files_needed` detects a program that uses named files instead of the standard streams.
        let diagnosis = evidence.explain(evidence.files_needed()?)?;
        let mut report = Report { summary: evidence.results.summary.clone(), diagnosis };
        let mut sections = self.wording.failure(&report)?;
        let diagnosis = &mut report.diagnosis;
        // If the failing input cannot be copied from the screen, show the command that saves it.
        if self.report_options.save.is_none()
            && let Some(failure) = &diagnosis.failure
            && !can_be_copied_from_screen(&failure.test.input.start()?)
        {
            let command = save::command_with_save(Path::new("."));
            sections.push(self.wording.data("heading-save", command));
        }
        self.show_sections(sections)?;
        diagnosis.inspection = evidence.inspect(diagnosis)?;
        self.show_sections(self.wording.findings(diagnosis))?;
        evidence.search(diagnosis, options.search_time(DEFAULT_SEARCH_SECONDS))?;
        self.show_sections(self.wording.small_change(diagnosis).into_iter().collect())?;
        Ok(report)
    }

    /// Says that a random test found a failure that the problem's own tests miss. `extra_tests` is
    /// the folder where the user can add tests to the problem, if there is one.
    pub fn show_weak_tests_note(&self, extra_tests: Option<&Path>) -> Result<()> {
        let note = say!(self.wording.texts, "note-tests-miss-it");
        let mut sections =
            vec![Section { is_prose: true, ..self.wording.data("heading-note", note) }];
        if self.report_options.save.is_none()
            && let Some(folder) = extra_tests
        {
            sections.push(self.wording.data("heading-add-test", save::command_with_save(folder)));
        }
        self.show_sections(sections)
    }

    /// Shows the whole report for a program that does not compile, and then calls
    /// [`Screen::finish`].
    pub fn show_compile_error(&self, name: &str, summary: Summary) -> Result<bool> {
        self.show_verdict(&summary)?;
        let report = Report::from(summary);
        self.show_sections(self.wording.failure(&report)?)?;
        self.finish(name, &report, None)
    }

    /// Prints the JSON report for `--json`, and saves the failing input for `--save`, in files
    /// named after `name`. `caveat` tells the JSON's reader how far the output was checked. Returns
    /// whether the program was accepted.
    pub fn finish(&self, name: &str, report: &Report, caveat: Option<String>) -> Result<bool> {
        interrupt::check()?;
        if self.report_options.json {
            terminal::print(&self.wording.json(name, report, caveat)?)?;
        }
        if let Some(folder) = &self.report_options.save
            && let Some(failure) = &report.diagnosis.failure
        {
            save::save(folder, name, &failure.test, self.wording.has_answers)?;
        }
        Ok(report.summary.verdict == Verdict::Accepted)
    }

    /// Shows each section as a bold heading and an indented body.
    pub fn show_sections(&self, sections: Vec<Section>) -> Result<()> {
        let mut text = String::from(if sections.is_empty() { "" } else { "\n" });
        for Section { heading, body, is_prose } in sections {
            text += &format!("{BOLD}{heading}{BOLD:#}\n");
            let body = if is_prose { terminal::wrap(&body, INDENT.len()) } else { body };
            for line in printable(&body.replace('\t', INDENT)).lines() {
                text += format!("{INDENT}{line}").trim_end();
                text += "\n";
            }
        }
        self.print(&text)
    }
}

/// Whether the report shows this input in full, and with every character intact.
fn can_be_copied_from_screen(input: &str) -> bool {
    excerpt(input).trim_end() == input.trim_end() && !input.contains(char::REPLACEMENT_CHARACTER)
}

fn in_colour(verdict: Verdict) -> String {
    let style = if verdict == Verdict::Accepted { GOOD } else { BAD };
    format!("{style}{verdict}{style:#}")
}
