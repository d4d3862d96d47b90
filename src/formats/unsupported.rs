//! Kinds of file that are not read, but are known well enough to be named.

use super::Source;
use crate::error::Result;

const VIA_GOLLY: &str = "open it in Golly and save it as RLE";

/// How a file begins, what it then is, and what to do.
const SIGNATURES: [(&str, &str, &str); 4] = [
    ("PK\x03\x04", "a zip archive or a workbook", "unpack it, or save the sheet as CSV"),
    ("{\\rtf", "rich text (RTF)", "save it as plain text"),
    ("[M2]", "a macrocell file (`[M2]`)", VIA_GOLLY),
    ("#MCell", "an MCell file", VIA_GOLLY),
];

pub(super) fn refuse(source: &Source) -> Result<()> {
    let text = source.head().trim();
    let (kind, help) = match SIGNATURES.iter().find(|(start, ..)| text.starts_with(start)) {
        Some(&(_, kind, help)) => (kind, help),
        None if is_apgcode(text) => {
            ("an apgcode", "give the pattern as RLE, which Catagolue shows")
        }
        None => return Ok(()),
    };
    Err(source.error(format!("this is {kind}, which is not supported")).help(help))
}

/// Such as `xs4_33`, which is a block.
fn is_apgcode(text: &str) -> bool {
    let Some((prefix, cells)) = text.split_once('_') else { return false };
    let number = ["xs", "xp", "xq"].iter().find_map(|class| prefix.strip_prefix(class));
    number.is_some_and(|number| number.parse::<u32>().is_ok()) && !cells.contains('\n')
}
