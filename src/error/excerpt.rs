//! The line of input that an error points at.

use std::{fmt, ops::Range};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::printable;

/// Characters of a long line that are shown on each side of the start of a fault.
const CONTEXT: usize = 32;

/// Part of a line of input, with the bytes to put carets under.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Excerpt {
    pub line_number: usize,
    /// The characters of the whole line that are at fault.
    pub columns: Range<usize>,
    /// The name of the file, if the line is of one.
    pub file: Option<String>,
    pub is_garbled: bool,
    text: String,
    marked: Range<usize>,
}

impl Excerpt {
    /// `part` must begin at a character of `whole`.
    pub fn of(whole: &str, part: Range<usize>, lines_above: usize) -> Self {
        let (before, rest) = whole.split_at(part.start);
        let line_number = lines_above + before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        let lead = before.rsplit('\n').next().unwrap_or("");
        let at_fault = rest.char_indices().take_while(|it| it.0 < part.len() && it.1 != '\n');
        let column = lead.chars().count();
        let columns = column..column + at_fault.count();
        let lead = match lead.char_indices().nth_back(CONTEXT - 1) {
            Some((start @ 1.., _)) => format!("...{}", printable(&lead[start..])),
            _ => printable(lead),
        };
        let shown: String = rest.chars().take_while(|&c| c != '\n').take(CONTEXT).collect();
        let is_cut = !matches!(rest.as_bytes().get(shown.len()), None | Some(b'\n'));
        let marked = printable(&shown[..part.len().min(shown.len())]);
        let marked = lead.len()..lead.len() + marked.len();
        let text = format!("{lead}{}{}", printable(&shown), if is_cut { "..." } else { "" });
        let is_garbled = text.contains(char::REPLACEMENT_CHARACTER)
            || shown.contains(|c: char| c.is_control() && !matches!(c, '\t' | '\x1b'));
        Self { line_number, columns, file: None, is_garbled, text, marked }
    }
}

impl fmt::Display for Excerpt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let snippet = Snippet::source(&self.text)
            .line_start(self.line_number)
            .annotation(AnnotationKind::Primary.span(self.marked.clone()));
        f.write_str(&Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)]))
    }
}
