//! The report for a terminal, printed part by part as it becomes known.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use contest_judge::wording::{Section, Wording, excerpt};
use contest_judge::{Judge, Report, interrupt};
use contest_problem::{Test, Verdict};

use super::{Showing, json, save};
use crate::options::Options;
use crate::terminal::{self, BAD, BOLD, GOOD, printable};

/// How long to look for a small change, unless the user says otherwise.
const SEARCH_SECONDS: f64 = 10.0;

pub struct Screen<'a> {
    pub wording: Wording<'a>,
    showing: &'a Showing,
    has_verdict: AtomicBool,
}

impl<'a> Screen<'a> {
    pub fn new(wording: Wording<'a>, showing: &'a Showing) -> Self {
        Screen {
            wording: Wording { reveals: showing.reveal, ..wording },
            showing,
            has_verdict: AtomicBool::new(false),
        }
    }

    fn print(&self, text: &str) -> Result<()> {
        if self.showing.json { Ok(()) } else { terminal::print(text) }
    }

    pub fn lines(&self, text: &str) -> Result<()> {
        self.print(&terminal::wrap(text, 0))
    }

    fn headline(&self, verdict: Verdict, test: Option<&str>) -> Result<()> {
        if self.has_verdict.swap(true, Ordering::Relaxed) {
            return Ok(());
        }
        self.print(&format!(
            "{}: {}\n",
            paint(verdict),
            printable(&self.wording.verdict(verdict, test))
        ))
    }

    pub fn first_failure(&self, test: &Test, verdict: Verdict) {
        // If this cannot be printed, neither can the table, which reports that.
        let _ = self.headline(verdict, Some(&test.full_name()));
    }

    pub fn verdict(&self, report: &Report) -> Result<()> {
        self.headline(report.verdict, report.failed_test.as_deref())
    }

    pub fn table(&self, report: &Report) -> Result<()> {
        let rows: Vec<_> = report.groups.iter().map(|group| self.wording.group(group)).collect();
        let [w0, w1, w2] =
            [0, 1, 2].map(|i| rows.iter().map(|row| row[i].chars().count()).max().unwrap_or(0));
        let mut text = format!("\n{}\n", printable(&self.wording.title(report)));
        for (group, [name, passed, points, remark]) in report.groups.iter().zip(rows) {
            let verdict = if remark.is_empty() {
                paint(group.first_failure.unwrap_or(Verdict::Accepted))
            } else {
                remark
            };
            let gap = if w2 > 0 { "  " } else { "" };
            text += &format!("  {name:<w0$}  {passed:>w1$}{gap}{points:>w2$}  {verdict}\n");
        }
        self.print(&format!("{text}{}\n", self.wording.figures(report).join("\n")))
    }

    /// Runs the stages that come after the verdict, and shows each as it ends.
    pub fn diagnose(&self, judge: &Judge, report: &mut Report, options: &Options) -> Result<()> {
        judge.explain(report)?;
        let mut sections = self.wording.failure(report)?;
        let is_shown_whole = |test: &Test| {
            excerpt(&test.input_text()).trim_end() == test.input_text().trim_end()
                && !test.input_text().contains('\u{fffd}')
        };
        if self.showing.save.is_none()
            && report.failure.as_ref().is_some_and(|failure| !is_shown_whole(&failure.test))
        {
            sections.push(self.wording.data("heading-save", save::command()));
        }
        self.sections(sections)?;
        judge.inspect(report)?;
        self.sections(self.wording.findings(report))?;
        judge.search(report, options.search(SEARCH_SECONDS))?;
        self.sections(self.wording.small_change(report).into_iter().collect())
    }

    pub fn not_compiled(&self, name: &str, report: Report) -> Result<bool> {
        self.verdict(&report)?;
        self.sections(self.wording.failure(&report)?)?;
        self.finish(name, &report, None)
    }

    /// Prints the JSON and saves the failing input, if those were asked for. It returns whether
    /// the program was accepted.
    pub fn finish(&self, name: &str, report: &Report, caveat: Option<String>) -> Result<bool> {
        interrupt::check()?;
        if self.showing.json {
            terminal::print(&json::render(name, &self.wording, report, caveat)?)?;
        }
        if let (Some(folder), Some(failure)) = (&self.showing.save, &report.failure) {
            save::save(folder, name, &failure.test, self.wording.has_answers)?;
        }
        Ok(report.verdict == Verdict::Accepted)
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
