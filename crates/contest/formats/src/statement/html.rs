//! Statements as one page that needs no script, font or other file.

use contest_problem::say;

use super::formula::Atom;
use super::parse::{Part, Piece, Statement};

/// By this `--force` knows an earlier page.
pub const MARK: &str = r#"<meta name="generator" content="contest statement">"#;

/// Each of these fonts has the Kazakh letters.
const STYLE: &str = "@page { size: A4; margin: 18mm; }
body { max-width: 46em; margin: 2em auto; padding: 0 1em; font: 17px/1.5 'Noto Serif', 'DejaVu Serif', 'Times New Roman', serif; }
h1, .limits { text-align: center; margin: 0; }
h2 { font-size: 1.15em; margin: 1em 0 0.3em; break-after: avoid; }
p, ul { margin: 0.5em 0; }
table { width: 100%; border-collapse: collapse; }
tr { break-inside: avoid; }
th, td { padding: 0.2em 0.6em; border: 1px solid #777; text-align: left; vertical-align: top; }
th:last-child { width: 25%; }
pre { margin: 0; font-size: 0.8em; white-space: pre-wrap; overflow-wrap: anywhere; }
.math { white-space: nowrap; }
sub, sup { line-height: 0; }
article + article { margin-top: 4em; break-before: page; }
@media print { body { max-width: none; margin: 0; padding: 0; font-size: 10pt; line-height: 1.3; } }";

/// One statement after another. The first names the page.
pub fn page(statements: &[Statement]) -> String {
    let lang = statements.first().map_or("en", |first| first.lang().code());
    let title = statements.first().map_or(String::new(), |first| escape(&first.title));
    let articles: String = statements.iter().map(article).collect();
    format!(
        r#"<!DOCTYPE html>
<html lang="{lang}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
{MARK}
<title>{title}</title>
<style>
{STYLE}
</style>
</head>
<body>
{articles}</body>
</html>
"#
    )
}

fn article(statement: &Statement) -> String {
    let tag = |part: &Part| match part {
        Part::Heading => "h2",
        Part::Paragraph => "p",
        Part::List => "ul",
        Part::Item => "li",
        Part::Emphasis => "em",
        Part::Strong => "strong",
    };
    let piece = |piece: &Piece| match piece {
        Piece::Open(part) => format!("<{}>", tag(part)),
        Piece::Close(part @ (Part::Emphasis | Part::Strong)) => format!("</{}>", tag(part)),
        Piece::Close(part) => format!("</{}>\n", tag(part)),
        Piece::Text(text) => escape(text),
        Piece::Code(code) => format!("<code>{}</code>", escape(code)),
        Piece::Formula(formula) => format!(r#"<span class="math">{}</span>"#, math(&formula.atoms)),
        Piece::Samples => samples(statement),
    };
    format!(
        "<article lang=\"{}\">\n<h1>{}</h1>\n<p class=\"limits\">{}</p>\n{}</article>\n",
        statement.lang().code(),
        escape(&statement.title),
        statement.limits().map(|limit| escape(&limit)).join("<br>"),
        statement.pieces.iter().map(piece).collect::<String>()
    )
}

fn samples(statement: &Statement) -> String {
    let keys = ["statement-heading-samples", "statement-input", "statement-output"];
    let [heading, input, output] = keys.map(|key| escape(&say!(statement.texts, key)));
    let rows = statement.samples.iter().map(|sample| {
        let [input, answer] = sample.each_ref().map(|text| escape(text));
        format!("<tr><td><pre>{input}</pre></td><td><pre>{answer}</pre></td></tr>\n")
    });
    let rows: String = rows.collect();
    format!(
        "<h2>{heading}</h2>\n<table>\n<tr><th>{input}</th><th>{output}</th></tr>\n{rows}</table>\n"
    )
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn math(atoms: &[Atom]) -> String {
    let one = |atom: &Atom| match atom {
        Atom::Letter(letter) => format!("<i>{letter}</i>"),
        Atom::Symbol(symbol) => escape(symbol),
        Atom::Above(atoms) => format!("<sup>{}</sup>", math(atoms)),
        Atom::Below(atoms) => format!("<sub>{}</sub>", math(atoms)),
    };
    atoms.iter().map(one).collect()
}
