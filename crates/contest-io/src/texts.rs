//! How a solver's explanation gets its words. Internal to the workspace.

/// Gives the text of a key, with the named variables filled in.
pub type Say<'a> = &'a dyn Fn(&str, &[(&str, String)]) -> String;

/// Reads the plainest Fluent, `key = text with { $variables }`, so that a solver can speak
/// English from the same file as `contest` does, and depend on nothing for it.
pub fn plain(source: &'static str) -> impl Fn(&str, &[(&str, String)]) -> String {
    move |key, values| {
        let mut lines = source.lines();
        let first = lines.find_map(|line| line.strip_prefix(key)?.strip_prefix(" = "));
        let more = lines.take_while(|line| line.starts_with(' ')).map(str::trim_start);
        let text = first.into_iter().chain(more).collect::<Vec<_>>().join("\n");
        values
            .iter()
            .fold(text, |text, (name, value)| text.replace(&format!("{{ ${name} }}"), value))
    }
}
