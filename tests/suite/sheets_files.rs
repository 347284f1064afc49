//! Spreadsheets as people save them, and as nobody should.

use rust_xlsxwriter::{Formula, Workbook};

use crate::sheets::{ELVES, elves};
use crate::support::Run;

pub fn import(name: &str, bytes: impl AsRef<[u8]>) -> Run {
    elves().write(name, bytes).run(&["import", name])
}

#[test]
fn a_table_means_the_same_however_it_was_saved() {
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let saved: [(&str, Vec<u8>); 9] = [
        ("elves.csv", "id,defence\népée,5\n".into()),
        ("ELVES.CSV", "\u{feff}DEFENSE;Id\r\n5,0;Épée\r\n;\r\n".into()),
        (
            "Wood Elves.csv",
            b"Nom;D\xe9fense;Ligne;Assaut;Tir;Drapeaux\r\n\xe9p\xe9e;5;1;;-;0\r\n".into(),
        ),
        ("elves.tsv", utf16("\u{feff}id\tdefence\r\népée\t5.0\r\n")),
        (
            "elves.csv",
            "My elves, second draft\n\n;id;defence\n\n;e\u{301}pe\u{301}e;\u{a0}5".into(),
        ),
        ("elves.csv", "sep=;\nid;defence;\n\"épée\";\"5\";\n".into()),
        ("elves.csv", "id, defence, notes\népée, 5, \"strong, now\"\n".into()),
        (
            "elves.csv",
            "id,defence\narcher,1\nid,defence\népée,5\n\nid,initiative,count\nmuster,0,1".into(),
        ),
        ("other.csv", "faction,id,defence\nWood Elves,épée,5\n".into()),
    ];
    for (name, bytes) in saved {
        let folder = elves();
        folder.write(name, &bytes).run(&["import", name]).exits(0);
        let found = folder.read("factions/elves.toml");
        assert_eq!(found, ELVES.replace("= 4", "= 5"), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn an_ambiguous_table_is_refused_with_the_cause() {
    for (csv, cause) in [
        ("id,defence\narcher,\"1,000\"", "row 2, column B (defence): `1,000` is ambiguous"),
        ("id,defence,Défense\narcher,1,2", "columns B and C are both `defence`"),
        ("id,defence,flags\narcher,2,0,1", "row 2 has more cells than the header"),
        ("id,text\narcher,\"open\népée,x", "row 2 opens a quote"),
        ("archer,2\népée,3", "has no header row"),
        (
            "faction,id,count\nelves,archer,1\n,épée,1",
            "row 3, column A (faction): the faction is missing",
        ),
    ] {
        import("elves.csv", csv).exits(2).complains(cause);
    }
    import("elves.xlsx", "id,defence").exits(2).complains("it is not a workbook");
    import("elves.xlsx", b"PK\x03\x04 and no more").exits(2).complains("it is damaged");
}

#[test]
fn a_workbook_may_have_a_sheet_for_each_faction_and_formulas() {
    let workbook = |stored: &str| {
        let mut book = Workbook::new();
        book.add_worksheet().set_name("Notes").unwrap().write(0, 0, "To do").unwrap();
        for (name, id) in [("Elves", "archer"), ("red", "guard")] {
            let sheet = book.add_worksheet().set_name(name).unwrap();
            sheet.write(0, 0, "A title").unwrap().write(1_000_000, 16_000, "stray").unwrap();
            sheet.write_row(2, 1, ["ID", "Defence", "Cost"]).unwrap().write(3, 1, id).unwrap();
            sheet.write(3, 2, Formula::new("=3+4").set_result(stored)).unwrap();
        }
        book.save_to_buffer().unwrap()
    };
    let run = import("cards.xlsx", workbook("7")).exits(0).complains("ignored the sheet `Notes`");
    assert_eq!(run.stderr.matches("ignored the column `Cost`").count(), 1);
    run.prints("elves.archer.defence 1 → 7").prints("red.guard.defence 3 → 7");
    let run = import("cards.xlsx", workbook("#DIV/0!")).exits(2);
    run.complains("sheet `red`, row 4, column C (defence): its formula gives #DIV/0!");
}

/// An `.ods` workbook whose one sheet has a header, and then `rows`.
pub fn ods(rows: &str) -> Vec<u8> {
    let header = format!("<table:table-row>{}{}</table:table-row>", cell("id"), cell("count"));
    crate::limits::cases::workbook(&format!("{header}{rows}"))
}

pub fn cell(text: &str) -> String {
    format!(
        "<table:table-cell office:value-type=\"string\"><text:p>{text}</text:p></table:table-cell>"
    )
}

#[test]
fn a_workbook_is_read_up_to_its_unpacked_limits() {
    let row = |copies: u32, cells: &str| {
        format!(
            "<table:table-row table:number-rows-repeated=\"{copies}\">{cells}</table:table-row>"
        )
    };
    let archer = row(1, &(cell("archer") + &cell("7")));
    let empty = "<table:table-cell table:number-columns-repeated=\"16384\"/>";
    let wide = cell("x").replacen(' ', " table:number-columns-repeated=\"16000\" ", 1);
    for fits in [
        [archer.clone(), row(1_048_000, empty)],
        [row(499_998, empty), archer.clone()],
        [archer.clone(), " ".repeat(63 << 20)],
    ] {
        import("elves.ods", ods(&fits.concat())).exits(0).prints("count 6 → 7");
    }
    for beyond in [
        [row(499_999, empty), archer.clone()],
        [archer.clone(), row(6_000, &wide)],
        [archer.clone(), row(400_000, &cell(&"x".repeat(30_000)))],
        [archer.clone(), " ".repeat(64 << 20)],
    ] {
        import("elves.ods", ods(&beyond.concat())).exits(2).complains("it unpacks to more than");
    }
}
