//! Whether some Rhai could tell in which order Units died. Where none that runs can, all orders of
//! the same kills are one position.

/// The properties that list the dead, oldest first.
const LISTS: [&str; 2] = ["kills", "destroyed"];
/// The methods that give another such list, and those whose result is the same for any order.
const KEEPERS: [&str; 5] = ["filter", "having", "lacking", "map", "ids"];
const BLIND: [&str; 6] = ["len", "is_empty", "contains", "some", "all", "sum"];

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// Where in doubt, it says yes, which only makes a search longer.
pub(super) fn may_read_order(text: &str) -> bool {
    let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = code.collect::<Vec<_>>().join("\n");
    LISTS.iter().flat_map(|list| code.match_indices(list)).any(|(at, list)| {
        let (before, after) = (&code[..at], &code[at + list.len()..]);
        let is_zone = before.ends_with('"') && after.starts_with('"');
        let is_word = !before.ends_with(is_in_word) && !after.starts_with(is_in_word);
        is_word && !is_zone && !ends_blind(after)
    })
}

/// Whether the chain of methods at the start of `text` comes to one of [`BLIND`].
fn ends_blind(mut text: &str) -> bool {
    while let Some(link) = text.trim_start().strip_prefix('.') {
        let (name, rest) = link.split_at(link.find(|c| !is_in_word(c)).unwrap_or(link.len()));
        if !KEEPERS.contains(&name) {
            return BLIND.contains(&name);
        }
        let mut depth = 0;
        text = rest.trim_start_matches(|c| {
            let was_inside = depth > 0;
            depth += i32::from(c == '(') - i32::from(c == ')');
            was_inside || depth > 0
        });
    }
    false
}
