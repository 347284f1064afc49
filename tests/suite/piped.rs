//! Commands that are piped in.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::support::{BINARY, Folder};

#[test]
fn each_line_is_answered_as_it_arrives() {
    let folder = Folder::project();
    let mut command = Command::new(BINARY);
    command.current_dir(folder.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    let (mut input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut output = BufReader::new(output).lines().map(Result::unwrap);

    writeln!(input, "new red blue --empty\nset p2.army wall\n\neval p2.army[0].defence").unwrap();
    assert!(output.any(|line| line == "  3"));
    let blue = folder.read("factions/blue.toml");
    folder.write("factions/blue.toml", blue.replacen("defence = 3", "defence = 7", 1));
    writeln!(input, "reload\neval p2.army[0].defence").unwrap();
    assert!(output.any(|line| line == "  7"));

    writeln!(input, "expect false").unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!(ended.status.code(), Some(1));
    assert!(String::from_utf8(ended.stderr).unwrap().contains("<stdin>:7: expect false"));
}

#[test]
fn utf_16_and_a_last_line_with_no_break_are_read() {
    let bytes = "\u{feff}new red blue\r\neval 6 * 7".encode_utf16().flat_map(u16::to_le_bytes);
    let mut command = assert_cmd::Command::new(BINARY);
    command.current_dir(crate::support::conformance()).write_stdin(bytes.collect::<Vec<u8>>());
    assert!(String::from_utf8(command.output().unwrap().stdout).unwrap().ends_with("  42\n"));
}
