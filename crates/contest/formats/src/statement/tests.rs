//! Tests the parsing of a statement, and its rendering as text, HTML and LaTeX.

use anyhow::Result;
use contest_problem::{Limits, Problem, StatementText};
use contest_texts::Lang;

use super::{Statement, html, latex, text};

/// Returns a problem whose only statement is the Markdown `source`, in Kazakh, with two pictures.
fn problem_with(source: &str) -> Result<Problem> {
    Ok(Problem {
        limits: Limits::new(1, 64),
        statements: vec![StatementText {
            lang: Lang::Kk,
            file: "p/statement/kk.md".into(),
            markdown: source.into(),
            pictures: vec![
                ("p/statement/my map.png".into(), "PNG".into()),
                ("p/statement/карта.png".into(), "MAP".into()),
            ],
        }],
        shape: Some(contest_problem::Shape::parse("n=1..2e5 k=1..min(n, 2^n); a[n]=-0.5..1")?),
        ..Problem::new(Default::default()).map(|_| None)
    })
}

/// The output of each of the three renderers for one statement.
#[derive(Debug)]
struct Rendered {
    text: String,
    html: String,
    latex: String,
}

fn render(source: &str) -> Result<Rendered> {
    let problem = problem_with(source)?;
    let statement = Statement::new(&problem, Lang::Kk, true)?;
    Ok(Rendered {
        text: text::render(&statement),
        html: html::page(std::slice::from_ref(&statement), None)?,
        latex: latex::kattis(&statement)?,
    })
}

#[test]
fn special_characters_stay_text() {
    let Rendered { text, html, latex } =
        render("# Қ & 1\n\n50% of #1 a_b ~ \\\\ &lt;b> -- $a_i < 10^{9}$\n").unwrap();
    assert!(text.contains(r"50% of #1 a_b ~ \ <b> -- aᵢ < 10⁹"), "{text}");
    assert!(html.contains("<h1>Қ &amp; 1</h1>") && html.contains("&lt;b&gt; -- "), "{html}");
    assert!(
        latex.contains(r"\problemname{Қ \& 1}") && latex.contains(r"50\% of \#1 a\_b"),
        "{latex}"
    );
}

#[test]
fn an_error_gives_its_line_in_the_file() {
    for (line, reason) in [
        ("$\\frob$", r"\frob"),
        ("![a](b.png)", "b.png"),
        ("{limit}", "placeholders"),
        ("$a^$", "a^"),
    ] {
        let error = render(&format!("# T\n\n{{limits}}\n\n{line}\n")).unwrap_err().to_string();
        assert!(error.starts_with("p/statement/kk.md:5: ") && error.contains(reason), "{error}");
    }
}

#[test]
fn a_statement_needs_a_title() {
    assert!(render("No title").unwrap_err().to_string().starts_with("p/statement/kk.md:1: "));
}

#[test]
fn every_renderer_shows_tables_lists_code_and_pictures() {
    let source = "# T\n\n| a | b |\n|-|-|\n| 1 | $\\frac{1}{2}$ |\n\n3. x\n\n```\n{code} <\n```\n\n![M](my%20map.png) [a](javascript:1) <i>";
    let Rendered { text, html, latex } = render(source).unwrap();
    for (form, parts) in [
        (text, ["    1 | $\\frac{1}{2}$\n", "3. x", "    {code} <", " M]"]),
        (
            html,
            [
                "<mfrac>",
                "<ol start=\"3\">",
                "data:image/png;base64,UE5H",
                "href=\"#\">a</a> &lt;i&gt;",
            ],
        ),
        (
            latex,
            ["1 & $\\frac{1}{2}$ \\\\", "\\item[3.]", "{verbatim}\n{code} <", "{picture-kk-1.png}"],
        ),
    ] {
        assert!(parts.iter().all(|part| form.contains(part)), "{form}");
    }
}

#[test]
fn a_bar_in_a_formula_does_not_end_its_cell() {
    let Rendered { text, .. } = render("# T\n\n| $|s|$ | b |\n|-|-|\n| $|t| = 1$ | 30 |").unwrap();
    assert!(text.contains("|s| | b\n    |t| = 1 | 30\n"), "{text}");
}

#[test]
fn all_errors_are_reported_at_once() {
    assert_eq!(render("# T\n$\\a$\n\n![](../x.png)").unwrap_err().to_string().lines().count(), 2);
}

const WITH_COMMENTS: &str =
    "<!-- a -->\n# T <!-- b -->\n\nOne\n<!-- c\n\nd -->\ntwo <!-- {samples} --> `<!-- code -->`\n";

#[test]
fn a_comment_is_left_out() {
    let Rendered { text, html, latex } = render(WITH_COMMENTS).unwrap();
    assert!(text.starts_with("T\n=\n") && text.ends_with("One two  <!-- code -->\n"), "{text}");
    assert!([html, latex].iter().all(|form| form.matches("!-").count() == 1));
}

#[test]
fn a_comment_does_not_shift_line_numbers() {
    let error = render(&format!("{WITH_COMMENTS}\n$\\frob$")).unwrap_err().to_string();
    assert!(error.starts_with("p/statement/kk.md:10: "), "{error}");
}

#[test]
fn codeforces_and_latex_delimiters_mark_formulas() {
    let Rendered { text, .. } =
        render("# T\n\nGiven $$$n$$$ and \\( a_i \\), pay $5 or $6. `\\(x\\)`").unwrap();
    assert!(text.ends_with("Given n and aᵢ, pay $5 or $6. \\(x\\)\n"), "{text}");
}

#[test]
fn stray_markup_is_an_error_with_its_line() {
    for (line, reason) in [
        ("$1 < n $", "no formula"),
        ("$1 < n < 10 $", "no formula"),
        ("$10^{9$", "no formula"),
        ("a \\le b", "\\le is LaTeX"),
        ("up to 10^{9}", "^{ is LaTeX"),
        ("10<sup>9</sup>", "<sup>"),
        ("<!-- never closed", "-->"),
        ("<!-- a <!-- b --> c -->", "-->"),
        ("$$a \\\\ b$$", "breaks no line"),
    ] {
        let error = render(&format!("# T\n\n{line}\n")).unwrap_err().to_string();
        assert!(error.starts_with("p/statement/kk.md:3: ") && error.contains(reason), "{error}");
    }
}

#[test]
fn escaped_markup_and_code_are_not_stray() {
    assert!(render("# T\n\nC:\\\\temp, \\$ and `$ \\le`").is_ok());
}

#[test]
fn signs_and_cyrillic_are_spelled_for_latex() {
    let Rendered { latex, .. } = render("# T\n\nπ, 10⁹, $1 ≤ n \\lt N_{макс}$, $x_π$").unwrap();
    for part in [
        r"\ensuremath{\pi}, 10\ensuremath{{}^{9}}",
        r"$1 \ensuremath{\le} n < N_{{\text{м}}{\text{а}}{\text{к}}{\text{с}}}$",
        r"$x_{\ensuremath{\pi}}$",
    ] {
        assert!(latex.contains(part), "{part} is not in {latex}");
    }
}

#[test]
fn a_nested_list_keeps_its_numbers_in_latex() {
    let Rendered { latex, .. } = render("# T\n\n1. a\n   1. b").unwrap();
    assert!(latex.contains("\\item[1.] a\\begin{itemize}\n\\item[1.] b"), "{latex}");
}

#[test]
fn lines_that_latex_cannot_typeset_are_reported() {
    let source = "# T\n\nFine ≤.\n\n☺\n\n$\\cancel{x}$\n\n```\n≤\n```\n\n- - - - - deep\n";
    let problem = problem_with(source).unwrap();
    let statement = Statement::new(&problem, Lang::Kk, true).unwrap();
    assert_eq!(
        statement.lines_unfit_for_tex,
        [5, 7, 10, 13].map(|line| format!("p/statement/kk.md:{line}"))
    );
}

#[test]
fn a_pictures_name_may_be_percent_encoded() {
    let Rendered { html, .. } = render("# T\n\n![](%D0%BA%D0%B0%D1%80%D1%82%D0%B0.png)").unwrap();
    assert!(html.contains("base64,TUFQ"), "{html}");
}

#[test]
fn an_indented_comment_is_left_out() {
    let Rendered { text, .. } = render("# T\n\nOne\n\n    <!-- secret -->\n").unwrap();
    assert!(text.ends_with("One\n"), "{text}");
}

#[test]
fn brackets_on_whole_lines_mark_a_formula() {
    let Rendered { latex, .. } =
        render("# T\n\n\\[ a+b \\]\n\n\\[\nc\n\\]\n\nIn \\[1, n\\].").unwrap();
    assert!(latex.contains("\\[a+b\\]\n\n\\[\nc\n\\]\n\nIn [1, n]."), "{latex}");
}

#[test]
fn a_title_loses_its_markup() {
    let Rendered { text, .. } = render("# 1. The *pair* $a_i$ of `x`").unwrap();
    assert!(text.starts_with("1. The pair aᵢ of x\n"), "{text}");
}
