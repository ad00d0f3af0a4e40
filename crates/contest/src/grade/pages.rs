//! `index.html`, and a page for each pupil. The template engine escapes every value.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;
use contest_io::terminal::printable;
use contest_problem::{Texts, Verdict, say};
use minijinja::Environment;
use minijinja::value::Serde;
use serde_json::{Value, json};

use super::marking::Mark;
use super::standings::{Attempt, Pupil, Standings};

/// Each page by its path within the results.
pub fn render(standings: &Standings, texts: Arc<Texts>) -> Result<BTreeMap<String, Vec<u8>>> {
    let mut templates = Environment::new();
    templates.add_template("base.html", include_str!("templates/base.html"))?;
    templates.add_template("index.html", include_str!("templates/index.html"))?;
    templates.add_template("pupil.html", include_str!("templates/pupil.html"))?;
    templates.add_global("lang", texts.lang.code());
    let shared = texts.clone();
    templates.add_function("say", move |key: &str| say!(shared, key));
    let page = |template, values: Value| {
        anyhow::Ok(templates.get_template(template)?.render(Serde(values))?.into_bytes())
    };

    let mut pages = BTreeMap::from([(
        "index.html".to_string(),
        page("index.html", index(standings, &texts)?)?,
    )]);
    for pupil in &standings.pupils {
        let attempts: Value =
            pupil.attempts.iter().map(|one| attempt(standings, pupil, one, &texts)).collect();
        let own = standings.skipped.iter().filter(|one| one.folder.as_ref() == Some(&pupil.name));
        let skipped: Value =
            own.map(|one| json!([printable(&one.path), say!(texts, one.reason)])).collect();
        let values = json!({ "titles": titles(standings), "pupil": row(standings, pupil, &texts), "attempts": attempts, "skipped": skipped });
        pages.insert(pupil.page.clone(), page("pupil.html", values)?);
    }
    Ok(pages)
}

fn titles(standings: &Standings) -> Value {
    standings.columns.iter().map(|&task| &*standings.tasks[task].title).collect()
}

fn row(standings: &Standings, pupil: &Pupil, texts: &Texts) -> Value {
    let cell = |&task: &usize| match (pupil.points(task), pupil.best(task)) {
        (None, _) => json!({ "text": say!(texts, "not-judged"), "style": "none" }),
        (_, None) => json!({ "text": "—", "style": "none" }),
        (_, Some((_, best))) => {
            json!({ "text": best.points, "verdict": best.verdict.to_string(), "style": style(best.verdict, best.points) })
        }
    };
    let cells: Value = standings.columns.iter().map(cell).collect();
    json!({ "name": printable(&pupil.name), "page": pupil.page, "cells": cells, "total": pupil.total(&standings.columns) })
}

fn style(verdict: Verdict, points: u32) -> &'static str {
    if verdict == Verdict::Accepted {
        "good"
    } else if points > 0 {
        "part"
    } else {
        "bad"
    }
}

fn index(standings: &Standings, texts: &Texts) -> Result<Value> {
    let mut ranked: Vec<_> =
        standings.pupils.iter().map(|pupil| (pupil.total(&standings.columns), pupil)).collect();
    ranked.sort_by_key(|&(total, _)| Reverse(total));
    let placed = ranked.iter().map(|&(total, pupil)| {
        json!([
            1 + ranked.partition_point(|&(other, _)| other > total),
            row(standings, pupil, texts)
        ])
    });
    let unclear = standings.unclear().map(|file| json!([printable(file), say!(texts, "unclear")]));
    let not_judged = standings.not_judged().map(|(file, reason)| json!([printable(file), reason]));
    let skipped =
        standings.skipped.iter().map(|one| json!([printable(&one.path), say!(texts, one.reason)]));
    Ok(json!({
        "titles": titles(standings),
        "rows": placed.collect::<Value>(),
        "mistakes": common_mistakes(standings, texts)?,
        "unmarked": not_judged.chain(unclear).collect::<Value>(),
        "skipped": skipped.collect::<Value>(),
    }))
}

/// Named mistakes, and where there is no name the kind of fault, by how many pupils made each.
fn common_mistakes(standings: &Standings, texts: &Texts) -> Result<Value> {
    let mut makers: BTreeMap<_, BTreeSet<&str>> = BTreeMap::new();
    for pupil in &standings.pupils {
        for (_, judged) in pupil.judged() {
            // Mistakes that cannot be told apart are one lesson.
            let named: Vec<_> =
                judged.mistakes.iter().map(|one| (one.name, one.reason_key())).collect();
            let faults = judged.findings.iter().map(|finding| vec![("", finding.fault.key())]);
            for keys in if named.is_empty() { faults.collect() } else { vec![named] } {
                makers.entry((judged.task, keys)).or_default().insert(&pupil.name);
            }
        }
    }
    let mut makers: Vec<_> = makers.into_iter().collect();
    makers.sort_by_key(|(_, pupils)| Reverse(pupils.len()));
    let mut rows = Vec::new();
    for ((task, keys), pupils) in makers {
        let task = &standings.tasks[task];
        let own = task.problem.texts(texts.lang)?;
        let reasons: Value = keys.iter().map(|(name, key)| json!([name, say!(own, key)])).collect();
        let pupils: Value = pupils.into_iter().map(printable).collect();
        rows.push(json!({ "problem": task.title, "reasons": reasons, "pupils": pupils }));
    }
    Ok(rows.into())
}

fn attempt(
    standings: &Standings,
    pupil: &Pupil,
    &(submission, mark): &Attempt,
    texts: &Texts,
) -> Value {
    let findings = if let Mark::Judged(judged) = mark { &judged.findings[..] } else { &[] };
    let (source, _) = contest_judge::decode(&submission.source);
    let line = |(text, number): (&str, u32)| {
        let finding = findings.iter().find(|finding| finding.line == number);
        json!([
            number,
            printable(&text.replace('\t', "    ")),
            finding.map(|finding| say!(texts, finding.fault.key()))
        ])
    };
    let mut values = json!({
        "file": printable(&submission.path),
        "problem": mark.task().map(|task| &standings.tasks[task].title),
        "lines": source.lines().zip(1..).map(line).collect::<Value>(),
        "has_findings": !findings.is_empty(),
        "style": "none",
    });
    match mark {
        Mark::Unclear => values["headline"] = say!(texts, "unclear").into(),
        Mark::NotJudged(_, reason) => {
            values["headline"] = format!("{}: {reason}", say!(texts, "not-judged")).into()
        }
        Mark::Judged(judged) => {
            let counts =
                pupil.best(judged.task).is_some_and(|(best, _)| std::ptr::eq(best, submission));
            values["headline"] = format!("{}: {}", judged.verdict, judged.headline).into();
            values["style"] = style(judged.verdict, judged.points).into();
            values["points"] = say!(
                texts,
                if counts { "attempt-counts" } else { "attempt-does-not-count" },
                points = judged.points
            )
            .into();
            values["remarks"] = judged.remarks.clone().into();
            values["sections"] = judged
                .sections
                .iter()
                .map(|one| json!([one.heading, one.body, one.is_prose]))
                .collect();
        }
    }
    values
}
