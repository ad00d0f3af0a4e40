//! Finds an upload's *wrappers*: the outer folders, such as `work/day1/`, that hold all the work
//! and so tell nothing about any file's owner.

use std::collections::HashSet;

use super::naming::NamingSchemes;
use super::path::{PathRole, folders_of, plain_names};
use super::step::{Step, StepWord, WordKind};
use crate::tasks::Task;

/// The whole path of everything that was handed in.
pub struct PathList {
    pub paths: Vec<(String, PathRole)>,
}

impl PathList {
    /// Returns the names of the nested folders that hold every program and have no sibling folder,
    /// from the outermost.
    fn common_folders(&self) -> Vec<&str> {
        let mut common: Vec<&str> = self.programs().next().map(folders_of).unwrap_or_default();
        for (path, role) in &self.paths {
            if *role == PathRole::Litter {
                continue;
            }
            let folders = folders_of(path);
            let shared =
                common.iter().zip(&folders).take_while(|(left, right)| left == right).count();
            // A document directly in an outer folder, such as `work/rules.pdf`, does not shorten
            // the chain. A program there does, and so does any path that branches off into another
            // folder.
            if shared < folders.len() || *role == PathRole::Program {
                common.truncate(shared);
            }
        }
        common
    }

    /// Returns the common folders that can be ignored. They end before any folder that is named for
    /// a problem. They also leave at least one possible person's name below them, since the whole
    /// upload may be one pupil's folder.
    pub(super) fn wrappers(&self, tasks: &[Task]) -> Vec<&str> {
        let mut wrappers = self.common_folders();
        let is_a_problem = |name: &&str| Step::new(name, None, tasks).is_a_problem();
        if let Some(depth) = wrappers.iter().position(is_a_problem) {
            wrappers.truncate(depth);
        }
        while !wrappers.is_empty() && !self.has_person_below(wrappers.len(), tasks) {
            wrappers.pop();
        }
        wrappers
    }

    /// Whether some program's path may name a person below its first `depth` folders.
    fn has_person_below(&self, depth: usize, tasks: &[Task]) -> bool {
        let may_name_person = |word: &StepWord| {
            word.is_name() || word.kind == WordKind::Number && word.label.is_none()
        };
        let mut names = self.programs().flat_map(|path| plain_names(path).split_off(depth));
        names.any(|name| Step::new(&name, None, tasks).words.iter().any(may_name_person))
    }

    /// Returns the wrappers when the coach gave a `--layout` pattern: as many of the common folders
    /// as lets `layout` find the most distinct pupils' names below them.
    pub(super) fn wrappers_outside_layout(&self, layout: &NamingSchemes) -> Vec<&str> {
        let mut wrappers = self.common_folders();
        let best_depth =
            (0..=wrappers.len()).max_by_key(|&depth| self.count_names_below(depth, layout));
        wrappers.truncate(best_depth.unwrap_or(0));
        wrappers
    }

    /// How many different names the layout finds below the first `depth` folders.
    fn count_names_below(&self, depth: usize, layout: &NamingSchemes) -> usize {
        let read = |path| layout.read(&plain_names(path)[depth..].join("/"));
        let names: HashSet<String> =
            self.programs().filter_map(read).map(|naming| naming.name).collect();
        names.len()
    }

    fn programs(&self) -> impl Iterator<Item = &str> {
        self.paths.iter().filter(|(_, role)| *role == PathRole::Program).map(|(path, _)| &**path)
    }
}
