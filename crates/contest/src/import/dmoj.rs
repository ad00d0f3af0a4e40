//! DMOJ problems whose tests are loose files, listed in `init.yml`.

use anyhow::{Context, Result, bail};
use contest_problem::{Comparison, SAMPLES, Test};
use yaml_rust2::Yaml;

use super::loaded::{self, Loaded, needs, number};
use crate::tree::Tree;

const KNOWN_KEYS: [&str; 8] = [
    "batched",
    "in",
    "memory_limit",
    "out",
    "output_prefix_length",
    "points",
    "test_cases",
    "time_limit",
];

pub fn load(tree: &mut Tree) -> Result<Loaded> {
    let init = loaded::yaml(tree, "init.yml")?;
    check_keys(&init)?;
    let mut loaded = Loaded {
        time: number(&init["time_limit"]).map(loaded::seconds).transpose()?,
        memory: number(&init["memory_limit"])
            .map(|kilobytes| loaded::megabytes(kilobytes / 1024.0))
            .transpose()?,
        ..Loaded::default()
    };
    let cases = init["test_cases"].as_vec().context("init.yml lists no tests")?;
    for case in cases {
        check_keys(case)?;
        let batch = case["batched"].as_vec();
        // One batch of everything is plain pass or fail.
        loaded.scores_by_group |= batch.is_some() && cases.len() > 1;
        let points =
            number(&case["points"]).and_then(loaded::whole_points).filter(|_| batch.is_none());
        for case in batch.map_or(std::slice::from_ref(case), Vec::as_slice) {
            check_keys(case)?;
            let file = |key: &str| {
                case[key]
                    .as_str()
                    .and_then(|path| tree.find(path))
                    .with_context(|| format!("a test in init.yml lacks its `{key}` file"))
            };
            let (input, answer) = (file("in")?, file("out")?);
            let name = input.name().trim_end_matches(".in");
            let (group, name) =
                name.strip_prefix("samples-").map_or(("tests", name), |name| (SAMPLES, name));
            loaded.tests.push(Test {
                points,
                comparison: Comparison::Lines,
                ..loaded::test(tree, group, name, &input, &answer)?
            });
        }
    }
    Ok(loaded)
}

/// Nearly any key may change how a test is judged, so only those that we apply may be there.
fn check_keys(settings: &Yaml) -> Result<()> {
    for (key, value) in settings.as_hash().into_iter().flatten() {
        match key.as_str().unwrap_or_default() {
            "checker" => match value.as_str().or(value["name"].as_str()).unwrap_or_default() {
                "standard" => {}
                name if name.starts_with("floats") => bail!(needs("a tolerance")),
                _ => bail!(needs("a custom checker")),
            },
            "interactive" | "custom_judge" => bail!(needs("interaction")),
            key if !KNOWN_KEYS.contains(&key) => bail!(needs(&format!("the setting `{key}`"))),
            _ => {}
        }
    }
    Ok(())
}
