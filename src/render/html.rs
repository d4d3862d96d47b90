//! What the reports share. All text that goes in here comes out escaped.

use std::fmt::Write;

use crate::{
    error::printable,
    explain::{Explanation, Mark},
};

const STYLE: &str = include_str!("report.css");

/// `body` is HTML.
pub(super) fn page(title: &str, body: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n{body}</body>\n</html>\n",
        escaped(title)
    )
}

pub(super) fn escaped(text: &str) -> String {
    let text = printable(text).replace('&', "&amp;").replace('"', "&quot;");
    text.replace('<', "&lt;").replace('>', "&gt;")
}

/// What stands between two backticks is set as code.
pub(super) fn prose(text: &str) -> String {
    let is_paired = text.matches('`').count().is_multiple_of(2);
    let part = |(number, part): (usize, &str)| match number % 2 {
        0 => escaped(part),
        _ => format!("<code>{}</code>", escaped(part)),
    };
    if is_paired { text.split('`').enumerate().map(part).collect() } else { escaped(text) }
}

/// Both parts are HTML.
pub(super) fn section(heading: &str, body: &str) -> String {
    format!("<section>\n<h2>{heading}</h2>\n{body}</section>\n")
}

pub(super) fn list(items: impl Iterator<Item = String>) -> Option<String> {
    let items: String = items.map(|item| format!("<li>{}</li>\n", escaped(&item))).collect();
    (!items.is_empty()).then(|| format!("<ul>\n{items}</ul>\n"))
}

/// Nothing, if there is no text.
pub(super) fn paragraph(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("<p>{}</p>\n", prose(text)) }
}

/// Nothing, if there are no rows.
pub(super) fn table(headings: &[String], rows: &[Vec<String>]) -> String {
    let row = |tag: &str, cells: &[String]| {
        let cells = cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escaped(cell)));
        format!("<tr>{}</tr>\n", String::from_iter(cells))
    };
    match String::from_iter(rows.iter().map(|cells| row("td", cells))) {
        none if none.is_empty() => none,
        rows => format!("<table>\n{}{rows}</table>\n", row("th", headings)),
    }
}

pub(super) fn rules(explanation: &Explanation) -> String {
    let mut html =
        format!("<p>{}</p>\n<div class=\"rules\">\n", escaped(&explanation.preface.join(" ")));
    for part in &explanation.sections {
        _ = write!(html, "<p><b>{}.</b>", escaped(&part.heading));
        for sentence in &part.sentences {
            let text = prose(&sentence.text);
            _ = match sentence.mark() {
                None => write!(html, " {text}"),
                Some(mark) => {
                    let class = if mark == Mark::Changed { "changed" } else { "other" };
                    write!(html, " <mark class=\"{class}\">{}&nbsp;{text}</mark>", mark.sign())
                }
            };
            for (mark, other) in &sentence.marks {
                _ = write!(html, " <small>({} {})</small>", mark.lead(), prose(other));
            }
        }
        html += "</p>\n";
    }
    html + "</div>\n"
}
