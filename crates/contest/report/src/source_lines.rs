//! Builds the parts of a report that point at lines of the source. These are the *findings* (lines
//! with a crash or a compiler warning) and the *small change*, or fix (one edit with which the
//! program passes every test).

use contest_diagnose::{Diagnosis, Finding, Fix, Unfinished};
use contest_texts::printable;

use crate::wording::{Section, Wording};

/// Quoted code is cut off after this many characters.
const MAX_CODE_CHARS: usize = 200;

impl Wording {
    /// Returns a section that quotes the faulty lines, and a note if the language's run-time checks
    /// could not be used. Either may be absent.
    pub fn findings(&self, diagnosis: &Diagnosis) -> Vec<Section> {
        let mut entries = Vec::new();
        for finding in &diagnosis.inspection.findings {
            let message = self.finding(finding).join("\n");
            entries.push(self.quote_line(finding.line, &finding.code, &message));
        }
        let mut sections = Vec::new();
        if !entries.is_empty() {
            sections.push(self.data("heading-findings", entries.join("\n")));
        }
        if let Some(note) = self.checks_missing_note(diagnosis) {
            sections.extend(self.prose("heading-note", vec![note]));
        }
        sections
    }

    /// Returns two messages on `finding`: what is wrong with the line, and where the fault was
    /// seen.
    pub fn finding(&self, finding: &Finding) -> [String; 2] {
        [self.fault_message(finding), self.where_seen(finding)]
    }

    pub(crate) fn fault_message(&self, finding: &Finding) -> String {
        say!(self.texts, finding.fault.key())
    }

    /// Says whether the fault was seen on the failing input that the report shows, on another test,
    /// or by the compiler.
    fn where_seen(&self, finding: &Finding) -> String {
        let texts = &self.texts;
        let mut sentence = if finding.is_on_failure_shown {
            say!(texts, "seen-on-failure-shown")
        } else if let Some(test) = &finding.test {
            say!(texts, "seen-on-test", test = printable(&self.test_name(test)))
        } else {
            say!(texts, "seen-by-compiler")
        };
        // A side remark is a fault that also occurs on passed tests, so it is probably not the
        // cause.
        if finding.is_side_remark {
            sentence += &format!("\n{}", say!(texts, "side-remark"));
        }
        sentence
    }

    /// Returns a note if the run-time checks of the program's language could not be used.
    pub(crate) fn checks_missing_note(&self, diagnosis: &Diagnosis) -> Option<String> {
        let language = diagnosis.inspection.checks_missing.as_ref()?;
        Some(say!(self.texts, "checks-missing", language))
    }

    /// The section on the small change, or a note on why the search may have missed one.
    pub fn small_change(&self, diagnosis: &Diagnosis) -> Option<Section> {
        if let Some(note) = self.unfinished_search_note(diagnosis) {
            return self.prose("heading-note", vec![note]);
        }
        let fix = diagnosis.fix.as_ref()?;
        Some(self.data("heading-fix", self.quote_line(fix.line, &fix.code, &self.fix_message(fix))))
    }

    /// Returns the number of the line that the small change edits, and the message for that line.
    pub fn fix(&self, diagnosis: &Diagnosis) -> Option<(u32, String)> {
        let fix = diagnosis.fix.as_ref()?;
        Some((fix.line, self.fix_message(fix)))
    }

    /// Says that a change on one line passes the tests. The change itself is shown only if
    /// `reveals_fix` is set.
    fn fix_message(&self, fix: &Fix) -> String {
        let message = say!(self.texts, "fix-found", line = fix.line, count = fix.tests);
        if self.reveals_fix { format!("{message}\n{}", self.fix_instruction(fix)) } else { message }
    }

    /// Tells the reader how to make the change: rewrite, reindent, remove, add or replace code.
    fn fix_instruction(&self, fix: &Fix) -> String {
        let from = with_single_spaces(&fix.from);
        let to = with_single_spaces(&fix.to);
        let added = added_code(fix);
        let key = if fix.to.contains('\n') {
            // A replacement of several lines is clearest when the resulting code is shown whole.
            "fix-rewrite"
        } else if from == to {
            // Only the whitespace differs, so the change is to the indentation.
            if fix.to.len() > fix.from.len() { "fix-indent-more" } else { "fix-indent-less" }
        } else if to.is_empty() {
            "fix-remove"
        } else if added.is_some() {
            "fix-add"
        } else {
            // The general case: "Write `to` in place of `from`".
            "fix-revealed"
        };
        let code = format!("{:.MAX_CODE_CHARS$}", fix.changed_code);
        say!(self.texts, key, from, to = added.unwrap_or(&to), code)
    }

    /// Why the search for a small change did not run, or did not finish.
    pub(crate) fn unfinished_search_note(&self, diagnosis: &Diagnosis) -> Option<String> {
        let key = match diagnosis.unfinished? {
            Unfinished::FewTests => "search-FewTests",
            Unfinished::OuterPath => "search-OuterPath",
            Unfinished::CopyDiffers => "search-CopyDiffers",
            Unfinished::OutOfBudget => "search-OutOfBudget",
        };
        Some(say!(self.texts, key))
    }

    /// Formats the source line `code` with its line `number`, and puts `message` below it.
    fn quote_line(&self, number: u32, code: &str, message: &str) -> String {
        let label = say!(self.texts, "line", number);
        format!("{label}: {code:.MAX_CODE_CHARS$}\n{message}")
    }
}

/// If `fix` keeps the old code and only adds words before or after it, returns the added words. The
/// test for a space tells added words from a longer token, such as `<=` for `<`.
fn added_code(fix: &Fix) -> Option<&str> {
    let before = fix.to.strip_suffix(&fix.from).filter(|added| added.contains(' '));
    let after = fix.to.strip_prefix(&fix.from).filter(|added| added.starts_with(' '));
    before.or(after).map(str::trim)
}

fn with_single_spaces(code: &str) -> String {
    code.split_whitespace().collect::<Vec<_>>().join(" ")
}
