//! Every kind of file gives the same run however it was saved.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

use crate::support::{Folder, world};

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn savings(text: &str) -> Vec<Vec<u8>> {
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    vec![
        windows.clone().into(),
        text.replace('\n', "\r").into(),
        text.replace('\n', "\r\r\n").into(),
        text.trim_end().into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        text.chars().map(|latin_1| latin_1 as u8).collect(),
        gzip(text.as_bytes()),
    ]
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for (option, text) in [
        ("--world", "# André's glider\n0,1,0\n0,0,1\n1,1,1\n"),
        ("--world", "#O André\nx = 3, y = 3\nbo$2bo$3o!\n"),
        ("--rules", "# André\n2,3\n3,6\n2\n"),
        ("--agents", "# André\n1,2,0\n3,4,1\n"),
        ("", "# André\nsize = \"9x9\"\n[sheep]\ncount = 5\n"),
    ] {
        let run = |bytes: &[u8]| {
            Folder::new()
                .with("in", bytes)
                .run(&format!("run {option} in --seed 1 --ticks 1 --show"))
        };
        let clean = run(text.as_bytes());
        for bytes in savings(text) {
            assert_eq!(run(&bytes).is_quiet().ok(), clean.ok(), "{bytes:?}");
        }
    }
}

#[test]
fn what_is_not_text_is_named() {
    world(b"PK\x03\x04\x14\x00", "").refused("save the sheet as CSV");
    world(b"\x7fELF\x02\x01\x00\x00", "").refused("binary");
    world(&gzip(b"010\n001\n111\n")[..15], "").refused("gzip data is damaged").says("another copy");
    world(b"\xb7\x95\xb7\n\xb7\xb7\x95\n", "").refused("not saved as UTF-8");
    world("", "").refused("empty");
}
