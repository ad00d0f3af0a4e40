//! `results.csv` and `results.json`. Their columns and keys are a promise: see `docs/grading.md`.

use anyhow::Result;
use contest_problem::{Lang, Texts, say};
use serde_json::{Map, Value, json};

use super::marking::Mark;
use super::standings::{Attempt, Pupil, Standings};

pub fn csv(standings: &Standings, texts: &Texts) -> Result<Vec<u8>> {
    // A spreadsheet that writes decimal commas expects semicolons, and UTF-8 only after a mark.
    let delimiter = if texts.lang == Lang::En { b',' } else { b';' };
    let mut table = csv::WriterBuilder::new()
        .delimiter(delimiter)
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".as_bytes().to_vec());
    let titles = standings.columns.iter().map(|&task| as_text(&standings.tasks[task].title));
    table.write_record(["name".into()].into_iter().chain(titles).chain(["total".into()]))?;
    for pupil in &standings.pupils {
        let cell = |&task: &usize| {
            pupil
                .points(task)
                .map_or_else(|| say!(texts, "not-judged"), |points| points.to_string())
        };
        let cells = standings.columns.iter().map(cell);
        table.write_record(
            [as_text(&pupil.name)]
                .into_iter()
                .chain(cells)
                .chain([pupil.total(&standings.columns).to_string()]),
        )?;
    }
    Ok(table.into_inner()?)
}

/// Puts an apostrophe before whatever could start a formula. A spreadsheet in another
/// locale would start a new cell after the other delimiter, so those places count too.
fn as_text(name: &str) -> String {
    let cell =
        |part: &str| match part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
            true => format!("'{part}"),
            false => part.to_string(),
        };
    name.replace(char::is_control, " ").split_inclusive([',', ';']).map(cell).collect()
}

pub fn json(standings: &Standings) -> Vec<u8> {
    let title = |task: usize| &standings.tasks[task].title;
    let attempt = |pupil: &Pupil, &(submission, mark): &Attempt| {
        let mut object = json!({ "file": submission.path, "problem": mark.task().map(title) });
        if let Mark::Judged(judged) = mark {
            object["verdict"] = judged.verdict.to_string().into();
            object["points"] = judged.points.into();
            object["counts"] = pupil
                .best(judged.task)
                .is_some_and(|(best, _)| std::ptr::eq(best, submission))
                .into();
            object["failed_test"] = judged.failed_test.clone().into();
            object["likely_mistakes"] =
                judged.mistakes.iter().map(|mistake| mistake.name).collect();
            object["faulty_lines"] = judged.findings.iter().map(|finding| finding.line).collect();
        }
        object
    };
    let pupil = |pupil: &Pupil| {
        let points: Map<_, _> = standings
            .columns
            .iter()
            .map(|&task| (title(task).clone(), pupil.points(task).into()))
            .collect();
        let attempts: Value = pupil.attempts.iter().map(|one| attempt(pupil, one)).collect();
        json!({ "name": pupil.name, "page": pupil.page, "points": points, "total": pupil.total(&standings.columns), "attempts": attempts })
    };
    let problem = |&task: &usize| json!({ "name": title(task), "points": standings.tasks[task].most_points() });
    let skipped = standings.skipped.iter().map(
        |one| json!({ "file": one.path, "reason": one.reason.trim_start_matches("skipped-") }),
    );
    let object = json!({
        "problems": standings.columns.iter().map(problem).collect::<Value>(),
        "pupils": standings.pupils.iter().map(pupil).collect::<Value>(),
        "unclear": standings.unclear().collect::<Value>(),
        "not_judged": standings.not_judged().map(|(file, _)| file).collect::<Value>(),
        "skipped": skipped.collect::<Value>(),
    });
    format!("{object:#}\n").into()
}

#[test]
fn a_name_never_becomes_a_formula() {
    assert_eq!(
        ["=1+1", " @a", "a;-b", "\t+1", "Ли-Пак"].map(as_text),
        ["'=1+1", "' @a", "a;'-b", "' +1", "Ли-Пак"]
    );
}
