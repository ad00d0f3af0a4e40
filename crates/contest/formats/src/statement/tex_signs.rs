//! Spells for LaTeX what a browser shows as it is: Unicode signs, Cyrillic in formulas, and
//! commands that only browsers' libraries know.

/// Signs that text fonts lack, each followed by its spelling in a formula.
const SIGNS: &str = r"≤\le ≥\ge ⩽\leqslant ⩾\geqslant ≠\ne ≈\approx ≡\equiv −- ±\pm ×\times ÷\div
    ·\cdot ⋅\cdot ∙\cdot ∞\infty √\surd ∑\sum ∏\prod ∈\in ∉\notin ⊂\subset ⊆\subseteq ∪\cup ∩\cap
    ∅\emptyset ∧\land ∨\lor ¬\lnot ⊕\oplus ∀\forall ∃\exists ∠\angle ⊥\perp ∥\parallel △\triangle
    →\to ←\gets ↑\uparrow ↓\downarrow ↔\leftrightarrow ⇒\Rightarrow ⇔\Leftrightarrow ⌊\lfloor
    ⌋\rfloor ⌈\lceil ⌉\rceil …\ldots ⋯\cdots ′{}' °{}^\circ ½\frac12 ¼\frac14 ¾\frac34
    ℕ\mathbb{N} ℤ\mathbb{Z} ℝ\mathbb{R} α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta
    θ\theta ι\iota κ\kappa λ\lambda μ\mu ν\nu ξ\xi π\pi ρ\rho σ\sigma τ\tau υ\upsilon φ\varphi χ\chi
    ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Φ\Phi Ψ\Psi Ω\Omega";

/// Raised and lowered characters, above the plain ones that they stand for.
pub const POWERS: [&str; 2] = ["⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", "0123456789+-n"];
pub const INDICES: [&str; 2] = ["₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ", "0123456789+-ijkmn"];

/// The letters and marks outside ASCII that both pdfLaTeX with T2A and Kattis's fonts have.
const PRINTABLE: &str = "ЁёӘәҒғҚқҢңӨөҰұҮүҺһІі«»„“”‘’–—№§©\u{a0}äöüÄÖÜéèêáàâíóôúñçÉß";

/// Commands that LaTeX lacks, and what it has in their place.
const SYNONYMS: [(&str, &str); 11] = [
    ("lt", "<"),
    ("gt", ">"),
    ("degree", r"{}^\circ "),
    ("N", r"\mathbb{N}"),
    ("Z", r"\mathbb{Z}"),
    ("R", r"\mathbb{R}"),
    ("tg", r"\operatorname{tg}"),
    ("ctg", r"\operatorname{ctg}"),
    ("arctg", r"\operatorname{arctg}"),
    ("argmin", r"\operatorname{argmin}"),
    ("argmax", r"\operatorname{argmax}"),
];

/// The other commands of the `math-core` crate that LaTeX does not define with `amsmath` and
/// `amssymb`. Each of the crate's commands was tested there with `\ifcsname`.
const NOT_IN_LATEX: &str = include_str!("not_in_latex.txt");
/// Environments that need more packages, or that cannot stand inside a formula.
const NOT_IN_FORMULA: [&str; 11] = [
    "align",
    "align*",
    "equation",
    "equation*",
    "gather",
    "gather*",
    "multline",
    "darray",
    "dcases",
    "rcases",
    "drcases",
];

/// A command that shows `sign` both in text and in a formula.
pub fn spelled(sign: char) -> Option<String> {
    let plain =
        |[small, usual]: [&str; 2]| usual.chars().nth(small.chars().position(|c| c == sign)?);
    let formula = match (plain(POWERS), plain(INDICES)) {
        (Some(power), _) => format!("{{}}^{{{power}}}"),
        (_, Some(index)) => format!("{{}}_{{{index}}}"),
        _ => SIGNS.split_whitespace().find_map(|entry| entry.strip_prefix(sign))?.into(),
    };
    Some(format!("\\ensuremath{{{formula}}}"))
}

/// Whether TeX prints it with no command.
pub fn is_printable(sign: char) -> bool {
    sign.is_ascii() || ('А'..='я').contains(&sign) || PRINTABLE.contains(sign)
}

/// Whether TeX can show each character of a text or of a formula.
pub fn can_spell(text: &str) -> bool {
    text.chars().all(|sign| is_printable(sign) || spelled(sign).is_some())
}

/// Whether LaTeX has each command and each environment of a formula.
pub fn has_commands(formula: &str) -> bool {
    let is_lacking = |name: &str| NOT_IN_LATEX.split_whitespace().any(|other| other == name);
    let mut commands =
        formula.split("\\\\").flat_map(|row| row.split('\\').skip(1)).map(command_name);
    !commands.any(is_lacking)
        && !NOT_IN_FORMULA.iter().any(|name| formula.contains(&format!("\\begin{{{name}}}")))
}

/// `text` is what follows a backslash.
fn command_name(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len())]
}

/// The formula as LaTeX needs it.
pub fn formula(tex: &str) -> String {
    let mut done = String::new();
    let mut rest = tex;
    while let Some(next) = rest.chars().next() {
        // Without braces, a power or an index takes one character.
        let is_script = done.ends_with(['^', '_']);
        let mut length = next.len_utf8();
        if rest.starts_with("\\\\") {
            length = 2;
            done += "\\\\";
        } else if next == '\\' {
            let name = command_name(&rest[1..]);
            length += name.len();
            let synonym = SYNONYMS.iter().find(|(other, _)| *other == name);
            done += synonym.map_or(&rest[..length], |(_, spelling)| spelling);
        } else if let Some(command) = spelled(next) {
            done += &if is_script { format!("{{{command}}}") } else { command };
        } else if !next.is_ascii() {
            // Each letter is a term of its own, as a Latin one is.
            done += &format!("{{\\text{{{next}}}}}");
        } else {
            done.push(next);
        }
        rest = &rest[length..];
    }
    done
}
