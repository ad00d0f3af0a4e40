//! Finds each file's owner when there is a class list.
//!
//! A file belongs to a pupil if a *step* of its path (a folder or file name) names that pupil, no
//! other pupil fits the path equally well, and no step has another pupil's surname or another
//! class. Otherwise the owner becomes a question for the coach. `list_index.rs` decides when a step
//! names a pupil.
//!
//! A *label* is a word that names a problem, such as `A`. A question's *scope* says which files
//! share the question.

use std::collections::{HashMap, HashSet};

use super::list_index::{ListIndex, PupilMention};
use super::nearest::{NameSearch, Nearest};
use super::owner::{Owner, QuestionScope, WhyUnclear};
use super::path::UploadPath;
use super::step::Step;
use crate::roster::ListedPupil;
use crate::words::{class_key, classes_agree, is_class};

/// Returns the owner of each path, indexed like `paths`. Owners are indices into `pupils`. Also
/// clears the labels in `paths` that turn out to be part of a name.
pub fn find_owners(paths: &mut [UploadPath], pupils: &[ListedPupil]) -> Vec<Owner> {
    let mut finder = OwnerFinder { list: ListIndex::new(pupils), search: NameSearch::new(pupils) };
    let mut owners = Vec::new();
    for path in paths.iter_mut() {
        finder.prepare(path);
        owners.push(finder.owner(path));
    }
    // These two checks compare files with each other, so they need all the owners.
    ask_about_namesakes(paths, &mut owners);
    finder.drop_weak_suggestions(paths, &mut owners);
    owners
}

struct OwnerFinder<'a> {
    list: ListIndex<'a>,
    search: NameSearch,
}

/// For each step of a path, the pupils whom it names.
struct PathMentions {
    by_step: Vec<Vec<PupilMention>>,
}

impl PathMentions {
    fn all(&self) -> impl Iterator<Item = &PupilMention> {
        self.by_step.iter().flatten()
    }

    /// The pupils whom any step names, sorted.
    fn pupils(&self) -> Vec<usize> {
        let mut pupils: Vec<usize> = self.all().map(|mention| mention.pupil).collect();
        pupils.sort_unstable();
        pupils.dedup();
        pupils
    }

    /// Returns the pupils who are named in every step, sorted. Steps that name nobody are ignored.
    fn pupils_in_every_step(&self) -> Vec<usize> {
        let mut pupils = self.pupils();
        for in_step in self.by_step.iter().filter(|in_step| !in_step.is_empty()) {
            pupils.retain(|&pupil| in_step.iter().any(|mention| mention.pupil == pupil));
        }
        pupils
    }

    /// Stops the words of `pupil`'s name from counting as labels. A pupil may be called Oscar while
    /// a problem is too.
    fn clear_labels_in_mentions(&self, path: &mut UploadPath, pupil: usize) {
        for (step, in_step) in path.steps.iter_mut().zip(&self.by_step) {
            let pupil_mentions = in_step.iter().filter(|mention| mention.pupil == pupil);
            for &index in pupil_mentions.flat_map(|mention| &mention.word_indices) {
                step.words[index].label = None;
            }
        }
    }
}

impl OwnerFinder<'_> {
    /// Stops initials beside a listed surname from counting as labels. If a platform's naming
    /// scheme or `--layout` cut a name out of the path, inserts that name as a separate step, so
    /// that it is matched against the list like any other.
    fn prepare(&self, path: &mut UploadPath) {
        for index in 0..path.steps.len() {
            if !self.list.with_surname_in(&path.steps[index]).is_empty() {
                path.clear_labels_in_name(index);
            }
        }
        if let Some(naming) = &path.naming {
            let folder = path.steps[naming.step].folder.clone();
            path.steps.insert(naming.step, Step::new(&naming.name, folder, &[]));
        }
    }

    /// Returns the one pupil whom `path` names, or else a question for the coach.
    fn owner(&mut self, path: &mut UploadPath) -> Owner {
        let by_step = path.steps.iter().map(|step| self.list.mentions_in(step)).collect();
        let mentions = PathMentions { by_step };
        let Some(first_named) = mentions.by_step.iter().position(|in_step| !in_step.is_empty())
        else {
            return self.ask_with_nearest(path);
        };
        let name_step = &path.steps[first_named];

        let mut fitting = mentions.pupils_in_every_step();
        if fitting.is_empty() {
            return Owner::ask(WhyUnclear::SeveralPupils, mentions.pupils(), path.scope_of_file());
        }
        if !fitting.iter().any(|&pupil| self.is_in_class(pupil, path)) {
            return Owner::ask(WhyUnclear::OtherClass, fitting, path.scope_of_name(name_step));
        }
        fitting.retain(|&pupil| self.is_in_class(pupil, path));
        let [pupil] = fitting[..] else {
            return Owner::ask(WhyUnclear::SeveralPupils, fitting, path.scope_of_folder(name_step));
        };
        let rivals = self.possible_rivals(path, pupil, &mentions);
        if !rivals.is_empty() || self.has_other_surname(path, pupil, &mentions) {
            // Each such file may be a different pupil's, so none shares its question.
            let candidates = [mentions.pupils(), rivals].concat();
            return Owner::ask(WhyUnclear::SeveralPupils, candidates, path.scope_of_file());
        }
        mentions.clear_labels_in_mentions(path, pupil);
        Owner::Known(pupil)
    }

    /// Whether the pupil may be in the class that the path gives.
    fn is_in_class(&self, pupil: usize, path: &UploadPath) -> bool {
        match (&self.list.pupils[pupil].class, path.class()) {
            (Some(listed), Some(written)) => !is_class(listed) || classes_agree(listed, written),
            _ => true,
        }
    }

    /// Whether `path` has a listed surname that may belong to somebody other than `pupil`.
    ///
    /// If the path never names `pupil` in full, even the pupil's own surname counts, in a step that
    /// names no listed pupil: in `Иванов Петя/Иванов_A.py`, Петя may be an unlisted brother.
    fn has_other_surname(&self, path: &UploadPath, pupil: usize, mentions: &PathMentions) -> bool {
        let is_named_in_full =
            mentions.all().any(|mention| mention.pupil == pupil && !mention.is_by_surname_alone);
        for (step, in_step) in path.steps.iter().zip(&mentions.by_step) {
            for surname_owner in self.list.with_surname_in(step) {
                let surname = &self.list.pupils[surname_owner].surname;
                let is_a_label =
                    step.words.iter().any(|word| word.text == surname[0] && word.label.is_some());
                let is_in_pupil_name =
                    surname.iter().all(|part| self.list.names[pupil].contains(part));
                let mut mentioned_words = in_step.iter().flat_map(|mention| &mention.word_indices);
                let is_in_a_mention =
                    mentioned_words.any(|&index| step.words[index].text == surname[0]);
                let is_explained =
                    is_a_label || is_in_a_mention || is_in_pupil_name && is_named_in_full;
                if !is_explained {
                    return true;
                }
            }
        }
        false
    }

    /// Returns the pupils other than `pupil` whom `path` may mean, though no step names them
    /// exactly.
    fn possible_rivals(
        &mut self,
        path: &UploadPath,
        pupil: usize,
        mentions: &PathMentions,
    ) -> Vec<usize> {
        let mut rivals = Vec::new();
        for (step, in_step) in path.steps.iter().zip(&mentions.by_step) {
            if !in_step.is_empty() || !step.has_name() {
                continue;
            }
            // The step may be another pupil's full name, misspelled or transliterated.
            let nearest = self.search.nearest(step);
            if nearest.is_by_full_name() && !nearest.pupils.contains(&pupil) {
                rivals.extend(nearest.pupils);
            }
            rivals.extend(self.siblings_in(step, pupil));
        }
        // If the path has only the surname, that word may be another pupil's given name instead.
        if mentions.all().all(|mention| mention.is_by_surname_alone) {
            rivals.extend(self.list.with_given_name(&self.list.pupils[pupil].surname[0]));
        }
        rivals.retain(|&rival| rival != pupil && self.is_in_class(rival, path));
        rivals
    }

    /// Returns the pupils who have the same surname as `pupil`, and whose given name is in `step`.
    fn siblings_in(&self, step: &Step, pupil: usize) -> Vec<usize> {
        let mut siblings = Vec::new();
        for word in step.name_words() {
            if !self.list.names[pupil].contains(&word.text) {
                siblings.extend_from_slice(self.list.with_given_name(&word.text));
            }
        }
        siblings.retain(|&sibling| {
            self.list.pupils[sibling].surname == self.list.pupils[pupil].surname
        });
        siblings
    }

    /// For an unlisted name, stops suggesting a pupil who matches by surname only and already has
    /// programs. If Ким Дина has handed in work, `Денис Ким` is more likely her brother.
    fn drop_weak_suggestions(&mut self, paths: &[UploadPath], owners: &mut [Owner]) {
        let programs = paths.iter().zip(&*owners).filter(|(path, _)| path.is_program());
        let pupils_with_programs: HashSet<usize> =
            programs.filter_map(|(_, owner)| owner.known()).collect();
        for (path, owner) in paths.iter().zip(owners) {
            if let Owner::Unclear(unclear) = owner
                && unclear.why == WhyUnclear::NotListed
            {
                self.drop_weak_candidates(path, &mut unclear.candidates, &pupils_with_programs);
            }
        }
    }

    /// Removes `pupils_with_programs` from `candidates`, if the candidates were found by surname
    /// only in a step of `path` that has a full name.
    fn drop_weak_candidates(
        &mut self,
        path: &UploadPath,
        candidates: &mut Vec<usize>,
        pupils_with_programs: &HashSet<usize>,
    ) {
        for step in path.steps.iter().filter(|step| step.name_words().count() > 1) {
            let nearest = self.search.nearest(step);
            if !nearest.is_by_full_name() && nearest.pupils == *candidates {
                candidates.retain(|pupil| !pupils_with_programs.contains(pupil));
            }
        }
    }

    /// Builds the question for a path that names no listed pupil, and suggests the most similar
    /// names. The scope comes from the step that is most like a listed name, or else from the
    /// innermost folder that may be a person's.
    fn ask_with_nearest(&mut self, path: &UploadPath) -> Owner {
        let mut best = Nearest::default();
        let mut name_step =
            path.steps.iter().rfind(|step| step.has_name() && step.folder.is_some());
        for step in &path.steps {
            let nearest = self.search.nearest(step);
            if nearest.score > best.score {
                best = nearest;
                name_step = Some(step);
            }
        }
        let scope = match name_step.or(path.steps.iter().rfind(|step| step.has_name())) {
            // Where several pupils fit, two files with one spelling may be different pupils'.
            Some(step) if best.pupils.len() > 1 => path.scope_of_folder(step),
            Some(step) => path.scope_of_name(step),
            None => path.scope_of_file(),
        };
        Owner::ask(WhyUnclear::NotListed, best.pupils, scope)
    }
}

/// If one listed name seems to be used by two people, turns the owner of each file with that name
/// into a question.
fn ask_about_namesakes(paths: &[UploadPath], owners: &mut [Owner]) {
    let with_namesakes = pupils_with_namesakes(paths, owners);
    for (path, owner) in paths.iter().zip(owners) {
        if let Some(pupil) = owner.known()
            && with_namesakes.contains(&pupil)
        {
            let class = path.class().map(class_key).unwrap_or_default();
            let id = path.platform_id().map_or("", |id| id.number);
            let scope = QuestionScope::Spelling(format!("{pupil} {class} {id}"));
            *owner = Owner::ask(WhyUnclear::Namesakes, vec![pupil], scope);
        }
    }
}

/// Returns the pupils whose programs appear under two different classes, or under two different
/// platform IDs (such as Moodle's) within one folder.
fn pupils_with_namesakes(paths: &[UploadPath], owners: &[Owner]) -> HashSet<usize> {
    let mut classes: HashMap<usize, HashSet<&str>> = HashMap::new();
    let mut first_ids = HashMap::new();
    let mut pupils = HashSet::new();
    for (path, owner) in paths.iter().zip(owners).filter(|(path, _)| path.is_program()) {
        let Some(pupil) = owner.known() else { continue };
        if let Some(class) = path.class() {
            let earlier_classes = classes.entry(pupil).or_default();
            if earlier_classes.iter().any(|earlier| !classes_agree(earlier, class)) {
                pupils.insert(pupil);
            }
            earlier_classes.insert(class);
        }
        if let Some(id) = path.platform_id()
            && *first_ids.entry((pupil, id.folder)).or_insert(id.number) != id.number
        {
            pupils.insert(pupil);
        }
    }
    pupils
}
