//! Builds the notes of a report: short explanations and advice on a compile error or a failed run.

use contest_diagnose::Diagnosis;
use contest_judge::{Note, Outcome};
use contest_problem::NamedFiles;
use contest_run::CompileError;

use crate::wording::Wording;

impl Wording {
    /// Returns advice on how to fix the compile `error`. The list is empty if the cause is unknown.
    pub(crate) fn compile_advice(&self, error: &CompileError) -> Vec<String> {
        let mut advice = Vec::new();
        if let Some(encoding) = &error.encoding {
            advice.push(say!(self.texts, "encoding", encoding));
        }
        advice.extend(error.advice.iter().map(|key| say!(self.texts, key)));
        if error.may_need_other_compiler && error.advice.is_empty() {
            advice.push(self.note_with_option("advice-other-compiler", "option-languages"));
        }
        advice
    }

    /// Returns the notes on `diagnosis.failure`, the one failing run that the report displays.
    pub(crate) fn notes(&self, diagnosis: &Diagnosis) -> Vec<String> {
        let mut notes = Vec::new();
        let Some(failure) = &diagnosis.failure else { return notes };
        notes.extend(self.outcome_note(&failure.outcome));
        if failure.is_flaky {
            notes.push(say!(self.texts, "note-flaky"));
        }
        if let Some(files) = &diagnosis.needs_files {
            notes.push(self.needs_files_note(files));
        }
        notes
    }

    /// Translates the note that the judge attached to `outcome`, if there is one.
    fn outcome_note(&self, outcome: &Outcome) -> Option<String> {
        let texts = &self.texts;
        Some(match outcome.note.as_ref()? {
            Note::ExitCode(code) => say!(texts, "note-exit-code", code),
            Note::Signal(signal) => say!(texts, "note-signal", signal),
            Note::StackOverflow => say!(texts, "note-stack-overflow"),
            Note::Waited => say!(texts, "note-waited"),
            Note::BothWaited => say!(texts, "note-both-waited"),
            Note::NotFlushed(flush_statement) => self.not_flushed_note(flush_statement),
            Note::Signature => say!(texts, "advice-signature"),
            Note::NoOutputFile => say!(texts, "note-no-output-file"),
            Note::ByteOrderMark => say!(texts, "note-byte-order-mark"),
            Note::Invisible => say!(texts, "note-invisible"),
            Note::Prompt => say!(texts, "note-prompt"),
            Note::Rounding => self.note_with_option("note-rounding", "option-tolerance"),
            Note::FewDigits => say!(texts, "note-few-digits"),
            Note::LetterCase => self.note_with_option("note-letter-case", "option-ignore-case"),
            Note::AnswerEncoding => say!(texts, "note-answer-encoding"),
            Note::PartlyRight => {
                say!(texts, "note-partly-right", points = self.points(outcome.points))
            }
            Note::MissingPackage(package) => say!(texts, "note-missing-package", package),
            Note::VoidMain => say!(texts, "advice-void-main"),
            Note::Confined => say!(texts, "note-confined"),
            Note::Pried => say!(texts, "note-pried"),
            Note::SourceEncoding(encoding) => say!(texts, "note-source-encoding", encoding),
        })
    }

    /// Returns the note on a missing flush. `flush_statement` is the code that flushes the output
    /// in the program's language, or `""` if that language is unknown.
    fn not_flushed_note(&self, flush_statement: &str) -> String {
        let note = say!(self.texts, "note-not-flushed");
        if flush_statement.is_empty() {
            return note;
        }
        format!("{note} {}\n  {flush_statement}", say!(self.texts, "note-flush-with"))
    }

    /// Tells the reader to pass `--files`, because the program uses named files rather than the
    /// standard streams. In that option, `-` stands for a standard stream.
    fn needs_files_note(&self, files: &NamedFiles) -> String {
        let input = files.input.as_deref().unwrap_or("-");
        let output = files.output.as_deref().unwrap_or("-");
        // The option goes on its own line, so that it is never wrapped. `replace` then removes the
        // space that the translated text has before the option.
        let option = format!("\n--files {input} {output}");
        say!(self.texts, "needs-files", option).replace(" \n", "\n")
    }

    /// Returns the text `note_key`, followed by the text `option_key`, which suggests a
    /// command-line option. A pupil gets only the note, since the coach ran the command.
    fn note_with_option(&self, note_key: &str, option_key: &str) -> String {
        let note = say!(self.texts, note_key);
        if self.is_for_pupil { note } else { format!("{note} {}", say!(self.texts, option_key)) }
    }
}
