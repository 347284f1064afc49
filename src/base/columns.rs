//! Rows of cells, lined up in columns.

use unicode_width::UnicodeWidthStr;

/// How the width of a cell is told.
#[derive(Clone, Copy)]
pub(crate) enum Measure {
    /// As a terminal shows it.
    Screen,
    /// By its characters. This is for text that is stored, as no new Unicode table can change it.
    Characters,
}

impl Measure {
    fn of(self, cell: &str) -> usize {
        match self {
            Measure::Screen => cell.width(),
            Measure::Characters => cell.chars().count(),
        }
    }
}

/// A line for each row, with two spaces between columns and none at its end. The columns in `left`
/// are aligned to the left, and the rest to the right. The first row says how many there are.
pub(crate) fn lines(rows: &[Vec<String>], left: &[usize], measure: Measure) -> Vec<String> {
    let widest = |at| rows.iter().filter_map(|row| Some(measure.of(row.get::<usize>(at)?))).max();
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).filter_map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(at, (cell, width))| {
            let gap = " ".repeat(width - measure.of(cell));
            if left.contains(&at) { format!("{cell}{gap}") } else { format!("{gap}{cell}") }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_letter_takes_two_places_only_on_a_screen() {
        let rows = [["", "竜", "note"], ["Score", "100", ""]];
        let rows = rows.map(|row| row.map(str::to_owned).to_vec());
        assert_eq!(lines(&rows, &[0, 2], Measure::Screen), ["        竜  note", "Score  100"]);
        assert_eq!(lines(&rows, &[0, 2], Measure::Characters), ["         竜  note", "Score  100"]);
    }
}
