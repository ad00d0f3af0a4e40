//! Resolves the text that the coach typed in a cell of `decisions.csv` to a path, a pupil or a
//! task.

use anyhow::{Result, bail};

use crate::class::{Class, ClassMember};
use crate::sheet::cell_holds;
use crate::tasks::Task;
use crate::words::{name_words, words};

/// Returns the paths that `cell` may mean: with and without `root`, and with and without
/// apostrophes. The coach may omit `root`, the outer folders that wrap the whole upload. We add
/// apostrophes to stop a spreadsheet from reading a formula, and it may keep or drop them.
pub fn possible_paths(cell: &str, root: &str) -> [String; 4] {
    let unescaped = cell.trim_start_matches('\'').replace(",'", ",").replace(";'", ";");
    [cell.into(), unescaped.clone(), format!("{root}{cell}"), format!("{root}{unescaped}")]
}

/// Returns the pupil whose name is exactly `cell`, or else the only pupil whose name and class
/// contain every word of `cell`. If nobody matches and there is no class list, adds a new pupil,
/// provided that the name appears on the path of `file`.
pub fn find_or_add_pupil(class: &mut Class, cell: &str, file: Option<usize>) -> Result<usize> {
    let pupils = &class.pupils;
    if let Some(exact) = pupils.iter().position(|pupil| cell_holds(cell, &pupil.name)) {
        return Ok(exact);
    }
    let cell_words = name_words(cell);
    let mut matching: Vec<usize> = (0..pupils.len()).collect();
    matching.retain(|&pupil| has_all_words(&name_and_class(&pupils[pupil]), &cell_words));
    if matching.len() > 1 {
        // Prefer the pupils who appear in the results to those who were only suggested.
        let rows = class.rows();
        matching.retain(|pupil| rows.contains(pupil));
    }
    let is_on_path = |file: usize| has_all_words(&class.submissions[file].file.path, &cell_words);
    match matching[..] {
        [pupil] => Ok(pupil),
        [first, second, ..] => {
            bail!(tr!("decision-two-pupils", one = pupils[first].name, other = pupils[second].name))
        }
        [] if !class.has_list && file.is_some_and(is_on_path) => {
            Ok(class.add_pupil(cell.into(), None))
        }
        [] => bail!(tr!("decision-no-pupil", name = cell)),
    }
}

fn name_and_class(pupil: &ClassMember) -> String {
    format!("{} {}", pupil.name, pupil.class.as_deref().unwrap_or_default())
}

fn has_all_words(text: &str, wanted: &[String]) -> bool {
    let present = name_words(text);
    !wanted.is_empty() && wanted.iter().all(|word| present.contains(word))
}

/// Returns the task whose label (such as `A`) or column heading is `cell`, or else a task whose
/// problem has that name or title.
pub fn find_task(tasks: &[Task], cell: &str) -> Result<usize> {
    let cell_words = words(cell);
    let by_label =
        tasks.iter().position(|task| task.has_label(cell) || words(&task.title) == cell_words);
    let by_name = tasks.iter().position(|task| task.phrases.contains(&cell_words));
    let Some(task) = by_label.or(by_name) else {
        let titles: Vec<&str> = tasks.iter().map(|task| &*task.title).collect();
        bail!(tr!("decision-no-problem", name = cell, names = titles.join(", ")));
    };
    Ok(task)
}
