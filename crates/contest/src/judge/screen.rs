//! The report for a terminal, printed part by part as it becomes known.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::Result;
use contest_judge::{GroupResult, Report};
use contest_problem::{Test, Verdict, say};

use super::save;
use crate::terminal::{self, BAD, BOLD, GOOD, printable};
use crate::wording::{Section, Wording, excerpt};

pub struct Screen<'a> {
    pub wording: &'a Wording<'a>,
    is_on: bool,
    offers_to_save: bool,
    has_verdict: AtomicBool,
}

impl<'a> Screen<'a> {
    pub fn new(wording: &'a Wording, is_on: bool, offers_to_save: bool) -> Self {
        Screen { wording, is_on, offers_to_save, has_verdict: AtomicBool::new(false) }
    }

    fn print(&self, text: &str) -> Result<()> {
        if self.is_on { terminal::print(text) } else { Ok(()) }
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
        let texts = &self.wording.texts;
        let cells = |group: &GroupResult| {
            let points = group.points.map(|(points, _)| say!(texts, "points", count = points));
            [
                printable(&texts.group_name(&group.name)),
                format!("{}/{}", group.passed, group.tests),
                points.unwrap_or_default(),
            ]
        };
        let rows: Vec<_> = report.groups.iter().map(cells).collect();
        let [w0, w1, w2] =
            [0, 1, 2].map(|i| rows.iter().map(|row| row[i].chars().count()).max().unwrap_or(0));
        let mut text = format!("\n{}\n", printable(&self.wording.title(report)));
        for (group, [name, passed, points]) in report.groups.iter().zip(rows) {
            let verdict = match group.first_failure {
                Some(verdict) => paint(verdict),
                None if group.run == group.tests => paint(Verdict::Accepted),
                None if group.run == 0 => say!(texts, "group-not-run"),
                None => say!(texts, "group-stopped"),
            };
            let gap = if w2 > 0 { "  " } else { "" };
            text += &format!("  {name:<w0$}  {passed:>w1$}{gap}{points:>w2$}  {verdict}\n");
        }
        self.print(&format!("{text}{}\n", self.wording.figures(report).join("\n")))
    }

    pub fn failure(&self, report: &Report) -> Result<()> {
        let mut sections = self.wording.failure(report)?;
        let is_shown_whole = |test: &Test| {
            excerpt(&test.input_text()) == test.input_text() && str::from_utf8(&test.input).is_ok()
        };
        if self.offers_to_save
            && report.failure.as_ref().is_some_and(|failure| !is_shown_whole(&failure.test))
        {
            sections.push(self.wording.data("heading-save", save::command()));
        }
        self.sections(sections)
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
