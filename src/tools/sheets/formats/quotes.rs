//! The quotes of a CSV file. The `csv` crate takes any quote that it meets, and never objects.

use crate::tools::sheets::header;

/// A cell as it is written, with the separator or line end after it.
struct Field<'a> {
    written: &'a str,
    end: &'a str,
    quoting: Quoting<'a>,
}

enum Quoting<'a> {
    None,
    Whole,
    /// The quote closes, and more text follows. This is what was inside.
    Part(&'a str),
    Unclosed,
}

fn fields<'a>(mut text: &'a str, separators: &[char]) -> impl Iterator<Item = Field<'a>> {
    std::iter::from_fn(move || {
        let end_from = |from: usize| {
            let found = text[from..].find(|c| c == '\n' || separators.contains(&c));
            found.map_or(text.len(), |at| from + at)
        };
        let opened = text.trim_start_matches([' ', '\u{a0}']).strip_prefix('"');
        let (length, quoting) = match opened.map(|rest| (rest, closing_quote(rest))) {
            None => (end_from(0), Quoting::None),
            Some((_, None)) => (end_from(0), Quoting::Unclosed),
            Some((rest, Some(at))) => {
                let after = text.len() - rest.len() + at + 1;
                let is_whole = text[after..end_from(after)].trim().is_empty();
                (
                    end_from(after),
                    if is_whole { Quoting::Whole } else { Quoting::Part(&rest[..at]) },
                )
            }
        };
        let (written, rest) = Some(text).filter(|text| !text.is_empty())?.split_at(length);
        let end;
        (end, text) = rest.split_at(rest.len().min(1));
        Some(Field { written, end, quoting })
    })
}

/// Two quotes together stand for one, and close nothing.
fn closing_quote(text: &str) -> Option<usize> {
    let mut quotes = text.match_indices('"').map(|(at, _)| at).peekable();
    loop {
        let at = quotes.next()?;
        if quotes.next_if_eq(&(at + 1)).is_none() {
            return Some(at);
        }
    }
}

/// `text` with no separator or line end inside quotes, so that none can pass for a real one.
pub(super) fn flatten(text: &str, separators: &[char]) -> String {
    let mut flat = String::with_capacity(text.len());
    for Field { written, end, quoting } in fields(text, separators) {
        match quoting {
            Quoting::Whole => flat += &written.replace(separators, " ").replace('\n', " "),
            _ => flat += written,
        }
        flat += end;
    }
    flat.replace('"', "")
}

/// `text` as strict CSV, or the row of a quote whose meaning is not clear.
pub(super) fn mend(text: &str, separator: char) -> Result<String, String> {
    const REMEDY: &str = "put the whole cell in quotes and double each quote inside";
    let (mut mended, mut row) = (String::with_capacity(text.len()), 1);
    for Field { written, end, quoting } in fields(text, &[separator]) {
        match quoting {
            Quoting::None => mended += written,
            Quoting::Whole => mended += written.trim(),
            // As in `"Run!" he said`.
            Quoting::Part(inside)
                if !inside.contains([separator, '\n'])
                    && !written.trim_end().ends_with('"')
                    && written.matches('"').count() % 2 == 0 =>
            {
                mended += &format!("\"{}\"", written.replace('"', "\"\""));
            }
            Quoting::Part(inside) if inside.contains('\n') => {
                let next = row + inside.matches('\n').count();
                return Err(format!(
                    "row {row} opens a quote (\") that is not closed before the next one, in row {next}; close it, or {REMEDY}"
                ));
            }
            // As in `"id,name";;`, which a spreadsheet has padded to the length of the longest row.
            Quoting::Part(inside)
                if row == 1 && inside.contains(separator) && written.ends_with([';', ',']) =>
            {
                let cause = header::split_wrongly(separator);
                return Err(format!("its whole header is in one cell, so {cause}"));
            }
            Quoting::Part(_) => {
                return Err(format!(
                    "row {row} has a quote (\") that ends inside a cell; {REMEDY}"
                ));
            }
            Quoting::Unclosed => {
                return Err(format!(
                    "row {row} opens a quote (\") that is never closed; close it, or {REMEDY}"
                ));
            }
        }
        mended += end;
        row += usize::from(end == "\n");
    }
    Ok(mended)
}
