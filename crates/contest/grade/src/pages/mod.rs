//! Renders the results as HTML: `index.html` for the coach, `standings.html` for the public, and a
//! page for each pupil. Pupils' text is untrusted, so every value is HTML-escaped, and its control
//! characters are made visible.

mod coach;
mod pupil;
mod table;

use std::collections::BTreeMap;

use anyhow::Result;
use contest_report::Wording;
use contest_texts::{Texts, printable};
use minijinja::value::Serde;
use minijinja::{Environment, escape_formatter};
use serde_json::{Value, json};

use crate::standings::Standings;

/// Returns the content of each page, by its path within the results folder. `title` is the heading
/// of the standings.
pub fn render(standings: &Standings, title: Option<&str>) -> Result<BTreeMap<String, Vec<u8>>> {
    let texts = Texts::of_messages();
    let mut templates = templates(texts)?;
    let titles: Vec<String> = standings.column_tasks().map(table::heading).collect();
    templates.add_global("titles", titles);
    templates.add_global("title", title.map_or(tr!("heading-standings"), String::from));
    let page = |template, values: Value| {
        anyhow::Ok(templates.get_template(template)?.render(Serde(values))?.into_bytes())
    };
    // A `Wording` phrases the reports for one problem. These are indexed like `standings.tasks`.
    let mut wordings = Vec::new();
    for task in standings.tasks {
        let mut wording = Wording::new(&task.problem, texts.lang)?;
        wording.is_for_pupil = true;
        wordings.push(wording);
    }

    let mut files = BTreeMap::new();
    files.insert("index.html".into(), page("index.html", coach::values(standings, &wordings))?);
    let labels: Vec<&str> = standings.column_tasks().map(|task| &*task.title).collect();
    let standings_values = json!({ "rows": table::ranked_rows(standings), "labels": labels });
    files.insert("standings.html".into(), page("standings.html", standings_values)?);
    for &pupil in &standings.rows {
        let values = pupil::values(standings, &wordings, pupil)?;
        files.insert(standings.class.pupils[pupil].page.clone(), page("pupil.html", values)?);
    }
    Ok(files)
}

fn templates(texts: &'static Texts) -> Result<Environment<'static>> {
    let mut templates = Environment::new();
    templates.add_template("base.html", include_str!("base.html"))?;
    templates.add_template("index.html", include_str!("index.html"))?;
    templates.add_template("standings.html", include_str!("standings.html"))?;
    templates.add_template("pupil.html", include_str!("pupil.html"))?;
    templates.add_global("lang", texts.lang.code());
    templates.set_formatter(|out, state, value| match value.as_str() {
        Some(text) if !value.is_safe() => escape_formatter(out, state, &printable(text).into()),
        _ => escape_formatter(out, state, value),
    });
    templates.add_function("line", move |number: String| say!(texts, "line", number));
    templates.add_function("say", move |key: &str| say!(texts, key));
    Ok(templates)
}
