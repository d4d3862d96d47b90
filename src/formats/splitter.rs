//! A line of CSV to its cells. Going a line at a time keeps a stray quote in a title or a comment
//! from swallowing the rows below it.

use std::io::{Cursor, SeekFrom};

use super::fields::{bare, words};

/// No row of cells or agents is nearly so long, and splitting takes eight bytes for each cell.
pub(super) const MAX_LINE_BYTES: usize = 2 << 20;

/// A comma may be a decimal mark beside semicolons, so those are looked for first.
pub(super) fn separator_of(line: &str) -> u8 {
    b";,|\t".iter().copied().find(|&mark| line.contains(char::from(mark))).unwrap_or(b' ')
}

/// Keeps its reader from line to line, since making one takes as long as splitting many.
#[derive(Default)]
pub(super) struct Splitter<'a> {
    reader: Option<(u8, csv::Reader<Cursor<&'a str>>)>,
    record: csv::StringRecord,
}

impl<'a> Splitter<'a> {
    /// Empty cells are included, except that several spaces are one separator.
    pub fn split(&mut self, line: &'a str, separator: u8) -> impl Iterator<Item = &str> {
        self.reader.take_if(|(known, _)| *known != separator);
        let (_, reader) = self.reader.get_or_insert_with(|| {
            let mut builder = csv::ReaderBuilder::new();
            builder.has_headers(false).flexible(true).delimiter(separator);
            (separator, builder.from_reader(Cursor::new("")))
        });
        *reader.get_mut() = Cursor::new(line);
        let rewound = reader.seek_raw(SeekFrom::Start(0), csv::Position::new());
        rewound.and_then(|()| reader.read_record(&mut self.record)).expect("text always splits");
        self.record.iter().filter(move |cell| separator != b' ' || !cell.is_empty())
    }

    /// The cells of a row of a world or of agents, without what is wrapped around them.
    pub fn cells(&mut self, line: &'a str, separator: u8) -> impl Iterator<Item = &str> {
        let line = &line[..line.floor_char_boundary(MAX_LINE_BYTES)];
        // A row that was pasted into one cell of a sheet is saved in quotes.
        let pasted = line.strip_prefix('"').filter(|it| !it.trim_end_matches('"').contains('"'));
        // A table drawn with bars has one before its first cell too.
        self.split(pasted.or(line.strip_prefix('|')).unwrap_or(line), separator).map(bare)
    }
}

/// A cell's text as a slice of its line, so that an error can point at it.
pub(super) fn in_line<'a>(line: &'a str, cell: &str) -> &'a str {
    words(line).find(|&word| word == cell).or_else(|| line.matches(cell).next()).unwrap_or(line)
}
