//! Joins a crate's files into one text, line by line. It is no parser: it knows
//! the few forms that the core is written in, and refuses what could go wrong.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

/// These depend on cargo, on other files or on being a crate of one's own.
const REFUSED: [&str; 11] = [
    "cfg(",
    "cfg!",
    "cfg_attr",
    "include!",
    "include_str!",
    "include_bytes!",
    "env!",
    "#[path",
    "extern crate",
    "$crate",
    "#![",
];

/// The file `root` with its modules in it, as seen with no features. `crate::` becomes `prefix`.
/// The root's modules named in `left_out` are dropped too.
pub fn inline(root: &Path, prefix: &str, left_out: &[&str]) -> Result<String> {
    module(root, root.parent().unwrap_or(root), prefix, left_out)
}

/// `folder` is where the modules that `file` declares are.
fn module(file: &Path, folder: &Path, prefix: &str, left_out: &[&str]) -> Result<String> {
    let source =
        fs::read_to_string(file).with_context(|| format!("cannot read {}", file.display()))?;
    let mut text = String::new();
    let mut lines = source.lines().zip(1..).peekable();
    let mut previous = "";
    while let Some((line, number)) = lines.next() {
        let place = || format!("{}:{number}: cannot bundle this line", file.display());
        let is_optional = line == "#[cfg(test)]" || is_feature_gate(line);
        // An attribute or a doc comment above the gate would be left with nothing to belong to.
        let is_bare = !previous.starts_with("#[") && !previous.starts_with("///");
        previous = line;
        if is_optional
            && is_bare
            && lines.next_if(|(next, _)| declared_module(next).is_some()).is_some()
        {
            previous = "";
        } else if let Some(name) = declared_module(line) {
            if left_out.contains(&name) {
                ensure!(is_bare, place());
                continue;
            }
            let inner = module(&folder.join(format!("{name}.rs")), &folder.join(name), prefix, &[]);
            text +=
                &format!("\n{} {{\n{}}}\n", line.trim_end_matches(';'), inner.with_context(place)?);
        } else {
            text += &rewrite(line, prefix).with_context(place)?;
            text += "\n";
        }
    }
    Ok(text)
}

fn is_feature_gate(line: &str) -> bool {
    line.starts_with("#[cfg(feature = \"") && line.ends_with("\")]")
}

fn declared_module(line: &str) -> Option<&str> {
    let item = ["pub ", "pub(crate) "].iter().find_map(|word| line.strip_prefix(word));
    let name = item.unwrap_or(line).strip_prefix("mod ")?.strip_suffix(';')?;
    name.chars().all(is_name_part).then_some(name)
}

fn is_name_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

/// Points the line's paths at their new places, and indents it with tabs to save room.
fn rewrite(line: &str, prefix: &str) -> Result<String> {
    ensure!(line.is_ascii(), "it is not ASCII");
    let tabs = (line.len() - line.trim_start_matches(' ').len()) / 4;
    let line = &line[4 * tabs..];
    let code = code_of(line)?;
    let words = |word: &'static str| {
        let starts = code.match_indices(word).map(|(start, _)| start);
        starts.filter(|&start| !code[..start].ends_with(is_name_part))
    };
    if let Some(word) = REFUSED.into_iter().find(|word| code.contains(word)) {
        bail!("it uses `{word}`; only a plain `mod name;` line can be optional");
    }
    ensure!(
        words("mod ").next().is_none() || code.contains('{'),
        "write it as a plain `mod name;`"
    );

    let mut paths: Vec<(usize, &str, &str)> =
        words("crate::").map(|at| (at, "crate::", prefix)).collect();
    paths.extend(words("contest_io::").map(|at| (at, "contest_io::", "crate::contest_io::")));
    paths.sort();
    let mut line = line.to_string();
    for (at, old, new) in paths.into_iter().rev() {
        line.replace_range(at..at + old.len(), new);
    }
    Ok("\t".repeat(tabs) + &line)
}

/// The line without its comment, and with its literals blanked out in place.
fn code_of(line: &str) -> Result<String> {
    let mut code = String::new();
    while let rest @ [first, ..] = &line.as_bytes()[code.len()..] {
        let literal = match rest {
            [b'/', b'/', ..] => break,
            [b'/', b'*', ..] => bail!("it opens a block comment"),
            [b'"', ..] if code.ends_with(['r', '#']) => bail!("it has a raw string"),
            [b'"', ..] | [b'\'', b'\\', ..] | [b'\'', _, b'\'', ..] => {
                let mut end = 1;
                while rest.get(end).context("a string runs past its end")? != first {
                    end += if rest[end] == b'\\' { 2 } else { 1 };
                }
                end + 1
            }
            _ => 0,
        };
        match literal {
            0 => code.push(char::from(*first)),
            length => code += &" ".repeat(length),
        }
    }
    Ok(code)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn inline_text(library: &str) -> Result<String> {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("lib.rs"), library).unwrap();
        fs::write(folder.path().join("part.rs"), "use crate::A;\n").unwrap();
        inline(&folder.path().join("lib.rs"), "crate::inner::", &["unused"])
    }

    #[test]
    fn paths_move_but_text_and_comments_stay() {
        let library = r#"#[cfg(feature = "cli")]
pub mod cli;
mod unused;
mod part;
    f('"', '\'', crate::B, "\" crate::C // cfg!", my_crate::D, contest_io::E); // crate::F
"#;
        let expected = r#"
mod part {
use crate::inner::A;
}
	f('"', '\'', crate::inner::B, "\" crate::C // cfg!", my_crate::D, crate::contest_io::E); // crate::F
"#;
        assert_eq!(inline_text(library).unwrap(), expected);
    }

    #[test]
    fn what_it_cannot_handle_is_named_by_line() {
        for line in [
            "#[cfg(test)]\nfn f() {}",
            "#[cfg(unix)]\nmod part;",
            "#[cfg(test)]\nmod tests {}",
            "mod missing;",
            "    mod part;",
            "mod part; // trailing",
            "const A: &str = include_str!(\"a\");",
            "const A: &str = env!(\"A\");",
            "const A: &str = \"two\nlines\";",
            "const A: &str = r#\"raw\"#;",
            "/* mod part; */",
            "// naïve",
        ] {
            let error = format!("{:#}", inline_text(&format!("\n{line}\n")).unwrap_err());
            assert!(error.contains("lib.rs:2: "), "{line}: {error}");
        }
    }
}
