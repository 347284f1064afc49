//! An import reads what is clear, says what it guessed, and names the cause of the rest.

use std::io::{Cursor, Write};

use rust_xlsxwriter::{Format, Workbook};

use crate::sheets::{ELVES, elves};
use crate::sheets_files::{cell, import, ods};

/// Rows with `|` between their cells, and merges as top, left, bottom and right.
fn xlsx(name: &str, rows: &[&str], merges: &[(u32, u16, u32, u16)]) -> Vec<u8> {
    let mut book = Workbook::new();
    let sheet = book.add_worksheet().set_name(name).unwrap();
    for &(top, left, bottom, right) in merges {
        sheet.merge_range(top, left, bottom, right, "", &Format::new()).unwrap();
    }
    for (row, cells) in (0..).zip(rows) {
        sheet.write_row(row, 0, cells.split('|')).unwrap();
    }
    book.save_to_buffer().unwrap()
}

#[test]
fn a_cell_merged_down_gives_its_value_to_each_row() {
    let rows = ["faction|id|shoot", "elves|archer|2", "|épée|hidden"];
    let run = import("a.xlsx", xlsx("Sheet1", &rows, &[(1, 0, 900, 0), (1, 2, 2, 2)])).exits(0);
    assert_eq!(run.stderr, "");
    run.prints("archer.icons.shoot 1 → 2").prints("épée.icons.shoot 0 → 2");

    let merged = cell("3").replacen(' ', " table:number-rows-spanned=\"2\" ", 1);
    let rows = format!(
        "<table:table-row table:number-rows-repeated=\"3\"><table:table-cell/></table:table-row>\
         <table:table-row>{}{merged}</table:table-row>\
         <table:table-row>{}<table:covered-table-cell/></table:table-row>",
        cell("archer"),
        cell("épée")
    );
    import("elves.ods", ods(&rows))
        .exits(0)
        .prints("archer.count 6 → 3")
        .prints("épée.count 1 → 3");
}

#[test]
fn a_cell_merged_across_is_a_heading_or_is_refused() {
    let rows = ["My elves", "id|assault|shoot", "Infantry", "archer|2|1"];
    let run = import("a.xlsx", xlsx("elves", &rows, &[(0, 0, 0, 2), (2, 0, 2, 2)])).exits(0);
    run.complains("row 3: ignored, as a heading").prints("Made 1 change");
    let run = import("a.xlsx", xlsx("elves", &["id|assault|shoot", "archer|2"], &[(1, 1, 1, 2)]));
    run.exits(2).complains("row 2, column C (shoot), merged as B2:C2: one value cannot fill");
    let rows = ["id|tags", "archer|a", "|b"];
    import("a.xlsx", xlsx("elves", &rows, &[(1, 0, 2, 0)])).exits(2).complains("merged as A2:A3");
}

#[test]
fn a_header_may_be_two_rows_high() {
    let rows = ["id|defence|Icons", "||assault|shoot", "archer|1|2|1"];
    let book = xlsx("elves", &rows, &[(0, 0, 1, 0), (0, 1, 1, 1), (0, 2, 0, 3)]);
    import("a.xlsx", book).exits(0).prints("icons.assault 0 → 2").prints("Made 1 change");
}

#[test]
fn what_is_left_out_or_guessed_is_noted() {
    for (csv, note) in [
        ("id,defence,shoot,name,abilities\narcher,2", "row 2: fewer cells than the header"),
        ("id,defence,\narcher,2,5", "column C: ignored, with no header"),
        ("id,defence\narcher,2\nTotal,2", "row 3: ignored, as totals"),
        ("épée,9\nid,defence\narcher,2", "row 1: ignored, above the header"),
        ("id,count,line\népée,1,1\nid,line,defence\narcher,2,2", "row 3: read as the header"),
        (
            "id,defence,cost\narcher,2,\"5\népée,9,6\"",
            "row 2: a cell in quotes has lines that look",
        ),
    ] {
        let folder = elves();
        folder.write("elves.csv", csv).run(&["import", "elves.csv"]).exits(0).complains(note);
        assert_eq!(folder.read("factions/elves.toml"), ELVES.replace("se = 1", "se = 2"), "{csv}");
    }
}

#[test]
fn a_guessed_encoding_is_named_whether_or_not_the_import_works() {
    let run = import("elves.csv", b"id,name\rarcher,\x83claireur fran\x8dais\r").exits(0);
    run.prints("Éclaireur français").complains("read as Mac Roman: line 2 has `Éclaireur`");
    import("elves.csv", b"id,count\n\xe9p\xe9e,x").exits(2).complains("read as Windows-1252");
    let run = import("elves.csv", b"id,name\n\xc3\xa9p\xc3\xa9e,Caf\xe9").exits(0);
    run.prints("épée.name \"épée\" → \"Café\"").complains("mixes UTF-8");
}

#[test]
fn check_warns_of_a_file_whose_letters_are_in_doubt() {
    for path in ["kharnage.toml", "factions/elves.toml", "scripts/_a.rhai", "scenarios/a.scenario"]
    {
        let mark: &[u8] = if path.ends_with("rhai") { b"//" } else { b"#" };
        let check = |text| elves().write(path, [mark, text].concat()).run(&["check"]);
        let mixed = check(b" \xc3\xa9 caf\xe9");
        assert!((mixed.stdout + &mixed.stderr).contains(&format!("{path} mixes UTF-8")));
        let plain = check(b" caf\xe9");
        assert!(!(plain.stdout + &plain.stderr).contains("UTF-8"));
    }
}

#[test]
fn what_is_not_clear_is_refused_with_its_cause() {
    for (csv, cause) in [
        (
            "id,text\narcher,\"Hold\népée,He said \"run\"",
            "row 2 opens a quote (\") that is not closed",
        ),
        (
            "id,text\narcher,\"a\nb\"\n\népée,\"a \"b\" c\"",
            "row 4 has a quote (\") that ends inside",
        ),
        ("\"id,text\narcher,a", "row 1 opens a quote"),
        ("id,tags,art;\narcher,a; b,\népée,,;", "the wrong separator"),
        ("\"id,tags\";\n\"archer,a\";\" b\"", "the wrong separator"),
        ("id;text;art,\narcher;a, b;\n", "the wrong separator"),
        ("\"id,count\"\n\"archer,1\"", "the whole header in one cell"),
        ("Name;ATK;Defnce\na;1;2", "not understood: `ATK` and `Defnce` (did you mean `defence`?)"),
        ("Elves\nTitle,count\na,1", "row 2, has no `id` or `name` column; not understood: `Title`"),
        ("\n", "elves.csv is empty"),
    ] {
        import("elves.csv", csv).exits(2).complains(cause);
    }
}

#[test]
fn a_password_is_named() {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file("META-INF/manifest.xml", zip::write::SimpleFileOptions::default()).unwrap();
    archive.write_all(b"<manifest:encryption-data/>").unwrap();
    import("a.ods", archive.finish().unwrap().into_inner()).exits(2).complains("it has a password");
    let locked = include_bytes!("../sheets/password.xlsx");
    import("a.xlsx", locked).exits(2).complains("it has a password");
    let old = import("a.xls", b"\xd0\xcf\x11\xe0").exits(2).complains("an old .xls");
    assert!(!old.stderr.contains("password"));
}

#[test]
fn text_in_a_cell_is_never_a_header() {
    for (csv, text) in [
        ("id,text\narcher,\"a\nid;name;count;line\nb\"", r#""a\nid;name;count;line\nb""#),
        ("id,text\narcher,a|id|name|count", r#""a|id|name|count""#),
        ("\"See\nid;name;count\"\nid,text\narcher,a", r#""a""#),
        ("id,name,count,text\narcher,Name,6,Magic\n", r#""Magic""#),
        ("id\ttext\narcher\t\"Run,\" he said", r#""\"Run,\" he said""#),
    ] {
        import("elves.csv", csv).exits(0).prints(&format!("archer.text \"\" → {text}"));
    }
    let csv = "id,name,count,text,art\nflag,Name,1,Magic,Art";
    import("elves.csv", csv).exits(2).complains("`flag` is new to `elves`");
}

#[test]
fn a_name_that_a_program_has_added_to_finds_its_faction() {
    for name in ["My cards - elves", "elves (1)", "Copy of Wood Elves", "elves-Table 1"] {
        let csv = import(&format!("{name}.csv"), "id,line,defence\narcher,2,2");
        let book = import("a.xlsx", xlsx(name, &["id|line|defence", "archer|2|2"], &[]));
        for run in [csv, book] {
            run.exits(0).prints("elves.archer.defence 1 → 2").complains("as the faction `elves`");
        }
    }
    let new = "id,line,defence\nimp,1,1";
    import("imps - Sheet1 (2).csv", new).exits(0).prints("imps.imp added");
    import("dark elves.csv", new).exits(0).prints("dark_elves.imp added");
    import("elves - red.csv", new).exits(2).complains("names the factions `elves` and `red`");
}

#[test]
fn any_text_comes_back_from_an_export() {
    const PIECES: [&str; 18] = [
        "'", "\"", "=", "-", "+1", "@", ",", ";", "|", "a\tb", "a\nb", "a b", "id", "#N/A", "007",
        "é", "_x0041_", "\\",
    ];
    let pairs = PIECES.iter().flat_map(|a| PIECES.map(|b| format!("{a}{b}")));
    let texts = pairs.flat_map(|pair| [format!("'{pair}"), pair]).chain(PIECES.map(String::from));
    let mut faction = String::new();
    for (n, text) in texts.enumerate() {
        let text = serde_json::Value::from(text);
        faction += &format!(
            "units.u{n} = {{ count = 0, line = 1, defence = 1, name = {text}, text = {text} }}\n"
        );
    }
    for file in ["out.csv", "out.tsv", "out.xlsx"] {
        let folder = elves();
        folder.write("factions/odd.toml", &faction);
        for name in ["before.csv", file] {
            folder.run(&["export", "odd", "-o", name]).exits(0);
        }
        folder.run(&["import", file]).exits(0).prints("Nothing to change");
        folder.write("factions/odd.toml", "").run(&["import", file]).exits(0);
        folder.run(&["export", "odd", "-o", "after.csv"]).exits(0);
        let (before, after) = (folder.read("before.csv"), folder.read("after.csv"));
        assert_eq!(before.lines().zip(after.lines()).find(|(a, b)| a != b), None, "{file}");
        assert_eq!(before.len(), after.len());
    }
}

#[test]
fn an_export_with_no_accent_has_a_byte_order_mark_too() {
    let folder = elves();
    for file in ["red.csv", "red.tsv"] {
        folder.run(&["export", "red", "-o", file]).exits(0);
        assert!(folder.read(file).strip_prefix('\u{feff}').is_some_and(str::is_ascii));
    }
}
