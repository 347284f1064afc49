//! How scripts' lists are sorted, whatever runs them.

/// A stable merge sort. Unlike the standard library's, it can fail, accepts a comparer that
/// contradicts itself, and asks the same comparisons in every release.
pub(in crate::script) fn merge_sort<T, E>(
    mut list: Vec<T>,
    is_less: &mut impl FnMut(&T, &T) -> Result<bool, E>,
) -> Result<Vec<T>, E> {
    if list.len() < 2 {
        return Ok(list);
    }
    let second = list.split_off(list.len() / 2);
    let mut first = merge_sort(list, is_less)?.into_iter().peekable();
    let mut second = merge_sort(second, is_less)?.into_iter().peekable();
    let mut merged = Vec::with_capacity(first.len() + second.len());
    while let (Some(left), Some(right)) = (first.peek(), second.peek()) {
        merged.extend(if is_less(right, left)? { second.next() } else { first.next() });
    }
    merged.extend(first.chain(second));
    Ok(merged)
}
