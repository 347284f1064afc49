//! Merged cells, whose value a workbook stores only in the first of them.

use quick_xml::events::{BytesStart, Event};

use crate::tools::sheets::cell::Cell;
use crate::tools::sheets::sheet::{Merge, Sheet};

/// Gives each merge's value to every row that it crosses and that holds anything else. `spend` is
/// told of each copy, and may refuse it.
pub(super) fn spread(
    sheet: &mut Sheet,
    merges: &[Merge],
    mut spend: impl FnMut(&Cell) -> Result<(), String>,
) -> Result<(), String> {
    let merges = merges.iter().filter(|merge| !merge.rows.is_empty() && !merge.columns.is_empty());
    let mut shown = Vec::new();
    for merge in merges {
        let first = (*merge.rows.start(), *merge.columns.start());
        let value = sheet.rows.get(&first.0).and_then(|cells| cells.get(&first.1)).cloned();
        // LibreOffice can keep what the other cells held, but it does not show it.
        for (&row, cells) in sheet.rows.range_mut(merge.rows.clone()) {
            spend(value.as_ref().unwrap_or(&Cell::Empty))?;
            cells.extract_if(merge.columns.clone(), |&at, _| (row, at) != first).for_each(drop);
        }
        shown.extend(value.map(|value| (merge, value)));
    }
    sheet.rows.retain(|_, cells| !cells.is_empty());
    for (merge, value) in shown {
        for (&row, cells) in sheet.rows.range_mut(merge.rows.clone()) {
            cells.insert(*merge.columns.start(), value.clone());
            sheet.merges.entry(row).or_default().push(merge.clone());
        }
    }
    Ok(())
}

/// An attribute of an `.ods` that counts copies, rows or columns.
pub(super) fn count(tag: &BytesStart, name: &str) -> u32 {
    let value = tag.try_get_attribute(name).ok().flatten();
    value.map_or(1, |value| value.value.parse().unwrap_or(u32::MAX).max(1))
}

pub(super) fn has_value(tag: &BytesStart) -> bool {
    let mut keys = tag.attributes().flatten().map(|attribute| attribute.key.0);
    keys.any(|key| key.starts_with("office:") || key == "table:formula")
}

/// The merges of each sheet of an `.ods`, which calamine does not read. Its repeats must have been
/// found to be within bounds.
pub(super) fn of_ods(xml: &[u8]) -> quick_xml::Result<Vec<Vec<Merge>>> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    reader.config_mut().check_end_names = false;
    let mut sheets: Vec<Vec<Merge>> = Vec::new();
    let (mut rows, mut column) = (1..1u32, 0u32);
    loop {
        let tag = match reader.read_event()? {
            Event::Start(tag) | Event::Empty(tag) => tag,
            Event::Eof => return Ok(sheets),
            _ => continue,
        };
        match (tag.name().0, sheets.last_mut()) {
            ("table:table", _) => {
                sheets.push(Vec::new());
                rows = 1..1;
            }
            ("table:table-row", _) => {
                rows = rows.end..rows.end.saturating_add(count(&tag, "table:number-rows-repeated"));
                column = 0;
            }
            ("table:table-cell" | "table:covered-table-cell", Some(merges)) => {
                let down = count(&tag, "table:number-rows-spanned") - 1;
                let across = count(&tag, "table:number-columns-spanned") - 1;
                if down > 0 || across > 0 {
                    let copies = if has_value(&tag) { rows.len() } else { 1 };
                    merges.extend(rows.clone().take(copies).map(|row| Merge {
                        rows: row..=row.saturating_add(down),
                        columns: column..=column.saturating_add(across),
                    }));
                }
                column = column.saturating_add(count(&tag, "table:number-columns-repeated"));
            }
            _ => {}
        }
    }
}
