//! Compressed and re-encoded inputs, and compressed outputs.

use std::io::{Cursor, Read, Write};

use zip::CompressionMethod::{Deflated, Stored};
use zip::write::SimpleFileOptions;

use crate::support::*;

pub fn gzip(text: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    encoder.write_all(text.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub fn zstd(text: &str) -> Vec<u8> {
    zstd::encode_all(text.as_bytes(), 1).unwrap()
}

pub fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    zip_with(SimpleFileOptions::default().compression_method(Stored), files)
}

fn zip_with(options: SimpleFileOptions, files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut writer = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        writer.start_file(*name, options).unwrap();
        writer.write_all(contents).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn wrappings_are_known_by_their_bytes() {
    let text = data("easy");
    let (start, rest) = text.split_at(1234);
    let deflated = SimpleFileOptions::default().compression_method(Deflated);
    let inputs = [
        ("gzip", [gzip(start), gzip(rest)].concat()),
        ("zstd", [zstd(start), zstd(rest)].concat()),
        (
            "zip",
            zip(&[
                ("README.md", b"hello"),
                ("set/a.txt", text.as_bytes()),
                ("__MACOSX/._a.txt", b"\0"),
            ]),
        ),
        ("zip", zip_with(deflated, &[("a.txt", text.as_bytes())])),
        ("zip", zip_with(deflated.large_file(true), &[("zip64.txt", text.as_bytes())])),
        ("zip, gzip", zip(&[("a.gz", &gzip(&text))])),
        ("UTF-16", utf16(&text, u16::to_le_bytes)),
        ("gzip, UTF-16", gzip(utf16(&text, u16::to_be_bytes))),
    ];
    let sandbox = Sandbox::new();
    for (name, bytes) in inputs {
        for arguments in ["solve in.txt", "solve"] {
            let ran = sandbox.write("in.txt", &bytes).pipe(arguments, &bytes);
            assert!(
                ran.stderr.contains(&format!(": {name}, 81-character lines")),
                "{}",
                ran.stderr
            );
            assert!(ran.exits(0) == data("easy.answers"), "{name}");
        }
    }
}

#[test]
fn a_zip_must_hold_one_sound_data_file() {
    let (sandbox, text) = (Sandbox::new(), data("easy").into_bytes());
    sandbox.pipe("solve", zip(&[("a.txt", &text), ("b.txt", &text)])).refuses("2 data files");
    sandbox.pipe("solve", zip(&[("xl/workbook.xml", b"")])).refuses("xlsx");
    let mut flipped = zip(&[("a.txt", &text)]);
    flipped[5000] ^= 1;
    sandbox.pipe("solve", flipped).refuses("damaged zip data");
}

#[test]
fn outputs_are_compressed_by_name() {
    let sandbox = Sandbox::new();
    let written = |name: &str| {
        sandbox.pipe(&format!("solve -o {name}"), data("easy")).exits(0);
        std::fs::File::open(sandbox.path(name)).unwrap()
    };
    let mut text = String::new();
    flate2::read::GzDecoder::new(written("out.gz")).read_to_string(&mut text).unwrap();
    zstd::Decoder::new(written("out.zst")).unwrap().read_to_string(&mut text).unwrap();
    assert!(text == data("easy.answers").repeat(2));
}

#[test]
fn encoded_outputs_are_the_same_for_any_thread_count() {
    // Several blocks, jobs and row groups.
    let (sandbox, rounds) = (Sandbox::new(), 60);
    sandbox.write("in.txt", data("easy").repeat(rounds));
    for (name, format) in [("out.gz", "csv"), ("out.zst", "csv"), ("out.parquet", "parquet")] {
        let [one, several] = [1, 5].map(|threads| {
            sandbox.run(&format!("solve in.txt -f {format} -o {name} -j {threads}")).exits(0);
            std::fs::read(sandbox.path(name)).unwrap()
        });
        assert!(one == several, "{name}");
        let answers = sandbox.run(&format!("solve {name}")).exits(0);
        assert!(answers == data("easy.answers").repeat(rounds), "{name}");
    }
}

#[test]
fn parquet_cannot_be_written_line_by_line() {
    Sandbox::new().run("solve -f parquet --line-buffered").refuses("cannot write parquet");
}
