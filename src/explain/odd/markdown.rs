//! A Markdown document, in which users' text stays text.

use crate::error::printable;

#[derive(Default)]
pub(super) struct Markdown(pub String);

impl Markdown {
    fn block(&mut self, text: &str) {
        if !text.is_empty() {
            self.0.extend([if self.0.is_empty() { "" } else { "\n" }, text.trim_end(), "\n"]);
        }
    }

    pub fn heading(&mut self, level: usize, text: &str) {
        self.block(&format!("{} {}", "#".repeat(level), escaped(text)));
    }

    /// Nothing, if there is no text.
    pub fn paragraph(&mut self, text: &str) {
        self.block(&escaped(text));
    }

    /// What only the author knows.
    pub fn gap(&mut self, wanted: &str) {
        self.block(&format!("> **TODO:** {wanted}"));
    }

    /// Each item has its depth, from 0.
    pub fn list(&mut self, bullet: &str, items: impl IntoIterator<Item = (usize, String)>) {
        let mut numbers = [0; 2];
        let line = |(depth, text): (usize, String)| {
            numbers[depth] += 1;
            numbers[depth + 1..].fill(0);
            let bullet = bullet.replace('1', &numbers[depth].to_string());
            format!("{}{bullet} {}\n", "    ".repeat(depth), escaped(&text))
        };
        self.block(&String::from_iter(items.into_iter().map(line)));
    }

    /// Nothing, if there are no rows.
    pub fn table(&mut self, headings: [&str; 3], rows: impl IntoIterator<Item = [String; 3]>) {
        let row = |cells: [String; 3]| {
            format!("| {} |\n", cells.map(|it| escaped(&it).replace('|', "\\|")).join(" | "))
        };
        let rows = String::from_iter(rows.into_iter().map(row));
        if !rows.is_empty() {
            self.block(&format!("| {} |\n|---|---|---|\n{rows}", headings.join(" | ")));
        }
    }
}

/// What stands between two backticks is kept as code.
fn escaped(text: &str) -> String {
    let text = printable(text.trim());
    let has_code = text.matches('`').count().is_multiple_of(2) && !text.contains("``");
    let digits = text.len() - text.trim_start_matches(|it: char| it.is_ascii_digit()).len();
    let (mut safe, mut is_code) = (String::new(), false);
    for (at, symbol) in text.char_indices() {
        let is_marker = text[at + symbol.len_utf8()..].starts_with(' ');
        let is_special = match symbol {
            '`' if has_code => {
                is_code = !is_code;
                false
            }
            '-' | '+' | '=' => at == 0,
            '.' | ')' => at == digits && is_marker,
            _ => "\\`*_[]<>&#~$".contains(symbol),
        };
        safe.extend((is_special && !is_code).then_some('\\').into_iter().chain([symbol]));
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::escaped;

    #[test]
    fn only_code_keeps_its_signs() {
        assert_eq!(escaped("<b>*a*</b> `a * b < c`"), r"\<b\>\*a\*\</b\> `a * b < c`");
        assert_eq!(escaped("1. `[x](y)\n"), r"1\. \`\[x\](y)");
    }
}
