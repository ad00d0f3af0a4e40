//! Reads the folder `data`: the tests, their groups, and the ways that those score.

use std::collections::BTreeMap;

use anyhow::{Result, bail, ensure};
use contest_files::Folder;
use contest_problem::{
    Acceptance, Bound, GroupName, PlannedTest, Rule, Test, TestGroup, TestKind, rounded,
};
use yaml_rust2::Yaml;

use crate::pairs::{self, Pair};
use crate::settings::{
    self, amount, inherited, number, refuse_unknown_keys, refused, words, wrong,
};

const SHARED_KEYS: &str = "description full_feedback hint input_validator_args input_validator_flags \
    input_visualizer_args output_validator_args output_validator_flags output_visualizer_args";
const LEGACY_KEYS: &str = "accept_score grader_flags grading on_reject range reject_score";
const NEWER_KEYS: &str = "max_score require_pass score_aggregation";

/// How the groups of a package are described.
#[derive(Clone, Copy)]
pub struct Version {
    /// Whether they score by `grader_flags`, and not by `score_aggregation`.
    is_legacy: bool,
    file: &'static str,
}

impl Version {
    pub fn of(name: &str, data: &Folder) -> Result<Version> {
        let [older, newer] = ["testdata.yaml", "test_group.yaml"];
        let files = |wanted| data.files().filter(move |file| file.name() == wanted);
        let mut version = Version { is_legacy: name.starts_with("legacy"), file: older };
        // The draft changed over the years, so its packages are known by what they hold.
        if name.ends_with("draft") && files(older).next().is_some() {
            for file in files(older) {
                let own = settings::yaml(data, &file.path)?;
                version.is_legacy |= LEGACY_KEYS.split(' ').any(|key| !own[key].is_badvalue());
            }
        } else if !version.is_legacy {
            version.file = newer;
        }
        if let Some(file) = files(if version.file == older { newer } else { older }).next() {
            bail!(tr!("file-of-other-version", file = file.path, version = name));
        }
        Ok(version)
    }

    fn refuse_unknown_keys(self, settings: &Yaml) -> Result<()> {
        let own = if self.is_legacy { LEGACY_KEYS } else { NEWER_KEYS };
        refuse_unknown_keys(settings, &format!("{SHARED_KEYS} {own}"))
    }
}

type Group = TestGroup<PlannedTest>;

pub struct Reader<'a> {
    pub data: &'a Folder,
    /// What the checker gets on every test.
    pub arguments: Vec<String>,
    pub version: Version,
    pub is_scored: bool,
    pub gives_score: bool,
}

impl Reader<'_> {
    pub fn read(&self) -> Result<Group> {
        let files =
            self.data.files().filter(|file| ["sample", "secret"].contains(&file.parts()[0]));
        let mut root = self.group("", pairs::find(files, false)?, &[])?;
        if self.is_scored && !self.version.is_legacy {
            for secret in root.subgroups.iter_mut().filter(|group| group.name != GroupName::Samples)
            {
                self.score_as_newer(secret, "secret/", 100.0)?;
            }
            root = TestGroup::sum_of(root.subgroups);
        } else if !self.is_scored
            && words(&self.settings("")?["grader_flags"]).contains(&"ignore_sample".into())
        {
            // Only points can say that a program has passed though it failed a sample.
            let (samples, secret) =
                root.all_tests().into_iter().cloned().partition(Test::is_sample);
            let samples = TestGroup::unscored(GroupName::Samples, samples);
            let secret = TestGroup::subtask(GroupName::Tests, 100.0, secret);
            root = TestGroup::sum_of(vec![samples, secret]);
        }
        Ok(root)
    }

    /// A scorer's most is found by asking it. That of a checker has to be stated, by `range`.
    pub fn states_max_score(&self, root: &Group) -> Result<bool> {
        if self.gives_score {
            return Ok(!self.version.is_legacy || stated_most(&[&self.settings("")?]).is_some());
        }
        Ok(root.all_groups().iter().all(|group| !matches!(group.scoring.rule, Rule::Scorer(_))))
    }

    /// `path` is that of a folder within `data`, with a `/` at its end.
    fn settings(&self, path: &str) -> Result<Yaml> {
        let own = settings::yaml(self.data, &format!("{path}{}", self.version.file))?;
        self.version.refuse_unknown_keys(&own)?;
        Ok(own)
    }

    /// The group right below `path` that holds this test. Where the newer format gives points,
    /// only a folder with settings is a group.
    fn subgroup_of(&self, pair: &Pair, path: &str) -> Option<String> {
        let (name, _) = pair.input.path[path.len()..].split_once('/')?;
        let folder = format!("{path}{name}/");
        let has_settings = || self.data.find(&format!("{folder}{}", self.version.file)).is_some();
        (self.version.is_legacy || !self.is_scored || path.is_empty() || has_settings())
            .then_some(folder)
    }

    fn group(&self, path: &str, pairs: Vec<Pair>, above: &[&Yaml]) -> Result<Group> {
        let own = self.settings(path)?;
        let levels = [&[&own], above].concat();
        let mut direct = Vec::new();
        let mut below = BTreeMap::<String, Vec<Pair>>::new();
        for pair in pairs {
            match self.subgroup_of(&pair, path) {
                Some(folder) => below.entry(folder).or_default().push(pair),
                None => direct.push(pair),
            }
        }
        // A judge runs them in the order of their bytes, and where it stops may decide the points.
        if self.is_scored {
            direct.sort_by(|a, b| a.input.path.cmp(&b.input.path));
        }
        let mut group = TestGroup::unscored(name_of(path), Vec::new());
        let mut subgroups = BTreeMap::new();
        let is_legacy_score = self.is_scored && self.version.is_legacy;
        for pair in &direct {
            let test = self.test(pair, &levels)?;
            // Tests and subgroups run in one order by name, so a test among groups becomes one too.
            if is_legacy_score && !below.is_empty() {
                let points = number(&levels, "accept_score")?.unwrap_or(1.0);
                let mut alone = TestGroup::subtask(name_of(&pair.name), points, vec![test]);
                alone.scoring.acceptance = Acceptance::Every;
                subgroups.insert(pair.input.path.clone(), alone);
            } else {
                group.tests.push(test);
            }
        }
        for (folder, pairs) in below {
            subgroups
                .insert(folder.trim_end_matches('/').into(), self.group(&folder, pairs, &levels)?);
        }
        group.subgroups = subgroups.into_values().collect();
        if is_legacy_score {
            self.score_as_legacy(&mut group, &levels, path.is_empty())?;
        }
        Ok(group)
    }

    fn test(&self, pair: &Pair, levels: &[&Yaml]) -> Result<PlannedTest> {
        let own = settings::yaml(self.data, &format!("{}.yaml", pair.name))?;
        self.version.refuse_unknown_keys(&own)?;
        let levels = [&[&own], levels].concat();
        let kind =
            if pair.name.starts_with("sample/") { TestKind::Sample } else { TestKind::Secret };
        let mut test = pair.test(kind, pair.name.rsplit('/').next().unwrap_or_default())?;
        test.checker_arguments = self.arguments.clone();
        for key in ["output_validator_flags", "output_validator_args"] {
            test.checker_arguments.extend(settings::arguments(inherited(&levels, key)));
        }
        Ok(test)
    }

    /// `share` is what the group is worth if it does not say.
    fn score_as_newer(&self, group: &mut Group, path: &str, share: f64) -> Result<()> {
        let own = self.settings(path)?;
        let most = number(&[&own], "max_score")?.unwrap_or(share);
        let usual = if path == "secret/" { "sum" } else { "pass-fail" };
        group.scoring.points = Some(most);
        let way = own["score_aggregation"].as_str().unwrap_or(usual);
        let bound = if way == "pass-fail" { Bound::AllOrNothing } else { Bound::UpToAll };
        group.scoring.rule = match way {
            "sum" => Rule::Sum,
            "min" => Rule::Least,
            "pass-fail" if group.subgroups.is_empty() => Rule::Least,
            "pass-fail" => {
                group.scoring.acceptance = Acceptance::Every;
                Rule::Product
            }
            _ => bail!(wrong("score_aggregation")),
        };
        for need in words(&own["require_pass"]) {
            let folder = format!("{}/", need.trim_end_matches('/'));
            let exists = self.data.files().any(|file| file.path.starts_with(&folder));
            ensure!(exists, wrong("require_pass"));
            group.scoring.needs.push(name_of(&folder));
        }

        let paths: Vec<String> =
            group.subgroups.iter().map(|one| format!("secret/{}/", one.name)).collect();
        let mut each = most;
        if group.scoring.rule == Rule::Sum {
            // What the subgroups do not claim is shared among the other parts.
            let mut others = group.tests.len();
            for path in &paths {
                match number(&[&self.settings(path)?], "max_score")? {
                    Some(claimed) => each -= claimed,
                    None => others += 1,
                }
            }
            each = each.max(0.0) / others.max(1) as f64;
        }
        for test in &mut group.tests {
            test.points = each;
            test.bound = Some(bound);
        }
        for (subgroup, path) in group.subgroups.iter_mut().zip(&paths) {
            self.score_as_newer(subgroup, path, each)?;
            // Its verdict is what counts here, and not only its points.
            if group.scoring.rule == Rule::Product {
                subgroup.scoring.acceptance = Acceptance::Every;
            }
        }
        Ok(())
    }

    fn score_as_legacy(&self, group: &mut Group, levels: &[&Yaml], is_root: bool) -> Result<()> {
        let is_zero = |points: Option<f64>| points.unwrap_or(0.0) == 0.0;
        ensure!(number(levels, "reject_score").is_ok_and(is_zero), refused("reject_score"));
        let each = number(levels, "accept_score")?.unwrap_or(1.0);
        for test in &mut group.tests {
            test.points = each;
        }
        group.scoring.stops_at_failure =
            inherited(levels, "on_reject").as_str() != Some("continue");
        group.scoring.acceptance = Acceptance::Every;
        let flags = words(inherited(levels, "grader_flags"));
        if inherited(levels, "grading").as_str() == Some("custom") {
            group.scoring.rule = Rule::Scorer(flags);
        } else {
            obey_grader_flags(group, &flags, is_root)?;
        }

        let mut parts: Vec<f64> = group.tests.iter().map(|test| test.points).collect();
        parts.extend(group.subgroups.iter().filter_map(|one| one.scoring.points));
        let mut most = group.scoring.rule.combine(&parts);
        // Where the checker decides the points, only `range` tells how many there can be.
        if self.gives_score {
            most = stated_most(levels).unwrap_or(most);
        }
        group.scoring.points = Some(rounded(most));
        Ok(())
    }
}

fn stated_most(levels: &[&Yaml]) -> Option<f64> {
    amount(words(inherited(levels, "range")).get(1)?, "range").ok()
}

fn obey_grader_flags(group: &mut Group, flags: &[String], is_root: bool) -> Result<()> {
    let scoring = &mut group.scoring;
    for flag in flags {
        match &**flag {
            "sum" => scoring.rule = Rule::Sum,
            "avg" => scoring.rule = Rule::Mean,
            "min" => scoring.rule = Rule::Least,
            "max" => scoring.rule = Rule::Greatest,
            "always_accept" => scoring.acceptance = Acceptance::Always,
            "first_error" | "no_errors" | "worst_error" => scoring.acceptance = Acceptance::Every,
            "accept_if_any_accepted" | "ignore_sample" => {}
            _ => bail!(refused(flag)),
        }
    }
    let has = |wanted: &str| flags.iter().any(|flag| flag == wanted);
    if has("accept_if_any_accepted") && scoring.acceptance == Acceptance::Every {
        scoring.acceptance = Acceptance::Any;
    }
    if has("ignore_sample") && is_root {
        for samples in group.subgroups.iter_mut().filter(|one| one.name == GroupName::Samples) {
            samples.scoring.points = None;
        }
    }
    Ok(())
}

/// A group is called by its path within `secret`.
fn name_of(path: &str) -> GroupName {
    match path.trim_end_matches('/') {
        "" | "secret" => GroupName::Tests,
        "sample" => GroupName::Samples,
        path => GroupName::Own(path.strip_prefix("secret/").unwrap_or(path).into()),
    }
}
