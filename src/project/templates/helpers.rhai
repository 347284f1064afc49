// A file whose name starts with `_` is no ability. Every script can call its functions.

fn count{id}(units, tag) {
    units.filter(|unit| unit.has(tag)).len()
}
