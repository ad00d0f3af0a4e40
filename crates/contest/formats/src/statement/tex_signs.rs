//! Translates to LaTeX what only a browser can show directly: Unicode signs such as `≤`, Cyrillic
//! in formulas, and commands that LaTeX lacks.
//!
//! To *spell* a character is to write it as a LaTeX command.

use crate::settings::is_listed;

/// The signs that LaTeX's text fonts lack. Each entry is one sign, directly followed by its
/// spelling in math mode. White space separates the entries.
const SIGNS: &str = r"≤\le ≥\ge ⩽\leqslant ⩾\geqslant ≠\ne ≈\approx ≡\equiv −- ±\pm ×\times ÷\div
    ·\cdot ⋅\cdot ∙\cdot ∞\infty √\surd ∑\sum ∏\prod ∈\in ∉\notin ⊂\subset ⊆\subseteq ∪\cup ∩\cap
    ∅\emptyset ∧\land ∨\lor ¬\lnot ⊕\oplus ∀\forall ∃\exists ∠\angle ⊥\perp ∥\parallel △\triangle
    →\to ←\gets ↑\uparrow ↓\downarrow ↔\leftrightarrow ⇒\Rightarrow ⇔\Leftrightarrow ⌊\lfloor
    ⌋\rfloor ⌈\lceil ⌉\rceil …\ldots ⋯\cdots ′{}' °{}^\circ ½\frac12 ¼\frac14 ¾\frac34
    ℕ\mathbb{N} ℤ\mathbb{Z} ℝ\mathbb{R} α\alpha β\beta γ\gamma δ\delta ε\varepsilon ζ\zeta η\eta
    θ\theta ι\iota κ\kappa λ\lambda μ\mu ν\nu ξ\xi π\pi ρ\rho σ\sigma τ\tau υ\upsilon φ\varphi χ\chi
    ψ\psi ω\omega Γ\Gamma Δ\Delta Θ\Theta Λ\Lambda Ξ\Xi Π\Pi Σ\Sigma Φ\Phi Ψ\Psi Ω\Omega";

/// Unicode's superscript or subscript characters. The nth character of `script` is the raised or
/// lowered form of the nth character of `plain`.
pub struct ScriptAlphabet {
    script: &'static str,
    plain: &'static str,
}

pub const SUPERSCRIPTS: ScriptAlphabet =
    ScriptAlphabet { script: "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻ⁿ", plain: "0123456789+-n" };
pub const SUBSCRIPTS: ScriptAlphabet = ScriptAlphabet {
    script: "₀₁₂₃₄₅₆₇₈₉₊₋ᵢⱼₖₘₙ",
    plain: "0123456789+-ijkmn",
};

impl ScriptAlphabet {
    fn to_plain(&self, script: char) -> Option<char> {
        self.plain.chars().nth(self.script.chars().position(|c| c == script)?)
    }

    fn to_script(&self, plain: char) -> Option<char> {
        self.script.chars().nth(self.plain.chars().position(|c| c == plain)?)
    }

    /// Converts `text` to superscript or subscript. Returns `None` if Unicode lacks that form of
    /// any of its characters.
    pub fn convert(&self, text: &str) -> Option<String> {
        text.chars().map(|c| self.to_script(c)).collect()
    }
}

/// The characters, besides ASCII and А to я, that both pdfLaTeX (with the Cyrillic encoding T2A)
/// and Kattis's fonts can print.
const PRINTABLE: &str = "ЁёӘәҒғҚқҢңӨөҰұҮүҺһІі«»„“”‘’–—№§©\u{a0}äöüÄÖÜéèêáàâíóôúñçÉß";

/// Commands that LaTeX lacks, each with its replacement.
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

/// Commands that our MathML converter, `math-core`, accepts, but that LaTeX with `amsmath` and
/// `amssymb` lacks and [`SYNONYMS`] does not replace. The list comes from testing each command of
/// `math-core` in LaTeX with `\ifcsname`.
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

/// Returns a command that shows `sign` both in text and in a formula, or `None` if we know no
/// spelling for it.
pub fn spelled(sign: char) -> Option<String> {
    let formula = match (SUPERSCRIPTS.to_plain(sign), SUBSCRIPTS.to_plain(sign)) {
        (Some(power), _) => format!("{{}}^{{{power}}}"),
        (_, Some(index)) => format!("{{}}_{{{index}}}"),
        _ => SIGNS.split_whitespace().find_map(|entry| entry.strip_prefix(sign))?.into(),
    };
    Some(format!("\\ensuremath{{{formula}}}"))
}

/// Whether TeX prints `sign` with no command.
pub fn is_printable(sign: char) -> bool {
    sign.is_ascii() || ('А'..='я').contains(&sign) || PRINTABLE.contains(sign)
}

/// Whether TeX can show each character of a text or of a formula.
pub fn can_spell(text: &str) -> bool {
    text.chars().all(|sign| is_printable(sign) || spelled(sign).is_some())
}

/// Whether LaTeX has each command and each environment of a formula.
pub fn has_all_commands(formula: &str) -> bool {
    // Split at the row break `\\` first, so that it is not taken for the start of a command.
    let mut commands =
        formula.split("\\\\").flat_map(|row| row.split('\\').skip(1)).map(command_name);
    !commands.any(|name| is_listed(name, NOT_IN_LATEX))
        && !NOT_IN_FORMULA.iter().any(|name| formula.contains(&format!("\\begin{{{name}}}")))
}

/// Returns the command name at the start of `text`, which is the text after a backslash.
fn command_name(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(text.len())]
}

/// Rewrites a formula with only the commands and the characters that LaTeX has.
pub fn formula(tex: &str) -> String {
    let mut latex = String::new();
    let mut rest = tex;
    while let Some(next) = rest.chars().next() {
        let mut bytes_read = next.len_utf8();
        if rest.starts_with("\\\\") {
            bytes_read = 2;
            latex += "\\\\";
        } else if next == '\\' {
            let name = command_name(&rest[1..]);
            bytes_read += name.len();
            let synonym = SYNONYMS.iter().find(|(lacking, _)| *lacking == name);
            latex += synonym.map_or(&rest[..bytes_read], |(_, spelling)| spelling);
        } else if let Some(command) = spelled(next) {
            // Without braces, a power or an index would take only the command's first token.
            if latex.ends_with(['^', '_']) {
                latex += &format!("{{{command}}}");
            } else {
                latex += &command;
            }
        } else if !next.is_ascii() {
            // Math mode has no Cyrillic, so use `\text`. The outer braces make the letter a single
            // token, like a Latin letter, so it can follow `_` or `^`.
            latex += &format!("{{\\text{{{next}}}}}");
        } else {
            latex.push(next);
        }
        rest = &rest[bytes_read..];
    }
    latex
}
