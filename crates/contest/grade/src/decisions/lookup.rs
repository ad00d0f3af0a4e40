//! Finds the path, the pupil and the task that a cell of `decisions.csv` names.

use anyhow::{Result, bail};

use crate::class::{Class, ClassMember};
use crate::sheet::cell_holds;
use crate::tasks::Task;
use crate::words::{name_words, words};

/// The paths that a cell may stand for. The coach may leave out the `root` that wraps the whole
/// upload, and a spreadsheet keeps or drops our apostrophes as it likes.
pub fn possible_paths(cell: &str, root: &str) -> [String; 4] {
    let unguarded = cell.trim_start_matches('\'').replace(",'", ",").replace(";'", ";");
    [cell.into(), unguarded.clone(), format!("{root}{cell}"), format!("{root}{unguarded}")]
}

/// The pupil whose whole name is in the cell, or else the only one who has all its words. Without a
/// class list, a name that stands on the path of `file` may be a new pupil, who is then added.
pub fn find_or_add_pupil(class: &mut Class, cell: &str, file: Option<usize>) -> Result<usize> {
    let pupils = &class.pupils;
    if let Some(exact) = pupils.iter().position(|pupil| cell_holds(cell, &pupil.name)) {
        return Ok(exact);
    }
    let written = name_words(cell);
    let mut matching: Vec<usize> = (0..pupils.len()).collect();
    matching.retain(|&pupil| has_all_words(&name_and_class(&pupils[pupil]), &written));
    if matching.len() > 1 {
        let rows = class.rows();
        matching.retain(|pupil| rows.contains(pupil));
    }
    let is_on_path = |file: usize| has_all_words(&class.submissions[file].file.path, &written);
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

/// The task with this label or heading, or else one with this name or title.
pub fn find_task(tasks: &[Task], cell: &str) -> Result<usize> {
    let written = words(cell);
    let by_label =
        tasks.iter().position(|task| task.has_label(cell) || words(&task.title) == written);
    let by_name = tasks.iter().position(|task| task.phrases.contains(&written));
    let Some(task) = by_label.or(by_name) else {
        let titles: Vec<&str> = tasks.iter().map(|task| &*task.title).collect();
        bail!(tr!("decision-no-problem", name = cell, names = titles.join(", ")));
    };
    Ok(task)
}
